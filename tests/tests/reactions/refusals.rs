//! Calls with bad pointers, sizes and values. Each is refused, names its cause and changes nothing.

use std::ptr::null_mut;

use presence_tests::{Columns, LaidOut};

use super::*;

/// A world with actions to lose: 7 has entered the sphere 1. There are also the shapeless 2 and the volume 5.
fn busy() -> Stage {
    let mut stage = Stage::with(door(0));
    stage.play(reactions(&[2]).whole("shape", NONE).enter("!Never @Fires")).play(volume(5, 0.0, Some("Pool")));
    stage.play(at(0.0, &[7])).moves(&[], &[7]);
    stage
}

type RawCall<'a> = &'a dyn Fn(*mut PresenceWorld) -> PresenceStatus;

/// For the calls that a [`Step`] cannot express.
#[track_caller]
fn all_refused(status: PresenceStatus, calls: &[(&str, RawCall)]) {
    busy().each(|world| {
        let before = (world.state_hash(), fired(world));
        for (words, call) in calls {
            assert_refused(checked(call(world.pointer())), status, words);
            assert_eq!((world.state_hash(), fired(world)), before, "{words}");
        }
    });
}

fn get_tick(world: *const PresenceWorld, struct_size: usize) -> PresenceStatus {
    let blank = PresenceReactionTick { struct_size: struct_size as u32, text_size: !0, ..Default::default() };
    let mut out = blank;
    let status = unsafe { presence_reactions_get_last_tick(world, &mut out) };
    assert_eq!(format!("{out:?}"), format!("{blank:?}"), "a refused call wrote its output");
    status
}

/// Gives `call` an output, which it must leave alone.
fn unwritten(call: impl Fn(*mut u64) -> PresenceStatus) -> PresenceStatus {
    let mut out = 77;
    let status = call(&mut out);
    assert_eq!(out, 77, "a refused call wrote its output");
    status
}

#[test]
fn a_null_world_is_refused() {
    let (world, target, volumes) = (null_mut(), c"@A".as_ptr(), LaidOut::new(&Rows::sensors(&[])));
    let calls: [&dyn Fn() -> PresenceStatus; 10] = unsafe {
        [
            &|| presence_reactions_set(world, &reactions(&[]).raw(&mut Columns::default())),
            &|| presence_reactions_remove(world, null(), 0),
            &|| presence_reactions_report(world, null(), 0, 1),
            &|| presence_reactions_set_volumes(world, &volumes.sensors(), null()),
            &|| presence_reactions_set_volume_parts(world, 5, null(), 0),
            &|| presence_reactions_remove_volumes(world, null(), 0),
            &|| get_tick(world, size_of::<PresenceReactionTick>()),
            &|| presence_reactions_set_state(world, 0, target, c"B".as_ptr()),
            &|| unwritten(|out| presence_reactions_get_state(world, 0, target, out)),
            &|| presence_reactions_clear_states(world, &0, 1),
        ]
    };
    calls.iter().for_each(|call| assert_refused(checked(call()), INVALID, "world is NULL"));
}

#[test]
fn a_null_argument_is_refused_and_no_output_is_written() {
    let (target, word) = (c"@Door".as_ptr(), c"Open".as_ptr());
    let calls: [(_, RawCall); 15] = unsafe {
        [
            ("rows is NULL", &|world| presence_reactions_set(world, null())),
            ("ids is NULL", &|world| presence_reactions_remove(world, null(), 1)),
            ("pairs is NULL", &|world| presence_reactions_report(world, null(), 1, 1)),
            ("rows is NULL", &|world| presence_reactions_set_volumes(world, null(), word)),
            ("parts[0] is NULL", &|world| presence_reactions_set_volume_parts(world, 5, null(), 1)),
            ("ids is NULL", &|world| presence_reactions_remove_volumes(world, null(), 1)),
            ("out is NULL", &|world| presence_reactions_get_last_tick(world, null_mut())),
            ("name is NULL", &|_| unwritten(|out| presence_reactions_get_key(null(), out))),
            ("name, line 1", &|_| unwritten(|out| presence_reactions_get_key(target, out))),
            ("out is NULL", &|_| presence_reactions_get_key(word, null_mut())),
            ("target is NULL", &|world| presence_reactions_set_state(world, 0, null(), word)),
            ("state is NULL", &|world| presence_reactions_set_state(world, 0, target, null())),
            ("target is NULL", &|world| unwritten(|out| presence_reactions_get_state(world, 0, null(), out))),
            ("target, line 1", &|world| unwritten(|out| presence_reactions_get_state(world, 0, word, out))),
            ("out is NULL", &|world| presence_reactions_get_state(world, 0, target, null_mut())),
        ]
    };
    all_refused(INVALID, &calls);
}

#[test]
fn an_empty_list_may_be_null() {
    let statuses = busy().each(|world| unsafe {
        let raw = world.pointer();
        let removals = [presence_reactions_remove, presence_reactions_remove_volumes].map(|call| call(raw, null(), 0));
        (removals, presence_reactions_report(raw, null(), 0, 1), presence_reactions_set_volume_parts(raw, 5, null(), 0))
    });
    assert_eq!(statuses, ([PRESENCE_OK; 2], PRESENCE_OK, PRESENCE_OK));
}

/// Sets two good rows after `spoil` has had its way with the struct.
fn set_spoiled(world: *mut PresenceWorld, spoil: impl Fn(&mut PresenceReactions)) -> PresenceStatus {
    let (rows, mut columns) = (spheres(&[1, 2]).enter("!New @Tags"), Columns::default());
    let mut raw = rows.raw(&mut columns);
    spoil(&mut raw);
    unsafe { presence_reactions_set(world, &raw) }
}

#[test]
fn a_bad_struct_size_column_or_truth_value_is_refused() {
    let pair = PresencePair { sensor: 2, human: 7 };
    let calls: [(_, RawCall); 10] = [
        ("rows.struct_size is 0", &|world| set_spoiled(world, |rows| rows.struct_size = 0)),
        ("rows.struct_size", &|world| set_spoiled(world, |rows| rows.struct_size -= 1)),
        ("rows.struct_size", &|world| unsafe { presence_reactions_set_volumes(world, &Default::default(), null()) }),
        ("out.struct_size is 0", &|world| get_tick(world, 0)),
        ("out.struct_size", &|world| get_tick(world, size_of::<PresenceReactionTick>() - 1)),
        ("first_id", &|world| set_spoiled(world, |rows| rows.first_id = u64::MAX)),
        ("radius", &|world| set_spoiled(world, |rows| rows.radius.r#type = 99)),
        ("radius", &|world| set_spoiled(world, |rows| rows.radius.stride = 1 << 31)),
        ("owner", &|world| set_spoiled(world, |rows| rows.owner = rows.x)),
        ("is_inside is 2", &|world| unsafe { presence_reactions_report(world, &pair, 1, 2) }),
    ];
    all_refused(INVALID, &calls);
}

#[test]
fn too_many_rows_are_refused_before_any_is_read() {
    let (count, pair) = (PRESENCE_MAX_ROWS + 1, PresencePair { sensor: 2, human: 7 });
    let calls: [RawCall; 4] = [
        &|world| set_spoiled(world, |rows| rows.count = count),
        &|world| unsafe { presence_reactions_remove(world, &1, count) },
        &|world| unsafe { presence_reactions_remove_volumes(world, &5, count) },
        &|world| unsafe { presence_reactions_report(world, &pair, count, 1) },
    ];
    all_refused(LIMIT, &calls.map(|call| ("PRESENCE_MAX_ROWS", call)));
}

#[test]
fn a_bad_number_in_the_last_row_refuses_the_whole_call() {
    let good = spheres(&[1, 3, 4]).with(SIZE, [1.0; 3]).with(SCALE, [1.0; 3]).with(OFFSET, [0.0; 3]);
    let good = good.with(ROTATION, Shape::UNTURNED).with(TURN, Shape::UNTURNED).enter("!New @Tags");
    let mut stage = busy();
    for &column in good.reals.keys().filter(|&&column| column != "x") {
        let is_length = column == "radius" || SIZE.contains(&column);
        for value in [f64::NAN, f64::NEG_INFINITY, if is_length { -1.0 } else { f64::INFINITY }] {
            let mut rows = good.clone();
            rows.reals.get_mut(column).unwrap()[2] = value;
            stage.refuses(rows, INVALID, column.split('_').next().unwrap());
        }
    }
    stage.moves(&[], &[]);
}

#[test]
fn a_bad_shape_flag_or_quaternion_is_refused() {
    let (rows, mut stage) = (|| reactions(&[1, 3]).enter("!New @Tags"), busy());
    for (rows, words) in [
        (rows().whole("shape", 4u8), "shape"),
        (rows().whole("shape", 1u64 << 32), "shape"),
        (rows().whole("flags", 4u8), "flags"),
        (rows().whole("flags", 1u64 << 32), "flags"),
        (rows().whole("shape", BOX), "size"),
        (rows().whole("shape", BOX).with(SIZE, [1.0, 0.0, 1.0]), "size"),
        (rows().with(ROTATION, [0.0; 4]), "rotation"),
        (rows().with(TURN, [0.0; 4]), "turn"),
        (rows().with(["rotation_w"], [1.0]), "rotation"),
        (rows().with(["turn_x", "turn_y", "turn_z"], [1.0; 3]), "turn"),
    ] {
        stage.refuses(rows, INVALID, words);
    }
    stage.play(rows().whole("shape", BOX).with(SIZE, [1.0; 3])).refuses(
        rows().with(["size_z"], [0.0]),
        INVALID,
        "size",
    );
}

#[test]
fn an_enter_of_an_unknown_reaction_or_one_with_a_shape_refuses_the_whole_call_and_a_leave_is_ignored() {
    let mut stage = busy();
    stage.refuses(Step::Report(vec![(2, 7), (99, 7)], true), INVALID, "99");
    stage.refuses(Step::Report(vec![(2, 7), (1, 7)], true), INVALID, "shape");
    stage.play(Step::Report(vec![(99, 7), (1, 7)], false)).fires(&[]);
}

#[test]
fn a_bad_volume_is_refused_with_its_tags() {
    let (rows, mut stage) = (|| Rows::sensors(&[5, 6]), busy());
    for (rows, words) in [
        (rows().with(Radius, [1.0, -1.0]), "radius"),
        (rows().all(Field::Shape, PRESENCE_SHAPE_BOX), "size"),
        (rows().all(Flags, 1u32 << 20), "flags"),
        (rows().all(Require, 1.0), "require"),
    ] {
        stage.refuses(Step::Volumes(rows, Some("Lava".into())), INVALID, words);
    }
    stage.refuses(Step::Parts(99, vec![Shape::sphere(1.0)]), INVALID, "99");
    stage.refuses(Step::Parts(5, vec![Shape::sphere(0.0)]), INVALID, "radius");
}

#[test]
fn a_refused_first_call_leaves_the_world_as_one_that_never_had_reactions() {
    let mut world = World::new(Config::with_threads(1));
    let before = world.save();
    for step in [door(0).leave("!").into(), volume(5, 0.0, Some("!")), report(&[7], true), set_state(0, "@A", "!")] {
        assert_eq!(step.play(&mut world).map_err(|failure| failure.status), Err(INVALID));
        assert_eq!(world.save(), before, "{step:?}");
    }
}
