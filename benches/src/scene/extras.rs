//! What a scene's options add to its rows.
//!
//! Every choice here follows from the seed and an id. So an option disturbs no place, heading, radius or mask, and the
//! order of the rows does not matter.

use std::collections::HashMap;

use fastrand::Rng;

use super::{Play, Volume, scatter};

/// How far beyond a sensor's radius a human may start and be on its list, in metres.
const LIST_MARGIN: f32 = 2.0;

/// Columns by row. One that the scene does not use is empty, and is never sent.
#[derive(Clone, Debug, Default)]
pub struct Extras {
    /// Each human's body radius.
    pub body_radii: Vec<f32>,
    /// Each human's realm.
    pub human_realms: Vec<u64>,
    /// Each human's kind.
    pub kind: Vec<u8>,
    /// Each sensor's shape.
    pub volumes: Vec<Volume>,
    /// Each sensor's realm.
    pub sensor_realms: Vec<u64>,
    /// The kinds that each sensor admits.
    pub kinds: Vec<u8>,
    /// The row of the human that each sensor follows and ignores, if any.
    pub owners: Vec<Option<u32>>,
    /// The ids that each sensor admits, in no order.
    pub lists: Vec<Vec<u64>>,
}

impl Extras {
    pub(super) fn new(play: &Play, seed: u64) -> Self {
        let Play { scene, humans, sensors, .. } = play;
        let chance = |topic: u64, id: u64| Rng::with_seed(scatter(scatter(scatter(seed) ^ topic) ^ id));
        let mut extras = Self::default();
        if let Some(shapes) = scene.shapes {
            let volume = |(&id, &radius)| {
                let mut rng = chance(1, id);
                if rng.f64() < shapes.share {
                    shapes.shape.instead_of(radius, &mut rng)
                } else {
                    Volume::sphere(radius)
                }
            };
            extras.volumes = sensors.ids.iter().zip(&play.radii).map(volume).collect();
        }
        if scene.body_radius > 0.0 || scene.giant_body > 0.0 {
            let giant = humans.ids.iter().min().filter(|_| scene.giant_body > 0.0);
            let body = |id| if Some(id) == giant { scene.giant_body } else { scene.body_radius };
            extras.body_radii = humans.ids.iter().map(body).collect();
        }
        if let Some(instances) = scene.instances.filter(|instances| !instances.side_by_side) {
            let realms = |ids: &[u64]| ids.iter().map(|&id| scatter(instances.of(id).into())).collect();
            (extras.human_realms, extras.sensor_realms) = (realms(&humans.ids), realms(&sensors.ids));
        }
        if scene.kinds {
            let kinds = |mut rng: Rng| if rng.bool() { 0 } else { !(1 << rng.u8(..8)) };
            extras.kind = humans.ids.iter().map(|&id| chance(2, id).u8(..8)).collect();
            extras.kinds = sensors.ids.iter().map(|&id| kinds(chance(3, id))).collect();
        }
        if scene.following {
            let mut by_id: Vec<u32> = (0..scene.humans).collect();
            by_id.sort_unstable_by_key(|&row| humans.ids[row as usize]);
            extras.owners = vec![None; sensors.ids.len()];
            for row in sensors.movers.iter().map(|&row| row as usize) {
                extras.owners[row] = chance(4, sensors.ids[row]).choice(&by_id).copied();
            }
        }
        if scene.lists {
            extras.lists = neighbours(play);
        }
        extras
    }

    /// The row of the human that the sensor of this row follows and ignores.
    pub fn owner(&self, sensor: usize) -> Option<usize> {
        Some((*self.owners.get(sensor)?)? as usize)
    }
}

/// For each sensor, the ids of those that start in it or near it. A list of strangers would leave it no members.
fn neighbours(play: &Play) -> Vec<Vec<u64>> {
    let margin = LIST_MARGIN * play.scene.metre();
    let width = play.radii.iter().copied().fold(0.0, f32::max) + margin;
    let cell = |at: [f32; 3]| [at[0], at[2]].map(|coordinate| (coordinate / width) as i64);
    let mut cells: HashMap<_, Vec<_>> = HashMap::new();
    for (&id, &at) in play.humans.ids.iter().zip(&play.humans.positions) {
        cells.entry(cell(at)).or_default().push((id, at));
    }
    let list = |(&centre, &radius): (&[f32; 3], &f32)| {
        let [x, z] = cell(centre);
        let around = (0..9).filter_map(|nth| cells.get(&[x + nth / 3 - 1, z + nth % 3 - 1])).flatten();
        let distance = |at: &[f32; 3]| (0..3).map(|axis| (at[axis] - centre[axis]).powi(2)).sum::<f32>().sqrt();
        around.filter(|(_, at)| distance(at) < radius + margin).map(|&(id, _)| id).collect()
    };
    play.sensors.positions.iter().zip(&play.radii).map(list).collect()
}
