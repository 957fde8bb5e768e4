//! Which loops suit a volume, or all the volumes of a tile.

use super::solid::Form;
use super::volume::Volume;
use crate::real::Real;

/// A set of facts. The default, which has none, says that nothing is known.
#[derive(Clone, Copy, Default)]
pub(crate) struct Class(u8);

impl Class {
    pub const KNOWN: Self = Self(1);
    /// These two are lone shapes, whatever their edges.
    pub const SPHERE: Self = Self(2);
    pub const BOX: Self = Self(4);
    /// It has one strict edge.
    pub const BARE: Self = Self(8);
    /// It is turned only about that axis.
    pub const Y_UP: Self = Self(16);
    pub const Z_UP: Self = Self(32);
    pub const EVERY: Self = Self(u8::MAX);

    pub fn of<R: Real>(volume: &Volume<R>) -> Self {
        let facts = [
            (Self::KNOWN, true),
            (Self::SPHERE, volume.form == Form::Sphere),
            (Self::BOX, volume.form == Form::Box && !volume.is_frame),
            (Self::BARE, volume.margin == R::ZERO && !volume.inclusive),
            (Self::Y_UP, volume.solid.axes.is_aligned(1, 1)),
            (Self::Z_UP, volume.solid.axes.is_aligned(2, 2)),
        ];
        Self(facts.into_iter().map(|(class, holds)| class.0 * u8::from(holds)).sum())
    }

    /// What a volume needs for a [`Batch`](super::Batch) to test it, given the largest body of the crowd.
    #[inline(always)]
    pub fn for_batch<R: Real>(body: R) -> Self {
        Self(Self::BARE.0 | if body > R::ZERO { Self::SPHERE.0 } else { Self::BOX.0 })
    }

    /// The facts that both have.
    #[inline(always)]
    pub fn shared(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }

    #[inline(always)]
    pub fn has(self, facts: Self) -> bool {
        self.0 & facts.0 == facts.0
    }
}
