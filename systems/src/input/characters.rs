//! What each character means in text that people type.

use unicode_normalization::char::decompose_compatible;

/// What a character stands for: other keyboards have their own forms of the marks, and other systems of a line's end.
pub(crate) fn plain(character: char) -> char {
    let (mut ordinary, mut parts) = (character, 0);
    decompose_compatible(character, |part| (ordinary, parts) = (part, parts + 1));
    match if parts == 1 { ordinary } else { character } {
        '、' | '،' => ',',
        '؛' => ';',
        'ˆ' => '^',
        '؟' => '?',
        '\r' | '\u{B}' | '\u{C}' | '\u{85}' | '\u{2028}' | '\u{2029}' => '\n',
        other => other,
    }
}

/// What editors and pasting leave behind: byte-order marks, zero-width spaces, soft hyphens and direction marks.
pub(crate) fn is_stray(character: char) -> bool {
    matches!(character, '\u{AD}' | '\u{61C}' | '\u{200B}' | '\u{200E}' | '\u{200F}' | '\u{202A}'..='\u{202E}'
        | '\u{2060}'..='\u{2064}' | '\u{2066}'..='\u{2069}' | '\u{FEFF}')
}

/// Those, and the joiners and variation selectors, which only shape their neighbours.
pub(crate) fn is_invisible(character: char) -> bool {
    is_stray(character)
        || matches!(character, '\u{34F}' | '\u{200C}' | '\u{200D}' | '\u{FE00}'..='\u{FE0F}'
            | '\u{E0100}'..='\u{E01EF}')
}

/// What may stand between any two pieces of a tag.
pub(crate) fn is_blank(character: char) -> bool {
    plain(character) != '\n' && (character.is_whitespace() || is_invisible(character))
}

/// The rest of ASCII is kept for the grammar. Quotes, the ideographic full stop and the sign of a wrong decoding are
/// never meant.
pub(crate) fn is_in_name(character: char) -> bool {
    match plain(character) {
        'a'..='z' | 'A'..='Z' | '0'..='9' | '_' | '-' | '.' | '\'' => true,
        '“'..='‟' | '«' | '»' | '⹂' | '❝' | '❞' | '「'..='』' | '〝'..='〟' | '。' | '\u{FFFD}' => {
            false
        }
        other => !(other.is_ascii() || other.is_whitespace() || other.is_control()),
    }
}
