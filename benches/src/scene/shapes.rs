//! Sensors that are not spheres. Each stands in for a sphere, and holds about as many humans in a flat world.

use std::f32::consts::TAU;

use fastrand::Rng;
use presence::*;
use serde::Serialize;

const UNTURNED: [f32; 4] = [0.0, 0.0, 0.0, 1.0];

/// What a scene's sensors look like. They are turned at random about any axis, unless they say otherwise.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Shape {
    Box,
    /// Turned only about y.
    UprightBox,
    Capsule,
    Cylinder,
    /// Infinite along y, and not turned.
    TallCylinder,
    Cone,
    /// Of 8 vertices, and mostly concave.
    Prism,
    /// A compound in the form of an L.
    TwoBoxes,
}

/// One sensor's shape.
#[derive(Clone, Debug)]
pub struct Volume {
    /// What its row says. For a compound, only the rotation matters.
    pub own: Solid,
    /// Empty unless it is a compound.
    pub parts: Vec<Solid>,
}

/// The fields of [`PresenceShape`], as a game would hold them.
#[derive(Clone, Debug)]
pub struct Solid {
    pub shape: u32,
    pub position: [f32; 3],
    pub radius: f32,
    pub size: [f32; 3],
    pub rotation: [f32; 4],
    pub vertices: Vec<[f32; 2]>,
}

impl Solid {
    fn new(shape: u32, radius: f32, size: [f32; 3]) -> Self {
        Self { shape, position: [0.0; 3], radius, size, rotation: UNTURNED, vertices: Vec::new() }
    }
}

impl Volume {
    /// A plain sensor.
    pub fn sphere(radius: f32) -> Self {
        Self { own: Solid::new(PRESENCE_SHAPE_SPHERE, radius, [0.0; 3]), parts: Vec::new() }
    }

    /// Whether it is one.
    pub fn is_sphere(&self) -> bool {
        self.own.shape == PRESENCE_SHAPE_SPHERE && self.parts.is_empty()
    }
}

impl Shape {
    /// What a report calls several of them.
    pub fn plural(self) -> &'static str {
        match self {
            Self::Box => "boxes",
            Self::UprightBox => "upright boxes",
            Self::Capsule => "capsules",
            Self::Cylinder => "cylinders",
            Self::TallCylinder => "infinitely tall cylinders",
            Self::Cone => "cones",
            Self::Prism => "prisms of 8 vertices",
            Self::TwoBoxes => "compounds of 2 boxes",
        }
    }

    /// Its mean length, in radii of the sphere that it stands in for. These give `city` the same number of members.
    fn scale(self) -> f32 {
        match self {
            Self::Box => 1.67,
            Self::UprightBox => 1.73,
            Self::Capsule => 1.48,
            Self::Cylinder => 1.76,
            Self::TallCylinder => 1.83,
            Self::Cone => 3.86,
            Self::Prism => 2.26,
            Self::TwoBoxes => 1.9,
        }
    }

    /// Each of its lengths is from half of the mean to one and a half times it.
    pub(super) fn instead_of(self, radius: f32, rng: &mut Rng) -> Volume {
        let [x, y, z] = [(); 3].map(|()| self.scale() * radius * (0.5 + rng.f32()));
        let round = |shape, height| Solid::new(shape, x / 2.0, [0.0, height, 0.0]);
        let block = |size, position| Solid { position, ..Solid::new(PRESENCE_SHAPE_BOX, 0.0, size) };
        let mut volume = Volume::sphere(radius);
        match self {
            Self::Box | Self::UprightBox => volume.own = block([x, y, z], [0.0; 3]),
            Self::Capsule => volume.own = round(PRESENCE_SHAPE_CAPSULE, y),
            Self::Cylinder => volume.own = round(PRESENCE_SHAPE_CYLINDER, y),
            Self::TallCylinder => volume.own = round(PRESENCE_SHAPE_CYLINDER, f32::INFINITY),
            Self::Cone => volume.own = round(PRESENCE_SHAPE_CONE, y),
            Self::Prism => {
                let vertex = |nth: u8| polar(x / 4.0 * (1.0 + rng.f32()), f32::from(nth) / 8.0);
                let vertices = (0..8).map(vertex).collect();
                volume.parts = vec![Solid { vertices, ..Solid::new(PRESENCE_SHAPE_PRISM, 0.0, [0.0, y, 0.0]) }];
            }
            Self::TwoBoxes => {
                volume.parts =
                    vec![block([x, y, z / 2.0], [0.0, 0.0, -z / 4.0]), block([x / 2.0, y, z], [-x / 4.0, 0.0, 0.0])];
            }
        }
        volume.own.rotation = match self {
            Self::TallCylinder => UNTURNED,
            Self::UprightBox => {
                let [w, y] = polar(1.0, rng.f32());
                [0.0, y, 0.0, w]
            }
            _ => any_rotation(rng),
        };
        volume
    }
}

/// Shoemake's method, for which every rotation is as likely as any other.
fn any_rotation(rng: &mut Rng) -> [f32; 4] {
    let split = rng.f32();
    let [[x, y], [z, w]] = [split, 1.0 - split].map(|share| polar(share.sqrt(), rng.f32()));
    [x, y, z, w]
}

fn polar(length: f32, turns: f32) -> [f32; 2] {
    let (sin, cos) = (TAU * turns).sin_cos();
    [length * cos, length * sin]
}
