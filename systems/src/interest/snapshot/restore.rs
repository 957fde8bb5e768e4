//! Builds the state from a section. What a host could have set goes through the set calls, and so meets their checks.

use std::iter::Peekable;

use presence_kernel::toolkit::{Buffer, HumanRow, Reader, Record, Roll, blame, corrupt};
use presence_kernel::{Column, Error, Result};

use super::records::*;
use crate::conventions::NO_ID;
use crate::interest::clients::{Focus, Slot};
use crate::interest::regions::{Link, Strip, Subscription};
use crate::interest::rows::{Clients, Entities};
use crate::interest::sets::{Beat, Clock, Draft, Holding, Member, Scratch, merge};
use crate::interest::system::{History, InterestSystem};

fn invalid<T: Record>() -> Error {
    corrupt(format_args!("its {} have a value that no call or tick could give them", T::NAME))
}

fn only<T: Record>(is_good: bool) -> Result {
    if is_good { Ok(()) } else { Err(invalid::<T>()) }
}

/// The next record of a table that ascends by client, if it is that client's.
fn next_of<T>(table: &mut Peekable<impl Iterator<Item = Result<T>>>, is_own: impl Fn(&T) -> bool) -> Result<Option<T>> {
    table.next_if(|record| record.as_ref().map_or(true, is_own)).transpose()
}

/// Gives one row the columns that are fields of a record.
macro_rules! row {
    ($type:ident, $record:expr; $($name:ident),*) => {
        $type::new(1).first_id($record.id)$(.$name(Column::repeat(&$record.$name)))*
    };
}

impl InterestSystem {
    pub(crate) fn read_section(&mut self, roll: &Roll<'_>, section: &mut Reader<'_>) -> Result {
        self.is_used = true;
        self.read_history(section)?;
        self.read_settings(section)?;
        self.read_entities(roll, section)?;
        section.records()?.try_for_each(|record| self.read_client(record?))?;
        self.read_wishes(section)?;
        self.read_sets(roll, section)?;
        self.read_regions(section)
    }

    fn read_history(&mut self, section: &mut Reader<'_>) -> Result {
        let mut table = section.records::<HistoryRecord>()?;
        let (Some(record), None) = (table.next().transpose()?, table.next()) else {
            return Err(invalid::<HistoryRecord>());
        };
        let HistoryRecord { ticks, clock, counted_at, resynced_at, shift_x, shift_y, shift_z } = record;
        self.history = History { ticks, clock, counted_at, shifts: [shift_x, shift_y, shift_z] };
        self.subscriptions.resynced_at = resynced_at;
        only::<HistoryRecord>(
            (0.0..1e300).contains(&clock) && self.history.shifts.iter().all(|shift| shift.is_finite()),
        )
    }

    fn read_settings(&mut self, section: &mut Reader<'_>) -> Result {
        let mut values = [f64::NAN; SETTINGS];
        for record in section.records()? {
            let SettingRecord { index, value } = record?;
            *values.get_mut(index.try_into().unwrap_or(usize::MAX)).ok_or_else(invalid::<SettingRecord>)? = value;
        }
        let settings = read_settings(values);
        self.configure(&settings).map_err(blame)?;
        only::<SettingRecord>(write_settings(&self.settings).eq(values))?;
        // Settings that equal the defaults may still have a negative zero.
        self.settings = settings;
        Ok(())
    }

    fn read_entities(&mut self, roll: &Roll<'_>, section: &mut Reader<'_>) -> Result {
        for record in section.records::<EntityRecord>()? {
            let mut record = record?;
            [record.owner, record.carrier] = [record.owner, record.carrier].map(read_reference);
            let row = row!(Entities, record; radius, far_tier_radius, speed, priority, carrier, owner, flags);
            self.entities.set(&row, roll, None).map_err(blame)?;
        }
        for record in section.records()? {
            let RideRecord { id, carrier } = record?;
            let (row, past) = roll.find_past(id).zip(roll.find_past(carrier)).ok_or_else(invalid::<RideRecord>)?;
            self.entities.resume(row, past, roll)?;
        }
        Ok(())
    }

    fn read_client(&mut self, mut record: ClientRecord) -> Result {
        let ClientRecord { id, marks, hint_x, hint_y, hint_z, hinted_at, .. } = record;
        let (has, hint) = (|mark: u64| marks & mark != 0, [hint_x, hint_y, hint_z]);
        let [is_present, is_known, has_ended] = [mark::PRESENT, mark::KNOWN, mark::ENDED].map(has);
        let has_life = if is_known { is_present || has_ended } else { is_present && !has_ended };
        let is_stale = has(mark::STALE) || is_present && (has_ended || !is_known);
        only::<ClientRecord>(has_life && is_stale == has(mark::STALE) && marks < 2 * mark::HAS_HINTED)?;
        record.pawn = read_reference(record.pawn);
        let row = row!(
            Clients, record;
            pawn, velocity_x, velocity_y, velocity_z, scale, hint_mode, kinds, allow, require, deny
        );
        self.set_clients(&row).map_err(blame)?;
        let (slot, clients) = (self.clients.find(id)?, &mut self.clients);
        clients.rows[slot].hint = has(mark::HAS_HINT).then_some(hint);
        clients.rows[slot].hinted_at = has(mark::HAS_HINTED).then_some(hinted_at);
        clients.known.put(slot, is_known);
        clients.ended.put(slot, has_ended);
        clients.stale.put(slot, is_stale);
        if !is_present {
            clients.remove(id);
        }
        Ok(())
    }

    /// The foci and the explicit ids.
    fn read_wishes(&mut self, section: &mut Reader<'_>) -> Result {
        let (mut foci, mut table) = (Buffer::default(), section.records::<FocusRecord>()?.peekable());
        while let Some(Ok(FocusRecord { client, .. })) = table.peek().cloned() {
            foci.clear();
            while let Some(record) = next_of(&mut table, |record| record.client == client)? {
                let FocusRecord { realm, x, y, z, half_x, half_y, half_z, scale, .. } = record;
                foci.push(Focus { centre: [x, y, z], half_size: [half_x, half_y, half_z], scale, realm })?;
            }
            self.set_foci(client, &foci).map_err(blame)?;
        }
        table.next().transpose()?;

        let (mut ids, mut table) = (Buffer::default(), section.records::<ExplicitRecord>()?.peekable());
        while let Some(Ok(ExplicitRecord { client, .. })) = table.peek().cloned() {
            ids.clear();
            while let Some(record) = next_of(&mut table, |record| record.client == client)? {
                ids.push(record.entity)?;
            }
            self.clients.set_explicit(self.clients.find(client).map_err(blame)?, &ids, usize::MAX)?;
        }
        table.next().transpose().map(drop)
    }

    fn read_sets(&mut self, roll: &Roll<'_>, section: &mut Reader<'_>) -> Result {
        let mut members = section.records::<MemberRecord>()?.peekable();
        let mut strips = section.records::<StripRecord>()?.peekable();
        let (mut draft, mut joining, mut holdings) = (Draft::default(), Buffer::default(), Buffer::default());
        let beat = Beat::new(self.history.ticks).next();
        self.clients.sort()?;
        for &(id, slot) in self.clients.order().iter().filter(|&&(_, slot)| self.clients.known.contains(slot)) {
            draft.clear();
            joining.clear();
            while let Some(record) = next_of(&mut members, |record| record.client == id)? {
                let row = read_member(record, roll, &mut draft, &mut joining)?;
                holdings.push(Holding::new(row, slot, true))?;
            }
            while let Some(StripRecord { realm, x, y, z, axis, last, .. }) = next_of(&mut strips, |it| it.client == id)?
            {
                only::<StripRecord>(axis < 3)?;
                draft.strips.push(Strip {
                    first: read_cell(realm, [x, y, z])?,
                    axis: axis as usize,
                    last: read_number(last)?,
                })?;
            }
            merge((&[], &[]), (&[], &mut joining), roll.names, (&mut draft.rows, &mut draft.runs))?;
            draft.clocks.sort_unstable_by_key(|clock| clock.row);
            draft.strips.sort_unstable();
            self.sets.reserve(self.clients.rows.len(), [(slot, draft.whole())].into_iter())?;
            self.sets.replace(slot, draft.whole(), Some(0));
            self.sets.summaries[slot].due = beat.count(&draft.runs);
        }
        only::<MemberRecord>(members.next().transpose()?.is_none())?;
        only::<StripRecord>(strips.next().transpose()?.is_none())?;
        holdings.sort_unstable();
        self.holders.reserve(roll.rows(), &holdings)?;
        self.holders.apply(&holdings);
        self.stats.members = self.sets.pairs();
        Ok(())
    }

    fn read_regions(&mut self, section: &mut Reader<'_>) -> Result {
        let subscriptions = &mut self.subscriptions;
        for record in section.records()? {
            let RegionRecord { realm, x, y, z, worker, since } = record?;
            let (cell, worker) = (read_cell(realm, [x, y, z])?, read_reference(worker));
            subscriptions.regions.insert(cell, Subscription { needs: 0, worker })?;
            subscriptions.idle.insert(cell, since)?;
            subscriptions.reowned.insert(cell, ())?;
        }
        let strips = |slot: Slot| self.sets.get(slot).strips.iter().flat_map(|strip| strip.cells());
        for cell in self.clients.known.iter().flat_map(strips) {
            subscriptions.regions.get_mut(cell).ok_or_else(invalid::<StripRecord>)?.needs += 1;
            subscriptions.idle.remove(cell);
        }
        for record in section.records()? {
            let OwnerRecord { realm, x, y, z, worker } = record?;
            only::<OwnerRecord>(worker != NO_ID)?;
            subscriptions.owners.insert(read_cell(realm, [x, y, z])?, worker)?;
        }
        for record in section.records()? {
            let LinkRecord { worker, since } = record?;
            only::<LinkRecord>(worker != NO_ID)?;
            subscriptions.links.insert(worker, Link { regions: 0, idle_since: Some(since) })?;
        }
        for region in subscriptions.regions.values().iter().filter(|region| region.worker != NO_ID) {
            let link = subscriptions.links.get_mut(region.worker).ok_or_else(invalid::<RegionRecord>)?;
            *link = Link { regions: link.regions + 1, idle_since: None };
        }
        Ok(())
    }
}

fn read_member(
    record: MemberRecord,
    roll: &Roll<'_>,
    draft: &mut Draft,
    joining: &mut Buffer<Member>,
) -> Result<HumanRow> {
    let MemberRecord { entity, divisor, state, since, .. } = record;
    only::<MemberRecord>(state <= state::FAR && divisor <= i32::MAX as u64)?;
    let row = roll.find_past(entity).ok_or_else(invalid::<MemberRecord>)?;
    if state == state::FAR {
        return draft.far.push(row).map(|()| row);
    }
    draft.clocks.extend((state == state::LINGERING).then_some(Clock { row, since }))?;
    joining.push(Member::new(row, entity, divisor as u32)).map(|()| row)
}
