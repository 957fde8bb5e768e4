//! The order of a set's members: by divisor, then by the tick in which they are due, then by id.
//!
//! So a tick's updates are one *run* of members for each divisor, and need no look at the others.

use presence_kernel::Result;
use presence_kernel::toolkit::{Buffer, HumanRow, Names};

use crate::time::golden;

/// The ticks in which a member is due: those whose number leaves `phase` when it is divided.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
struct Turns {
    divisor: u32,
    phase: u32,
}

/// Members that are due in the same ticks.
#[derive(Clone, Copy, Default)]
pub(crate) struct Run {
    key: Turns,
    pub len: u32,
}

impl Run {
    #[inline]
    pub fn divisor(self) -> u32 {
        self.key.divisor
    }
}

/// A member that is to be put in its place.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Member {
    key: Turns,
    id: u64,
    row: HumanRow,
}

impl Member {
    #[inline]
    pub fn new(row: HumanRow, id: u64, divisor: u32) -> Self {
        Self { key: Turns { divisor, phase: golden(id ^ id >> 32).checked_rem(divisor).unwrap_or(0) }, id, row }
    }
}

/// Which runs are due in one tick.
pub(crate) struct Beat {
    number: u64,
    /// For the usual divisors, to save a division.
    phases: [u32; 32],
}

impl Beat {
    pub fn new(number: u64) -> Self {
        let phase = |divisor: usize| number.checked_rem(divisor as u64).map_or(u32::MAX, |phase| phase as u32);
        Self { number, phases: std::array::from_fn(phase) }
    }

    /// That of the tick after.
    pub fn next(&self) -> Self {
        Self::new(self.number.wrapping_add(1))
    }

    #[inline]
    pub fn is_due(&self, Run { key: Turns { divisor, phase }, .. }: Run) -> bool {
        phase == self.phases.get(divisor as usize).copied().unwrap_or_else(|| (self.number % u64::from(divisor)) as u32)
    }

    /// How many members of some runs are due.
    #[inline]
    pub fn count(&self, runs: &[Run]) -> u32 {
        runs.iter().map(|&run| u32::from(self.is_due(run)) * run.len).sum()
    }
}

/// Copies the rows of a set, less those at some places.
struct Copier<'a> {
    rows: &'a [HumanRow],
    cuts: &'a [u32],
    done: usize,
}

impl Copier<'_> {
    #[inline]
    fn copy_until(&mut self, end: usize, out: &mut Buffer<HumanRow>) {
        while let Some((&cut, later)) = self.cuts.split_first().filter(|(cut, _)| (**cut as usize) < end) {
            out.append_reserved(&self.rows[self.done..cut as usize]);
            (self.done, self.cuts) = (cut as usize + 1, later);
        }
        out.append_reserved(&self.rows[self.done..end]);
        self.done = end;
    }
}

/// Appends some rows in their runs, less those at the places `cuts`, which ascend, and with members that join them.
pub(crate) fn merge(
    (rows, runs): (&[HumanRow], &[Run]),
    (mut cuts, joining): (&[u32], &mut [Member]),
    names: Names<'_>,
    (all_rows, all_runs): (&mut Buffer<HumanRow>, &mut Buffer<Run>),
) -> Result {
    joining.sort_unstable();
    all_rows.reserve(all_rows.len() + rows.len() + joining.len())?;
    all_runs.reserve(all_runs.len() + runs.len() + joining.len())?;
    let (mut copier, mut end) = (Copier { rows, cuts, done: 0 }, 0);
    let (mut runs, mut joining) = (runs.iter().peekable(), joining.iter().peekable());
    loop {
        let keys = [runs.peek().map(|run| run.key), joining.peek().map(|member| member.key)];
        let Some(key) = keys.into_iter().flatten().min() else { break };
        let (start, mut len) = (end, runs.next_if(|run| run.key == key).map_or(0, |run| run.len));
        end += len as usize;
        while let Some(member) = joining.next_if(|member| member.key == key) {
            copier.copy_until(start + rows[start..end].partition_point(|&row| names.of(row) < member.id), all_rows);
            all_rows.extend_reserved([member.row]);
            len += 1;
        }
        let gone = cuts.iter().take_while(|&&cut| (cut as usize) < end).count();
        (cuts, len) = (&cuts[gone..], len - gone as u32);
        all_runs.extend_reserved((len > 0).then_some(Run { key, len }));
    }
    copier.copy_until(end, all_rows);
    Ok(())
}
