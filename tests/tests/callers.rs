//! Hosts that call from several threads, from inside callbacks, and in other floating-point modes.

#![allow(unsafe_code)]

use std::ffi::OsStr;
use std::process::Command;
use std::sync::Barrier;
use std::thread;

use presence::*;
use presence_tests::c_program::{Link, Program, Scratch};
use presence_tests::folders::in_project;
use presence_tests::{Answer, Call, Config, Field, Model, Precision, Question, Rows, Scene, Table, World};
use presence_tests::{LaidOut, back_ends, last_error, questions};

#[test]
fn the_last_error_belongs_to_its_thread_and_outlasts_successes() {
    let mut world = World::new(Config::with_threads(1));
    let ours = world.call(&Call::Tick(-1.5)).unwrap_err().message;
    thread::scope(|scope| {
        scope.spawn(|| {
            assert_eq!(last_error(), "");
            assert!(world.call(&Call::Tick(-2.5)).unwrap_err().message.contains("-2.5"));
        });
    });
    world.call(&Call::Tick(0.1)).unwrap();
    assert!(ours.contains("-1.5"));
    assert_eq!(last_error(), ours);
}

#[test]
fn const_calls_from_several_threads_at_once_all_get_the_models_answers() {
    const THREADS: usize = 4;
    let (mut world, mut model) = (World::new(Config::with_threads(2)), Model::new(Precision::F32));
    let mut scene = Scene::new(1, 3000, 300).with_every_feature();
    for _ in 0..5 {
        let fresh = [Table::Humans, Table::Sensors].map(|table| {
            let ids = scene.some_ids(table, 0.8);
            Call::Set(scene.fresh(table, &ids))
        });
        for call in fresh.iter().chain(&[Call::Tick(0.1)]) {
            assert_eq!(world.call(call).ok(), model.call(call).ok());
        }
        assert!(!model.results().enters.is_empty());
        let asked: Vec<_> = (0..10).flat_map(|_| questions(&mut scene, &model)).collect();
        let answers: Vec<_> = asked.iter().map(|question| model.ask(question)).collect();
        let start = Barrier::new(THREADS);
        let ask_all = || {
            start.wait();
            for (question, answer) in asked.iter().zip(&answers) {
                assert!(world.ask(question).as_ref() == Ok(answer), "{question:?}");
            }
        };
        thread::scope(|scope| (0..THREADS).for_each(|_| _ = scope.spawn(ask_all)));
    }
}

#[test]
fn changes_that_overlap_either_happen_whole_or_are_busy() {
    const THREADS: u64 = 4;
    const CALLS: u64 = 100;
    const ROWS: u64 = 50;
    let mut world = World::new(Config::with_threads(1));
    world.call(&Call::Set(Rows::sensors(&[0]).all(Field::X, 0.0).all(Field::Radius, 5.0))).unwrap();

    let (shared, start) = (&world, &Barrier::new(THREADS as usize));
    let add_and_tick = move |thread: u64| {
        let (mut added, mut entered) = (Vec::new(), 0);
        start.wait();
        for first_id in (0..CALLS).map(|call| (thread * CALLS + call) * ROWS) {
            let rows = LaidOut::new(&Rows::range(Table::Humans, first_id, ROWS as usize).all(Field::X, 1.0));
            let mut tick = PresenceTick { struct_size: size_of::<PresenceTick>() as u32, ..PresenceTick::default() };
            // SAFETY: the world is live, calls may overlap, and the tick's arrays are not read.
            let statuses = unsafe {
                [presence_set_humans(shared.pointer(), &rows.humans()), presence_tick(shared.pointer(), 0.1, &mut tick)]
            };
            assert!(statuses.iter().all(|status| [PRESENCE_OK, PRESENCE_BUSY].contains(status)), "{statuses:?}");
            added.extend((first_id..first_id + ROWS).filter(|_| statuses[0] == PRESENCE_OK));
            entered += tick.enter_count as usize;
        }
        (added, entered)
    };
    let (added, entered): (Vec<Vec<u64>>, Vec<usize>) = thread::scope(|scope| {
        let threads: Vec<_> = (0..THREADS).map(|thread| scope.spawn(move || add_and_tick(thread))).collect();
        threads.into_iter().map(|thread| thread.join().unwrap()).unzip()
    });

    world.call(&Call::Tick(0.1)).unwrap();
    let (added, capacity) = (added.concat(), (THREADS * CALLS * ROWS) as u32);
    let total = added.len();
    assert!(total > 0);
    assert_eq!(entered.iter().sum::<usize>() + world.results().enters.len(), total);
    assert_eq!(world.ask(&Question::Members { sensor: 0, capacity }), Ok(Answer::List(added, total)));
}

/// Builds and runs one of `tests/c`, with the wrappers of every function as its `HEADER`.
fn run_c_host(name: &str, arguments: &[u32]) -> String {
    let (script, header) = (in_project("tests/c/exports.awk"), in_project("include/presence.h"));
    let wrappers = Command::new("awk").arg("-f").args([script, header]).output().expect("awk starts");
    assert!(wrappers.status.success(), "{wrappers:?}");
    let scratch = Scratch::create();
    let wrappers = scratch.write("exports.h", str::from_utf8(&wrappers.stdout).unwrap());
    let arguments: Vec<String> = arguments.iter().map(u32::to_string).collect();
    Program::build_with_header(&in_project(&format!("tests/c/{name}.c")), Link::Shared, &wrappers)
        .run(&arguments.iter().map(OsStr::new).collect::<Vec<_>>())
}

#[test]
fn overlapping_questions_changes_and_copies_on_large_worlds_work_whole_or_are_busy() {
    assert_eq!(run_c_host("overlaps", &[]), "ok\n");
}

#[test]
fn a_call_from_inside_any_callback_works_or_is_busy_and_destroy_is_refused() {
    assert_eq!(run_c_host("callbacks", &[]), "ok\n");
}

#[test]
fn the_callers_floating_point_mode_changes_no_result_on_an_edge_and_is_left_as_it_was() {
    assert_eq!(run_c_host("float_modes", &back_ends()), format!("{} back ends\n", back_ends().len()));
}

#[test]
fn denormals_and_nans_in_any_argument_have_the_same_effect_in_other_floating_point_modes() {
    assert_eq!(run_c_host("float_inputs", &[]), "ok\n");
}

#[test]
fn the_fixed_history_gives_the_pinned_hashes_in_other_floating_point_modes() {
    let pinned = std::fs::read_to_string(in_project("tests/platforms/history/hashes.txt")).unwrap();
    assert_eq!(run_c_host("float_history", &[*back_ends().last().unwrap()]), pinned.repeat(2));
}
