//! Seeded worlds to measure. The same scene and seed always play out the same way.

mod catalogue;
mod extras;
mod play;
mod shapes;
mod variations;

pub use catalogue::{FEATURES, LOPSIDED, SCENES};
pub use extras::Extras;
pub use play::{Play, Population, Renewed, scatter};
use serde::{Serialize, Serializer};
pub use shapes::{Shape, Solid, Volume};
pub use variations::OUTLIER;

/// Seconds from one tick to the next.
pub const DT: f64 = 1.0 / 60.0;

/// The seed of a run that names none.
pub const DEFAULT_SEED: u64 = 1;

/// As many humans or sensors as a scene keeps when it shrinks.
const HANDFUL: u32 = 64;

/// The recipe for a world. Places and radii are uniform unless a field says otherwise, and shares are from 0 to 1.
///
/// Every human holds one of eight access bits. Half of the sensors let everyone in, and the others some of the bits.
///
/// The field names are those of the JSON output, which leaves out what no named scene or option can change.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Scene {
    /// What the command line calls it.
    pub name: &'static str,
    /// What it stands for.
    #[serde(skip)]
    pub about: &'static str,
    /// The number of humans.
    pub humans: u32,
    /// The number of sensors.
    pub sensors: u32,
    /// Whether lengths and speeds are in centimetres, instead of metres.
    pub centimetres: bool,
    /// The size of the world, or of each instance, along x, y and z. Movers turn back at its walls.
    pub world: [f32; 3],
    /// In a flat world, the axis that nobody moves along.
    #[serde(serialize_with = "axis_name")]
    pub up_axis: Option<usize>,
    /// The least and the greatest radius, giants aside.
    pub radius: [f32; 2],
    /// Sensors that are far larger than the rest.
    pub giants: Option<Giants>,
    /// Places where most of the world gathers.
    pub spots: Option<Spots>,
    /// Sensors that are not spheres. Their sizes follow from their radii.
    pub shapes: Option<Shapes>,
    /// Copies of the world, among which the humans and sensors are shared out.
    pub instances: Option<Instances>,
    /// The share of humans that move. Only they are set after the first tick.
    pub moving_humans: f64,
    /// The same for sensors.
    pub moving_sensors: f64,
    /// Each mover keeps a speed between 0 and this much a second.
    pub speed: f32,
    /// Every sensor's exit margin.
    pub exit_margin: f32,
    /// Every sensor's linger time, in seconds.
    pub linger: f64,
    /// Every sensor's dwell time, in seconds.
    #[serde(skip)]
    pub dwell: f64,
    /// Whether every sensor is swept.
    pub swept: bool,
    /// Every human's body radius.
    #[serde(skip)]
    pub body_radius: f32,
    /// If above 0, the body radius of one of them instead.
    #[serde(skip)]
    pub giant_body: f32,
    /// Whether each human is of one of eight kinds, and half of the sensors refuse one kind.
    #[serde(skip)]
    pub kinds: bool,
    /// Whether every sensor has a list, of the humans that start within 2 m of its sphere.
    #[serde(skip)]
    pub lists: bool,
    /// Whether each moving sensor follows and ignores a human, instead of being set. Not for use with instances.
    #[serde(skip)]
    pub following: bool,
    /// Whether every sensor is count-only.
    pub count_only: bool,
    /// Whether ids are spread over all 64 bits, instead of counting from 0.
    pub random_ids: bool,
    /// Whether ticks send their ids in a steady shuffled order, instead of the order in which they were added.
    pub shuffled: bool,
    /// Whether one of the humans is parked at [`OUTLIER`].
    pub outlier: bool,
    /// The share of humans that jump to a new place in each tick.
    pub teleported: f64,
    /// The share of humans that are removed and set again in each tick.
    pub renewed: f64,
    /// Ticks between the first and the timed ones, in which members gather inside the exit margins, and clocks settle.
    pub warm_up_ticks: u64,
}

/// A number would be taken for one of `PRESENCE_AXIS_*`, which count from 1.
fn axis_name<S: Serializer>(axis: &Option<usize>, serializer: S) -> Result<S::Ok, S::Error> {
    axis.map(|axis| ["x", "y", "z"][axis]).serialize(serializer)
}

/// A few sensors with radii of their own.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Giants {
    /// Their share of all sensors.
    pub share: f64,
    /// Their least and greatest radius.
    pub radius: [f32; 2],
}

/// Clusters that humans and sensors start in. Movers wander off from there, so a run of many minutes thins them out.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Spots {
    /// The share of humans, and of sensors, that start in one.
    pub share: f64,
    /// How many there are.
    pub count: u32,
    /// The standard deviation around a spot's centre.
    pub sigma: f32,
}

/// Sensors of another shape.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Shapes {
    /// Their share of all sensors.
    pub share: f64,
    /// What they look like.
    pub shape: Shape,
}

/// Instances of a dungeon. No sensor sees into another one.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Instances {
    /// How many there are.
    pub count: u32,
    /// Whether they lie in a square grid in one realm, instead of at the same coordinates in a realm each.
    pub side_by_side: bool,
}

impl Instances {
    /// The one that holds the human or sensor with this id.
    fn of(self, id: u64) -> u32 {
        (id % u64::from(self.count)) as u32
    }
}

impl Scene {
    /// Every named scene: [`SCENES`], then [`LOPSIDED`] and [`FEATURES`].
    pub fn catalogue() -> impl Iterator<Item = Self> {
        SCENES.into_iter().chain(LOPSIDED).chain(FEATURES)
    }

    /// The scene of this name.
    pub fn named(name: &str) -> Option<Self> {
        Self::catalogue().find(|scene| scene.name == name)
    }

    /// A version to try things on: as crowded, but with at most so many humans, and so many sensors. A side that has
    /// only a handful keeps them.
    #[must_use]
    pub fn shrunk_to(self, rows: u32) -> Self {
        let shrunk = self.scaled_by((f64::from(rows) / f64::from(self.humans.max(self.sensors))).min(1.0));
        let keep = |before: u32, after: u32| if before <= HANDFUL { before.min(rows) } else { after };
        Self { humans: keep(self.humans, shrunk.humans), sensors: keep(self.sensors, shrunk.sensors), ..shrunk }
    }

    /// More or less of the same: the sensors and the space grow with the humans, so that densities stay as they are.
    #[must_use]
    pub fn scaled_to(self, humans: u32) -> Self {
        self.scaled_by(f64::from(humans) / f64::from(self.humans))
    }

    fn scaled_by(self, factor: f64) -> Self {
        let scale = |count: u32| ((f64::from(count) * factor).round() as u32).max(1);
        if let Some(instances) = self.instances {
            let instances = Some(Instances { count: scale(instances.count), ..instances });
            return Self { humans: scale(self.humans), sensors: scale(self.sensors), instances, ..self };
        }
        let stretch = |factor: f64| if self.up_axis.is_some() { factor.sqrt() } else { factor.cbrt() } as f32;
        let world =
            [0, 1, 2].map(|axis| self.world[axis] * if self.up_axis == Some(axis) { 1.0 } else { stretch(factor) });
        let spots = self.spots.map(|spots| {
            let count = scale(spots.count);
            // A spot's size makes up for the rounding of their number.
            Spots { count, sigma: spots.sigma * stretch(factor * f64::from(spots.count) / f64::from(count)), ..spots }
        });
        Self { humans: scale(self.humans), sensors: scale(self.sensors), world, spots, ..self }
    }

    /// The same population in another space, which is flat if one side is at most a quarter of both others.
    #[must_use]
    pub fn in_world(self, world: [f32; 3]) -> Self {
        let up_axis = (0..3).find(|&axis| 4.0 * world[axis] <= world[(axis + 1) % 3].min(world[(axis + 2) % 3]));
        Self { world, up_axis, ..self }
    }

    /// The same, with this share of the sensors in another shape.
    #[must_use]
    pub const fn with_shapes(self, shape: Shape, share: f64) -> Self {
        Self { shapes: Some(Shapes { share, shape }), ..self }
    }

    /// Two axes that are not the up axis.
    fn level_axes(&self) -> [usize; 2] {
        match self.up_axis {
            Some(0) => [1, 2],
            Some(2) => [0, 1],
            _ => [0, 2],
        }
    }

    /// The least corner of the space that this id keeps to. Instances side by side are the greatest radius apart.
    fn corner(&self, id: u64) -> [f32; 3] {
        let mut corner = [0.0; 3];
        if let Some(instances) = self.instances.filter(|instances| instances.side_by_side) {
            let (nth, across) = (instances.of(id), instances.count.isqrt());
            for (axis, place) in self.level_axes().into_iter().zip([nth % across, nth / across]) {
                corner[axis] = place as f32 * (self.world[axis] + self.radius[1]);
            }
        }
        corner
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ten_cities_make_a_nation() {
        let (cities, nation) = (Scene::named("city").unwrap().scaled_to(10_000_000), Scene::named("nation").unwrap());
        assert_eq!(cities.sensors, nation.sensors);
        assert!((0..3).all(|axis| (cities.world[axis] - nation.world[axis]).abs() < 1.0), "{:?}", cities.world);
    }

    #[test]
    fn a_shrunk_scene_keeps_its_handful() {
        let sizes = ["base", "city", "triggers", "zones"].map(|name| Scene::named(name).unwrap().shrunk_to(2000));
        assert_eq!(sizes.map(|scene| [scene.humans, scene.sensors]), [[64, 1000], [2000, 200], [64, 2000], [2000, 8]]);
    }

    #[test]
    fn a_world_is_flat_along_its_thin_side() {
        for scene in SCENES {
            assert_eq!(scene.in_world(scene.world), scene);
        }
        assert_eq!(SCENES[0].in_world([500.0, 500.0, 10.0]).up_axis, Some(2));
    }
}
