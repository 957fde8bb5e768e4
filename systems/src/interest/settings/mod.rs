//! The settings, their validation, and what follows from them. `docs/interest-settings.md` has the rules.

mod derived;
mod validation;
mod values;

pub use derived::Derived;
pub use validation::{Issue, Severity};
pub use values::{Priority, Settings, Tiers};
