//! Any bytes as each of the texts that people type: the tags of reactions and of volumes, names, targets, states and
//! a probe's tag. A text is refused with its place and its cause and changes nothing, or it works as the manual says.

#![no_main]

mod names;
mod probe;
mod reaction;
#[allow(dead_code, reason = "the tests use the rest")]
#[path = "../../tests/tests/reactions/spelling.rs"]
mod spelling;
#[allow(dead_code, reason = "the tests use the rest")]
#[path = "../../tests/tests/reactions/steps.rs"]
mod steps;

use std::ffi::CString;
use std::ptr::null;

use presence::*;
use presence_tests::{Call, Config, Failure, Field, Random, Rows, Shape, World, checked};
use steps::*;

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let typed = data.split(|&byte| byte == 0).next().unwrap_or_default();
    // Few mutations leave good UTF-8, so what is good in them is tried too.
    let text: String = typed.utf8_chunks().map(|chunk| chunk.valid()).collect();
    if text.len() < typed.len() {
        reaction::refuses(typed);
        probe::refuses(typed);
    }
    reaction::check(&text);
    names::check(&text);
    probe::check(&text);
});

fn c(text: impl AsRef<[u8]>) -> CString {
    CString::new(text.as_ref()).unwrap()
}

/// A world with the human 7, an interactor, at the origin.
fn world_with_visitor() -> World {
    let mut world = World::new(Config::with_threads(1));
    world.call(&Call::Set(Rows::humans(&[7]).all(Field::X, 0.0).all(Field::Access, PRESENCE_INTERACTOR))).unwrap();
    world
}

fn tick(world: &mut World) -> Vec<Action> {
    world.call(&Call::Tick(0.1)).unwrap();
    fired(world)
}

/// Gives what was accepted. A refusal must name the argument, a place within the text, and a cause.
#[track_caller]
fn accepted<T>(outcome: Result<T, Failure>, argument: &str, text: impl AsRef<[u8]>) -> Option<T> {
    let Err(failure) = &outcome else { return outcome.ok() };
    let text = String::from_utf8_lossy(text.as_ref()).replace("\r\n", "\n");
    let is_in_text = || {
        let (line, rest) = failure.message.strip_prefix(argument)?.strip_prefix(", line ")?.split_once(", column ")?;
        let (column, cause) = rest.split_once(": ")?;
        let mut lines = text.split(['\n', '\r', '\u{B}', '\u{C}', '\u{85}', '\u{2028}', '\u{2029}']);
        let line = lines.nth(line.parse::<usize>().ok()?.checked_sub(1)?)?;
        Some((1..=line.chars().count() + 1).contains(&column.parse().ok()?) && !cause.is_empty())
    };
    let is_refusal = [PRESENCE_INVALID_ARGUMENT, PRESENCE_LIMIT_EXCEEDED].contains(&failure.status);
    assert!(is_refusal && is_in_text() == Some(true), "{text:?} gave {failure:?}");
    None
}
