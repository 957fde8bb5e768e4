//! The rules of the manual by brute force. It shares no code with the library: keep it plain enough to check by eye.

use std::cmp::Ordering;
use std::collections::{BTreeMap, BTreeSet};

use super::*;

#[derive(Clone, Copy, Debug, Default)]
struct Device {
    position: [f64; 3],
    setting: u8,
    masks: Masks,
    realm: u64,
    flags: u32,
    cell: f64,
    /// The lowest corner of the cell that it watches.
    corner: [f64; 3],
    /// Whether a shift has moved that cell since a call named it.
    is_shifted: bool,
    told: u32,
    quantity: u32,
    is_written: bool,
}

impl Device {
    fn has(&self, flag: u32) -> bool {
        self.flags & flag != 0
    }

    fn write(&mut self, value: f64) {
        self.setting = if value.is_nan() { 0 } else { value.trunc().clamp(0.0, 250.0) as u8 };
        self.is_written |= self.flags == 0;
    }

    fn read(&self, logic: u32) -> Option<f64> {
        match logic {
            SETTING if !self.has(MOTION) => Some(self.setting.into()),
            ACTIVATE if self.has(MOTION) => Some(self.quantity.min(1).into()),
            ACTIVATE | QUANTITY => Some(self.quantity.into()),
            _ => None,
        }
    }

    /// Whether a human touches the cell with its upper faces, and whether it stands on one of them.
    fn touches(&self, human: &Human) -> (bool, bool) {
        let within = minus(human.position, self.corner);
        let gap = within.map(|along| along - along.clamp(0.0, self.cell));
        (dot(gap, gap) <= human.body_radius.powi(2), human.body_radius == 0.0 && within.contains(&self.cell))
    }
}

#[derive(Debug, Default)]
struct Board {
    devices: Vec<u64>,
    is_cut_off: bool,
    was_told_on: bool,
}

#[derive(Debug)]
pub struct Devices {
    stage: Stage,
    devices: BTreeMap<u64, Device>,
    boards: BTreeMap<u64, Board>,
    lists: Lists,
    /// The ids that have ever been devices.
    named: BTreeSet<u64>,
}

fn step_of(knob: u32) -> Option<i32> {
    [(DOWN, -1), (UP, 1), (DOWN + BY_TEN, -10), (UP + BY_TEN, 10)].iter().find(|it| it.0 == knob).map(|it| it.1)
}

impl Devices {
    pub fn flags(&self, id: u64) -> Option<u32> {
        self.devices.get(&id).map(|device| device.flags)
    }

    /// The shifted motion sensors with somebody on an upper face, whose count the manual leaves open.
    pub fn undecided(&self) -> Vec<u64> {
        let present = self.stage.present();
        let shifted = self.devices.iter().filter(|(_, device)| device.has(MOTION) && device.is_shifted);
        let is_open = |device: &Device| present.iter().any(|(_, human)| device.touches(human) == (true, true));
        shifted.filter(|(_, device)| is_open(device)).map(|(&id, _)| id).collect()
    }

    fn set(&mut self, sheet: &Sheet) -> Result<(), PresenceStatus> {
        let whole = ["kinds", "allow", "require", "deny", "realm", "flags", "quantity"];
        sheet.check(&whole, |name, value| match name {
            "flags" => value <= (MOTION | REPLICA).into(),
            "cell_size" => (1e-6..=1e12).contains(&value),
            "quantity" => value <= u32::MAX.into(),
            _ => true,
        })?;
        let mut devices = self.devices.clone();
        // Only an id's last row counts, even for whether an update is due.
        for (id, row) in BTreeMap::from_iter(sheet.ids.iter().copied().zip(0..)) {
            let new = Device { position: [NAN, 0.0, 0.0], setting: 2, cell: 2.0, ..Device::default() };
            let (device, mut setting) = (devices.entry(id).or_insert(new), None);
            for (name, column) in &sheet.columns {
                let length = column.real(row, self.stage.kernel.precision());
                match *name {
                    "x" => device.position[0] = length,
                    "y" => device.position[1] = length,
                    "z" => device.position[2] = length,
                    "setting" => setting = Some(column.real(row, Precision::F64)),
                    "realm" => device.realm = column.bits(row),
                    "flags" => device.flags = column.bits(row) as u32,
                    "cell_size" => device.cell = column.real(row, Precision::F64),
                    "quantity" => device.told = column.bits(row) as u32,
                    _ => device.masks.set(name, column.bits(row)),
                }
            }
            setting.inspect(|&value| device.write(value));
            device.corner = device.position.map(|along| (along / device.cell).floor() * device.cell);
            device.is_shifted = false;
            if self.devices.get(&id).is_some_and(|old| old.has(MOTION) != device.has(MOTION)) {
                return Err(INVALID);
            }
        }
        self.devices = devices;
        self.named.extend(&sheet.ids);
        Ok(())
    }

    fn writable(&mut self, id: u64) -> Result<&mut Device, PresenceStatus> {
        self.devices.get_mut(&id).filter(|device| device.flags == 0).ok_or(INVALID)
    }

    fn call(&mut self, call: &Call) -> Result<(), PresenceStatus> {
        self.stage.call(call)?;
        if let Call::Shift(offset) = *call {
            for device in self.devices.values_mut() {
                device.position = self.stage.shifted(device.position, offset);
                device.corner = self.stage.shifted(device.corner, offset);
                device.is_shifted = true;
            }
        }
        Ok(())
    }

    fn count(&self, device: &Device, present: &[(u64, Human)], effects: &mut BTreeSet<&'static str>) -> u32 {
        let counts = |human: &&Human| {
            let (is_in, is_on_edge, edge) = if device.has(MOTION) {
                let (touches, is_on_top) = device.touches(human);
                effects.extend((touches && device.is_shifted).then_some("in a shifted cell"));
                (touches && !is_on_top, touches && is_on_top, "on an upper face")
            } else {
                let distance = self.stage.compare(device.position, device.setting.into(), human);
                let is_in = distance == Some(Ordering::Less) && device.masks.admit(human);
                (is_in, distance == Some(Ordering::Equal), "on the edge")
            };
            effects.extend(is_on_edge.then_some(edge));
            is_in
        };
        if device.has(REPLICA) || !is_somewhere(device.position) {
            return 0;
        }
        present.iter().map(|it| &it.1).filter(|human| human.realm == device.realm).filter(counts).count() as u32
    }

    fn tick(&mut self, dt: f64) -> Result<(), PresenceStatus> {
        if !(0.0..INF).contains(&dt) {
            return Err(INVALID);
        }
        let (present, mut effects) = (self.stage.present(), BTreeSet::new());
        let counts = Vec::from_iter(self.devices.values().map(|device| self.count(device, &present, &mut effects)));
        self.stage.tick(dt, counts.iter().sum::<u32>() as usize)?;
        self.stage.tally.effects.extend(effects);
        self.lists = Lists::default();
        for ((&id, device), count) in self.devices.iter_mut().zip(counts) {
            let quantity = if device.has(REPLICA) { device.told } else { count };
            if quantity != device.quantity {
                self.lists.changes.push((id, device.quantity, quantity));
                self.stage.note(["sphere", "cell", "replica", "replica of a cell"][device.flags as usize], true);
            }
            if device.is_written {
                self.lists.updates.extend((!device.has(REPLICA)).then_some((id, device.setting)));
                self.stage.note(if device.has(REPLICA) { "dropped update" } else { "update" }, true);
            }
            (device.quantity, device.is_written) = (quantity, false);
        }
        for (&id, board) in &mut self.boards {
            let is_on = board.devices.iter().any(|id| self.devices.get(id).is_some_and(|device| device.quantity > 0));
            if is_on != board.was_told_on {
                self.stage.note(if board.is_cut_off { "withheld signal" } else { "signal" }, true);
                if !board.is_cut_off {
                    board.was_told_on = is_on;
                    self.lists.signals.push((id, is_on));
                }
            }
        }
        Ok(())
    }
}

impl System for Devices {
    type Step = Step;

    fn new(stage: Stage) -> Self {
        let (devices, boards, lists, named) = Default::default();
        Self { stage, devices, boards, lists, named }
    }

    fn stage(&mut self) -> &mut Stage {
        &mut self.stage
    }

    fn apply(&mut self, step: &Step) -> Result<(), PresenceStatus> {
        match *step {
            Step::Core(Call::Tick(dt)) => self.tick(dt)?,
            Step::Core(ref call) => self.call(call)?,
            Step::Set(ref sheet) => self.set(sheet)?,
            Step::Remove(ref ids) => self.devices.retain(|id, _| !ids.contains(id)),
            Step::Write(id, SETTING, value) => self.writable(id)?.write(value),
            Step::Turn(id, knob) => {
                let device = self.writable(id)?;
                device.write((i32::from(device.setting) + step_of(knob).ok_or(INVALID)?).into());
            }
            Step::SetBoard(id, ref devices) => self.boards.entry(id).or_default().devices.clone_from(devices),
            Step::SetPower(ref ids, power @ (0 | 1)) if ids.iter().all(|id| self.boards.contains_key(id)) => {
                ids.iter().for_each(|id| self.boards.get_mut(id).unwrap().is_cut_off = power == 0);
            }
            Step::RemoveBoards(ref ids) => self.boards.retain(|id, _| !ids.contains(id)),
            Step::Write(..) | Step::SetPower(..) => return Err(INVALID),
        }
        Ok(())
    }

    fn send(world: &mut World, step: &Step) -> Result<(), Failure> {
        abi::send(world, step)
    }

    fn check(&self, world: &World) {
        let lists = abi::lists(world);
        if !(self.stage.is_rewound && lists == Lists::default()) {
            assert_same("changes", &lists.changes, &self.lists.changes);
            assert_same("updates", &lists.updates, &self.lists.updates);
            assert_same("signals", &lists.signals, &self.lists.signals);
        }
        for (&id, knob) in self.named.iter().zip((0..4).cycle()) {
            let device = self.devices.get(&id);
            for logic in [ACTIVATE, SETTING, QUANTITY] {
                let value = device.and_then(|device| device.read(logic));
                let can_write = logic == SETTING && self.flags(id) == Some(0);
                let access = u32::from(value.is_some()) * PRESENCE_CAN_READ + u32::from(can_write) * PRESENCE_CAN_WRITE;
                let found = (abi::read(world, id, logic), abi::access(world, id, logic));
                assert_eq!(found, (value, access), "value {logic} of {id}: {device:?}");
            }
            let setting = device.and_then(|device| device.read(SETTING));
            assert_eq!(abi::preview(world, id, knob), step_of(knob).zip(setting.map(|it| it as u32)), "{device:?}");
            // A motion sensor's byte is always the default.
            assert_eq!(abi::settings(world, &[id]), device.map(|_| vec![setting.unwrap_or(2.0) as u8]), "{device:?}");
        }
    }
}
