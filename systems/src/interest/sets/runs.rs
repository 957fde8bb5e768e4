//! The order of a set's members: by divisor, then by the tick in which they are due, then by id.
//!
//! So a tick's updates are one *run* of members for each divisor, and need no look at the others.

use presence_kernel::Result;
use presence_kernel::toolkit::{Buffer, HumanRow, Names};

use crate::time::golden;

/// Members that are due in the same ticks.
#[derive(Clone, Copy, Default)]
pub(crate) struct Run {
    pub divisor: u32,
    phase: u32,
    pub len: u32,
}

/// A member that is to be put in its place.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Member {
    divisor: u32,
    phase: u32,
    id: u64,
    row: HumanRow,
}

impl Member {
    #[inline]
    pub fn new(row: HumanRow, id: u64, divisor: u32) -> Self {
        Self { divisor, phase: golden(id ^ id >> 32).checked_rem(divisor).unwrap_or(0), id, row }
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

    #[inline]
    pub fn is_due(&self, Run { divisor, phase, .. }: Run) -> bool {
        phase == self.phases.get(divisor as usize).copied().unwrap_or_else(|| (self.number % u64::from(divisor)) as u32)
    }

    /// How many members of some runs are due.
    #[inline]
    pub fn count(&self, runs: &[Run]) -> usize {
        runs.iter().map(|&run| u32::from(self.is_due(run)) * run.len).sum::<u32>() as usize
    }
}

/// Appends some rows in their runs, which may be empty, together with members that join them.
pub(crate) fn merge(
    (mut rows, runs): (&[HumanRow], &[Run]),
    joining: &mut [Member],
    names: Names<'_>,
    (all_rows, all_runs): (&mut Buffer<HumanRow>, &mut Buffer<Run>),
) -> Result {
    joining.sort_unstable();
    all_rows.reserve(all_rows.len() + rows.len() + joining.len())?;
    all_runs.reserve(all_runs.len() + runs.len() + joining.len())?;
    let (mut runs, mut joining) = (runs.iter().peekable(), joining.iter().peekable());
    loop {
        let keys = [runs.peek().map(|it| (it.divisor, it.phase)), joining.peek().map(|it| (it.divisor, it.phase))];
        let Some(key @ (divisor, phase)) = keys.into_iter().flatten().min() else { return Ok(()) };
        let len = runs.next_if(|run| (run.divisor, run.phase) == key).map_or(0, |run| run.len as usize);
        let (mut rest, start) = (rows.split_off(..len).expect("the runs are as long as the rows"), all_rows.len());
        while let Some(member) = joining.next_if(|member| (member.divisor, member.phase) == key) {
            let (before, after) = rest.split_at(rest.partition_point(|&row| names.of(row) < member.id));
            all_rows.append_reserved(before);
            all_rows.extend_reserved([member.row]);
            rest = after;
        }
        all_rows.append_reserved(rest);
        let len = (all_rows.len() - start) as u32;
        all_runs.extend_reserved((len > 0).then_some(Run { divisor, phase, len }));
    }
}
