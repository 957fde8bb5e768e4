//! Any bytes as a snapshot. One that is refused changes nothing. One that is accepted gives a world that works: it
//! never gives `PRESENCE_INTERNAL`, its enters and leaves balance, and it can be saved and restored at any moment.
//!
//! An input is a plain snapshot. The mutator keeps most of them well formed, so that they get past the envelope.

#![no_main]

#[allow(dead_code, reason = "the tests use the rest")]
#[path = "../../tests/tests/engine/every_client.rs"]
mod every_client;
#[allow(dead_code, reason = "the tests use the rest")]
#[path = "../../tests/tests/engine/every_system.rs"]
mod every_system;
mod format;
mod ledger;
mod memory;
mod mutation;
mod restored;
#[path = "../../tests/tests/engine/steps.rs"]
mod steps;

use std::sync::LazyLock;

use format::Snapshot;
use libfuzzer_sys::{fuzz_crossover, fuzz_mutator, fuzz_target};
use presence::*;
use presence_tests::{Config, Precision, Random, Results, World, back_ends, checked};
use restored::Restored;

fuzz_target!(init: memory::limit(), |data: &[u8]| restore(data));

fuzz_mutator!(|data: &mut [u8], size: usize, most: usize, seed: u32| {
    let bytes = mutation::mutated(&data[..size], &mut Random::new(seed.into()));
    write(&bytes, &mut data[..most])
});

fuzz_crossover!(|one: &[u8], other: &[u8], out: &mut [u8], seed: u32| {
    mutation::crossed(one, other, &mut Random::new(seed.into())).map_or(0, |bytes| write(&bytes, out))
});

/// As much as fits.
fn write(bytes: &[u8], out: &mut [u8]) -> usize {
    let size = bytes.len().min(out.len());
    out[..size].copy_from_slice(&bytes[..size]);
    size
}

/// All that a host can see of a world.
type Looks = (u64, Results, [String; 3], String);

fn looks(world: &World) -> Looks {
    (world.state_hash(), world.results(), every_system::lists(world), every_client::lists(world))
}

/// For each precision and flag, a world that uses every system, and so has much to lose in a restore.
static BUSY_WORLDS: LazyLock<[(Config, World, Looks); 4]> = LazyLock::new(|| {
    std::array::from_fn(|index| {
        let (precision, keeps_last_tick) = (Precision::BOTH[index / 2], index % 2 == 1);
        let config = Config { precision, keeps_last_tick, ..Config::with_threads(1) };
        let mut world = World::new(config);
        for step in every_client::history(4).into_iter().chain(every_system::history(4)) {
            checked(step(world.pointer())).unwrap();
        }
        world.fetch_last_tick().unwrap();
        let looks = looks(&world);
        (config, world, looks)
    })
});

fn restore(data: &[u8]) {
    // The checksum makes the choices, so every mutation tries others.
    let [flag, back_end, other_back_end, play] = data.last_chunk().copied().unwrap_or_default().map(usize::from);
    let (config, busy, before) = &BUSY_WORLDS[2 * usize::from(format::has_doubles(data)) + flag % 2];
    let back_ends = back_ends();
    let [simd, other_simd] = [back_end, other_back_end].map(|choice| back_ends[choice % back_ends.len()]);

    let mut world = World::new(Config { simd, ..*config });
    world.copy_from(busy).unwrap();
    match world.restore(data) {
        Ok(()) => {
            let twin = World::new(Config { simd: other_simd, keeps_last_tick: flag & 2 != 0, ..*config });
            _ = Restored::new(world, twin).and_then(|mut restored| restored.play(play));
        }
        Err(failure) => {
            let is_refusal = [PRESENCE_INVALID_ARGUMENT, PRESENCE_UNSUPPORTED].contains(&failure.status);
            let names_it = failure.message.contains("snapshot");
            assert!(is_refusal && names_it || failure.status == PRESENCE_OUT_OF_MEMORY, "{failure:?}");
            assert_eq!(looks(&world), *before, "{failure:?} changed the world");
        }
    }
}
