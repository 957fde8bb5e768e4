//! Whole ticks, on all cores.

use criterion::{Criterion, SamplingMode};
use presence_bench::driver::Settings;
use presence_bench::measure::DEFAULT_TICKS;
use presence_bench::scene::{DT, FEATURES, SCENES};

use crate::warm_host;

/// The set calls and the tick of each scene. Moving the scene is left out.
pub fn scenes(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("scene");
    // A sample is at least one tick, so even the slowest scene runs long enough for occasional work to count.
    group.sampling_mode(SamplingMode::Flat).sample_size(DEFAULT_TICKS as usize);
    for scene in SCENES.into_iter().chain(FEATURES) {
        let mut host = None;
        group.bench_function(scene.name, |bencher| {
            let host = host.get_or_insert_with(|| warm_host(scene.name, Settings::default()));
            bencher.iter_custom(|ticks| (0..ticks).map(|_| host.tick().unwrap().total).sum());
        });
    }
    group.finish();
}

/// A tick with nothing set before it, which should cost the same in a world of any size.
pub fn idle(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("idle");
    for name in ["base", "city"] {
        let mut host = None;
        group.bench_function(name, |bencher| {
            let host = host.get_or_insert_with(|| warm_host(name, Settings::default()));
            bencher.iter(|| host.world.tick(DT).unwrap());
        });
    }
    group.finish();
}
