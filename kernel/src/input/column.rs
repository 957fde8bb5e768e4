//! A strided, typed view of a host's array.
//!
//! Invariant: for every row below `len`, `data + row * stride` holds one initialised value of `kind`, which may be
//! unaligned, and nothing writes to it during `'a`.

#![allow(unsafe_code)]

use std::fmt;
use std::marker::PhantomData;

use bytemuck::NoUninit;

use crate::real::{Point, Real};

/// The type of a [`Column`]'s values. Lengths and times take any; ids, masks and flags take the unsigned ones.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each is the Rust type of the same name")]
pub enum ColumnType {
    F32,
    F64,
    U8,
    U16,
    U32,
    U64,
    I32,
}

impl ColumnType {
    /// Bytes in one value.
    pub fn size(self) -> usize {
        match self {
            Self::U8 => 1,
            Self::U16 => 2,
            Self::F32 | Self::U32 | Self::I32 => 4,
            Self::F64 | Self::U64 => 8,
        }
    }

    pub(crate) fn is_unsigned(self) -> bool {
        matches!(self, Self::U8 | Self::U16 | Self::U32 | Self::U64)
    }
}

/// A Rust type that a [`Column`] can hold. It is implemented for each [`ColumnType`], and sealed.
pub trait Element: sealed::Typed {}

mod sealed {
    pub trait Typed: Copy + Send + Sync + 'static {
        const TYPE: super::ColumnType;
    }
}

macro_rules! elements {
    ($($type:ty => $kind:ident),*) => {$(
        impl Element for $type {}
        impl sealed::Typed for $type {
            const TYPE: ColumnType = ColumnType::$kind;
        }
    )*};
}

elements!(f32 => F32, f64 => F64, u8 => U8, u16 => U16, u32 => U32, u64 => U64, i32 => I32);

/// One value for each row, borrowed from the caller's own memory and converted as it is read.
///
/// A reference to a slice, an array or a `Vec` converts into one.
#[derive(Clone, Copy, Debug)]
pub struct Column<'a> {
    data: *const u8,
    kind: ColumnType,
    stride: usize,
    len: usize,
    borrow: PhantomData<&'a [u8]>,
}

// SAFETY: a column is a shared borrow of plain numbers.
unsafe impl Send for Column<'_> {}
// SAFETY: as for `Send`.
unsafe impl Sync for Column<'_> {}

impl<'a> Column<'a> {
    /// The same value for every row.
    pub fn repeat<T: Element>(value: &'a T) -> Self {
        // SAFETY: with a stride of 0, every row is `value`.
        unsafe { Self::from_raw_parts(std::ptr::from_ref(value).cast(), T::TYPE, 0, usize::MAX) }
    }

    /// The `T` that lies `offset` bytes into each of `rows`. [`std::mem::offset_of`] gives the offset.
    ///
    /// An `S` must have no padding, which deriving `NoUninit` or `Pod` from version 1 of the crate `bytemuck` proves.
    ///
    /// # Panics
    /// If a `T` at `offset` does not fit inside an `S`.
    pub fn field<T: Element, S: NoUninit>(rows: &'a [S], offset: usize) -> Self {
        assert!(offset.saturating_add(size_of::<T>()) <= size_of::<S>(), "offset {offset} is outside the row");
        // SAFETY: the field lies inside each row, all of whose bytes are initialised, and any bytes make a `T`.
        unsafe {
            Self::from_raw_parts(rows.as_ptr().cast::<u8>().wrapping_add(offset), T::TYPE, size_of::<S>(), rows.len())
        }
    }

    /// The three coordinates of some points, as a column each.
    pub fn triples<T: Element>(points: &'a [[T; 3]]) -> [Self; 3] {
        let (first, stride) = (points.as_ptr().cast::<T>(), size_of::<[T; 3]>());
        // SAFETY: each point has that coordinate, which is a plain number.
        let axis =
            |axis| unsafe { Self::from_raw_parts(first.wrapping_add(axis).cast(), T::TYPE, stride, points.len()) };
        [0, 1, 2].map(axis)
    }

    /// `len` values, `stride` bytes apart. They need no alignment, and a stride of 0 repeats the first.
    ///
    /// # Safety
    /// Each of the values must be initialised, readable and left unchanged for `'a`.
    pub unsafe fn from_raw_parts(data: *const u8, kind: ColumnType, stride: usize, len: usize) -> Self {
        Self { data, kind, stride, len, borrow: PhantomData }
    }

    pub(crate) fn kind(&self) -> ColumnType {
        self.kind
    }

    pub(crate) fn len(&self) -> usize {
        self.len
    }

    pub(crate) fn repeats(&self) -> bool {
        self.stride == 0
    }

    /// Calls `visit` with each of `targets` and a value, from row `first` on. The type is dispatched once.
    #[inline(always)]
    pub(crate) fn zip<I: ExactSizeIterator>(&self, first: usize, targets: I, mut visit: impl FnMut(I::Item, Value)) {
        let count = targets.len();
        assert!(first <= self.len && count <= self.len - first);
        macro_rules! read {
            ($type:ty, $variant:ident) => {
                for (row, target) in (first..first + count).zip(targets) {
                    // SAFETY: `row` is below `len`, and the type is the one that `kind` names.
                    let value = unsafe { self.data.add(row * self.stride).cast::<$type>().read_unaligned() };
                    visit(target, Value::$variant(value.into()));
                }
            };
        }
        match self.kind {
            ColumnType::F32 => read!(f32, F32),
            ColumnType::F64 => read!(f64, F64),
            ColumnType::I32 => read!(i32, F64),
            ColumnType::U8 => read!(u8, Unsigned),
            ColumnType::U16 => read!(u16, Unsigned),
            ColumnType::U32 => read!(u32, Unsigned),
            ColumnType::U64 => read!(u64, Unsigned),
        }
    }

    pub(crate) fn value(&self, row: usize) -> Value {
        let mut found = Value::Unsigned(0);
        self.zip(row, 0..1, |_, value| found = value);
        found
    }

    /// Reads up to three columns into points, from row `first` on.
    pub(crate) fn read_points<R: Real>(axes: &[Option<Self>; 3], first: usize, points: &mut [Point<R>]) {
        for (axis, column) in axes.iter().enumerate() {
            if let Some(column) = column {
                column.zip(first, points.iter_mut(), |point, value| point[axis] = value.real());
            }
        }
    }

    /// The host's own triples, if `axes` are the three fields of packed and aligned `[R; 3]`.
    pub(crate) fn as_points<R: Real>(axes: &[Option<Self>; 3]) -> Option<&'a [Point<R>]> {
        let Self { data: start, len, .. } = axes[0]?;
        let kind = if size_of::<R>() == 4 { ColumnType::F32 } else { ColumnType::F64 };
        let is_field = |axis: usize| {
            axes[axis].is_some_and(|column| {
                (column.kind, column.stride, column.len) == (kind, size_of::<Point<R>>(), len)
                    && column.data == start.wrapping_add(axis * size_of::<R>())
            })
        };
        // SAFETY: the three columns cover exactly these bytes.
        let points = || unsafe { std::slice::from_raw_parts(start.cast(), len) };
        (len > 0 && (0..3).all(is_field) && start.cast::<R>().is_aligned()).then(points)
    }
}

impl<'a, T: Element> From<&'a [T]> for Column<'a> {
    fn from(values: &'a [T]) -> Self {
        // SAFETY: they are plain numbers, and packed.
        unsafe { Self::from_raw_parts(values.as_ptr().cast(), T::TYPE, size_of::<T>(), values.len()) }
    }
}

impl<'a, T: Element, const N: usize> From<&'a [T; N]> for Column<'a> {
    fn from(values: &'a [T; N]) -> Self {
        values.as_slice().into()
    }
}

impl<'a, T: Element> From<&'a Vec<T>> for Column<'a> {
    fn from(values: &'a Vec<T>) -> Self {
        values.as_slice().into()
    }
}

/// One value of a column, not yet rounded.
#[derive(Clone, Copy)]
pub(crate) enum Value {
    F32(f32),
    F64(f64),
    Unsigned(u64),
}

impl Value {
    #[inline(always)]
    pub(crate) fn real<R: Real>(self) -> R {
        match self {
            Self::F32(value) => R::from_f64(value.into()),
            Self::F64(value) => R::from_f64(value),
            Self::Unsigned(value) => R::from_u64(value),
        }
    }

    /// For columns that were checked to be unsigned.
    #[inline(always)]
    pub(crate) fn bits(self) -> u64 {
        match self {
            Self::Unsigned(value) => value,
            Self::F32(_) | Self::F64(_) => unreachable!("the column's type was checked"),
        }
    }
}

impl fmt::Display for Value {
    /// `Debug` keeps a float short, where `Display` writes out every zero of 1e300.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::F32(value) => write!(f, "{value:?}"),
            Self::F64(value) => write!(f, "{value:?}"),
            Self::Unsigned(value) => write!(f, "{value}"),
        }
    }
}
