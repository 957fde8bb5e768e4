//! What every evaluation of one tick reads, and the rules that need no more than that.

use presence_kernel::toolkit::{HumanRow, Ranger, Roll};
use presence_kernel::{Filter, left};

use super::marks::{MIDDLE, NEAR};
use super::turnover::Turnover;
use crate::interest::clients::ClientTable;
use crate::interest::entities::EntityTable;
use crate::interest::regions::Grid;
use crate::interest::sets::{Beat, Holders, Sets};
use crate::interest::settings::{Priority, Settings, Tiers};

pub(crate) struct Context<'a> {
    pub settings: &'a Settings,
    pub entities: &'a EntityTable,
    pub clients: &'a ClientTable,
    pub sets: &'a Sets,
    pub holders: &'a Holders,
    pub turnover: &'a Turnover,
    pub ranger: &'a dyn Ranger,
    pub roll: Roll<'a>,
    pub grid: Grid,
    pub beat: Beat,
    pub dt: f64,
    pub before: f64,
    pub now: f64,
}

/// The tiers of every priority, in the form in which a tick asks for them.
pub(super) struct Bands {
    pub tiers: [Tiers; 4],
    /// What the squared distance may be, for the near band and the middle one.
    edges: [[f64; 2]; 4],
}

impl Bands {
    pub fn new(Context { settings, ranger, .. }: &Context<'_>) -> Self {
        let tiers = Priority::ALL.map(|priority| settings.tiers(priority));
        Self {
            tiers,
            edges: tiers.map(|tiers| [tiers.near_radius, tiers.far_radius].map(|radius| ranger.square(radius))),
        }
    }

    #[inline]
    pub fn marks(&self, priority: Priority, distance_squared: f64) -> u8 {
        let [near, middle] = self.edges[priority as usize].map(|edge| u8::from(distance_squared <= edge));
        (near * NEAR) | (middle * MIDDLE)
    }

    #[inline]
    pub fn divisor(&self, priority: Priority, marks: u8) -> i32 {
        let tiers = &self.tiers[priority as usize];
        match marks {
            _ if marks & NEAR != 0 => tiers.near_divisor,
            _ if marks & MIDDLE != 0 => tiers.mid_divisor,
            _ => tiers.far_divisor,
        }
    }
}

impl Context<'_> {
    /// Why a client is not authorised for an entity that exists, or 0.
    #[inline]
    pub fn refusal(&self, row: HumanRow, filter: &Filter) -> u32 {
        let is_hidden_aboard = self.entities.carriers.above(row).any(|carrier| self.roll.refusal(carrier, filter) != 0);
        self.roll.refusal(row, filter) | (u32::from(is_hidden_aboard) * left::UNAUTHORISED)
    }

    /// How far an entity is relevant.
    #[inline]
    pub fn radius(&self, own: f64) -> f64 {
        if own > 0.0 { own.min(self.settings.max_radius) } else { self.settings.radius }
    }

    /// How far an entity stays in the far tier.
    #[inline]
    pub fn far_exit(&self, far_tier_radius: f64) -> f64 {
        far_tier_radius + self.settings.exit_margin.max(0.05 * far_tier_radius)
    }
}
