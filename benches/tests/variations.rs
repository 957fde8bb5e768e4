//! A variation changes what it says, and leaves the rest of the scene alone.

use presence_bench::driver::Settings;
use presence_bench::host::Host;
use presence_bench::scene::{OUTLIER, Play, Scene};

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
