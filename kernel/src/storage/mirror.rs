//! Copying one world over another, in the memory that the second already has.

use super::buffer::Buffer;
use crate::error::Result;

/// A copy in two steps, so that one that fails has changed nothing.
pub trait Mirror {
    /// Takes whatever memory the next step needs. Nothing that a caller can see changes or moves.
    fn make_room(&mut self, source: &Self) -> Result;

    fn mirror(&mut self, source: &Self);
}

impl<T: Copy> Mirror for T {
    #[inline]
    fn make_room(&mut self, _: &Self) -> Result {
        Ok(())
    }

    #[inline]
    fn mirror(&mut self, source: &Self) {
        *self = *source;
    }
}

/// For items that own no memory.
impl<T: 'static> Mirror for Buffer<T> {
    #[inline]
    fn make_room(&mut self, source: &Self) -> Result {
        self.reserve(source.len())
    }

    #[inline]
    fn mirror(&mut self, source: &Self) {
        self.clear();
        self.append_reserved(source);
    }
}

/// Implements [`Mirror`] field by field. Every field must be named, so a new one cannot be forgotten. Those after `..`
/// stay as they are: they mean nothing between two calls, or the two methods after `with` come first and copy them.
#[doc(hidden)]
#[macro_export]
macro_rules! mirror {
    (
        [$($generics:tt)*] $type:ty { $($field:ident),* $(; .. $($scratch:ident),*)? }
        $(with $room:ident, $copy:ident)?
    ) => {
        impl<$($generics)*> $crate::toolkit::Mirror for $type {
            #[inline]
            fn make_room(&mut self, source: &Self) -> $crate::Result {
                $(self.$room(source)?;)?
                let Self { $($field,)* $($($scratch: _,)*)? } = self;
                $($crate::toolkit::Mirror::make_room($field, &source.$field)?;)*
                Ok(())
            }

            #[inline]
            fn mirror(&mut self, source: &Self) {
                $(self.$copy(source);)?
                $($crate::toolkit::Mirror::mirror(&mut self.$field, &source.$field);)*
            }
        }
    };
}
pub use mirror;
