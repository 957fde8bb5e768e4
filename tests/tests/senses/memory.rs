//! Records: how they are made, refreshed, lost and forgotten.

use super::*;

/// Runs `test` once the NPC has sensed human 1, at 3.
fn with_record(settings: Sheet, test: impl Fn(&mut Rig<Senses>)) {
    with_npc(settings, |rig| {
        rig.put(1, 3.0);
        rig.tick(0.5, &[], &[], &[1]);
        test(rig);
    });
}

#[test]
fn a_record_has_the_place_and_the_time_of_the_last_look_that_sensed_its_target() {
    with_record(npc(), |rig| {
        assert_eq!(rig.known(), [(1, 3.0, 0.0, SEEN)]);
        rig.put(1, 4.0);
        rig.tick(0.5, &[], &[], &[]);
        assert_eq!(rig.known(), [(1, 4.0, 0.0, SEEN)]);
        rig.put(1, 20.0);
        rig.tick(2.5, &[], &[], &[]);
        assert_eq!(rig.known(), [(1, 4.0, 2.5, SEEN)]);
    });
}

#[test]
fn a_record_is_forgotten_after_ten_seconds_whatever_the_steps_and_without_a_look() {
    for steps in [1, 100, 300] {
        with_record(npc(), |rig| {
            rig.take(npc().all("interval", INF));
            (1..steps).for_each(|_| rig.tick(10.0 / f64::from(steps), &[], &[], &[]));
            rig.tick(10.0 / f64::from(steps), &[], &[1], &[]);
            assert_eq!(rig.known(), []);
        });
    }
}

#[test]
fn without_memory_a_record_lasts_until_the_first_tick_that_does_not_refresh_it() {
    with_record(npc().all("memory", 0.0), |rig| {
        rig.tick(20.0, &[], &[], &[]);
        rig.put(1, 20.0);
        rig.tick(0.0, &[], &[1], &[]);
    });
}

#[test]
fn an_infinite_memory_never_ends_and_a_tick_ages_it_by_a_million_seconds_at_most() {
    with_record(npc().all("memory", INF), |rig| {
        rig.put(1, 20.0);
        (0..2).for_each(|_| rig.tick(f64::MAX, &[], &[], &[]));
        assert_eq!(rig.known(), [(1, 3.0, 2e6, SEEN)]);
        rig.take(npc().all("memory", 5.0));
        rig.tick(0.0, &[], &[1], &[]);
    });
}

#[test]
fn a_target_beyond_forty_is_lost_once_keeps_its_record_and_is_sensed_again_when_it_returns() {
    with_record(npc(), |rig| {
        rig.put(1, 40.0);
        rig.tick(0.5, &[], &[], &[]);
        let beyond = rig.above(40.0);
        rig.put(1, beyond);
        rig.tick(0.5, &[1], &[], &[]);
        rig.tick(0.5, &[], &[], &[]);
        rig.put(1, 20.0);
        rig.tick(0.5, &[], &[], &[]);
        assert_eq!(rig.known(), [(1, 3.0, 2.0, SEEN | LOST)]);
        rig.put(1, 5.0);
        rig.tick(0.5, &[], &[], &[1]);
        assert_eq!(rig.known(), [(1, 5.0, 0.0, SEEN)]);
        rig.put(1, 50.0);
        rig.tick(10.0, &[1], &[1], &[]);
    });
}

#[test]
fn a_target_that_is_recorded_is_not_lost_even_beyond_the_lost_range() {
    with_record(npc().all("lost_range", 1.0), |rig| {
        rig.tick(0.5, &[], &[], &[]);
        rig.take(npc().all("range", 2.0));
        rig.tick(0.5, &[1], &[], &[]);
    });
}

#[test]
fn a_target_is_lost_at_the_next_look_when_either_is_nowhere_or_elsewhere_or_it_is_disabled() {
    let disabled = human(1).all(Flags, PRESENCE_HUMAN_DISABLED);
    let [nowhere, elsewhere] = [|id| human(id).all(Y, NAN), |id| human(id).all(Realm, 1u8)];
    for change in [nowhere(0), nowhere(1), elsewhere(0), elsewhere(1), disabled] {
        with_record(npc().all("lost_range", INF), |rig| {
            rig.take(npc().all("interval", 1.0));
            rig.set(change.clone());
            rig.tick(0.01, &[], &[], &[]);
            rig.tick(1.0, &[1], &[], &[]);
        });
    }
}

#[test]
fn a_target_that_masks_hide_is_not_lost_but_ages_out() {
    with_record(npc().all("deny", 1u8), |rig| {
        rig.set(human(1).all(Access, 1u8));
        rig.tick(9.0, &[], &[], &[]);
        rig.tick(1.0, &[], &[1], &[]);
    });
}

#[test]
fn a_removed_target_is_forgotten_without_a_look_and_lost_unless_it_already_was() {
    with_record(npc(), |rig| {
        rig.put(2, 3.0);
        rig.put(1, 50.0);
        rig.tick(0.5, &[1], &[], &[2]);
        rig.take(npc().all("interval", INF));
        rig.take(Call::Remove(Humans, vec![2, 1]));
        rig.tick(0.0, &[2], &[1, 2], &[]);
        rig.tick(20.0, &[], &[], &[]);
    });
}

#[test]
fn a_pooled_id_is_a_new_target() {
    with_record(npc(), |rig| {
        rig.remove_human(1);
        rig.put(1, 3.0);
        rig.tick(0.5, &[1], &[1], &[1]);
        rig.remove_human(1);
        rig.put(1, 20.0);
        rig.tick(0.5, &[1], &[1], &[]);
    });
}

#[test]
fn a_removed_npc_forgets_at_the_next_tick_keeps_its_human_and_comes_back_with_the_defaults() {
    with_record(npc().all("range", 3.0), |rig| {
        rig.put(2, 9.0);
        rig.take(Step::Remove(vec![0, 0, 77]));
        rig.take(npc());
        assert_eq!(rig.known().len(), 1);
        rig.tick(0.5, &[], &[1], &[1, 2]);
        rig.take(Step::Remove(vec![0]));
        rig.tick(0.5, &[], &[1, 2], &[]);
        assert!(rig.twins.each(|world| world.human(0).unwrap().is_some()));
    });
}

#[test]
fn an_npc_whose_human_is_removed_forgets_and_keeps_its_settings_for_the_next() {
    with_record(npc().all("range", 20.0), |rig| {
        rig.remove_human(0);
        rig.tick(0.0, &[], &[1], &[]);
        rig.put(0, 23.0);
        rig.tick(0.0, &[], &[], &[1]);
        rig.remove_human(0);
        rig.put(0, 23.0);
        rig.tick(0.0, &[], &[1], &[1]);
    });
}

#[test]
fn a_shift_moves_remembered_places_and_causes_no_event() {
    with_record(npc(), |rig| {
        rig.put(1, 20.0);
        rig.take(Call::Shift([-1000.0, 0.0, 0.0]));
        rig.tick(0.5, &[], &[], &[]);
        assert_eq!(rig.known(), [(1, -997.0, 0.5, SEEN)]);
    });
}

#[test]
fn a_list_of_memories_ascends_and_is_cut_at_the_capacity_and_an_unknown_id_knows_nothing() {
    with_record(npc(), |rig| {
        rig.set(Rows::humans(&[u64::MAX, 5]).all(X, 1.0));
        rig.tick(0.5, &[], &[], &[5, u64::MAX]);
        rig.twins.each(|world| {
            let mut out = [PresenceMemory { target: 99, ..PresenceMemory::default() }; 3];
            let copy = |count| unsafe { presence_senses_copy_memories(world.pointer(), 0, out.as_mut_ptr(), 2, count) };
            assert_eq!((output(0, copy), out.map(|it| it.target)), (3, [1, 5, 99]));
            assert_eq!(abi::memories(world, 1), []);
        });
    });
}

#[test]
fn the_lists_outlive_set_calls_and_come_with_a_copy_but_not_with_a_restore() {
    with_record(npc(), |rig| {
        let (expected, precision) = (rig.lists(), rig.model.stage().kernel.precision());
        let mut worlds = [lone_world(precision), lone_world(precision)];
        assert_eq!(abi::lists(&worlds[0]), Lists::default());
        let snapshot = rig.twins.each(|world| world.save().unwrap());
        worlds[0].restore(&snapshot).unwrap();
        assert_eq!((abi::lists(&worlds[0]), abi::memories(&worlds[0], 0).len()), (Lists::default(), 1));

        rig.twins.each(|world| {
            let tick = abi::last_tick(world);
            abi::send(world, &Step::Set(Sheet::new(0..1000))).unwrap();
            abi::send(world, &Step::Remove(vec![0])).unwrap();
            assert_eq!(unsafe { Lists::of(&tick) }, expected);
            // Only worlds with the same flags can be copied.
            _ = worlds[1].copy_from(world);
        });
        assert_eq!(abi::lists(&worlds[1]), expected);
    });
}
