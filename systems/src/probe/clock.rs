//! When a line is due.

use crate::time::{LONGEST_STEP, TOLERANCE};

#[derive(Default)]
pub(super) struct Clock {
    pub now: f64,
    /// How much of the present interval has passed.
    waited: f64,
}

impl Clock {
    /// Says whether a line is due.
    pub fn advance(&mut self, dt: f64, interval: f64) -> bool {
        let step = dt.min(LONGEST_STEP);
        self.now += step;
        self.waited += step;
        let late = self.waited - interval;
        if late < -interval * TOLERANCE {
            return false;
        }
        // Making up for lateness keeps the beat. After a hitch it would crowd three lines into a moment in which an
        // entity rightly lingers, and call that stuck.
        self.waited = if late > interval * TOLERANCE && late < interval / 2.0 { late } else { 0.0 };
        true
    }
}
