//! A human and a sensor as a world stores them: what the model keeps, and what the library reads back.

use presence::PRESENCE_SHAPE_SPHERE;

use crate::Shape;

pub(crate) const NEVER_PLACED: [f64; 3] = [f64::NAN, 0.0, 0.0];

/// A human's values, with lengths rounded to the world's precision.
#[derive(Clone, Copy, Debug)]
#[allow(missing_docs, reason = "the fields are those of PresenceHumans")]
pub struct Human {
    pub position: [f64; 3],
    pub access: u64,
    pub flags: u32,
    pub body_radius: f64,
    pub realm: u64,
    pub kind: u32,
}

impl Default for Human {
    fn default() -> Self {
        Self { position: NEVER_PLACED, access: 0, flags: 0, body_radius: 0.0, realm: 0, kind: 0 }
    }
}

impl Human {
    /// Whether it has any of `flags`.
    pub fn has(&self, flags: u32) -> bool {
        self.flags & flags != 0
    }
}

/// A sensor's values, with lengths rounded to the world's precision.
#[derive(Clone, Copy, Debug)]
#[allow(missing_docs, reason = "the fields are those of PresenceSensorRow")]
pub struct Sensor {
    pub position: [f64; 3],
    pub radius: f64,
    pub exit_margin: f64,
    pub linger: f64,
    pub allow: u64,
    pub require: u64,
    pub deny: u64,
    pub flags: u32,
    pub shape: u32,
    pub part_count: u32,
    pub size: [f64; 3],
    pub rotation: [f64; 4],
    pub dwell: f64,
    pub realm: u64,
    pub kinds: u64,
    pub owner: u64,
    pub offset: [f64; 3],
}

impl Default for Sensor {
    fn default() -> Self {
        Self {
            position: NEVER_PLACED,
            radius: 0.0,
            exit_margin: 0.0,
            linger: 0.0,
            allow: 0,
            require: 0,
            deny: 0,
            flags: 0,
            shape: PRESENCE_SHAPE_SPHERE,
            part_count: 0,
            size: [0.0; 3],
            rotation: Shape::UNTURNED,
            dwell: 0.0,
            realm: 0,
            kinds: 0,
            owner: 0,
            offset: [0.0; 3],
        }
    }
}

impl Sensor {
    /// Whether it has any of `flags`.
    pub fn has(&self, flags: u32) -> bool {
        self.flags & flags != 0
    }
}
