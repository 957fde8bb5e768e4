//! A text as the tags of a reaction.

use unicode_normalization::UnicodeNormalization;

use super::*;

const MARKS: &str = "!@#%^?:,;";

/// Ways to type a text again that must not change what it means.
const RESPELLINGS: [fn(&str) -> String; 7] = [
    |text| format!("\u{FEFF} \r\n{text}\r\n\r\n"),
    |text| text.replace([',', ';'], "\r\n"),
    |text| text.replace([',', '\n'], "؛").replace(';', "、"),
    |text| text.replace(' ', "\u{A0}\t"),
    |text| with_marks(text, |mark| format!(" {mark}\u{200B}")),
    |text| with_marks(text, |mark| char::from_u32(mark as u32 + 0xFEE0).unwrap().into()),
    str::to_ascii_uppercase,
];

fn with_marks(text: &str, spelled: impl Fn(char) -> String) -> String {
    text.chars().map(|it| if MARKS.contains(it) { spelled(it) } else { it.into() }).collect()
}

/// The reaction 1 has other tags beforehand, which a refusal must leave to it.
fn world_with(text: &[u8]) -> Option<World> {
    let (mut world, door) = (world_with_visitor(), reactions(&[1]).with(["x", "radius"], [0.0, 2.0]));
    Step::from(door.enter("!Open @Door").leave("!Shut @Door")).play(&mut world).unwrap();
    let outcome = Step::from(reactions(&[1]).enter(text).leave(text)).play(&mut world);
    if accepted(outcome, "enter_tags", text).is_some() {
        return Some(world);
    }
    assert_eq!(Vec::from_iter(tick(&mut world).iter().map(Action::tag)), ["!Open @Door"]);
    None
}

/// What fires as the visitor enters, and then as it leaves, when some gates may have opened.
fn visit(world: &mut World) -> Vec<Action> {
    let enters = tick(world);
    Step::Remove(vec![1]).play(world).unwrap();
    [enters, tick(world)].concat()
}

fn meaning(actions: &[Action]) -> Vec<(u64, char, u64, u32)> {
    actions.iter().map(|action| (action.verb.0, action.scope, action.target.0, action.flags)).collect()
}

pub fn refuses(typed: &[u8]) {
    assert!(world_with(typed).is_none(), "bytes that are not UTF-8 were accepted");
}

pub fn check(text: &str) {
    let Some(mut world) = world_with(text.as_bytes()) else { return };
    let mut restored = World::new(Config::with_threads(1));
    restored.restore(&world.save().unwrap()).unwrap();
    let actions = visit(&mut world);
    assert_eq!(visit(&mut restored), actions, "a restore changed {text:?}");
    assert_eq!(restored.state_hash(), world.state_hash(), "a restore changed {text:?}");

    let count = |marks: &[char]| text.chars().filter(|&it| marks.iter().any(|&mark| it.nfkc().eq([mark]))).count();
    let (tags, gates) = (count(&['!']), count(&['?', '؟']));
    assert!(actions.len() <= 2 * tags && actions.len() >= 2 * tags.saturating_sub(gates), "{text:?}: {actions:?}");
    for (name_key, name) in actions.iter().flat_map(|action| [&action.verb, &action.target]) {
        assert!(text.contains(name) && key(name) == Ok(*name_key), "{text:?} fired {name:?}");
    }
    if let Some(Action { scope, target: (_, name), verb: (verb, _), .. }) = actions.last() {
        assert_eq!(state(&world, 0, &format!("{scope}{name}")), Ok(*verb), "{text:?} left another state");
    }

    // One at a time keeps an execution quick, and the length changes with most mutations.
    let respelled = RESPELLINGS[text.len() % RESPELLINGS.len()](text);
    let mut world = world_with(respelled.as_bytes()).unwrap_or_else(|| panic!("{respelled:?} was refused"));
    assert_eq!(meaning(&visit(&mut world)), meaning(&actions), "{respelled:?} differs from {text:?}");
}
