//! A text as a name, a target, a state and the tags of a volume.

use unicode_normalization::UnicodeNormalization;

use super::*;

/// Ways to type a name again that must not change its key.
const RESPELLINGS: [fn(&str) -> String; 7] = [
    |name| name.nfc().collect(),
    |name| name.nfd().collect(),
    |name| name.nfkc().collect(),
    |name| if has_iota_subscript(name) { name.into() } else { name.to_uppercase() },
    str::to_lowercase,
    |name| name.replace('-', "‑").replace('\'', "’"),
    |name| name.chars().flat_map(|it| ['\u{200D}', it]).collect(),
];

/// Its capital is a letter, which would take the accents that follow it.
fn has_iota_subscript(name: &str) -> bool {
    name.nfkd().any(|it| it == '\u{345}')
}

pub fn check(text: &str) {
    let name_key = accepted(key(text), "name", text);
    let mut world = world_with_visitor();
    check_states(&mut world, text, name_key);
    check_volumes(&mut world, text, name_key);
    // Letters around a word keep its ends from being trimmed.
    text.split(|it: char| it.is_ascii() && !it.is_alphanumeric() && !"_-.'".contains(it))
        .take(4)
        .for_each(|word| check_key(&format!("x{word}x")));
}

fn check_key(name: &str) {
    let Some(expected) = accepted(key(name), "name", name) else { return };
    assert!(!name.is_ascii() || expected == spelling::fnv1a(&name.to_ascii_lowercase()), "{name:?}");
    for respelled in RESPELLINGS.map(|respell| respell(name)) {
        // It may now be too long, or have a sign that was part of another character.
        let found = accepted(key(&respelled), "name", &respelled);
        assert!(found.is_none_or(|found| found == expected), "{name:?} and {respelled:?} have other keys");
    }
}

fn check_states(world: &mut World, text: &str, name_key: Option<u64>) {
    let set = |world: &mut World, target: &str, word: &str| Step::State(0, target.into(), word.into()).play(world);
    let is_state = accepted(set(world, "@Door", text), "state", text).is_some();
    assert!(is_state || name_key.is_none(), "the name {text:?} is no state");
    assert_eq!(state(world, 0, "@Door"), Ok(name_key.unwrap_or(0)), "{text:?}");

    let expected = accepted(set(world, text, "On"), "target", text).map(|()| key("On").unwrap());
    assert_eq!(accepted(state(world, 0, text), "target", text), expected, "{text:?}");
}

fn check_volumes(world: &mut World, text: &str, name_key: Option<u64>) {
    let volume = Step::Volumes(Shape::sphere(2.0).sensor(5), Some(text.into()));
    let are_tags = accepted(volume.play(world), "tags", text).is_some();
    let watcher = reactions(&[1]).whole("shape", PRESENCE_REACTION_SHAPE_VOLUME).enter("!Open @Door");
    let is_tag = accepted(Step::from(watcher.text("volume_tag", text)).play(world), "volume_tag", text).is_some();
    assert!(are_tags && is_tag || name_key.is_none(), "the name {text:?} is no tag of a volume");
    assert_eq!(tick(world).len(), usize::from(name_key.is_some()), "{text:?}");
}
