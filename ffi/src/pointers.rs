//! The host's pointers, checked: single outputs, arrays, and structs that may be older or newer than ours.

use std::ffi::c_char;
use std::fmt::Display;
use std::mem::MaybeUninit;

use presence_kernel::MAX_ROWS;
use presence_systems::reactions::MAX_TEXT;

use crate::status::{Failure, Outcome, PRESENCE_LIMIT_EXCEEDED};

/// No struct will grow this large, so such a struct_size was never set.
const LARGEST_STRUCT: usize = 65_536;

/// A struct that starts with `struct_size`.
///
/// # Safety
/// It must be `repr(C)` without padding, start with a `u32`, and be valid for any bytes.
pub(crate) unsafe trait Growing: Copy {
    /// Its size in the first header that had it.
    const FIRST_SIZE: usize;
}

fn not_null<T>(name: impl Display + Copy, pointer: *const T) -> Outcome {
    if pointer.is_null() { Err(Failure::invalid(format_args!("{name} is NULL"))) } else { Ok(()) }
}

/// # Safety
/// `pointer` must be NULL, or readable for a `u32`.
unsafe fn struct_size<T: Growing>(name: impl Display + Copy, pointer: *const T) -> Outcome<usize> {
    not_null(name, pointer)?;
    // SAFETY: the caller's promise.
    let size = unsafe { pointer.cast::<u32>().read_unaligned() } as usize;
    // Half a pointer would be followed.
    let cuts_a_field = size < size_of::<T>() && !size.is_multiple_of(align_of::<usize>());
    if !(T::FIRST_SIZE..=LARGEST_STRUCT).contains(&size) || cuts_a_field {
        let ours = size_of::<T>();
        return Err(Failure::invalid(format_args!(
            "{name}.struct_size is {size}: set it to the struct's size, {ours}"
        )));
    }
    Ok(size)
}

/// Copies a struct in. Fields that the host's version lacks are zero.
///
/// # Safety
/// `pointer` must be NULL, or readable for its `struct_size`.
pub(crate) unsafe fn read_struct<T: Growing>(name: impl Display + Copy, pointer: *const T) -> Outcome<T> {
    // SAFETY: the caller's promise.
    let bytes = unsafe { std::slice::from_raw_parts(pointer.cast::<u8>(), struct_size(name, pointer)?) };
    let (known, newer) = bytes.split_at(bytes.len().min(size_of::<T>()));
    if let Some(extra) = newer.iter().position(|&byte| byte != 0) {
        let (size, at) = (bytes.len(), known.len() + extra);
        return Err(Failure::invalid(format_args!(
            "{name}.struct_size is {size}, and byte {at} is {}: this library has no field there",
            bytes[at]
        )));
    }
    let mut value = MaybeUninit::<T>::zeroed();
    // SAFETY: `known` is no longer than a `T`, which is valid for any bytes.
    unsafe {
        known.as_ptr().copy_to_nonoverlapping(value.as_mut_ptr().cast(), known.len());
        Ok(value.assume_init())
    }
}

/// A checked place for a struct. Checking comes first and writing last, so that a failed call writes nothing.
pub(crate) struct StructOut<T> {
    pointer: *mut T,
    size: usize,
}

impl<T: Growing> StructOut<T> {
    /// # Safety
    /// `pointer` must be NULL, or readable and writable for its `struct_size` while the result lives.
    pub(crate) unsafe fn new(name: impl Display + Copy, pointer: *mut T) -> Outcome<Self> {
        // SAFETY: the caller's promise.
        Ok(Self { pointer, size: unsafe { struct_size(name, pointer) }?.min(size_of::<T>()) })
    }

    /// Writes the fields that both sides know, and leaves `struct_size` as the host set it.
    pub(crate) fn write(self, value: T) {
        let skip = size_of::<u32>();
        // SAFETY: `size` is within both structs, and a `T` has no padding.
        unsafe {
            let source = std::ptr::from_ref(&value).cast::<u8>().add(skip);
            source.copy_to_nonoverlapping(self.pointer.cast::<u8>().add(skip), self.size - skip);
        }
    }
}

/// A checked place for one value.
pub(crate) struct Out<T>(*mut T);

impl<T> Out<T> {
    /// # Safety
    /// `pointer` must be NULL, or writable while the result lives.
    pub(crate) unsafe fn new(name: impl Display + Copy, pointer: *mut T) -> Outcome<Self> {
        not_null(name, pointer).map(|()| Self(pointer))
    }

    pub(crate) fn write(self, value: T) {
        // SAFETY: promised to `new`.
        unsafe { self.0.write_unaligned(value) }
    }
}

/// A count of rows in one call.
pub(crate) fn row_count(name: impl Display + Copy, count: u32) -> Outcome<usize> {
    if count as usize > MAX_ROWS {
        let message = format_args!("{name} is {count}, but PRESENCE_MAX_ROWS is {MAX_ROWS}");
        return Err(Failure::new(PRESENCE_LIMIT_EXCEEDED, message));
    }
    Ok(count as usize)
}

/// Whether `flags`, in which only those of `flag` are known, has any.
pub(crate) fn has_flag(name: impl Display + Copy, flags: u64, flag: u32) -> Outcome<bool> {
    if flags & !u64::from(flag) != 0 {
        return Err(Failure::invalid(format_args!("{name} is {flags}: it has unknown bits")));
    }
    Ok(flags != 0)
}

fn check_items<T>(name: impl Display + Copy, pointer: *const T, count: u64) -> Outcome<usize> {
    not_null(name, pointer)?;
    if !pointer.is_aligned() {
        return Err(Failure::invalid(format_args!("{name} is {pointer:p}, which is not aligned for its type")));
    }
    if count > (isize::MAX as usize / size_of::<T>()) as u64 {
        let message = format_args!("{name} would have {count} items, which no array can");
        return Err(Failure::new(PRESENCE_LIMIT_EXCEEDED, message));
    }
    Ok(count as usize)
}

/// # Safety
/// `pointer` must be NULL, or readable for `count` items during `'a`.
pub(crate) unsafe fn items<'a, T>(name: impl Display + Copy, pointer: *const T, count: usize) -> Outcome<&'a [T]> {
    if count == 0 {
        return Ok(&[]);
    }
    // SAFETY: the caller's promise, and the checks.
    Ok(unsafe { std::slice::from_raw_parts(pointer, check_items(name, pointer, count as u64)?) })
}

/// # Safety
/// `pointer` must be NULL, or writable for `count` items, by nothing else, during `'a`.
pub(crate) unsafe fn items_mut<'a, T>(name: impl Display + Copy, pointer: *mut T, count: u64) -> Outcome<&'a mut [T]> {
    if count == 0 {
        return Ok(&mut []);
    }
    // SAFETY: the caller's promise, and the checks.
    Ok(unsafe { std::slice::from_raw_parts_mut(pointer, check_items(name, pointer, count)?) })
}

/// The outputs of a call that lists something: `list` fills what fits, and gives the full count.
///
/// # Safety
/// As for [`items_mut`] and [`Out::new`].
pub(crate) unsafe fn write_list<T>(
    out: *mut T,
    capacity: u32,
    count: *mut u32,
    list: impl FnOnce(&mut [T]) -> presence_kernel::Result<usize>,
) -> Outcome {
    // SAFETY: the caller's promise.
    let (out, count) = unsafe { (items_mut("out", out, capacity.into())?, Out::new("count", count)?) };
    count.write(list(out)? as u32);
    Ok(())
}

/// An array for the host. An empty slice has an address such as 8, which the runtimes of some languages take for a
/// corrupt pointer.
pub(crate) fn array<T>(items: &[T]) -> *const T {
    static NOTHING: [u64; 2] = [0; 2];
    if items.is_empty() { NOTHING.as_ptr().cast() } else { items.as_ptr() }
}

/// The ids of a call.
///
/// # Safety
/// As for [`items`].
pub(crate) unsafe fn id_list<'a>(name: &str, ids: *const u64, count: u32) -> Outcome<&'a [u64]> {
    // SAFETY: the caller's promise.
    unsafe { items(name, ids, row_count("count", count)?) }
}

/// An argument that is 0 or 1.
pub(crate) fn truth(name: &str, value: u32) -> Outcome<bool> {
    if value > 1 {
        Err(Failure::invalid(format_args!("{name} is {value}, but must be 0 or 1")))
    } else {
        Ok(value == 1)
    }
}

/// A C string, or nothing for NULL. Of one that is too long, it reads only enough to show that.
///
/// # Safety
/// `pointer` must be NULL, or a C string during `'a`.
pub(crate) unsafe fn optional_text<'a>(pointer: *const c_char) -> Option<&'a [u8]> {
    // SAFETY: the caller's promise. No byte after the NUL is read.
    (!pointer.is_null()).then(|| unsafe {
        std::slice::from_raw_parts(pointer.cast(), (0..=MAX_TEXT).take_while(|&at| *pointer.add(at) != 0).count())
    })
}

/// # Safety
/// As for [`optional_text`].
pub(crate) unsafe fn text<'a>(name: &str, pointer: *const c_char) -> Outcome<&'a [u8]> {
    // SAFETY: the caller's promise.
    not_null(name, pointer).map(|()| unsafe { optional_text(pointer) }.unwrap_or_default())
}

/// Checks that a struct of the header is laid out as one whose arrays are handed over as they are.
macro_rules! same_layout {
    ($ours:ty, $theirs:ty: $($field:ident),*) => {
        const _: () = assert!(
            size_of::<$ours>() == size_of::<$theirs>()
                $(&& std::mem::offset_of!($ours, $field) == std::mem::offset_of!($theirs, $field))*
        );
    };
}
pub(crate) use same_layout;
