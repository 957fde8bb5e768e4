//! The calls of the senses as values, and what can be read back.

use std::cell::RefCell;
use std::ffi::c_void;

use super::*;

#[derive(Clone, Debug)]
pub enum Step {
    Core(Call),
    Set(Sheet),
    Remove(Vec<u64>),
    Noise(Vec<u64>),
    SetVeto(Option<Veto>),
    Resolve(Vec<u8>),
    SetZones(Sheet),
    RemoveZones(Vec<u64>),
}

impl From<Call> for Step {
    fn from(call: Call) -> Self {
        Self::Core(call)
    }
}

impl From<Sheet> for Step {
    fn from(npcs: Sheet) -> Self {
        Self::Set(npcs)
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Veto {
    pub npc_kinds: u64,
    pub target_kinds: u64,
    /// The rule by which a callback [answers]. Without one, the host polls.
    pub callback: Option<u32>,
}

/// The byte for each candidate. For NPC 0, a rule has a bit for each target that it vetoes.
pub fn answers(rule: u32, candidates: &[PresenceCandidate]) -> Vec<u8> {
    let answer = |it: &PresenceCandidate| (rule >> ((it.npc % 32 * 7 + it.target % 32) % 32) & 1) << (it.target % 8);
    candidates.iter().map(|it| answer(it) as u8).collect()
}

thread_local! {
    /// The batches that callbacks have been given on this thread.
    pub static BATCHES: RefCell<Vec<Vec<PresenceCandidate>>> = const { RefCell::new(Vec::new()) };
}

unsafe extern "C" fn by_rule(rule: *mut c_void, candidates: *const PresenceCandidate, vetoes: *mut u8, count: u64) {
    let candidates = unsafe { listed(candidates, count) };
    BATCHES.with_borrow_mut(|batches| batches.push(candidates.to_vec()));
    // It writes only its vetoes, and so relies on the zeros that it is promised.
    for (index, answer) in answers(rule.addr() as u32, candidates).into_iter().enumerate().filter(|it| it.1 != 0) {
        unsafe { vetoes.add(index).write(answer) };
    }
}

pub fn raw_npcs(sheet: &Sheet) -> PresenceNpcs {
    raw_rows!(PresenceNpcs, sheet: forward_x, forward_y, forward_z, cone, range, listen_range, lost_range, interval,
        memory, kinds, allow, require, deny)
}

pub fn raw_zones(sheet: &Sheet) -> PresenceSafeZones {
    raw_rows!(PresenceSafeZones, sheet: x, y, z, radius, realm, kinds)
}

pub fn send(world: &mut World, step: &Step) -> Result<(), Failure> {
    let pointer = world.pointer();
    checked(unsafe {
        match step {
            Step::Core(call) => return world.call(call).map(drop),
            Step::Set(sheet) => presence_senses_set(pointer, &raw_npcs(sheet)),
            Step::Remove(ids) => presence_senses_remove(pointer, ids.as_ptr(), ids.len() as u32),
            Step::Noise(ids) => presence_senses_make_noise(pointer, ids.as_ptr(), ids.len() as u32),
            Step::SetVeto(None) => presence_senses_set_veto(pointer, std::ptr::null()),
            Step::SetVeto(Some(veto)) => {
                let mut raw = sized!(PresenceVeto, npc_kinds: veto.npc_kinds, target_kinds: veto.target_kinds);
                if let Some(rule) = veto.callback {
                    raw.callback = Some(by_rule);
                    raw.context = std::ptr::without_provenance_mut(rule as usize);
                }
                presence_senses_set_veto(pointer, &raw)
            }
            Step::Resolve(vetoes) => presence_senses_resolve(pointer, vetoes.as_ptr(), vetoes.len() as u64),
            Step::SetZones(sheet) => presence_senses_set_zones(pointer, &raw_zones(sheet)),
            Step::RemoveZones(ids) => presence_senses_remove_zones(pointer, ids.as_ptr(), ids.len() as u32),
        }
    })
}

/// Pairs are an NPC, then a target.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Lists {
    pub lost: Vec<(u64, u64)>,
    pub forgotten: Vec<(u64, u64)>,
    pub sensed: Vec<(u64, u64)>,
}

impl Lists {
    /// Reads a tick's arrays, which must still be valid.
    pub unsafe fn of(tick: &PresenceSensesTick) -> Self {
        let pairs = |array: *const PresencePair, count| {
            unsafe { listed(array, count) }.iter().map(|pair| (pair.sensor, pair.human)).collect()
        };
        Self {
            lost: pairs(tick.lost, tick.lost_count),
            forgotten: pairs(tick.forgotten, tick.forgotten_count),
            sensed: pairs(tick.sensed, tick.sensed_count),
        }
    }
}

pub fn last_tick(world: &World) -> PresenceSensesTick {
    output(sized!(PresenceSensesTick), |out| unsafe { presence_senses_get_last_tick(world.pointer(), out) })
}

pub fn lists(world: &World) -> Lists {
    unsafe { Lists::of(&last_tick(world)) }
}

pub fn candidates(world: &World) -> Vec<PresenceCandidate> {
    let tick = last_tick(world);
    unsafe { listed(tick.candidates, tick.candidate_count) }.to_vec()
}

pub fn memories(world: &World, npc: u64) -> Vec<PresenceMemory> {
    copied(|out, capacity, count| unsafe { presence_senses_copy_memories(world.pointer(), npc, out, capacity, count) })
}

pub fn zones(world: &World) -> Vec<PresenceSafeZone> {
    copied(|out, capacity, count| unsafe { presence_senses_copy_zones(world.pointer(), out, capacity, count) })
}
