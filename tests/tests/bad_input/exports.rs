//! Every export with good arguments, and what each may be. Names, types and layouts come from the header.

use std::ffi::{CStr, c_char};

use Role::*;
use presence::*;

/// What an argument or a field is, with a good value.
#[derive(Clone, Copy, Debug)]
pub enum Role {
    /// The scene's.
    World,
    /// The scene's, while one candidate waits.
    WaitingWorld,
    Probe,
    /// Any number is good.
    Whole(u64),
    Real(f64),
    /// A number from 0 to this.
    UpTo(u32),
    OneOf(&'static [u32]),
    Flags(u32),
    /// The length of an array or the rows of a struct, which a limit bounds.
    Count,
    /// The length of an array, which only the address space bounds.
    Capacity(u64),
    /// An array that is read. With its length at 0 it may be NULL, as may the next two.
    Items(&'static [u64]),
    Snapshot,
    /// An array that is written.
    List,
    SnapshotSize,
    /// Doubles that are read, of a number that no argument gives.
    Reals(&'static [f64]),
    Text(&'static CStr),
    /// A struct with `struct_size`: an input if it is const, and otherwise an output.
    Sized,
    /// Any other output.
    Out,
    /// A pointer that is NULL, and may be.
    Null,
    /// A function that is never called.
    Callback,
    /// A pointer that may be NULL.
    Optional(&'static Role),
    /// The data of a column, which may be NULL, and its stride.
    Data,
    Stride,
}

pub struct Export {
    pub name: &'static str,
    pub roles: &'static [Role],
    /// Takes a word for each argument.
    pub call: fn(&[u64]) -> PresenceStatus,
}

trait Argument {
    fn of(word: u64) -> Self;
}

macro_rules! arguments {
    ($([$($generic:ident)?] $type:ty: $convert:expr;)*) => {$(
        impl<$($generic)?> Argument for $type {
            fn of(word: u64) -> Self {
                let convert: fn(u64) -> Self = $convert;
                convert(word)
            }
        }
    )*};
}
arguments! {
    [] u64: |word| word;
    [] u32: |word| word as u32;
    [] i32: |word| word as i32;
    [] f64: f64::from_bits;
    [T] *const T: |word| std::ptr::with_exposed_provenance(word as usize);
    [T] *mut T: |word| std::ptr::with_exposed_provenance_mut(word as usize);
}

/// A function that returns no status cannot fail.
trait Returned: std::marker::Sized {
    fn status(self) -> PresenceStatus {
        PRESENCE_OK
    }
}

impl Returned for () {}
impl Returned for u32 {}
impl Returned for *const c_char {}
impl Returned for PresenceStatus {
    fn status(self) -> PresenceStatus {
        self
    }
}

macro_rules! exports {
    ($($function:ident($($role:expr),*);)*) => {
        pub const EXPORTS: &[Export] = &[$(Export {
            name: stringify!($function),
            roles: &[$($role),*],
            call: |words| {
                let _words = &mut words.iter();
                #[allow(unused_unsafe, reason = "two of them are safe")]
                unsafe { $function($(exports!(@next _words $role)),*) }.status()
            },
        }),*];
    };
    (@next $words:ident $role:expr) => { Argument::of(*$words.next().unwrap()) };
}

/// The scene has something of each kind with this id.
const ID: Role = Whole(1);
const IDS: Role = Items(&[1]);
const PAIRS: Role = Items(&[1, 2]);
const ZEROS: Role = Items(&[0; 8]);
const ROOM: Role = Capacity(4);
const ANY: Role = Real(1.0);
const TRUTH: Role = UpTo(1);
const BITS: Role = UpTo(PRESENCE_BITS_LEFT);
const KNOB: Role = UpTo(PRESENCE_KNOB_UP | PRESENCE_KNOB_MODIFIER);
const AXIS: Role = UpTo(PRESENCE_AXIS_Z);
const PRIORITY: Role = UpTo(PRESENCE_PRIORITY_BACKGROUND);
const SETTINGS_FLAGS: Role = Flags(PRESENCE_EXACT_ZEROS | PRESENCE_NOT_PLANAR);
const TAGS: Role = Optional(&Text(c"!Go @Lift"));

exports! {
    presence_abi_version();
    presence_last_error();
    presence_set_allocator(Optional(&Sized));
    presence_world_create(Optional(&Sized), Out);
    presence_world_destroy(Null);
    presence_reserve(World, Count, Count);
    presence_set_max_pairs(World, Whole(99));
    presence_set_humans(World, Sized);
    presence_remove_humans(World, IDS, Count);
    presence_remove_unset_humans(World, Optional(&Out));
    presence_get_human(World, ID, Sized);
    presence_copy_human_ids(World, List, ROOM, Out);
    presence_set_sensors(World, Sized);
    presence_remove_sensors(World, IDS, Count);
    presence_get_sensor(World, ID, Sized);
    presence_copy_sensor_ids(World, List, ROOM, Out);
    presence_set_parts(World, ID, Sized, Count);
    presence_tick(World, ANY, Sized);
    presence_get_last_tick(World, Sized);
    presence_set_list(World, ID, IDS, Count);
    presence_clear_list(World, ID);
    presence_block_pairs(World, PAIRS, Count);
    presence_unblock_pairs(World, PAIRS, Count);
    presence_get_count(World, ID, Out);
    presence_is_inside(World, ID, ID, Out);
    presence_copy_members(World, ID, List, ROOM, Out);
    presence_copy_sensors_of(World, ID, List, ROOM, Out);
    presence_copy_bits(World, BITS, ID, Count, ID, Count, List);
    presence_copy_bits_for_ids(World, BITS, IDS, Count, IDS, Count, List);
    presence_find_humans(World, Sized, Count, Optional(&Sized), List, ROOM, Out);
    presence_find_sensors(World, ANY, ANY, ANY, Whole(0), List, ROOM, Out);
    presence_find_nearest(World, ANY, ANY, ANY, Real(9.0), Optional(&Sized), List, ROOM, Out);
    presence_find_humans_batch(World, Sized, Out, List, ROOM);
    presence_get_snapshot_size(World, Out);
    presence_save(World, List, Capacity(super::call::BLOCK as u64), Out);
    presence_restore(World, Snapshot, SnapshotSize);
    presence_world_copy(World, World);
    presence_get_state_hash(World, Out);
    presence_shift_world(World, ANY, ANY, ANY);
    presence_draw_sensors(World, ANY, ANY, ANY, Real(9.0), Whole(0), List, ROOM, Out);
    presence_get_stats(World, Sized);

    presence_devices_set(World, Sized);
    presence_devices_remove(World, IDS, Count);
    presence_devices_copy_settings(World, IDS, Count, List);
    presence_devices_set_board(World, ID, Items(&[2]), Count);
    presence_devices_set_power(World, IDS, Count, TRUTH);
    presence_devices_remove_boards(World, IDS, Count);
    presence_devices_get_last_tick(World, Sized);
    presence_devices_get_permissions(World, ID, Whole(99), Out);
    presence_devices_read(
        World, ID, OneOf(&[PRESENCE_LOGIC_ACTIVATE, PRESENCE_LOGIC_SETTING, PRESENCE_LOGIC_QUANTITY]), Out);
    presence_devices_write(World, ID, OneOf(&[PRESENCE_LOGIC_SETTING]), ANY);
    presence_devices_preview_knob(World, ID, KNOB, Out, Out);
    presence_devices_turn_knob(World, ID, KNOB);

    presence_reactions_set(World, Sized);
    presence_reactions_remove(World, IDS, Count);
    presence_reactions_report(World, PAIRS, Count, TRUTH);
    presence_reactions_set_volumes(World, Sized, Optional(&Text(c"Pool")));
    presence_reactions_set_volume_parts(World, ID, Sized, Count);
    presence_reactions_remove_volumes(World, IDS, Count);
    presence_reactions_get_last_tick(World, Sized);
    presence_reactions_get_key(Text(c"Lift"), Out);
    presence_reactions_set_state(World, ID, Text(c"@Lift"), Text(c"Stuck"));
    presence_reactions_get_state(World, ID, Text(c"@Lift"), Out);
    presence_reactions_clear_states(World, IDS, Count);

    presence_senses_set(World, Sized);
    presence_senses_remove(World, IDS, Count);
    presence_senses_make_noise(World, IDS, Count);
    presence_senses_set_veto(World, Optional(&Sized));
    presence_senses_resolve(WaitingWorld, ZEROS, Capacity(1));
    presence_senses_get_last_tick(World, Sized);
    presence_senses_copy_memories(World, ID, List, ROOM, Out);
    presence_senses_set_zones(World, Sized);
    presence_senses_remove_zones(World, IDS, Count);
    presence_senses_copy_zones(World, List, ROOM, Out);

    presence_interest_default_settings(Sized);
    presence_interest_validate(Sized, ANY, ANY, Sized, List, ROOM, Out);
    presence_interest_configure(World, Sized);
    presence_interest_get_settings(World, Sized);
    presence_interest_derive(Sized, ANY, Whole(1), Sized);
    presence_interest_lead_offset(Sized, Reals(&[9.0; 3]), Out);
    presence_interest_tiers_for(Sized, PRIORITY, Out);
    presence_interest_cap_for_speed(Sized, Whole(4), ANY, ANY, Out);
    presence_interest_set_entities(World, Sized);
    presence_interest_set_clients(World, Sized);
    presence_interest_remove_clients(World, IDS, Count);
    presence_interest_set_foci(World, ID, ZEROS, Count, Optional(&Out));
    presence_interest_set_explicit(World, ID, IDS, Count, Optional(&Out));
    presence_interest_hint(World, ID, Optional(&Reals(&[1.0; 3])), Optional(&Out));
    presence_interest_get_last_tick(World, Sized);
    presence_interest_copy_members(World, ID, List, ROOM, Out);
    presence_interest_copy_far(World, ID, List, ROOM, Out);
    presence_interest_get_stats(World, Sized);
    presence_interest_set_region_workers(World, ZEROS, Count);
    presence_interest_get_last_regions_tick(World, Sized);
    presence_interest_copy_regions(World, List, ROOM, Out);
    presence_interest_copy_links(World, List, ROOM, Out);

    presence_probe_create(Optional(&Sized), Out);
    presence_probe_destroy(Null);
    presence_probe_set_logging(Probe, TRUTH);
    presence_probe_tick(Probe, ANY, Optional(&Out));
    presence_probe_spawn(Probe, Sized);
    presence_probe_update(Probe, Sized);
    presence_probe_despawn(Probe, IDS, Count);
    presence_probe_set_pawn(Probe, ID);
    presence_probe_set_foci(Probe, Sized);
    presence_probe_remove_foci(Probe, IDS, Count);
    presence_probe_load_chunks(Probe, ZEROS, Count);
    presence_probe_unload_chunks(Probe, ZEROS, Count);
    presence_probe_get_report(Probe, Sized);
}

/// The role of a field of an input struct, or of a column's values. Any other number is 0, and column all ones.
pub fn role_of_field(owner: &str, field: &str) -> Option<Role> {
    Some(match (owner.strip_prefix("Presence")?, field) {
        (_, "count") => Count,
        // A human that is nothing else yet, and so may become anything.
        (_, "ids" | "first_id") => Whole(3),
        (_, "up_axis") => AXIS,
        (_, "context" | "parallel_for" | "parallel_context" | "callback" | "log" | "log_context") => Null,
        ("Allocator" | "Veto", "flags") => Flags(0),
        ("Allocator", "allocate" | "release") => Callback,
        ("WorldDef", "threads") => Whole(3),
        ("WorldDef", "precision") => OneOf(&[PRESENCE_F64, PRESENCE_F32, 0]),
        ("WorldDef", "simd") => UpTo(PRESENCE_SIMD_AVX512),
        ("WorldDef", "flags") => Flags(PRESENCE_WORLD_KEEP_LAST_TICK),
        ("Humans", "flags") => Flags(PRESENCE_HUMAN_DISABLED | PRESENCE_HUMAN_TELEPORTED),
        ("Humans", "kind") => UpTo(63),
        ("Sensors", "flags") => Flags(2 * PRESENCE_SENSOR_IGNORES_OWNER - 1),
        ("Sensors", "shape") => UpTo(PRESENCE_SHAPE_CONE),
        ("Shape", "shape") => OneOf(&[PRESENCE_SHAPE_PRISM, 0, 1, 2, 3, 4]),
        ("Shape", "size") => ANY,
        ("Shape", "rotation") => Optional(&Reals(&[1.0; 4])),
        ("Shape", "vertices") => Reals(&[0.0, 0.0, 9.0, 0.0, 0.0, 9.0]),
        ("Shape", "vertex_count") => Capacity(3),
        ("Filter" | "Queries", "flags") => Flags(PRESENCE_QUERY_INCLUSIVE),
        ("Devices", "flags") => Flags(PRESENCE_DEVICE_MOTION | PRESENCE_DEVICE_REPLICA),
        ("Reactions", "flags") => Flags(PRESENCE_REACTION_DISABLED | PRESENCE_REACTION_EACH_HUMAN),
        ("Reactions", "shape") => UpTo(PRESENCE_REACTION_SHAPE_NONE),
        ("Reactions", "enter_tags" | "leave_tags") => TAGS,
        ("Reactions", "volume_tag") | ("ProbeDef", "tag") => Optional(&Text(c"Pool")),
        ("InterestSettings" | "ProbeDef", "flags") => SETTINGS_FLAGS,
        ("Tiers", "is_set") => TRUTH,
        ("Entities", "flags") => Flags(PRESENCE_ENTITY_ALWAYS | PRESENCE_ENTITY_FOCUS),
        ("Entities", "priority") => PRIORITY,
        ("Clients", "hint_mode") => UpTo(PRESENCE_HINT_OFF),
        ("ProbeReplicas", "flags") => Flags(PRESENCE_PROBE_EXEMPT | PRESENCE_PROBE_FAR_TIER),
        (_, "reserved") => Whole(0),
        _ => return None,
    })
}

/// A struct's size in the first header that had it, if it has grown since.
pub fn first_size(name: &str) -> Option<usize> {
    Some(match name {
        "PresenceWorldDef" => 24,
        "PresenceHumans" => 112,
        "PresenceSensors" => 192,
        "PresenceHumanRow" => 48,
        "PresenceSensorRow" => 88,
        "PresenceStats" => 80,
        "PresenceTick" => std::mem::offset_of!(PresenceTick, changed_count),
        _ => return None,
    })
}
