//! The calls that change the settings, entities, clients and workers.

use std::fmt;

use presence_kernel::toolkit::{Keys, in_default_float_mode};
use presence_kernel::{Error, Result, World};

use super::clients::{ClientTable, Focus};
use super::regions::{Grid, Region};
use super::rows::{Clients, Entities};
use super::settings::{Settings, Severity};
use super::system::InterestSystem;

/// A world's interest management, to change. These only record what the next tick will see.
pub struct InterestMut<'a> {
    system: &'a mut InterestSystem,
    world: &'a mut World,
}

impl<'a> InterestMut<'a> {
    pub(crate) fn new(system: &'a mut InterestSystem, world: &'a mut World) -> Self {
        Self { system, world }
    }

    /// The body of every call.
    #[inline]
    fn change<T>(&mut self, body: impl FnOnce(&mut InterestSystem, &mut World) -> Result<T>) -> Result<T> {
        in_default_float_mode(|| body(self.system, self.world)).inspect(|_| self.system.is_used = true)
    }

    /// Uses some settings, as [corrected](Settings::validate), from now on. Those with an error are refused.
    pub fn configure(&mut self, settings: &Settings) -> Result {
        self.change(|system, _| system.configure(settings))
    }

    /// Gives humans their values. Removing a human ends them.
    ///
    /// A call that would leave a cycle of carriers, or an entity under more than [`MAX_NESTING`](super::MAX_NESTING),
    /// is refused.
    pub fn set_entities(&mut self, rows: &Entities<'_>) -> Result {
        self.change(|system, world| {
            system.prepare(world);
            system.entities.set(rows, &world.roll(), Some(world.workers()))
        })
    }

    /// Adds the clients that are new and updates the others.
    pub fn set_clients(&mut self, rows: &Clients<'_>) -> Result {
        self.change(|system, _| system.set_clients(rows))
    }

    /// Unknown ids are ignored. The next tick despawns all that they held.
    pub fn remove_clients(&mut self, ids: &[u64]) {
        self.system.is_used = true;
        ids.iter().for_each(|&id| self.system.clients.remove(id));
    }

    /// Replaces the foci that a client, which must exist, has been given, by the first [`Settings::max_foci`] of these.
    /// Says how many that is.
    pub fn set_foci(&mut self, client: u64, foci: &[Focus]) -> Result<usize> {
        self.change(|system, _| {
            let foci = &foci[..foci.len().min(system.settings.max_foci as usize)];
            system.set_foci(client, foci).map(|()| foci.len())
        })
    }

    /// Replaces the entities that a client, which must exist, has wherever they are, by the first
    /// [`Settings::max_explicit_per_client`] different ids of these. Says how many that is, which does not depend on
    /// which of them exist or are authorised.
    pub fn set_explicit(&mut self, client: u64, ids: &[u64]) -> Result<usize> {
        self.change(|InterestSystem { clients, settings, .. }, _| {
            clients.set_explicit(clients.find(client)?, ids, settings.max_explicit_per_client as usize)
        })
    }

    /// Passes on a point that a client, which must exist, wants to see, and says whether it was taken. One that is bad
    /// or comes too soon is dropped, which is no error. `None` clears the client's hint, at any time.
    pub fn hint(&mut self, client: u64, point: Option<[f64; 3]>) -> Result<bool> {
        self.change(|InterestSystem { clients, settings, history, .. }, _| {
            let slot = clients.find(client)?;
            let client = &mut clients.rows[slot];
            client.hint = client.hint.filter(|_| point.is_some());
            Ok(point.is_some_and(|point| client.offer_hint(point, settings, history.clock)))
        })
    }

    /// Says which worker owns each of some regions. The last write to a region wins.
    pub fn set_region_workers(&mut self, regions: &[Region]) -> Result {
        self.change(|system, _| system.subscriptions.set_owners(regions, &system.settings))
    }
}

/// Refuses a point with some scale, if it would need too many regions.
fn check_scale(scale: f64, settings: &Settings, name: impl std::fmt::Display) -> Result {
    Grid::new(settings, [0.0; 3]).check(&Focus { scale, ..Focus::default() }.vantage(settings), name)
}

/// What a restore does too, so that a snapshot meets the checks that a host's calls do.
impl InterestSystem {
    pub(super) fn configure(&mut self, given: &Settings) -> Result {
        let mut outcome = Ok(());
        let settings = &given.validate(0.0, 0.0, |issue| {
            if issue.severity() == Severity::Error && outcome.is_ok() {
                outcome = Err(Error::invalid(format_args!("settings.{}", issue.cause())));
            }
        });
        outcome?;
        if *settings == self.settings {
            return Ok(());
        }
        check_scale(1.0, settings, "a focus with these settings")?;
        let (ClientTable { rows, foci, present, stale, .. }, grid) = (&mut self.clients, Grid::new(settings, [0.0; 3]));
        for client in rows.iter() {
            let name = format_args!("a focus of client {}", client.id);
            check_scale(client.scale, settings, name)?;
            foci.get(client.foci).iter().try_for_each(|focus| grid.check(&focus.vantage(settings), name))?;
        }
        stale.insert_all(present);
        self.settings = *settings;
        Ok(())
    }

    pub(super) fn set_clients(&mut self, rows: &Clients<'_>) -> Result {
        rows.check()?;
        let mut largest = (1.0, 0);
        Keys::reals(rows.scale, 0..rows.keys.count, |row, scale| {
            largest = if scale > largest.0 { (scale, row) } else { largest }
        });
        check_scale(largest.0, &self.settings, format_args!("scale in row {}", largest.1))?;
        self.clients.set(rows)
    }

    #[inline]
    pub(super) fn set_foci(&mut self, client: u64, foci: &[Focus]) -> Result {
        let slot = self.clients.find(client)?;
        for (index, focus) in foci.iter().enumerate() {
            focus.check(index)?;
            // The settings themselves were checked with a plain point.
            if focus.half_size != [0.0; 3] || focus.scale > 1.0 {
                Grid::new(&self.settings, [0.0; 3])
                    .check(&focus.vantage(&self.settings), format_args!("foci[{index}]"))?;
            }
        }
        self.clients.set_foci(slot, foci)
    }
}

impl fmt::Debug for InterestMut<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("InterestMut").finish_non_exhaustive()
    }
}
