//! The named scenes. Most are `city` with something changed.

use super::{Giants, Instances, Scene, Shape, Spots};

const CITY: Scene = Scene {
    name: "city",
    about: "a million people out walking",
    humans: 1_000_000,
    sensors: 100_000,
    centimetres: false,
    world: [4000.0, 10.0, 4000.0],
    up_axis: Some(1),
    radius: [2.0, 20.0],
    giants: None,
    spots: None,
    shapes: None,
    instances: None,
    moving_humans: 1.0,
    moving_sensors: 0.1,
    speed: 6.0,
    exit_margin: 0.0,
    linger: 0.0,
    dwell: 0.0,
    swept: false,
    body_radius: 0.0,
    giant_body: 0.0,
    kinds: false,
    lists: false,
    following: false,
    count_only: false,
    random_ids: false,
    shuffled: false,
    outlier: false,
    teleported: 0.0,
    renewed: 0.0,
    warm_up_ticks: 0,
};

const MILLION: Scene =
    Scene { name: "million", about: "as many small sensors as people", sensors: 1_000_000, radius: [2.0, 6.0], ..CITY };

const REALMS: Scene = Scene {
    name: "realms",
    about: "features: 5,000 such dungeons in one place, in a realm each",
    humans: 200_000,
    world: [100.0, 10.0, 100.0],
    instances: Some(Instances { count: 5000, side_by_side: false }),
    ..CITY
};

/// The main scenes.
pub const SCENES: [Scene; 11] = [
    Scene {
        name: "base",
        about: "a few players among many fixed triggers",
        humans: 64,
        sensors: 1000,
        world: [200.0, 30.0, 200.0],
        moving_sensors: 0.0,
        ..CITY
    },
    Scene {
        name: "shard",
        about: "one server of an online game",
        humans: 10_000,
        sensors: 10_000,
        world: [1000.0, 10.0, 1000.0],
        ..CITY
    },
    CITY,
    MILLION,
    Scene {
        name: "space",
        about: "fast ships in three dimensions",
        world: [1000.0; 3],
        up_axis: None,
        radius: [5.0, 30.0],
        speed: 60.0,
        ..CITY
    },
    Scene {
        name: "crowd",
        about: "packed spots on a vast map, and a few giant sensors",
        world: [100_000.0, 10.0, 100_000.0],
        radius: [1.0, 5.0],
        giants: Some(Giants { share: 0.005, radius: [50.0, 250.0] }),
        spots: Some(Spots { share: 0.9, count: 64, sigma: 60.0 }),
        ..CITY
    },
    Scene {
        name: "view",
        about: "what each player can see, with an exit margin",
        humans: 200_000,
        sensors: 10_000,
        radius: [120.0; 2],
        exit_margin: 16.0,
        moving_sensors: 1.0,
        warm_up_ticks: 600,
        ..CITY
    },
    Scene {
        name: "churn",
        about: "random ids, teleports and respawns",
        random_ids: true,
        teleported: 0.005,
        renewed: 0.005,
        ..CITY
    },
    Scene { name: "still", about: "almost nobody moves", moving_humans: 0.01, moving_sensors: 0.0, ..CITY },
    Scene {
        name: "dense",
        about: "everyone is near everything, so no index helps",
        humans: 4096,
        sensors: 4096,
        world: [100.0; 3],
        up_axis: None,
        radius: [60.0; 2],
        moving_sensors: 1.0,
        ..CITY
    },
    Scene {
        name: "nation",
        about: "ten cities side by side",
        humans: 10_000_000,
        sensors: 1_000_000,
        world: [12_650.0, 10.0, 12_650.0],
        ..CITY
    },
];

/// Scenes with a million on one side, and a handful on the other. An index of the wrong side is hopeless there.
pub const LOPSIDED: [Scene; 3] = [
    Scene {
        name: "triggers",
        about: "lopsided: a few players, and fixed sensors everywhere",
        humans: 64,
        moving_sensors: 0.0,
        ..MILLION
    },
    Scene { name: "patrols", about: "lopsided: the same, but a tenth of the sensors move", humans: 64, ..MILLION },
    Scene {
        name: "zones",
        about: "lopsided: a few huge sensors over a city",
        sensors: 8,
        radius: [500.0, 1500.0],
        ..CITY
    },
];

/// Scenes that use more than spheres in one realm, and the reference of `realms`.
pub const FEATURES: [Scene; 4] = [
    Scene { name: "boxes", about: "features: a city of boxes, turned at random", ..CITY.with_shapes(Shape::Box, 1.0) },
    Scene { name: "swept", about: "features: a city whose sensors also report passes", swept: true, ..CITY },
    REALMS,
    Scene {
        name: "tiled",
        about: "features: the same dungeons side by side, in one realm",
        instances: Some(Instances { count: 5000, side_by_side: true }),
        ..REALMS
    },
];
