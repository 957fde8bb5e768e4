//! What a table of a snapshot is made of.

use bytemuck::Pod;

/// How a field is written.
#[derive(Clone, Copy, PartialEq)]
pub enum Encoding {
    Whole,
    /// In the world's precision.
    Length,
    Double,
}

/// A struct of `u64` and `f64` fields.
pub trait Record: Pod + Send {
    /// Its table's number, which no other in a snapshot has.
    const TABLE: u64;
    const NAME: &str;
    const FIELDS: &[Encoding];

    /// What its table ascends by, without repeats.
    fn key(&self) -> impl Ord + Copy + use<Self>;
}

#[doc(hidden)]
#[macro_export]
macro_rules! field_type {
    (Whole) => {
        u64
    };
    ($real:ident) => {
        f64
    };
}

/// Declares some [`Record`]s. A field's place is its number in the format, so new ones go at the end.
#[doc(hidden)]
#[macro_export]
macro_rules! records {
    ($($(#[$doc:meta])* $table:literal $type:ident $name:literal by ($($key:ident),*) {
        $($($field:ident),+: $encoding:ident;)*
    })*) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, Default, bytemuck::Pod, bytemuck::Zeroable)]
        #[repr(C)]
        pub(super) struct $type {
            $($(pub $field: $crate::field_type!($encoding),)+)*
        }

        impl $crate::toolkit::Record for $type {
            const TABLE: u64 = $table;
            const NAME: &str = $name;
            const FIELDS: &[$crate::toolkit::Encoding] =
                &[$($({ stringify!($field); $crate::toolkit::Encoding::$encoding },)+)*];

            fn key(&self) -> impl Ord + Copy + use<> {
                [$(self.$key),*]
            }
        }
    )*};
}
pub use records;
