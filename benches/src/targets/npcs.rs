//! What a frame costs with 50,000 NPCs among the humans of `view`. A sample of them is followed by brute force.

use std::collections::BTreeMap;
use std::time::{Duration, Instant};

use super::lab::Lab;
use crate::driver::{Rows, World};
use crate::host::send_changes;
use crate::progress::begin;
use crate::report::milliseconds;
use crate::scene::{DT, Play, Scene};
use crate::{Error, Result};

/// The default settings.
const RANGE: f32 = 10.0;
const CONE: f64 = -0.8;
const INTERVAL: f64 = 0.5;
const MEMORY: f64 = 10.0;

/// Long enough for the first records to be forgotten.
const WARM_UP_TICKS: u64 = 660;

/// The means of the timed frames, and what the world holds at the end.
pub(super) struct Frame {
    pub ms: f64,
    pub npcs: usize,
    pub records: usize,
    pub memory_bytes: u64,
}

/// One sampled NPC, and when it last sensed each target.
struct Watch {
    row: usize,
    known: BTreeMap<u64, f64>,
}

impl Watch {
    /// Follows a tick by the rules of the manual.
    fn tick(&mut self, play: &Play, forward: [f32; 3], [before, now]: [f64; 2]) {
        let (id, positions) = (self.row as u64, &play.humans.positions);
        self.known.retain(|target, _| !play.renewed.ids.iter().any(|renewed| [id, *target].contains(renewed)));
        let phase = ((id + 1).wrapping_mul(0x9E37_79B9_7F4A_7C15) >> 32) as f64 / 2_f64.powi(32);
        if (now / INTERVAL + phase).floor() != (before / INTERVAL + phase).floor() {
            let (eye, largest) = (positions[self.row], forward.iter().fold(0.0, |most, part| part.abs().max(most)));
            let forward = forward.map(|part| f64::from(part) / f64::from(largest));
            let dot = |a: [f64; 3], b: [f64; 3]| (a[0] * b[0] + a[1] * b[1]) + a[2] * b[2];
            let sees = |at: &[f32; 3]| {
                let [x, y, z] = [0, 1, 2].map(|axis| at[axis] - eye[axis]);
                let offset = [0, 1, 2].map(|axis| f64::from(at[axis]) - f64::from(eye[axis]));
                (x * x + y * y) + z * z <= RANGE * RANGE
                    && (largest == 0.0
                        || dot(forward, offset) >= CONE * (dot(forward, forward) * dot(offset, offset)).sqrt())
            };
            self.known
                .extend((0..).zip(positions).filter(|&(other, at)| other != id && sees(at)).map(|it| (it.0, now)));
        }
        self.known.retain(|_, time| now - *time < MEMORY * (1.0 - 1e-6));
    }

    fn compare(&self, world: &World, tick: u64) -> Result {
        let found: Vec<u64> = world.memories(self.row as u64)?.iter().map(|memory| memory.target).collect();
        if found.iter().eq(self.known.keys()) {
            return Ok(());
        }
        let difference = format!("NPC {} knows {found:?} in place of {:?}", self.row, self.known.keys());
        Err(Error::Mismatch { judge: "brute force", tick, difference })
    }
}

/// The NPCs are a quarter as many again as the humans of `view`. Every frame sends all positions, and where each NPC
/// faces, which is the way that it walks. This share of all humans is removed and set again in each.
pub(super) fn frame(lab: &Lab, renewed: f64) -> Result<Frame> {
    let view = lab.scene("view");
    let (npcs, ticks) = (view.humans.div_ceil(4) as usize, lab.method.ticks);
    let mut play = Play::new(
        &Scene { humans: view.humans + npcs as u32, sensors: 1, moving_sensors: 0.0, renewed, ..view },
        lab.method.seed,
    );
    let mut world = World::new(lab.method.settings)?;
    world.set_humans(Rows { ids: None, positions: &play.humans.positions }, Some(&play.access))?;

    let sample = (0..npcs).step_by(npcs.div_ceil(lab.method.sample as usize));
    let mut watches: Vec<_> = sample.map(|row| Watch { row, known: BTreeMap::new() }).collect();
    let (mut forwards, mut clock, mut time) = (vec![[0.0; 3]; npcs], 0.0, Duration::ZERO);
    begin(lab.progress, "timing", WARM_UP_TICKS + ticks);
    while play.tick < WARM_UP_TICKS + ticks {
        forwards.copy_from_slice(&play.humans.positions[..npcs]);
        play.advance();
        for (forward, now) in forwards.iter_mut().zip(&play.humans.positions) {
            *forward = [0, 1, 2].map(|axis| now[axis] - forward[axis]);
        }
        let start = Instant::now();
        send_changes(&play, &mut world)?;
        world.set_npcs(Rows { ids: None, positions: &forwards })?;
        world.tick(DT)?;
        time += if play.tick > WARM_UP_TICKS { start.elapsed() } else { Duration::ZERO };

        for watch in &mut watches {
            watch.tick(&play, forwards[watch.row], [clock, clock + DT]);
            watch.compare(&world, play.tick)?;
        }
        clock += DT;
        lab.progress.inc(1);
    }
    let records = (0..npcs as u64).map(|npc| Ok(world.memories(npc)?.len())).sum::<Result<usize>>()?;
    Ok(Frame { ms: milliseconds(time) / ticks as f64, npcs, records, memory_bytes: world.stats()?.memory_bytes })
}
