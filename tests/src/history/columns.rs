//! Turns ids and values into the rows of a set call, in one of the many forms that a host could choose.

use crate::{Column, Field, Layout, Random, Rows, Table, Values};

macro_rules! cast {
    ($values:expr, $type:ty) => {
        Values::from($values.iter().map(|&value| value as $type).collect::<Vec<$type>>())
    };
}

/// Rows for `ids`, with a random layout and no other column yet.
pub fn rows(random: &mut Random, table: Table, ids: &[u64]) -> Rows {
    let (lead, gap) = (random.pick(&[0, 0, 1, 3, 4]), random.pick(&[0, 0, 0, 1, 4, 13]));
    let layouts =
        [Layout::Packed, Layout::Spaced { lead, gap }, Layout::Points { lead, gap }, Layout::Records { lead, gap }];
    let rows = Rows { layout: random.pick(&layouts), ..Rows::range(table, ids.first().map_or(0, |&id| id), ids.len()) };
    if ids.windows(2).all(|pair| pair[0].checked_add(1) == Some(pair[1])) && random.chance(0.7) {
        return rows;
    }
    // With a column of ids, first_id means nothing.
    Rows { first_id: random.pick(&[0, 5, u64::MAX]), ..rows }.with_column(Field::Ids, bits(random, ids))
}

/// The values to store: only the first, at times, when all are the same.
fn folded<'v, T>(random: &mut Random, values: &'v [T], same: impl Fn(&T, &T) -> bool) -> (&'v [T], bool) {
    let repeats = !values.is_empty() && values.iter().all(|value| same(value, &values[0])) && random.chance(0.5);
    (if repeats { &values[..1] } else { values }, repeats)
}

/// Ids, masks or flags, in any type that holds them.
pub fn bits(random: &mut Random, values: &[u64]) -> Column {
    let (values, repeats) = folded(random, values, u64::eq);
    let largest = values.iter().copied().max().unwrap_or(0);
    let values = match random.below(4) {
        0 if largest <= u8::MAX.into() => cast!(values, u8),
        0..2 if largest <= u16::MAX.into() => cast!(values, u16),
        0..3 if largest <= u32::MAX.into() => cast!(values, u32),
        _ => values.to_vec().into(),
    };
    Column { values, repeats }
}

/// Lengths or times: as integers at times when they are whole, and otherwise as floats if `single`, or doubles.
pub fn reals(random: &mut Random, values: &[f64], single: bool) -> Column {
    let (values, repeats) = folded(random, values, |one, other| one.to_bits() == other.to_bits());
    let whole_within = |low: f64, high: f64| values.iter().all(|&x| x.fract() == 0.0 && (low..=high).contains(&x));
    let values = match random.below(12) {
        0 if whole_within(0.0, u8::MAX.into()) => cast!(values, u8),
        1 if whole_within(0.0, u16::MAX.into()) => cast!(values, u16),
        2 if whole_within(0.0, u32::MAX.into()) => cast!(values, u32),
        3 if whole_within(0.0, 1.8e19) => cast!(values, u64),
        4 if whole_within(i32::MIN.into(), i32::MAX.into()) => cast!(values, i32),
        _ if single => cast!(values, f32),
        _ => values.to_vec().into(),
    };
    Column { values, repeats }
}

/// Adds x, y and z.
pub fn with_points(random: &mut Random, mut rows: Rows, points: &[[f64; 3]], single: bool) -> Rows {
    for (axis, field) in Field::AXES.into_iter().enumerate() {
        let along: Vec<f64> = points.iter().map(|point| point[axis]).collect();
        rows = rows.with_column(field, reals(random, &along, single));
    }
    rows
}

/// Makes good rows bad in one place. There must be at least two of them.
pub fn spoiled(random: &mut Random, rows: Rows) -> Rows {
    let (count, row) = (rows.count, random.below(rows.count));
    match (random.below(5), rows.table) {
        (0, _) => {
            let columns = rows.columns.into_iter().filter(|(field, _)| *field != Field::Ids).collect();
            Rows { first_id: u64::MAX - (count as u64 - 2), columns, ..rows }
        }
        (1, Table::Humans) => rows.with(Field::Access, vec![1_i32; count]),
        (1, Table::Sensors) => rows.all(random.pick(&[Field::Allow, Field::Require, Field::Deny]), 1.0),
        (2 | 3, Table::Sensors) => {
            let mut values = vec![1.0; count];
            values[row] = random.pick(&[-1.0, -1e-300, f64::NAN, f64::NEG_INFINITY]);
            rows.with(random.pick(&[Field::Radius, Field::ExitMargin, Field::Linger]), values)
        }
        _ => {
            let mut flags = vec![1_u64; count];
            flags[row] = 1 << random.pick(&[30, 31, 32, 63]);
            rows.with(Field::Flags, flags)
        }
    }
}
