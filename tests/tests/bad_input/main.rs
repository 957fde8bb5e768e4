//! Bad arguments get a status and a message that says where the fault is, and change neither world nor outputs.

#![allow(unsafe_code)]
#![allow(clippy::undocumented_unsafe_blocks, reason = "each is a call whose pointers are NULL or valid locals")]

#[macro_use]
#[path = "../limits/game.rs"]
mod game;

mod call;
mod every_export;
mod exports;
mod header;
mod limits;
mod scene;
mod shapes;
mod values;

use presence::*;
use presence_tests::Field::*;
use presence_tests::Table::{Humans, Sensors};
use presence_tests::{Call, Config, Failure, LaidOut, Model, Precision, Question, Rows, Table, Values, World, checked};

const INVALID: PresenceStatus = PRESENCE_INVALID_ARGUMENT;
const TOO_MANY: u32 = PRESENCE_MAX_ROWS + 1;

/// Runs `test` on a world with members, a running clock and pending changes, and proves that it had no effect.
fn without_effect(test: impl Fn(&mut World)) {
    for precision in Precision::BOTH {
        let (mut world, mut model) =
            (World::new(Config { precision, ..Config::with_threads(1) }), Model::new(precision));
        let mut both = |world: &mut World, call: Call| {
            assert_eq!(world.call(&call).ok(), model.call(&call).ok(), "{call:?}");
            assert_eq!(&world.results(), model.results());
            for table in [Humans, Sensors] {
                let rows = (0..5).map(|id| Question::Row { table, id });
                for question in rows.chain([Question::Ids { table, capacity: 9 }, Question::Totals]) {
                    assert_eq!(world.ask(&question), Ok(model.ask(&question)), "{question:?}");
                }
            }
        };
        both(&mut world, Call::Set(Rows::sensors(&[1, 2]).all(X, 0.0).all(Radius, 5.0).all(Linger, 0.2)));
        both(&mut world, Call::Set(Rows::humans(&[1, 2, 3]).all(X, 1.0)));
        both(&mut world, Call::Tick(0.1));
        both(&mut world, Call::Set(Rows::humans(&[1, 4]).with(X, [9.0, 2.0])));
        both(&mut world, Call::Tick(0.1));
        both(&mut world, Call::Set(Rows::humans(&[1, 2]).all(Y, 1.0)));
        test(&mut world);
        for call in [Call::Reserve(0, 0), Call::RemoveUnsetHumans, Call::Tick(0.1), Call::Tick(0.1)] {
            both(&mut world, call);
        }
    }
}

/// Whether a message has each phrase, as whole words.
fn has_words(failure: &Failure, phrases: &[&str]) -> bool {
    let is_boundary = |beside: Option<char>| !beside.is_some_and(|it| it.is_alphanumeric() || it == '_');
    let (message, is_whole) = (&failure.message, |(before, after): (&str, &str)| {
        is_boundary(before.chars().next_back()) && is_boundary(after.chars().next())
    });
    let has =
        |phrase| message.match_indices(phrase).any(|(at, it)| is_whole((&message[..at], &message[at + it.len()..])));
    phrases.iter().copied().all(has)
}

/// Asserts the status that a call has just given, and that its message has each of `words`.
#[track_caller]
fn refused(status: PresenceStatus, expected: PresenceStatus, words: &[&str]) {
    let failure = checked(status).expect_err("the call must fail");
    assert!(failure.status == expected && has_words(&failure, words), "{failure:?}: expected {expected} and {words:?}");
}

#[track_caller]
fn refused_rows(world: &mut World, rows: Rows, words: &[&str]) {
    refused(world.call(&Call::Set(rows)).map_or_else(|failure| failure.status, |_| PRESENCE_OK), INVALID, words);
}

/// Rows that would move two known ids and add one.
fn moves(table: Table) -> Rows {
    Rows::range(table, 0, 3).with(Ids, [1_u8, 77, 2]).all(X, 100.0)
}
