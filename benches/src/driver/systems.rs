//! Calls on the game systems.

use std::ffi::CStr;
use std::slice;

use presence::*;

use super::columns::{Rows, column, length};
use super::{World, outcome, whole_list};
use crate::Result;

/// The size of a device or a reaction, and whom it admits. Each has one for each row.
#[derive(Clone, Copy, Debug)]
pub struct Spheres<'a> {
    pub radii: &'a [f32],
    pub allow: &'a [u8],
}

impl World {
    /// `presence_set_humans`, which gives each row its access and marks it as an interactor.
    pub fn set_interactors(&mut self, access: &[u8]) -> Result {
        let marked: Vec<u64> = access.iter().map(|&access| u64::from(access) | PRESENCE_INTERACTOR).collect();
        let (struct_size, access) = (size_of::<PresenceHumans>() as u32, column(marked.as_ptr(), PRESENCE_U64, 0));
        let humans = PresenceHumans { struct_size, count: length(&marked), access, ..PresenceHumans::default() };
        // SAFETY: the world is live, and the column has a value of its type for every row.
        outcome("presence_set_humans", unsafe { presence_set_humans(self.raw, &humans) })
    }

    /// `presence_devices_set`.
    pub fn set_devices(&mut self, rows: Rows<'_>, spheres: Option<Spheres<'_>>) -> Result {
        let [ids, x, y, z] = rows.columns();
        let devices = PresenceDevices {
            struct_size: size_of::<PresenceDevices>() as u32,
            count: length(rows.positions),
            ids,
            x,
            y,
            z,
            setting: rows.packed(spheres.map(|spheres| spheres.radii), PRESENCE_F32),
            allow: rows.packed(spheres.map(|spheres| spheres.allow), PRESENCE_U8),
            ..PresenceDevices::default()
        };
        // SAFETY: the world is live, and each column has a value of its type for every row.
        outcome("presence_devices_set", unsafe { presence_devices_set(self.raw, &devices) })
    }

    /// `presence_devices_set_board`.
    pub fn set_board(&mut self, board: u64, devices: &[u64]) -> Result {
        // SAFETY: the world is live, and the count is at most the slice's.
        let status = unsafe { presence_devices_set_board(self.raw, board, devices.as_ptr(), length(devices)) };
        outcome("presence_devices_set_board", status)
    }

    /// `presence_devices_get_last_tick`.
    pub fn device_tick(&self) -> Result<(&[PresenceDeviceChange], &[PresenceSignal])> {
        let mut tick = PresenceDeviceTick { struct_size: size_of::<PresenceDeviceTick>() as u32, ..Default::default() };
        // SAFETY: the world is live, and the arrays last until a call that needs `&mut`.
        unsafe {
            outcome("presence_devices_get_last_tick", presence_devices_get_last_tick(self.raw, &mut tick))?;
            let changes = slice::from_raw_parts(tick.changes, tick.change_count as usize);
            Ok((changes, slice::from_raw_parts(tick.board_signals, tick.board_signal_count as usize)))
        }
    }

    /// `presence_reactions_set`. The tags are those for entering and those for leaving.
    pub fn set_reactions(&mut self, rows: Rows<'_>, values: Option<(Spheres<'_>, [&CStr; 2])>) -> Result {
        let ([ids, x, y, z], spheres) = (rows.columns(), values.map(|values| values.0));
        let [enter_tags, leave_tags] = values.map_or([std::ptr::null(); 2], |values| values.1.map(CStr::as_ptr));
        let owners: Option<Vec<u64>> = values.map(|_| (0..rows.positions.len() as u64).collect());
        let reactions = PresenceReactions {
            struct_size: size_of::<PresenceReactions>() as u32,
            count: length(rows.positions),
            ids,
            x,
            y,
            z,
            owner: rows.packed(owners.as_deref(), PRESENCE_U64),
            radius: rows.packed(spheres.map(|spheres| spheres.radii), PRESENCE_F32),
            allow: rows.packed(spheres.map(|spheres| spheres.allow), PRESENCE_U8),
            enter_tags,
            leave_tags,
            ..PresenceReactions::default()
        };
        // SAFETY: the world is live, each column has a value of its type for every row, and the texts are C strings.
        outcome("presence_reactions_set", unsafe { presence_reactions_set(self.raw, &reactions) })
    }

    /// `presence_reactions_get_last_tick`.
    pub fn actions(&self) -> Result<&[PresenceAction]> {
        let struct_size = size_of::<PresenceReactionTick>() as u32;
        let mut tick = PresenceReactionTick { struct_size, ..Default::default() };
        // SAFETY: the world is live, and the array lasts until a call that needs `&mut`.
        unsafe {
            outcome("presence_reactions_get_last_tick", presence_reactions_get_last_tick(self.raw, &mut tick))?;
            Ok(slice::from_raw_parts(tick.actions, tick.action_count as usize))
        }
    }

    /// `presence_senses_set`, with where the NPCs face in place of positions.
    pub fn set_npcs(&mut self, rows: Rows<'_>) -> Result {
        let (struct_size, count) = (size_of::<PresenceNpcs>() as u32, length(rows.positions));
        let [ids, forward_x, forward_y, forward_z] = rows.columns();
        let npcs = PresenceNpcs { struct_size, count, ids, forward_x, forward_y, forward_z, ..PresenceNpcs::default() };
        // SAFETY: the world is live, and each column has a value of its type for every row.
        outcome("presence_senses_set", unsafe { presence_senses_set(self.raw, &npcs) })
    }

    /// `presence_senses_copy_memories`.
    pub fn memories(&self, npc: u64) -> Result<Vec<PresenceMemory>> {
        whole_list("presence_senses_copy_memories", |out, capacity, count| {
            // SAFETY: the world is live, and `out` has that capacity.
            unsafe { presence_senses_copy_memories(self.raw, npc, out, capacity, count) }
        })
    }
}
