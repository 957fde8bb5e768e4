//! Reactions: who is inside, what fires, states and gates, and the grammar of tags.

#![allow(unsafe_code)]
#![allow(clippy::undocumented_unsafe_blocks, reason = "each is a call whose pointers are NULL or valid locals")]

mod costs;
mod faults;
mod firing;
mod grammar;
mod histories;
mod keys;
mod model;
mod placement;
mod refusals;
mod reports;
mod script;
mod spelling;
mod stage;
mod states;
mod steps;
mod texts;
mod volumes;

use std::ffi::CString;
use std::ptr::null;

use presence::{
    PRESENCE_INTERACTOR as INTERACTOR, PRESENCE_INVALID_ARGUMENT as INVALID, PRESENCE_LIMIT_EXCEEDED as LIMIT,
    PRESENCE_REACTION_DISABLED as DISABLED, PRESENCE_REACTION_EACH_HUMAN as EACH_HUMAN,
    PRESENCE_REACTION_SHAPE_BOX as BOX, PRESENCE_REACTION_SHAPE_NONE as NONE, PRESENCE_REACTION_SHAPE_SPHERE as SPHERE,
    PRESENCE_REACTION_SHAPE_VOLUME as VOLUME, *,
};
use presence_tests::Field::{self, *};
use presence_tests::Table::{Humans, Sensors};
use presence_tests::{
    Call, Config, Failure, Human, Model, Precision, Random, Rows, Shape, Tally, Twins, Values, World,
};
use presence_tests::{assert_refused, checked, for_each_seed};
use stage::*;
use steps::*;

const TICK: Call = Call::Tick(0.1);

fn c(text: impl AsRef<[u8]>) -> CString {
    CString::new(text.as_ref()).unwrap()
}
