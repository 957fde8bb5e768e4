//! What a system's model stands on: the humans, the host's own sensors, the limit and the geometry.

use presence_tests::Model;

use super::*;

pub fn minus(one: [f64; 3], other: [f64; 3]) -> [f64; 3] {
    [0, 1, 2].map(|axis| one[axis] - other[axis])
}

pub fn dot(one: [f64; 3], other: [f64; 3]) -> f64 {
    (one[0] * other[0] + one[1] * other[1]) + one[2] * other[2]
}

pub fn is_somewhere(position: [f64; 3]) -> bool {
    position.iter().all(|coordinate| coordinate.abs() <= 1e18)
}

/// Whom a row admits.
#[derive(Clone, Copy, Debug, Default)]
pub struct Masks {
    pub kinds: u64,
    pub allow: u64,
    pub require: u64,
    pub deny: u64,
}

impl Masks {
    pub fn set(&mut self, name: &str, bits: u64) {
        match name {
            "kinds" => self.kinds = bits,
            "allow" => self.allow = bits,
            "require" => self.require = bits,
            "deny" => self.deny = bits,
            _ => panic!("there is no column {name}"),
        }
    }

    pub fn admit(&self, human: &Human) -> bool {
        (self.kinds == 0 || self.kinds >> human.kind & 1 != 0)
            && (self.allow == 0 || human.access & self.allow != 0)
            && human.access & self.require == self.require
            && human.access & self.deny == 0
    }
}

#[derive(Debug)]
pub struct Stage {
    pub kernel: Model,
    pub max_pairs: u64,
    /// Whether a world may have been restored, and so have lost its lists, since they were made.
    pub is_rewound: bool,
    pub tally: Tally,
}

impl Stage {
    pub fn new(precision: Precision) -> Self {
        Self { kernel: Model::new(precision), max_pairs: u64::MAX, is_rewound: false, tally: Tally::default() }
    }

    /// Makes any call of the core but a tick.
    pub fn call(&mut self, call: &Call) -> Result<(), PresenceStatus> {
        match *call {
            Call::SetMaxPairs(most) => self.max_pairs = if most == 0 { u64::MAX } else { most },
            _ => _ = self.kernel.call(call)?,
        }
        Ok(())
    }

    /// Ticks, unless the host's sensors and the system's own `members` would pass the limit together.
    pub fn tick(&mut self, dt: f64, members: usize) -> Result<(), PresenceStatus> {
        if self.kernel.pairs_after(dt) + members as u64 > self.max_pairs {
            self.note("too many members", true);
            return Err(LIMIT);
        }
        self.is_rewound = false;
        self.kernel.call(&Call::Tick(dt)).map(drop)
    }

    /// The humans that are enabled and somewhere, ascending.
    pub fn present(&self) -> Vec<(u64, Human)> {
        let humans = self.kernel.ids(Humans).into_iter().map(|id| (id, self.kernel.human(id).unwrap()));
        humans.filter(|(_, human)| !human.has(PRESENCE_HUMAN_DISABLED) && is_somewhere(human.position)).collect()
    }

    /// How the distance to a human's body compares with a radius, with every step in the world's precision.
    pub fn compare(&self, centre: [f64; 3], radius: f64, human: &Human) -> Option<std::cmp::Ordering> {
        let round = |value| self.kernel.precision().round(value);
        let [x, y, z] = minus(human.position, centre).map(|along| round(round(along) * round(along)));
        let reach = round(round(radius) + human.body_radius);
        round(round(x + y) + z).partial_cmp(&round(reach * reach))
    }

    pub fn shifted(&self, position: [f64; 3], offset: [f64; 3]) -> [f64; 3] {
        let moved = [0, 1, 2].map(|axis| self.kernel.precision().round(position[axis] + offset[axis]));
        if is_somewhere(position) { moved } else { position }
    }

    /// Notes that a rule was reached, if it was.
    pub fn note(&mut self, effect: &'static str, has_happened: bool) {
        self.tally.effects.extend(has_happened.then_some(effect));
    }
}
