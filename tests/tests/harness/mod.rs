//! What the suites of the devices, the senses, interest management and the probe share.
//!
//! Each includes it as a module, and not from the library, so that it can give [`Rig`] methods of its own.

mod dice;
mod rig;
mod sheet;
mod stage;

pub use dice::Dice;
pub use presence::*;
pub use presence_tests::Field::*;
pub use presence_tests::Table::{Humans, Sensors};
pub use presence_tests::allocator::allocations_in;
pub use presence_tests::{Call, Config, Failure, Human, Precision, Rows, Tally, World};
pub use presence_tests::{assert_refused, checked, for_each_seed, listed};
pub use rig::{Rig, System, assert_same};
pub use sheet::Sheet;
pub(crate) use sheet::raw_rows;
pub use stage::{Masks, Stage, dot, is_somewhere, minus};

#[global_allocator]
static ALLOCATOR: presence_tests::allocator::Counting = presence_tests::allocator::Counting;

pub const INF: f64 = f64::INFINITY;
pub const NAN: f64 = f64::NAN;
pub const INVALID: PresenceStatus = PRESENCE_INVALID_ARGUMENT;
pub const LIMIT: PresenceStatus = PRESENCE_LIMIT_EXCEEDED;

/// A struct of the ABI with its size set, and zero where no field is given.
macro_rules! sized {
    ($type:ident $(, $field:ident: $value:expr)*) => {
        $type { struct_size: size_of::<$type>() as u32, $($field: $value,)* ..$type::default() }
    };
}
pub(crate) use sized;

/// What a call writes to an output that starts as `out`.
#[track_caller]
pub fn output<T>(mut out: T, call: impl FnOnce(*mut T) -> PresenceStatus) -> T {
    checked(call(&mut out)).unwrap();
    out
}

/// Asks for the length of a list, and then for the list.
#[allow(dead_code, reason = "the devices have no such list")]
pub fn copied<T: Clone + Default>(call: impl Fn(*mut T, u32, *mut u32) -> PresenceStatus) -> Vec<T> {
    let count = output(!0, |count| call(std::ptr::null_mut(), 0, count));
    let mut out = vec![T::default(); count as usize];
    assert_eq!(output(!0, |again| call(out.as_mut_ptr(), count, again)), count);
    out
}

/// A column of one field of an array of structs.
pub fn field_column<T>(array: *const T, offset: usize, r#type: u32) -> PresenceColumn {
    let mut column = PresenceColumn { r#type, stride: size_of::<T>() as u32, ..PresenceColumn::default() };
    column.data = array.wrapping_byte_add(offset).cast();
    column
}

pub fn human(id: u64) -> Rows {
    Rows::humans(&[id])
}

/// A world on the caller's thread, without a model.
pub fn lone_world(precision: Precision) -> World {
    World::new(Config { precision, ..Config::with_threads(1) })
}
