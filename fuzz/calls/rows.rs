//! The rows of set calls and of batches of queries, in every type and layout.

use presence_tests::Field::{self, *};
use presence_tests::{Column, Layout, Rows, Table, Values};

use crate::choices::Choices;

/// Columns that a host sends together.
type Groups = &'static [&'static [Field]];

const OF_HUMANS: Groups = &[&[Access], &[Flags], &[Flags], &[BodyRadius], &[BodyRadius], &[Realm], &[Kind], &[Y]];
const OF_SENSORS: Groups = &[
    &[Radius],
    &[Flags],
    &[Flags],
    &[ExitMargin],
    &[Linger],
    &[Dwell],
    &[Shape, Radius, SizeX, SizeY, SizeZ],
    &[Shape, Radius, SizeX, SizeY, SizeZ],
    &Field::ROTATION,
    &Field::OFFSETS,
    &[Allow],
    &[Require],
    &[Deny],
    &[Realm],
    &[Kinds],
    &[Owner],
    &[Shape],
    &[SizeY],
    &[RotationW],
];
const OF_QUERIES: Groups = &[&[Radius], &[Flags], &[Realm], &[Kinds], &[Allow], &[Require], &[Deny]];

macro_rules! cast {
    ($values:expr, $type:ty) => {
        Values::from(Vec::from_iter($values.iter().map(|&value| value as $type)))
    };
}

impl Choices<'_> {
    pub fn rows(&mut self, table: Table) -> Rows {
        let ids = self.ids(table);
        let mut rows = Rows::range(table, ids.first().copied().unwrap_or(0), ids.len());
        // Without the column, a run past the last id must be refused.
        if !ids.is_sorted_by(|one, next| one.wrapping_add(1) == *next) || self.one_in(4) {
            rows = rows.with(Ids, self.unsigned(&ids));
        }
        if let Some(flags) = self.usual_flags().filter(|_| table == Table::Sensors) {
            rows = rows.all(Flags, flags);
        }
        self.with_columns(rows, if table == Table::Humans { OF_HUMANS } else { OF_SENSORS })
    }

    pub fn batch(&mut self) -> Rows {
        let rows = Rows::range(Table::Sensors, 0, self.pick(&[1, 0, 2, 5, 33]));
        self.with_columns(rows, OF_QUERIES)
    }

    fn with_columns(&mut self, mut rows: Rows, groups: Groups) -> Rows {
        let (lead, gap) = self.pick(&[(0, 0), (1, 0), (4, 4), (3, 13)]);
        rows.layout = self.pick(&[
            Layout::Packed,
            Layout::Spaced { lead, gap },
            Layout::Points { lead, gap },
            Layout::Records { lead, gap },
        ]);
        let mut fields = self.pick::<&[Field]>(&[&[X], &[X, Z], &Field::AXES, &[]]).to_vec();
        if rows.table == Table::Sensors && !self.one_in(2) {
            fields.push(Radius);
        }
        fields.extend(self.list(3, |choices| choices.pick(groups)).concat());
        for field in fields {
            let repeats = self.one_in(4);
            let count = if repeats { 1 } else { rows.count };
            let values = if field.is_bits() { self.wholes(rows.table, field, count) } else { self.reals(field, count) };
            rows = rows.with_column(field, Column { values, repeats });
        }
        rows
    }

    /// A long column repeats a few values, so that it takes few bytes.
    fn pattern<T: Copy>(&mut self, count: usize, mut value: impl FnMut(&mut Self) -> T) -> Vec<T> {
        let period = if count > 4 { 1 + self.below(5) } else { count };
        Vec::from_iter((0..period).map(|_| value(self))).into_iter().cycle().take(count).collect()
    }

    fn wholes(&mut self, table: Table, field: Field, count: usize) -> Values {
        let values = self.pattern(count, |choices| match field {
            Flags | Shape | Kind if choices.one_in(64) => choices.mask(),
            Flags if table == Table::Humans => choices.pick(&[0, 0, 2, 2, 1, 3]),
            Flags => choices.list(3, |choices| 1 << choices.below(7)).into_iter().fold(0, |all, flag| all | flag),
            Shape => choices.below(5) as u64,
            Kind => choices.pick(&[0, 1, 32, 63]),
            Realm => choices.realm(),
            Owner => choices.id(Table::Humans),
            _ => choices.mask(),
        });
        self.unsigned(&values)
    }

    /// In a type that holds them, or seldom in one that must be refused.
    fn unsigned(&mut self, values: &[u64]) -> Values {
        let largest = values.iter().copied().max().unwrap_or(0);
        match self.byte() {
            ..64 if largest <= u8::MAX.into() => cast!(values, u8),
            ..96 if largest <= u16::MAX.into() => cast!(values, u16),
            ..160 if largest <= u32::MAX.into() => cast!(values, u32),
            253 => cast!(values, i32),
            254 => cast!(values, f64),
            _ => values.to_vec().into(),
        }
    }

    fn reals(&mut self, field: Field, count: usize) -> Values {
        let mut values = self.pattern(count, |choices| match field {
            X | Y | Z | OffsetX | OffsetY | OffsetZ => choices.coordinate(),
            RotationX | RotationY | RotationZ | RotationW => choices.turn(),
            Linger | Dwell => choices.seconds(),
            _ => choices.length(),
        });
        if count > 4 && Field::AXES.contains(&field) {
            let step = self.coordinate() / 4.0;
            values.iter_mut().zip(0..).for_each(|(value, row)| *value += step * f64::from(row));
        }
        match self.byte() {
            ..144 => values.into(),
            144..232 => cast!(values, f32),
            232..244 => cast!(values, i32),
            244..247 => cast!(values, u8),
            247..250 => cast!(values, u16),
            250..253 => cast!(values, u32),
            _ => cast!(values, u64),
        }
    }
}
