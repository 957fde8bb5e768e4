//! What the sensors do from tick to tick: they follow their owners, and remember where they came from.

use super::directory::Layer;
use super::humans::HumanTable;
use super::origin::Origin;
use super::registry::Registry;
use super::rows::SensorRow;
use super::sensor_columns::SensorColumns;
use crate::error::Result;
use crate::input::Sensors;
use crate::parallel::{Sink, Workers};
use crate::real::{Point, Real, Shift, is_somewhere};
use crate::shapes::Volume;
use crate::storage::{Array, BitSet, Buffer, Key, for_each_loaded, mirror};

/// The rows that one job looks at.
const JOB: usize = 1024;

/// The values that following changes.
#[derive(Clone, Copy, Default)]
pub(crate) struct Stance<R> {
    pub centre: Point<R>,
    pub realm: u64,
    pub flags: u8,
}

impl<R: Real> Stance<R> {
    fn of(columns: &SensorColumns<R>, row: SensorRow) -> Self {
        Self { centre: columns.positions[row], realm: columns.realms.get(row), flags: columns.flags[row] }
    }

    /// Bit for bit, so that a NaN equals itself.
    fn is_at(&self, centre: Point<R>) -> bool {
        bytemuck::cast_slice::<R, u8>(&self.centre) == bytemuck::cast_slice::<R, u8>(&centre)
    }

    pub fn has_flag(&self, any_of: u32) -> bool {
        u32::from(self.flags) & any_of != 0
    }

    fn sweeps(&self) -> bool {
        self.has_flag(Sensors::SWEPT)
            && !self.has_flag(Sensors::DISABLED | Sensors::COUNT_ONLY)
            && is_somewhere(self.centre)
    }
}

#[derive(Default)]
pub(crate) struct Motion<R> {
    /// The rows that have that flag, as of the start of the tick.
    pub swept: BitSet<SensorRow>,
    followers: BitSet<SensorRow>,
    /// The followers that this tick moved, each with what it had before.
    moves: Buffer<(SensorRow, Stance<R>)>,
    /// The swept sensors that moved in the last tick, whose covers still hold that way.
    travellers: BitSet<SensorRow>,
    /// As of the last tick, where it is kept. Rows that it has not seen yet are nowhere.
    past: Array<SensorRow, (Stance<R>, Volume<R>)>,
    /// Whether `past` has followed every tick since it was filled.
    is_kept: bool,
}

mirror!([R: Real] Motion<R> { swept, followers, travellers, past, is_kept; .. moves });

impl<R: Real> Motion<R> {
    /// Whether a tick in which no sensor was set has nothing to do here.
    pub(super) fn is_at_rest(&self, keep_past: bool) -> bool {
        self.followers.is_empty() && self.travellers.is_empty() && (self.is_kept || !keep_past)
    }

    /// Begins a tick, once the registry is closed. Unless the tick succeeds, it must be [undone](Self::undo).
    pub(super) fn begin(
        &mut self,
        (registry, columns): (&mut Registry<SensorRow>, &mut SensorColumns<R>),
        humans: &HumanTable<R>,
        keep_past: bool,
        workers: &Workers,
    ) -> Result {
        let rows = registry.rows();
        self.keep_past(if keep_past { rows } else { 0 })?;
        if !columns.may_have_flag(Sensors::SWEPT | Sensors::FOLLOWS) {
            return Ok(());
        }
        [&mut self.swept, &mut self.followers, &mut self.travellers].into_iter().try_for_each(|it| it.grow_to(rows))?;
        for row in registry.reset.iter() {
            self.swept.put(row, columns.has_flag(row, Sensors::SWEPT));
            self.followers.put(row, columns.has_flag(row, Sensors::FOLLOWS));
        }
        self.travellers.iter().for_each(|row| registry.mark_changed(row));
        self.list_moves(columns, humans, workers).inspect_err(|_| self.moves.clear())?;
        for &(row, stance) in self.moves.iter() {
            registry.mark_changed(row);
            if (stance.realm, stance.flags) != (columns.realms[row], columns.flags[row]) {
                registry.mark_reset(row);
            }
        }
        self.exchange(columns);
        Ok(())
    }

    /// Makes room for a copy of so many rows.
    pub fn keep_past(&mut self, rows: usize) -> Result {
        self.past.grow_to(rows, || (Stance { centre: R::NOWHERE, realm: 0, flags: 0 }, Volume::default()))
    }

    fn list_moves(&mut self, columns: &SensorColumns<R>, humans: &HumanTable<R>, workers: &Workers) -> Result {
        let (moves, followers, positions) = (Sink::new(&mut self.moves), &self.followers, &humans.columns.positions);
        workers.share(followers.len().saturating_mul(50), followers.select(JOB, 0..), |jobs| {
            let mut moves = moves.batch();
            for (span, _) in jobs {
                let owner = |row| (row, humans.registry.find_present(Layer::HOST, columns.owners.get(row)));
                let pairs: arrayvec::ArrayVec<_, JOB> = followers.iter_in(span).map(owner).collect();
                let load_slot = |&(_, owner): &(_, Option<_>)| owner.map_or((), |it| positions.prefetch_slot(it));
                let load = |&(_, owner): &(_, Option<_>)| {
                    owner.map_or((), |it| positions.reader().prefetch(positions.slot(it)))
                };
                for_each_loaded(&pairs, load_slot, load, |&(row, owner)| {
                    let now = Stance::of(columns, row);
                    let mut next = Stance { centre: R::NOWHERE, ..now };
                    if let Some(owner) = owner.filter(|&owner| is_somewhere(positions[owner])) {
                        let offset = columns.offsets.get(row);
                        next.centre = std::array::from_fn(|axis| positions[owner][axis] + offset[axis]);
                        next.realm = humans.columns.realms.get(owner);
                        next.flags |= u8::from(humans.has_jumped(owner)) * Sensors::TELEPORTED as u8;
                    }
                    if !now.is_at(next.centre) || (now.realm, now.flags) != (next.realm, next.flags) {
                        moves.push((row, next));
                    }
                });
            }
        });
        moves.finish()
    }

    fn exchange(&mut self, columns: &mut SensorColumns<R>) {
        for (row, stance) in self.moves.iter_mut() {
            let Stance { centre, realm, flags } = std::mem::replace(stance, Stance::of(columns, *row));
            (columns.positions[*row], columns.realms[*row], columns.flags[*row]) = (centre, realm, flags);
        }
    }

    /// Puts the followers back. Their rows stay marked, which only costs time.
    pub(super) fn undo(&mut self, columns: &mut SensorColumns<R>) {
        self.exchange(columns);
        self.moves.clear();
    }

    /// Ends a tick that succeeded, before the registry does.
    pub(super) fn commit(
        &mut self,
        registry: &Registry<SensorRow>,
        columns: &mut SensorColumns<R>,
        reshaped: &BitSet<SensorRow>,
        workers: &Workers,
    ) {
        self.moves.clear();
        if columns.may_have_flag(Sensors::SWEPT) {
            self.travellers.clear();
            for row in registry.changed.iter().filter(|&row| self.swept.contains(row)) {
                self.travellers.put(row, !self.past[row].0.is_at(columns.positions[row]));
            }
        }
        if columns.may_have_flag(Sensors::TELEPORTED | Sensors::FOLLOWS) {
            registry.reset.iter().for_each(|row| columns.flags[row] &= !(Sensors::TELEPORTED as u8));
        }
        columns.forms.commit(&registry.changed);
        if self.past.is_empty() {
            return;
        }
        let was_kept = std::mem::replace(&mut self.is_kept, true);
        let (rows, reshaped) =
            if was_kept { (&registry.changed, reshaped) } else { (&registry.present, &registry.present) };
        workers.for_each(rows.len().saturating_mul(40), rows.select(JOB, self.past.chunks_mut(JOB)), |(span, past)| {
            rows.iter_in(span.clone()).for_each(|row| past[row.index() % JOB].0 = Stance::of(columns, row));
            reshaped.iter_in(span).for_each(|row| past[row.index() % JOB].1 = columns.volume(row));
        });
    }

    /// A row as of the last tick: the copy, or where none is kept, the row itself, which must not have been set since.
    pub fn last(&self, columns: &SensorColumns<R>, row: SensorRow, copy: bool) -> Option<(Stance<R>, Volume<R>)> {
        if copy { self.past.get(row).copied() } else { Some((Stance::of(columns, row), columns.volume(row))) }
    }

    /// Where a sweep would start, from the row as it is or from the copy of the last tick.
    #[inline]
    pub fn origin(&self, columns: &SensorColumns<R>, row: SensorRow, past: bool) -> Origin<R> {
        let stance = if past { self.past.get(row).map(|past| past.0) } else { Some(Stance::of(columns, row)) };
        stance.map_or(Origin::NONE, |stance| Origin::new(stance.centre, stance.realm, stance.sweeps()))
    }

    /// Fills in a restored row's copy, which is the row itself unless it has another origin. There must be room.
    pub fn resume(&mut self, columns: &SensorColumns<R>, row: SensorRow, origin: Option<Origin<R>>) {
        let swept = |Origin { position, realm }| Stance { centre: position, realm, flags: Sensors::SWEPT as u8 };
        self.past[row] = (origin.map_or_else(|| Stance::of(columns, row), swept), columns.volume(row));
        self.is_kept = true;
    }

    pub(super) fn shift(&mut self, shift: Shift) {
        self.past.iter_mut().for_each(|(stance, _)| shift.apply(&mut stance.centre));
    }

    /// Where a sensor's sweep starts, if it has one in this tick.
    #[inline]
    pub fn start(
        &self,
        registry: &Registry<SensorRow>,
        columns: &SensorColumns<R>,
        row: SensorRow,
    ) -> Option<Point<R>> {
        if !self.swept.contains(row) {
            return None;
        }
        let (before, now) = (self.past[row].0, Stance::of(columns, row));
        let has_jumped = now.has_flag(Sensors::TELEPORTED) || before.realm != now.realm || registry.ended.contains(row);
        (before.sweeps() && now.sweeps() && !has_jumped).then_some(before.centre)
    }

    pub(super) fn bytes(&self) -> usize {
        self.swept.bytes() + self.followers.bytes() + self.travellers.bytes() + self.moves.bytes() + self.past.bytes()
    }
}
