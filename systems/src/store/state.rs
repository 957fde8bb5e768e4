//! Copying a struct and weighing it, from one list of its fields.

/// Implements `Mirror` and `bytes`. Fields that are `plain` or `held` are copied, and those that are `held` or
/// `scratch` own memory. Every field must be named, so a new one cannot be forgotten.
macro_rules! state {
    (
        [$($generics:tt)*] $type:ty {
            $(plain: $($plain:ident),+;)? held: $($held:ident),+; $(scratch: $($scratch:ident),+;)?
        }
    ) => {
        presence_kernel::toolkit::mirror!([$($generics)*] $type {
            $($($plain,)+)? $($held),+ $(; .. $($scratch),+)?
        });

        impl<$($generics)*> $type {
            pub(crate) fn bytes(&self) -> usize {
                [$(self.$held.bytes(),)+ $($(self.$scratch.bytes(),)+)?].into_iter().sum()
            }
        }
    };
}
pub(crate) use state;
