//! The harness that tests Presence through its public surface. The tests themselves are in `tests/`.
//!
//! A [`Call`] changes a world and a [`Question`] or a [`Query`] reads one. Both the brute-force [`Model`] and a
//! [`World`] behind the C ABI take them. A [`Trial`] gives each to one model and to a world of every [`Config`], and
//! panics at the first difference. A [`History`] feeds a trial with seeded random calls. The game systems have
//! their models beside their tests, which give the same calls to [`Twins`].
//!
//! | Variable | Effect |
//! |---|---|
//! | `PRESENCE_SEEDS` | Multiplies the number of seeds of every property test |
//! | `PRESENCE_SEED` | Runs only this seed |
//! | `PRESENCE_SHARED` | The folder with `core.h` and the recorded tracks. The default is `../shared` |
//! | `CC`, `CXX` | The C and C++ compilers. The defaults are `cc` and `c++` |

mod abi;
mod calls;
mod columns;
mod config;
mod fields;
mod history;
mod model;
mod random;
mod rows;
mod shape;
mod tally;
mod trial;
mod twins;

pub mod allocator;
pub mod c_program;
pub mod folders;
pub mod tracks;

pub use abi::{Failure, LaidOut, World, checked, last_error, listed, raw_pairs};
pub use calls::{Answer, Call, Filter, Query, Question, Results};
pub use columns::Columns;
pub use config::{Config, Precision, back_ends};
pub use fields::{Field, Table};
pub use history::{Features, Frame, History, Scene, queries, questions, world_with_every_feature};
pub use model::{Human, Model, Sensor};
pub use random::{Random, for_each_seed};
pub use rows::{Column, Layout, Rows, Values};
pub use shape::Shape;
pub use tally::Tally;
pub use trial::{Checkpoint, Trial};
pub use twins::Twins;
