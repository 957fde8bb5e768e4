//! Bad arguments get a status and a message that says where the fault is, and change neither world nor outputs.

#![allow(unsafe_code)]
#![allow(clippy::undocumented_unsafe_blocks, reason = "each is a call whose pointers are NULL or valid locals")]

use std::ptr::{null, null_mut};

use presence::*;
use presence_tests::Field::*;
use presence_tests::Table::{Humans, Sensors};
use presence_tests::{Call, Config, Field, LaidOut, Model, Precision, Question, Rows, Table, Values, World, checked};

const INVALID: PresenceStatus = PRESENCE_INVALID_ARGUMENT;
const TOO_MANY: u32 = PRESENCE_MAX_ROWS + 1;

/// Runs `test` on a world with members, a running clock and pending changes, and proves that it had no effect.
fn without_effect(test: impl Fn(&mut World)) {
    for precision in Precision::BOTH {
        let (mut world, mut model) =
            (World::new(Config { precision, ..Config::with_threads(1) }), Model::new(precision));
        let mut both = |world: &mut World, call: Call| {
            assert_eq!(world.call(&call).ok(), model.call(&call).ok(), "{call:?}");
            assert_eq!(&world.results(), model.results());
            for table in [Humans, Sensors] {
                let rows = (0..5).map(|id| Question::Row { table, id });
                for question in rows.chain([Question::Ids { table, capacity: 9 }, Question::Totals]) {
                    assert_eq!(world.ask(&question), Ok(model.ask(&question)), "{question:?}");
                }
            }
        };
        both(&mut world, Call::Set(Rows::sensors(&[1, 2]).all(X, 0.0).all(Radius, 5.0).all(Linger, 0.2)));
        both(&mut world, Call::Set(Rows::humans(&[1, 2, 3]).all(X, 1.0)));
        both(&mut world, Call::Tick(0.1));
        both(&mut world, Call::Set(Rows::humans(&[1, 4]).with(X, [9.0, 2.0])));
        both(&mut world, Call::Tick(0.1));
        both(&mut world, Call::Set(Rows::humans(&[1, 2]).all(Y, 1.0)));
        test(&mut world);
        for call in [Call::Reserve(0, 0), Call::RemoveUnsetHumans, Call::Tick(0.1), Call::Tick(0.1)] {
            both(&mut world, call);
        }
    }
}

/// Asserts the status that a call has just given, and that its message has each of `words`.
#[track_caller]
fn refused(status: PresenceStatus, expected: PresenceStatus, words: &[&str]) {
    let failure = checked(status).expect_err("the call must fail");
    let message: Vec<&str> = failure.message.split([' ', ',', ':', '(', ')']).collect();
    let has = |phrase: &&str| {
        let phrase: Vec<&str> = phrase.split(' ').collect();
        message.windows(phrase.len()).any(|window| window == phrase)
    };
    assert!(failure.status == expected && words.iter().all(has), "{failure:?}: expected {expected} and {words:?}");
}

#[track_caller]
fn refused_rows(world: &mut World, rows: Rows, words: &[&str]) {
    refused(world.call(&Call::Set(rows)).map_or_else(|failure| failure.status, |_| PRESENCE_OK), INVALID, words);
}

/// Rows that would move two known ids and add one.
fn moves(table: Table) -> Rows {
    Rows::range(table, 0, 3).with(Ids, [1_u8, 77, 2]).all(X, 100.0)
}

fn name(field: Field) -> String {
    if field == ExitMargin { "exit_margin".into() } else { format!("{field:?}").to_lowercase() }
}

/// A struct with room after it, as a host with another header would have.
#[repr(C)]
struct Padded<T> {
    value: T,
    tail: [u8; 32],
}

impl<T> Padded<T> {
    fn new(value: T, struct_size: usize) -> Self {
        let mut padded = Self { value, tail: [0; 32] };
        padded.bytes()[..4].copy_from_slice(&(struct_size as u32).to_ne_bytes());
        padded
    }

    /// An output, with every byte after its size marked.
    fn marked(value: T, struct_size: usize) -> Self {
        let mut padded = Self::new(value, struct_size);
        padded.bytes()[4..].fill(0xA5);
        padded
    }

    fn bytes(&mut self) -> &mut [u8] {
        unsafe { std::slice::from_raw_parts_mut(std::ptr::from_mut(self).cast(), size_of::<Self>()) }
    }

    fn pointer(&mut self) -> *mut T {
        std::ptr::from_mut(self).cast()
    }

    fn is_marked_from(&mut self, start: usize) -> bool {
        self.bytes()[start..].iter().all(|&byte| byte == 0xA5)
    }
}

fn output<T: Default>() -> Padded<T> {
    Padded::marked(T::default(), size_of::<T>())
}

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
fn assert_bad_input_sizes_are_refused<T: Copy>(value: T, first_size: usize, call: impl Fn(*const T) -> PresenceStatus) {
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

#[test]
fn an_unknown_precision_or_back_end_is_invalid_and_avx512_is_unsupported() {
    let def = Config::with_threads(1).def();
    let create = |def: PresenceWorldDef| {
        let mut out = std::ptr::dangling_mut();
        let status = unsafe { presence_world_create(&def, &mut out) };
        assert_eq!(out, std::ptr::dangling_mut());
        status
    };
    refused(create(PresenceWorldDef { precision: PRESENCE_U32, ..def }), INVALID, &["def.precision", "3"]);
    refused(create(PresenceWorldDef { simd: 99, ..def }), INVALID, &["def.simd", "99"]);
    refused(create(PresenceWorldDef { simd: PRESENCE_SIMD_AVX512, ..def }), PRESENCE_UNSUPPORTED, &["def.simd", "4"]);
}

#[test]
fn an_unknown_bit_matrix_is_refused() {
    without_effect(|world| unsafe {
        let (world, mut word, id) = (world.pointer(), 7, 1);
        refused(presence_copy_bits(world, 99, 1, 1, 0, 1, &mut word), INVALID, &["which", "99"]);
        refused(presence_copy_bits_for_ids(world, 99, &id, 1, &id, 1, &mut word), INVALID, &["which", "99"]);
        assert_eq!(word, 7);
    });
}

/// Makes a set call for each column of each table, with that column spoiled, and passes on its name and the status.
fn with_each_column(world: &World, spoil: impl Fn(&mut PresenceColumn), check: impl Fn(&str, PresenceStatus)) {
    let full =
        |table: Table| LaidOut::new(&table.fields().iter().fold(moves(table), |rows, &field| rows.all(field, 1_u8)));
    let (humans, sensors) = (full(Humans), full(Sensors));
    macro_rules! each {
        ($set:ident($rows:expr): $($field:ident),*) => {$(
            let mut rows = $rows;
            spoil(&mut rows.$field);
            check(stringify!($field), unsafe { $set(world.pointer(), &rows) });
        )*};
    }
    each!(presence_set_humans(humans.humans()): ids, x, y, z, access, flags);
    each!(presence_set_sensors(sensors.sensors()): ids, x, y, z, radius, exit_margin, linger, allow, require, deny, flags);
}

#[test]
fn an_unknown_column_type_is_refused_in_every_column() {
    without_effect(|world| {
        for kind in [0, 99, u32::MAX] {
            let check = |name: &str, status| refused(status, INVALID, &[&format!("{name}.type"), &kind.to_string()]);
            with_each_column(world, |column| column.r#type = kind, check);
        }
    });
}

#[test]
fn a_stride_of_two_gigabytes_or_more_is_refused_in_every_column() {
    without_effect(|world| {
        for stride in [1 << 31, -4_i32 as u32, PRESENCE_STRIDE_REPEAT - 1] {
            let check =
                |name: &str, status| refused(status, INVALID, &[&format!("{name}.stride"), &stride.to_string()]);
            with_each_column(world, |column| column.stride = stride, check);
        }
    });
}

#[test]
fn the_largest_stride_and_an_absent_columns_other_fields_are_accepted() {
    let (world, memory) = (World::new(Config::with_threads(1)), LaidOut::new(&Rows::humans(&[5]).with(X, [2.5])));
    let mut rows = memory.humans();
    (rows.x.stride, rows.y.r#type, rows.y.stride) = ((1 << 31) - 1, 99, 1 << 31);
    assert_eq!(unsafe { presence_set_humans(world.pointer(), &rows) }, PRESENCE_OK);
    assert_eq!(world.human(5).unwrap().unwrap().position, [2.5, 0.0, 0.0]);
}

#[test]
fn ids_masks_and_flags_refuse_signed_and_float_types() {
    let types: [(Values, &str); 3] = [([1_i32; 3].into(), "I32"), ([1_f32; 3].into(), "F32"), ([1.0; 3].into(), "F64")];
    without_effect(|world| {
        for table in [Humans, Sensors] {
            for &field in table.fields().iter().chain(&[Ids]).filter(|field| field.is_bits()) {
                for (values, kind) in &types {
                    refused_rows(world, moves(table).with(field, values.clone()), &[&name(field), kind]);
                }
            }
        }
    });
}

#[test]
fn an_unknown_flag_bit_is_refused_with_its_row() {
    without_effect(|world| {
        for (table, first_unknown) in [(Humans, 1), (Sensors, 3)] {
            for flags in (first_unknown..64).map(|bit| 1_u64 << bit | 1) {
                let words = ["flags", "row 2", &flags.to_string()];
                refused_rows(world, moves(table).with(Flags, [1, 0, flags]), &words);
            }
        }
    });
}

#[test]
fn a_negative_or_nan_length_or_time_is_refused_with_its_row() {
    let bad: [(Values, &str); 6] = [
        ([1.0, -2.5, -3.0].into(), "-2.5"),
        ([1.0, f64::NAN, 1.0].into(), "NaN"),
        ([1.0, f32::NAN, 1.0].into(), "NaN"),
        ([1.0, f32::NEG_INFINITY, 1.0].into(), "-inf"),
        ([1.0, -1e-300, 1.0].into(), "-1e-300"),
        ([1, -4, 1].into(), "-4.0"),
    ];
    without_effect(|world| {
        for field in [Radius, ExitMargin, Linger] {
            for (values, text) in &bad {
                refused_rows(
                    world,
                    moves(Sensors).with(field, values.clone()),
                    &[&name(field), "row 1", "id 77", text],
                );
            }
            refused_rows(world, moves(Sensors).all(field, -1.5), &[&name(field), "row 0", "-1.5"]);
        }
    });
}

#[test]
fn the_longest_values_fit_in_a_message() {
    without_effect(|world| {
        let mut margins = vec![0.0; 100_000];
        margins[99_999] = -f64::MIN_POSITIVE;
        let rows = Rows::range(Sensors, u64::MAX - 99_999, margins.len()).with(ExitMargin, margins);
        refused_rows(world, rows, &["row 99999", "18446744073709551615", "-2.2250738585072014e-308"]);
    });
}

#[test]
fn a_first_id_that_wraps_is_refused() {
    without_effect(|world| {
        for table in [Humans, Sensors] {
            let rows = Rows::range(table, u64::MAX - 1, 3).all(X, 0.0);
            refused_rows(world, rows, &["first_id", "18446744073709551614", "3"]);
        }
    });
}

#[test]
fn a_dt_that_is_negative_or_not_finite_is_refused() {
    without_effect(|world| {
        for (dt, text) in [(-0.5, "-0.5"), (f64::NAN, "NaN"), (f64::INFINITY, "inf"), (-1e-300, "-1e-300")] {
            let mut out = output::<PresenceTick>();
            refused(unsafe { presence_tick(world.pointer(), dt, out.pointer()) }, INVALID, &["dt", text]);
            assert!(out.is_marked_from(4));
        }
    });
}

#[test]
fn more_than_max_rows_is_over_the_limit_in_every_call() {
    without_effect(|world| unsafe {
        let too_many = |status, name| refused(status, PRESENCE_LIMIT_EXCEEDED, &[name, "268435457"]);
        let repeated = |table| LaidOut::new(&Rows::range(table, 0, TOO_MANY as usize).all(X, 0.0));
        let (world, mut word, id) = (world.pointer(), 7, 1);
        too_many(presence_set_humans(world, &repeated(Humans).humans()), "rows.count");
        too_many(presence_set_sensors(world, &repeated(Sensors).sensors()), "rows.count");
        too_many(presence_remove_humans(world, &id, TOO_MANY), "count");
        too_many(presence_remove_sensors(world, &id, TOO_MANY), "count");
        too_many(presence_reserve(world, TOO_MANY, 0), "humans");
        too_many(presence_reserve(world, 0, TOO_MANY), "sensors");
        too_many(presence_copy_bits(world, 0, 0, TOO_MANY, 0, 1, &mut word), "sensor_count");
        too_many(presence_copy_bits_for_ids(world, 0, &id, TOO_MANY, &id, 1, &mut word), "sensor_count");
        too_many(presence_copy_bits_for_ids(world, 0, &id, 1, &id, TOO_MANY, &mut word), "human_count");
        assert_eq!(word, 7);
    });
}

#[test]
fn an_array_of_words_that_is_not_aligned_is_refused() {
    without_effect(|world| unsafe {
        let mut words = [7_u64; 2];
        let odd = words.as_mut_ptr().byte_add(1);
        refused(presence_remove_humans(world.pointer(), odd, 1), INVALID, &["ids", "aligned"]);
        refused(presence_copy_bits(world.pointer(), 0, 1, 1, 0, 1, odd), INVALID, &["out", "aligned"]);
        assert_eq!(words, [7; 2]);
    });
}

#[test]
fn a_tick_over_max_pairs_names_the_limit_and_writes_nothing() {
    without_effect(|world| {
        let mut out = output::<PresenceTick>();
        world.call(&Call::SetMaxPairs(7)).unwrap();
        let status = unsafe { presence_tick(world.pointer(), 0.1, out.pointer()) };
        refused(status, PRESENCE_LIMIT_EXCEEDED, &["max_pairs", "7"]);
        assert!(out.is_marked_from(4));
        world.call(&Call::SetMaxPairs(0)).unwrap();
    });
}

#[test]
fn the_limit_in_a_worlds_def_is_in_force() {
    let mut world = World::create(&PresenceWorldDef { max_pairs: 8, ..Config::with_threads(1).def() }).unwrap();
    world.call(&Call::Set(moves(Humans))).unwrap();
    world.call(&Call::Set(moves(Sensors).all(Radius, 1.0))).unwrap();
    refused(world.call(&Call::Tick(0.1)).unwrap_err().status, PRESENCE_LIMIT_EXCEEDED, &["max_pairs", "8"]);
}
