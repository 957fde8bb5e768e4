//! The tick and its results.

use std::mem::offset_of;

use presence_kernel::{Layer, Pair, Tick, left};

use crate::pointers::{Growing, StructOut, array, same_layout};
use crate::status::PresenceStatus;
use crate::world::{Contents, PresenceWorld, reading, writing_contents};

/// A reason to leave: the human was removed. A leave's reason is the two REMOVED bits that hold. If neither does, it
/// is those of DISABLED, UNAUTHORISED and NOWHERE that hold. If none does, it is OUTSIDE.
pub const PRESENCE_LEFT_HUMAN_REMOVED: u32 = 1;
/// A reason to leave: the sensor was removed.
pub const PRESENCE_LEFT_SENSOR_REMOVED: u32 = 2;
/// A reason to leave: either of the two is disabled, or the sensor became count-only.
pub const PRESENCE_LEFT_DISABLED: u32 = 4;
/// A reason to leave: the sensor no longer admits the human.
pub const PRESENCE_LEFT_UNAUTHORISED: u32 = 8;
/// A reason to leave: either of the two is nowhere.
pub const PRESENCE_LEFT_NOWHERE: u32 = 16;
/// A reason to leave: the human is beyond the exit margin, after the linger time or a teleport. Or the two are in
/// different realms.
pub const PRESENCE_LEFT_OUTSIDE: u32 = 32;
const _: () = assert!(
    PRESENCE_LEFT_HUMAN_REMOVED == left::HUMAN_REMOVED
        && PRESENCE_LEFT_SENSOR_REMOVED == left::SENSOR_REMOVED
        && PRESENCE_LEFT_DISABLED == left::DISABLED
        && PRESENCE_LEFT_UNAUTHORISED == left::UNAUTHORISED
        && PRESENCE_LEFT_NOWHERE == left::NOWHERE
        && PRESENCE_LEFT_OUTSIDE == left::OUTSIDE
);

/// A sensor and a human.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct PresencePair {
    /// The sensor's id.
    pub sensor: u64,
    /// The human's id.
    pub human: u64,
}

same_layout!(PresencePair, Pair: sensor, human);

/// What a tick found. The arrays belong to the world and are never NULL. They stay valid and unchanged until its
/// next successful tick, copy or restore, or its end, whatever is set or removed meanwhile.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct PresenceTick {
    /// sizeof(PresenceTick), set by the caller.
    pub struct_size: u32,
    /// The length of sensor_ids and counts.
    pub sensor_count: u32,
    /// Humans without a good position, disabled or not.
    pub humans_nowhere: u32,
    /// Sensors without a good position, disabled or not.
    pub sensors_nowhere: u32,
    /// The length of enters.
    pub enter_count: u64,
    /// The length of leaves and leave_reasons.
    pub leave_count: u64,
    /// Every sensor, ascending. So with ids from 0 to n - 1, a sensor's id is its index.
    pub sensor_ids: *const u64,
    /// The number of members of each sensor, lingering ones too.
    pub counts: *const u32,
    /// Ascending by sensor, then by human.
    pub enters: *const PresencePair,
    /// Ascending by sensor, then by human. Apply them before the enters.
    pub leaves: *const PresencePair,
    /// PRESENCE_LEFT_* bits for each leave.
    pub leave_reasons: *const u32,
    /// Keeps the next field aligned.
    #[cfg(target_pointer_width = "32")]
    pub reserved: u32,
    /// The length of changed.
    pub changed_count: u64,
    /// Ascending indices into sensor_ids and counts: the sensors whose count differs from that of the same id at the
    /// tick before, or from 0 if there was none.
    pub changed: *const u32,
    /// Keeps the next field aligned.
    #[cfg(target_pointer_width = "32")]
    pub reserved2: u32,
    /// The length of passes.
    pub pass_count: u64,
    /// The humans that crossed a swept sensor since the last tick, without entering. Ascending by sensor, then by
    /// human.
    pub passes: *const PresencePair,
    /// Leaves the struct without tail padding.
    #[cfg(target_pointer_width = "32")]
    pub reserved3: u32,
}

// SAFETY: integers and raw pointers only, without padding.
unsafe impl Growing for PresenceTick {
    const FIRST_SIZE: usize = offset_of!(PresenceTick, changed_count);
}

fn convert(tick: Tick<'_>) -> PresenceTick {
    PresenceTick {
        sensor_count: tick.sensor_ids.len() as u32,
        humans_nowhere: tick.humans_nowhere,
        sensors_nowhere: tick.sensors_nowhere,
        enter_count: tick.enters.len() as u64,
        leave_count: tick.leaves.len() as u64,
        sensor_ids: array(tick.sensor_ids),
        counts: array(tick.counts),
        enters: array(tick.enters).cast(),
        leaves: array(tick.leaves).cast(),
        leave_reasons: array(tick.leave_reasons),
        changed_count: tick.changed.len() as u64,
        changed: array(tick.changed),
        pass_count: tick.passes.len() as u64,
        passes: array(tick.passes).cast(),
        ..PresenceTick::default()
    }
}

/// Advances the world by dt seconds, which must be finite and >= 0.
///
/// With d = human - sensor, and every step rounded to the world's precision (no fused multiply-add), within(r) means
/// `(d.x*d.x + d.y*d.y) + d.z*d.z < r*r`.
///
/// An authorised human enters, and so becomes a member, when within(radius). A member that is not
/// within(radius + exit_margin) is outside. Its first tick outside starts a clock at 0, each further one adds that
/// tick's dt, and it leaves once clock >= linger * (1 - 1e-6): at once when linger is 0. Coming back clears the
/// clock, and changing the sensor's values does not. Every other reason to leave takes effect at once. Every enter is
/// matched by exactly one leave, unless the world is destroyed or rewound first.
///
/// docs/shapes.md has the tests for other shapes, bodies and sweeps, docs/tick.md the rules for dwell times, and
/// docs/who-counts.md those for realms and following.
///
/// A tick that would end with more than max_pairs members does not happen. It returns PRESENCE_LIMIT_EXCEEDED, and
/// you may remove or shrink something and tick again. So does a tick with more passes than that, or more pairs
/// that wait out a dwell time, or in which sensors reach billions of humans that they do not admit: docs/limits.md
/// has that limit.
///
/// It also ticks the devices, reactions, senses and interest management, each of which has its own get_last_tick.
/// Their limits can refuse a tick too, and so can candidates that wait for presence_senses_resolve.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn presence_tick(world: *mut PresenceWorld, dt: f64, out: *mut PresenceTick) -> PresenceStatus {
    // SAFETY: the crate's contract.
    unsafe {
        writing_contents(world, |Contents { presence, veto }| {
            let out = StructOut::new("out", out)?;
            out.write(convert(match veto {
                Some(veto) => presence.tick_with_veto(dt, |candidates, vetoes| veto.call(candidates, vetoes))?,
                None => presence.tick(dt)?,
            }));
            Ok(())
        })
    }
}

/// Gives what the last successful tick did, again. After a copy or a restore, that is the tick that the world went
/// back to. Before the first tick it is empty.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn presence_get_last_tick(world: *const PresenceWorld, out: *mut PresenceTick) -> PresenceStatus {
    // SAFETY: the crate's contract.
    unsafe {
        reading(world, |world| StructOut::new("out", out).map(|out| out.write(convert(world.last_tick(Layer::HOST)))))
    }
}
