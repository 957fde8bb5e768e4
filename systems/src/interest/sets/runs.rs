//! The order of a set's members: by divisor, then by the tick in which they are due, then by id.
//!
//! So a tick's updates are one *run* of members for each divisor, and need no look at the others.

use std::ops::Range;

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
    /// Where they end among all the members, and the next run starts.
    pub end: u32,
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

    /// Visits the places of the members that are due.
    #[inline(always)]
    pub fn for_each_due(&self, runs: &[Run], mut visit: impl FnMut(Range<usize>)) {
        let mut visit =
            |at: usize| visit(runs.get(at.wrapping_sub(1)).map_or(0, |run| run.end) as usize..runs[at].end as usize);
        let mut at = 0;
        while let Some(&Run { key: Turns { divisor, phase }, .. }) = runs.get(at) {
            let due =
                self.phases.get(divisor as usize).copied().unwrap_or_else(|| (self.number % u64::from(divisor)) as u32);
            // A large set mostly has a run for every phase.
            let last = divisor.checked_sub(1).and_then(|last| runs[at..].get(last as usize));
            if last.is_some_and(|run| run.divisor() == divisor) {
                visit(at + due as usize);
                at += divisor as usize;
            } else {
                if phase == due {
                    visit(at);
                }
                at += 1;
            }
        }
    }

    /// How many members of some runs are due.
    #[inline]
    pub fn count(&self, runs: &[Run]) -> u32 {
        let mut count = 0;
        self.for_each_due(runs, |places| count += places.len());
        count as u32
    }
}

/// Fills two empty buffers with some rows in their runs, less those at the places `cuts`, which ascend, and with
/// members that join them.
pub(crate) fn merge(
    (rows, runs): (&[HumanRow], &[Run]),
    (cuts, joining): (&[u32], &mut [Member]),
    names: Names<'_>,
    (new_rows, new_runs): (&mut Buffer<HumanRow>, &mut Buffer<Run>),
) -> Result {
    joining.sort_unstable();
    new_rows.reserve(rows.len() + joining.len())?;
    new_runs.reserve(runs.len() + joining.len())?;
    let (mut uncopied, mut unmade) = (0, cuts.iter().map(|&cut| cut as usize).peekable());
    let mut copy_until = |end: usize, new_rows: &mut Buffer<HumanRow>| {
        while let Some(cut) = unmade.next_if(|&cut| cut < end) {
            new_rows.append_reserved(&rows[std::mem::replace(&mut uncopied, cut + 1)..cut]);
        }
        new_rows.append_reserved(&rows[std::mem::replace(&mut uncopied, end)..end]);
    };
    // How many of each have been passed.
    let (mut end, mut run, mut cut, mut joined) = (0, 0, 0, 0);
    loop {
        let key = match (runs.get(run), joining.get(joined)) {
            (Some(run), Some(member)) => run.key.min(member.key),
            (Some(Run { key, .. }), None) | (None, Some(Member { key, .. })) => *key,
            (None, None) => break,
        };
        let start = end;
        if let Some(old) = runs.get(run).filter(|run| run.key == key) {
            (end, run) = (old.end as usize, run + 1);
        }
        while let Some(member) = joining.get(joined).filter(|member| member.key == key) {
            copy_until(start + rows[start..end].partition_point(|&row| names.of(row) < member.id), new_rows);
            new_rows.extend_reserved([member.row]);
            joined += 1;
        }
        cut += cuts[cut..].iter().take_while(|&&cut| (cut as usize) < end).count();
        let new = Run { key, end: (end + joined - cut) as u32 };
        if new.end > new_runs.last().map_or(0, |run| run.end) {
            new_runs.append_reserved(&[new]);
        }
    }
    copy_until(end, new_rows);
    Ok(())
}
