//! A world's statistics.

use presence_tests::{Call, Config, Field, Precision, Rows, Table, World, back_ends};

/// 2,000 humans in a row, a unit apart, and 100 sensors with 5 of them each.
fn fill(world: &mut World) {
    let (humans, sensors): (Vec<u32>, Vec<u32>) = ((0..2000).collect(), (10..2000).step_by(20).collect());
    world.call(&Call::Set(Rows::range(Table::Humans, 0, 2000).with(Field::X, humans))).unwrap();
    let sensors = Rows::range(Table::Sensors, 0, 100).with(Field::X, sensors).all(Field::Radius, 2.5);
    world.call(&Call::Set(sensors)).unwrap();
}

#[test]
fn statistics_describe_the_world_and_its_last_tick() {
    for config in Precision::BOTH.into_iter().flat_map(Config::all) {
        let mut world = World::new(config);
        let empty = world.stats();
        assert_eq!((empty.simd, empty.threads, empty.threads_started), (config.simd, config.threads, 0));
        assert_eq!((empty.humans, empty.sensors, empty.members, empty.pairs_tested), (0, 0, 0, 0));
        assert_eq!(empty.tick_seconds, 0.0);

        fill(&mut world);
        assert_eq!((world.stats().humans, world.stats().sensors, world.stats().members), (2000, 100, 0));
        world.call(&Call::Tick(0.1)).unwrap();
        let stats = world.stats();
        assert_eq!(stats.members, 500);
        assert!((500..2000 * 100 / 2).contains(&stats.pairs_tested), "{stats:?}");
        assert!((empty.memory_bytes + 2000 * 12..16 << 20).contains(&stats.memory_bytes), "{stats:?}");
        let stages = [stats.order_seconds, stats.scan_seconds, stats.event_seconds];
        assert!(stages.iter().all(|&seconds| seconds >= 0.0) && stats.tick_seconds > 0.0, "{stats:?}");
        assert!((stages.iter().sum::<f64>() - stats.tick_seconds).abs() < 1e-9, "{stats:?}");
    }
}

#[test]
fn a_refused_tick_leaves_the_statistics_of_the_last_one() {
    let mut world = World::new(Config::with_threads(1));
    fill(&mut world);
    world.call(&Call::Tick(0.1)).unwrap();
    let before = world.stats();
    world.call(&Call::Set(Rows::range(Table::Sensors, 0, 100).all(Field::Radius, 9.0))).unwrap();
    world.call(&Call::SetMaxPairs(600)).unwrap();
    world.call(&Call::Tick(0.1)).unwrap_err();
    let after = world.stats();
    assert_eq!(
        (after.members, after.pairs_tested, after.tick_seconds),
        (500, before.pairs_tested, before.tick_seconds)
    );
}

#[test]
fn the_default_is_the_best_back_end_and_a_thread_for_each_core() {
    let stats = World::new(Config::with_threads(0)).stats();
    assert_eq!(Some(&stats.simd), back_ends().last());
    assert_eq!(stats.threads as usize, std::thread::available_parallelism().unwrap().get().min(256));
}

#[test]
fn threads_are_clamped_to_256() {
    assert_eq!(World::new(Config::with_threads(u32::MAX)).stats().threads, 256);
}
