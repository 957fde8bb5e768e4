//! The sensors' values, and what follows from them for one row.

use super::forms::Forms;
use super::guests::Guests;
use super::humans::HumanTable;
use super::rows::{HumanRow, SensorRow};
use super::rules::{Rules, admits_kind};
use super::writer::Writer;
use crate::error::Result;
use crate::input::Sensors;
use crate::real::{Point, Real, is_somewhere};
use crate::shapes::{Axes, Placed, Volume};
use crate::storage::{Array, Optional, mirror};

/// One sensor's values, as they are stored. [`Sensors`] describes them.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each is the column or columns of the same name")]
pub struct Sensor {
    pub position: [f64; 3],
    pub radius: f64,
    pub exit_margin: f64,
    pub linger: f64,
    pub allow: u64,
    pub require: u64,
    pub deny: u64,
    pub flags: u32,
    pub shape: u32,
    /// How many parts [`World::set_parts`](crate::World::set_parts) gave it.
    pub part_count: usize,
    pub size: [f64; 3],
    pub rotation: [f64; 4],
    pub dwell: f64,
    pub realm: u64,
    pub kinds: u64,
    pub owner: u64,
    pub offset: [f64; 3],
}

#[derive(Default)]
pub(crate) struct SensorColumns<R> {
    pub positions: Array<SensorRow, Point<R>>,
    pub(super) radii: Array<SensorRow, R>,
    pub(super) margins: Array<SensorRow, R>,
    pub rules: Array<SensorRow, Rules>,
    pub(super) flags: Array<SensorRow, u8>,
    pub forms: Forms<R>,
    pub realms: Optional<SensorRow, u64>,
    dwells: Optional<SensorRow, f64>,
    kinds: Optional<SensorRow, u64>,
    pub(super) owners: Optional<SensorRow, u64>,
    pub(super) offsets: Optional<SensorRow, Point<R>>,
    pub guests: Guests,
    /// Whether a linger time was ever set.
    may_linger: bool,
    /// The flags that any row has ever had.
    flags_seen: u32,
}

mirror!([R: Real] SensorColumns<R> {
    positions, radii, margins, rules, flags, forms, realms, dwells, kinds, owners, offsets, guests, may_linger,
    flags_seen
});

/// Keeps a sum of rounded steps from lasting a whole tick too long.
#[inline]
fn has_run_out(clock: f64, time: f64) -> bool {
    clock >= time * (1.0 - 1e-6)
}

impl<R: Real> SensorColumns<R> {
    pub(super) fn grow_to(&mut self, rows: usize) -> Result {
        self.positions.grow_to(rows, || R::NOWHERE)?;
        self.radii.grow_to(rows, || R::ZERO)?;
        self.margins.grow_to(rows, || R::ZERO)?;
        self.rules.grow_to(rows, Rules::default)?;
        self.flags.grow_to(rows, || 0)?;
        self.forms.grow_to(rows)?;
        [&mut self.realms, &mut self.kinds, &mut self.owners].into_iter().try_for_each(|it| it.grow_to(rows))?;
        self.dwells.grow_to(rows)?;
        self.offsets.grow_to(rows)?;
        self.guests.grow_to(rows)
    }

    /// Puts to use the columns that a call has, whose rows have `flags` between them.
    pub(super) fn prepare(&mut self, rows: &Sensors<'_>, flags: u32) -> Result {
        self.may_linger |= rows.linger.is_some();
        self.note_flags(flags);
        self.forms.prepare(rows)?;
        let wants_realms = rows.realm.is_some() || flags & Sensors::FOLLOWS != 0;
        self.realms.use_if(wants_realms)?;
        self.dwells.use_if(rows.dwell.is_some())?;
        self.kinds.use_if(rows.kinds.is_some())?;
        self.owners.use_if(rows.owner.is_some())?;
        self.offsets.use_if(rows.offset().iter().any(Option::is_some))
    }

    /// All but the columns of [`write_volumes`](Self::write_volumes).
    pub(super) fn write(&mut self, rows: &Sensors<'_>, writer: &mut Writer<'_, SensorRow>) {
        writer.points(&rows.position, &mut self.positions, None);
        writer.reals(rows.linger, &mut self.rules, |rules, linger| rules.linger = linger);
        writer.rules(rows.allow, &mut self.rules, |rules, allow| rules.masks.allow = allow);
        writer.rules(rows.require, &mut self.rules, |rules, require| rules.masks.require = require);
        writer.rules(rows.deny, &mut self.rules, |rules, deny| rules.masks.deny = deny);
        writer.rules(rows.flags, &mut self.flags, |item, flags| *item = flags as u8);
        for (source, column) in
            [(rows.realm, &mut self.realms), (rows.kinds, &mut self.kinds), (rows.owner, &mut self.owners)]
        {
            writer.rules(source, column.items_mut(), |item, value| *item = value);
        }
        writer.reals(rows.dwell, self.dwells.items_mut(), |item, dwell| *item = dwell);
        writer.points(&rows.offset(), self.offsets.items_mut(), None);
    }

    pub(super) fn write_volumes(&mut self, rows: &Sensors<'_>, writer: &mut Writer<'_, SensorRow>) {
        writer.reals(rows.radius, &mut self.radii, |item, radius| *item = radius);
        writer.reals(rows.exit_margin, &mut self.margins, |item, margin| *item = margin);
        self.forms.write(rows, writer);
    }

    /// Gives a row the defaults.
    pub(super) fn remove(&mut self, row: SensorRow) {
        (self.positions[row], self.radii[row], self.margins[row]) = (R::NOWHERE, R::ZERO, R::ZERO);
        (self.rules[row], self.flags[row]) = (Rules::default(), 0);
        self.forms.remove(row);
        [&mut self.realms, &mut self.kinds, &mut self.owners].into_iter().for_each(|column| column.set(row, 0));
        self.dwells.set(row, 0.0);
        self.offsets.set(row, [R::ZERO; 3]);
        self.guests.remove(row);
    }

    #[inline]
    pub fn get(&self, row: SensorRow) -> Sensor {
        let Rules { masks, linger } = self.rules[row];
        Sensor {
            position: self.positions[row].map(R::to_f64),
            radius: self.radii[row].to_f64(),
            exit_margin: self.margins[row].to_f64(),
            linger,
            allow: masks.allow,
            require: masks.require,
            deny: masks.deny,
            flags: self.flags[row].into(),
            shape: self.forms.shape(row),
            part_count: self.forms.compound(row).map_or(0, |compound| compound.len()),
            size: self.forms.outline(row, R::ZERO).size.map(R::to_f64),
            rotation: self.forms.rotation(row),
            dwell: self.dwells.get(row),
            realm: self.realms.get(row),
            kinds: self.kinds.get(row),
            owner: self.owners.get(row),
            offset: self.offsets.get(row).map(R::to_f64),
        }
    }

    pub(super) fn bytes(&self) -> usize {
        let shapes = self.positions.bytes() + self.radii.bytes() + self.margins.bytes() + self.forms.bytes();
        let rules = self.rules.bytes() + self.flags.bytes() + self.dwells.bytes() + self.kinds.bytes();
        shapes + rules + self.realms.bytes() + self.owners.bytes() + self.offsets.bytes() + self.guests.bytes()
    }
}

/// Flags and clocks.
impl<R: Real> SensorColumns<R> {
    #[inline]
    pub fn has_flag(&self, row: SensorRow, any_of: u32) -> bool {
        u32::from(self.flags[row]) & any_of != 0
    }

    /// Notes that some row has had these flags.
    pub fn note_flags(&mut self, flags: u32) {
        self.flags_seen |= flags;
    }

    /// Whether any row has ever had one of these flags.
    #[inline]
    pub fn may_have_flag(&self, any_of: u32) -> bool {
        self.flags_seen & any_of != 0
    }

    /// Whether it can have members.
    pub fn is_watching(&self, row: SensorRow) -> bool {
        !self.has_flag(row, Sensors::DISABLED | Sensors::COUNT_ONLY) && is_somewhere(self.positions[row])
    }

    #[inline]
    pub fn may_linger(&self) -> bool {
        self.may_linger
    }

    /// Whether a member that has been outside for `clock` seconds must leave.
    #[inline]
    pub fn has_expired(&self, row: SensorRow, clock: f64) -> bool {
        !self.may_linger || has_run_out(clock, self.rules[row].linger)
    }

    #[inline]
    pub fn may_dwell(&self) -> bool {
        self.dwells.is_used()
    }

    /// Whether a human that has waited for `clock` seconds enters.
    #[inline]
    pub fn has_dwelt(&self, row: SensorRow, clock: f64) -> bool {
        has_run_out(clock, self.dwells.get(row))
    }
}

/// Who counts.
impl<R: Real> SensorColumns<R> {
    /// Whether any sensor may ask more of a human than its masks do.
    #[inline]
    pub fn may_be_choosy(&self) -> bool {
        self.kinds.is_used() || self.guests.are_used() || self.may_have_flag(Sensors::IGNORES_OWNER)
    }

    pub fn is_choosy(&self, row: SensorRow) -> bool {
        self.kinds.get(row) != 0 || self.guests.has_any(row) || self.has_flag(row, Sensors::IGNORES_OWNER)
    }

    #[inline(always)]
    pub fn admits(&self, row: SensorRow, humans: &HumanTable<R>, human: HumanRow) -> bool {
        self.rules[row].masks.admits(humans.columns.access[human])
            && (!self.may_be_choosy() || self.chooses(row, humans, human))
    }

    fn chooses(&self, row: SensorRow, humans: &HumanTable<R>, human: HumanRow) -> bool {
        let id = || humans.registry.id(human);
        admits_kind(self.kinds.get(row), || humans.columns.kinds.get(human))
            && !(self.has_flag(row, Sensors::IGNORES_OWNER) && self.owners.get(row) == id())
            && self.guests.admits(row, id)
    }
}

/// Geometry.
impl<R: Real> SensorColumns<R> {
    pub fn volume(&self, row: SensorRow) -> Volume<R> {
        let axes = if self.forms.is_sphere(row) { Axes::identity() } else { Axes::new(self.forms.rotation(row)) };
        let volume = self.forms.volume(row, self.radii[row], axes);
        volume.with_edges(self.margins[row], self.has_flag(row, Sensors::INCLUSIVE))
    }

    /// Given its [`volume`](Self::volume).
    #[inline(always)]
    pub fn placed<'a>(&'a self, row: SensorRow, volume: &'a Volume<R>) -> Placed<'a, R> {
        Placed { centre: self.positions[row], volume, compound: self.forms.compound(row) }
    }
}
