//! The sweeps of `docs/shapes.md`, which are always in doubles.

use presence::{PRESENCE_SHAPE_BOX, PRESENCE_SHAPE_SPHERE};

use super::geometry::{Solid, Volume, dot, is_within, minus};

/// The middle of the way through a box.
fn middle(h: [f64; 3], a: [f64; 3], v: [f64; 3]) -> Option<f64> {
    let (mut first, mut last) = (0.0_f64, 1.0_f64);
    for axis in (0..3).filter(|&axis| v[axis] != 0.0) {
        let (one, other) = ((-h[axis] - a[axis]) / v[axis], (h[axis] - a[axis]) / v[axis]);
        (first, last) = (first.max(one.min(other)), last.min(one.max(other)));
    }
    (first <= last).then(|| (first + last) / 2.0)
}

/// Whether `test` holds at the nearest approach to any face, edge or corner of a box.
fn any_approach(h: [f64; 3], a: [f64; 3], v: [f64; 3], test: impl Fn(f64) -> bool) -> bool {
    let choices = [0, 1, 2].map(|axis| [(-h[axis] - a[axis], v[axis]), (h[axis] - a[axis], v[axis]), (0.0, 0.0)]);
    let allowed = |axis: usize| match h[axis] {
        0.0 => &choices[axis][..1],
        f64::INFINITY => &choices[axis][2..],
        _ => &choices[axis][..],
    };
    for x in allowed(0) {
        for y in allowed(1) {
            for z in allowed(2) {
                let (g, u) = ([x.0, y.0, z.0], [x.1, y.1, z.1]);
                let t = dot(g, u) / dot(u, u);
                if t > 0.0 && t < 1.0 && test(t) {
                    return true;
                }
            }
        }
    }
    false
}

fn is_on_the_way(solid: &Solid<f64>, a: [f64; 3], b: [f64; 3], body: f64, inclusive: bool) -> bool {
    let (v, r) = (minus(b, a), solid.skin + body);
    let is_within_at =
        |t: f64| is_within(solid.measure([a[0] + t * v[0], a[1] + t * v[1], a[2] + t * v[2]]), r, inclusive);
    (solid.shape == PRESENCE_SHAPE_BOX && middle(solid.half, a, v).is_some_and(is_within_at))
        || ((r > 0.0 || solid.shape == PRESENCE_SHAPE_SPHERE) && any_approach(solid.half, a, v, is_within_at))
}

impl Volume<f64> {
    /// Whether a human that went `from` one place relative to the sensor `to` another was within it only in between.
    pub(super) fn is_crossed(&self, from: [f64; 3], to: [f64; 3], body: f64) -> bool {
        let (a, b) = (self.local(from), self.local(to));
        self.solids.iter().any(|solid| is_on_the_way(solid, solid.local(a), solid.local(b), body, self.inclusive))
            && !self.holds(from, 0.0, body)
            && !self.holds(to, 0.0, body)
    }
}
