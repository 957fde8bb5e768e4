//! What a warm frame allocates.

use presence_tests::allocator::{Counting, allocations_in};
use presence_tests::{Columns, LaidOut, raw_pairs};

use super::*;

#[global_allocator]
static ALLOCATOR: Counting = Counting;

fn assert_warm_frames_allocate_nothing(precision: Precision) {
    let mut world = World::new(Config { precision, ..Config::with_threads(1) });
    let (ids, humans) = (Vec::from_iter(0..40), Vec::from_iter(0..50));
    let mut rows = spheres(&ids).with(SIZE, [4.0; 3]).text("volume_tag", "Pool").whole("flags", EACH_HUMAN);
    rows.wholes.extend([("shape", ids.iter().map(|id| id % 4).collect()), ("owner", ids.clone())]);
    let rows = rows.enter("!Open @Door ?%Strom:Groß, !Ring %Bell^").leave("!Shut @Door");
    let cold = allocations_in(|| Step::from(rows).play(&mut world).unwrap());
    assert!(cold > 0, "allocations are not being counted");
    volume(5, 0.0, Some("Pool")).play(&mut world).unwrap();

    let (raw, pairs) = (world.pointer(), raw_pairs(&[(3, 7), (7, 7), (3, 2)]));
    for frame in 0..40 {
        let (is_inside, drift, mut columns) = (frame % 2 == 0, f64::from(frame % 4) / 8.0, Columns::default());
        let people = LaidOut::new(&at(if is_inside { 0.0 } else { 30.0 }, &humans));
        let owners = reactions(&ids).with(POSITION, [drift; 3]).with(ROTATION, [0.0, drift, 0.0, 1.0]);
        let (owners, volumes) = (owners.raw(&mut columns), LaidOut::new(&Rows::sensors(&[5]).all(X, drift)));
        let mut tick = PresenceTick { struct_size: size_of::<PresenceTick>() as u32, ..PresenceTick::default() };
        let (mut key, mut actions) = (0, 0);
        let allocations = allocations_in(|| unsafe {
            let statuses = [
                presence_set_humans(raw, &people.humans()),
                presence_reactions_set(raw, &owners),
                presence_reactions_set_volumes(raw, &volumes.sensors(), null()),
                presence_reactions_report(raw, pairs.as_ptr(), 3, is_inside.into()),
                presence_reactions_set_state(
                    raw,
                    0,
                    c"%Strom".as_ptr(),
                    if is_inside { c"Groß" } else { c"" }.as_ptr(),
                ),
                presence_reactions_clear_states(raw, &1, 1),
                presence_tick(raw, 0.1, &mut tick),
                presence_reactions_get_state(raw, 0, c"@Door".as_ptr(), &mut key),
                presence_reactions_get_key(c"Tür".as_ptr(), &mut key),
            ];
            assert_eq!(statuses, [PRESENCE_OK; 9]);
            actions = raw_tick(&world).action_count;
        });
        assert_eq!(actions, (30 * 50 + 3) * if is_inside { 2 } else { 1 });
        assert!(frame < 8 || allocations == 0, "frame {frame} allocated {allocations} times");
    }
}

#[test]
fn warm_frames_in_which_all_four_shapes_move_fire_and_change_states_allocate_nothing() {
    Precision::BOTH.into_iter().for_each(assert_warm_frames_allocate_nothing);
}
