//! The harness that tests Presence through its public surface. The tests themselves are in `tests/`.
//!
//! A [`Call`] changes a world and a [`Question`] or a [`Query`] reads one. Both the brute-force [`Model`] and a
//! [`World`] behind the C ABI take them. A [`Trial`] gives each to one model and to a world of every [`Config`], and
//! panics at the first difference. A [`History`] feeds a trial with seeded random calls. The game systems have
//! their models beside their tests, which give the same calls to [`Twins`].
//!
//! `docs/testing.md` lists the environment variables.

mod abi;
mod calls;
mod columns;
mod config;
mod fields;
mod history;
mod model;
mod random;
mod rows;
mod seeds;
mod shape;
mod stored;
mod tally;
mod trial;
mod twins;

pub mod allocator;
pub mod c_program;
pub mod folders;
pub mod tracks;

pub use abi::{Failure, LaidOut, World, assert_refused, checked, last_error, listed, raw_pairs};
pub use calls::{Answer, Call, Filter, Query, Question, Results};
pub use columns::Columns;
pub use config::{Config, Precision, back_ends};
pub use fields::{Field, Table};
pub use history::{Features, Frame, History, Scene, queries, questions, world_with_every_feature};
pub use model::Model;
pub use random::Random;
pub use rows::{Column, Layout, Rows, Values};
pub use seeds::for_each_seed;
pub use shape::Shape;
pub use stored::{Human, Sensor};
pub use tally::Tally;
pub use trial::{Checkpoint, Trial};
pub use twins::Twins;
