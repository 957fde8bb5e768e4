//! Rows as a host would hold them: bytes, and columns that point into them.

use presence::{PRESENCE_STRIDE_REPEAT, PresenceColumn, PresenceHumans, PresenceQueries, PresenceSensors};

use crate::{Column, Field, Layout, Rows};

/// Fills the gaps between values. It is NaN as a float, and has unknown bits as flags.
const FILLER: u8 = 0xFF;

/// The memory of one set call. Dropping it overwrites the values, so that a pointer that the library kept would show.
#[derive(Debug)]
pub struct LaidOut {
    count: u32,
    first_id: u64,
    arrays: Vec<Vec<u8>>,
    columns: Vec<(Field, PresenceColumn)>,
}

impl LaidOut {
    /// Writes `rows` as their layout says. Equal unsigned columns share one array.
    pub fn new(rows: &Rows) -> Self {
        let mut memory = Self { count: rows.count as u32, first_id: rows.first_id, arrays: vec![], columns: vec![] };
        let (lead, gap) = match rows.layout {
            Layout::Packed => (0, 0),
            Layout::Spaced { lead, gap } | Layout::Points { lead, gap } | Layout::Records { lead, gap } => (lead, gap),
        };
        let (together, apart): (Vec<_>, Vec<_>) = rows.columns.iter().partition(|(field, column)| match rows.layout {
            Layout::Points { .. } => !column.repeats && Field::AXES.contains(field),
            Layout::Records { .. } => !column.repeats,
            Layout::Packed | Layout::Spaced { .. } => false,
        });
        memory.add_array(&together, rows.count, lead, gap);
        for (index, &named) in apart.iter().enumerate() {
            let (field, column) = named;
            match apart[..index].iter().find(|(_, earlier)| earlier == column && column.is_unsigned()) {
                Some((twin, _)) => memory.columns.push((*field, memory.column(*twin))),
                None => memory.add_array(&[named], if column.repeats { 1 } else { rows.count }, lead, gap),
            }
        }
        if let Layout::Packed = rows.layout {
            let strided = memory.columns.iter_mut().filter(|(_, column)| column.stride != PRESENCE_STRIDE_REPEAT);
            strided.for_each(|(_, column)| column.stride = 0);
        }
        memory
    }

    /// Interleaves `columns` in one array, which ends with its last value.
    fn add_array(&mut self, columns: &[&(Field, Column)], length: usize, lead: usize, gap: usize) {
        let stride = gap + columns.iter().map(|(_, column)| column.values.type_and_size().1).sum::<usize>();
        let mut array = vec![FILLER; lead + length.max(1) * stride - gap];
        let mut offsets = vec![lead];
        for (field, column) in columns {
            assert_eq!(column.values.len(), length, "the length of {field:?}");
            let offset = offsets[offsets.len() - 1];
            column.values.write(&mut array[offset..], stride);
            offsets.push(offset + column.values.type_and_size().1);
        }
        for ((field, column), offset) in columns.iter().zip(offsets) {
            let mut described = PresenceColumn::default();
            (described.data, described.r#type) = (array[offset..].as_ptr().cast(), column.values.type_and_size().0);
            described.stride = if column.repeats { PRESENCE_STRIDE_REPEAT } else { stride as u32 };
            self.columns.push((*field, described));
        }
        self.arrays.push(array);
    }

    fn column(&self, field: Field) -> PresenceColumn {
        self.columns.iter().find(|(other, _)| *other == field).map(|(_, column)| *column).unwrap_or_default()
    }

    /// The argument of `presence_set_humans`, which is valid while this lives.
    pub fn humans(&self) -> PresenceHumans {
        PresenceHumans {
            struct_size: size_of::<PresenceHumans>() as u32,
            count: self.count,
            first_id: self.first_id,
            ids: self.column(Field::Ids),
            x: self.column(Field::X),
            y: self.column(Field::Y),
            z: self.column(Field::Z),
            access: self.column(Field::Access),
            flags: self.column(Field::Flags),
            body_radius: self.column(Field::BodyRadius),
            realm: self.column(Field::Realm),
            kind: self.column(Field::Kind),
        }
    }

    /// The argument of `presence_set_sensors`, which is valid while this lives.
    pub fn sensors(&self) -> PresenceSensors {
        PresenceSensors {
            struct_size: size_of::<PresenceSensors>() as u32,
            count: self.count,
            first_id: self.first_id,
            ids: self.column(Field::Ids),
            x: self.column(Field::X),
            y: self.column(Field::Y),
            z: self.column(Field::Z),
            radius: self.column(Field::Radius),
            exit_margin: self.column(Field::ExitMargin),
            linger: self.column(Field::Linger),
            allow: self.column(Field::Allow),
            require: self.column(Field::Require),
            deny: self.column(Field::Deny),
            flags: self.column(Field::Flags),
            shape: self.column(Field::Shape),
            size_x: self.column(Field::SizeX),
            size_y: self.column(Field::SizeY),
            size_z: self.column(Field::SizeZ),
            rotation_x: self.column(Field::RotationX),
            rotation_y: self.column(Field::RotationY),
            rotation_z: self.column(Field::RotationZ),
            rotation_w: self.column(Field::RotationW),
            dwell: self.column(Field::Dwell),
            realm: self.column(Field::Realm),
            kinds: self.column(Field::Kinds),
            owner: self.column(Field::Owner),
            offset_x: self.column(Field::OffsetX),
            offset_y: self.column(Field::OffsetY),
            offset_z: self.column(Field::OffsetZ),
        }
    }

    /// The argument of `presence_find_humans_batch`, which is valid while this lives.
    pub fn queries(&self) -> PresenceQueries {
        PresenceQueries {
            struct_size: size_of::<PresenceQueries>() as u32,
            count: self.count,
            x: self.column(Field::X),
            y: self.column(Field::Y),
            z: self.column(Field::Z),
            radius: self.column(Field::Radius),
            realm: self.column(Field::Realm),
            kinds: self.column(Field::Kinds),
            allow: self.column(Field::Allow),
            require: self.column(Field::Require),
            deny: self.column(Field::Deny),
            flags: self.column(Field::Flags),
        }
    }
}

impl Drop for LaidOut {
    fn drop(&mut self) {
        self.arrays.iter_mut().for_each(|array| array.fill(FILLER));
        std::hint::black_box(&self.arrays);
    }
}
