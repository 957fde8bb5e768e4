//! The circuit boards that devices are linked to.

use presence_kernel::toolkit::{Buffer, Published};
use presence_kernel::{Error, Result};

use crate::store::{IdSet, Links, Table, state};

/// A board has gone on or off.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Signal {
    /// Its id.
    pub board: u64,
    /// 1 if any of its devices is triggered, and otherwise 0.
    pub is_on: u32,
    reserved: u32,
}

#[derive(Clone, Copy)]
pub(super) struct Board {
    pub is_powered: bool,
    /// What it was last told.
    pub is_on: bool,
}

#[derive(Default)]
pub(super) struct Boards {
    pub boards: Table<u64, Board>,
    /// Each board names its devices.
    pub links: Links,
    /// The boards that may need a signal.
    pub due: IdSet,
    pub signals: Published<Signal>,
    sorted: Buffer<u64>,
}

state!([] Boards { held: boards, links, due, signals; scratch: sorted; });

impl Boards {
    pub fn set(&mut self, board: u64, devices: &[u64]) -> Result {
        self.sorted.clear();
        self.sorted.extend(devices.iter().copied())?;
        self.sorted.sort_distinct();
        self.links.reserve(&[board], &self.sorted)?;
        self.boards.reserve_for(&[board])?;
        self.due.insert(board, ())?;
        self.links.set(board, &self.sorted);
        self.boards.enrol(board, Board { is_powered: true, is_on: false });
        Ok(())
    }

    pub fn set_power(&mut self, boards: &[u64], is_powered: bool) -> Result {
        if let Some(index) = self.boards.rows_of(boards).position(|row| row.is_none()) {
            let id = boards[index];
            return Err(Error::invalid(format_args!("boards[{index}] is {id}, which does not exist: set it first")));
        }
        self.due.reserve_for(boards)?;
        for &id in boards {
            self.boards.get_mut(id).expect("it was checked").is_powered = is_powered;
            self.due.put(id, ());
        }
        Ok(())
    }

    pub fn remove(&mut self, boards: &[u64]) {
        for &id in boards {
            self.boards.remove(id);
            self.due.remove(id);
            self.links.set(id, &[]);
        }
    }

    /// Makes room for the next two.
    pub fn prepare(&mut self) -> Result {
        self.due.reserve(self.boards.len() - self.due.len())?;
        self.signals.prepare(self.boards.len())
    }

    /// Notes that a device may have become triggered, or ceased to be.
    pub fn wake(&mut self, device: u64) {
        self.links.namers_of(device).iter().for_each(|&board| self.due.put(board, ()));
    }

    pub fn signal(&mut self, is_triggered: impl Fn(u64) -> bool) {
        let Self { boards, links, due, signals, .. } = self;
        signals.rewrite_with(due.ids().iter().filter_map(|&id| {
            let board = boards.get_mut(id).filter(|board| board.is_powered)?;
            let is_on = links.named_by(id).any(&is_triggered);
            let signal = Signal { board: id, is_on: is_on.into(), reserved: 0 };
            (std::mem::replace(&mut board.is_on, is_on) != is_on).then_some(signal)
        }));
        signals.sort_unstable_by_key(|signal| signal.board);
        due.clear();
    }
}
