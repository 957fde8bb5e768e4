//! Updates, replicas and saves.

use std::mem::offset_of;

use super::*;

/// Gives a replica the last tick's updates and changes where they lie.
fn forward(authority: &World, replica: &World) {
    let tick = abi::last_tick(authority);
    let updates = sized!(PresenceDevices, count: tick.update_count,
        ids: field_column(tick.updates, 0, PRESENCE_U64),
        setting: field_column(tick.updates, offset_of!(PresenceDeviceUpdate, setting), PRESENCE_U8));
    let changes = sized!(PresenceDevices, count: tick.change_count,
        ids: field_column(tick.changes, 0, PRESENCE_U64),
        quantity: field_column(tick.changes, offset_of!(PresenceDeviceChange, quantity), PRESENCE_U32));
    for rows in [updates, changes] {
        checked(unsafe { presence_devices_set(replica.pointer(), &rows) }).unwrap();
    }
}

fn play(world: &mut World, steps: impl IntoIterator<Item = Step>) {
    steps.into_iter().for_each(|step| abi::send(world, &step).unwrap());
}

#[test]
fn every_way_of_writing_even_the_same_setting_gives_one_update_at_the_next_tick() {
    with_devices(device(), |rig| {
        assert_eq!(rig.tick().updates, []);
        for write in [Step::Write(0, SETTING, 0.0), Step::Turn(0, DOWN), device().all("setting", 0u8).into()] {
            rig.take(write);
            assert_eq!(rig.tick().updates, [(0, 0)]);
            rig.take(device().all("allow", 1u8));
            assert_eq!(rig.tick().updates, []);
        }
        rig.take(Sheet::new([9, 0, 9]).with("setting", [1.0, 999.0, 3.0]));
        rig.take(Step::Turn(0, DOWN));
        assert_eq!(rig.tick().updates, [(0, 249), (9, 3)]);
    });
}

#[test]
fn an_update_needs_an_authority_both_at_the_write_and_at_the_tick() {
    for (at_write, at_tick) in [(0, 0), (0, REPLICA), (REPLICA, 0), (REPLICA, REPLICA)] {
        with_devices(device().all("flags", at_write).all("setting", 5u8), |rig| {
            rig.take(device().all("flags", at_tick));
            assert_eq!(rig.tick().updates.len(), usize::from(at_write + at_tick == 0));
            rig.take(device().all("flags", 0u8));
            assert_eq!(rig.tick().updates, []);
        });
    }
}

#[test]
fn a_replica_counts_nobody_and_shows_what_it_is_told_from_the_next_tick_on() {
    with_devices(device().all("flags", REPLICA), |rig| {
        rig.take(Step::SetBoard(7, vec![0]));
        rig.set(Rows::humans(&[1, 2]).all(X, 0.0));
        rig.take(Call::SetMaxPairs(1));
        assert_eq!(rig.tick(), Lists::default());
        rig.take(device().all("quantity", u32::MAX).all("setting", 9u8));
        assert_eq!([rig.read(QUANTITY), rig.read(SETTING)], [0.0, 9.0]);
        assert_eq!(rig.tick(), Lists { changes: vec![(0, 0, u32::MAX)], updates: vec![], signals: vec![(7, true)] });
        assert_eq!((rig.tick(), rig.read(ACTIVATE)), (Lists::default(), u32::MAX.into()));
    });
}

#[test]
fn authority_can_be_handed_over_and_an_authority_ignores_what_it_is_told() {
    with_devices(device().all("quantity", 5u8), |rig| {
        rig.put(1, 0.0);
        assert_eq!(rig.tick().changes, [(0, 0, 1)]);
        rig.take(device().all("flags", REPLICA));
        assert_eq!(rig.tick().changes, [(0, 1, 5)]);
        rig.take(device().all("flags", 0u8));
        assert_eq!(rig.tick().changes, [(0, 5, 1)]);
    });
}

#[test]
fn a_client_that_joins_late_and_is_given_each_ticks_lists_shows_all_that_the_authority_does() {
    let history = |seed, precision| {
        let (mut dice, mut tally, ids) = (Dice::new(seed, 30), Tally::default(), Vec::from_iter(Dice::pool(8)));
        let flags = |more: u32| Vec::from_iter((0..8).map(|index| more | if index < 6 { 0 } else { MOTION }));
        let board = |board| Step::SetBoard(board, vec![ids[board as usize], ids[7 - board as usize]]);
        let (mut server, mut client) = (lone_world(precision), lone_world(precision));
        play(&mut server, [dice.placed(ids.clone(), 1.0).with("flags", flags(0)).into()]);
        [&mut server, &mut client].into_iter().for_each(|world| play(world, (0..4).map(board)));
        for frame in 0..40 {
            let (people, turn) = (dice.ids(30, 30), Step::Turn(dice.ids(6, 1)[0], dice.random.below(4) as u32));
            play(&mut server, [dice.people(&people, 0.5).into(), turn, Call::Tick(0.1).into()]);
            match frame {
                ..5 => continue,
                5 => {
                    let counts = Vec::from_iter(ids.iter().map(|&id| abi::read(&server, id, QUANTITY).unwrap() as u32));
                    let sheet = Sheet::new(ids.clone()).with("setting", abi::settings(&server, &ids).unwrap());
                    play(&mut client, [sheet.with("quantity", counts).with("flags", flags(REPLICA)).into()]);
                }
                _ => forward(&server, &client),
            }
            play(&mut client, [Call::Tick(0.1).into()]);
            for (&id, logic) in ids.iter().flat_map(|id| [ACTIVATE, SETTING, QUANTITY].map(|logic| (id, logic))) {
                assert_eq!(abi::read(&client, id, logic), abi::read(&server, id, logic));
            }
            if frame > 5 {
                let lists = Lists { updates: vec![], ..abi::lists(&server) };
                tally.effects.extend(lists.signals.iter().map(|it| if it.1 { "on" } else { "off" }));
                assert_eq!(abi::lists(&client), lists);
            }
        }
        tally
    };
    for_each_seed(5, history, |tally| tally.assert_effects(&["on", "off"]));
}

#[test]
fn a_saved_game_is_a_byte_for_each_device_and_the_next_tick_counts_again() {
    with_devices(Sheet::new([4, 0]).all("x", 0.0).with("setting", [250.0, 6.0]), |rig| {
        rig.set(Rows::humans(&[1, 2]).with(X, [5.0, 200.0]));
        let before = rig.tick().changes;
        let saved = rig.twins.each(|world| abi::settings(world, &[4, 0, 4])).unwrap();
        assert_eq!(saved, [250, 6, 250]);
        rig.take(Step::Remove(vec![0, 4]));
        rig.tick();
        rig.take(Sheet::new([4, 0, 4]).all("x", 0.0).with("setting", saved));
        assert_eq!(rig.read(QUANTITY), 0.0);
        assert_eq!([rig.tick().changes, before], [[(0, 0, 1), (4, 0, 2)]; 2]);
    });
}
