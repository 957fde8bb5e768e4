//! The veto, polled and as a callback.

use std::ffi::c_void;

use super::*;

fn poll() -> Step {
    Step::SetVeto(Some(Veto::default()))
}

fn waiting(rig: &mut Rig<Senses>) -> Vec<(u64, u64)> {
    rig.twins.each(|world| abi::candidates(world)).iter().map(|it| (it.npc, it.target)).collect()
}

/// Runs `test` while humans 1 and 2, at those places, are candidates. The NPC knew human 3, who has been removed.
fn with_candidates(test: impl Fn(&mut Rig<Senses>)) {
    with_npc(npc(), |rig| {
        rig.put(3, 3.0);
        rig.tick(0.5, &[], &[], &[3]);
        rig.remove_human(3);
        rig.set(Rows::humans(&[2, 1]).with(X, [2.0, 1.0]));
        rig.take(poll());
        rig.tick(0.5, &[], &[], &[]);
        assert_eq!(waiting(rig), [(0, 1), (0, 2)]);
        test(rig);
    });
}

#[test]
fn a_candidate_has_both_places_both_kinds_and_how_it_was_sensed() {
    with_npc(npc(), |rig| {
        let (from, to) = ([1.0, 2.0, 3.0], [4.0, 5.0, 6.5]);
        rig.set(Rows::humans(&[0, 9]).at(&[from, to]).with(Kind, [5u8, 63]));
        rig.take(Step::Noise(vec![9]));
        rig.take(poll());
        rig.take(Call::Tick(0.1));
        let expected = PresenceCandidate { npc: 0, target: 9, from, to, flags: 3, npc_kind: 5, target_kind: 63 };
        assert_eq!(rig.twins.each(|world| abi::candidates(world)), [expected]);
    });
}

#[test]
fn while_candidates_wait_no_record_changes_and_ticks_are_refused() {
    with_candidates(|rig| {
        assert_eq!(rig.known(), [(3, 3.0, 0.5, SEEN)]);
        rig.refuses(Call::Tick(0.1), INVALID, "candidates");
        rig.take(Step::Resolve(vec![0x80, 0]));
        rig.expect(&[3], &[3], &[2]);
        assert_eq!(waiting(rig), []);
        rig.take(Step::Resolve(vec![]));
        rig.expect(&[3], &[3], &[2]);
    });
}

#[test]
fn what_is_set_or_removed_while_candidates_wait_belongs_to_the_next_tick() {
    with_candidates(|rig| {
        rig.remove_human(1);
        rig.put(2, 50.0);
        rig.take(npc().all("range", 0.0));
        rig.take(Step::SetZones(Sheet::new([0]).all("x", 0.0)));
        rig.take(Step::SetVeto(None));
        rig.take(Step::Resolve(vec![0, 0]));
        rig.expect(&[3], &[3], &[1, 2]);
        assert_eq!(rig.known(), [(1, 1.0, 0.0, SEEN), (2, 2.0, 0.0, SEEN)]);
        rig.tick(0.5, &[1, 2], &[1], &[]);
    });
}

#[test]
fn a_shift_while_candidates_wait_leaves_their_list_alone_and_moves_the_records_made_of_them() {
    with_candidates(|rig| {
        rig.take(Call::Shift([100.0, 0.0, 0.0]));
        assert_eq!(rig.twins.each(|world| abi::candidates(world))[0].to, [1.0, 0.0, 0.0]);
        rig.take(Step::Resolve(vec![0, 1]));
        assert_eq!(rig.known(), [(1, 101.0, 0.0, SEEN)]);
    });
}

#[test]
fn waiting_candidates_are_saved_and_can_be_answered_differently_after_a_restore() {
    with_candidates(|rig| {
        let snapshot = rig.twins.each(|world| world.save().unwrap());
        let mut world = lone_world(rig.model.stage().kernel.precision());
        for (vetoes, sensed) in [([0, 1], 1), ([1, 0], 2)] {
            world.restore(&snapshot).unwrap();
            abi::send(&mut world, &Step::Resolve(vetoes.into())).unwrap();
            let gone = vec![(0, 3)];
            assert_eq!(abi::lists(&world), Lists { lost: gone.clone(), forgotten: gone, sensed: vec![(0, sensed)] });
        }
    });
}

#[test]
fn a_veto_erases_nothing_so_a_known_target_ages_out() {
    with_npc(npc(), |rig| {
        rig.put(1, 3.0);
        rig.tick(0.5, &[], &[], &[1]);
        rig.put(1, 4.0);
        rig.take(Step::SetVeto(Some(Veto { callback: Some(!0), ..Veto::default() })));
        rig.tick(9.0, &[], &[], &[]);
        assert_eq!(rig.known(), [(1, 3.0, 9.0, SEEN)]);
        rig.tick(1.0, &[], &[1], &[]);
        rig.take(Step::SetVeto(None));
        rig.tick(0.5, &[], &[], &[1]);
    });
}

#[test]
fn kinds_narrow_the_candidates_and_all_other_sightings_are_recorded_unasked() {
    let all = [(0, 1), (0, 2), (1, 0), (1, 2)];
    let cases: [(u64, u64, &[_]); 5] =
        [(0, 0, &all), (2, 0, &all[2..]), (0, 4, &[(0, 2), (1, 2)]), (1, 2, &[(0, 1)]), (4, 0, &[])];
    for (npc_kinds, target_kinds, asked) in cases {
        with_npc(Sheet::new([1]).all("interval", 0.0), |rig| {
            rig.set(Rows::range(Humans, 0, 3).all(X, 0.0).with(Kind, [0u8, 1, 2]));
            rig.take(Step::SetVeto(Some(Veto { npc_kinds, target_kinds, callback: None })));
            rig.take(Call::Tick(0.1));
            assert_eq!(waiting(rig), asked);
            rig.take(Step::Resolve(vec![1; asked.len()]));
            assert_eq!(rig.lists().sensed, Vec::from_iter(all.into_iter().filter(|pair| !asked.contains(pair))));
        });
    }
}

#[test]
fn a_callback_is_called_once_on_the_ticking_thread_and_only_by_a_tick_that_happens_and_has_candidates() {
    with_npc(npc(), |rig| {
        rig.take(Step::SetVeto(Some(Veto { callback: Some(1 << 2), ..Veto::default() })));
        rig.tick(0.1, &[], &[], &[]);
        rig.set(Rows::humans(&[3, 2, 1]).all(X, 1.0));
        rig.take(Call::SetMaxPairs(2));
        rig.refuses(Call::Tick(0.1), LIMIT, "max_pairs");
        assert_eq!(abi::BATCHES.take().len(), 0);
        rig.take(Call::SetMaxPairs(3));
        rig.tick(0.1, &[], &[], &[1, 3]);
        assert_eq!(Vec::from_iter(abi::BATCHES.take().iter().map(Vec::len)), [3; 3], "one batch for each world");
    });
}

#[test]
fn a_callback_gets_zeros_each_time_and_finds_its_world_busy() {
    type Context = (*mut PresenceWorld, Vec<(u8, [PresenceStatus; 2])>);
    unsafe extern "C" fn call_back(context: *mut c_void, _: *const PresenceCandidate, vetoes: *mut u8, _: u64) {
        unsafe {
            let (world, seen) = &mut *context.cast::<Context>();
            let statuses = [presence_senses_resolve(*world, vetoes, 1), presence_get_state_hash(*world, &mut 0)];
            seen.push((vetoes.replace(1), statuses));
        }
    }
    with_npc(npc(), |rig| {
        rig.put(1, 1.0);
        rig.twins.each(|world| {
            let mut context: Context = (world.pointer(), Vec::new());
            let veto = sized!(PresenceVeto, callback: Some(call_back), context: (&raw mut context).cast());
            checked(unsafe { presence_senses_set_veto(world.pointer(), &veto) }).unwrap();
            (0..2).for_each(|_| _ = world.call(&Call::Tick(0.1)).unwrap());
            assert_eq!((context.1, abi::memories(world, 0)), (vec![(0, [PRESENCE_BUSY; 2]); 2], vec![]));
        });
    });
}

#[test]
fn the_kinds_are_saved_and_copied_and_the_callback_stays_with_its_world() {
    let mut source = lone_world(Precision::F32);
    let veto = |target_kinds, callback| Step::SetVeto(Some(Veto { npc_kinds: 0, target_kinds, callback }));
    let people = Call::Set(Rows::range(Humans, 0, 3).all(X, 0.0).with(Kind, [0u8, 1, 2]));
    [people.into(), npc().into(), veto(4, Some(0))].iter().for_each(|step| abi::send(&mut source, step).unwrap());
    for (is_copy, callback) in [(true, None), (false, None), (true, Some(!0)), (false, Some(!0))] {
        let mut world = lone_world(Precision::F32);
        abi::send(&mut world, &veto(2, callback)).unwrap();
        if is_copy { world.copy_from(&source) } else { world.restore(&source.save().unwrap()) }.unwrap();
        world.call(&Call::Tick(0.5)).unwrap();
        let found = (Vec::from_iter(abi::candidates(&world).iter().map(|it| it.target)), abi::lists(&world).sensed);
        assert_eq!(found, if callback.is_some() { (vec![], vec![(0, 1)]) } else { (vec![2], vec![]) });
    }
}

#[test]
fn a_world_restored_after_an_npc_was_replaced_has_the_same_hash_while_candidates_wait() {
    for (memory, interval) in [(0.25, 0.0), (0.25, INF), (INF, 0.0)] {
        with_npc(npc(), |rig| {
            rig.put(1, 1.0);
            rig.tick(0.5, &[], &[], &[1]);
            rig.take(Step::Remove(vec![0]));
            rig.take(Sheet::new([0, 1]).all("memory", memory).with("interval", [interval, 0.0]));
            rig.take(poll());
            let mut restored = lone_world(rig.model.stage().kernel.precision());
            restored.restore(&rig.twins.each(|world| world.save().unwrap())).unwrap();
            restored.call(&Call::Tick(0.5)).unwrap();
            rig.take(Call::Tick(0.5));
            assert_eq!(restored.state_hash(), rig.hash(), "with a memory of {memory} and an interval of {interval}");
        });
    }
}
