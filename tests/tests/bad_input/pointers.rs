//! NULL, and structs from older and newer headers.

use std::ptr::{null, null_mut};

use super::*;

#[test]
fn a_null_world_is_refused_by_every_function() {
    let (humans, sensors) = (LaidOut::new(&moves(Humans)), LaidOut::new(&moves(Sensors)));
    let (mut word, mut number, id) = (7, 7, 1);
    let no_world = |status| refused(status, INVALID, &["world", "NULL"]);
    unsafe {
        no_world(presence_set_humans(null_mut(), &humans.humans()));
        no_world(presence_set_sensors(null_mut(), &sensors.sensors()));
        no_world(presence_remove_humans(null_mut(), &id, 1));
        no_world(presence_remove_sensors(null_mut(), &id, 1));
        no_world(presence_remove_unset_humans(null_mut(), &mut number));
        no_world(presence_reserve(null_mut(), 1, 1));
        no_world(presence_set_max_pairs(null_mut(), 1));
        no_world(presence_tick(null_mut(), 0.1, output().pointer()));
        no_world(presence_get_human(null(), 1, output().pointer()));
        no_world(presence_get_sensor(null(), 1, output().pointer()));
        no_world(presence_get_stats(null(), output().pointer()));
        no_world(presence_get_count(null(), 1, &mut number));
        no_world(presence_is_inside(null(), 1, 1, &mut number));
        no_world(presence_copy_members(null(), 1, &mut word, 1, &mut number));
        no_world(presence_copy_sensors_of(null(), 1, &mut word, 1, &mut number));
        no_world(presence_copy_human_ids(null(), &mut word, 1, &mut number));
        no_world(presence_copy_sensor_ids(null(), &mut word, 1, &mut number));
        no_world(presence_copy_bits(null(), 0, 0, 1, 0, 1, &mut word));
        no_world(presence_copy_bits_for_ids(null(), 0, &id, 1, &id, 1, &mut word));
        presence_world_destroy(null_mut());
    }
    assert_eq!((word, number), (7, 7));
}

#[test]
fn every_other_null_is_refused_by_name() {
    without_effect(|world| unsafe {
        let (world, mut word, mut number, id) = (world.pointer(), 7, 7, 1);
        let is_null = |status, name| refused(status, INVALID, &[name, "NULL"]);
        is_null(presence_world_create(null(), null_mut()), "out");
        is_null(presence_set_humans(world, null()), "rows");
        is_null(presence_set_sensors(world, null()), "rows");
        is_null(presence_remove_humans(world, null(), 1), "ids");
        is_null(presence_remove_sensors(world, null(), 1), "ids");
        is_null(presence_tick(world, 0.1, null_mut()), "out");
        is_null(presence_get_human(world, 1, null_mut()), "out");
        is_null(presence_get_sensor(world, 1, null_mut()), "out");
        is_null(presence_get_stats(world, null_mut()), "out");
        is_null(presence_get_count(world, 1, null_mut()), "out");
        is_null(presence_is_inside(world, 1, 1, null_mut()), "out");
        for list in [presence_copy_members, presence_copy_sensors_of] {
            is_null(list(world, 1, null_mut(), 1, &mut number), "out");
            is_null(list(world, 1, &mut word, 1, null_mut()), "count");
        }
        for list in [presence_copy_human_ids, presence_copy_sensor_ids] {
            is_null(list(world, null_mut(), 1, &mut number), "out");
            is_null(list(world, &mut word, 1, null_mut()), "count");
        }
        is_null(presence_copy_bits(world, 0, 0, 1, 0, 1, null_mut()), "out");
        is_null(presence_copy_bits_for_ids(world, 0, null(), 1, &id, 1, &mut word), "sensors");
        is_null(presence_copy_bits_for_ids(world, 0, &id, 1, null(), 1, &mut word), "humans");
        is_null(presence_copy_bits_for_ids(world, 0, &id, 1, &id, 1, null_mut()), "out");
        assert_eq!((word, number), (7, 7));
    });
}

#[test]
fn null_is_accepted_where_the_header_says_so() {
    unsafe {
        let (mut world, mut number) = (null_mut(), 7);
        assert_eq!(presence_world_create(null(), &mut world), PRESENCE_OK);
        assert_eq!(presence_remove_humans(world, null(), 0), PRESENCE_OK);
        assert_eq!(presence_remove_sensors(world, null(), 0), PRESENCE_OK);
        assert_eq!(presence_remove_unset_humans(world, null_mut()), PRESENCE_OK);
        assert_eq!((presence_copy_members(world, 1, null_mut(), 0, &mut number), number), (PRESENCE_OK, 0));
        assert_eq!(presence_copy_bits(world, 0, 0, 0, 0, u32::MAX, null_mut()), PRESENCE_OK);
        assert_eq!(presence_copy_bits(world, 0, 0, 5, 0, 0, null_mut()), PRESENCE_OK);
        assert_eq!(presence_copy_bits_for_ids(world, 0, null(), 0, null(), 0, null_mut()), PRESENCE_OK);
        presence_world_destroy(world);
    }
}

/// `first_size` is the struct's size in the first header that had it.
pub(super) fn assert_bad_input_sizes_are_refused<T: Copy>(
    value: T,
    first_size: usize,
    call: impl Fn(*const T) -> PresenceStatus,
) {
    for size in [0, 4, first_size - 1] {
        let status = call(Padded::new(value, size).pointer());
        assert!(presence_tests::last_error().contains(".struct_size"));
        refused(status, INVALID, &[&size.to_string()]);
    }
    for extra in [0, 31] {
        let mut newer = Padded::new(value, size_of::<T>() + 32);
        newer.tail[extra] = 9;
        refused(call(newer.pointer()), INVALID, &[&format!("byte {}", size_of::<T>() + extra), "9"]);
    }
}

#[test]
fn an_input_struct_that_is_too_short_or_has_unknown_fields_is_refused() {
    without_effect(|world| unsafe {
        let (world, humans, sensors) = (world.pointer(), LaidOut::new(&moves(Humans)), LaidOut::new(&moves(Sensors)));
        assert_bad_input_sizes_are_refused(humans.humans(), 112, |rows| presence_set_humans(world, rows));
        assert_bad_input_sizes_are_refused(sensors.sensors(), 192, |rows| presence_set_sensors(world, rows));
        assert_bad_input_sizes_are_refused(Config::with_threads(1).def(), 24, |def| {
            let mut out = world;
            let status = presence_world_create(def, &mut out);
            assert_eq!(out, world);
            status
        });
    });
}

#[test]
fn a_longer_input_struct_is_accepted_while_its_unknown_bytes_are_zero() {
    fn longer<T>(value: T) -> Padded<T> {
        let mut padded = Padded::new(value, size_of::<T>() + 24);
        padded.tail[24..].fill(0xFF);
        padded
    }
    let (humans, sensors) = (LaidOut::new(&moves(Humans)), LaidOut::new(&moves(Sensors)));
    let (mut world, mut stats) = (null_mut(), output::<PresenceStats>());
    unsafe {
        assert_eq!(presence_world_create(longer(Config::with_threads(3).def()).pointer(), &mut world), PRESENCE_OK);
        assert_eq!(presence_set_humans(world, longer(humans.humans()).pointer()), PRESENCE_OK);
        assert_eq!(presence_set_sensors(world, longer(sensors.sensors()).pointer()), PRESENCE_OK);
        assert_eq!(presence_get_stats(world, stats.pointer()), PRESENCE_OK);
        presence_world_destroy(world);
    }
    assert_eq!((stats.value.threads, stats.value.humans, stats.value.sensors), (3, 3, 3));
}

fn assert_short_outputs_are_refused<T: Default>(first_size: usize, call: impl Fn(*mut T) -> PresenceStatus) {
    for size in [0, 4, first_size - 1] {
        let mut out = Padded::marked(T::default(), size);
        refused(call(out.pointer()), INVALID, &["out.struct_size", &size.to_string()]);
        assert!(out.is_marked_from(4));
    }
}

const FIRST_TICK_SIZE: usize = std::mem::offset_of!(PresenceTick, changed_count);

#[test]
fn an_output_struct_that_is_too_short_is_refused_and_not_written() {
    without_effect(|world| unsafe {
        let world = world.pointer();
        assert_short_outputs_are_refused(FIRST_TICK_SIZE, |out| presence_tick(world, 0.1, out));
        assert_short_outputs_are_refused(48, |out| presence_get_human(world, 1, out));
        assert_short_outputs_are_refused(88, |out| presence_get_sensor(world, 1, out));
        assert_short_outputs_are_refused(80, |out| presence_get_stats(world, out));
    });
}

#[test]
fn an_older_or_newer_tick_struct_is_written_only_where_both_sides_have_fields() {
    let ours = size_of::<PresenceTick>();
    for size in [FIRST_TICK_SIZE, FIRST_TICK_SIZE + 8, ours, ours + 16] {
        let mut world = World::new(Config::with_threads(1));
        world.call(&Call::Set(moves(Humans))).unwrap();
        world.call(&Call::Set(moves(Sensors).all(Radius, 1.0))).unwrap();
        let mut out = Padded::marked(PresenceTick::default(), size);
        assert_eq!(unsafe { presence_tick(world.pointer(), 0.1, out.pointer()) }, PRESENCE_OK);
        assert_eq!((out.value.struct_size, out.value.sensor_count, out.value.enter_count), (size as u32, 3, 9));
        assert!(size == FIRST_TICK_SIZE || out.value.changed_count == 3);
        assert!(out.is_marked_from(size.min(ours)), "a struct of {size} bytes");
    }
}
