//! What each option costs: `city` with that one thing changed, beside `city`. And what a query costs there.

use presence::PRESENCE_WORLD_KEEP_LAST_TICK;

use super::Target;
use super::lab::Lab;
use super::queries::Query;
use super::row::Row;
use crate::Result;
use crate::driver::Settings;
use crate::scene::{Scene, Shape};

/// Clocks of half a second are steady after that long, and the rest lets the library recover from the first wave.
const CLOCK_TICKS: u64 = 45;

/// Enough for most walkers to cross a margin of a metre.
const MARGIN_TICKS: u64 = 90;

/// Every row of the table of options. None has a bar.
pub const OPTIONS: [Target; 25] = [
    Target { name: "city", rows: |lab| changed(lab, "Nothing changed, to show the noise", |city| city) },
    Target { name: "boxes", rows: |lab| shaped(lab, Shape::Box) },
    Target { name: "upright-boxes", rows: |lab| shaped(lab, Shape::UprightBox) },
    Target { name: "capsules", rows: |lab| shaped(lab, Shape::Capsule) },
    Target { name: "cylinders", rows: |lab| shaped(lab, Shape::Cylinder) },
    Target { name: "tall-cylinders", rows: |lab| shaped(lab, Shape::TallCylinder) },
    Target { name: "cones", rows: |lab| shaped(lab, Shape::Cone) },
    Target { name: "prisms", rows: |lab| shaped(lab, Shape::Prism) },
    Target { name: "compounds", rows: |lab| shaped(lab, Shape::TwoBoxes) },
    Target {
        name: "box-margin",
        rows: |lab| {
            let vary = |city| Scene { exit_margin: 1.0, warm_up_ticks: MARGIN_TICKS, ..boxes(city) };
            changed(lab, "Boxes with an exit margin of 1 m", vary)
        },
    },
    Target {
        name: "few-boxes",
        rows: |lab| changed(lab, "1% boxes among spheres", |city| city.with_shapes(Shape::Box, 0.01)),
    },
    Target {
        name: "swept-boxes",
        rows: |lab| changed(lab, "Swept boxes", |city| Scene { swept: true, ..boxes(city) }),
    },
    Target {
        name: "count-only-boxes",
        rows: |lab| changed(lab, "Count-only boxes", |city| Scene { count_only: true, ..boxes(city) }),
    },
    Target {
        name: "bodies",
        rows: |lab| changed(lab, "A body radius of 0.4 m for everyone", |city| Scene { body_radius: 0.4, ..city }),
    },
    Target {
        name: "giant-body",
        rows: |lab| changed(lab, "One body of radius 200 m among points", |city| Scene { giant_body: 200.0, ..city }),
    },
    Target { name: "kinds", rows: |lab| changed(lab, "Kinds, besides masks", |city| Scene { kinds: true, ..city }) },
    Target { name: "lists", rows: |lab| changed(lab, "A list on every sensor", |city| Scene { lists: true, ..city }) },
    Target {
        name: "following",
        rows: |lab| {
            changed(lab, "A tenth of the sensors follow and ignore a human", |city| Scene { following: true, ..city })
        },
    },
    Target {
        name: "dwell",
        rows: |lab| changed(lab, "Dwell of 0.5 s", |city| Scene { dwell: 0.5, warm_up_ticks: CLOCK_TICKS, ..city }),
    },
    Target {
        name: "linger",
        rows: |lab| changed(lab, "Linger of 0.5 s", |city| Scene { linger: 0.5, warm_up_ticks: CLOCK_TICKS, ..city }),
    },
    Target { name: "keep-last-tick", rows: keep_last_tick },
    Target { name: "find-humans", rows: |lab| Query::Humans.measure(lab) },
    Target { name: "find-sensors", rows: |lab| Query::Sensors.measure(lab) },
    Target { name: "find-nearest", rows: |lab| Query::Nearest.measure(lab) },
    Target { name: "batch", rows: |lab| Query::Batch.measure(lab) },
];

fn boxes(city: Scene) -> Scene {
    city.with_shapes(Shape::Box, 1.0)
}

fn changed(lab: &Lab, what: &str, vary: impl Fn(Scene) -> Scene) -> Result<Vec<Row>> {
    Ok(vec![Row { what: what.into(), ..lab.beside_city(what, vary(lab.scene("city")))? }])
}

fn shaped(lab: &Lab, shape: Shape) -> Result<Vec<Row>> {
    let (first, rest) = shape.plural().split_at(1);
    changed(lab, &(first.to_uppercase() + rest), |city| city.with_shapes(shape, 1.0))
}

fn keep_last_tick(lab: &Lab) -> Result<Vec<Row>> {
    let settings =
        [PRESENCE_WORLD_KEEP_LAST_TICK, 0].map(|flags| Settings { flags: flags.into(), ..lab.method.settings });
    Ok(vec![lab.city_with("The flag `PRESENCE_WORLD_KEEP_LAST_TICK`", settings)?])
}
