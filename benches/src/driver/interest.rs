//! Calls on interest management.

use std::{ptr, slice};

use presence::*;

use super::columns::{Rows, length, optional};
use super::{World, outcome};
use crate::Result;

/// The columns of a [`PresenceEntities`]. One that is empty is absent.
#[derive(Clone, Copy, Debug, Default)]
pub struct Entities<'a> {
    pub radius: &'a [f32],
    pub far_tier_radius: &'a [f32],
    pub speed: &'a [f32],
    pub priority: &'a [u32],
    pub carrier: &'a [u64],
    pub flags: &'a [u32],
}

/// The columns of a [`PresenceClients`]. One that is empty is absent.
#[derive(Clone, Copy, Debug, Default)]
pub struct Clients<'a> {
    pub ids: &'a [u64],
    pub pawn: &'a [u64],
    pub velocity: &'a [[f32; 3]],
    pub allow: &'a [u8],
}

/// What a [`PresenceInterestTick`] has for one client.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Lists<'a> {
    pub client: u64,
    pub despawns: &'a [u64],
    pub despawn_reasons: &'a [u32],
    pub far_leaves: &'a [u64],
    pub spawns: &'a [u64],
    pub far_enters: &'a [u64],
    pub updates: &'a [u64],
    pub far_updates: &'a [u64],
}

/// `presence_interest_derive`, without a margin of chunks.
pub fn derive(settings: &PresenceInterestSettings, chunk_size: f64) -> Result<PresenceInterestDerived> {
    let struct_size = size_of::<PresenceInterestDerived>() as u32;
    let mut derived = PresenceInterestDerived { struct_size, ..Default::default() };
    // SAFETY: both pointers are from references.
    outcome("presence_interest_derive", unsafe { presence_interest_derive(settings, chunk_size, 0, &mut derived) })?;
    Ok(derived)
}

impl World {
    /// `presence_interest_configure`.
    pub fn configure_interest(&mut self, settings: &PresenceInterestSettings) -> Result {
        // SAFETY: the world is live, and the settings are from a reference.
        outcome("presence_interest_configure", unsafe { presence_interest_configure(self.raw, settings) })
    }

    /// `presence_interest_set_entities`, for the humans of a set call. Their positions are not sent.
    pub fn set_entities(&mut self, rows: Rows<'_>, values: Entities<'_>) -> Result {
        fn given<T>(values: &[T]) -> Option<&[T]> {
            (!values.is_empty()).then_some(values)
        }
        let entities = PresenceEntities {
            struct_size: size_of::<PresenceEntities>() as u32,
            count: length(rows.positions),
            ids: rows.packed(rows.ids, PRESENCE_U64),
            radius: rows.packed(given(values.radius), PRESENCE_F32),
            far_tier_radius: rows.packed(given(values.far_tier_radius), PRESENCE_F32),
            speed: rows.packed(given(values.speed), PRESENCE_F32),
            priority: rows.packed(given(values.priority), PRESENCE_U32),
            carrier: rows.packed(given(values.carrier), PRESENCE_U64),
            flags: rows.packed(given(values.flags), PRESENCE_U32),
            ..PresenceEntities::default()
        };
        // SAFETY: the world is live, and each column has a value of its type for every row.
        outcome("presence_interest_set_entities", unsafe { presence_interest_set_entities(self.raw, &entities) })
    }

    /// `presence_interest_set_clients`.
    pub fn set_clients(&mut self, Clients { ids, pawn, velocity, allow }: Clients<'_>) -> Result {
        let [_, velocity_x, velocity_y, velocity_z] = if velocity.is_empty() {
            Default::default()
        } else {
            Rows { ids: Some(ids), positions: velocity }.columns()
        };
        let clients = PresenceClients {
            struct_size: size_of::<PresenceClients>() as u32,
            count: length(ids),
            ids: optional(ids, ids, PRESENCE_U64),
            pawn: optional(ids, pawn, PRESENCE_U64),
            velocity_x,
            velocity_y,
            velocity_z,
            allow: optional(ids, allow, PRESENCE_U8),
            ..PresenceClients::default()
        };
        // SAFETY: the world is live, and each column has a value of its type for every row.
        outcome("presence_interest_set_clients", unsafe { presence_interest_set_clients(self.raw, &clients) })
    }

    /// `presence_interest_remove_clients`.
    pub fn remove_clients(&mut self, ids: &[u64]) -> Result {
        // SAFETY: the world is live, and the count is at most the slice's.
        let status = unsafe { presence_interest_remove_clients(self.raw, ids.as_ptr(), length(ids)) };
        outcome("presence_interest_remove_clients", status)
    }

    /// `presence_interest_set_foci`, with one point.
    pub fn set_focus(&mut self, client: u64, point: [f32; 3]) -> Result {
        let focus = PresenceFocus { centre: point.map(f64::from), ..PresenceFocus::default() };
        // SAFETY: the world is live, and the one focus is a local.
        let status = unsafe { presence_interest_set_foci(self.raw, client, &focus, 1, ptr::null_mut()) };
        outcome("presence_interest_set_foci", status)
    }

    /// `presence_interest_get_last_tick`.
    pub fn interest_tick(&self) -> Result<impl ExactSizeIterator<Item = Lists<'_>>> {
        let struct_size = size_of::<PresenceInterestTick>() as u32;
        let mut tick = PresenceInterestTick { struct_size, ..Default::default() };
        // SAFETY: the world is live, and the output is a local.
        outcome("presence_interest_get_last_tick", unsafe { presence_interest_get_last_tick(self.raw, &mut tick) })?;
        // SAFETY: `nth` is below the number of clients, and the arrays last until a call that needs `&mut`.
        Ok((0..tick.client_count as usize).map(move |nth| unsafe {
            let of = |lists: PresenceIdLists| part(lists.ids, lists.starts, nth);
            Lists {
                client: *tick.clients.add(nth),
                despawns: of(tick.despawns),
                despawn_reasons: part(tick.despawn_reasons, tick.despawns.starts, nth),
                far_leaves: of(tick.far_leaves),
                spawns: of(tick.spawns),
                far_enters: of(tick.far_enters),
                updates: of(tick.updates),
                far_updates: of(tick.far_updates),
            }
        }))
    }

    /// `presence_interest_get_stats`.
    pub fn interest_stats(&self) -> Result<PresenceInterestStats> {
        let struct_size = size_of::<PresenceInterestStats>() as u32;
        let mut stats = PresenceInterestStats { struct_size, ..Default::default() };
        // SAFETY: the world is live, and the output is a local.
        outcome("presence_interest_get_stats", unsafe { presence_interest_get_stats(self.raw, &mut stats) })?;
        Ok(stats)
    }
}

/// One client's part of an array.
///
/// # Safety
/// `starts` must have the entries `nth` and `nth + 1`, and `values` all between those, for the whole of `'a`.
unsafe fn part<'a, T>(values: *const T, starts: *const u64, nth: usize) -> &'a [T] {
    // SAFETY: the caller's promise.
    unsafe {
        let [start, end] = [nth, nth + 1].map(|at| *starts.add(at) as usize);
        slice::from_raw_parts(values.add(start), end - start)
    }
}
