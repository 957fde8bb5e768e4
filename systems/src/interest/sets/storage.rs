//! What each client held at the last tick.

use presence_kernel::Result;
use presence_kernel::toolkit::{Array, CellId, HumanRow, prefetch_all};

use super::runs::Run;
use crate::interest::clients::Slot;
use crate::interest::regions::Strip;
use crate::store::{Pool, Span, state};

/// A member that lingers, and since when.
#[derive(Clone, Copy, Default)]
pub(crate) struct Clock {
    pub row: HumanRow,
    pub since: f64,
}

/// What an evaluation saw of one of the kernel's cells, as a bit for each lane. It affects speed only.
#[derive(Clone, Copy, Default)]
pub(crate) struct Glimpse {
    pub cell: CellId,
    /// Those within the near band, the middle band, the radius and the exit radius of any focus.
    pub within: [u64; 4],
    /// Members within the last of those, that were not odd. While an evaluation judges, only the steady ones.
    pub held: u64,
}

/// All that one client holds.
#[derive(Clone, Copy, Default)]
pub(crate) struct Set<'a> {
    /// The members, in the order of their runs.
    pub rows: &'a [HumanRow],
    pub runs: &'a [Run],
    /// By row.
    pub clocks: &'a [Clock],
    /// The far tier, by id.
    pub far: &'a [HumanRow],
    /// The regions that it needs, ascending.
    pub strips: &'a [Strip],
    /// By cell.
    pub glimpses: &'a [Glimpse],
}

impl<'a> Set<'a> {
    /// What `max_pairs` limits.
    pub fn pairs(&self) -> u64 {
        (self.rows.len() + self.far.len()) as u64
    }

    /// Each run, with its members.
    #[inline]
    pub fn by_run(&self) -> impl Iterator<Item = (Run, &'a [HumanRow])> + use<'a> {
        let (rows, mut start) = (self.rows, 0);
        self.runs
            .iter()
            .map(move |&run| (run, &rows[std::mem::replace(&mut start, run.end as usize)..run.end as usize]))
    }
}

/// What a tick asks of every set, so that it need not read them all before it is sure to happen.
#[derive(Clone, Copy, Default)]
pub(crate) struct Summary {
    /// How many members are due in the next tick, unless that revises the set.
    pub due: u32,
    /// Sets that are near each other mostly have numbers that are. It affects speed only.
    pub locality: u32,
    /// That of its glimpses, as the turnover counts.
    pub period: u64,
}

#[derive(Clone, Copy, Default)]
struct Spans {
    rows: Span,
    runs: Span,
    clocks: Span,
    far: Span,
    strips: Span,
    glimpses: Span,
}

#[derive(Default)]
pub(crate) struct Sets {
    spans: Array<Slot, Spans>,
    pub summaries: Array<Slot, Summary>,
    rows: Pool<HumanRow, 16>,
    runs: Pool<Run, 4>,
    clocks: Pool<Clock, 4>,
    far: Pool<HumanRow, 16>,
    strips: Pool<Strip, 4>,
    glimpses: Pool<Glimpse, 4>,
    pairs: u64,
}

state!([] Sets { plain: pairs; held: spans, summaries, rows, runs, clocks, far, strips, glimpses; });

/// Runs a macro for each part of a set.
macro_rules! each_part {
    ($then:ident) => {
        $then!(rows, runs, clocks, far, strips, glimpses)
    };
}

impl Sets {
    /// Those of all clients.
    pub fn pairs(&self) -> u64 {
        self.pairs
    }

    #[inline]
    pub fn get(&self, slot: Slot) -> Set<'_> {
        let spans = self.spans.get(slot).copied().unwrap_or_default();
        macro_rules! get {
            ($($part:ident),*) => { Set { $($part: self.$part.get(spans.$part)),* } };
        }
        each_part!(get)
    }

    /// Only the members.
    #[inline]
    pub fn members(&self, slot: Slot) -> Set<'_> {
        let Spans { rows, runs, .. } = self.spans[slot];
        Set { rows: self.rows.get(rows), runs: self.runs.get(runs), ..Set::default() }
    }

    /// Starts loading where a set is.
    #[inline]
    pub fn prefetch_spans(&self, slot: Slot) {
        self.spans.prefetch(slot);
    }

    /// Starts loading a set.
    #[inline]
    pub fn prefetch(&self, slot: Slot) {
        let set = self.get(slot);
        macro_rules! prefetch {
            ($($part:ident),*) => { $(prefetch_all(set.$part);)* };
        }
        each_part!(prefetch);
    }

    /// Makes room for some of so many slots to be given a set each.
    pub fn reserve<'a>(&mut self, slots: usize, sets: impl Iterator<Item = (Slot, Set<'a>)> + Clone) -> Result {
        self.spans.grow_to(slots, Spans::default)?;
        self.summaries.grow_to(slots, Summary::default)?;
        macro_rules! reserve {
            ($($part:ident),*) => {
                $(
                    let rooms = sets.clone().map(|(slot, set)| self.spans[slot].$part.room_for(set.$part.len()));
                    self.$part.reserve(rooms)?;
                )*
            };
        }
        each_part!(reserve);
        Ok(())
    }

    /// There must be room. Without a period, as for a client that was not evaluated, its strips and glimpses stay.
    pub fn replace(&mut self, slot: Slot, set: Set<'_>, period: Option<u64>) {
        self.pairs = self.pairs - self.get(slot).pairs() + set.pairs();
        macro_rules! replace {
            ($($part:ident),*) => { $(self.$part.replace(&mut self.spans[slot].$part, set.$part);)* };
        }
        replace!(rows, runs, clocks, far);
        if let Some(period) = period {
            replace!(strips, glimpses);
            let locality = set.strips.first().map_or(0, |strip| strip.first.locality());
            self.summaries[slot] = Summary { due: 0, locality, period };
        }
    }
}
