//! Reads values as people type them. What could mean two things is refused rather than guessed.
//!
//! An error says what is wrong and what to write instead. clap adds the option and the value.

use std::ops::RangeInclusive;

use crate::driver::{Precision, Simd};
use crate::scene::{FEATURES, LOPSIDED, SCENES, Scene};
use crate::targets::Target;

pub(super) const MAX_ROWS: u64 = presence::PRESENCE_MAX_ROWS as u64;
pub(super) const MAX_TICKS: u64 = 10_000_000;

type Parsed<T> = Result<T, String>;

const MAX_THREADS: u64 = 256;
const MAX_METRES: f64 = 1e9;
const MIN_SIDE: f32 = 1e-3;
const MAX_SECONDS: f64 = 86_400.0;
const MAX_MINUTES: u64 = 1440;

/// Each with its power of ten. One that ends another comes after it.
type Units = &'static [(&'static str, i64)];

const LENGTHS: Units = &[("km", 3), ("cm", -2), ("mm", -3), ("m", 0), ("metres", 0), ("meters", 0), ("k", 3)];
const SPEEDS: Units = &[("km/s", 3), ("m/s", 0), ("k", 3)];
const TIMES: Units = &[("ms", -3), ("seconds", 0), ("sec", 0), ("s", 0)];

/// The scenes that one argument names.
#[derive(Clone, Debug)]
pub(super) struct Scenes(pub Vec<Scene>);

/// The names of the targets that one argument selects.
#[derive(Clone, Debug)]
pub(super) struct Targets(pub Vec<&'static str>);

/// A world's size, by as many sides as were given.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Sides {
    One(f32),
    Two([f32; 2]),
    Three([f32; 3]),
}

/// `city`, `all`, `lopsided`, `features`, or `city,shard`.
pub(super) fn scenes(text: &str) -> Parsed<Scenes> {
    let names: Vec<_> = Scene::catalogue().map(|scene| scene.name).collect();
    let known = format!("the scenes are {}, or the groups all, lopsided and features", names.join(", "));
    let mut scenes = Vec::new();
    for name in words(text) {
        match name.as_str() {
            "all" => scenes.extend(SCENES),
            "lopsided" => scenes.extend(LOPSIDED),
            "features" => scenes.extend(FEATURES),
            "targets" | "costs" | "soak" => return Err("that is a command: it must come first, in lower case".into()),
            "help" | "list" | "version" => return Err(format!("write --{name}")),
            name => scenes.push(Scene::named(name).ok_or_else(|| format!("there is no {name}: {known}"))?),
        }
    }
    if scenes.is_empty() { Err(known) } else { Ok(Scenes(scenes)) }
}

/// `idle`, `all`, or `idle,z-up`, from a table whose rows are called `noun`.
pub(super) fn targets(text: &str, noun: &str, table: &[Target]) -> Parsed<Targets> {
    let known = format!("the {noun} are {}, or all", target_names(table));
    let all = || table.iter().map(|target| target.name);
    let mut names = Vec::new();
    for name in words(text).map(|name| name.replace('_', "-")) {
        match name.as_str() {
            "all" => names.extend(all()),
            name => names.push(all().find(|&it| it == name).ok_or_else(|| format!("there is no {name}: {known}"))?),
        }
    }
    if names.is_empty() { Err(known) } else { Ok(Targets(names)) }
}

pub(super) fn target_names(table: &[Target]) -> String {
    table.iter().map(|target| target.name).collect::<Vec<_>>().join(", ")
}

/// Those that are named, or all if none is, in the table's order.
pub(super) fn chosen(table: &[Target], names: &[Targets]) -> impl Iterator<Item = Target> {
    let named = |target: &Target| names.is_empty() || names.iter().any(|names| names.0.contains(&target.name));
    table.iter().copied().filter(named)
}

pub(super) fn simd(text: &str) -> Parsed<Simd> {
    match word(text).replace(['-', '_', ' '], "").as_str() {
        "best" | "auto" => Ok(Simd::Best),
        "scalar" | "none" => Ok(Simd::Scalar),
        "128" | "simd128" | "sse2" | "neon" => Ok(Simd::Bits128),
        "avx2" => Ok(Simd::Avx2),
        "avx512" => Ok(Simd::Avx512),
        _ => Err("the back ends are best, scalar, 128 and avx2".into()),
    }
}

pub(super) fn precision(text: &str) -> Parsed<Precision> {
    match word(text).as_str() {
        "f32" | "fp32" | "32" | "float" | "single" => Ok(Precision::F32),
        "f64" | "fp64" | "64" | "double" => Ok(Precision::F64),
        _ => Err("the precisions are f32 and f64".into()),
    }
}

pub(super) fn threads(text: &str) -> Parsed<u32> {
    if matches!(word(text).as_str(), "all" | "auto") { Ok(0) } else { whole(0..=MAX_THREADS)(text) }
}

/// Here `30m` is no thirty million.
pub(super) fn minutes(text: &str) -> Parsed<u64> {
    let text = word(text);
    whole(1..=MAX_MINUTES)(split_unit(&text, &[("minutes", 0), ("min", 0), ("m", 0)]).map_or(&text, |split| split.0))
}

/// A parser of whole numbers. They are exact, up to the last of 64 bits.
pub(super) fn whole<T: TryFrom<u128>>(limits: RangeInclusive<u64>) -> impl Fn(&str) -> Parsed<T> + Clone {
    move |text| {
        let (least, most) = (*limits.start(), *limits.end());
        let number = Some(unbounded_whole(&word(text))?).filter(|number| (least.into()..=most.into()).contains(number));
        number.and_then(|number| number.try_into().ok()).ok_or_else(|| format!("it must be from {least} to {most}"))
    }
}

/// A number too large for the result gives its greatest value.
fn unbounded_whole(text: &str) -> Parsed<u128> {
    if let Some(hex) = text.strip_prefix("0x") {
        return u128::from_str_radix(&hex.replace('_', ""), 16).map_err(|_| "it is not a hexadecimal number".into());
    }
    let (number, shift) =
        split_unit(text, &[("k", 3), ("million", 6), ("m", 6), ("b", 9), ("g", 9)]).unwrap_or((text, 0));
    let Decimal { digits, exponent } = Decimal::parse(number)?;
    if shift == 0 && !number.contains([',', 'e']) && number.split_once('.').is_some_and(|(_, tail)| tail.len() == 3) {
        return Err("the point could mark thousands or decimals: leave it out".into());
    }
    let significant = digits.trim_end_matches('0');
    if significant.is_empty() {
        return Ok(0);
    }
    let zeros = exponent + shift + (digits.len() - significant.len()) as i64;
    let zeros = u32::try_from(zeros).map_err(|_| "it must be a whole number")?;
    Ok(significant.parse().unwrap_or(u128::MAX).saturating_mul(10u128.saturating_pow(zeros)))
}

/// `10%`, `0.1`, `all` or `none`.
pub(super) fn share(text: &str) -> Parsed<f64> {
    match word(text).as_str() {
        "all" => Ok(1.0),
        "none" => Ok(0.0),
        "1" => Err("it could be 1% or 100%: write one of those".into()),
        text => {
            let (number, shift) = split_unit(text, &[("%", -2)]).unwrap_or((text, 0));
            let share = real(number, shift)?;
            if share <= 1.0 { Ok(share) } else { Err("write a percentage up to 100%, or a fraction up to 1.0".into()) }
        }
    }
}

/// Metres, unless it says otherwise.
pub(super) fn length(text: &str) -> Parsed<f32> {
    if text.trim_end().strip_suffix('M').is_some_and(|number| !number.ends_with(char::is_alphabetic)) {
        return Err("M could be metres or millions: write m, or the digits".into());
    }
    Ok(quantity(text, LENGTHS, MAX_METRES, "m")? as f32)
}

pub(super) fn side(text: &str) -> Parsed<f32> {
    Some(length(text)?)
        .filter(|&side| side >= MIN_SIDE)
        .ok_or_else(|| format!("each side must be at least {MIN_SIDE} m"))
}

pub(super) fn speed(text: &str) -> Parsed<f32> {
    Ok(quantity(text, SPEEDS, MAX_METRES, "m/s")? as f32)
}

pub(super) fn seconds(text: &str) -> Parsed<f64> {
    quantity(text, TIMES, MAX_SECONDS, "s")
}

/// `10`, `2-20`, `2..20`, `2:20` or `2 to 20`.
pub(super) fn length_range(text: &str) -> Parsed<[f32; 2]> {
    // A hyphen that starts a number or an exponent is a sign.
    let is_sign = |at: usize| text[..at].trim().is_empty() || text[..at].ends_with(['e', 'E']);
    let ends = (["..=", "..", "–", "—", ":", "to"].iter().find_map(|mark| text.split_once(mark))).or_else(|| {
        text.match_indices('-').find(|&(at, _)| !is_sign(at)).map(|(at, _)| (&text[..at], &text[at + 1..]))
    });
    let (first, last) = ends.unwrap_or((text, text));
    let [least, greatest] = [length(first)?, length(last)?];
    if least > 0.0 && !has_unit(first) && is_scaled(last) {
        return Err("the unit could be that of one end or of both: give each its own".into());
    }
    if least <= greatest { Ok([least, greatest]) } else { Err("the smaller end must come first".into()) }
}

/// `500`, `500x300` or `500x10x300`.
pub(super) fn sides(text: &str) -> Parsed<Sides> {
    let listed =
        text.matches(',').count() == 2 && !text.contains(['x', 'X', '×', '*']) && Decimal::parse(text.trim()).is_err();
    let marks: &[char] = if listed { &[','] } else { &['x', 'X', '×', '*'] };
    let parts: Vec<&str> = text.split(marks).collect();
    let sides = parts.iter().copied().map(side).collect::<Parsed<Vec<f32>>>()?;
    if let [others @ .., last] = &parts[..]
        && !others.iter().any(|other| has_unit(other))
        && !others.is_empty()
        && is_scaled(last)
    {
        return Err("the unit could be that of one side or of all: give each its own".into());
    }
    match sides[..] {
        [side] => Ok(Sides::One(side)),
        [x, z] => Ok(Sides::Two([x, z])),
        [x, y, z] => Ok(Sides::Three([x, y, z])),
        _ => Err("a world has at most three sides, as in 500x10x500".into()),
    }
}

fn has_unit(length: &str) -> bool {
    length.trim_end().ends_with(char::is_alphabetic)
}

/// Whether a length has a unit that is not the metre.
fn is_scaled(length: &str) -> bool {
    split_unit(&word(length), LENGTHS).is_some_and(|(_, shift)| shift != 0)
}

fn word(text: &str) -> String {
    text.trim().to_lowercase()
}

fn words(list: &str) -> impl Iterator<Item = String> {
    list.split([',', ' ']).map(word).filter(|name| !name.is_empty())
}

/// Takes off the first unit that `text` ends with, and gives that unit's power of ten.
fn split_unit(text: &str, units: Units) -> Option<(&str, i64)> {
    units.iter().find_map(|&(unit, shift)| Some((text.strip_suffix(unit)?.trim_end(), shift)))
}

fn quantity(text: &str, units: Units, most: f64, unit: &str) -> Parsed<f64> {
    let text = word(text);
    let (number, shift) = split_unit(&text, units).unwrap_or((&text, 0));
    let advice = |error| if error == NOT_A_NUMBER { format!("{error}: write it in {unit}") } else { error };
    let value = real(number, shift).map_err(advice)?;
    if value <= most { Ok(value) } else { Err(format!("it must be at most {most} {unit}")) }
}

/// The number times ten to the power of `shift`, rounded once.
fn real(number: &str, shift: i64) -> Parsed<f64> {
    let Decimal { digits, exponent } = Decimal::parse(number)?;
    if number.contains(',') && !number.contains('.') && !number.ends_with(",000") {
        return Err("the comma could mark thousands, decimals or a list: leave it out, or write a point".into());
    }
    format!("{digits}e{}", exponent + shift).parse().map_err(|_| NOT_A_NUMBER.into())
}

const NOT_A_NUMBER: &str = "it is not a finite number, or has a unit that this option does not take";

/// A number that is not negative: `digits` times ten to the power of `exponent`.
struct Decimal {
    digits: String,
    exponent: i64,
}

impl Decimal {
    fn parse(text: &str) -> Parsed<Self> {
        if text.starts_with(['-', '−']) {
            return Err("it must not be negative".into());
        }
        let text = text.strip_prefix('+').unwrap_or(text);
        let (mantissa, exponent) = text.split_once('e').unwrap_or((text, "0"));
        let exponent: i16 = exponent.parse().map_err(|_| NOT_A_NUMBER)?;
        let (whole, fraction) = mantissa.split_once('.').unwrap_or((mantissa, ""));
        let groups: Vec<&str> = whole.split(|mark: char| matches!(mark, ',' | '\'') || mark.is_whitespace()).collect();
        let fraction = fraction.replace('_', "");
        let digits = groups.concat().replace('_', "") + &fraction;
        if digits.is_empty() || !digits.bytes().all(|digit| digit.is_ascii_digit()) {
            return Err(NOT_A_NUMBER.into());
        }
        let in_threes = (1..=3).contains(&groups[0].len())
            && !groups[0].starts_with('0')
            && groups[1..].iter().all(|group| group.len() == 3);
        if groups.len() > 1 && !in_threes {
            return Err("commas and spaces may only mark thousands, and decimals take a point".into());
        }
        Ok(Self { digits, exponent: i64::from(exponent) - fraction.len() as i64 })
    }
}

#[cfg(test)]
mod tests {
    use std::fmt::Debug;

    use super::*;

    #[track_caller]
    fn all_give<T: Debug + PartialEq>(parse: impl Fn(&str) -> Parsed<T>, texts: &[&str], expected: T) {
        for text in texts {
            assert_eq!(parse(text).as_ref(), Ok(&expected), "{text:?}");
        }
    }

    #[track_caller]
    fn all_fail<T: Debug>(parse: impl Fn(&str) -> Parsed<T>, texts: &[&str], reason: &str) {
        for text in texts {
            let outcome = parse(text);
            assert!(outcome.as_ref().is_err_and(|error| error.contains(reason)), "{text:?} gave {outcome:?}");
        }
    }

    #[test]
    fn a_million_is_the_same_however_it_is_written() {
        let plain =
            ["1000000", " 1000000\t", "+1000000", "1_000_000", "1,000,000", "1 000 000", "1000000.0", "0xF4240"];
        let short = ["1e6", "1E+6", "0.1e7", "1M", "1m", "1 M", "1000k", "1,000K", "0.001G", "1 million"];
        all_give(whole(1..=u64::MAX), &[&plain[..], &short].concat(), 1_000_000u32);
        all_give(whole(1..=u64::MAX), &["1.1k", "1.100k"], 1100u32);
        all_give(whole(0..=u64::MAX), &["18446744073709551615", "0xffff_ffff_ffff_ffff"], u64::MAX);
    }

    #[test]
    fn a_doubtful_whole_number_is_refused_with_the_reason() {
        let parse = whole::<u32>(1..=5000);
        all_fail(&parse, &["0", "0k", "5001", "1e30", "1e999", &"9".repeat(60)], "from 1 to 5000");
        all_fail(&parse, &["-1", "-1k", "−1"], "negative");
        all_fail(&parse, &["1.5", "1e-3", "1.0001k"], "whole");
        all_fail(&parse, &["1.000", "1,5", "1,00", "0,100", "1 2", "1,"], "thousands");
        all_fail(&parse, &["", " ", "NaN", "inf", "k", "1kk", "1e", "e3", "1.000.000", "ten", "１", "_", "."], "not a");
    }

    #[test]
    fn names_ignore_case_and_spaces() {
        let names = |text: &str| scenes(text).map(|scenes| scenes.0.iter().map(|scene| scene.name).collect::<Vec<_>>());
        all_give(names, &["city,base", " CITY, Base ", "city base,"], vec!["city", "base"]);
        assert_eq!(names("ALL").unwrap().len(), SCENES.len());
        all_give(names, &["Lopsided"], vec!["triggers", "patrols", "zones"]);
        all_fail(names, &["town", "", "city,town"], "base, shard");
        all_fail(names, &["city,Town"], "there is no town");
        all_fail(names, &["help"], "--help");
        all_give(simd, &["avx2", " AVX2 ", "AVX-2"], Simd::Avx2);
        all_give(precision, &["f64", "F64 ", "double"], Precision::F64);
        all_give(threads, &["0", "ALL"], 0);
        all_fail(threads, &["257"], "256");
    }

    #[test]
    fn a_share_is_a_percentage_or_a_fraction() {
        all_give(share, &["0.07", ".07", "7%", " 7 % "], 0.07);
        all_give(share, &["1.0", "100%", "All"], 1.0);
        all_fail(share, &["1", "10", "101%"], "100%");
    }

    #[test]
    fn quantities_take_units() {
        all_give(length, &["2000", "2,000", "2km", "2 KM", "2k", "2000 m", "2000 Metres", "200000cm", "2e3"], 2000.0);
        all_give(seconds, &["0.25", "250ms", "0.25 S", "0.25sec", "0.25 seconds"], 0.25);
        all_give(speed, &["6", "6 m/s"], 6.0);
        all_fail(length, &["1M", "1,500"], "could");
        all_fail(length, &["1e10", "1e999"], "at most");
        all_fail(seconds, &["NaN", "inf", "2m"], "not a");
        all_fail(speed, &["20km/h"], "write it in m/s");
        all_give(minutes, &["30", "30m", "30 Min", "30 minutes"], 30);
    }

    #[test]
    fn a_range_has_one_end_or_two() {
        all_give(
            length_range,
            &["2-20", "2..20", "2 – 20", "2—20", "2:20", "2 to 20", "2-20m", "200cm-20m", "20e-1-2e1"],
            [2.0, 20.0],
        );
        all_give(length_range, &["0.5", "5e-1"], [0.5; 2]);
        all_fail(length_range, &["20-2"], "first");
        all_fail(length_range, &["-2", "-2-20", "2--20"], "negative");
        all_fail(length_range, &["2,20", "2,200"], "thousands");
        all_fail(length_range, &["1-2km"], "each its own");
    }

    #[test]
    fn a_world_has_up_to_three_sides() {
        let texts = ["4000x10x4000", "4km X 10 X 4km", "4,000 × 10 × 4,000", "4000,10,4000", "4000, 10, 4000"];
        all_give(sides, &texts, Sides::Three([4000.0, 10.0, 4000.0]));
        all_fail(sides, &["2x2km", "4 x 1 x 4 KM", "50x30cm"], "each its own");
        all_give(sides, &["500x300", "500x300m"], Sides::Two([500.0, 300.0]));
        all_give(sides, &["1,000,000"], Sides::One(1e6));
        all_fail(sides, &["100,100,100"], "could");
        all_fail(sides, &["0", "5x0x5"], "at least");
        all_fail(sides, &["1x2x3x4"], "three");
    }
}
