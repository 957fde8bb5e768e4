//! The kinds of record in the world's section.

use super::record::records;

records! {
    /// There is exactly one.
    0 WorldRecord "worlds" by (length_bytes) {
        length_bytes, max_pairs, was_set: Whole;
    }
    1 SensorRecord "sensors" by (layer, id) {
        id, marks: Whole;
        x, y, z, radius, exit_margin: Length;
        linger: Double;
        allow, require, deny, flags, layer, head_count, shape: Whole;
        size_x, size_y, size_z: Length;
        rotation_x, rotation_y, rotation_z, rotation_w, dwell: Double;
        realm, kinds, owner: Whole;
        offset_x, offset_y, offset_z, from_x, from_y, from_z: Length;
        from_realm: Whole;
    }
    2 PartRecord "parts" by (layer, sensor, index) {
        layer, sensor, index, shape: Whole;
        x, y, z, radius, size_x, size_y, size_z: Length;
        rotation_x, rotation_y, rotation_z, rotation_w: Double;
    }
    3 VertexRecord "vertices" by (layer, sensor, part, index) {
        layer, sensor, part, index: Whole;
        x, z: Length;
    }
    /// An id on a sensor's list, or one that it blocks.
    4 GuestRecord "guests" by (layer, sensor, blocked, human) {
        layer, sensor, blocked, human: Whole;
    }
    5 HumanRecord "humans" by (id) {
        id, marks: Whole;
        x, y, z: Length;
        access, flags: Whole;
        body_radius: Length;
        realm, kind: Whole;
        from_x, from_y, from_z: Length;
        from_realm: Whole;
    }
    6 PairRecord "pairs" by (layer, sensor, human) {
        layer, sensor, human, state: Whole;
        clock: Double;
    }
}

pub(super) const TABLES: u64 = 7;

/// The bits of a human's or a sensor's `marks`. All but the last tell what happened since the last tick.
pub(super) mod mark {
    use crate::tables::Life;

    pub const ENDED: u64 = 1;
    pub const BEGAN: u64 = 2;
    /// The `from` fields say where a sweep starts, as that is not where the row is now.
    pub const MOVED: u64 = 4;
    /// A set call has named the human.
    pub const NAMED: u64 = 8;
    /// The sensor has a list, even if that is empty.
    pub const LISTS: u64 = 16;

    pub fn of(life: Life) -> u64 {
        u64::from(life.ended) * ENDED + u64::from(life.began) * BEGAN
    }

    pub fn life(marks: u64) -> Life {
        Life { ended: marks & ENDED != 0, began: marks & BEGAN != 0 }
    }
}

/// The values of a pair's `state`.
pub(super) mod pair {
    pub const INSIDE: u64 = 0;
    pub const LINGERING: u64 = 1;
    pub const WAITING: u64 = 2;
}

/// No rotation is all zeros, so that it takes no room.
pub(super) mod rotation {
    use crate::input::NO_ROTATION;

    pub fn written(rotation: [f64; 4]) -> [f64; 4] {
        if rotation.map(f64::to_bits) == NO_ROTATION.map(f64::to_bits) { [0.0; 4] } else { rotation }
    }

    pub fn read(written: [f64; 4]) -> [f64; 4] {
        if written == [0.0; 4] { NO_ROTATION } else { written }
    }
}
