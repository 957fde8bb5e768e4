//! A shape's edges as line segments, for debug drawing. It takes no sines, so they are the same on every machine.

use super::axes::Axes;
use super::solid::Form;
use crate::input::Shape;
use crate::real::{Point, difference, dot};

/// The cosines of a quarter turn in eight steps.
const QUARTER: [f64; 9] = {
    let half = std::f64::consts::FRAC_1_SQRT_2;
    [1.0, 0.980_785_280, 0.923_879_533, 0.831_469_612, half, 0.555_570_233, 0.382_683_432, 0.195_090_322, 0.0]
};
const STEPS: usize = 32;

/// A longer length reaches past both ends of any world.
const ENDLESS: f64 = 4e18;

/// The cosine and the sine after so many steps round a circle.
fn around(step: usize) -> [f64; 2] {
    let (cosine, sine) = (QUARTER[step % 8], QUARTER[8 - step % 8]);
    [[cosine, sine], [-sine, cosine], [-cosine, -sine], [sine, -cosine]][step / 8 % 4]
}

/// A place and a rotation, as seen from the world.
#[derive(Clone, Copy)]
pub(crate) struct Frame {
    origin: Point<f64>,
    axes: [Point<f64>; 3],
}

impl Frame {
    pub fn new(origin: Point<f64>, rotation: [f64; 4]) -> Self {
        Self { origin, axes: Axes::new(rotation).0 }
    }

    /// That of a shape that is placed in this one. A sphere stays upright.
    pub fn of(&self, shape: &Shape<'_>) -> Self {
        let turned = || Axes::new(shape.rotation).0.map(|axis| self.turned(axis));
        let axes = if shape.shape == Shape::SPHERE { Axes::identity().0 } else { turned() };
        Self { origin: self.outside(shape.position), axes }
    }

    fn turned(&self, offset: Point<f64>) -> Point<f64> {
        std::array::from_fn(|along| dot(self.axes.map(|axis| axis[along]), offset))
    }

    fn outside(&self, point: Point<f64>) -> Point<f64> {
        let offset = self.turned(point);
        std::array::from_fn(|axis| self.origin[axis] + offset[axis])
    }
}

/// Draws one shape in its frame.
pub(crate) struct Pen<'a> {
    pub frame: Frame,
    /// An endless side is cut off `range` to either side of `eye`, or at the shape's own size if that is more.
    pub eye: Point<f64>,
    pub range: f64,
    pub out: &'a mut dyn FnMut([Point<f64>; 2]),
}

impl Pen<'_> {
    /// `edges` are those of a prism's polygon.
    pub fn draw(&mut self, shape: &Shape<'_>, edges: impl Iterator<Item = [[f64; 2]; 2]>) {
        let (radius, [width, height, depth]) = (shape.radius, shape.size);
        let ends = self.span(shape, 1, height);
        match Form::new(shape.shape).expect("it was checked") {
            Form::Sphere | Form::Capsule if radius > ENDLESS => {}
            Form::Sphere => self.capsule(radius, [0.0; 2]),
            Form::Capsule => self.capsule(radius, ends),
            Form::Box => self.cuboid(self.span(shape, 0, width), ends, self.span(shape, 2, depth)),
            Form::Cylinder if radius > ENDLESS => {
                self.cuboid(self.span(shape, 0, radius), ends, self.span(shape, 2, radius));
            }
            Form::Cylinder => self.tube([radius; 2], ends),
            Form::Cone => self.tube([0.0, radius], [0.0, height]),
            Form::Prism => edges.for_each(|edge| self.wall(edge, ends)),
        }
    }

    /// The two ends of a whole length along an axis.
    fn span(&self, shape: &Shape<'_>, axis: usize, length: f64) -> [f64; 2] {
        if length <= ENDLESS {
            return [-0.5 * length, 0.5 * length];
        }
        let lengths = shape.size.into_iter().chain([shape.radius, self.range]);
        let reach = lengths.filter(|&length| length <= ENDLESS).fold(0.0, f64::max);
        // Nothing else gives a scale.
        let reach = if reach > 0.0 { reach } else { 1.0 };
        let middle = dot(self.frame.axes[axis], difference(self.eye, self.frame.origin));
        [middle - reach, middle + reach]
    }

    fn line(&mut self, from: Point<f64>, to: Point<f64>) {
        if from != to {
            (self.out)([from, to].map(|point| self.frame.outside(point)));
        }
    }

    fn arc(&mut self, steps: std::ops::Range<usize>, point: impl Fn([f64; 2]) -> Point<f64>) {
        steps.for_each(|step| self.line(point(around(step)), point(around(step + 1))));
    }

    /// A ring at each end, and four lines between them.
    fn tube(&mut self, radii: [f64; 2], ends: [f64; 2]) {
        let on = |end: usize, [x, z]: [f64; 2]| [x * radii[end], ends[end], z * radii[end]];
        for end in 0..if ends[0] == ends[1] { 1 } else { 2 } {
            self.arc(0..STEPS, |turn| on(end, turn));
        }
        (0..STEPS).step_by(STEPS / 4).map(around).for_each(|turn| self.line(on(0, turn), on(1, turn)));
    }

    fn capsule(&mut self, radius: f64, [low, high]: [f64; 2]) {
        self.tube([radius; 2], [low, high]);
        for (steps, end) in [(0..STEPS / 2, high), (STEPS / 2..STEPS, low)] {
            self.arc(steps.clone(), |[x, y]| [x * radius, end + y * radius, 0.0]);
            self.arc(steps, |[z, y]| [0.0, end + y * radius, z * radius]);
        }
    }

    fn cuboid(&mut self, [left, right]: [f64; 2], ends: [f64; 2], [near, far]: [f64; 2]) {
        let corners = [[left, near], [right, near], [right, far], [left, far]];
        (0..4).for_each(|corner| self.wall([corners[corner], corners[(corner + 1) % 4]], ends));
    }

    /// An edge of a polygon at both ends, and the upright at its start.
    fn wall(&mut self, [[x, z], [next_x, next_z]]: [[f64; 2]; 2], [low, high]: [f64; 2]) {
        self.line([x, low, z], [next_x, low, next_z]);
        self.line([x, high, z], [next_x, high, next_z]);
        self.line([x, low, z], [x, high, z]);
    }
}
