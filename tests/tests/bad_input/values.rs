//! Types and numbers that break a rule, and what their messages say of the row.

use super::*;

/// Makes a tick that must be refused, and must leave its output as it was.
#[track_caller]
fn refused_tick(world: &World, dt: f64, expected: PresenceStatus, words: &[&str]) {
    let mut out = sized!(PresenceTick);
    refused(unsafe { presence_tick(world.pointer(), dt, &mut out) }, expected, words);
    assert_eq!(format!("{out:?}"), format!("{:?}", sized!(PresenceTick)));
}

#[test]
fn avx512_is_unsupported() {
    let failure = World::create(&sized!(PresenceWorldDef; simd: PRESENCE_SIMD_AVX512)).unwrap_err();
    refused(failure.status, PRESENCE_UNSUPPORTED, &["def.simd", "4"]);
}

#[test]
fn a_window_of_bits_with_no_sensors_or_no_words_is_empty_whatever_its_other_side() {
    without_effect(|world| {
        for (sensors, words) in [(0, u32::MAX), (5, 0)] {
            let status = unsafe { presence_copy_bits(world.pointer(), 0, 0, sensors, 0, words, std::ptr::null_mut()) };
            assert_eq!(status, PRESENCE_OK);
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
            refused_tick(world, dt, INVALID, &["dt", text]);
        }
    });
}

#[test]
fn a_tick_over_max_pairs_names_the_limit_and_writes_nothing() {
    without_effect(|world| {
        world.call(&Call::SetMaxPairs(7)).unwrap();
        refused_tick(world, 0.1, PRESENCE_LIMIT_EXCEEDED, &["max_pairs", "7"]);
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
