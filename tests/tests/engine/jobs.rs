//! The host's job system, in orders and moods that real ones have.

use std::ffi::c_void;
use std::sync::atomic::AtomicU32;
use std::sync::atomic::Ordering::SeqCst;

use presence_tests::Frame::*;
use presence_tests::for_each_seed;

use super::*;

unsafe extern "C" fn inline(_: *mut c_void, count: u32, job: PresenceJob, context: *mut c_void) {
    (0..count).for_each(|index| unsafe { job(context, index) });
}

pub unsafe extern "C" fn in_reverse(_: *mut c_void, count: u32, job: PresenceJob, context: *mut c_void) {
    (0..count).rev().for_each(|index| unsafe { job(context, index) });
}

pub unsafe extern "C" fn on_new_threads(_: *mut c_void, count: u32, job: PresenceJob, context: *mut c_void) {
    let address = context.expose_provenance();
    let run = move |index| unsafe { job(std::ptr::with_exposed_provenance_mut(address), index) };
    std::thread::scope(|scope| (0..count).for_each(|index| _ = scope.spawn(move || run(index))));
}

unsafe extern "C" fn not_at_all(_: *mut c_void, _: u32, _: PresenceJob, _: *mut c_void) {}

/// Its context counts its calls, notes the least and the most jobs, and holds how deep it is.
unsafe extern "C" fn watching(counters: *mut c_void, count: u32, job: PresenceJob, context: *mut c_void) {
    let [calls, least, most, depth] = unsafe { &*counters.cast::<[AtomicU32; 4]>() };
    calls.fetch_add(1, SeqCst);
    least.fetch_min(count, SeqCst);
    most.fetch_max(count, SeqCst);
    assert_eq!(depth.fetch_add(1, SeqCst), 0, "the hook was called from inside a job");
    unsafe { on_new_threads(counters, count, job, context) };
    depth.fetch_sub(1, SeqCst);
}

#[test]
fn worlds_on_any_job_system_agree_with_the_model() {
    let history = |seed, precision| {
        let hooks = [(inline as _, 2), (in_reverse as _, 7), (on_new_threads as _, 3), (not_at_all as _, 4)];
        let config = |(hook, threads)| Config { precision, parallel_for: Some(hook), ..Config::with_threads(threads) };
        let scene = Scene::new(seed, 12_000, 500).with_every_feature();
        let scene = if seed % 2 == 0 { scene } else { scene.using(Features::all(precision)) };
        let mut history = History { trial: Trial::with_witness(hooks.map(config).into()), scene, curiosity: 0.2 };
        history.play(&[Populate, AllDrift(1.0), Teleport(Humans, 0.5), Remove(Sensors, 0.3), Refusal]);
        history.trial.make(Call::Shift([3.0, 0.0, 0.0]));
        history.trial.save();
        history.play(&[AllDrift(1.0)])
    };
    for_each_seed(2, history, |tally| {
        tally.assert_traffic();
        assert_eq!(tally.threads_started, 0);
    });
}

#[test]
fn the_hook_gets_its_context_and_from_two_jobs_to_the_worlds_threads_but_none_from_a_small_world() {
    for (threads, humans, expected) in [(5, 200_000, [2, 5]), (5, 100, [u32::MAX, 0]), (1, 200_000, [u32::MAX, 0])] {
        let counters = [0, u32::MAX, 0, 0].map(AtomicU32::new);
        let config = Config { parallel_for: Some(watching), ..Config::with_threads(threads) };
        let parallel_context = (&raw const counters).cast_mut().cast();
        let mut world = World::create(&PresenceWorldDef { parallel_context, ..config.def() }).unwrap();
        street(humans).iter().for_each(|call| _ = world.call(call).unwrap());
        assert_eq!(world.results(), played(Config::with_threads(1), &street(humans)).results());
        let [calls, least, most, _] = counters.each_ref().map(|counter| counter.load(SeqCst));
        assert!(least >= expected[0] && most == expected[1] && (calls > 0) == (most > 0), "{counters:?}");
    }
}

#[test]
fn a_c_engine_with_its_own_jobs_and_allocator_rolls_back_saves_and_draws() {
    use presence_tests::c_program::{Link, Program};

    let expected = "\
frame 4: the player entered
rewound to frame 2
frame 4: the player entered
the replay agrees
the save agrees
after the shift: 0 events, and 96 lines to draw, occupied
0 bytes are still allocated
";
    let example = presence_tests::folders::in_project("examples/engine.c");
    assert_eq!(Program::build(&example, Link::Shared).run(&[]), expected);
}

#[test]
#[cfg(target_arch = "x86_64")]
fn a_job_system_that_changes_the_floating_point_mode_changes_no_result() {
    /// Rounds upward and flushes to zero, in the jobs and after them.
    unsafe extern "C" fn meddling(hook: *mut c_void, count: u32, job: PresenceJob, context: *mut c_void) {
        unsafe { std::arch::asm!("ldmxcsr [{}]", in(reg) &0xDFC0_u32) };
        unsafe { inline(hook, count, job, context) };
    }

    let mut calls = street(100_000);
    calls.extend([Call::Shift([0.1, 0.7, 1e-40]), Call::Tick(0.1)]);
    let [plain, meddled] = [None, Some(meddling as _)]
        .map(|parallel_for| played(Config { parallel_for, ..Config::with_threads(2) }, &calls));
    assert!(plain.results() == meddled.results() && plain.save() == meddled.save());
}

#[test]
fn a_call_fits_in_128_kb_of_stack_and_a_job_in_96() {
    unsafe extern "C" fn on_a_small_stack(_: *mut c_void, _: u32, job: PresenceJob, context: *mut c_void) {
        let address = context.expose_provenance();
        with_stack(96, move || unsafe { job(std::ptr::with_exposed_provenance_mut(address), 0) });
    }

    fn with_stack(kilobytes: usize, body: impl FnOnce() + Send) {
        let builder = std::thread::Builder::new().stack_size(kilobytes << 10);
        std::thread::scope(|scope| _ = builder.spawn_scoped(scope, body).unwrap());
    }

    alone(|| {
        for (seed, parallel_for) in (0..).zip([None, Some(on_a_small_stack as _)].repeat(3)) {
            let (precision, simd) =
                (Precision::F64, presence_tests::back_ends().into_iter().cycle().nth(seed / 2).unwrap());
            let threads = if parallel_for.is_some() { 2 } else { 1 };
            let mut scene = Scene::new(seed as u64, 17_000, 400).with_every_feature().using(Features::all(precision));
            let ids = [(Humans, scene.human_ids.clone()), (Sensors, scene.sensor_ids.clone())];
            let mut frame = || ids.each_ref().map(|(table, ids)| Call::Set(scene.fresh(*table, ids)));
            let calls =
                [&frame()[..], &[Call::Tick(0.1), Call::Shift([1.0; 3])], &frame(), &[Call::Tick(0.1)]].concat();
            with_stack(128, || {
                let mut world =
                    played(Config { precision, simd, parallel_for, ..Config::with_threads(threads) }, &calls);
                assert!(!world.results().leaves.is_empty());
                world.restore(&world.save().unwrap()).unwrap();
                world.call(&Call::Tick(0.1)).unwrap();
            });
        }
    });
}
