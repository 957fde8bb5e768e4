//! Where a client sees from: the checks and caps of each focus, and the list of them all.

use presence_kernel::toolkit::{Buffer, HumanRow, Lookout, Place, Roll};
use presence_kernel::{Error, Result};

use super::clients::{Client, ClientTable, Focus};
use super::entities::EntityTable;
use super::rows::{Clients, Entities};
use super::settings::Settings;
use crate::conventions::NO_ID;
use crate::vectors::{difference, is_somewhere, shortened, sum};

/// A focus as it counts.
#[derive(Clone, Copy)]
pub(super) struct Vantage {
    pub lookout: Lookout,
    pub scale: f64,
}

impl Focus {
    #[inline]
    pub(super) fn check(&self, index: usize) -> Result {
        let is_size = |size: &f64| (0.0..f64::INFINITY).contains(size);
        let (name, value, rule) = if let Some(value) = self.centre.iter().find(|value| !value.is_finite()) {
            ("centre", value, "finite")
        } else if let Some(value) = self.half_size.iter().find(|size| !is_size(size)) {
            ("half_size", value, "finite, and 0 or more")
        } else if !is_size(&self.scale) {
            ("scale", &self.scale, "finite, and 0 or more")
        } else {
            return Ok(());
        };
        Err(Error::invalid(format_args!("foci[{index}].{name} has {value:?}: it must be {rule}")))
    }

    #[inline]
    pub(super) fn vantage(&self, settings: &Settings) -> Vantage {
        let half_size = self.half_size.map(|half| half.min(settings.max_radius));
        let scale = if self.scale == 0.0 { 1.0 } else { self.scale.min(settings.max_radius / settings.radius) };
        Vantage { lookout: Lookout { centre: self.centre, half_size, realm: self.realm }, scale }
    }
}

/// One client's foci, while it is evaluated.
#[derive(Default)]
pub(super) struct Vantages {
    pub all: Buffer<Vantage>,
    pub units: Buffer<(u64, HumanRow)>,
}

impl Vantages {
    pub fn gather(
        &mut self,
        (client, clients): (&Client, &ClientTable),
        (entities, roll): (&EntityTable, &Roll<'_>),
        settings: &Settings,
    ) -> Result {
        let point =
            |Place { position, realm }| Focus { centre: position, scale: client.scale, realm, ..Focus::default() };
        let pawn = client.pawn_row(roll).and_then(|row| entities.place(row, roll));
        let lead =
            pawn.and_then(|it| Some(Place { position: sum(it.position, settings.lead(client.velocity)?), ..it }));
        let own = [pawn, lead, client.hinted_place(pawn, settings)].into_iter().flatten().map(point);

        let is_focus = |&row: &HumanRow| entities.values.traits(row).flags & Entities::FOCUS != 0;
        self.units.clear();
        self.units
            .extend(entities.owners.namers_of(client.id).filter(is_focus).map(|row| (roll.names.of(row), row)))?;
        self.units.sort_unstable();
        let units = self.units.iter().filter_map(|&(_, row)| entities.place(row, roll)).map(point);

        let foci = own.chain(clients.foci.get(client.foci).iter().copied()).chain(units);
        let foci = foci.filter(|focus| is_somewhere(focus.centre));
        self.all.clear();
        self.all.extend(foci.take(settings.max_foci as usize).map(|focus| focus.vantage(settings)))
    }
}

impl Client {
    pub fn pawn_row(&self, roll: &Roll<'_>) -> Option<HumanRow> {
        Some(self.pawn).filter(|&pawn| pawn != NO_ID).and_then(|pawn| roll.find(pawn))
    }

    fn hinted_place(&self, pawn: Option<Place>, settings: &Settings) -> Option<Place> {
        let hint = self.hint?;
        match self.hint_mode {
            Clients::HINT_FREE => Some(Place { position: hint, ..pawn.unwrap_or_default() }),
            Clients::HINT_CLAMPED => pawn.map(|pawn| {
                let pulled = shortened(difference(hint, pawn.position), settings.hint_max_distance);
                Place { position: pulled.map_or(hint, |offset| sum(pawn.position, offset)), ..pawn }
            }),
            _ => None,
        }
    }
}
