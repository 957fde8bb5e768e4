//! Where a human's or a sensor's way through the next tick starts.

use crate::real::{Point, Real, is_somewhere};

#[derive(Clone, Copy)]
pub(crate) struct Origin<R> {
    pub position: Point<R>,
    pub realm: u64,
}

impl<R: Real> Origin<R> {
    /// Of a row that can take no part in a sweep.
    pub const NONE: Self = Self { position: R::NOWHERE, realm: 0 };

    pub(super) fn new(position: Point<R>, realm: u64, takes_part: bool) -> Self {
        if takes_part && is_somewhere(position) { Self { position, realm } } else { Self::NONE }
    }
}
