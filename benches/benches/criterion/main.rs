//! Criterion benchmarks, all through the C entry points. A world is only built when its benchmark runs, so a filter
//! saves the time and memory of the others:
//!
//! ```text
//! cargo bench -p presence-bench -- scene/city
//! ```

mod bits;
mod scan;
mod ticks;

use criterion::Criterion;
use presence_bench::driver::Settings;
use presence_bench::host::Host;
use presence_bench::scene::{DEFAULT_SEED, Scene};

fn main() {
    let mut criterion = Criterion::default().configure_from_args();
    scan::back_ends(&mut criterion);
    ticks::scenes(&mut criterion);
    ticks::idle(&mut criterion);
    bits::both_forms(&mut criterion);
    criterion.final_summary();
}

/// A scene that is ready for its timed ticks.
fn warm_host(name: &str, settings: Settings) -> Host {
    let mut scene = Scene::named(name).expect("the scene exists");
    // `cargo test --all-targets` runs each benchmark once, without this flag, only to see that it works.
    if !std::env::args().any(|argument| argument == "--bench") {
        scene = scene.scaled_to(scene.humans.min(1000));
    }
    let (mut host, _) = Host::start(&scene, DEFAULT_SEED, settings).unwrap();
    for _ in 0..scene.warm_up_ticks {
        host.tick().unwrap();
    }
    host
}
