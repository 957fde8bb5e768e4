//! One call of an export, laid out in memory with good values, any of which a test can then spoil.

use std::ptr::with_exposed_provenance_mut;

use presence::*;
use presence_tests::{Failure, checked};

use crate::exports::{Export, Role, role_of_field};
use crate::game::Game;
use crate::header::{Declaration, FUNCTIONS, fields_of, is_sized, is_struct, size_of_struct};
use crate::scene::SNAPSHOT;

/// The bytes behind each pointer.
pub const BLOCK: usize = 2048;

/// What an output holds until it is written.
pub const UNWRITTEN: u8 = 0xA5;

const COLUMN_TYPES: &[u32] =
    &[PRESENCE_U64, PRESENCE_F32, PRESENCE_F64, PRESENCE_U32, PRESENCE_U8, PRESENCE_U16, PRESENCE_I32];

/// An argument, a field of an input struct, a part of a column, or a column's one value.
#[derive(Clone, Debug)]
pub struct Slot {
    /// What a message about it must have, such as `filter` and `flags`.
    pub words: Vec<&'static str>,
    pub declared: Declaration,
    pub role: Role,
    pub is_optional: bool,
    /// The bits of the largest number that it can hold.
    pub bits: u32,
    /// The block that it points to, if it does.
    pub target: usize,
    place: Place,
}

/// A block, an offset in it and a size.
type Place = (usize, usize, usize);

/// The outputs of a call, by block.
pub type Outputs = Vec<(usize, Vec<u8>)>;

pub struct Call<'a> {
    export: &'a Export,
    game: &'a Game,
    pub slots: Vec<Slot>,
    /// The addresses of leaked boxes. The first has a word for each argument.
    blocks: Vec<usize>,
}

type Block = [u64; BLOCK / 8];

impl<'a> Call<'a> {
    pub fn new(export: &'a Export, game: &'a Game) -> Self {
        let mut call = Self { export, game, slots: Vec::new(), blocks: Vec::new() };
        let arguments = call.add_block(0);
        for (index, (&declared, &role)) in FUNCTIONS[export.name].iter().zip(export.roles).enumerate() {
            call.add(vec![declared.name], declared, role, (arguments, 8 * index, 8));
        }
        call
    }

    fn add_block(&mut self, fill: u8) -> usize {
        let block = Box::<Block>::new([u64::from_ne_bytes([fill; 8]); _]);
        self.blocks.push(Box::into_raw(block).expose_provenance());
        self.blocks.len() - 1
    }

    pub fn block(&mut self, block: usize) -> &mut [u8] {
        unsafe { std::slice::from_raw_parts_mut(with_exposed_provenance_mut(self.blocks[block]), BLOCK) }
    }

    pub fn address(&self, block: usize) -> u64 {
        self.blocks[block] as u64
    }

    pub fn put(&mut self, slot: &Slot, value: u64) {
        self.write(slot.place, value);
    }

    pub fn put_struct_size(&mut self, slot: &Slot, size: usize) {
        self.write((slot.target, 0, 4), size as u64);
    }

    fn write(&mut self, (block, offset, size): Place, value: u64) {
        let (narrow, wide) = ((value as u32).to_ne_bytes(), value.to_ne_bytes());
        self.block(block)[offset..][..size].copy_from_slice(if size == 4 { &narrow } else { &wide });
    }

    fn add(&mut self, words: Vec<&'static str>, declared: Declaration, role: Role, place: Place) {
        let (role, is_optional) = if let Role::Optional(&role) = role { (role, true) } else { (role, false) };
        let target = self.blocks.len();
        let value = match role {
            Role::World | Role::WaitingWorld => self.game.world.expose_provenance() as u64,
            Role::Probe => self.game.probe.expose_provenance() as u64,
            Role::Whole(value) | Role::Capacity(value) => value,
            Role::Real(value) => value.to_bits(),
            Role::OneOf(known) => known[0].into(),
            Role::UpTo(_) | Role::Flags(_) | Role::Null | Role::Stride => 0,
            Role::Count => 1,
            Role::SnapshotSize => SNAPSHOT.len() as u64,
            Role::Callback => (std::process::abort as fn() -> !) as usize as u64,
            Role::Items(items) => self.add_input(items.iter().flat_map(|item| item.to_ne_bytes())),
            Role::Reals(items) => self.add_input(items.iter().flat_map(|item| item.to_ne_bytes())),
            Role::Text(text) => self.add_input(text.to_bytes().iter().copied()),
            Role::Snapshot => self.add_input(SNAPSHOT.iter().copied()),
            Role::Data => self.add_input([]),
            Role::List | Role::Out | Role::Sized => {
                self.add_block(if declared.is_const { 0 } else { UNWRITTEN });
                self.address(target)
            }
            Role::Optional(_) => unreachable!(),
        };
        let bits = 8 * declared.width().unwrap_or(8) as u32;
        let slot = Slot { words, declared, role, is_optional, bits, target, place };
        self.put(&slot, value);
        if matches!(role, Role::Sized) {
            assert!(is_sized(declared.kind), "{}: {declared:?} has no struct_size", self.export.name);
            self.put_struct_size(&slot, size_of_struct(declared.kind));
            if declared.is_const {
                self.add_fields(declared.name, declared.kind, (target, 0));
            }
        }
        self.slots.push(slot);
    }

    fn add_input(&mut self, bytes: impl IntoIterator<Item = u8>) -> u64 {
        let block = self.add_block(0);
        bytes.into_iter().enumerate().for_each(|(at, byte)| self.block(block)[at] = byte);
        self.address(block)
    }

    fn add_fields(&mut self, argument: &'static str, owner: &str, (block, start): (usize, usize)) {
        for (offset, field) in fields_of(owner).filter(|(_, field)| field.name != "struct_size") {
            let (at, role, size) = (start + offset, role_of_field(owner, field.name), field.size() / field.items);
            let is_constant = field.kind == "uint32_t" || ["flags", "shape"].contains(&field.name);
            let is_plain = !is_constant && (field.width().is_some() || is_struct(field.kind));
            assert!(role.is_some() || is_plain, "{owner}.{} has no role", field.name);
            if field.kind == "PresenceColumn" {
                self.add_column(field, role.unwrap_or(Role::Whole(1)), (block, at));
            } else if is_struct(field.kind) {
                self.add_fields(argument, field.kind, (block, at));
            } else if let Some(role) = role {
                for item in 0..field.items {
                    self.add(vec![argument, field.name], field, role, (block, at + item * size, size));
                }
            }
        }
    }

    fn add_column(&mut self, column: Declaration, values: Role, (block, start): (usize, usize)) {
        let data = self.blocks.len();
        let roles = [Role::Optional(&Role::Data), Role::OneOf(COLUMN_TYPES), Role::Stride];
        for ((offset, part), role) in fields_of(column.kind).zip(roles) {
            self.add(vec![column.name, part.name], part, role, (block, start + offset, part.size()));
        }
        self.add(vec![column.name], column, values, (data, 0, 8));
    }

    pub fn make(&mut self) -> Result<(), Failure> {
        let arguments = unsafe { *with_exposed_provenance_mut::<Block>(self.blocks[0]) };
        checked((self.export.call)(&arguments))
    }

    fn output_slots(&self) -> Vec<Slot> {
        let is_output = |slot: &&Slot| matches!(slot.role, Role::List | Role::Out | Role::Sized);
        self.slots.iter().filter(is_output).filter(|slot| !slot.declared.is_const).cloned().collect()
    }

    /// The outputs as they are.
    pub fn outputs(&mut self) -> Outputs {
        self.output_slots().iter().map(|slot| (slot.target, self.block(slot.target).to_vec())).collect()
    }

    /// Replaces what differs between two equal calls that succeeded. Addresses and timings become 0, and a world or a
    /// probe that was made becomes a number that depends on its `def`.
    pub fn settle_outputs(&mut self) {
        for Slot { declared: Declaration { kind, .. }, role, target, .. } in self.output_slots() {
            let made = usize::from_ne_bytes(*self.block(target).first_chunk().unwrap());
            if kind == "PresenceWorld" {
                let (world, mut hash, mut stats) = (with_exposed_provenance_mut(made), 0, sized!(PresenceStats));
                unsafe {
                    checked(presence_get_state_hash(world, &mut hash) | presence_get_stats(world, &mut stats)).unwrap();
                    presence_world_destroy(world);
                }
                self.write((target, 0, 8), hash ^ u64::from(stats.threads));
            } else if kind == "PresenceProbe" {
                unsafe { presence_probe_destroy(with_exposed_provenance_mut(made)) };
                self.write((target, 0, 8), 0);
            } else if matches!(role, Role::Sized) {
                let varies =
                    |field: &Declaration| kind.ends_with("Stats") || field.is_const || field.kind.ends_with("Lists");
                for (offset, field) in fields_of(kind).skip(1).filter(|(_, field)| varies(field)) {
                    let words = self.block(target)[offset..][..field.size()].as_chunks_mut().0;
                    words.iter_mut().filter(|word| **word != [UNWRITTEN; 4]).for_each(|word| *word = [0; 4]);
                }
            }
        }
    }
}

impl Drop for Call<'_> {
    fn drop(&mut self) {
        for &block in &self.blocks {
            drop(unsafe { Box::<Block>::from_raw(with_exposed_provenance_mut(block)) });
        }
    }
}
