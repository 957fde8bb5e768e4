//! The manual's formulas describe the shapes that it names. The model only repeats them, so here the library meets
//! geometry that was derived in another way: quaternion products, nearest points by projection, winding angles and a
//! numerical search along each sweep. Only points that are clearly in or out are judged.

use presence_tests::{Question, Tally, for_each_seed};

use super::*;

type Point = [f64; 3];

/// How far from a surface rounding could decide.
const DOUBT: f64 = 1e-3;

fn mix(a: Point, b: Point, weights: [f64; 2]) -> Point {
    [0, 1, 2].map(|axis| a[axis] * weights[0] + b[axis] * weights[1])
}

fn dot(a: Point, b: Point) -> f64 {
    (0..3).map(|axis| a[axis] * b[axis]).sum()
}

fn distance(a: Point, b: Point) -> f64 {
    let d = mix(a, b, [1.0, -1.0]);
    dot(d, d).sqrt()
}

fn product([x, y, z, w]: [f64; 4], [i, j, k, r]: [f64; 4]) -> [f64; 4] {
    [
        w * i + x * r + y * k - z * j,
        w * j + y * r + z * i - x * k,
        w * k + z * r + x * j - y * i,
        w * r - x * i - y * j - z * k,
    ]
}

/// Undoes a shape's position, and then its rotation: q⁻¹ d q.
fn local(shape: &Shape, point: Point) -> Point {
    let ([x, y, z], q) = (mix(point, shape.position, [1.0, -1.0]), shape.rotation.unwrap_or(Shape::UNTURNED));
    let norm: f64 = q.iter().map(|number| number * number).sum();
    let [x, y, z, _] = product(product([-q[0], -q[1], -q[2], q[3]], [x, y, z, 0.0]), q);
    [x / norm, y / norm, z / norm]
}

fn to_segment(p: Point, a: Point, b: Point) -> f64 {
    let along = mix(b, a, [1.0, -1.0]);
    let t = (dot(mix(p, a, [1.0, -1.0]), along) / dot(along, along)).clamp(0.0, 1.0);
    distance(p, mix(a, along, [1.0, t]))
}

/// From a point of the plane to a polygon's outline, and negative if the outline winds around it.
fn to_polygon([u, v]: [f64; 2], polygon: &[[f64; 2]]) -> f64 {
    let (mut nearest, mut angle) = (INF, 0.0);
    for (a, b) in polygon.iter().zip(polygon.iter().cycle().skip(1)) {
        let [a, b] = [a, b].map(|corner| [corner[0] - u, corner[1] - v, 0.0]);
        nearest = nearest.min(to_segment([0.0; 3], a, b));
        angle += (a[0] * b[1] - a[1] * b[0]).atan2(dot(a, b));
    }
    if angle.abs() > 3.0 { -nearest } else { nearest }
}

/// The distance to a shape's surface, negative inside. A round shape is its cross-section through the point.
fn to_shape(shape: &Shape, point: Point) -> f64 {
    let (p, radius, [x, y, z]) = (local(shape, point), shape.radius, shape.size.map(|size| size / 2.0));
    let rectangle = |u: f64, v: f64| [[-u, -v], [u, -v], [u, v], [-u, v]];
    let extruded = |polygon: &[[f64; 2]]| match (to_polygon([p[0], p[2]], polygon), p[1].abs() - y) {
        (across, up) if across > 0.0 && up > 0.0 => across.hypot(up),
        (across, up) => across.max(up),
    };
    let section = [p[0].hypot(p[2]), p[1]];
    match shape.shape {
        PRESENCE_SHAPE_SPHERE => distance(point, shape.position) - radius,
        PRESENCE_SHAPE_BOX => extruded(&rectangle(x, z)),
        PRESENCE_SHAPE_CAPSULE => to_segment(p, [0.0, -y, 0.0], [0.0, y, 0.0]) - radius,
        PRESENCE_SHAPE_CYLINDER => to_polygon(section, &rectangle(radius, y)),
        PRESENCE_SHAPE_CONE => to_polygon(section, &[[0.0, 0.0], [radius, 2.0 * y], [-radius, 2.0 * y]]),
        _ => extruded(&shape.vertices),
    }
}

fn point(random: &mut Random, most: f64) -> Point {
    [(); 3].map(|()| random.between(-most, most))
}

fn shape(random: &mut Random, shape: u32, spread: f64) -> Shape {
    let corners = random.within(4..12);
    let corner = |index: usize| {
        let (angle, length) = (std::f64::consts::TAU * index as f64 / corners as f64, random.between(0.5, 6.0));
        [length * angle.cos(), length * angle.sin()]
    };
    let vertices = (0..corners).map(corner).collect();
    let (radius, size) = (random.between(0.3, 5.0), [(); 3].map(|()| random.between(0.2, 9.0)));
    let rotation = Some([(); 4].map(|()| random.between(-3.0, 3.0)));
    Shape { shape, position: point(random, spread), radius, size, rotation, vertices }
}

/// A sensor with its own shape, or with parts.
struct Subject {
    sensor: Shape,
    parts: Vec<Shape>,
}

impl Subject {
    /// The seed goes through the shapes below `shapes`, and a compound of them.
    fn new(random: &mut Random, seed: u64, shapes: u32) -> Self {
        let chosen = (seed % u64::from(shapes + 1)) as u32;
        let parts = match chosen {
            _ if chosen == shapes => (0..3).map(|_| random.below(shapes as usize) as u32).collect(),
            PRESENCE_SHAPE_PRISM => vec![chosen],
            _ => Vec::new(),
        };
        let sensor = shape(random, if parts.is_empty() { chosen } else { PRESENCE_SHAPE_SPHERE }, 2.0);
        Self { sensor, parts: parts.into_iter().map(|part| shape(random, part, 3.0)).collect() }
    }

    fn calls(&self) -> [Call; 2] {
        [Call::Set(self.sensor.sensor(0)), Call::SetParts(0, self.parts.clone())]
    }

    /// The distance to each part.
    fn distances(&self, point: Point) -> Vec<f64> {
        if self.parts.is_empty() {
            return vec![to_shape(&self.sensor, point)];
        }
        self.parts.iter().map(|part| to_shape(part, local(&self.sensor, point))).collect()
    }

    fn distance(&self, point: Point) -> f64 {
        self.distances(point).into_iter().fold(INF, f64::min)
    }

    /// The least distance on the way from `a` to `b`. That to one convex part is convex, so thirds can be cut off.
    fn least_distance(&self, a: Point, b: Point) -> f64 {
        let least = |part: usize| {
            let (at, mut low, mut high) = (|t: f64| self.distances(mix(a, b, [1.0 - t, t]))[part], 0.0, 1.0);
            for _ in 0..32 {
                let third = (high - low) / 3.0;
                if at(low + third) < at(high - third) { high -= third } else { low += third }
            }
            at(low)
        };
        (0..self.parts.len().max(1)).map(least).fold(INF, f64::min)
    }
}

/// Humans from id 0 on, of which half have a body.
fn humans(random: &mut Random, count: usize, spread: f64) -> (Vec<Point>, Vec<f64>, Call) {
    let points: Vec<_> = (0..count).map(|_| point(random, spread)).collect();
    let bodies: Vec<_> = (0..count).map(|_| random.between(-2.0, 2.0).max(0.0)).collect();
    let rows = Rows::range(Humans, 0, count).at(&points).with(BodyRadius, bodies.clone());
    (points, bodies, Call::Set(rows))
}

/// Expects `found` to have the humans whose gaps are clearly below 0, and none of those clearly above.
fn judge(found: &[u64], gaps: impl Iterator<Item = f64>, subject: &Subject) {
    for (id, gap) in (0..).zip(gaps).filter(|(_, gap)| gap.abs() > DOUBT) {
        let Subject { sensor, parts } = subject;
        assert_eq!(found.binary_search(&id).is_ok(), gap < 0.0, "human {id} is {gap} from {sensor:?} with {parts:?}");
    }
}

fn members(world: &World) -> Vec<u64> {
    let Ok(Answer::List(ids, _)) = world.ask(&Question::Members { sensor: 0, capacity: 10_000 }) else { panic!() };
    ids
}

#[test]
fn humans_enter_and_stay_by_their_true_distance_from_every_turned_shape() {
    const HUMANS: usize = 4000;
    let history = |seed, precision| {
        let mut random = Random::new(seed);
        let (subject, margin) = (Subject::new(&mut random, seed, 6), random.between(0.0, 4.0));
        let (points, bodies, humans) = humans(&mut random, HUMANS, 8.0);
        let gaps: Vec<f64> = (0..HUMANS).map(|id| subject.distance(points[id]) - bodies[id]).collect();
        let mut world = lone_world(precision, subject.calls().into_iter().chain([humans.clone(), Call::Tick(0.1)]));
        let enters = members(&world);
        judge(&enters, gaps.iter().copied(), &subject);

        // With infinite bodies all enter, and then only those within the margin stay.
        let swollen = Rows::range(Humans, 0, HUMANS).all(BodyRadius, INF);
        for call in [Call::Set(sensor().all(ExitMargin, margin)), Call::Set(swollen), Call::Tick(0.1), humans] {
            world.call(&call).unwrap();
        }
        world.call(&Call::Tick(0.1)).unwrap();
        judge(&members(&world), gaps.iter().map(|gap| gap - margin), &subject);
        Tally { enters: enters.len(), ..Tally::default() }
    };
    for_each_seed(70, history, |tally| assert!(tally.enters > 140 * HUMANS / 50, "{tally:?}"));
}

#[test]
fn humans_pass_when_their_true_way_touches_a_moving_sensor_only_between_its_ends() {
    const HUMANS: usize = 500;
    let history = |seed, precision| {
        let mut random = Random::new(seed);
        let subject = Subject::new(&mut random, seed, 3);
        let (starts, bodies, humans) = humans(&mut random, HUMANS, 10.0);
        let (mut ends, shift): (Vec<_>, _) =
            (starts.iter().map(|_| point(&mut random, 10.0)).collect(), point(&mut random, 9.0));
        ends[0] = starts[0];
        let swept = Call::Set(sensor().all(Flags, PRESENCE_SENSOR_SWEPT));
        // Everything is shifted as well, which must not matter.
        let shifted = |points: &[Point]| points.iter().map(|&point| mix(point, shift, [1.0, 1.0])).collect::<Vec<_>>();
        let moves =
            [sensor().at(&shifted(&[subject.sensor.position])), Rows::range(Humans, 0, HUMANS).at(&shifted(&ends))];
        let calls =
            [&subject.calls()[..], &[swept, humans, Call::Tick(0.1)], &moves.map(Call::Set), &[Call::Tick(0.1)]];
        let passes: Vec<u64> =
            lone_world(precision, calls.concat()).results().passes.iter().map(|pair| pair.1).collect();

        let gap = |id: usize| {
            let depth_at_an_end = bodies[id] - subject.distance(starts[id]).min(subject.distance(ends[id]));
            depth_at_an_end.max(subject.least_distance(starts[id], ends[id]) - bodies[id])
        };
        judge(&passes, (0..HUMANS).map(gap), &subject);
        Tally { enters: passes.len(), ..Tally::default() }
    };
    for_each_seed(16, history, |tally| assert!(tally.enters > 32 * HUMANS / 20, "{tally:?}"));
}
