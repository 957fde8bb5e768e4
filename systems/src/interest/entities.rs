//! What interest management knows of the humans, by the kernel's rows. A row beyond an array has the defaults.

use presence_kernel::toolkit::{Array, BitSet, Buffer, HumanRow, Key, Keys, Place, Roll, Workers};
use presence_kernel::{Error, Result};

use super::carriers::{Boarding, Carriers};
use super::rows::Entities;
use super::settings::{Priority, Settings};
use crate::conventions::NO_ID;
use crate::store::{Chains, state};

#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct Traits {
    pub radius: f64,
    pub far_tier_radius: f64,
    pub priority: Priority,
    pub flags: u32,
}

#[derive(Default)]
pub(super) struct Values {
    traits: Array<HumanRow, Traits>,
    /// Apart, since hosts send them in every tick.
    speeds: Array<HumanRow, f64>,
}

state!([] Values { held: traits, speeds; });

impl Values {
    #[inline]
    pub fn traits(&self, row: HumanRow) -> Traits {
        self.traits.get(row).copied().unwrap_or_default()
    }

    #[inline]
    pub fn speed(&self, row: HumanRow) -> f64 {
        self.speeds.get(row).copied().unwrap_or_default()
    }
}

/// The rows that an evaluation must treat apart. No passenger is wide, far or always.
#[derive(Default)]
pub(super) struct Classes {
    /// Those for which distance alone does not decide. It may hold others.
    pub odd: BitSet<HumanRow>,
    /// Those that have become odd or ceased to be, since the turnover last cleared this.
    pub flipped: BitSet<HumanRow>,
    /// Those with a radius above `wide_above`.
    pub wide: BitSet<HumanRow>,
    pub far: BitSet<HumanRow>,
    pub always: BitSet<HumanRow>,
    wide_above: f64,
    /// Those that are faster are odd.
    fast_above: f64,
}

state!([] Classes { plain: wide_above, fast_above; held: odd, flipped, wide, far, always; });

impl Classes {
    fn sort(&mut self, row: HumanRow, values: &Values, carriers: &Carriers) {
        let (Traits { radius, far_tier_radius, priority, flags }, is_root) =
            (values.traits(row), carriers.carrier(row).is_none());
        let has_own = radius > 0.0 || far_tier_radius > 0.0 || priority != Priority::Normal;
        if self.odd.put(row, has_own || values.speed(row) > self.fast_above || carriers.concern(row)) != 0 {
            self.flipped.insert(row);
        }
        self.wide.put(row, is_root && radius > self.wide_above);
        self.far.put(row, is_root && far_tier_radius > 0.0);
        self.always.put(row, is_root && flags & Entities::ALWAYS != 0);
    }
}

#[derive(Default)]
pub(super) struct EntityTable {
    pub values: Values,
    pub carriers: Carriers,
    pub owners: Chains,
    pub classes: Classes,
    /// Every row that has ever been set is below this.
    len: usize,
    /// Those of a set call, and after them those of longer calls, as guesses for the next.
    rows: Buffer<HumanRow>,
    boardings: Buffer<Boarding>,
}

state!([] EntityTable { plain: len; held: values, carriers, owners, classes; scratch: rows, boardings; });

impl EntityTable {
    /// The rows that may have other values than the defaults.
    pub fn rows(&self) -> impl Iterator<Item = HumanRow> + use<> {
        (0..self.len).map(HumanRow::new)
    }

    /// Where it is, or where its outermost carrier is.
    #[inline]
    pub fn place(&self, row: HumanRow, roll: &Roll<'_>) -> Option<Place> {
        roll.place(self.carriers.root(row))
    }

    /// Ends the values of the humans that were removed. The caller then clears the roll's list of them.
    pub fn hear(&mut self, roll: &Roll<'_>) {
        let Self { values, carriers, owners, classes, len, .. } = self;
        for row in roll.unheard.iter().take_while(|row| row.index() < *len) {
            if let Some(traits) = (**values.traits).get_mut(row.index()) {
                *traits = Traits::default();
            }
            if let Some(speed) = (**values.speeds).get_mut(row.index()) {
                *speed = 0.0;
            }
            owners.set(row, NO_ID);
            carriers.remove(row, |carriers, row| classes.sort(row, values, carriers));
            classes.sort(row, values, carriers);
        }
    }

    pub fn set(&mut self, given: &Entities<'_>, roll: &Roll<'_>, workers: Option<&Workers>) -> Result {
        given.check()?;
        self.find(given, roll, workers)?;
        let has_traits = [given.radius, given.far_tier_radius, given.priority, given.flags].iter().any(Option::is_some);
        self.grow_to(roll.rows())?;
        let Self { values, carriers, owners, classes, rows, boardings, .. } = self;
        let rows = &rows[..given.keys.count];
        values.traits.grow_to(if has_traits { roll.rows() } else { 0 }, Traits::default)?;
        values.speeds.grow_to(given.speed.map_or(0, |_| roll.rows()), || 0.0)?;
        let mut changes = 0;
        Keys::references(given.owner, rows.iter(), |&row, owner| changes += usize::from(owners.named_by(row) != owner));
        owners.reserve(roll.rows(), changes)?;
        carriers.board(boardings, roll, |carriers, row| classes.sort(row, values, carriers))?;

        let traits = &mut values.traits;
        Keys::references(given.owner, rows.iter(), |&row, owner| owners.set(row, owner));
        Keys::reals(given.radius, rows.iter(), |&row, radius| traits[row].radius = radius);
        Keys::reals(given.far_tier_radius, rows.iter(), |&row, radius| traits[row].far_tier_radius = radius);
        Keys::wholes(given.priority, rows.iter(), |&row, number| traits[row].priority = Priority::ALL[number as usize]);
        Keys::wholes(given.flags, rows.iter(), |&row, flags| traits[row].flags = flags as u32);
        let (speeds, fast_above, mut has_crossed): (&mut [f64], _, _) = (&mut values.speeds, classes.fast_above, false);
        Keys::reals(given.speed, rows.iter(), |row, speed| {
            let old = std::mem::replace(&mut speeds[row.index()], speed);
            has_crossed |= (old > fast_above) != (speed > fast_above);
        });
        for &row in rows.iter().take_while(|_| has_traits || has_crossed) {
            if has_traits || (values.speed(row) > fast_above) != classes.odd.contains(row) {
                classes.sort(row, values, carriers);
            }
        }
        Ok(())
    }

    /// Fills in the rows of a call, and of its carriers.
    fn find(&mut self, given: &Entities<'_>, roll: &Roll<'_>, workers: Option<&Workers>) -> Result {
        let (Self { rows, boardings, .. }, keys) = (self, &given.keys);
        rows.grow_to(keys.count, HumanRow::default)?;
        let rows = &mut rows[..keys.count];
        if let Err(at) = roll.find_all(keys, rows, workers) {
            let id = keys.id(at);
            return Err(Error::invalid(format_args!("row {at} has the id {id}, which is no human: set that first")));
        }
        boardings.clear();
        boardings.reserve(given.carrier.map_or(0, |_| rows.len()))?;
        let mut unknown = None;
        Keys::references(given.carrier, rows.iter().enumerate(), |(at, &row), id| {
            let carrier = Some(id).filter(|&id| id != NO_ID).map(|id| roll.find(id));
            unknown = unknown.or((carrier == Some(None)).then_some((at, id)));
            boardings.extend_reserved([(row, carrier.flatten())]);
        });
        let Some((at, carrier)) = unknown else { return Ok(()) };
        Err(Error::invalid(format_args!("carrier in row {at} (id {}) is {carrier}, which is no human", keys.id(at))))
    }

    fn grow_to(&mut self, rows: usize) -> Result {
        let Classes { odd, flipped, wide, far, always, .. } = &mut self.classes;
        [odd, flipped, wide, far, always].into_iter().try_for_each(|class| class.grow_to(rows))?;
        self.len = self.len.max(rows);
        Ok(())
    }

    /// Gives a row that is being restored the carrier that it had at the last tick.
    pub fn resume(&mut self, row: HumanRow, past: HumanRow, roll: &Roll<'_>) -> Result {
        self.grow_to(roll.rows())?;
        self.carriers.resume(row, past, roll).map(|()| self.classes.sort(row, &self.values, &self.carriers))
    }

    /// Makes the classes true for some settings and a tick of `dt`.
    pub fn fit_classes(&mut self, settings: &Settings, dt: f64) {
        let slowest = f64::from(settings.mid_divisor.max(settings.far_divisor));
        let has_cap = settings.max_travel_per_update > 0.0;
        let capped_above = if has_cap { settings.max_travel_per_update / (slowest * dt) } else { f64::INFINITY };
        // The slack saves a pass over all rows each time that `dt` wavers. A tick of no time caps nothing.
        let fits = dt == 0.0 || (0.5 * capped_above..=capped_above).contains(&self.classes.fast_above);
        if !fits || self.classes.wide_above != settings.radius {
            (self.classes.wide_above, self.classes.fast_above) = (settings.radius, 0.75 * capped_above);
            self.rows().for_each(|row| self.classes.sort(row, &self.values, &self.carriers));
        }
    }

    pub fn commit(&mut self) {
        self.carriers.commit(|carriers, row| self.classes.sort(row, &self.values, carriers));
    }
}
