//! The new sets of some clients, with all that follows from them, before the tick is sure to happen.

use presence_kernel::Result;
use presence_kernel::toolkit::{Buffer, HumanRow};

use super::holders::Holding;
use super::runs::Run;
use super::storage::{Clock, Glimpse, Set};
use crate::interest::clients::Slot;
use crate::interest::regions::Strip;

/// Space to work in, which means nothing between two ticks.
pub(crate) trait Scratch {
    fn clear(&mut self);
    /// Takes as much room as another has.
    fn fit(&mut self, other: &Self) -> Result;
    fn bytes(&self) -> usize;
}

impl<T> Scratch for Buffer<T> {
    fn clear(&mut self) {
        Buffer::clear(self);
    }

    fn fit(&mut self, other: &Self) -> Result {
        self.reserve_exactly(other.capacity())
    }

    fn bytes(&self) -> usize {
        Buffer::bytes(self)
    }
}

/// Implements [`Scratch`] field by field. Every field must be named, so a new one cannot be forgotten.
macro_rules! scratch {
    ($type:ty { $($field:ident),* }) => {
        impl $crate::interest::sets::Scratch for $type {
            fn clear(&mut self) {
                let Self { $($field),* } = self;
                $($crate::interest::sets::Scratch::clear($field);)*
            }

            fn fit(&mut self, other: &Self) -> presence_kernel::Result {
                $($crate::interest::sets::Scratch::fit(&mut self.$field, &other.$field)?;)*
                Ok(())
            }

            fn bytes(&self) -> usize {
                [$($crate::interest::sets::Scratch::bytes(&self.$field)),*].into_iter().sum()
            }
        }
    };
}
pub(crate) use scratch;

/// The lists that only a revision adds to.
#[derive(Clone, Copy)]
pub(crate) enum Event {
    Despawn,
    FarLeave,
    Spawn,
    FarEnter,
    FarUpdate,
}

impl Event {
    pub const ALL: [Self; 5] = [Self::Despawn, Self::FarLeave, Self::Spawn, Self::FarEnter, Self::FarUpdate];
}

macro_rules! draft {
    ($($(#[$doc:meta])* $part:ident: $type:ty,)*) => {
        #[derive(Default)]
        pub(crate) struct Draft {
            $($(#[$doc])* pub $part: Buffer<$type>,)*
            pub holdings: Buffer<Holding>,
            /// Strips that are needed once more, or once less.
            pub needs: Buffer<(Strip, i64)>,
        }

        scratch!(Draft { $($part,)* holdings, needs });

        /// One client's part of a draft.
        #[derive(Clone, Copy)]
        pub(crate) struct Revision {
            /// The client's, among those of the tick.
            pub place: usize,
            pub slot: Slot,
            /// Whether it has the strips and the glimpses too.
            pub is_whole: bool,
            $($part: [usize; 2],)*
        }

        impl Draft {
            /// Adds a draft of one client.
            pub fn append(&mut self, other: &Self, place: usize, slot: Slot, is_whole: bool) -> Result<Revision> {
                append(&mut self.holdings, &other.holdings)?;
                append(&mut self.needs, &other.needs)?;
                Ok(Revision { place, slot, is_whole, $($part: append(&mut self.$part, &other.$part)?),* })
            }
        }
    };
}

draft! {
    rows: HumanRow,
    runs: Run,
    clocks: Clock,
    far: HumanRow,
    strips: Strip,
    glimpses: Glimpse,
    despawns: u64,
    /// One for each despawn.
    reasons: u32,
    far_leaves: u64,
    spawns: u64,
    far_enters: u64,
    far_updates: u64,
}

/// Gives where the items start and end.
#[inline]
fn append<T: 'static>(all: &mut Buffer<T>, items: &[T]) -> Result<[usize; 2]> {
    let ends = [all.len(), all.len() + items.len()];
    all.reserve(ends[1]).map(|()| all.append_reserved(items)).map(|()| ends)
}

fn part<T>(all: &[T], [start, end]: [usize; 2]) -> &[T] {
    &all[start..end]
}

impl Draft {
    /// All its lists, which are a set if it is of one client.
    pub fn whole(&self) -> Set<'_> {
        Set {
            rows: &self.rows,
            runs: &self.runs,
            clocks: &self.clocks,
            far: &self.far,
            strips: &self.strips,
            glimpses: &self.glimpses,
        }
    }

    pub fn set(&self, revision: &Revision) -> Set<'_> {
        Set {
            rows: part(&self.rows, revision.rows),
            runs: part(&self.runs, revision.runs),
            clocks: part(&self.clocks, revision.clocks),
            far: part(&self.far, revision.far),
            strips: part(&self.strips, revision.strips),
            glimpses: part(&self.glimpses, revision.glimpses),
        }
    }

    pub fn events(&self, revision: &Revision, event: Event) -> &[u64] {
        match event {
            Event::Despawn => part(&self.despawns, revision.despawns),
            Event::FarLeave => part(&self.far_leaves, revision.far_leaves),
            Event::Spawn => part(&self.spawns, revision.spawns),
            Event::FarEnter => part(&self.far_enters, revision.far_enters),
            Event::FarUpdate => part(&self.far_updates, revision.far_updates),
        }
    }

    pub fn reasons(&self, revision: &Revision) -> &[u32] {
        part(&self.reasons, revision.reasons)
    }
}
