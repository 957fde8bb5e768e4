//! All devices, and their part in a tick.

use presence_kernel::toolkit::{Buffer, Published, shift};
use presence_kernel::{Error, Result, World};

use super::boards::{Boards, Signal};
use super::cell::Cell;
use super::device::Device;
use crate::input::Draft;
use crate::layers::DEVICES;
use crate::store::{IdSet, Table, state};

/// A device whose quantity differs from that of the tick before. It is triggered while that is above 0.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct DeviceChange {
    /// Its id.
    pub device: u64,
    /// Its quantity now.
    pub quantity: u32,
    /// Its quantity at the tick before, or 0 if it is new.
    pub before: u32,
}

/// What an authority has to send to a device's replicas.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct DeviceUpdate {
    /// Its id.
    pub device: u64,
    /// [`Self::SETTING`].
    pub flags: u32,
    /// Its radius.
    pub setting: u8,
    reserved: [u8; 3],
}

impl DeviceUpdate {
    /// A flag: the setting was written.
    pub const SETTING: u32 = 256;
}

/// What the last tick found. Each list ascends by id.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the types say it")]
pub struct DeviceTick<'a> {
    pub changes: &'a [DeviceChange],
    pub updates: &'a [DeviceUpdate],
    pub board_signals: &'a [Signal],
}

/// A world's devices, and their boards.
#[derive(Default)]
pub(crate) struct DeviceSystem {
    pub is_used: bool,
    pub(super) devices: Table<u64, Device>,
    /// Those of the motion sensors.
    pub(super) cells: Table<u64, Cell>,
    /// The ids that the next tick must look at, whether or not the kernel's count changes.
    pub(super) touched: IdSet,
    pub(super) boards: Boards,
    pub(super) changes: Published<DeviceChange>,
    pub(super) updates: Published<DeviceUpdate>,
    pub(super) ids: Buffer<u64>,
    pub(super) staged: Buffer<(Device, Cell)>,
    pub(super) drafts: Buffer<Draft>,
}

state!([] DeviceSystem {
    plain: is_used; held: devices, cells, touched, boards, changes, updates; scratch: ids, staged, drafts;
});

impl DeviceSystem {
    pub(super) fn existing(&self, id: u64) -> Result<&Device> {
        let unknown = || Error::invalid(format_args!("device is {id}, which does not exist: set it first"));
        self.devices.get(id).ok_or_else(unknown)
    }

    /// Makes room for [`commit`](Self::commit), in which each device and board is listed once at most.
    pub(crate) fn prepare(&mut self) -> Result {
        self.changes.prepare(self.devices.len())?;
        self.updates.prepare(self.touched.len())?;
        self.boards.prepare()
    }

    pub(crate) fn commit(&mut self, world: &World) {
        let Self { devices, touched, boards, changes, updates, .. } = self;
        let tick = world.last_tick(DEVICES);
        let counted = tick.changed.iter().map(|&index| (tick.sensor_ids[index as usize], tick.counts[index as usize]));
        let looked_up = touched.ids().iter().map(|&id| (id, world.count(DEVICES, id)));
        changes.rewrite_with(counted.chain(looked_up).filter_map(|(id, count)| {
            let device = devices.get_mut(id)?;
            let quantity = if device.is_replica() { device.told } else { count };
            let before = std::mem::replace(&mut device.quantity, quantity);
            (quantity != before).then_some(DeviceChange { device: id, quantity, before })
        }));
        updates.rewrite_with(touched.ids().iter().filter_map(|&id| {
            let device = devices.get_mut(id)?;
            let update =
                DeviceUpdate { device: id, flags: DeviceUpdate::SETTING, setting: device.setting, reserved: [0; 3] };
            (std::mem::take(&mut device.is_written) && !device.is_replica()).then_some(update)
        }));
        if !touched.is_empty() {
            changes.sort_unstable_by_key(|change| change.device);
            updates.sort_unstable_by_key(|update| update.device);
        }

        let flipped = changes.iter().filter(|change| change.before == 0 || change.quantity == 0);
        flipped.map(|change| change.device).chain(touched.ids().iter().copied()).for_each(|id| boards.wake(id));
        boards.signal(|id| devices.get(id).is_some_and(|device| device.quantity > 0));
        touched.clear();
    }

    pub(crate) fn shift(&mut self, offset: [f64; 3]) {
        self.cells.values_mut().iter_mut().for_each(|cell| shift(&mut cell.position, offset));
    }
}
