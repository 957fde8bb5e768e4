//! One sensor against every human of a block: whom it admits, and where they stand.

use std::ops::Range;

use super::outline::{Outline, Real};
use crate::scene::{Play, Volume};

/// An admitted human that matters to a sensor in this tick.
pub(super) struct Near {
    pub id: u64,
    pub within: bool,
    pub within_margin: bool,
    /// It went through the shape since the last tick, and is outside.
    pub crossed: bool,
}

/// Where everyone was at the last tick.
#[derive(Clone, Debug)]
pub(super) struct Before {
    pub humans: Vec<[f32; 3]>,
    pub sensors: Vec<[f32; 3]>,
}

/// Tests a sensor against these rows of humans, rounding every step to `R`. With `before`, the sensor is swept.
pub(super) fn scan<R: Real>(play: &Play, before: Option<&Before>, sensor: usize, rows: Range<usize>) -> Vec<Near> {
    let Play { scene, humans, extras, .. } = play;
    let sphere = Volume::sphere(play.radii[sensor]);
    let outline = Outline::new::<R>(extras.volumes.get(sensor).unwrap_or(&sphere));
    let reach = 1.01 * (outline.reach() + scene.exit_margin + scene.body_radius.max(scene.giant_body));
    let centre = play.sensors.positions[sensor];
    let (old_humans, old_centre) =
        before.map_or((&humans.positions, centre), |before| (&before.humans, before.sensors[sensor]));

    let mut near = Vec::new();
    for (row, (&at, &old)) in rows.clone().zip(humans.positions[rows.clone()].iter().zip(&old_humans[rows])) {
        let is_far = |axis: usize| {
            let (now, then) = (at[axis] - centre[axis], old[axis] - old_centre[axis]);
            now.abs() > reach + (now - then).abs()
        };
        if is_far(0) || is_far(2) || !admits(play, sensor, row) {
            continue;
        }
        let body = extras.body_radii.get(row).copied().unwrap_or(0.0);
        let [within, within_margin] =
            [0.0, scene.exit_margin].map(|margin| outline.holds::<R>([at, centre], margin, body));
        let crossed = before.is_some() && !within && outline.is_crossed([[old, old_centre], [at, centre]], body);
        if within_margin || crossed {
            near.push(Near { id: humans.ids[row], within, within_margin, crossed });
        }
    }
    near
}

/// The tests of docs/who-counts.md. None of them changes during a scene, so nobody leaves as unauthorised.
fn admits(play: &Play, sensor: usize, human: usize) -> bool {
    let (extras, allow) = (&play.extras, play.allow[sensor]);
    (allow == 0 || play.access[human] & allow != 0)
        && extras.sensor_realms.get(sensor) == extras.human_realms.get(human)
        && extras.kinds.get(sensor).is_none_or(|&kinds| kinds == 0 || kinds >> extras.kind[human] & 1 != 0)
        && extras.owner(sensor) != Some(human)
        && extras.lists.get(sensor).is_none_or(|list| list.contains(&play.humans.ids[human]))
}
