//! Interest management: its settings. docs/interest-settings.md has their rules.

use std::ffi::c_char;

use presence_systems::interest::{Issue, Settings, Severity, Tiers};

use crate::conventions::{PRESENCE_EXACT_ZEROS, PRESENCE_NOT_PLANAR, axis};
use crate::pointers::{Growing, StructOut, has_flag, read_struct, truth, write_list};
use crate::status::{Outcome, PresenceStatus, guard};
use crate::world::{PresenceWorld, reading_whole, writing};

/// An entity's priority, which chooses its tiers.
pub const PRESENCE_PRIORITY_NORMAL: u32 = 0;
/// Updated more often.
pub const PRESENCE_PRIORITY_HIGH: u32 = 1;
/// Updated less often.
pub const PRESENCE_PRIORITY_LOW: u32 = 2;
/// Updated only when it is near.
pub const PRESENCE_PRIORITY_BACKGROUND: u32 = 3;

/// An issue's severity: the settings can be used.
pub const PRESENCE_SEVERITY_WARNING: u32 = 1;
/// An issue's severity: presence_interest_configure refuses them until they are corrected.
pub const PRESENCE_SEVERITY_ERROR: u32 = 2;

/// How often the members of one priority are updated. A divisor is once in so many ticks, or 0 for never.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct PresenceTiers {
    /// The edge of the near band, inclusive.
    pub near_radius: f64,
    /// The edge of the middle band, inclusive.
    pub far_radius: f64,
    /// The divisor of the near band.
    pub near_divisor: i32,
    /// The divisor of the middle band.
    pub mid_divisor: i32,
    /// The divisor beyond that.
    pub far_divisor: i32,
    /// 1 if the other fields count, zeros too. Otherwise 0.
    pub is_set: u32,
}

/// The defaults are in brackets. A number that is 0 means its default, unless flags has PRESENCE_EXACT_ZEROS.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct PresenceInterestSettings {
    /// sizeof(PresenceInterestSettings).
    pub struct_size: u32,
    /// Any of PRESENCE_EXACT_ZEROS and PRESENCE_NOT_PLANAR.
    pub flags: u32,
    /// An entity without a radius of its own enters a set within this (120).
    pub radius: f64,
    /// A member stays for so much further (16).
    pub exit_margin: f64,
    /// And then for so long (1).
    pub linger_seconds: f64,
    /// The most that an entity's radius, a focus's half size and the lead count for (1024).
    pub max_radius: f64,
    /// Evaluations of each client in a second (4).
    pub eval_hz: f64,
    /// The size of a region (64).
    pub cell_size: f64,
    /// Regions are subscribed so much beyond the exit radius (32).
    pub subscribe_margin: f64,
    /// How long a region that nobody needs is kept (3).
    pub region_linger_seconds: f64,
    /// How long a link to a worker outlasts its last region (10).
    pub link_linger_seconds: f64,
    /// From one full list of the regions to the next (30).
    pub resync_seconds: f64,
    /// How far a clamped hint may be from the pawn (60).
    pub hint_max_distance: f64,
    /// The most hints of one client in a second (5).
    pub hint_max_hz: f64,
    /// The speed that you expect no focus to pass (12).
    pub max_focus_speed: f64,
    /// How far an entity may go between two updates, or 0 for any way (4).
    pub max_travel_per_update: f64,
    /// How far ahead of a fast pawn its lead focus is (0.5).
    pub focus_lead_seconds: f64,
    /// The edge of the near band (30).
    pub near_radius: f64,
    /// The edge of the middle band (80).
    pub far_radius: f64,
    /// A tick that spends more milliseconds on interest management is slow, unless this is 0 (2).
    pub partition_warn_filter_ms: f64,
    /// Foci of one client (8).
    pub max_foci: i32,
    /// Explicit ids of one client (16).
    pub max_explicit_per_client: i32,
    /// Entities in one client's far tier (64).
    pub far_max_entities: i32,
    /// The divisor of the middle band, at normal priority (4).
    pub mid_divisor: i32,
    /// The divisor beyond that (12).
    pub far_divisor: i32,
    /// The fewest chunks that a client loads on each side of its own (1).
    pub client_load_radius_cells: i32,
    /// A region with more entities is crowded, unless this is 0 (2000).
    pub partition_warn_entities: i32,
    /// One of PRESENCE_AXIS_*.
    pub up_axis: u32,
    /// Replaces the tiers of PRESENCE_PRIORITY_HIGH, if it is set.
    pub high: PresenceTiers,
    /// Likewise for PRESENCE_PRIORITY_LOW.
    pub low: PresenceTiers,
    /// Likewise for PRESENCE_PRIORITY_BACKGROUND.
    pub background: PresenceTiers,
}

// SAFETY: numbers only, without padding.
unsafe impl Growing for PresenceInterestSettings {
    const FIRST_SIZE: usize = 280;
}

/// Something that is wrong with settings. Both texts are C strings.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct PresenceIssue {
    /// PRESENCE_SEVERITY_WARNING or PRESENCE_SEVERITY_ERROR.
    pub severity: u32,
    /// The field's name, such as "radius" or "high.far_radius".
    pub field: [c_char; 36],
    /// What it was, why that will not do, and what is used.
    pub message: [c_char; 160],
}

impl PresenceTiers {
    pub(crate) fn of(tiers: Option<Tiers>) -> Self {
        tiers.map_or_else(Self::default, |Tiers { near_radius, far_radius, near_divisor, mid_divisor, far_divisor }| {
            Self { near_radius, far_radius, near_divisor, mid_divisor, far_divisor, is_set: 1 }
        })
    }

    fn convert(self, name: &str) -> Outcome<Option<Tiers>> {
        let Self { near_radius, far_radius, near_divisor, mid_divisor, far_divisor, is_set } = self;
        Ok(truth(name, is_set)?.then_some(Tiers { near_radius, far_radius, near_divisor, mid_divisor, far_divisor }))
    }
}

/// Both conversions, from one list of the numbers.
macro_rules! conversions {
    ($($number:ident),*) => {
        impl PresenceInterestSettings {
            fn of(settings: &Settings) -> Self {
                Self {
                    struct_size: 0,
                    flags: PRESENCE_EXACT_ZEROS | if settings.planar { 0 } else { PRESENCE_NOT_PLANAR },
                    up_axis: settings.up_axis as u32 + 1,
                    high: PresenceTiers::of(settings.high),
                    low: PresenceTiers::of(settings.low),
                    background: PresenceTiers::of(settings.background),
                    $($number: settings.$number,)*
                }
            }

            fn convert(self) -> Outcome<Settings> {
                has_flag("settings.flags", self.flags.into(), PRESENCE_EXACT_ZEROS | PRESENCE_NOT_PLANAR)?;
                let (mut settings, zero) = (Settings::default(), Self::default());
                $(if self.flags & PRESENCE_EXACT_ZEROS != 0 || self.$number != zero.$number {
                    settings.$number = self.$number;
                })*
                settings.planar = self.flags & PRESENCE_NOT_PLANAR == 0;
                settings.up_axis = axis("settings.up_axis", self.up_axis)?;
                settings.high = self.high.convert("settings.high.is_set")?;
                settings.low = self.low.convert("settings.low.is_set")?;
                settings.background = self.background.convert("settings.background.is_set")?;
                Ok(settings)
            }
        }
    };
}
presence_systems::with_interest_numbers!(conversions);

/// # Safety
/// As for [`read_struct`].
pub(crate) unsafe fn read_settings(settings: *const PresenceInterestSettings) -> Outcome<Settings> {
    // SAFETY: the caller's promise.
    let given = unsafe { read_struct("settings", settings) }?;
    presence_kernel::toolkit::in_default_float_mode(|| given.convert())
}

impl PresenceIssue {
    fn of(issue: &Issue) -> Self {
        fn c_string<const N: usize>(text: &str) -> [c_char; N] {
            let bytes = &text.as_bytes()[..text.len().min(N - 1)];
            std::array::from_fn(|at| bytes.get(at).map_or(0, |&byte| byte as c_char))
        }
        let severity =
            if issue.severity() == Severity::Error { PRESENCE_SEVERITY_ERROR } else { PRESENCE_SEVERITY_WARNING };
        Self { severity, field: c_string(issue.field()), message: c_string(issue.message()) }
    }
}

/// Fills in the default of every setting, and PRESENCE_EXACT_ZEROS.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn presence_interest_default_settings(out: *mut PresenceInterestSettings) -> PresenceStatus {
    // SAFETY: the crate's contract.
    guard(|| unsafe {
        StructOut::new("out", out).map(|out| out.write(PresenceInterestSettings::of(&Settings::default())))
    })
}

/// Writes the settings that would be used to used, which may be the same struct, and lists the issues in the manner of
/// presence_copy_members. It succeeds whatever their severity. world_cell and ghost_band are 0 if you have none.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn presence_interest_validate(
    settings: *const PresenceInterestSettings,
    world_cell: f64,
    ghost_band: f64,
    used: *mut PresenceInterestSettings,
    out: *mut PresenceIssue,
    capacity: u32,
    count: *mut u32,
) -> PresenceStatus {
    // SAFETY: the crate's contract.
    guard(|| unsafe {
        let (settings, used) = (read_settings(settings)?, StructOut::new("used", used)?);
        write_list(out, capacity, count, |out| {
            let (mut places, mut count) = (out.iter_mut(), 0);
            let valid = settings.validate(world_cell, ghost_band, |issue| {
                places.next().into_iter().for_each(|place| *place = PresenceIssue::of(issue));
                count += 1;
            });
            used.write(PresenceInterestSettings::of(&valid));
            Ok(count)
        })
    })
}

/// Uses some settings, as corrected, from now on. Those with an error are refused.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn presence_interest_configure(
    world: *mut PresenceWorld,
    settings: *const PresenceInterestSettings,
) -> PresenceStatus {
    // SAFETY: the crate's contract.
    unsafe { writing(world, |presence| Ok(presence.interest_mut().configure(&read_settings(settings)?)?)) }
}

/// Gives the settings in use.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn presence_interest_get_settings(
    world: *const PresenceWorld,
    out: *mut PresenceInterestSettings,
) -> PresenceStatus {
    // SAFETY: the crate's contract.
    unsafe {
        reading_whole("world", world, |presence| {
            StructOut::new("out", out)
                .map(|out| out.write(PresenceInterestSettings::of(&presence.interest().settings())))
        })
    }
}
