//! Which features had a part in the last tick's results, so that a test can prove that it reached them.

use std::collections::BTreeSet;

use presence::*;

use super::Model;
use crate::Shape;

impl Model {
    /// A name for each such feature.
    pub fn effects(&self) -> BTreeSet<&'static str> {
        let (last, mut effects) = (&self.last, BTreeSet::new());
        let mut note = |notes: &[(bool, &'static str)]| effects.extend(notes.iter().filter(|n| n.0).map(|n| n.1));
        let pair = |sensor: u64, human: u64| Some((last.sensors.get(&sensor)?, &last.human(human)?.row));

        for (id, sensor) in &last.sensors {
            let (is_shaped, is_counting) = (sensor.row.shape != 0, sensor.row.has(PRESENCE_SENSOR_COUNT_ONLY));
            note(&[
                (!sensor.waiting.is_empty(), "wait"),
                (sensor.count > 0 && is_counting && is_shaped, "count-only shape"),
                (sensor.count > 0 && is_counting && !sensor.parts.is_empty(), "count-only compound"),
                (sensor.count > 0 && is_counting && self.lists.contains_key(id), "count-only list"),
            ]);
        }
        for (sensor, human) in last.results.enters.iter().filter_map(|&(sensor, human)| pair(sensor, human)) {
            note(&[
                (sensor.parts.is_empty(), Shape::NAMES[sensor.row.shape as usize]),
                (sensor.parts.len() > 1, "compound"),
                (matches!(&sensor.parts[..], [part] if part.shape == PRESENCE_SHAPE_PRISM), "prism"),
                (human.body_radius > 0.0, "body"),
                (human.realm != 0, "realm"),
                (sensor.row.kinds != 0, "kinds"),
                (sensor.row.has(PRESENCE_SENSOR_FOLLOWS), "follower"),
                (sensor.row.dwell > 0.01, "dwell"),
            ]);
        }
        for &(id, human_id, reason) in &last.results.leaves {
            let Some((sensor, human)) = pair(id, human_id) else { continue };
            let (sensor, is_barred) = (&sensor.row, reason == PRESENCE_LEFT_UNAUTHORISED);
            let is_hasty = reason == PRESENCE_LEFT_OUTSIDE && sensor.linger > 0.01;
            let has_jumped = human.has(PRESENCE_HUMAN_TELEPORTED) || sensor.has(PRESENCE_SENSOR_TELEPORTED);
            note(&[
                (is_barred && sensor.has(PRESENCE_SENSOR_IGNORES_OWNER) && sensor.owner == human_id, "ignored owner"),
                (is_barred && self.lists.get(&id).is_some_and(|list| !list.contains(&human_id)), "list"),
                (is_barred && self.blocks.get(&id).is_some_and(|blocked| blocked.contains(&human_id)), "block"),
                (is_hasty && sensor.realm != human.realm, "parted realms"),
                (is_hasty && has_jumped, "teleport"),
            ]);
        }
        for (sensor, human) in last.results.passes.iter().filter_map(|&(sensor, human)| pair(sensor, human)) {
            note(&[
                (true, "pass"),
                (sensor.parts.is_empty() && sensor.row.shape == PRESENCE_SHAPE_BOX, "pass of a box"),
                (sensor.parts.is_empty() && sensor.row.shape == PRESENCE_SHAPE_CAPSULE, "pass of a capsule"),
                (sensor.parts.len() > 1, "pass of a compound"),
                (sensor.row.has(PRESENCE_SENSOR_FOLLOWS), "pass of a follower"),
                (human.body_radius > 0.0, "pass by a body"),
            ]);
        }
        effects
    }
}
