//! The scan alone, on one thread, by the library's own clock. On `dense` it is nearly all arithmetic.

use std::time::Duration;

use criterion::{Criterion, SamplingMode, Throughput};
use presence_bench::driver::{Precision, Settings, Simd, World};

use crate::warm_host;

/// Each tick's time is scaled to this many pairs tested, since the throughput is fixed before the world is built.
const PAIRS: u64 = 1_000_000;

pub fn back_ends(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("scan");
    group.sampling_mode(SamplingMode::Flat).sample_size(20).throughput(Throughput::Elements(PAIRS));
    for simd in Simd::ALL {
        for precision in [Precision::F32, Precision::F64] {
            let settings = Settings { threads: 1, simd, precision, ..Settings::default() };
            if World::new(settings).is_err() {
                continue;
            }
            let mut host = None;
            group.bench_function(format!("{}/{}/million pairs", simd.name(), precision.name()), |bencher| {
                let host = host.get_or_insert_with(|| warm_host("dense", settings));
                let mut scan = || {
                    host.tick().unwrap();
                    let stats = host.world.stats().unwrap();
                    Duration::from_secs_f64(stats.scan_seconds * PAIRS as f64 / stats.pairs_tested as f64)
                };
                bencher.iter_custom(|ticks| (0..ticks).map(|_| scan()).sum());
            });
        }
    }
    group.finish();
}
