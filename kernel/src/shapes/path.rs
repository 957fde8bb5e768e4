//! Whether a straight path crosses a sphere, a box or a capsule. It is scalar and in doubles, since few pairs come
//! here.

use super::axes::Axes;
use super::solid::{Form, Solid, box_measure};
use super::volume::Placed;
use crate::real::{Point, Real, difference, dot};

/// A path in the frame of a box with a skin, which all three shapes are.
struct Path {
    ends: [Point<f64>; 2],
    halves: Point<f64>,
    /// The skin and the body together.
    reach: f64,
    inclusive: bool,
    form: Form,
}

fn local<R: Real>(axes: &Axes<R>, ends: [Point<f64>; 2]) -> [Point<f64>; 2] {
    let axes = Axes(axes.0.map(|axis| axis.map(R::to_f64)));
    ends.map(|end| axes.local(end))
}

impl<R: Real> Placed<'_, R> {
    /// Whether a body is within it on the way between two offsets from its centre, but at neither of them.
    pub fn is_crossed(&self, ends: [Point<f64>; 2], body: R) -> bool {
        let path = |solid: &Solid<R>, form: Form, ends: [Point<f64>; 2]| Path {
            ends: if form == Form::Sphere { ends } else { local(&solid.axes, ends) },
            halves: solid.lengths.map(R::to_f64),
            reach: solid.skin.to_f64() + body.to_f64(),
            inclusive: self.volume.inclusive,
            form,
        };
        let Some(compound) = self.compound else {
            let path = path(&self.volume.solid, self.volume.form, ends);
            return !path.touches_at_an_end() && path.touches_on_the_way();
        };
        let ends = local(&self.volume.solid.axes, ends);
        let mut paths = (compound.parts.iter())
            .map(|part| path(&part.solid, part.form, ends.map(|end| difference(end, part.position.map(R::to_f64)))));
        !paths.clone().any(|path| path.touches_at_an_end()) && paths.any(|path| path.touches_on_the_way())
    }
}

impl Path {
    fn touches(&self, point: Point<f64>) -> bool {
        let measure: f64 = box_measure(difference(point.map(f64::abs), self.halves));
        if self.inclusive { measure <= self.reach * self.reach } else { measure < self.reach * self.reach }
    }

    fn touches_at_an_end(&self) -> bool {
        self.ends.iter().any(|&end| self.touches(end))
    }

    /// The squared distance to a box is convex, and made of one parabola for each face, edge and corner. So it is least
    /// at an end, or at the foot of one of those.
    fn touches_on_the_way(&self) -> bool {
        let (start, step) = (self.ends[0], difference(self.ends[1], self.ends[0]));
        let touches_at = |time: f64| self.touches(std::array::from_fn(|axis| start[axis] + time * step[axis]));
        let gap = |axis: usize, face: f64| face * self.halves[axis] - start[axis];
        if self.form == Form::Box {
            let (first, last) = (0..3).filter(|&axis| step[axis] != 0.0).fold((0.0, 1.0), |(first, last), axis| {
                let [a, b] = [-1.0, 1.0].map(|face| gap(axis, face) / step[axis]);
                (a.min(b).max(first), a.max(b).min(last))
            });
            if first <= last && touches_at((first + last) / 2.0) {
                return true;
            }
            if self.reach == 0.0 {
                return false;
            }
        }
        let faces = |axis: usize| match self.halves[axis] {
            0.0 => &[1.0][..],
            f64::INFINITY => &[0.0],
            _ => &[0.0, -1.0, 1.0],
        };
        let touches_nearest = |faces: Point<f64>| {
            let gaps = std::array::from_fn(|axis| if faces[axis] == 0.0 { 0.0 } else { gap(axis, faces[axis]) });
            let step = std::array::from_fn(|axis| if faces[axis] == 0.0 { 0.0 } else { step[axis] });
            let time = dot(gaps, step) / dot(step, step);
            time > 0.0 && time < 1.0 && touches_at(time)
        };
        faces(0).iter().any(|&x| faces(1).iter().any(|&y| faces(2).iter().any(|&z| touches_nearest([x, y, z]))))
    }
}
