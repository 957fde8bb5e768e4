//! One NPC's settings, and the rules that follow from them.

use presence_kernel::Filter;

use crate::time::{has_passed, is_turn};
use crate::vectors::{difference, dot, largest};

/// What every tick reads of an NPC.
#[derive(Clone, Copy)]
pub(super) struct Timing {
    pub interval: f64,
    pub memory: f64,
    /// The time of its oldest record, or infinity.
    pub oldest: f64,
}

/// What only a look reads, besides where the NPC faces.
#[derive(Clone, Copy)]
pub(super) struct Reach {
    pub cone: f64,
    pub range: f64,
    pub listen_range: f64,
    pub lost_range: f64,
    pub kinds: u64,
    pub allow: u64,
    pub require: u64,
    pub deny: u64,
}

impl Timing {
    pub const NEW: Self = Self { interval: 0.5, memory: 10.0, oldest: f64::INFINITY };

    /// Whether it looks in the tick that takes the clock from `before` to `now`.
    #[inline]
    pub fn looks(&self, id: u64, before: f64, now: f64) -> bool {
        is_turn(id, self.interval, before, now)
    }

    #[inline]
    pub fn forgets(&self, recorded: f64, now: f64) -> bool {
        has_passed(self.memory, recorded, now)
    }
}

impl Reach {
    pub const NEW: Self =
        Self { cone: -0.8, range: 10.0, listen_range: 10.0, lost_range: 40.0, kinds: 0, allow: 0, require: 0, deny: 0 };

    pub fn filter(&self, realm: u64) -> Filter {
        let filter = Filter::default().inclusive(true).realm(realm).kinds(self.kinds);
        filter.allow(self.allow).require(self.require).deny(self.deny)
    }

    /// Whether a place is in its vision cone, when it stands at `eye`.
    pub fn cone_from(&self, eye: [f64; 3], forward: [f64; 3]) -> impl Fn([f64; 3]) -> bool {
        let largest = largest(&forward);
        let (forward, cone) = (forward.map(|part| part / largest), self.cone);
        let (sees_all, length_squared) = (largest == 0.0 || cone == -1.0, dot(forward, forward));
        move |place| {
            let offset = difference(place, eye);
            sees_all || dot(forward, offset) >= cone * (length_squared * dot(offset, offset)).sqrt()
        }
    }
}
