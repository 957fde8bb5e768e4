//! The model's calls between ticks.

use presence_tests::Column;

use super::*;

const MAX_CARRIERS: usize = 32;

/// The largest value of a column's type means none.
fn optional_id(column: &Column, row: usize) -> Option<u64> {
    let largest = u64::MAX >> (64 - 8 * column.values.type_and_size().1);
    Some(column.bits(row)).filter(|&id| id != largest)
}

fn require(holds: bool, status: PresenceStatus) -> Result<(), PresenceStatus> {
    if holds { Ok(()) } else { Err(status) }
}

impl Interest {
    pub(super) fn call(&mut self, call: &Call) -> Result<(), PresenceStatus> {
        let before = self.stage.kernel.ids(Humans);
        self.stage.call(call)?;
        let removed = BTreeSet::from_iter(before.into_iter().filter(|&id| self.human(id).is_none()));
        self.entities.retain(|id, _| !removed.contains(id));
        self.entities.values_mut().for_each(|entity| _ = entity.carrier.take_if(|id| removed.contains(id)));
        self.frame.removed_humans.extend(removed);
        if let (Call::Shift(offset), true) = (call, self.is_started) {
            self.shifts = plus(self.shifts, *offset);
            for client in self.clients.values_mut() {
                let places = client.foci.iter_mut().map(|focus| &mut focus.centre).chain(&mut client.hint);
                places.filter(|place| is_somewhere(**place)).for_each(|place| *place = plus(*place, *offset));
            }
        }
        Ok(())
    }

    pub(super) fn configure(&mut self, given: &Settings) -> Result<(), PresenceStatus> {
        let (settings, issues) = settings::validate(given, 0.0, 0.0);
        require(issues.iter().all(|issue| issue.1 != PRESENCE_SEVERITY_ERROR), INVALID)?;
        require(regions::fits(&settings, &PresenceFocus::default()), LIMIT)?;
        require(self.clients.values().all(|client| client.fits(&settings)), LIMIT)?;
        if settings != self.settings {
            self.frame.stirred.extend(self.clients.keys());
        }
        self.settings = settings;
        Ok(())
    }

    pub(super) fn set_entities(&mut self, sheet: &Sheet) -> Result<(), PresenceStatus> {
        sheet.check(&["priority", "carrier", "owner", "flags"], |name, value| match name {
            "priority" | "flags" => value <= 3.0,
            _ => value >= 0.0,
        })?;
        let mut entities = self.entities.clone();
        for (row, &id) in sheet.ids.iter().enumerate() {
            self.human(id).ok_or(INVALID)?;
            let entity = entities.entry(id).or_default();
            for (name, column) in &sheet.columns {
                match *name {
                    "radius" => entity.radius = column.real(row, Precision::F64),
                    "far_tier_radius" => entity.far_tier_radius = column.real(row, Precision::F64),
                    "speed" => entity.speed = column.real(row, Precision::F64),
                    "priority" => entity.priority = column.bits(row) as u32,
                    "carrier" => entity.carrier = optional_id(column, row),
                    "owner" => entity.owner = optional_id(column, row),
                    "flags" => entity.flags = column.bits(row) as u32,
                    _ => panic!("an entity has no {name}"),
                }
            }
            require(entity.carrier.is_none_or(|carrier| self.human(carrier).is_some()), INVALID)?;
        }
        let has_more_carriers = |most| entities.keys().any(|&id| carriers(&entities, id).nth(most).is_some());
        let has_cycle = has_more_carriers(entities.len());
        self.stage.note("cycle", has_cycle);
        require(!has_cycle, INVALID)?;
        require(!has_more_carriers(MAX_CARRIERS), LIMIT)?;
        self.entities = entities;
        Ok(())
    }

    pub(super) fn set_clients(&mut self, sheet: &Sheet) -> Result<(), PresenceStatus> {
        sheet.check(&["pawn", "hint_mode", "kinds", "allow", "require", "deny"], |name, value| match name {
            "scale" => value.is_finite() && value > 0.0,
            "hint_mode" => value <= 2.0,
            _ => value.is_finite(),
        })?;
        let (mut clients, mut stirred) = (self.clients.clone(), Vec::new());
        let who = |it: &Client| (it.pawn, it.masks.kinds, it.masks.allow, it.masks.require, it.masks.deny);
        for (row, &id) in sheet.ids.iter().enumerate() {
            let before = clients.get(&id).map(who);
            let client = clients.entry(id).or_insert(Client { scale: 1.0, ..Client::default() });
            for (name, column) in &sheet.columns {
                match *name {
                    "pawn" => client.pawn = optional_id(column, row),
                    "velocity_x" => client.velocity[0] = column.real(row, Precision::F64),
                    "velocity_y" => client.velocity[1] = column.real(row, Precision::F64),
                    "velocity_z" => client.velocity[2] = column.real(row, Precision::F64),
                    "scale" => client.scale = column.real(row, Precision::F64),
                    "hint_mode" => client.hint_mode = column.bits(row) as u32,
                    _ => client.masks.set(name, column.bits(row)),
                }
            }
            require(client.fits(&self.settings), LIMIT)?;
            stirred.extend((before != Some(who(client))).then_some(id));
        }
        self.clients = clients;
        self.frame.stirred.extend(stirred);
        self.named.extend(&sheet.ids);
        Ok(())
    }

    pub(super) fn remove_clients(&mut self, ids: &[u64]) {
        self.frame.removed_clients.extend(ids.iter().filter(|id| self.clients.remove(id).is_some()));
    }

    pub(super) fn set_foci(&mut self, client: u64, foci: &[PresenceFocus]) -> Result<usize, PresenceStatus> {
        let client = self.clients.get_mut(&client).ok_or(INVALID)?;
        let taken = &foci[..foci.len().min(self.settings.max_foci as usize)];
        for focus in taken {
            let mut sizes = focus.half_size.iter().chain([&focus.scale]);
            require(focus.centre.iter().all(|along| along.is_finite()), INVALID)?;
            require(sizes.all(|size| size.is_finite() && *size >= 0.0), INVALID)?;
        }
        require(taken.iter().all(|focus| regions::fits(&self.settings, focus)), LIMIT)?;
        client.foci = taken.to_vec();
        Ok(taken.len())
    }

    pub(super) fn set_explicit(&mut self, client: u64, ids: &[u64]) -> Result<usize, PresenceStatus> {
        let client = self.clients.get_mut(&client).ok_or(INVALID)?;
        let mut seen = BTreeSet::new();
        let different = ids.iter().copied().filter(|&id| seen.insert(id));
        client.explicit = different.take(self.settings.max_explicit_per_client as usize).collect();
        Ok(client.explicit.len())
    }

    pub(super) fn set_owners(&mut self, regions: &[PresenceRegion]) -> Result<(), PresenceStatus> {
        let is_level = |cell: [i32; 3]| (0..3).all(|axis| cell[axis] == 0 || !settings::is_flat(&self.settings, axis));
        require(regions.iter().all(|region| is_level(region.cell) || region.worker == NO_ID), INVALID)?;
        self.owners.extend(regions.iter().map(|it| ((it.realm, it.cell), it.worker)));
        Ok(())
    }

    pub(super) fn hint(&mut self, client: u64, point: Option<[f64; 3]>) -> Result<bool, PresenceStatus> {
        let (client, now) = (self.clients.get_mut(&client).ok_or(INVALID)?, self.last.clock);
        let Some(point) = point else {
            client.hint = None;
            return Ok(false);
        };
        let is_in_time = client.hinted.is_none_or(|since| has_passed(now, since, 1.0 / self.settings.hint_max_hz));
        let is_taken =
            is_in_time && client.hint_mode != PRESENCE_HINT_OFF && point.iter().all(|along| along.abs() <= 1e9);
        if is_taken {
            (client.hint, client.hinted) = (Some(point), Some(now));
        }
        self.stage.note("early hint", !is_in_time);
        Ok(is_taken)
    }
}

impl Client {
    /// Whether none of its foci spans too many regions.
    fn fits(&self, settings: &Settings) -> bool {
        let scaled = PresenceFocus { scale: self.scale, ..PresenceFocus::default() };
        self.foci.iter().chain([&scaled]).all(|focus| regions::fits(settings, focus))
    }
}
