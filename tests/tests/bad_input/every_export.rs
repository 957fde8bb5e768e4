//! Each pointer, size, constant and count of each export is spoiled in turn.

use presence::*;
use presence_tests::Failure;

use crate::call::{BLOCK, Call, Outputs, Slot, UNWRITTEN};
use crate::exports::{EXPORTS, Export, Role, first_size};
use crate::game::Game;
use crate::header::{FUNCTIONS, size_of_struct};
use crate::scene::{fate, scene};
use crate::{INVALID, TOO_MANY, has_words};

/// All that a call did.
#[derive(Clone, Debug, PartialEq)]
struct Effect {
    result: Result<(), Failure>,
    fate: String,
    outputs: Outputs,
}

/// One export, and the scene that all of its refused calls share.
struct Trial {
    export: &'static Export,
    game: Game,
}

impl Trial {
    fn scene(export: &Export) -> Game {
        scene(matches!(export.roles, [Role::WaitingWorld, ..]))
    }

    /// Makes the call in a scene of its own.
    fn effect(&self, change: impl FnOnce(&mut Call<'_>)) -> Effect {
        let game = Self::scene(self.export);
        let mut call = Call::new(self.export, &game);
        change(&mut call);
        let result = call.make().map(|()| call.settle_outputs());
        let outputs = call.outputs();
        drop(call);
        Effect { result, fate: fate(game), outputs }
    }

    #[track_caller]
    fn refuses(&self, status: PresenceStatus, words: &[&str], change: impl FnOnce(&mut Call<'_>)) {
        let (name, mut call) = (self.export.name, Call::new(self.export, &self.game));
        change(&mut call);
        let before = (self.game.owner.state_hash(), call.outputs());
        let Err(failure) = call.make() else { panic!("{name} took {words:?}") };
        assert!(failure.status == status && has_words(&failure, words), "{name}: {failure:?} for {words:?}");
        assert!((self.game.owner.state_hash(), call.outputs()) == before, "{name} had an effect: {failure:?}");
    }

    #[track_caller]
    fn refuses_value(&self, status: PresenceStatus, slot: &Slot, value: u64) {
        let shown = value.to_string();
        self.refuses(status, &[&slot.words[..], &[&shown]].concat(), |call| call.put(slot, value));
    }
}

/// Gives `test` each slot of each export, and proves that the refused calls left no trace. It says whether the slot
/// concerns it, which at least `least` must.
fn for_each_slot(least: usize, test: impl Fn(&Trial, &Slot) -> bool) {
    let mut count = 0;
    for export in EXPORTS {
        let trial = Trial { export, game: Trial::scene(export) };
        count += Call::new(export, &trial.game).slots.iter().filter(|slot| test(&trial, slot)).count();
        assert_eq!(fate(trial.game), fate(Trial::scene(export)), "{}", export.name);
    }
    assert!(count >= least, "only {count} were tried");
}

/// The scene's world keeps the allocator from being set, which is the last thing that its call checks.
fn has_passed(result: &Result<(), Failure>) -> bool {
    result.as_ref().map_or_else(|failure| failure.message.starts_with("a world exists"), |()| true)
}

#[test]
fn the_table_has_every_export_of_the_header() {
    let mut listed: Vec<_> = EXPORTS.iter().map(|export| export.name).collect();
    listed.sort_unstable();
    let missing: Vec<_> = FUNCTIONS.keys().filter(|name| !listed.contains(name)).collect();
    assert!(listed.iter().eq(FUNCTIONS.keys()), "exports.rs lacks {missing:?}, or has one twice");
}

#[test]
fn every_export_takes_its_good_arguments_and_writes_each_output() {
    for export in EXPORTS {
        let trial = Trial { export, game: Game::new() };
        let Effect { result, outputs, .. } = trial.effect(|_| {});
        assert!(has_passed(&result), "{}: {result:?}", export.name);
        for slot in &Call::new(export, &trial.game).slots {
            let Some((_, bytes)) = outputs.iter().find(|(block, _)| *block == slot.target) else { continue };
            let size = match slot.role {
                Role::Sized => size_of_struct(slot.declared.kind),
                Role::Out => 4,
                _ => 0,
            };
            assert!(!bytes[..size].as_chunks().0.contains(&[UNWRITTEN; 4]), "{}: {slot:?}", export.name);
        }
    }
}

#[test]
fn null_is_refused_by_name_unless_the_header_allows_it() {
    for_each_slot(400, |trial, slot| {
        let name = slot.words[0];
        if slot.declared.width().is_some() || slot.declared.kind == "PresenceColumn" {
            return false;
        } else if name.starts_with("rotation_") || name.starts_with("turn_") {
            trial.refuses(INVALID, &[name, "absent"], |call| call.put(slot, 0));
        } else if slot.is_optional || matches!(slot.role, Role::Null) {
            let result = trial.effect(|call| call.put(slot, 0)).result;
            assert!(has_passed(&result), "{}: {slot:?}: {result:?}", trial.export.name);
        } else {
            trial.refuses(INVALID, &[&slot.words[..], &["NULL"]].concat(), |call| call.put(slot, 0));
        }
        true
    });
}

fn is_array(slot: &Slot) -> bool {
    matches!(slot.role, Role::Items(_) | Role::List | Role::Snapshot) || slot.declared.kind == "PresenceShape"
}

fn is_length(slot: &Slot) -> bool {
    matches!(slot.role, Role::Count | Role::Capacity(_) | Role::SnapshotSize)
}

#[test]
fn an_array_of_no_elements_may_be_null() {
    for_each_slot(50, |trial, slot| {
        let empty = |call: &mut Call<'_>| {
            call.slots.clone().iter().filter(|it| is_length(it) && it.words.len() == 1).for_each(|it| call.put(it, 0));
        };
        if is_array(slot) {
            let with_null = trial.effect(|call| {
                empty(call);
                call.put(slot, 0);
            });
            assert_eq!(with_null, trial.effect(empty), "{}: {slot:?}", trial.export.name);
        }
        is_array(slot)
    });
}

#[test]
fn an_array_that_is_not_aligned_is_refused() {
    for_each_slot(50, |trial, slot| {
        let has_items = matches!(slot.role, Role::Items(_) | Role::List | Role::Reals(_)) || slot.words == ["starts"];
        let must_be_aligned = has_items && slot.declared.kind != "uint8_t" && slot.declared.name != "rotation";
        if must_be_aligned {
            let words = [&slot.words[..], &["aligned"]].concat();
            trial.refuses(INVALID, &words, |call| call.put(slot, call.address(slot.target) + 1));
        }
        must_be_aligned
    });
}

#[test]
fn a_struct_size_that_no_header_has_is_refused() {
    for_each_slot(44, |trial, slot| {
        let Role::Sized = slot.role else { return false };
        let ours = size_of_struct(slot.declared.kind);
        let first = first_size(slot.declared.kind).unwrap_or(ours);
        let uneven = (first..ours).filter(|size| size % align_of::<usize>() != 0).step_by(3);
        for size in (0..first).step_by(4).chain([first - 1, 1 << 20, u32::MAX as usize]).chain(uneven) {
            let words = [slot.words[0], "struct_size", &size.to_string(), &ours.to_string()];
            trial.refuses(INVALID, &words, |call| call.put_struct_size(slot, size));
        }
        true
    });
}

/// The sizes that an older header, ours and a newer one can give a struct.
fn sizes_of(slot: &Slot) -> impl Iterator<Item = usize> {
    let ours = size_of_struct(slot.declared.kind);
    (first_size(slot.declared.kind).unwrap_or(ours)..=ours).step_by(8).chain([ours + 4, ours + 8, ours + 512])
}

#[test]
fn an_older_or_newer_input_works_as_ours_does_with_zeros_and_is_not_read_past_its_size() {
    for_each_slot(25, |trial, slot| {
        let is_input = matches!(slot.role, Role::Sized) && slot.declared.is_const;
        for size in is_input.then(|| sizes_of(slot)).into_iter().flatten() {
            let other = trial.effect(|call| {
                call.put_struct_size(slot, size);
                call.block(slot.target)[size..].fill(0xFF);
            });
            let ours = trial.effect(|call| call.block(slot.target)[size..].fill(0));
            assert_eq!(other, ours, "{}: {slot:?} of {size} bytes", trial.export.name);
        }
        is_input
    });
}

#[test]
fn a_newer_input_with_a_field_that_is_set_is_refused() {
    for_each_slot(25, |trial, slot| {
        let is_input = matches!(slot.role, Role::Sized) && slot.declared.is_const;
        for extra in [0, 31].into_iter().filter(|_| is_input) {
            let ours = size_of_struct(slot.declared.kind);
            trial.refuses(INVALID, &[slot.words[0], &format!("byte {}", ours + extra), "9"], |call| {
                call.put_struct_size(slot, ours + 32);
                call.block(slot.target)[ours + extra] = 9;
            });
        }
        is_input
    });
}

#[test]
fn an_older_or_newer_output_is_written_only_where_both_sides_have_fields() {
    for_each_slot(16, |trial, slot| {
        let is_output = matches!(slot.role, Role::Sized) && !slot.declared.is_const;
        for size in is_output.then(|| sizes_of(slot)).into_iter().flatten() {
            let mut expected = trial.effect(|_| {});
            let (_, bytes) = expected.outputs.iter_mut().find(|(block, _)| *block == slot.target).unwrap();
            bytes[..4].copy_from_slice(&(size as u32).to_ne_bytes());
            bytes[size.min(size_of_struct(slot.declared.kind))..BLOCK].fill(UNWRITTEN);
            let other = trial.effect(|call| call.put_struct_size(slot, size));
            assert!(other == expected, "{}: {slot:?} of {size} bytes", trial.export.name);
        }
        is_output
    });
}

#[test]
fn every_unknown_constant_flag_bit_column_type_and_stride_is_refused() {
    for_each_slot(400, |trial, slot| {
        // A single high bit would be lost, if the value were narrowed before it is checked.
        let (bits, largest) = ((0..slot.bits).map(|bit| 1_u64 << bit), u64::MAX >> (64 - slot.bits));
        let unknown: Vec<u64> = match slot.role {
            Role::Flags(known) => bits.filter(|bit| bit & u64::from(known) == 0).collect(),
            Role::UpTo(last) => bits.chain([u64::from(last) + 1]).filter(|&it| it > last.into()).collect(),
            Role::OneOf(known) => {
                let beside = known.iter().flat_map(|&it| [it.saturating_sub(1), it + 1]).chain([known[0] | 1 << 16]);
                beside.filter(|it| !known.contains(it)).map(u64::from).collect()
            }
            Role::Stride => [1 << 31, PRESENCE_STRIDE_REPEAT - 1].map(u64::from).into(),
            _ => return false,
        };
        let all_ones = (!matches!(slot.role, Role::Stride)).then_some(largest);
        unknown.into_iter().chain(all_ones).for_each(|value| trial.refuses_value(INVALID, slot, value));
        true
    });
}

#[test]
fn a_count_of_minus_one_or_just_over_the_limit_is_refused_before_anything_is_read() {
    for_each_slot(50, |trial, slot| {
        match slot.role {
            Role::Count => [TOO_MANY, u32::MAX].into_iter().for_each(|count| {
                trial.refuses_value(PRESENCE_LIMIT_EXCEEDED, slot, count.into());
            }),
            // The message names the array, since it is that which cannot be.
            _ if is_length(slot) && slot.bits == 64 => {
                trial.refuses(PRESENCE_LIMIT_EXCEEDED, &[&usize::MAX.to_string()], |call| call.put(slot, u64::MAX));
            }
            _ => return false,
        }
        true
    });
}
