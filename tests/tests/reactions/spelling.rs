//! Tags as values, and the many ways in which a designer may type them.

use presence_tests::Random;

/// Each name in its spellings. The first is what is left of them all for the key.
pub const NAMES: [&[&str]; 9] = [
    &["open", "Open", "OPEN", "ｏｐｅｎ", "Ｏpen", "op\u{AD}en"],
    &["strasse", "Straße", "STRASSE", "STRAẞE"],
    &["дверь", "Дверь", "ДВЕРЬ"],
    &["cafe\u{301}", "Café", "CAFÉ", "CAFE\u{301}"],
    &["o'neil-2", "O’Neil‑2", "O'NEIL–2"],
    &["kapi", "Kapı", "KAPI", "KAPİ"],
    &["φωσ", "φως", "ΦΩΣ"],
    &["門_1.5", "門_１.５"],
    &["باب"],
];
pub const SCOPES: [char; 3] = ['@', '#', '%'];
const SPACES: [&str; 8] = ["", "", " ", " ", "\t", "   ", "\u{A0}", "\u{200B}"];
const SEPARATORS: [&str; 12] = [",", ";", "\n", "\r\n", "\n\n", ",\r\n \r\n", "，", "；", "、", "،", "؛", ";;"];

pub fn fnv1a(text: &str) -> u64 {
    text.bytes().fold(0xCBF2_9CE4_8422_2325, |hash, byte| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01B3))
}

/// The key of one of the spellings in [`NAMES`].
pub fn known_key(name: &str) -> Option<u64> {
    NAMES.iter().find(|spellings| spellings.contains(&name)).map(|spellings| fnv1a(spellings[0]))
}

/// Some spelling of one of the first `among` names.
pub fn name(random: &mut Random, among: usize) -> &'static str {
    let spellings = random.pick(&NAMES[..among]);
    random.pick(spellings)
}

/// A mark and a name.
pub type Target = (char, &'static str);

pub fn target(random: &mut Random, among: usize) -> Target {
    (random.pick(&SCOPES), name(random, among))
}

#[derive(Clone, Debug)]
pub struct Tag {
    pub verb: &'static str,
    pub target: Target,
    pub has_caret: bool,
    /// Each with the state that it asks for.
    pub gates: Vec<(Target, &'static str)>,
}

/// Up to `most` tags, of the first `among` names.
pub fn tags(random: &mut Random, most: usize, among: usize) -> Vec<Tag> {
    let tag = |_| Tag {
        verb: name(random, among),
        target: target(random, among),
        has_caret: random.chance(0.3),
        gates: (0..random.pick(&[0, 0, 0, 1, 1, 2])).map(|_| (target(random, among), name(random, among))).collect(),
    };
    let mut all: Vec<_> = (0..most).map(tag).collect();
    all.truncate(random.below(most + 1));
    all
}

/// The ASCII mark, or now and then another keyboard's.
fn mark(random: &mut Random, ascii: char) -> String {
    match random.below(10) {
        0 => char::from_u32(ascii as u32 + 0xFEE0).unwrap(),
        1 if ascii == '?' => '؟',
        _ => ascii,
    }
    .into()
}

fn pieces_of(random: &mut Random, tag: &Tag, gates_before: usize) -> Vec<String> {
    let mut groups = Vec::new();
    for &((scope, name), state) in &tag.gates {
        groups.push(vec![mark(random, '?'), mark(random, scope), name.into(), mark(random, ':'), state.into()]);
    }
    let (scope, name) = tag.target;
    groups.insert(gates_before, vec![mark(random, '!'), tag.verb.into(), mark(random, scope), name.into()]);
    if tag.has_caret {
        groups.insert(random.pick(&[gates_before + 1, groups.len()]), vec![mark(random, '^')]);
    }
    groups.concat()
}

/// A text that means `tags`, in pieces: marks, names, separators and spaces.
pub fn spelled(random: &mut Random, tags: &[Tag]) -> Vec<String> {
    let (mut pieces, mut ends_in_gate) = (Vec::new(), false);
    for (index, tag) in tags.iter().enumerate() {
        let gates_before = random.below(tag.gates.len() + 1);
        if index > 0 && (ends_in_gate || gates_before > 0) || random.chance(0.6) {
            pieces.push(random.pick(&SEPARATORS).into());
        }
        pieces.extend(pieces_of(random, tag, gates_before));
        ends_in_gate = gates_before < tag.gates.len();
    }
    pieces.push(random.pick(&["", "", "\n", "\r\n", ";"]).into());
    let start = random.pick(&["", "", "\u{FEFF}"]).to_owned();
    [start].into_iter().chain(pieces.into_iter().flat_map(|piece| [random.pick(&SPACES).into(), piece])).collect()
}
