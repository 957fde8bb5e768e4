//! How long a peer gets. A slow one plays only the first of the library's ticks.

use std::time::Duration;

use crate::report::milliseconds;

/// Enough to include the work that the `Bvh` does only now and then.
const LEAST_TICKS: usize = 4;

/// Where two ticks take this long, they will do.
const SLOW: Duration = Duration::from_secs(2);

/// A side is not given up before it has had this long to warm its caches.
const LEAST_TRIAL: Duration = Duration::from_millis(50);

/// A side is given up if its best tick takes this many times the other side's mean.
const HOPELESS: f64 = 1.5;

/// Whether a run with these times should play another tick. `rival_ms` is the mean of the side that went before.
pub(super) fn goes_on(times: &[Duration], allowance: Duration, rival_ms: Option<f64>) -> bool {
    let spent: Duration = times.iter().sum();
    let hopeless = |rival_ms| times.iter().all(|&time| milliseconds(time) > HOPELESS * rival_ms);
    let least_ticks = if spent < SLOW { LEAST_TICKS } else { 2 };
    (times.len() < least_ticks || spent < allowance) && !(spent >= LEAST_TRIAL && rival_ms.is_some_and(hopeless))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn ticks_played(tick_ms: u64, rival_ms: Option<f64>) -> usize {
        let times = [Duration::from_millis(tick_ms); 120];
        (1..120).find(|&played| !goes_on(&times[..played], Duration::from_secs(2), rival_ms)).unwrap_or(120)
    }

    #[test]
    fn a_slow_peer_plays_fewer_ticks() {
        assert!(goes_on(&[Duration::from_millis(1); 3], Duration::ZERO, None));
        assert_eq!([1, 100, 600, 5000].map(|tick_ms| ticks_played(tick_ms, None)), [120, 20, 4, 2]);
    }

    #[test]
    fn only_a_side_that_is_far_behind_is_given_up() {
        assert_eq!([10.0, 80.0, 500.0].map(|rival_ms| ticks_played(100, Some(rival_ms))), [1, 20, 20]);
        assert_eq!(ticks_played(10, Some(1.0)), 5);
    }
}
