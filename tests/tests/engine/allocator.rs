//! The host's allocator: that all memory comes from it and goes back to it, and when none is needed.

use std::alloc::{GlobalAlloc, Layout, System};
use std::ffi::c_void;
use std::ptr::{null, null_mut};
use std::sync::atomic::Ordering::SeqCst;
use std::sync::atomic::{AtomicIsize, AtomicUsize};

use presence_tests::allocator::{Counting, allocations_in};
use presence_tests::{LaidOut, Shape, world_with_every_feature};

use super::*;

#[global_allocator]
static ALLOCATOR: Counting = Counting;

/// A hook's context.
pub struct Heap {
    /// How many allocations succeed before one fails.
    countdown: AtomicIsize,
    blocks: AtomicUsize,
    bytes: AtomicUsize,
    /// What it adds to each address.
    skew: AtomicUsize,
}

impl Heap {
    pub fn refuse_after(&self, allowed: isize) {
        self.countdown.store(allowed, SeqCst);
    }

    pub fn has_refused(&self) -> bool {
        self.countdown.load(SeqCst) < 0
    }

    pub fn blocks(&self) -> usize {
        self.blocks.load(SeqCst)
    }

    pub fn bytes(&self) -> usize {
        self.bytes.load(SeqCst)
    }

    fn allocations_in(&self, body: impl FnOnce()) -> isize {
        let before = self.countdown.load(SeqCst);
        body();
        before - self.countdown.load(SeqCst)
    }
}

/// Each block follows a line that holds its size and alignment. One that is released is overwritten.
fn padded(size: usize) -> Layout {
    Layout::from_size_align(size + 128, 64).unwrap()
}

unsafe extern "C" fn allocate(context: *mut c_void, size: usize, alignment: usize) -> *mut c_void {
    let heap = unsafe { &*context.cast::<Heap>() };
    assert!(size > 0 && alignment.is_power_of_two() && alignment <= 64);
    if heap.countdown.fetch_sub(1, SeqCst) == 0 {
        return null_mut();
    }
    heap.blocks.fetch_add(1, SeqCst);
    heap.bytes.fetch_add(size, SeqCst);
    unsafe {
        let start = System.alloc(padded(size));
        start.cast::<[usize; 2]>().write([size, alignment]);
        start.add(64 + heap.skew.load(SeqCst)).cast()
    }
}

unsafe extern "C" fn release(context: *mut c_void, block: *mut c_void, size: usize, alignment: usize) {
    let heap = unsafe { &*context.cast::<Heap>() };
    heap.blocks.fetch_sub(1, SeqCst);
    heap.bytes.fetch_sub(size, SeqCst);
    unsafe {
        let start = block.cast::<u8>().sub(64 + heap.skew.load(SeqCst));
        assert_eq!(start.cast::<[usize; 2]>().read(), [size, alignment]);
        block.cast::<u8>().write_bytes(0xDD, size);
        System.dealloc(start, padded(size));
    }
}

fn hook(heap: &Heap) -> PresenceAllocator {
    let (struct_size, context) = (size_of::<PresenceAllocator>() as u32, std::ptr::from_ref(heap).cast_mut().cast());
    PresenceAllocator { struct_size, flags: 0, allocate: Some(allocate), release: Some(release), context }
}

/// Runs `test` alone, with the hook set. All that it allocates must be released.
pub fn with_hook(test: impl FnOnce(&Heap)) {
    alone(|| {
        let heap = Heap { countdown: isize::MAX.into(), blocks: 0.into(), bytes: 0.into(), skew: 0.into() };
        assert_eq!(unsafe { presence_set_allocator(&hook(&heap)) }, PRESENCE_OK);
        test(&heap);
        assert_eq!((heap.blocks(), heap.bytes()), (0, 0));
        assert_eq!(unsafe { presence_set_allocator(null()) }, PRESENCE_OK);
    });
}

#[test]
fn all_of_a_worlds_memory_comes_from_the_hook() {
    with_hook(|heap| {
        let calls = street(50_000);
        let [Call::Set(sensors), Call::Set(humans), ..] = &calls[..] else { panic!() };
        let (sensors, humans, mut snapshot) = (LaidOut::new(sensors), LaidOut::new(humans), vec![0; 2_000_000]);
        let elsewhere = allocations_in(|| unsafe {
            let [mut world, mut copy] = [World::new(Config::with_threads(3)), World::new(Config::with_threads(1))];
            assert_eq!(presence_set_sensors(world.pointer(), &sensors.sensors()), PRESENCE_OK);
            assert_eq!(presence_set_humans(world.pointer(), &humans.humans()), PRESENCE_OK);
            world.call(&Call::Tick(0.1)).unwrap();
            assert_eq!(world.stats().threads_started, 2);
            copy.copy_from(&world).unwrap();
            let mut size = 0;
            assert_eq!(presence_save(world.pointer(), snapshot.as_mut_ptr(), 2_000_000, &mut size), PRESENCE_OK);
            world.restore(&snapshot[..size as usize]).unwrap();
            let reported = (world.stats().memory_bytes + copy.stats().memory_bytes) as usize;
            assert!((reported..reported + 20_000).contains(&heap.bytes()) && reported > 2_000_000);
        });
        assert_eq!(elsewhere, 0);
    });
}

#[test]
fn the_allocator_changes_only_while_no_world_exists() {
    with_hook(|heap| {
        let world = World::new(Config::with_threads(1));
        refused(unsafe { presence_set_allocator(null()) }, INVALID, "a world exists");
        refused(unsafe { presence_set_allocator(&hook(heap)) }, INVALID, "a world exists");
        drop(world);
        assert_eq!(unsafe { presence_set_allocator(null()) }, PRESENCE_OK);
        assert_eq!(heap.allocations_in(|| drop(played(Config::with_threads(1), &street(100)))), 0);
    });
}

#[test]
fn an_incomplete_allocator_is_refused_and_the_old_one_stays() {
    with_hook(|heap| {
        for (bad, words) in [
            (PresenceAllocator { allocate: None, ..hook(heap) }, "allocator.allocate is NULL"),
            (PresenceAllocator { release: None, ..hook(heap) }, "allocator.release is NULL"),
            (PresenceAllocator { flags: 4, ..hook(heap) }, "allocator.flags is 4"),
            (PresenceAllocator { struct_size: 0, ..hook(heap) }, "allocator.struct_size is 0"),
        ] {
            refused(unsafe { presence_set_allocator(&bad) }, INVALID, words);
        }
        assert!(heap.allocations_in(|| drop(World::new(Config::with_threads(1)))) > 0);
    });
}

#[test]
fn an_allocator_that_ignores_the_alignment_is_named_as_the_cause() {
    with_hook(|heap| {
        heap.skew.store(16, SeqCst);
        assert_refused(World::create(&Config::with_threads(1).def()), PRESENCE_OUT_OF_MEMORY, "not aligned to 64");
    });
}

/// A world with every feature after its first tick, and frames in which everything moves there and back.
fn there_and_back(config: Config) -> (World, Vec<[Call; 3]>) {
    let (world, model, mut scene) = world_with_every_feature(config, 6000);
    let (humans, sensors) = (scene.human_ids.clone(), scene.sensor_ids.clone());
    let frame = |speed| {
        let moves = [(Humans, &humans), (Sensors, &sensors)];
        let [humans, sensors] = moves.map(|(table, ids)| Call::Set(scene.drifted(&model, table, ids, speed)));
        [humans, sensors, Call::Tick(0.1)]
    };
    (world, [0.0, 1.0, 2.0, 3.0, 2.0, 1.0].map(frame).into())
}

#[test]
fn every_byte_that_a_world_takes_after_it_was_made_is_in_the_statistics() {
    with_hook(|heap| {
        let unseen = |world: &World| heap.bytes() - world.stats().memory_bytes as usize;
        let at_first = unseen(&World::new(Config::with_threads(1)));
        let (mut world, model, mut scene) = world_with_every_feature(Config::with_threads(1), 3000);
        for share in [1.0, 0.001, 1.0] {
            for table in [Humans, Sensors] {
                let ids = scene.some_ids(table, share);
                world.call(&Call::Set(scene.drifted(&model, table, &ids, 2.0))).unwrap();
            }
            world.call(&Call::Tick(0.1)).unwrap();
            assert_eq!(unseen(&world), at_first);
        }
        // Count-only spheres among points have buffers of their own.
        let counting = Call::Set(Rows::range(Sensors, 0, 5).all(Flags, PRESENCE_SENSOR_COUNT_ONLY));
        world = played(Config::with_threads(1), &[&street(3000)[..], &[counting, Call::Tick(0.1)]].concat());
        assert_eq!(unseen(&world), at_first);
    });
}

fn assert_warm_cycle_allocates_nothing(heap: &Heap, mut cycle: impl FnMut()) {
    assert!(heap.allocations_in(|| (0..12).for_each(|_| cycle())) > 0);
    assert_eq!(heap.allocations_in(cycle), 0);
}

#[test]
fn warm_ticks_allocate_nothing_on_any_thread() {
    with_hook(|heap| {
        for (threads, parallel_for) in [(1, None), (3, None), (3, Some(crate::jobs::on_new_threads as _))] {
            let (mut world, frames) = there_and_back(Config { parallel_for, ..Config::with_threads(threads) });
            assert_warm_cycle_allocates_nothing(heap, || {
                frames.iter().flatten().for_each(|call| _ = world.call(call).unwrap());
            });
            assert!(!world.results().leaves.is_empty() && (threads == 1 || world.stats().parallel_seconds > 0.0));
        }
    });
}

#[test]
fn warm_rollback_and_hashing_allocate_nothing() {
    with_hook(|heap| {
        for keeps_last_tick in [false, true] {
            let config = Config { keeps_last_tick, ..Config::with_threads(1) };
            let (mut world, frames) = there_and_back(config);
            let mut ring: Vec<_> = frames.iter().map(|_| World::new(config)).collect();
            assert_warm_cycle_allocates_nothing(heap, || {
                let mut play = |world: &mut World| {
                    for (frame, saved) in frames.iter().zip(&mut ring) {
                        saved.copy_from(world).unwrap();
                        frame.iter().for_each(|call| _ = world.call(call).unwrap());
                    }
                    world.state_hash()
                };
                let first = play(&mut world);
                world.copy_from(&ring[0]).unwrap();
                frames.iter().flatten().for_each(|call| _ = world.call(call).unwrap());
                assert_eq!(world.state_hash(), first);
            });
        }
    });
}

#[test]
fn a_warm_copy_allocates_nothing_to_undo_changes_of_parts_lists_and_blocks() {
    with_hook(|heap| {
        let parts = |count| vec![Shape::prism(&[[0.0, 0.0], [1.0, 0.0], [0.0, 1.0]], 1.0); count];
        let furnish = |id: u64| [Call::SetParts(id, parts(9 + id as usize)), Call::SetList(id, (0..20 + id).collect())];
        let calls = [&street(100)[..], &[0, 1, 2].map(furnish).concat(), &[Call::Block(vec![(1, 1)]), Call::Tick(0.1)]];
        let [mut world, saved] = [0; 2].map(|_| played(Config::with_threads(1), &calls.concat()));
        for change in [
            Call::SetParts(0, parts(1)),
            Call::SetParts(1, vec![]),
            Call::SetList(0, vec![1]),
            Call::ClearList(2),
            Call::Remove(Sensors, vec![0, 1]),
        ] {
            let mut undo = |_| {
                [&change, &Call::Tick(0.1)].iter().for_each(|call| _ = world.call(call).unwrap());
                heap.allocations_in(|| world.copy_from(&saved).unwrap())
            };
            assert_eq!([0; 8].map(&mut undo)[5..], [0; 3], "{change:?}");
            assert_eq!(world.state_hash(), saved.state_hash());
        }
    });
}
