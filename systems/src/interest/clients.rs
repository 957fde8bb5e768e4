//! The clients, as the host has set them.
//!
//! An id keeps its slot until the end of the tick that sees its removal, so its last set can still be despawned.

use presence_kernel::toolkit::{Array, BitSet, Buffer, Key, Keys, key, prefetch_all, shift};
use presence_kernel::{Error, Filter, Result};

use super::rows::Clients;
use super::settings::Settings;
use crate::conventions::NO_ID;
use crate::input::{read_axes, read_ids};
use crate::store::{IdSet, Pool, Span, Table, state};
use crate::time::has_passed;

/// A hint with a larger coordinate is dropped.
const FARTHEST_HINT: f64 = 1e9;

key! {
    /// A client's place in the tables.
    Slot
}

/// A point or a box that a client sees from. Its numbers are finite.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Focus {
    /// Where it is.
    pub centre: [f64; 3],
    /// Half its size along each of the world's axes: 0 or more, and all 0 for a point.
    pub half_size: [f64; 3],
    /// What radii are multiplied by: 0 or more, where 0 means 1.
    pub scale: f64,
    /// The only realm that it sees.
    pub realm: u64,
}

/// What a client is authorised for.
#[derive(Clone, Copy, Default)]
pub(super) struct Masks {
    pub kinds: u64,
    pub allow: u64,
    pub require: u64,
    pub deny: u64,
}

impl Masks {
    pub fn filter(&self) -> Filter {
        Filter::default().kinds(self.kinds).allow(self.allow).require(self.require).deny(self.deny)
    }
}

#[derive(Clone, Copy)]
pub(super) struct Client {
    pub id: u64,
    pub foci: Span,
    pub explicit: Span,
    pub pawn: u64,
    pub masks: Masks,
    pub velocity: [f64; 3],
    pub scale: f64,
    pub hint_mode: u32,
    pub hint: Option<[f64; 3]>,
    /// When the last hint was taken.
    pub hinted_at: Option<f64>,
}

impl Client {
    fn new(id: u64) -> Self {
        let (foci, explicit, masks, velocity, hint, hinted_at) = Default::default();
        let hint_mode = Clients::HINT_CLAMPED;
        Self { id, foci, explicit, pawn: NO_ID, masks, velocity, scale: 1.0, hint_mode, hint, hinted_at }
    }

    /// Says whether it is taken. A rate of 0, with either sign, gives an endless wait.
    pub fn offer_hint(&mut self, point: [f64; 3], settings: &Settings, now: f64) -> bool {
        let is_taken = self.hint_mode != Clients::HINT_OFF
            && point.iter().all(|coordinate| coordinate.abs() <= FARTHEST_HINT)
            && self.hinted_at.is_none_or(|since| has_passed(1.0 / settings.hint_max_hz.abs(), since, now));
        if is_taken {
            (self.hint, self.hinted_at) = (Some(point), Some(now));
        }
        is_taken
    }
}

#[derive(Default)]
pub(super) struct ClientTable {
    slots: Table<u64, Slot>,
    pub rows: Array<Slot, Client>,
    vacant: Buffer<Slot>,
    /// Those that exist now.
    pub present: BitSet<Slot>,
    /// Those that the last tick knew.
    pub known: BitSet<Slot>,
    /// Those that were removed since. They may have been set again.
    pub ended: BitSet<Slot>,
    /// Those that the next tick evaluates, whether it is their turn or not.
    pub stale: BitSet<Slot>,
    pub foci: Pool<Focus>,
    pub explicit: Pool<u64>,
    /// Those that are present or known, by id, if it `is_ordered`.
    order: Buffer<(u64, Slot)>,
    is_ordered: bool,
    /// Those of a call.
    ids: Buffer<u64>,
    named: Buffer<Slot>,
    distinct: IdSet,
}

state!([] ClientTable {
    plain: is_ordered;
    held: slots, rows, vacant, present, known, ended, stale, foci, explicit, order;
    scratch: ids, named, distinct;
});

impl ClientTable {
    /// That of an id that exists, or did since the last tick.
    pub fn slot(&self, id: u64) -> Option<Slot> {
        self.slots.get(id).copied()
    }

    /// That of an id that must exist.
    #[inline]
    pub fn find(&self, id: u64) -> Result<Slot> {
        let unknown = || Error::invalid(format_args!("client is {id}, which does not exist"));
        self.slot(id).filter(|&slot| self.present.contains(slot)).ok_or_else(unknown)
    }

    /// Starts loading a client.
    pub fn prefetch(&self, slot: Slot) {
        prefetch_all(std::slice::from_ref(&self.rows[slot]));
    }

    /// Starts loading the foci that it was given.
    pub fn prefetch_foci(&self, slot: Slot) {
        prefetch_all(self.foci.get(self.rows[slot].foci));
    }

    /// They have been checked.
    pub fn set(&mut self, given: &Clients<'_>) -> Result {
        self.enrol(&given.keys)?;
        let Self { rows, stale, named, .. } = self;
        macro_rules! write_decisive {
            ($($read:ident $column:ident to $($field:ident).+),*) => {$(
                Keys::$read(given.$column, named.iter(), |&slot, value| {
                    if std::mem::replace(&mut rows[slot].$($field).+, value) != value {
                        stale.insert(slot);
                    }
                });
            )*};
        }
        write_decisive!(
            references pawn to pawn, wholes kinds to masks.kinds, wholes allow to masks.allow,
            wholes require to masks.require, wholes deny to masks.deny
        );
        read_axes(given.velocity(), named, |slot, axis, part| rows[slot].velocity[axis] = part);
        Keys::reals(given.scale, named.iter(), |&slot, scale| rows[slot].scale = scale);
        Keys::wholes(given.hint_mode, named.iter(), |&slot, mode| rows[slot].hint_mode = mode as u32);
        Ok(())
    }

    /// Finds or makes the slot of each id of a call.
    fn enrol(&mut self, keys: &Keys<'_>) -> Result {
        let Self { slots, rows, vacant, present, known, ended, stale, ids, named, .. } = self;
        slots.check_room(keys)?;
        read_ids(keys, ids)?;
        named.clear();
        named.reserve(ids.len())?;
        let new = slots.rows_of(ids).filter(Option::is_none).count();
        let len = rows.len() + new.saturating_sub(vacant.len());
        slots.reserve(new)?;
        rows.reserve(len)?;
        vacant.reserve(len)?;
        [&mut *present, known, ended, stale].into_iter().try_for_each(|set| set.grow_to(len))?;
        for &id in ids.iter() {
            let slot = slots.get(id).copied().unwrap_or_else(|| {
                let slot = vacant.last().copied().unwrap_or(Slot::new(rows.len()));
                rows.extend_reserved(vacant.is_empty().then(|| Client::new(id)));
                vacant.truncate(vacant.len().saturating_sub(1));
                rows[slot].id = id;
                slots.put(id, slot);
                slot
            });
            if !present.contains(slot) {
                present.insert(slot);
                stale.insert(slot);
                self.is_ordered = false;
            }
            named.extend_reserved([slot]);
        }
        Ok(())
    }

    pub fn remove(&mut self, id: u64) {
        if let Some(slot) = self.slot(id).filter(|&slot| self.present.contains(slot)) {
            let mut old = std::mem::replace(&mut self.rows[slot], Client::new(id));
            self.foci.resize(&mut old.foci, 0);
            self.explicit.resize(&mut old.explicit, 0);
            self.present.remove(slot);
            self.stale.remove(slot);
            self.ended.insert(slot);
            self.is_ordered = false;
        }
    }

    /// They have been checked.
    #[inline]
    pub fn set_foci(&mut self, slot: Slot, foci: &[Focus]) -> Result {
        self.foci.assign(&mut self.rows[slot].foci, foci)
    }

    /// Takes the first `most` different ones, and says how many that is.
    pub fn set_explicit(&mut self, slot: Slot, ids: &[u64], most: usize) -> Result<usize> {
        self.distinct.clear();
        self.distinct.reserve(ids.len().min(most))?;
        for &id in ids {
            if self.distinct.len() == most {
                break;
            }
            self.distinct.put(id, ());
        }
        self.explicit.assign(&mut self.rows[slot].explicit, self.distinct.ids()).map(|()| self.distinct.len())
    }

    /// Brings [`order`](Self::order) up to date.
    pub fn sort(&mut self) -> Result {
        if !self.is_ordered {
            let is_listed = |&(_, &slot): &(u64, &Slot)| self.present.contains(slot) || self.known.contains(slot);
            self.order.clear();
            self.order.extend(self.slots.iter().filter(is_listed).map(|(id, &slot)| (id, slot)))?;
            self.order.sort_unstable();
            self.is_ordered = true;
        }
        Ok(())
    }

    /// The clients of a tick, ascending.
    pub fn order(&self) -> &[(u64, Slot)] {
        &self.order
    }

    /// Ends a tick.
    pub fn commit(&mut self) {
        for slot in self.ended.iter().filter(|&slot| !self.present.contains(slot)) {
            self.slots.remove(self.rows[slot].id);
            self.known.remove(slot);
            self.vacant.extend_reserved([slot]);
            self.is_ordered = false;
        }
        self.known.insert_all(&self.stale);
        self.ended.clear();
        self.stale.clear();
    }

    /// A copy brings the vacant slots, and not the room for more.
    pub fn prepare(&mut self) -> Result {
        self.vacant.reserve(self.rows.len())?;
        self.sort()
    }

    pub fn shift(&mut self, offset: [f64; 3]) {
        self.foci.items_mut().iter_mut().for_each(|focus| shift(&mut focus.centre, offset));
        self.rows.iter_mut().flat_map(|client| &mut client.hint).for_each(|hint| shift(hint, offset));
    }
}
