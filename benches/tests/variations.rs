//! A variation changes what it says, and leaves the rest of the scene alone.

use presence_bench::driver::Settings;
use presence_bench::host::Host;
use presence_bench::scene::{OUTLIER, Play, Scene, Shape};

fn small(name: &str) -> Scene {
    Scene::named(name).unwrap().shrunk_to(2000)
}

fn played(scene: &Scene) -> Host {
    let (mut host, _) = Host::start(scene, 1, Settings::default()).unwrap();
    (0..10).for_each(|_| _ = host.tick().unwrap());
    host
}

#[test]
fn with_z_up_nobody_moves_along_z() {
    let scene = small("city").with_z_up();
    let heights = |play: &Play| play.humans.positions.iter().map(|at| at[2]).collect::<Vec<_>>();
    assert_eq!(heights(&played(&scene).play), heights(&Play::new(&scene, 1)));
    assert_eq!(scene.world[2], 10.0);
}

#[test]
fn centimetres_leave_the_members_as_they_were_but_for_rounding() {
    for name in ["city", "crowd", "view"] {
        let [metres, centimetres] =
            [small(name), small(name).in_centimetres()].map(|scene| played(&scene).world.stats().unwrap().members);
        assert!(metres.abs_diff(centimetres) <= metres / 1000, "{name}: {metres} and {centimetres}");
    }
}

#[test]
fn a_thin_world_keeps_its_area_and_its_height() {
    let city = Scene::named("city").unwrap();
    assert_eq!(city.thin().world, [64_000.0, 10.0, 250.0]);
    assert_eq!(city.with_z_up().thin(), city.thin().with_z_up());
}

#[test]
fn the_outlier_stays_parked_and_is_sent_with_everyone_else() {
    for scene in [small("city"), Scene { teleported: 1.0, shuffled: true, ..small("churn") }] {
        let humans = played(&Scene { outlier: true, ..scene }).play.humans;
        assert_eq!(humans.moved().1.iter().filter(|&&at| at == OUTLIER).count(), 1);
        assert!(humans.all_move());
    }
}

#[test]
fn shuffled_ids_keep_one_order_and_change_no_result() {
    for name in ["city", "still", "dense"] {
        let scene = Scene { shuffled: true, ..small(name) };
        let (plain, shuffled) = (played(&small(name)), played(&scene));
        assert!(!shuffled.play.humans.moved().0.is_sorted() && !shuffled.play.sensors.ids.is_sorted());
        assert_eq!(shuffled.play.humans.ids, Play::new(&scene, 1).humans.ids);
        let [plain, shuffled] = [&plain, &shuffled].map(|host| host.world.results());
        assert_eq!((plain.counts, plain.enters, plain.leaves), (shuffled.counts, shuffled.enters, shuffled.leaves));
    }
}

#[test]
fn every_shape_holds_about_as_many_as_the_spheres() {
    use Shape::*;
    let city = Scene::named("city").unwrap().shrunk_to(30_000);
    let members = |scene| Host::start(&scene, 1, Settings::default()).unwrap().0.world.results().counted() as f64;
    let spheres = members(city);
    for shape in [Box, UprightBox, Capsule, Cylinder, TallCylinder, Cone, Prism, TwoBoxes] {
        let ratio = members(city.with_shapes(shape, 1.0)) / spheres;
        assert!((0.9..1.1).contains(&ratio), "{shape:?}: {ratio}");
    }
}

#[test]
fn an_option_leaves_everyone_on_their_way() {
    let city = small("churn");
    let changed = Scene { kinds: true, lists: true, swept: true, ..city.with_shapes(Shape::Box, 0.5) };
    let [plain, changed] = [city, changed].map(|scene| played(&scene).play);
    assert_eq!((plain.humans.positions, plain.radii), (changed.humans.positions, changed.radii));
}

#[test]
fn instances_side_by_side_have_the_members_of_realms_but_for_rounding() {
    let [realms, tiled] = ["realms", "tiled"].map(|name| played(&small(name)));
    assert!(realms.play.humans.positions.as_flattened().iter().all(|&coordinate| coordinate <= 100.0));
    let [realms, tiled] = [&realms, &tiled].map(|host| host.world.results());
    let differences = realms.counts.iter().zip(tiled.counts).filter(|(one, other)| one != other).count();
    assert!(realms.counted() > 500 && differences <= 2, "{differences} of {}", realms.counted());
}
