//! A thread's CPU time and memory, and the check that they grow in proportion to a size.

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;

thread_local! {
    static HELD: Cell<isize> = const { Cell::new(0) };
    static PEAK: Cell<isize> = const { Cell::new(0) };
}

/// Counts the bytes that each thread holds.
pub struct Weighing;

// The trait's other methods call these two.
unsafe impl GlobalAlloc for Weighing {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        HELD.set(HELD.get() + layout.size() as isize);
        PEAK.set(PEAK.get().max(HELD.get()));
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        HELD.set(HELD.get() - layout.size() as isize);
        unsafe { System.dealloc(pointer, layout) }
    }
}

fn cpu_seconds() -> f64 {
    let mut time = libc::timespec::default();
    assert_eq!(unsafe { libc::clock_gettime(libc::CLOCK_THREAD_CPUTIME_ID, &mut time) }, 0);
    time.tv_sec as f64 + time.tv_nsec as f64 * 1e-9
}

#[derive(Clone, Copy, Debug)]
pub struct Step {
    pub name: &'static str,
    pub seconds: f64,
    /// The most that was held during it, beyond what was when the meter was made.
    pub bytes: f64,
}

pub struct Meter {
    held_before: isize,
    pub steps: Vec<Step>,
}

impl Meter {
    pub fn new() -> Self {
        Self { steps: Vec::with_capacity(64), held_before: HELD.get() }
    }

    pub fn step<T>(&mut self, name: &'static str, work: impl FnOnce() -> T) -> T {
        PEAK.set(HELD.get());
        let (start, result) = (cpu_seconds(), work());
        self.steps.push(Step { name, seconds: cpu_seconds() - start, bytes: (PEAK.get() - self.held_before) as f64 });
        result
    }
}

/// Ten times the size falls out of a cache, and sorts with a larger logarithm. What is quadratic takes 100 times.
const MOST_TIME: f64 = 40.0;
/// A buffer may be just full at one size, and just doubled at the other.
const MOST_MEMORY: f64 = 20.0;
/// A shorter step is mostly noise, and counts as this long.
const LEAST_SECONDS: f64 = 3e-4;

/// Plays something at a size and at ten times that, and compares each of its steps.
#[track_caller]
pub fn assert_linear(name: &str, size: usize, play: impl Fn(usize, &mut Meter)) {
    let measure = |size| {
        let mut meter = Meter::new();
        play(size, &mut meter);
        meter.steps
    };
    let (small, mut large) = (measure(size), measure(10 * size));
    assert!(!small.is_empty() && small.len() == large.len());
    let time = |(small, large): &(&Step, &Step)| large.seconds / small.seconds.max(LEAST_SECONDS);
    let memory = |(small, large): &(&Step, &Step)| large.bytes / small.bytes;
    // Noise only ever adds time.
    for _ in 0..2 {
        if small.iter().zip(&large).any(|pair| time(&pair) > MOST_TIME) {
            large.iter_mut().zip(measure(10 * size)).for_each(|(it, again)| it.seconds = it.seconds.min(again.seconds));
        }
    }
    let pairs = || small.iter().zip(&large);
    let slowest = pairs().max_by(|a, b| time(a).total_cmp(&time(b))).unwrap();
    let (times, memories) = (time(&slowest), pairs().map(|pair| memory(&pair)).fold(0.0, f64::max));
    let (step, ms) = (slowest.1.name, slowest.1.seconds * 1e3);
    println!("    {name}, from {size}: {memories:.0} times the memory, {times:.0} times the time ({step}, {ms:.0} ms)");
    let excess: Vec<_> = pairs().filter(|pair| time(pair) > MOST_TIME || memory(pair) > MOST_MEMORY).collect();
    assert!(excess.is_empty(), "{name} grows too fast: {excess:?}");
}

#[test]
#[should_panic = "grows too fast"]
fn quadratic_time_is_caught() {
    assert_linear("a planted fault", 1500, |size, meter| {
        meter.step("all pairs", || (0..size * size).for_each(|pair| _ = std::hint::black_box(pair)));
    });
}

#[test]
#[should_panic = "grows too fast"]
fn quadratic_memory_is_caught() {
    assert_linear("a planted fault", 100, |size, meter| {
        meter.step("all pairs", || std::hint::black_box(Vec::<u8>::with_capacity(size * size)));
    });
}
