//! Names the pairs that entered and left, and sorts them.

use super::tally::Tally;
use crate::error::Result;
use crate::lanes::Float;
use crate::parallel::Sink;
use crate::scan::{Change, Findings, Leave};
use crate::space::{Cells, Scene};
use crate::storage::{Array, Buffer, bits};
use crate::tables::{HumanRow, Layer, SensorRow};

#[derive(Clone, Copy)]
pub(super) struct Event {
    pub human: u64,
    /// The sensor's place among those of its layer, by id.
    pub rank: u32,
    pub layer: Layer,
    pub reason: u8,
}

impl Event {
    fn order(&self) -> u128 {
        u128::from(self.layer.0) << 96 | u128::from(self.rank) << 64 | u128::from(self.human)
    }
}

/// Each list ascends by layer, sensor id and human id. No pair is in one twice.
#[derive(Default)]
pub(super) struct Events {
    enters: Buffer<Event>,
    leaves: Buffer<Event>,
}

impl Events {
    pub fn collect<R: Float>(
        &mut self,
        scene: &Scene<'_, R>,
        cells: &Cells<R>,
        findings: &Findings,
        tallies: &Array<SensorRow, Tally>,
    ) -> Result {
        let (humans, sensors) = (&scene.humans.registry, &scene.sensors.registry);
        let event = |sensor: SensorRow, human: HumanRow, reason: u32| Event {
            human: humans.id(human),
            rank: tallies[sensor].rank.expect("it is enrolled"),
            layer: sensors.layer(sensor),
            reason: reason as u8,
        };
        let enter_count = usize::try_from(findings.enters).unwrap_or(usize::MAX);
        self.clear();
        self.enters.reserve(enter_count)?;
        self.leaves.reserve(findings.leaves.len())?;

        let (enters, leaves) = (Sink::new(&mut self.enters), Sink::new(&mut self.leaves));
        // Ids and ranks lie all over their tables, so each job first starts loading them all.
        let prefetch = |sensor: SensorRow, human: HumanRow| {
            humans.prefetch_id(human);
            tallies.prefetch(sensor);
        };
        scene.workers.share(enter_count.saturating_mul(40), findings.changes.chunks(64), |jobs| {
            let mut enters = enters.batch();
            for changes in jobs {
                let pairs = changes.iter().flat_map(|&Change { cell, sensor, entering, .. }| {
                    bits(entering).map(move |lane| (sensor, cells.blocks[cell].rows[lane]))
                });
                pairs.clone().take(64).for_each(|(sensor, human)| prefetch(sensor, human));
                pairs.for_each(|(sensor, human)| enters.push(event(sensor, human, 0)));
            }
        });
        scene.workers.share(findings.leaves.len().saturating_mul(40), findings.leaves.chunks(64), |jobs| {
            let mut leaves = leaves.batch();
            for job in jobs {
                job.iter().for_each(|leave| prefetch(leave.sensor, leave.human));
                job.iter().for_each(|&Leave { sensor, human, reason }| leaves.push(event(sensor, human, reason)));
            }
        });
        enters.finish().and(leaves.finish())?;

        scene.workers.sort_by_key(&mut self.enters, Event::order);
        scene.workers.sort_by_key(&mut self.leaves, Event::order);
        Ok(())
    }

    pub fn clear(&mut self) {
        self.enters.clear();
        self.leaves.clear();
    }

    /// One layer's enters and leaves.
    pub fn of(&self, layer: Layer) -> [&[Event]; 2] {
        [&self.enters, &self.leaves].map(|events| {
            let events = &events[events.partition_point(|event| event.layer < layer)..];
            &events[..events.partition_point(|event| event.layer == layer)]
        })
    }

    pub fn bytes(&self) -> usize {
        self.enters.bytes() + self.leaves.bytes()
    }
}
