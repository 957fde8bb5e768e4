//! Lists the state as records, which name ids and not rows.

use presence_kernel::toolkit::{HumanRow, Listing, Roll};

use super::records::*;
use crate::conventions::NO_ID;
use crate::interest::clients::{Client, Focus, Masks, Slot};
use crate::interest::entities::Traits;
use crate::interest::regions::{Cell, Strip};
use crate::interest::system::{History, InterestSystem};

impl InterestSystem {
    pub(crate) fn list(&self, roll: &Roll<'_>, out: &mut impl Listing) {
        if !self.is_used {
            return;
        }
        let History { ticks, clock, counted_at, shifts: [shift_x, shift_y, shift_z] } = self.history;
        let resynced_at = self.subscriptions.resynced_at;
        out.section(Self::TAG, |out| {
            out.table([HistoryRecord { ticks, clock, counted_at, resynced_at, shift_x, shift_y, shift_z }].into_iter());
            out.table((0..).zip(write_settings(&self.settings)).map(|(index, value)| SettingRecord { index, value }));
            self.list_entities(roll, out);
            self.list_clients(out);
            self.list_members(roll, out);
            self.list_regions(out);
        });
    }

    /// As they will be once the removals have been heard of.
    fn list_entities(&self, roll: &Roll<'_>, out: &mut impl Listing) {
        let (entities, is_heard) = (&self.entities, |&row: &HumanRow| !roll.unheard.contains(row));
        out.table(entities.rows().filter(is_heard).filter_map(|row| {
            let (traits @ Traits { radius, far_tier_radius, priority, flags }, speed) =
                (entities.values.traits(row), entities.values.speed(row));
            let carrier = entities.carriers.carrier(row).filter(is_heard).map_or(NO_ID, |row| roll.names.of(row));
            let [owner, carrier] = [entities.owners.named_by(row), carrier].map(write_reference);
            let (priority, flags) = (priority as u64, flags.into());
            (traits != Traits::default() || speed != 0.0 || owner | carrier != 0).then(|| EntityRecord {
                id: roll.names.of(row),
                priority,
                flags,
                owner,
                carrier,
                radius,
                far_tier_radius,
                speed,
            })
        }));
        out.table(entities.rows().filter_map(|row| {
            Some(RideRecord { carrier: roll.names.of(entities.carriers.past_carrier(row)?), id: roll.names.of(row) })
        }));
    }

    fn slots(&self) -> impl Iterator<Item = (Slot, &Client)> {
        let clients = &self.clients;
        let gone = clients.known.iter().filter(|&slot| !clients.present.contains(slot));
        clients.present.iter().chain(gone).map(|slot| (slot, &clients.rows[slot]))
    }

    fn list_clients(&self, out: &mut impl Listing) {
        let clients = &self.clients;
        out.table(self.slots().map(|(slot, client)| {
            let Client { id, scale, velocity: [velocity_x, velocity_y, velocity_z], hint, hinted_at, .. } = *client;
            let (Masks { kinds, allow, require, deny }, [hint_x, hint_y, hint_z]) =
                (client.masks, hint.unwrap_or_default());
            let marks = [
                (mark::PRESENT, clients.present.contains(slot)),
                (mark::KNOWN, clients.known.contains(slot)),
                (mark::ENDED, clients.known.contains(slot) && clients.ended.contains(slot)),
                (mark::STALE, clients.stale.contains(slot)),
                (mark::HAS_HINT, hint.is_some()),
                (mark::HAS_HINTED, hinted_at.is_some()),
            ];
            let marks = marks.into_iter().map(|(mark, holds)| mark * u64::from(holds)).sum();
            let (pawn, hint_mode, hinted_at) =
                (write_reference(client.pawn), client.hint_mode.into(), hinted_at.unwrap_or(0.0));
            ClientRecord {
                id,
                marks,
                pawn,
                hint_mode,
                kinds,
                allow,
                require,
                deny,
                scale,
                velocity_x,
                velocity_y,
                velocity_z,
                hint_x,
                hint_y,
                hint_z,
                hinted_at,
            }
        }));
        out.table(self.slots().flat_map(|(_, &Client { id: client, foci, .. })| {
            (0..).zip(clients.foci.get(foci)).map(move |(index, focus)| {
                let Focus { centre: [x, y, z], half_size: [half_x, half_y, half_z], scale, realm } = *focus;
                FocusRecord { client, index, realm, x, y, z, half_x, half_y, half_z, scale }
            })
        }));
        out.table(self.slots().flat_map(|(_, &Client { id: client, explicit, .. })| {
            (0..).zip(clients.explicit.get(explicit)).map(move |(index, &entity)| ExplicitRecord {
                client,
                index,
                entity,
            })
        }));
    }

    fn list_members(&self, roll: &Roll<'_>, out: &mut impl Listing) {
        out.table(self.slots().flat_map(|(slot, &Client { id: client, .. })| {
            let set = self.sets.get(slot);
            let record = move |row: HumanRow, divisor: u32, (state, since): (u64, f64)| MemberRecord {
                client,
                entity: roll.names.of(row),
                divisor: divisor.into(),
                state,
                since,
            };
            let standing = move |row: HumanRow| {
                let clock = set.clocks.binary_search_by_key(&row, |clock| clock.row);
                clock.map_or((state::INSIDE, 0.0), |at| (state::LINGERING, set.clocks[at].since))
            };
            let members = set
                .by_run()
                .flat_map(move |(run, rows)| rows.iter().map(move |&row| record(row, run.divisor(), standing(row))));
            members.chain(set.far.iter().map(move |&row| record(row, 0, (state::FAR, 0.0))))
        }));
    }

    fn list_regions(&self, out: &mut impl Listing) {
        let (subscriptions, numbers) = (&self.subscriptions, |cell: Cell| cell.numbers.map(write_number));
        out.table(self.slots().flat_map(|(slot, &Client { id: client, .. })| {
            self.sets.get(slot).strips.iter().map(move |&Strip { first, axis, last }| {
                let [x, y, z] = numbers(first);
                StripRecord { client, realm: first.realm, x, y, z, axis: axis as u64, last: write_number(last) }
            })
        }));
        out.table(subscriptions.regions.iter().map(|(cell, subscription)| {
            let ([x, y, z], since) = (numbers(cell), subscriptions.idle.get(cell).copied().unwrap_or(0.0));
            RegionRecord { realm: cell.realm, x, y, z, worker: write_reference(subscription.worker), since }
        }));
        out.table(subscriptions.owners.iter().map(|(cell, &worker)| {
            let [x, y, z] = numbers(cell);
            OwnerRecord { realm: cell.realm, x, y, z, worker }
        }));
        let links = subscriptions.links.iter();
        out.table(links.map(|(worker, link)| LinkRecord { worker, since: link.idle_since.unwrap_or(0.0) }));
    }
}
