//! The arguments of queries.

use super::column::{Column, Element};
use super::keys::Keys;
use super::setters::setters;
use crate::error::{Error, Result};
use crate::real::{Point, Real};

/// Whom a query finds: those that a [sensor](crate::Sensors) with the same values would admit. The default is everyone
/// in realm 0.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[must_use]
pub struct Filter {
    pub(crate) inclusive: bool,
    pub(crate) realm: u64,
    pub(crate) kinds: u64,
    pub(crate) allow: u64,
    pub(crate) require: u64,
    pub(crate) deny: u64,
}

macro_rules! filter_setters {
    ($($name:ident),*) => {$(
        #[doc = concat!("As [`Sensors::", stringify!($name), "`](crate::Sensors::", stringify!($name), ").")]
        pub fn $name(self, $name: u64) -> Self {
            Self { $name, ..self }
        }
    )*};
}

impl Filter {
    /// Whether the query's edge compares with `<=` instead of `<`.
    pub fn inclusive(self, inclusive: bool) -> Self {
        Self { inclusive, ..self }
    }

    filter_setters!(realm, kinds, allow, require, deny);
}

/// Rows for [`World::find_humans_batch`](crate::World::find_humans_batch), each a sphere and a [`Filter`].
///
/// A column that is not given is zero, except for `x`.
#[derive(Clone, Copy, Debug, Default)]
#[must_use]
pub struct Queries<'a> {
    pub(crate) count: usize,
    position: [Option<Column<'a>>; 3],
    radius: Option<Column<'a>>,
    realm: Option<Column<'a>>,
    kinds: Option<Column<'a>>,
    allow: Option<Column<'a>>,
    require: Option<Column<'a>>,
    deny: Option<Column<'a>>,
    flags: Option<Column<'a>>,
}

impl<'a> Queries<'a> {
    /// A flag: the edge compares with `<=` instead of `<`.
    pub const INCLUSIVE: u32 = 1;

    /// `count` rows, with no columns yet.
    pub fn new(count: usize) -> Self {
        Self { count, ..Self::default() }
    }

    setters! {
        /// 0 or more, and may be infinite.
        radius,
        /// As [`Filter::realm`].
        realm,
        /// As [`Filter::kinds`].
        kinds,
        /// As [`Filter::allow`].
        allow,
        /// As [`Filter::require`].
        require,
        /// As [`Filter::deny`].
        deny,
        /// [`Self::INCLUSIVE`], or 0.
        flags,
    }

    pub(crate) fn check(&self) -> Result {
        let Self { count, realm, kinds, allow, require, deny, .. } = *self;
        let keys = Keys::new(count);
        keys.check(&self.position)?;
        keys.check_not_negative("radius", self.radius)?;
        let masks = [("realm", realm), ("kinds", kinds), ("allow", allow), ("require", require), ("deny", deny)];
        masks.into_iter().try_for_each(|(name, column)| keys.check_unsigned(name, column))?;
        keys.check_flags(self.flags, Self::INCLUSIVE).map(drop)
    }

    /// One row's centre, radius and filter.
    pub(crate) fn row<R: Real>(&self, row: usize) -> (Point<R>, R, Filter) {
        let mut centre = [R::NOWHERE];
        Column::read_points(&self.position, row, &mut centre);
        let [realm, kinds, allow, require, deny, flags] =
            [self.realm, self.kinds, self.allow, self.require, self.deny, self.flags]
                .map(|column| column.map_or(0, |column| column.value(row).bits()));
        let radius = self.radius.map_or(R::ZERO, |column| column.value(row).real());
        (centre[0], radius, Filter { inclusive: flags != 0, realm, kinds, allow, require, deny })
    }
}

/// For a call that looks around one point.
pub(crate) fn check_radius(radius: f64) -> Result {
    if radius >= 0.0 { Ok(()) } else { Err(Error::invalid(format_args!("radius is {radius:?}: it must be 0 or more"))) }
}
