//! Corrects settings, and says what was wrong. Settings that have been corrected pass unchanged.

use std::fmt::{self, Debug, Write};

use arrayvec::ArrayString;
use presence_kernel::toolkit::in_default_float_mode;

use super::values::{Settings, Tiers};

/// How bad an [`Issue`] is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Severity {
    /// The settings can be used.
    Warning,
    /// A world refuses them until they are corrected.
    Error,
}

/// Something that is wrong with settings.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Issue {
    field: ArrayString<32>,
    severity: Severity,
    message: ArrayString<156>,
}

impl Issue {
    /// Its name, such as `radius` or `high.far_radius`.
    pub fn field(&self) -> &str {
        &self.field
    }

    /// How bad it is.
    pub fn severity(&self) -> Severity {
        self.severity
    }

    /// What the field was, why that will not do, and after a semicolon what is used.
    pub fn message(&self) -> &str {
        &self.message
    }

    /// The message without what is used.
    pub(crate) fn cause(&self) -> &str {
        self.message.split_once(';').map_or(&self.message, |(cause, _)| cause)
    }
}

struct Review<'a> {
    /// That of the override whose fields are being checked.
    prefix: &'static str,
    severity: Severity,
    report: &'a mut dyn FnMut(&Issue),
}

impl Review<'_> {
    fn tell(&mut self, name: &str, text: fmt::Arguments<'_>) {
        let mut issue = Issue { field: ArrayString::new(), severity: self.severity, message: ArrayString::new() };
        let written = write!(issue.field, "{}{name}", self.prefix).and(write!(issue.message, "{} {text}", issue.field));
        debug_assert!(written.is_ok(), "the message is too long: {text}");
        (self.report)(&issue);
    }

    fn correct<T: Debug + Copy>(&mut self, name: &str, value: &mut T, (is_good, rule): (bool, &str), used: T) {
        if !is_good {
            self.tell(name, format_args!("is {value:?}: it must {rule}; {used:?} is used"));
            *value = used;
        }
    }

    fn finite<T: Debug + Copy + Into<f64>>(&mut self, name: &str, value: &mut T, default: T) {
        self.correct(name, value, ((*value).into().is_finite(), "be finite"), default);
    }

    fn above_zero(&mut self, name: &str, value: &mut f64, used: f64) {
        self.correct(name, value, (*value > 0.0, "be above 0"), used);
    }

    /// Likewise, as an error.
    fn essential(&mut self, name: &str, value: &mut f64, used: f64) {
        self.severity = Severity::Error;
        self.above_zero(name, value, used);
        self.severity = Severity::Warning;
    }

    fn not_negative<T: Debug + Copy + Default + PartialOrd>(&mut self, name: &str, value: &mut T) {
        self.at_least(name, value, T::default(), "not be negative");
    }

    fn at_least<T: Debug + Copy + PartialOrd>(&mut self, name: &str, value: &mut T, least: T, rule: &str) {
        self.correct(name, value, (*value >= least, rule), least);
    }

    fn bands(&mut self, near: &mut f64, far: &mut f64, radius: f64) {
        self.not_negative("near_radius", near);
        self.at_least("far_radius", far, *near, "not be below near_radius");
        self.correct("far_radius", far, (*far <= radius, "not be above radius"), radius);
        *near = if *near > radius { radius } else { *near };
    }

    fn overrides(&mut self, settings: &mut Settings, mut check: impl FnMut(&mut Self, &mut Tiers)) {
        let Settings { high, low, background, .. } = settings;
        for (prefix, tiers) in [("high.", high), ("low.", low), ("background.", background)] {
            self.prefix = prefix;
            tiers.iter_mut().for_each(|tiers| check(self, tiers));
        }
        self.prefix = "";
    }
}

impl Settings {
    /// Gives the settings that would be used, and `report`s each issue. `world_cell` is the size of the host's own
    /// cells, and `ghost_band` the width of their overlap. Either is 0 if there is none.
    #[must_use]
    pub fn validate(&self, world_cell: f64, ghost_band: f64, mut report: impl FnMut(&Issue)) -> Self {
        let (review, mut used) = (&mut Review { prefix: "", severity: Severity::Warning, report: &mut report }, *self);
        in_default_float_mode(|| {
            let world_cell = (world_cell > 0.0 && world_cell.is_finite()).then_some(world_cell);
            used.check_finite(review);
            used.check_set(review);
            used.check_cells(review, world_cell, ghost_band);
            used.check_tiers(review);
            used.check_subscriptions(review);
            used.check_caps(review, world_cell);
        });
        used
    }

    pub(crate) fn corrected(&self) -> Self {
        self.validate(0.0, 0.0, |_| {})
    }

    fn check_finite(&mut self, review: &mut Review<'_>) {
        let default = Self::default();
        macro_rules! finite {
            ($($name:ident),*) => { $(review.finite(stringify!($name), &mut self.$name, default.$name);)* };
        }
        crate::with_interest_numbers!(finite);
        review.overrides(self, |review, tiers| {
            review.finite("near_radius", &mut tiers.near_radius, default.near_radius);
            review.finite("far_radius", &mut tiers.far_radius, default.far_radius);
        });
    }

    fn check_set(&mut self, review: &mut Review<'_>) {
        let default = Self::default();
        review.essential("radius", &mut self.radius, default.radius);
        review.at_least("max_radius", &mut self.max_radius, self.radius, "not be below radius");
        review.above_zero("exit_margin", &mut self.exit_margin, default.exit_margin);
        review.not_negative("linger_seconds", &mut self.linger_seconds);
        review.above_zero("eval_hz", &mut self.eval_hz, default.eval_hz);
    }

    fn check_cells(&mut self, review: &mut Review<'_>, world_cell: Option<f64>, ghost_band: f64) {
        let size = &mut self.cell_size;
        review.essential("cell_size", size, Self::default().cell_size);
        if let Some(world) = world_cell {
            let fitting = world / (world / *size + 0.5).floor().clamp(1.0, f64::MAX);
            review.correct("cell_size", size, ((*size - fitting).abs() <= 1e-4, "divide the world's cell"), fitting);
        }
        if ghost_band >= *size {
            let text =
                format_args!("is {size:?}: it should be above the ghost band, {ghost_band:?}; it is used anyway");
            review.tell("cell_size", text);
        }
    }

    fn check_tiers(&mut self, review: &mut Review<'_>) {
        let radius = self.radius;
        review.bands(&mut self.near_radius, &mut self.far_radius, radius);
        review.at_least("mid_divisor", &mut self.mid_divisor, 1, "be 1 or more");
        review.at_least("far_divisor", &mut self.far_divisor, 1, "be 1 or more");
        review.overrides(self, |review, Tiers { near_radius, far_radius, near_divisor, mid_divisor, far_divisor }| {
            review.bands(near_radius, far_radius, radius);
            review.correct("near_divisor", near_divisor, (*near_divisor >= 0, "not be negative"), 1);
            review.not_negative("mid_divisor", mid_divisor);
            review.not_negative("far_divisor", far_divisor);
        });
    }

    fn check_subscriptions(&mut self, review: &mut Review<'_>) {
        if self.max_focus_speed > 0.0 {
            let travel = (self.max_focus_speed / self.eval_hz).min(f64::MAX);
            review.at_least("subscribe_margin", &mut self.subscribe_margin, travel, "reach max_focus_speed / eval_hz");
        }
        review.not_negative("region_linger_seconds", &mut self.region_linger_seconds);
        review.not_negative("link_linger_seconds", &mut self.link_linger_seconds);
        review.above_zero("resync_seconds", &mut self.resync_seconds, Self::default().resync_seconds);
    }

    fn check_caps(&mut self, review: &mut Review<'_>, world_cell: Option<f64>) {
        review.at_least("max_foci", &mut self.max_foci, 1, "be 1 or more");
        review.not_negative("max_explicit_per_client", &mut self.max_explicit_per_client);
        review.not_negative("far_max_entities", &mut self.far_max_entities);
        review.not_negative("max_travel_per_update", &mut self.max_travel_per_update);
        review.not_negative("focus_lead_seconds", &mut self.focus_lead_seconds);
        review.not_negative("hint_max_distance", &mut self.hint_max_distance);
        review.not_negative("hint_max_hz", &mut self.hint_max_hz);
        if let Some(cells) = world_cell.map(|world| (self.exit_radius() / world).ceil() as i32) {
            let name = "client_load_radius_cells";
            review.at_least(name, &mut self.client_load_radius_cells, cells, "reach the exit radius");
        }
        self.partition_warn_entities = self.partition_warn_entities.max(0);
        if self.partition_warn_filter_ms < 0.0 {
            self.partition_warn_filter_ms = 0.0;
        }
    }
}
