//! Queries.

use std::mem::offset_of;

use presence_kernel::{Filter, Hit, Layer, Queries};

use crate::columns::{PresenceColumn, with_columns};
use crate::pointers::{Growing, Out, has_flag, items_mut, read_struct, row_count, write_list};
use crate::shapes::{PresenceShape, read_shapes};
use crate::status::{Outcome, PresenceStatus};
use crate::world::{PresenceWorld, reading};

/// A query's flag: its edge compares with <= instead of <.
pub const PRESENCE_QUERY_INCLUSIVE: u32 = 1;

/// Whom a query finds: those that a sensor with the same values would admit.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
#[allow(missing_docs, reason = "the fields are those of PresenceSensors")]
pub struct PresenceFilter {
    /// sizeof(PresenceFilter).
    pub struct_size: u32,
    /// PRESENCE_QUERY_INCLUSIVE, or 0.
    pub flags: u32,
    pub realm: u64,
    pub kinds: u64,
    pub allow: u64,
    pub require: u64,
    pub deny: u64,
}

// SAFETY: integers only, without padding.
unsafe impl Growing for PresenceFilter {
    const FIRST_SIZE: usize = 48;
}

/// # Safety
/// As for [`read_struct`].
unsafe fn read_filter(filter: *const PresenceFilter) -> Outcome<Filter> {
    if filter.is_null() {
        return Ok(Filter::default());
    }
    // SAFETY: the caller's promise.
    let PresenceFilter { flags, realm, kinds, allow, require, deny, .. } = unsafe { read_struct("filter", filter) }?;
    let inclusive = has_flag("filter.flags", flags.into(), PRESENCE_QUERY_INCLUSIVE)?;
    Ok(Filter::default().inclusive(inclusive).realm(realm).kinds(kinds).allow(allow).require(require).deny(deny))
}

/// A human that a query found.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct PresenceHit {
    /// Its id.
    pub human: u64,
    /// From the query's point to its centre, computed in the world's precision.
    pub distance_squared: f64,
}

// The kernel writes them in place.
const _: () = assert!(
    size_of::<PresenceHit>() == size_of::<Hit>()
        && offset_of!(PresenceHit, human) == offset_of!(Hit, human)
        && PRESENCE_QUERY_INCLUSIVE == Queries::INCLUSIVE
);

/// Rows for presence_find_humans_batch, each a sphere and a filter. Every default is zero, except that of x.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
#[allow(missing_docs, reason = "the fields are those of PresenceSensors")]
pub struct PresenceQueries {
    /// sizeof(PresenceQueries).
    pub struct_size: u32,
    /// The number of rows.
    pub count: u32,
    pub x: PresenceColumn,
    pub y: PresenceColumn,
    pub z: PresenceColumn,
    pub radius: PresenceColumn,
    pub realm: PresenceColumn,
    pub kinds: PresenceColumn,
    pub allow: PresenceColumn,
    pub require: PresenceColumn,
    pub deny: PresenceColumn,
    /// PRESENCE_QUERY_INCLUSIVE, or 0.
    pub flags: PresenceColumn,
}

// SAFETY: integers and raw pointers only, without padding.
unsafe impl Growing for PresenceQueries {
    const FIRST_SIZE: usize = 168;
}

/// Lists the humans within any of some shapes, in the manner of presence_copy_members. filter may be NULL, for
/// everyone in realm 0. A human that is disabled or nowhere is never found.
///
/// This and the next three functions search the state of the last tick. Unless the world has the flag
/// PRESENCE_WORLD_KEEP_LAST_TICK, they are refused from the first call that sets, removes, lists or blocks anything
/// until the next successful tick.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn presence_find_humans(
    world: *const PresenceWorld,
    parts: *const PresenceShape,
    part_count: u32,
    filter: *const PresenceFilter,
    out: *mut u64,
    capacity: u32,
    count: *mut u32,
) -> PresenceStatus {
    // SAFETY: the crate's contract.
    unsafe {
        reading(world, |world| {
            let (parts, filter) = (read_shapes(parts, part_count)?, read_filter(filter)?);
            write_list(out, capacity, count, |out| world.find_humans(parts, filter, out))
        })
    }
}

/// Lists the enabled sensors of a realm whose shape holds a point, in the manner of presence_copy_members. Margins and
/// masks play no part.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn presence_find_sensors(
    world: *const PresenceWorld,
    x: f64,
    y: f64,
    z: f64,
    realm: u64,
    out: *mut u64,
    capacity: u32,
    count: *mut u32,
) -> PresenceStatus {
    // SAFETY: the crate's contract.
    unsafe {
        reading(world, |world| {
            write_list(out, capacity, count, |out| world.find_sensors(Layer::HOST, [x, y, z], realm, out))
        })
    }
}

/// Writes the k humans nearest to a point to out, ascending by distance and then by id. It looks only at those within
/// radius, which is >= 0 and may be infinite. count gets how many it wrote, which is k unless there are fewer.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn presence_find_nearest(
    world: *const PresenceWorld,
    x: f64,
    y: f64,
    z: f64,
    radius: f64,
    filter: *const PresenceFilter,
    out: *mut PresenceHit,
    k: u32,
    count: *mut u32,
) -> PresenceStatus {
    // SAFETY: the crate's contract.
    unsafe {
        reading(world, |world| {
            let (out, count) = (items_mut("out", out.cast(), k.into())?, Out::new("count", count)?);
            count.write(world.find_nearest([x, y, z], radius, read_filter(filter)?, out)? as u32);
            Ok(())
        })
    }
}

/// Finds the humans within each of many spheres, in parallel. starts gets queries->count + 1 numbers: the hits of
/// query i, ascending by id, are those of out from `starts[i]` up to `starts[i + 1]`. out gets the first capacity hits,
/// so a last start above capacity means that the list was cut. With a capacity of 0, out may be NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn presence_find_humans_batch(
    world: *const PresenceWorld,
    queries: *const PresenceQueries,
    starts: *mut u64,
    out: *mut PresenceHit,
    capacity: u64,
) -> PresenceStatus {
    // SAFETY: the crate's contract.
    unsafe {
        reading(world, |world| {
            let rows = read_struct("queries", queries)?;
            let count = row_count("queries.count", rows.count)?;
            let queries = with_columns!(
                Queries::new(count), rows, count; x, y, z, radius, realm, kinds, allow, require, deny, flags
            );
            let (starts, out) =
                (items_mut("starts", starts, count as u64 + 1)?, items_mut("out", out.cast(), capacity)?);
            Ok(world.find_humans_batch(&queries, starts, out).map(drop)?)
        })
    }
}
