//! A panic inside a worker. The library has no switch for one, so this host lends it memory and then damages a table of
//! row numbers in that, as a bug might. It is alone in its process, whose allocator and panic hook it sets.

#![allow(unsafe_code)]
#![allow(clippy::undocumented_unsafe_blocks, reason = "each is a call with valid pointers, or uses a block of ours")]

use std::alloc::{Layout, alloc_zeroed, dealloc};
use std::ffi::c_void;
use std::ptr::{null_mut, with_exposed_provenance_mut};
use std::sync::{Condvar, Mutex};
use std::thread;
use std::time::Duration;

use presence::*;
use presence_tests::{Call, Config, Failure, Field, Rows, Table, World, checked};

const HUMANS: u32 = 30_000;

/// The address and the size of each block that is out, the oldest first.
static BLOCKS: Mutex<Vec<(usize, usize)>> = Mutex::new(Vec::new());

unsafe extern "C" fn allocate(_: *mut c_void, size: usize, _: usize) -> *mut c_void {
    let block = unsafe { alloc_zeroed(Layout::from_size_align(size, 64).unwrap()) };
    BLOCKS.lock().unwrap().push((block.expose_provenance(), size));
    block.cast()
}

unsafe extern "C" fn release(_: *mut c_void, block: *mut c_void, size: usize, _: usize) {
    BLOCKS.lock().unwrap().retain(|&(address, _)| address != block.addr());
    unsafe { dealloc(block.cast(), Layout::from_size_align(size, 64).unwrap()) }
}

fn blocks() -> Vec<(usize, usize)> {
    BLOCKS.lock().unwrap().clone()
}

/// Damages one of the tables of row numbers: many different small numbers, which no pointers, floats or enums are.
/// Says whether there were that many tables.
fn damage(blocks: &[(usize, usize)], table: usize) -> bool {
    let words = |&(address, size)| unsafe {
        std::slice::from_raw_parts_mut(with_exposed_provenance_mut::<u16>(address), size / size_of::<u16>())
    };
    let mut tables = blocks.iter().map(words).filter(|words| {
        let is_small = |&word: &u16| u32::from(word) < HUMANS || word == u16::MAX;
        words.iter().all(is_small) && (0..100).all(|number| words.contains(&number))
    });
    tables.nth(table).map(|words| words.fill(0x7FFF)).is_some()
}

/// The caller does none of the work, so it has no panic of its own to report.
unsafe extern "C" fn on_other_threads(_: *mut c_void, count: u32, job: PresenceJob, context: *mut c_void) {
    let address = context.expose_provenance();
    let run = move |index| unsafe { job(with_exposed_provenance_mut(address), index) };
    thread::scope(|scope| (0..count).for_each(|index| _ = scope.spawn(move || run(index))));
}

/// The texts of the workers' panics.
static PANICS: (Mutex<Vec<String>>, Condvar) = (Mutex::new(Vec::new()), Condvar::new());

/// Makes a call. With `waits`, a panic of the caller's lasts until a worker has had one too, since the caller would
/// otherwise end the step before a thread of the world's own had woken.
fn watching(waits: bool, call: impl FnOnce() -> Result<(), Failure>) -> (Result<(), Failure>, Vec<String>) {
    let (caller, usual) = (thread::current().id(), std::panic::take_hook());
    std::panic::set_hook(Box::new(move |panic| {
        let mut texts = PANICS.0.lock().unwrap();
        if thread::current().id() != caller {
            texts.push(panic.payload_as_str().unwrap().to_owned());
            PANICS.1.notify_all();
        } else if waits {
            drop(PANICS.1.wait_timeout_while(texts, Duration::from_secs(120), |texts| texts.is_empty()));
        }
    }));
    let outcome = call();
    std::panic::set_hook(usual);
    (outcome, std::mem::take(&mut PANICS.0.lock().unwrap()))
}

/// Humans a metre apart, whose ids look like no row.
fn humans_from(start: u32) -> Call {
    let places = Vec::from_iter(start..start + HUMANS);
    Call::Set(Rows::range(Table::Humans, 1 << 60, HUMANS as usize).with(Field::X, places))
}

fn set(world: &mut World) -> Result<(), Failure> {
    world.call(&humans_from(9)).map(drop)
}

fn tick(world: &mut World) -> Result<(), Failure> {
    world.call(&Call::Tick(0.1)).map(drop)
}

fn hash(world: &mut World) -> Result<(), Failure> {
    let mut out = 7;
    checked(unsafe { presence_get_state_hash(world.pointer(), &mut out) }).inspect_err(|_| assert_eq!(out, 7))
}

#[test]
fn a_workers_panic_is_an_internal_error_that_breaks_only_its_world_and_leaks_nothing() {
    let (struct_size, allocate, release) =
        (size_of::<PresenceAllocator>() as u32, Some(allocate as _), Some(release as _));
    let allocator = PresenceAllocator { struct_size, flags: 0, allocate, release, context: null_mut() };
    checked(unsafe { presence_set_allocator(&allocator) }).unwrap();

    let places: Vec<u32> = (0..HUMANS).step_by(20).collect();
    let sensors = Rows::range(Table::Sensors, 0, places.len()).with(Field::X, places).all(Field::Radius, 8.0);
    let [mut start, mut other] = [1, 3].map(|threads| World::new(Config::with_threads(threads)));
    for call in [Call::Set(sensors), humans_from(0), Call::Tick(0.1), humans_from(5)] {
        start.call(&call).unwrap();
    }
    let mut others_tick = || {
        other.copy_from(&start).and_then(|()| tick(&mut other)).unwrap();
        other.results()
    };
    let usual = others_tick();
    assert!(!usual.enters.is_empty());

    // Gives whether a worker panicked, or nothing if there is no such table.
    let mut attempt = |call: fn(&mut World) -> _, table, parallel_for: PresenceParallelFor| {
        let before = blocks();
        let mut world = World::new(Config { parallel_for, ..Config::with_threads(3) });
        world.copy_from(&start).and_then(|()| hash(&mut world)).unwrap();
        assert_eq!(world.stats().threads_started, if parallel_for.is_none() { 2 } else { 0 });
        damage(&blocks()[before.len()..], table).then_some(())?;
        let (outcome, panics) = watching(parallel_for.is_none(), || call(&mut world));
        if !panics.is_empty() {
            let Failure { status, message } = outcome.expect_err("a worker panicked");
            assert_eq!(status, PRESENCE_INTERNAL);
            assert!(panics.iter().any(|text| message == format!("internal error: {text}")), "{message}: {panics:?}");
            let refusal = Failure { status, message: "world had an internal error: destroy it".into() };
            let later = [set(&mut world), tick(&mut world), hash(&mut world), world.copy_from(&start)];
            assert!(later.iter().all(|outcome| outcome.as_ref() == Err(&refusal)), "{later:?}");
        }
        drop(world);
        assert_eq!(blocks(), before);
        assert!(panics.is_empty() || others_tick() == usual);
        Some(!panics.is_empty())
    };
    for (name, call) in [("set", set as fn(&mut World) -> _), ("tick", tick), ("hash", hash)] {
        let with_jobs = (0..).map_while(|table| attempt(call, table, Some(on_other_threads as _)));
        let telling: Vec<usize> = with_jobs.enumerate().filter(|&(_, panicked)| panicked).map(|it| it.0).collect();
        assert!(!telling.is_empty(), "no damage made a worker of {name} panic");
        for table in telling {
            assert_eq!(attempt(call, table, None), Some(true), "{name}, table {table}");
        }
    }
}
