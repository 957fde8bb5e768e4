//! Bad arguments get a status and a message that says where the fault is, and change neither world nor outputs.

#![allow(unsafe_code)]
#![allow(clippy::undocumented_unsafe_blocks, reason = "each is a call whose pointers are NULL or valid locals")]

mod pointers;
mod shape_pointers;
mod values;

use presence::*;
use presence_tests::Field::*;
use presence_tests::Table::{Humans, Sensors};
use presence_tests::{Call, Config, LaidOut, Model, Precision, Question, Rows, Table, Values, World, checked};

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

/// Asserts the status that a call has just given, and that its message has each of `words`.
#[track_caller]
fn refused(status: PresenceStatus, expected: PresenceStatus, words: &[&str]) {
    let failure = checked(status).expect_err("the call must fail");
    let message: Vec<&str> = failure.message.split([' ', ',', ':', '(', ')']).collect();
    let has = |phrase: &&str| {
        let phrase: Vec<&str> = phrase.split(' ').collect();
        message.windows(phrase.len()).any(|window| window == phrase)
    };
    assert!(failure.status == expected && words.iter().all(has), "{failure:?}: expected {expected} and {words:?}");
}

#[track_caller]
fn refused_rows(world: &mut World, rows: Rows, words: &[&str]) {
    refused(world.call(&Call::Set(rows)).map_or_else(|failure| failure.status, |_| PRESENCE_OK), INVALID, words);
}

/// Rows that would move two known ids and add one.
fn moves(table: Table) -> Rows {
    Rows::range(table, 0, 3).with(Ids, [1_u8, 77, 2]).all(X, 100.0)
}

/// A struct with room after it, as a host with another header would have.
#[repr(C)]
struct Padded<T> {
    value: T,
    tail: [u8; 32],
}

impl<T> Padded<T> {
    fn new(value: T, struct_size: usize) -> Self {
        let mut padded = Self { value, tail: [0; 32] };
        padded.bytes()[..4].copy_from_slice(&(struct_size as u32).to_ne_bytes());
        padded
    }

    /// An output, with every byte after its size marked.
    fn marked(value: T, struct_size: usize) -> Self {
        let mut padded = Self::new(value, struct_size);
        padded.bytes()[4..].fill(0xA5);
        padded
    }

    fn bytes(&mut self) -> &mut [u8] {
        unsafe { std::slice::from_raw_parts_mut(std::ptr::from_mut(self).cast(), size_of::<Self>()) }
    }

    fn pointer(&mut self) -> *mut T {
        std::ptr::from_mut(self).cast()
    }

    fn is_marked_from(&mut self, start: usize) -> bool {
        self.bytes()[start..].iter().all(|&byte| byte == 0xA5)
    }
}

fn output<T: Default>() -> Padded<T> {
    Padded::marked(T::default(), size_of::<T>())
}
