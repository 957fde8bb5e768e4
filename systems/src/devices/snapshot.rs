//! The devices' section of a snapshot. `docs/snapshots.md` states the format.

use presence_kernel::Result;
use presence_kernel::toolkit::{Listing, Reader, Tag, corrupt, records};

use super::boards::Board;
use super::cell::{Cell, is_cell};
use super::device::{Device, MAX_SETTING};
use super::rows::Devices;
use super::system::DeviceSystem;

records! {
    16 DeviceRecord "devices" by (id) {
        id, flags, setting, quantity, told, is_written: Whole;
        x, y, z, cell_size: Double;
    }
    17 BoardRecord "boards" by (id) {
        id, is_powered, is_on: Whole;
    }
    18 LinkRecord "links" by (board, device) {
        board, device: Whole;
    }
}

impl DeviceSystem {
    pub(crate) const TAG: Tag = Tag { name: *b"DEVC", version: 1 };

    pub(crate) fn list(&self, out: &mut impl Listing) {
        let (boards, links) = (&self.boards.boards, &self.boards.links);
        if self.devices.is_empty() && boards.is_empty() {
            return;
        }
        out.section(Self::TAG, |out| {
            out.table(self.devices.iter().map(|(id, device)| {
                let ([x, y, z], cell_size) =
                    self.cells.get(id).map(|cell| (cell.position, cell.edge)).unwrap_or_default();
                let [flags, setting, is_written] =
                    [device.flags, device.setting, device.is_written.into()].map(u64::from);
                let [quantity, told] = [device.quantity, device.told].map(u64::from);
                DeviceRecord { id, flags, setting, quantity, told, is_written, x, y, z, cell_size }
            }));
            out.table(boards.iter().map(|(id, board)| BoardRecord {
                id,
                is_powered: board.is_powered.into(),
                is_on: board.is_on.into(),
            }));
            out.table(links.pairs().map(|(board, device)| LinkRecord { board, device }));
        });
    }

    /// The next tick looks at every device and board afresh.
    pub(crate) fn read_section(&mut self, section: &mut Reader<'_>) -> Result {
        self.is_used = true;
        for record in section.records()? {
            self.read_device(record?)?;
        }
        for record in section.records()? {
            let BoardRecord { id, is_powered, is_on } = record?;
            self.boards.boards.insert(id, Board { is_powered: is_powered != 0, is_on: is_on != 0 })?;
            self.boards.due.insert(id, ())?;
        }
        for record in section.records()? {
            let LinkRecord { board, device } = record?;
            if !self.boards.boards.contains(board) {
                return Err(corrupt(format_args!("a link has board {board}, which does not exist")));
            }
            self.boards.links.push(board, device)?;
        }
        Ok(())
    }

    fn read_device(&mut self, record: DeviceRecord) -> Result {
        let DeviceRecord { id, flags, setting, quantity, told, is_written, x, y, z, cell_size } = record;
        let (quantity, told, is_written) = (quantity as u32, told as u32, is_written != 0);
        let device = Device { quantity, told, setting: setting as u8, flags: flags as u8, is_written };
        if flags > (Devices::MOTION | Devices::REPLICA).into()
            || setting > MAX_SETTING.into()
            || record.quantity | record.told > u32::MAX.into()
            || device.is_motion() && !is_cell(cell_size)
        {
            return Err(corrupt(format_args!("device {id} has a value that no call could give it")));
        }
        if device.is_motion() {
            self.cells.insert(id, Cell { position: [x, y, z], edge: cell_size })?;
        }
        self.touched.insert(id, ())?;
        self.devices.insert(id, device)
    }
}
