//! One history that uses every call and every saved field of devices, reactions and senses, as calls that can be made
//! again.

use std::ffi::CStr;
use std::ptr::null;

use presence_tests::{Columns, listed, raw_pairs};

use super::*;
use crate::steps::{Step, call, resolve, senses_tick, set, tick};

/// A street with `count` of everything, 10 m apart. All kinds of row have the same ids.
fn build(count: u64) -> Vec<Step> {
    let (at, tags) = (|id: u64| 10.0 * id as f64 + 0.1, c"Pool, Вода");
    let enter: &CStr = c"!Raise @Barrier, ?%Alarm:Off !Öffnen #扉^ ?@Barrier:raise";
    let part = PresenceShape { struct_size: size_of::<PresenceShape>() as u32, radius: 3.3, ..Default::default() };
    let veto = PresenceVeto {
        struct_size: size_of::<PresenceVeto>() as u32,
        npc_kinds: 3,
        target_kinds: 2,
        ..Default::default()
    };
    vec![
        set!(presence_set_sensors(PresenceSensors), count; x: reals at, radius: reals |_| 2.0),
        set!(presence_devices_set(PresenceDevices), count; x: reals at, y: reals |_| 0.3, z: reals |_| 0.2,
            setting: reals |_| 3.7, kinds: wholes |_| 3, allow: wholes |_| 1, cell_size: reals |_| 3.3,
            flags: wholes |id| id % 3, quantity: wholes |id| id),
        call!(presence_devices_set_board(count, [0, 1, 900].as_ptr(), 3)),
        call!(presence_devices_set_board(0, [2].as_ptr(), 1)),
        set!(presence_reactions_set(PresenceReactions), count; owner: wholes |id| id / 2, x: reals at,
            y: reals |_| 0.1, z: reals |_| 0.2, shape: wholes |id| id % 4, radius: reals |_| 2.2,
            rotation_x: reals |_| 0.1, rotation_y: reals |_| 0.2, rotation_z: reals |_| 0.3, rotation_w: reals |_| 0.9,
            turn_x: reals |_| 0.3, turn_y: reals |_| -0.2, turn_z: reals |_| 0.1, turn_w: reals |_| 2.0,
            scale_x: reals |_| 1.1, scale_y: reals |_| -1.2, scale_z: reals |_| 1.3,
            offset_x: reals |_| 0.1, offset_y: reals |_| 0.2, offset_z: reals |_| 0.3,
            size_x: reals |_| 4.1, size_y: reals |_| 4.2, size_z: reals |_| 4.3, flags: wholes |id| id & 2;
            enter_tags: enter, leave_tags: c"!Lower @Barrier", volume_tag: c"вода"),
        set!(presence_reactions_set_volumes(PresenceSensors, tags.as_ptr()), count / 2;
            x: reals at, radius: reals |_| 6.0),
        call!(presence_reactions_set_volume_parts(1, &part, 1)),
        call!(presence_reactions_set_state(0, c"%Alarm".as_ptr(), c"Off".as_ptr())),
        set!(presence_senses_set(PresenceNpcs), count; forward_x: reals |_| 1.1, forward_y: reals |_| 0.1,
            forward_z: reals |_| 0.2, cone: reals |_| 0.1, range: reals |_| 12.0, listen_range: reals |_| 21.0,
            lost_range: reals |_| 22.0, interval: reals |id| 0.07 * id as f64 % 0.2, memory: reals |_| 0.3,
            kinds: wholes |_| 3, allow: wholes |_| 1, require: wholes |_| 1, deny: wholes |_| 4),
        set!(presence_senses_set_zones(PresenceSafeZones), count / 4; x: reals |id| 40.0 * id as f64 + 20.0,
            radius: reals |_| 1.5, kinds: wholes |_| 1),
        call!(presence_senses_set_veto(&veto)),
    ]
}

fn walk(count: u64, by: f64) -> Step {
    set!(presence_set_humans(PresenceHumans), count; x: reals |id| 10.0 * id as f64 + by * (1 + id % 2) as f64,
        access: wholes |_| PRESENCE_INTERACTOR | 1, kind: wholes |id| id % 2)
}

fn report(pairs: &[(u64, u64)], is_inside: u32) -> Step {
    let pairs = raw_pairs(pairs);
    call!(presence_reactions_report(pairs.as_ptr(), pairs.len() as u32, is_inside))
}

/// It ends in the middle of a frame, while candidates wait. With a count of 4 it has made stored snapshots, so what it
/// does must not change.
pub fn history(count: u64) -> Vec<Step> {
    let mut steps = build(count);
    steps.extend([
        walk(count, 0.2),
        report(&[(3, 0), (3, 1), (3, 2)], 1),
        call!(presence_senses_make_noise([1].as_ptr(), 1)),
        tick(),
        resolve(),
        walk(count, 9.0),
        report(&[(3, 2)], 0),
        call!(presence_devices_set_power([0].as_ptr(), 1, 0)),
        set!(presence_reactions_set(PresenceReactions), count; y: reals |_| 0.2),
        tick(),
        resolve(),
        call!(presence_remove_humans([2].as_ptr(), 1)),
        call!(presence_devices_remove([3].as_ptr(), 1)),
        call!(presence_reactions_remove_volumes([0].as_ptr(), 1)),
        walk(count, 0.4),
        call!(presence_shift_world(0.1, 0.0, -3.3)),
        set!(presence_set_humans(PresenceHumans), 1; x: reals |_| -1.0),
        tick(),
        call!(presence_devices_turn_knob(0, PRESENCE_KNOB_UP)),
        call!(presence_reactions_remove([0, 2].as_ptr(), 2)),
        report(&[(3, 3)], 1),
        call!(presence_senses_make_noise([0].as_ptr(), 1)),
        call!(presence_senses_remove([1].as_ptr(), 1)),
    ]);
    steps
}

/// What follows it: the frame ends, and everyone walks on.
pub fn sequel(count: u64) -> Vec<Step> {
    let mut steps = vec![resolve(), tick(), resolve(), walk(count, 14.0), tick(), resolve()];
    steps.extend([
        call!(presence_senses_set_veto(null())),
        call!(presence_reactions_clear_states([0].as_ptr(), 1)),
        tick(),
        tick(),
    ]);
    steps
}

/// The lists of the devices, the reactions and the senses, as text.
pub fn lists(world: &World) -> [String; 3] {
    let mut devices = PresenceDeviceTick { struct_size: size_of::<PresenceDeviceTick>() as u32, ..Default::default() };
    let mut fired =
        PresenceReactionTick { struct_size: size_of::<PresenceReactionTick>() as u32, ..Default::default() };
    let senses = senses_tick(world.pointer());
    unsafe {
        checked(presence_devices_get_last_tick(world.pointer(), &mut devices)).unwrap();
        checked(presence_reactions_get_last_tick(world.pointer(), &mut fired)).unwrap();
        let changes = listed(devices.changes, devices.change_count.into());
        let (updates, signals) = (
            listed(devices.updates, devices.update_count.into()),
            listed(devices.board_signals, devices.board_signal_count.into()),
        );
        let pairs = [
            (senses.lost, senses.lost_count),
            (senses.forgotten, senses.forgotten_count),
            (senses.sensed, senses.sensed_count),
        ];
        let candidates = listed(senses.candidates, senses.candidate_count);
        [
            format!("{changes:?} {updates:?} {signals:?}"),
            format!("{:?} {:?}", listed(fired.actions, fired.action_count), listed(fired.text, fired.text_size.into())),
            format!("{candidates:?} {:?}", pairs.map(|(pairs, count)| listed(pairs, count))),
        ]
    }
}
