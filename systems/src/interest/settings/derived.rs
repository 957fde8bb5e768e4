//! What follows from settings. The public methods correct them first, and the others take that as done.

use presence_kernel::toolkit::in_default_float_mode;

use super::values::{Priority, Settings, Tiers};
use crate::vectors::{largest, length, shortened};

/// A chunk that has fewer seconds than this to load deserves a warning.
const SHORT_LEAD: f64 = 4.0;

/// What follows from settings, for the size of the chunks that clients load.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Derived {
    /// Beyond this a member lingers.
    pub exit_radius: f64,
    /// Within this a region is needed.
    pub subscribe_radius: f64,
    /// Seconds from one evaluation of a client to the next.
    pub eval_interval: f64,
    /// The chunks on each side of a focus's in which a member can stand.
    pub near_cells: u32,
    /// Those and the margin.
    pub chunk_ring: u32,
    /// How long a chunk at the edge of the ring has to load. It may be infinite.
    pub chunk_load_lead_seconds: f64,
    /// Whether that is under 4, which deserves a warning.
    pub is_lead_short: bool,
    /// The chunks around all foci of a client, from 64 to 4096.
    pub max_container_rows: u32,
}

impl Settings {
    /// For chunks of a size, and a margin of further chunks.
    pub fn derive(&self, content_cell: f64, margin: i32) -> Derived {
        in_default_float_mode(|| self.corrected().derived(content_cell, margin))
    }

    /// The way from a pawn to its lead focus, or zeros if it has none.
    pub fn lead_offset(&self, velocity: [f64; 3]) -> [f64; 3] {
        in_default_float_mode(|| self.corrected().lead(velocity).unwrap_or_default())
    }

    /// A priority's radii and divisors.
    pub fn tiers_for(&self, priority: Priority) -> Tiers {
        self.corrected().tiers(priority)
    }

    /// A divisor as it is capped for an entity's speed, when a tick lasts so many seconds.
    pub fn cap_for_speed(&self, divisor: i32, speed: f64, tick: f64) -> i32 {
        in_default_float_mode(|| self.corrected().capped(divisor, speed, tick))
    }

    pub(crate) fn exit_radius(&self) -> f64 {
        self.radius + self.exit_margin
    }

    pub(crate) fn subscribe_radius(&self) -> f64 {
        self.exit_radius() + self.subscribe_margin
    }

    pub(crate) fn eval_interval(&self) -> f64 {
        1.0 / self.eval_hz
    }

    fn derived(&self, cell: f64, margin: i32) -> Derived {
        let reach = self.exit_radius() + self.max_focus_speed * (self.linger_seconds + self.eval_interval());
        let reached = if cell > 0.0 { (reach / cell).ceil() as i32 } else { 0 };
        let near_cells = reached.max(self.client_load_radius_cells).max(0);
        let ring = near_cells.saturating_add(margin.max(0));
        let is_timed = self.max_focus_speed > 0.0 && cell > 0.0;
        let lead =
            if is_timed { (f64::from(ring) * cell - reach).max(0.0) / self.max_focus_speed } else { f64::INFINITY };
        let around = (2 * near_cells as u32 + 1).saturating_pow(if self.planar { 2 } else { 3 });
        Derived {
            exit_radius: self.exit_radius(),
            subscribe_radius: self.subscribe_radius(),
            eval_interval: self.eval_interval(),
            near_cells: near_cells as u32,
            chunk_ring: ring as u32,
            chunk_load_lead_seconds: lead,
            is_lead_short: lead < SHORT_LEAD,
            max_container_rows: around.saturating_mul(self.max_foci as u32).clamp(64, 4096),
        }
    }

    pub(crate) fn lead(&self, mut velocity: [f64; 3]) -> Option<[f64; 3]> {
        if self.planar {
            velocity[self.up_axis as usize] = 0.0;
        }
        let offset = velocity.map(|part| part * self.focus_lead_seconds);
        if length(offset) == f64::INFINITY && velocity.iter().all(|part| part.is_finite()) {
            let largest = largest(&velocity);
            let way = velocity.map(|part| part / largest);
            return Some(way.map(|part| part * (self.max_radius / length(way))));
        }
        let is_lead = length(offset) > self.exit_margin && length(offset).is_finite();
        is_lead.then(|| shortened(offset, self.max_radius).unwrap_or(offset))
    }

    pub(crate) fn tiers(&self, priority: Priority) -> Tiers {
        let Self { near_radius, far_radius, mid_divisor: mid, far_divisor: far, .. } = *self;
        let (given, [near_divisor, mid_divisor, far_divisor]) = match priority {
            Priority::Normal => (None, [1, mid, far]),
            Priority::High => (self.high, [1, 1, mid]),
            Priority::Low => (self.low, [mid, far, far]),
            Priority::Background => (self.background, [mid, 0, 0]),
        };
        given.unwrap_or(Tiers { near_radius, far_radius, near_divisor, mid_divisor, far_divisor })
    }

    #[inline]
    pub(crate) fn capped(&self, divisor: i32, speed: f64, tick: f64) -> i32 {
        if !(divisor > 1 && speed > 0.0 && tick > 0.0 && self.max_travel_per_update > 0.0) {
            return divisor;
        }
        // The cast rounds down, and stops at the largest number.
        divisor.min(((self.max_travel_per_update / (speed * tick) + 1e-4) as i32).max(1))
    }
}
