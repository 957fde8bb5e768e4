//! Numbers, written for people.

pub(crate) fn time(milliseconds: f64) -> String {
    scaled(milliseconds * 1e6, &["ns", "µs", "ms", "s"])
}

pub(crate) fn bytes(count: u64) -> String {
    scaled(count as f64, &["B", "kB", "MB", "GB"])
}

/// Three figures, in the largest unit that leaves a whole one. Each unit is a thousand of the one before.
fn scaled(value: f64, units: &[&str]) -> String {
    match units {
        [_, larger @ ..] if value >= 999.5 && !larger.is_empty() => scaled(value / 1000.0, larger),
        _ => format!("{value:.decimals$} {}", units[0], decimals = decimals(value)),
    }
}

/// At least three figures.
pub(crate) fn rounded(value: f64) -> String {
    match decimals(value) {
        0 => grouped(value.round() as u64),
        decimals => format!("{value:.decimals$}"),
    }
}

/// The same, without zeros at the end of a fraction.
pub(crate) fn short(value: f64) -> String {
    let text = rounded(value);
    if text.contains('.') { text.trim_end_matches('0').trim_end_matches('.').into() } else { text }
}

/// How many it takes to show three figures.
fn decimals(value: f64) -> usize {
    if value > 0.0 { (2.0 - (value / 0.9995).log10().floor()).clamp(0.0, 9.0) as usize } else { 0 }
}

pub(crate) fn counted(count: u64, noun: &str) -> String {
    format!("{} {noun}{}", grouped(count), if count == 1 { "" } else { "s" })
}

pub(crate) fn grouped(count: u64) -> String {
    if count < 1000 { count.to_string() } else { format!("{},{:03}", grouped(count / 1000), count % 1000) }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn figures_keep_three_digits_across_units() {
        assert_eq!([0.0, 0.0123, 0.9999, 9.999, 1234.0].map(time), ["0 ns", "12.3 µs", "1.00 ms", "10.0 ms", "1.23 s"]);
        assert_eq!([0.0, 0.5, 10.0, 100.0, 1_002_003.4].map(short), ["0", "0.5", "10", "100", "1,002,003"]);
    }
}
