//! A sensor that a system has worked out, on its way to the kernel.

use bytemuck::{Pod, Zeroable};
use presence_kernel::toolkit::NO_ROTATION;

use crate::vectors::UNPLACED;

/// The fields are the kernel's columns. Only those that a call needs are sent, since each costs the world something.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Draft {
    pub position: [f64; 3],
    pub radius: f64,
    pub size: [f64; 3],
    pub rotation: [f64; 4],
    pub allow: u64,
    pub require: u64,
    pub deny: u64,
    pub kinds: u64,
    pub shape: u32,
    pub flags: u32,
}

impl Default for Draft {
    fn default() -> Self {
        Self { position: UNPLACED, rotation: NO_ROTATION, ..Self::zeroed() }
    }
}

/// Gives some sensors columns that are fields of their drafts. A field that is an array names a column for each item.
macro_rules! drafted {
    ($sensors:expr, $drafts:expr; $($field:ident: $type:ty => $($column:ident)+),*) => {{
        let mut sensors = $sensors;
        $(
            let mut offsets = (std::mem::offset_of!($crate::input::Draft, $field)..).step_by(size_of::<$type>());
            $(
                let offset = offsets.next().expect("they have no end");
                let column = presence_kernel::Column::field::<$type, $crate::input::Draft>($drafts, offset);
                sensors = sensors.$column(column);
            )+
        )*
        sensors
    }};
}
pub(crate) use drafted;
