//! A bot's own machine: its probe, and the chunks that it has loaded.
//!
//! The probe learns of an entity only when the bot's lists name it. It outlasts a reconnection, so the despawns of the
//! old connection must leave it empty, or it sees a fault in the new one.

use std::ffi::CString;

use presence::{
    PRESENCE_ENTITY_ALWAYS, PRESENCE_NO_ID, PRESENCE_PROBE_EXEMPT, PRESENCE_PROBE_FAR_TIER, PresenceProbeReport,
};

use super::land::Land;
use super::tally::Tally;
use crate::Result;
use crate::driver::{Lists, Probe, Replica};
use crate::scene::DT;

/// The probe's default.
pub(super) const CHUNK_SIZE: f32 = 64.0;

/// The server's default.
const EXIT_MARGIN: f32 = 16.0;

pub(super) struct Client {
    probe: Probe,
    allow: u8,
    /// The chunks that it loads on each side of its own.
    ring: i32,
    cell: Option<[i32; 2]>,
    chunks: Vec<[i32; 3]>,
    /// As of the last line.
    dups: u64,
}

impl Client {
    pub fn new(tag: &str, pawn: u64, allow: u8, ring: u32) -> Result<Self> {
        let mut probe = Probe::new(&CString::new(tag).expect("a tag has no NUL"))?;
        probe.set_pawn(pawn)?;
        Ok(Self { probe, allow, ring: ring as i32, cell: None, chunks: Vec::new(), dups: 0 })
    }

    /// Handles a tick's lists, in the manual's order.
    pub fn receive(&mut self, lists: Lists<'_>, land: &Land, tally: &mut Tally) -> Result {
        let mut message = |ids: &[u64], flags| {
            let replicas: Vec<_> = ids.iter().filter_map(|&id| describe(land, id, self.allow, flags)).collect();
            tally.faults.forbidden += (ids.len() - replicas.len()) as u64;
            replicas
        };
        self.probe.despawn(lists.despawns)?;
        self.probe.despawn(lists.far_leaves)?;
        let spawns = message(lists.spawns, 0);
        self.probe.spawn(&spawns)?;
        self.probe.spawn(&message(lists.far_enters, PRESENCE_PROBE_FAR_TIER))?;
        self.probe.update(&message(lists.updates, 0))?;
        self.probe.update(&message(lists.far_updates, 0))?;

        tally.deeds.spawns += spawns.len() as u64;
        tally.deeds.passenger_spawns += spawns.iter().filter(|spawn| spawn.carrier != PRESENCE_NO_ID).count() as u64;
        tally.deeds.far_enters += lists.far_enters.len() as u64;
        Ok(())
    }

    /// Loads the chunks around the bot's place, and ticks the probe. Returns its line, if it made one.
    pub fn tick(&mut self, [x, _, z]: [f32; 3], tally: &mut Tally) -> Result<Option<(PresenceProbeReport, String)>> {
        let cell @ [x, z] = [x, z].map(|coordinate| (coordinate / CHUNK_SIZE).floor() as i32);
        if self.cell.replace(cell) != Some(cell) {
            let around = |middle: i32| middle - self.ring..=middle + self.ring;
            let chunks: Vec<_> = around(x).flat_map(|x| around(z).map(move |z| [x, 0, z])).collect();
            self.probe.swap_chunks(&self.chunks, &chunks)?;
            self.chunks = chunks;
        }
        let line = self.probe.tick(DT)?;
        if let Some((report, _)) = &line {
            tally.note_line(report, std::mem::replace(&mut self.dups, report.dup_count));
        }
        Ok(line)
    }
}

/// What the server sends of an entity, unless that does not exist or must not be shown.
fn describe(land: &Land, id: u64, allow: u8, flags: u32) -> Option<Replica> {
    let row = land.row(id).filter(|&row| land.role(row).access & allow != 0)?;
    let role = land.role(row);
    let flags = flags | if role.flags & PRESENCE_ENTITY_ALWAYS == 0 { 0 } else { PRESENCE_PROBE_EXEMPT };
    Some(Replica {
        id,
        position: land.pose(row),
        carrier: land.carrier_id(row),
        exit_radius: role.radius + EXIT_MARGIN,
        flags,
    })
}
