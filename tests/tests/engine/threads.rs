//! When a world starts and ends threads, and what is left of the library once it is unloaded.

#![cfg(target_os = "linux")]

use std::time::Duration;

use super::*;

/// The status of each thread of this process that the library started.
fn helpers() -> Vec<String> {
    let statuses = std::fs::read_dir("/proc/self/task").unwrap().map(|task| task.unwrap().path().join("status"));
    statuses
        .filter_map(|path| std::fs::read_to_string(path).ok())
        .filter(|it| it.starts_with("Name:\tpresence\n"))
        .collect()
}

fn running() -> usize {
    std::fs::read_dir("/proc/self/task").unwrap().count()
}

fn soon(condition: impl Fn() -> bool) -> bool {
    (0..10_000).any(|_| {
        std::thread::sleep(Duration::from_millis(1));
        condition()
    })
}

#[test]
fn threads_start_only_for_a_large_world_that_may_have_them_and_end_with_it() {
    alone(|| {
        let before = running();
        for (threads, humans) in [(0, 500), (8, 500), (1, 300_000)] {
            let world = played(Config::with_threads(threads), &street(humans));
            assert_eq!((world.stats().threads_started, running()), (0, before), "{threads} threads, {humans} humans");
            assert_eq!(world.stats().parallel_seconds, 0.0);
        }

        let world = played(Config::with_threads(3), &street(300_000));
        assert_eq!(world.stats().threads_started, 2, "the caller's is the third");
        assert!(world.stats().parallel_seconds > 0.0);
        assert_eq!(running(), before + 2);
        drop(world);
        // The system may list a thread for a moment after it has been joined.
        assert!(soon(|| running() == before), "{} threads run, and {before} did before", running());
    });
}

#[test]
fn a_world_with_the_hosts_jobs_starts_no_thread() {
    alone(|| {
        let (before, config) = (running(), Config { parallel_for: Some(jobs::in_reverse), ..Config::with_threads(4) });
        let world = played(config, &street(300_000));
        assert_eq!((world.stats().threads_started, running()), (0, before));
        assert!(world.stats().parallel_seconds > 0.0);
    });
}

#[test]
fn idle_threads_sleep_and_are_never_woken_even_by_idle_ticks() {
    alone(|| {
        let mut world = played(Config::with_threads(4), &street(300_000));
        let activity = || -> Vec<String> {
            let is_telling = |line: &&str| line.starts_with("State:") || line.contains("ctxt_switches");
            helpers().iter().map(|status| status.lines().filter(is_telling).collect()).collect()
        };
        let all_sleep = |activity: &[String]| activity.len() == 3 && activity.iter().all(|it| it.contains("sleeping"));
        assert!(soon(|| all_sleep(&activity())), "{:?}", activity());
        std::thread::sleep(Duration::from_millis(50));
        let before = activity();
        for _ in 0..30 {
            world.call(&Call::Tick(0.1)).unwrap();
            std::thread::sleep(Duration::from_millis(10));
        }
        assert!(all_sleep(&before) && activity() == before, "{before:?} became {:?}", activity());
    });
}

#[test]
#[cfg(target_env = "gnu")]
fn a_thousand_rounds_of_loading_and_unloading_leave_nothing_behind() {
    use presence_tests::c_program::{Link, Program, shared_library};

    let program = Program::build(&presence_tests::folders::in_project("tests/c/unload.c"), Link::AtRunTime);
    let output = program.run(&[shared_library().as_ref()]);
    println!("{output}");
    let growth =
        |name| -> i64 { output.lines().find_map(|line| line.strip_prefix(name)).unwrap().trim().parse().unwrap() };
    assert_eq!(["rounds", "threads", "keys", "files"].map(growth), [1000, 0, 0, 0]);
    assert!(growth("heap bytes") < 1000 * 100 && growth("resident bytes") < 1000 * 2000, "{output}");
    assert!(growth("mapped bytes") < 1000 * 100, "{output}");
}
