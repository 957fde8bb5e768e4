//! What a player or a circuit can do with one device: the logic port and the knob.

use presence_kernel::{Error, Result};

use super::device::Device;

/// A value of the logic port. The numbers are those that Stationeers gives them, and any other is no value.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Logic(pub u32);

impl Logic {
    /// The count. A motion sensor's is 0 or 1.
    pub const ACTIVATE: Self = Self(9);
    /// The radius. A motion sensor has none.
    pub const SETTING: Self = Self(12);
    /// The count.
    pub const QUANTITY: Self = Self(27);
}

/// One press of the knob.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the second two are with the modifier key")]
pub enum Knob {
    Down,
    Up,
    DownByTen,
    UpByTen,
}

/// What to show a player who looks at the knob.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Preview {
    /// What the press would add to the radius, before that is clamped.
    pub step: i32,
    /// The present radius.
    pub setting: u8,
}

impl Device {
    pub fn read(&self, logic: Logic) -> Option<u32> {
        match logic {
            Logic::ACTIVATE if self.is_motion() => Some(self.quantity.min(1)),
            Logic::ACTIVATE | Logic::QUANTITY => Some(self.quantity),
            Logic::SETTING if !self.is_motion() => Some(self.setting.into()),
            _ => None,
        }
    }

    /// Why a value cannot be written, if so.
    pub fn refusal(&self, logic: Logic) -> Option<&'static str> {
        match logic {
            _ if self.read(logic).is_none() => Some("the device has no such value"),
            Logic::SETTING => self.is_replica().then_some("the device is a replica, so write to its authority"),
            _ => Some("it is a count, which can only be read"),
        }
    }

    pub fn preview(&self, id: u64, knob: Knob) -> Result<Preview> {
        if self.is_motion() {
            return Err(Error::invalid(format_args!("device {id} is a motion sensor, which has no knob")));
        }
        let step = match knob {
            Knob::Down => -1,
            Knob::Up => 1,
            Knob::DownByTen => -10,
            Knob::UpByTen => 10,
        };
        Ok(Preview { step, setting: self.setting })
    }
}
