//! The peer with no index: everyone is a candidate.

use super::index::{Ball, Index};
use crate::scene::Play;

pub(super) struct PlainLoop;

impl Index for PlainLoop {
    fn new(_: &Play, _: &[Ball]) -> Self {
        Self
    }

    fn update(&mut self, _: &[Ball]) {}

    fn search(&self, balls: &[Ball], _: [f32; 3], _: f32, visit: impl FnMut(&Ball)) {
        balls.iter().for_each(visit);
    }
}
