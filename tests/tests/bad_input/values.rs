//! Constants, types, strides, numbers and counts that break a rule.

use super::*;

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
    each!(presence_set_humans(humans.humans()): ids, x, y, z, access, flags, body_radius, realm, kind);
    each!(presence_set_sensors(sensors.sensors()): ids, x, y, z, radius, exit_margin, linger,
        allow, require, deny, flags, shape, size_x, size_y, size_z, rotation_x, rotation_y, rotation_z, rotation_w,
        dwell, realm, kinds, owner, offset_x, offset_y, offset_z);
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
                    refused_rows(world, moves(table).with(field, values.clone()), &[&field.name(), kind]);
                }
            }
        }
    });
}

#[test]
fn an_unknown_flag_bit_is_refused_with_its_row() {
    without_effect(|world| {
        for (table, first_unknown) in [(Humans, 2), (Sensors, 7)] {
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
        for field in [Radius, ExitMargin, Linger, SizeX, SizeY, SizeZ, Dwell] {
            for (values, text) in &bad {
                refused_rows(
                    world,
                    moves(Sensors).with(field, values.clone()),
                    &[&field.name(), "row 1", "id 77", text],
                );
            }
            refused_rows(world, moves(Sensors).all(field, -1.5), &[&field.name(), "row 0", "-1.5"]);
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
