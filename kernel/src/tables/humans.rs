//! The table of humans. A row that is not present holds the defaults.

use super::directory::Layer;
use super::origin::Origin;
use super::placement::CHUNK;
use super::positions::Positions;
use super::registry::Registry;
use super::rows::HumanRow;
use crate::error::Result;
use crate::input::Humans;
use crate::parallel::Workers;
use crate::real::{Real, Shift};
use crate::storage::{Array, BitSet, Optional, mirror};

/// One human's values, as they are stored. [`Humans`] describes them.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each is the column of the same name")]
pub struct Human {
    pub position: [f64; 3],
    pub access: u64,
    pub flags: u32,
    pub body_radius: f64,
    pub realm: u64,
    pub kind: u32,
}

/// All of a human's values but its position. A change to any of them resets the row.
#[derive(Clone, Copy, Default)]
pub(crate) struct Traits<R> {
    pub access: u64,
    pub realm: u64,
    pub body: R,
    pub kind: u8,
    pub is_disabled: bool,
}

#[derive(Default)]
pub(crate) struct HumanColumns<R> {
    pub positions: Positions<R>,
    pub access: Array<HumanRow, u64>,
    pub flags: Array<HumanRow, u8>,
    pub bodies: Optional<HumanRow, R>,
    pub realms: Optional<HumanRow, u64>,
    pub kinds: Optional<HumanRow, u8>,
}

mirror!([R: Real] HumanColumns<R> { positions, access, flags, bodies, realms, kinds });

impl<R: Real> HumanColumns<R> {
    fn grow_to(&mut self, rows: usize) -> Result {
        self.positions.grow_to(rows)?;
        self.access.grow_to(rows, || 0)?;
        self.flags.grow_to(rows, || 0)?;
        self.bodies.grow_to(rows)?;
        self.realms.grow_to(rows)?;
        self.kinds.grow_to(rows)
    }

    #[inline]
    pub fn prefetch_flags(&self, row: HumanRow) {
        self.flags.prefetch(row);
    }

    #[inline]
    pub fn is_disabled(&self, row: HumanRow) -> bool {
        u32::from(self.flags[row]) & Humans::DISABLED != 0
    }

    #[inline]
    pub fn traits(&self, row: HumanRow) -> Traits<R> {
        let (realm, body, kind) = (self.realms.get(row), self.bodies.get(row), self.kinds.get(row));
        Traits { access: self.access[row], realm, body, kind, is_disabled: self.is_disabled(row) }
    }

    #[inline]
    pub fn get(&self, row: HumanRow) -> Human {
        let Traits { access, realm, body, kind, .. } = self.traits(row);
        let (position, flags) = (self.positions[row].map(R::to_f64), self.flags[row].into());
        Human { position, access, flags, body_radius: body.to_f64(), realm, kind: kind.into() }
    }
}

#[derive(Default)]
pub(crate) struct HumanTable<R> {
    pub registry: Registry<HumanRow>,
    pub columns: HumanColumns<R>,
    /// As of the last tick, where it is kept, as the positions are.
    pub past: Array<HumanRow, Traits<R>>,
    /// Whether `past` has followed every tick since it was filled.
    is_kept: bool,
    /// Whether any row may be marked as teleported.
    may_jump: bool,
    /// Rows that were removed since whoever keeps values beside them last cleared this. `ended` cannot serve, since an
    /// id may be removed, set, given values and removed again between two ticks.
    pub unheard: BitSet<HumanRow>,
}

mirror!([R: Real] HumanTable<R> { registry, columns, past, is_kept, may_jump, unheard });

impl<R: Real> HumanTable<R> {
    pub fn set(&mut self, rows: &Humans<'_>, workers: &Workers) -> Result {
        let flags = rows.check()?;
        if rows.keys.count == 0 {
            return Ok(());
        }
        self.may_jump |= flags & Humans::TELEPORTED != 0;
        let columns = &mut self.columns;
        columns.bodies.use_if(rows.body_radius.is_some())?;
        columns.realms.use_if(rows.realm.is_some())?;
        columns.kinds.use_if(rows.kind.is_some())?;
        let grow = |len: usize| columns.grow_to(len).and_then(|()| self.unheard.grow_to(len));
        let mut writer = self.registry.enrol(Layer::HOST, &rows.keys, workers, grow)?;
        let (points, offsets) = columns.positions.for_writing();
        writer.points(&rows.position, points, Some(offsets));
        writer.rules(rows.access, &mut columns.access, |item, access| *item = access);
        writer.rules(rows.flags, &mut columns.flags, |item, flags| *item = flags as u8);
        writer.bodies(rows.body_radius, columns.bodies.items_mut());
        writer.rules(rows.realm, columns.realms.items_mut(), |item, realm| *item = realm);
        writer.rules(rows.kind, columns.kinds.items_mut(), |item, kind| *item = kind as u8);
        Ok(())
    }

    pub fn remove(&mut self, ids: &[u64]) {
        for ids in ids.chunks(CHUNK) {
            let rows = self.registry.find_all(Layer::HOST, ids);
            rows.iter().for_each(|&row| self.columns.positions.prefetch_slot(row));
            rows.iter().for_each(|&row| self.remove_row(row));
        }
    }

    pub fn remove_unset(&mut self) -> usize {
        let before = self.registry.count();
        for word in 0..self.registry.rows().div_ceil(64) {
            let unset = self.registry.present.word(word) & !self.registry.touched.word(word);
            BitSet::keys(word, unset).for_each(|row| self.remove_row(row));
        }
        before - self.registry.count()
    }

    fn remove_row(&mut self, row: HumanRow) {
        self.registry.remove(row);
        self.unheard.insert(row);
        let HumanColumns { positions, access, flags, bodies, realms, kinds } = &mut self.columns;
        (positions[row], access[row], flags[row]) = (R::NOWHERE, 0, 0);
        bodies.set(row, R::ZERO);
        realms.set(row, 0);
        kinds.set(row, 0);
    }

    pub fn get(&self, id: u64) -> Option<Human> {
        self.registry.find_present(Layer::HOST, id).map(|row| self.columns.get(row))
    }

    pub fn shift(&mut self, shift: Shift, workers: &Workers) {
        self.columns.positions.shift(shift, workers);
        self.registry.mark_all_changed();
    }

    /// Where a walk would start, from the row as it is or from the copy of the last tick.
    pub fn origin(&self, row: HumanRow, past: bool) -> Origin<R> {
        let positions = &self.columns.positions;
        let (traits, points) = match self.past.get(row) {
            _ if !past => (self.columns.traits(row), positions.reader()),
            Some(&traits) => (traits, positions.past_reader()),
            None => return Origin::NONE,
        };
        Origin::new(points.get(positions.slot(row)), traits.realm, !traits.is_disabled)
    }

    /// Fills in a restored row's copy, which is the row itself unless it has another origin. There must be room.
    pub fn resume(&mut self, row: HumanRow, origin: Option<Origin<R>>) {
        let (now, positions) = (self.columns.traits(row), &mut self.columns.positions);
        self.past[row] = origin.map_or(now, |Origin { realm, .. }| Traits { realm, is_disabled: false, ..now });
        positions.set_past(row, origin.map_or(positions[row], |origin| origin.position));
        self.is_kept = true;
    }

    /// Whether it is marked as teleported.
    #[inline]
    pub fn has_jumped(&self, row: HumanRow) -> bool {
        self.may_jump && u32::from(self.columns.flags[row]) & Humans::TELEPORTED != 0
    }

    /// Whether a human that is seated now came straight from its past position, if that is somewhere.
    #[inline]
    pub fn has_walked(&self, row: HumanRow) -> bool {
        let is_same = |before: &Traits<R>| !before.is_disabled && before.realm == self.columns.realms.get(row);
        !self.registry.reset.contains(row)
            || !self.registry.ended.contains(row) && !self.has_jumped(row) && is_same(&self.past[row])
    }

    /// Makes room for [`commit`](Self::commit) to keep a copy of every row.
    pub fn keep_past(&mut self) -> Result {
        self.columns.positions.keep_past()?;
        self.past.grow_to(self.registry.rows(), Traits::default)
    }

    /// Ends a tick that succeeded, before the registry does.
    pub fn commit(&mut self, workers: &Workers) {
        let Self { registry, columns, past, .. } = self;
        if std::mem::take(&mut self.may_jump) {
            registry.reset.iter().for_each(|row| columns.flags[row] &= !(Humans::TELEPORTED as u8));
        }
        if !past.is_empty() {
            let is_kept = std::mem::replace(&mut self.is_kept, true);
            let [moved, reset] = if is_kept { [&registry.changed, &registry.reset] } else { [&registry.present; 2] };
            columns.positions.remember(moved, workers);
            reset.iter().for_each(|row| past[row] = columns.traits(row));
        }
    }

    pub fn reserve(&mut self, rows: usize) -> Result {
        self.columns.grow_to(rows)?;
        self.unheard.grow_to(rows)?;
        self.registry.reserve(rows)
    }

    pub fn bytes(&self) -> usize {
        let HumanColumns { positions, access, flags, bodies, realms, kinds } = &self.columns;
        let optional = bodies.bytes() + realms.bytes() + kinds.bytes() + self.past.bytes() + self.unheard.bytes();
        self.registry.bytes() + positions.bytes() + access.bytes() + flags.bytes() + optional
    }
}
