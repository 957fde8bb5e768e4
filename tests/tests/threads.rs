//! When a world starts and ends threads. It is one test, alone in its process, so that it can count them.

use presence_tests::{Call, Config, Field, Rows, Table, World};

/// The threads of this process, where the system lists them.
fn running() -> Option<usize> {
    std::fs::read_dir("/proc/self/task").ok().map(Iterator::count)
}

fn ticked(threads: u32, humans: u32) -> World {
    let mut world = World::new(Config::with_threads(threads));
    let sensors: Vec<u32> = (0..humans).step_by(20).collect();
    let sensors = Rows::range(Table::Sensors, 0, sensors.len()).with(Field::X, sensors).all(Field::Radius, 8.0);
    world.call(&Call::Set(sensors)).unwrap();
    for shift in [0, 5] {
        let along: Vec<u32> = (shift..shift + humans).collect();
        world.call(&Call::Set(Rows::range(Table::Humans, 0, along.len()).with(Field::X, along))).unwrap();
        world.call(&Call::Tick(0.1)).unwrap();
    }
    world
}

#[test]
fn threads_start_only_for_a_large_world_that_may_have_them_and_end_with_it() {
    let before = running();
    for (threads, humans) in [(0, 500), (8, 500), (1, 300_000)] {
        let world = ticked(threads, humans);
        assert_eq!((world.stats().threads_started, running()), (0, before), "{threads} threads, {humans} humans");
        assert_eq!(world.stats().parallel_seconds, 0.0);
    }

    let world = ticked(3, 300_000);
    let started = world.stats().threads_started as usize;
    assert_eq!(started, 2, "the caller's is the third");
    assert!(world.stats().parallel_seconds > 0.0);
    assert_eq!(running(), before.map(|before| before + started));
    drop(world);
    // The system may list a thread for a moment after it has been joined.
    let ended = (0..5000).any(|_| {
        std::thread::sleep(std::time::Duration::from_millis(1));
        running() == before
    });
    assert!(ended, "{:?} threads run, and {before:?} did before", running());
}
