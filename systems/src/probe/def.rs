//! How to make a probe.

use presence_kernel::{Error, Result};

use crate::conventions::Axis;

/// How to make a [`Probe`](super::Probe). Start from the default, and change fields.
///
/// Every number is 0 or more. The two times and the chunk size are finite.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct ProbeDef<'a> {
    /// From one line to the next. With 0, every tick makes one. The default is 1.
    pub interval_seconds: f64,
    /// Replicas within this of the pawn are `near`. The default is 30.
    pub near_radius: f64,
    /// Where the server lets an entity go. The default is 136.
    pub exit_radius: f64,
    /// How far past that a replica may be before it is `beyond`. The default is 24.
    pub slack_distance: f64,
    /// It may be further by the way that the pawn makes in this time. The default is 1.6.
    pub slack_seconds: f64,
    /// A pawn that is this fast has jumped, and its speed counts as 0. The default is 400.
    pub jump_speed: f64,
    /// The edge of a chunk's cell, above 0. The default is 64.
    pub cell_size: f64,
    /// Whether a chunk is a column along the up axis, as it is by default, and not a cube.
    pub planar: bool,
    /// The axis that points up.
    pub up_axis: Axis,
    /// What each line starts with, in square brackets: UTF-8, of up to [`MAX_TAG`](super::MAX_TAG) bytes. The default,
    /// and the meaning of an empty one, is `presence-probe`.
    pub tag: &'a [u8],
}

impl Default for ProbeDef<'_> {
    fn default() -> Self {
        Self {
            interval_seconds: 1.0,
            near_radius: 30.0,
            exit_radius: 136.0,
            slack_distance: 24.0,
            slack_seconds: 1.6,
            jump_speed: 400.0,
            cell_size: 64.0,
            planar: true,
            up_axis: Axis::default(),
            tag: &[],
        }
    }
}

fn require(name: &str, value: f64, is_good: bool, rule: &str) -> Result {
    if is_good { Ok(()) } else { Err(Error::invalid(format_args!("{name} is {value:?}, but must be {rule}"))) }
}

pub(super) fn check_time(name: &str, value: f64) -> Result {
    require(name, value, value.is_finite() && value >= 0.0, "finite and 0 or more")
}

impl ProbeDef<'_> {
    /// The numbers. The tag is checked as it is read.
    pub(super) fn check(&self) -> Result {
        check_time("def.interval_seconds", self.interval_seconds)?;
        check_time("def.slack_seconds", self.slack_seconds)?;
        for (name, value) in [
            ("def.near_radius", self.near_radius),
            ("def.exit_radius", self.exit_radius),
            ("def.slack_distance", self.slack_distance),
            ("def.jump_speed", self.jump_speed),
        ] {
            require(name, value, value >= 0.0, "0 or more")?;
        }
        let size = self.cell_size;
        require("def.cell_size", size, size.is_finite() && size > 0.0, "finite and above 0")
    }
}
