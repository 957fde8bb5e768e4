//! The sensor that players build and wire, and the motion sensor. `docs/devices.md` has the rules.
//!
//! Each device is one of the kernel's sensors, with the same id.

mod boards;
mod cell;
mod device;
mod edit;
mod port;
mod rows;
mod snapshot;
mod system;
mod view;

pub use boards::Signal;
pub use device::{DEFAULT_SETTING, MAX_SETTING};
pub use edit::DevicesMut;
pub use port::{Knob, Logic, Preview};
pub use rows::Devices;
pub(crate) use system::DeviceSystem;
pub use system::{DeviceChange, DeviceTick, DeviceUpdate};
pub use view::DevicesView;
