//! The tables of the section, in their order.

use presence_kernel::Result;
use presence_kernel::toolkit::{Tag, corrupt, records};

use crate::conventions::Axis;
use crate::interest::regions::Cell;
use crate::interest::settings::{Settings, Tiers};
use crate::interest::system::InterestSystem;

impl InterestSystem {
    pub(crate) const TAG: Tag = Tag { name: *b"INTR", version: 1 };
}

/// The marks of a [`ClientRecord`].
pub(super) mod mark {
    pub const PRESENT: u64 = 1;
    pub const KNOWN: u64 = 2;
    /// Only with [`KNOWN`].
    pub const ENDED: u64 = 4;
    pub const STALE: u64 = 8;
    pub const HAS_HINT: u64 = 16;
    pub const HAS_HINTED: u64 = 32;
}

records! {
    /// There is exactly one.
    40 HistoryRecord "histories of interest" by (ticks) {
        ticks: Whole;
        clock, counted_at, resynced_at, shift_x, shift_y, shift_z: Double;
    }
    41 SettingRecord "settings of interest" by (index) {
        index: Whole;
        value: Double;
    }
    42 EntityRecord "entities" by (id) {
        id, priority, flags, owner, carrier: Whole;
        radius, far_tier_radius, speed: Double;
    }
    43 RideRecord "past carriers" by (id) {
        id, carrier: Whole;
    }
    44 ClientRecord "clients" by (id) {
        id, marks, pawn, hint_mode, kinds, allow, require, deny: Whole;
        scale, velocity_x, velocity_y, velocity_z, hint_x, hint_y, hint_z, hinted_at: Double;
    }
    45 FocusRecord "foci" by (client, index) {
        client, index, realm: Whole;
        x, y, z, half_x, half_y, half_z, scale: Double;
    }
    46 ExplicitRecord "explicit ids" by (client, index) {
        client, index, entity: Whole;
    }
    47 MemberRecord "members of clients" by (client, entity) {
        client, entity, divisor, state: Whole;
        since: Double;
    }
    48 StripRecord "needs of regions" by (client, realm, x, y, z, axis, last) {
        client, realm, x, y, z, axis, last: Whole;
    }
    49 RegionRecord "regions" by (realm, x, y, z) {
        realm, x, y, z, worker: Whole;
        since: Double;
    }
    50 OwnerRecord "owners of regions" by (realm, x, y, z) {
        realm, x, y, z, worker: Whole;
    }
    51 LinkRecord "links" by (worker) {
        worker: Whole;
        since: Double;
    }
}

/// The states of a [`MemberRecord`].
pub(super) mod state {
    pub const INSIDE: u64 = 0;
    pub const LINGERING: u64 = 1;
    pub const FAR: u64 = 2;
}

/// An id that may be none is written plus one, so that none takes no room.
pub(super) fn write_reference(id: u64) -> u64 {
    id.wrapping_add(1)
}

pub(super) fn read_reference(word: u64) -> u64 {
    word.wrapping_sub(1)
}

/// Zigzag, so that a small negative number is short too.
pub(super) fn write_number(number: i32) -> u64 {
    u64::from((number << 1 ^ number >> 31) as u32)
}

pub(super) fn read_number(word: u64) -> Result<i32> {
    let word = u32::try_from(word).map_err(|_| corrupt(format_args!("a region has the number {word}")))?;
    Ok((word >> 1) as i32 ^ -((word & 1) as i32))
}

pub(super) fn read_cell(realm: u64, [x, y, z]: [u64; 3]) -> Result<Cell> {
    Ok(Cell { realm, numbers: [read_number(x)?, read_number(y)?, read_number(z)?] })
}

/// The numbers, then planar and the up axis, then six for each override.
pub(super) const SETTINGS: usize = 25 + 2 + 3 * 6;

pub(super) fn write_settings(settings: &Settings) -> impl Iterator<Item = f64> {
    macro_rules! numbers {
        ($($name:ident),*) => { [$(f64::from(settings.$name)),*] };
    }
    let tiers = |tiers: Option<Tiers>| {
        tiers.map_or([0.0; 6], |it| {
            [1.0, it.near_radius, it.far_radius, it.near_divisor.into(), it.mid_divisor.into(), it.far_divisor.into()]
        })
    };
    let world = [u8::from(settings.planar), settings.up_axis as u8].map(f64::from);
    let overrides = [settings.high, settings.low, settings.background].into_iter().flat_map(tiers);
    crate::with_interest_numbers!(numbers).into_iter().chain(world).chain(overrides)
}

/// It takes any values. Those that no save wrote do not come back the same from [`write_settings`].
pub(super) fn read_settings(values: [f64; SETTINGS]) -> Settings {
    let (mut settings, mut values) = (Settings::default(), values.into_iter());
    let mut next = || values.next().expect("they were counted");
    macro_rules! numbers {
        ($($name:ident),*) => { $(settings.$name = next() as _;)* };
    }
    crate::with_interest_numbers!(numbers);
    (settings.planar, settings.up_axis) = (next() != 0.0, [Axis::X, Axis::Y, Axis::Z][(next() as usize).min(2)]);
    for tiers in [&mut settings.high, &mut settings.low, &mut settings.background] {
        let [is_set, near_radius, far_radius] = [next(), next(), next()];
        let [near_divisor, mid_divisor, far_divisor] = [next(), next(), next()].map(|divisor| divisor as i32);
        *tiers = (is_set != 0.0).then_some(Tiers { near_radius, far_radius, near_divisor, mid_divisor, far_divisor });
    }
    settings
}
