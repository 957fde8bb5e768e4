//! Who rides in what. A *convoy* is an outermost carrier, its *head*, with all that is aboard at any depth.
//!
//! They are found afresh each time, in time that is linear in the replicas, however the carriers are chained.

use presence_kernel::Result;
use presence_kernel::toolkit::Buffer;

use super::replicas::Replica;
use crate::conventions::NO_ID;
use crate::store::Table;

#[derive(Clone, Copy, PartialEq)]
enum Head {
    Unknown,
    /// It is on the walk that is under way.
    Sought,
    Row(u32),
}

#[derive(Clone, Copy)]
struct Seat {
    /// Its carrier's row, or its own if none is held. So every walk ends in a cycle, nearly always of one.
    carrier: u32,
    head: Head,
    /// For a head: whether anything in its convoy is exempt.
    is_exempt: bool,
}

/// A seat for each row of the replicas.
#[derive(Default)]
pub(super) struct Convoys(Buffer<Seat>);

impl Convoys {
    pub fn reserve(&mut self, replicas: usize) -> Result {
        self.0.reserve(replicas)
    }

    /// There must be room. The pawn exempts its convoy.
    pub fn find(&mut self, held: &Table<u64, Replica>, pawn: Option<usize>) {
        self.0.clear();
        self.0.extend_reserved(held.values().iter().enumerate().map(|(row, replica)| {
            let carrier = if replica.carrier == NO_ID { None } else { held.row(replica.carrier) };
            Seat { carrier: carrier.unwrap_or(row) as u32, head: Head::Unknown, is_exempt: false }
        }));
        for (row, replica) in held.values().iter().enumerate() {
            let head = self.walk(row, held.ids());
            self.0[head].is_exempt |= replica.is_exempt() || pawn == Some(row);
        }
    }

    pub fn head(&self, row: usize) -> usize {
        let Head::Row(head) = self.0[row].head else { unreachable!("every row was walked") };
        head as usize
    }

    pub fn is_exempt(&self, head: usize) -> bool {
        self.0[head].is_exempt
    }

    /// Gives a row's head, and notes it in every seat on the way.
    fn walk(&mut self, start: usize, ids: &[u64]) -> usize {
        let end = self.mark(start, Head::Unknown, Head::Sought);
        let head = if self.0[end].head == Head::Sought { self.least_in_cycle(end, ids) } else { self.head(end) };
        self.mark(start, Head::Sought, Head::Row(head as u32));
        head
    }

    /// Goes outward while seats are marked `from`, and gives the first row that is not.
    fn mark(&mut self, mut row: usize, from: Head, to: Head) -> usize {
        while self.0[row].head == from {
            self.0[row].head = to;
            row = self.0[row].carrier as usize;
        }
        row
    }

    /// The choice is by id, since the order of the rows must not reach a result.
    fn least_in_cycle(&self, start: usize, ids: &[u64]) -> usize {
        let next = |&row: &usize| Some(self.0[row].carrier as usize).filter(|&next| next != start);
        std::iter::successors(Some(start), next).min_by_key(|&row| ids[row]).unwrap_or(start)
    }
}
