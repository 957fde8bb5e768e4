//! The pairs that each kind of world tests, pinned. The scan's short cuts change no result, so nothing else shows that
//! one is no longer taken. A change of tuning may move these figures: see that they moved the right way, and copy them.

use super::costs::{humans, points, spheres, step};
use super::*;

const PEOPLE: usize = 16_000;
const PLACES: usize = 1600;
const SIDE: f64 = 500.0;

/// The shares of the humans and of the sensors that move, and how far.
const FRAMES: [([f64; 2], f64); 6] = [
    ([1.0, 0.0], 1.0),
    ([0.6, 0.0], 0.1),
    ([0.0, 0.003], 1.0),
    ([0.001, 0.0], 90.0),
    ([0.001, 0.05], 0.1),
    ([0.1, 1.0], 0.5),
];

/// The pairs tested by ticks in which all, many, few or none of the humans and sensors move.
fn pairs_tested(people: impl Fn(Rows) -> Rows, places: impl Fn(Rows) -> Rows) -> u64 {
    let (mut at, random) = ([points(1, PEOPLE, SIDE), points(2, PLACES, SIDE)], &mut Random::new(3));
    let mut world = lone_world(Precision::F32, []);
    let mut tested = step(&mut world, [people(humans(&at[0])), places(spheres(&at[1]))]).pairs_tested;
    for (shares, pace) in FRAMES.repeat(2) {
        for (points, share) in at.iter_mut().zip(shares) {
            for [x, _, z] in points {
                if random.chance(share) {
                    (*x, *z) = (*x + random.between(-pace, pace), *z + random.between(-pace, pace));
                }
            }
        }
        tested += step(&mut world, [humans(&at[0]), Rows::range(Sensors, 0, PLACES).at(&at[1])]).pairs_tested;
    }
    tested
}

fn plain(rows: Rows) -> Rows {
    rows
}

fn bodies(rows: Rows) -> Rows {
    rows.all(BodyRadius, 0.5)
}

fn boxes(rows: Rows) -> Rows {
    rows.all(Field::Shape, PRESENCE_SHAPE_BOX).with_each(Field::SIZES, &[[16.0; 3]; PLACES])
}

/// Two boxes for each capsule, so that boxes are most of some tiles and not of others.
fn assorted(rows: Rows) -> Rows {
    let shape = |row| if row % 3 == 0 { PRESENCE_SHAPE_CAPSULE } else { PRESENCE_SHAPE_BOX };
    boxes(rows).with(Field::Shape, Vec::from_iter((0..PLACES).map(shape)))
}

/// One sensor in 40 has a value, and the others have 0.
fn few_with(rows: Rows, field: Field, value: u32) -> Rows {
    rows.with(field, Vec::from_iter((0..PLACES).map(|row| if row % 40 == 0 { value } else { 0 })))
}

#[test]
fn sensors_with_members_test_the_pairs_that_are_pinned() {
    let tested = [
        pairs_tested(plain, plain),
        pairs_tested(plain, |rows| rows.all(ExitMargin, 1.0)),
        pairs_tested(bodies, plain),
        pairs_tested(plain, boxes),
        pairs_tested(plain, assorted),
    ];
    assert_eq!(tested, [2_058_060, 2_237_594, 2_136_792, 1_893_029, 1_853_918]);
}

#[test]
fn swept_sensors_test_the_pairs_that_are_pinned() {
    let swept = |rows: Rows| rows.all(Flags, PRESENCE_SENSOR_SWEPT);
    let tested = [
        pairs_tested(plain, swept),
        pairs_tested(bodies, swept),
        pairs_tested(plain, |rows| swept(assorted(rows))),
        pairs_tested(plain, |rows| few_with(rows, Flags, PRESENCE_SENSOR_SWEPT)),
    ];
    assert_eq!(tested, [4_440_688, 4_662_697, 3_955_206, 2_109_241]);
}

#[test]
fn count_only_sensors_test_the_pairs_that_are_pinned() {
    let counting = |rows: Rows| rows.all(Flags, PRESENCE_SENSOR_COUNT_ONLY);
    let large = |rows| counting(rows).all(Radius, 50.0).with(Deny, Vec::from_iter((0..PLACES as u64).map(|it| it % 2)));
    let classes = |count| move |rows: Rows| rows.with(Access, Vec::from_iter((0..PEOPLE as u64).map(|it| it % count)));
    let tested = [
        pairs_tested(classes(3), large),
        pairs_tested(classes(40), large),
        pairs_tested(plain, |rows| counting(boxes(rows))),
        pairs_tested(plain, |rows| few_with(counting(rows), Kinds, 1)),
        pairs_tested(plain, |rows| few_with(rows, Flags, PRESENCE_SENSOR_COUNT_ONLY)),
        // Realms of 4, 12, 20 humans and so on give cells of every size.
        pairs_tested(
            |rows| rows.with(Realm, Vec::from_iter((0..PEOPLE as u64).map(|row| (row / 4).isqrt()))),
            |rows| large(rows).with(Realm, Vec::from_iter((0..PLACES as u64).map(|row| row % 8))),
        ),
    ];
    assert_eq!(tested, [10_330_128, 11_982_072, 1_596_966, 1_831_606, 2_043_401, 477_472]);
}
