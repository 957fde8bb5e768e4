//! A figure, and the bar that it is held to.

/// One line of the table of targets.
#[derive(Clone, Debug, PartialEq)]
pub struct Row {
    /// What was measured.
    pub what: String,
    /// Nothing, if it cannot be measured here.
    pub figure: Option<f64>,
    /// What follows the figure and the bar, with any space.
    pub unit: &'static str,
    /// Nothing, if the figure is only of interest.
    pub bar: Option<Bar>,
    /// The measurements behind the figure, or why there is none.
    pub basis: String,
    /// For a ratio of two worlds' ticks, the size of the first.
    pub size: Option<Size>,
}

/// How much a world held.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Size {
    /// The sum of all counts at the last tick.
    pub counted: u64,
    /// The most after any timed tick.
    pub memory_bytes: u64,
}

/// What a figure must be.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Bar {
    Under(f64),
    AtMost(f64),
    AtLeast(f64),
}

impl Row {
    /// A figure without a bar.
    pub fn new(what: impl Into<String>, figure: f64, unit: &'static str, basis: impl Into<String>) -> Self {
        Self { what: what.into(), figure: Some(figure), unit, bar: None, basis: basis.into(), size: None }
    }

    /// A ratio that cannot be measured here.
    pub fn skipped(what: impl Into<String>, reason: &str) -> Self {
        Self { figure: None, ..Self::new(what, 0.0, "×", reason) }
    }

    /// The same, with a bar.
    #[must_use]
    pub fn held_to(self, bar: Bar) -> Self {
        Self { bar: Some(bar), ..self }
    }

    /// Whether the figure meets the bar, if there are both. NaN meets none.
    pub fn met(&self) -> Option<bool> {
        let figure = self.figure?;
        self.bar.map(|bar| match bar {
            Bar::Under(limit) => figure < limit,
            Bar::AtMost(limit) => figure <= limit,
            Bar::AtLeast(limit) => figure >= limit,
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_bar_is_met_on_its_own_side() {
        let verdicts =
            |bar| [1.0, 2.0, 3.0, f64::NAN].map(|figure| Row::new("", figure, "", "").held_to(bar).met().unwrap());
        assert_eq!(verdicts(Bar::Under(2.0)), [true, false, false, false]);
        assert_eq!(verdicts(Bar::AtMost(2.0)), [true, true, false, false]);
        assert_eq!(verdicts(Bar::AtLeast(2.0)), [false, true, true, false]);
    }
}
