//! Interest management: what follows from its settings.

use presence_systems::interest::Priority;

use crate::interest_settings::{PresenceInterestSettings, PresenceTiers, read_settings};
use crate::pointers::{Growing, Out, StructOut, items, items_mut};
use crate::status::{Failure, PresenceStatus, guard};

/// What follows from settings, for the size of the chunks that clients load.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct PresenceInterestDerived {
    /// sizeof(PresenceInterestDerived), set by the caller.
    pub struct_size: u32,
    /// 1 if chunk_load_lead_seconds is under 4, which deserves a warning.
    pub is_lead_short: u32,
    /// Beyond this a member lingers.
    pub exit_radius: f64,
    /// Within this a region is needed.
    pub subscribe_radius: f64,
    /// Seconds from one evaluation of a client to the next.
    pub eval_interval: f64,
    /// How long a chunk at the edge of the ring has to load. It may be infinite.
    pub chunk_load_lead_seconds: f64,
    /// The chunks on each side of a focus's in which a member can stand.
    pub near_cells: u32,
    /// Those and the margin.
    pub chunk_ring: u32,
    /// The chunks around all foci of a client, from 64 to 4096.
    pub max_container_rows: u32,
    /// 0.
    pub reserved: u32,
}

// SAFETY: numbers only, without padding.
unsafe impl Growing for PresenceInterestDerived {
    const FIRST_SIZE: usize = 56;
}

/// Gives what follows from some settings, as corrected, for chunks of a size and a margin of further chunks.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn presence_interest_derive(
    settings: *const PresenceInterestSettings,
    content_cell: f64,
    margin: i32,
    out: *mut PresenceInterestDerived,
) -> PresenceStatus {
    // SAFETY: the crate's contract.
    guard(|| unsafe {
        let derived = read_settings(settings)?.derive(content_cell, margin);
        StructOut::new("out", out)?.write(PresenceInterestDerived {
            is_lead_short: derived.is_lead_short.into(),
            exit_radius: derived.exit_radius,
            subscribe_radius: derived.subscribe_radius,
            eval_interval: derived.eval_interval,
            chunk_load_lead_seconds: derived.chunk_load_lead_seconds,
            near_cells: derived.near_cells,
            chunk_ring: derived.chunk_ring,
            max_container_rows: derived.max_container_rows,
            ..PresenceInterestDerived::default()
        });
        Ok(())
    })
}

/// Gives the way from a pawn to its lead focus, or zeros if it has none. velocity and out are three doubles each.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn presence_interest_lead_offset(
    settings: *const PresenceInterestSettings,
    velocity: *const f64,
    out: *mut f64,
) -> PresenceStatus {
    // SAFETY: the crate's contract.
    guard(|| unsafe {
        let offset = read_settings(settings)?.lead_offset(items("velocity", velocity.cast(), 1)?[0]);
        items_mut("out", out, 3).map(|out| out.copy_from_slice(&offset))
    })
}

/// Gives the radii and divisors of one of PRESENCE_PRIORITY_*.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn presence_interest_tiers_for(
    settings: *const PresenceInterestSettings,
    priority: u32,
    out: *mut PresenceTiers,
) -> PresenceStatus {
    // SAFETY: the crate's contract.
    guard(|| unsafe {
        let unknown = || Failure::invalid(format_args!("priority is {priority}, which is none"));
        let tiers = read_settings(settings)?.tiers_for(Priority::from_number(priority).ok_or_else(unknown)?);
        Out::new("out", out).map(|out| out.write(PresenceTiers::of(Some(tiers))))
    })
}

/// Gives a divisor as it is capped for an entity's speed, when a tick lasts so many seconds.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn presence_interest_cap_for_speed(
    settings: *const PresenceInterestSettings,
    divisor: i32,
    speed: f64,
    tick: f64,
    out: *mut i32,
) -> PresenceStatus {
    // SAFETY: the crate's contract.
    guard(|| unsafe {
        let capped = read_settings(settings)?.cap_for_speed(divisor, speed, tick);
        Out::new("out", out).map(|out| out.write(capped))
    })
}
