//! Properties of the parser, on random texts.

use super::*;
use crate::histories::Comparison;
use crate::script::NAMES_USED;
use crate::spelling::{NAMES, spelled, tags};

/// Runs `case` many times for each seed. It says what happened, and each of `effects` must have.
fn for_many(cases: usize, effects: &[&str], case: impl Fn(&mut Random) -> &'static str) {
    let run = |seed: u64, precision: Precision| {
        let mut random = Random::new(2 * seed + precision as u64);
        Tally { effects: (0..cases).map(|_| case(&mut random)).collect(), ..Tally::default() }
    };
    for_each_seed(4, run, |tally| tally.assert_effects(effects));
}

fn random_pieces(random: &mut Random) -> Vec<String> {
    let tags = tags(random, 6, NAMES.len());
    spelled(random, &tags)
}

/// If `text` is accepted, asserts that a world restored from a snapshot has the same bytes and fires the same.
fn survives(text: &[u8]) -> Result<usize, Failure> {
    let [mut world, mut restored] = [(); 2].map(|()| World::new(Config::with_threads(1)));
    Step::from(spheres(&[1]).enter(text).leave(text)).play(&mut world)?;
    let mut count = 0;
    for step in [Step::from(at(0.0, &[7])), Step::Remove(vec![1])] {
        step.play(&mut world).unwrap();
        restored.restore(&world.save().unwrap()).unwrap_or_else(|it| panic!("{}: {it:?}", text.escape_ascii()));
        let [first, second] = [&mut world, &mut restored].map(|it| (it.save(), it.call(&TICK), fired(it)));
        assert!(first == second, "a restore changed {}", text.escape_ascii());
        count += first.2.len();
    }
    Ok(count)
}

#[test]
fn every_spelling_of_a_list_of_tags_fires_as_that_list() {
    let run = |seed: u64, precision: Precision| {
        let (mut random, mut both) = (Random::new(2 * seed + precision as u64), Comparison::new(precision, seed));
        both.play(at(0.0, &[7]));
        for among in [NAMES_USED, NAMES.len()].repeat(20) {
            let list = tags(&mut random, 12, among);
            for _ in 0..3 {
                both.play(spheres(&[1]).meaning("enter_tags", list.clone(), &mut random));
                both.play(TICK);
                both.play(Step::Remove(vec![1]));
            }
        }
        both.finish()
    };
    for_each_seed(4, run, |tally| tally.assert_effects(&["open gate", "shut gate"]));
}

#[test]
fn a_planted_fault_is_reported_where_it_is_and_changes_nothing() {
    for_many(300, &["on the first line", "on a later line"], |random| {
        let pieces = random_pieces(random);
        let (before, after) = pieces.split_at(random.within(1..pieces.len() + 1));
        let (before, after) = (before.concat(), after.concat());
        let fault = random.pick(&["=", "\"", "(", "”", "。", "\u{FFFD}", "\u{7}"].map(str::as_bytes));
        let fault = random.pick(&[fault, fault, b"\xFF", b"\x80"]);

        let lines: Vec<_> = before.trim_start_matches('\u{FEFF}').split('\n').collect();
        let place = format!("line {}, column {}: ", lines.len(), lines[lines.len() - 1].chars().count() + 1);
        let text = [before.as_bytes(), fault, after.as_bytes()].concat();
        let failure = entered(&text).expect_err("a fault");
        assert!(failure.status == INVALID && failure.message.contains(&place), "{before:?} {after:?}: {failure:?}");
        if lines.len() == 1 { "on the first line" } else { "on a later line" }
    });
}

#[test]
fn any_bytes_are_either_refused_with_a_place_or_survive_a_restore() {
    for_many(1500, &["refused", "fired"], |random| {
        let mut text = random_pieces(random).concat().into_bytes();
        for _ in 0..random.pick(&[1, 1, 1, 2, 5, 50]) {
            let (start, ends) = (random.below(text.len() + 1), [0x80, 0x400, 0x3100, 0x1_0000, 0x11_0000]);
            let (end, code_end) = (text.len().min(start + random.below(4)), random.pick(&ends));
            let new = match random.below(4) {
                0 => Vec::new(),
                1 => vec![random.within(1..256) as u8],
                2 => text[random.below(start + 1)..start].iter().copied().take(30).collect(),
                _ => char::from_u32(random.within(1..code_end) as u32).unwrap_or('!').to_string().into(),
            };
            text.splice(start..end, new);
        }
        let as_name = key(&text).map(|_| 0);
        let outcome = survives(&text);
        for failure in [&as_name, &outcome].into_iter().filter_map(|it| it.as_ref().err()) {
            let has_place = failure.message.contains(", line ") && failure.message.contains(", column ");
            assert!([INVALID, LIMIT].contains(&failure.status) && has_place, "{}: {failure:?}", text.escape_ascii());
        }
        outcome.map_or("refused", |count| if count > 0 { "fired" } else { "accepted" })
    });
}

#[test]
fn the_largest_texts_survive_a_restore_even_when_typed_without_a_byte_to_spare() {
    let long_names: String = (0..256).map(|index| format!("!{index:x>127}@{index:y>127}")).collect();
    let growing_names = format!("!{0}@{0}", "ﷺ".repeat(85)).repeat(128);
    let gated = format!("{}!on@a^,", "?@a:on".repeat(16));
    let gated = format!("!on@a,{}", gated.repeat(255));
    assert_eq!([long_names.len(), growing_names.len()], [PRESENCE_MAX_TEXT as usize; 2]);
    for (text, tags) in [(long_names, 256), (growing_names, 128), (gated, 256)] {
        assert_eq!(survives(text.as_bytes()), Ok(2 * tags));
    }
}
