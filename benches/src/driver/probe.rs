//! Calls on a client's probe.

use std::ffi::CStr;
use std::mem::offset_of;
use std::ptr;

use presence::*;

use super::columns::{column, length};
use super::outcome;
use crate::Result;

/// A row of a [`PresenceProbeReplicas`].
#[derive(Clone, Copy, Debug)]
pub struct Replica {
    pub id: u64,
    pub position: [f32; 3],
    pub carrier: u64,
    pub exit_radius: f32,
    pub flags: u32,
}

/// Owns a [`PresenceProbe`].
#[derive(Debug)]
pub struct Probe {
    raw: *mut PresenceProbe,
}

impl Probe {
    /// `presence_probe_create`, with the defaults but for the tag.
    pub fn new(tag: &CStr) -> Result<Self> {
        let struct_size = size_of::<PresenceProbeDef>() as u32;
        let (def, mut raw) =
            (PresenceProbeDef { struct_size, tag: tag.as_ptr(), ..Default::default() }, ptr::null_mut());
        // SAFETY: both pointers are to locals, and the tag is a C string.
        outcome("presence_probe_create", unsafe { presence_probe_create(&def, &mut raw) })?;
        Ok(Self { raw })
    }

    /// `presence_probe_set_pawn`.
    pub fn set_pawn(&mut self, id: u64) -> Result {
        // SAFETY: the probe is live.
        outcome("presence_probe_set_pawn", unsafe { presence_probe_set_pawn(self.raw, id) })
    }

    /// `presence_probe_spawn`.
    pub fn spawn(&mut self, replicas: &[Replica]) -> Result {
        // SAFETY: the probe is live, and each column has a value of its type for every row.
        outcome("presence_probe_spawn", unsafe { presence_probe_spawn(self.raw, &columns(replicas)) })
    }

    /// `presence_probe_update`, with only the poses and the carriers.
    pub fn update(&mut self, replicas: &[Replica]) -> Result {
        let (exit_radius, flags) = Default::default();
        let rows = PresenceProbeReplicas { exit_radius, flags, ..columns(replicas) };
        // SAFETY: the probe is live, and each column has a value of its type for every row.
        outcome("presence_probe_update", unsafe { presence_probe_update(self.raw, &rows) })
    }

    /// `presence_probe_despawn`.
    pub fn despawn(&mut self, ids: &[u64]) -> Result {
        // SAFETY: the probe is live, and the count is at most the slice's.
        outcome("presence_probe_despawn", unsafe { presence_probe_despawn(self.raw, ids.as_ptr(), length(ids)) })
    }

    /// `presence_probe_unload_chunks`, and then `presence_probe_load_chunks`.
    pub fn swap_chunks(&mut self, old: &[[i32; 3]], new: &[[i32; 3]]) -> Result {
        // SAFETY: the probe is live, and the counts are at most the slices'.
        unsafe {
            let status = presence_probe_unload_chunks(self.raw, old.as_ptr().cast(), length(old));
            outcome("presence_probe_unload_chunks", status)?;
            outcome(
                "presence_probe_load_chunks",
                presence_probe_load_chunks(self.raw, new.as_ptr().cast(), length(new)),
            )
        }
    }

    /// `presence_probe_tick`, and `presence_probe_get_report` if that made a line.
    pub fn tick(&mut self, dt: f64) -> Result<Option<(PresenceProbeReport, String)>> {
        let struct_size = size_of::<PresenceProbeReport>() as u32;
        let (mut made_line, mut report) = (0, PresenceProbeReport { struct_size, ..Default::default() });
        // SAFETY: the probe is live, the outputs are locals, and the line is a C string until the next tick.
        unsafe {
            outcome("presence_probe_tick", presence_probe_tick(self.raw, dt, &mut made_line))?;
            if made_line == 0 {
                return Ok(None);
            }
            outcome("presence_probe_get_report", presence_probe_get_report(self.raw, &mut report))?;
            Ok(Some((report, CStr::from_ptr(report.line).to_string_lossy().into_owned())))
        }
    }
}

impl Drop for Probe {
    fn drop(&mut self) {
        // SAFETY: the probe is live, and nothing borrows it any more.
        unsafe { presence_probe_destroy(self.raw) }
    }
}

fn columns(replicas: &[Replica]) -> PresenceProbeReplicas {
    let field = |offset, kind| column(replicas.as_ptr().wrapping_byte_add(offset), kind, size_of::<Replica>() as u32);
    let [x, y, z] = [0, 1, 2].map(|axis| field(offset_of!(Replica, position) + axis * size_of::<f32>(), PRESENCE_F32));
    PresenceProbeReplicas {
        struct_size: size_of::<PresenceProbeReplicas>() as u32,
        count: length(replicas),
        first_id: 0,
        ids: field(offset_of!(Replica, id), PRESENCE_U64),
        x,
        y,
        z,
        carrier: field(offset_of!(Replica, carrier), PRESENCE_U64),
        exit_radius: field(offset_of!(Replica, exit_radius), PRESENCE_F32),
        flags: field(offset_of!(Replica, flags), PRESENCE_U32),
    }
}
