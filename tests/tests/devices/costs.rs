//! What frames cost.

use super::*;

#[test]
fn warm_frames_allocate_nothing() {
    let ids = Vec::from_iter(0..400);
    let places = [0, 1, 2, 3].map(|turn| Vec::from_iter(ids.iter().map(|&id| ((id * 7 + turn * 3) % 800) as f64)));
    let people = places.map(|x| presence_tests::LaidOut::new(&Rows::humans(&ids).with(X, x)));
    let flags = Vec::from_iter((0..100).map(|id| [0, 0, MOTION, REPLICA][id % 4]));
    let devices = Sheet::new(0..100).with("x", Vec::from_iter((0..100u32).map(|id| id * 8))).with("flags", flags);
    let devices = [0u8, 1].map(|turn| devices.clone().all("quantity", turn).all("setting", 3 * turn));
    for precision in Precision::BOTH {
        let (world, mut totals) = (lone_world(precision), [0; 3]);
        let pointer = world.pointer();
        let frame = |totals: &mut [u32; 3], turn: usize| unsafe {
            let board = turn as u64 % 4;
            let statuses = [
                presence_set_humans(pointer, &people[turn % 4].humans()),
                presence_devices_remove(pointer, &ids[turn % 4 * 5], 5),
                presence_devices_set(pointer, &abi::raw_devices(&devices[turn % 2])),
                presence_devices_write(pointer, 0, SETTING, 4.0),
                presence_devices_turn_knob(pointer, 1, UP),
                presence_devices_remove_boards(pointer, &((board + 1) % 4), 1),
                presence_devices_set_board(pointer, board, &ids[turn % 4 * 4], 4),
                presence_devices_set_power(pointer, &board, 1, u32::from(board != 2)),
                presence_tick(pointer, 0.1, &mut sized!(PresenceTick)),
                presence_devices_read(pointer, 0, QUANTITY, &mut 0.0),
                presence_devices_copy_settings(pointer, ids.as_ptr(), 100, [0; 100].as_mut_ptr()),
            ];
            assert_eq!(statuses, [PRESENCE_OK; 11]);
            let tick = abi::last_tick(&world);
            *totals =
                [totals[0] + tick.change_count, totals[1] + tick.update_count, totals[2] + tick.board_signal_count];
        };
        assert!(allocations_in(|| (0..40).for_each(|turn| frame(&mut [0; 3], turn))) > 0);
        assert_eq!(allocations_in(|| (0..40).for_each(|turn| frame(&mut totals, turn))), 0, "in {precision:?}");
        assert!(totals.iter().all(|&total| total >= 10), "too little happened: {totals:?}");
    }
}
