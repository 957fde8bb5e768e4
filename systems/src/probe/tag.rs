//! The word that starts each line. Whatever was typed, it cannot pass for a pair or start another line.

use arrayvec::ArrayString;
use presence_kernel::{Error, Result};
use unicode_normalization::char::decompose_compatible;

use crate::input::characters::{is_blank, is_in_name, is_stray, plain};

/// The most bytes of a probe's tag, as it is printed.
pub const MAX_TAG: usize = 64;
/// The most as it is given, with all that is trimmed.
const MAX_TYPED: usize = 1024;

const DEFAULT: &str = "presence-probe";

pub(super) type Tag = ArrayString<MAX_TAG>;

fn is_wrapping(character: char) -> bool {
    is_blank(character) || matches!(plain(character), '\n' | '[' | ']' | '【' | '】')
}

/// It judges the parts, since a reader of logs that normalises its text would find the `=` in a `≠`.
fn is_harmless(character: char) -> bool {
    let mut are_harmless = true;
    decompose_compatible(character, |part| are_harmless &= is_in_name(part) || ":/#@+()".contains(part));
    are_harmless
}

pub(super) fn read_tag(typed: &[u8]) -> Result<Tag> {
    if typed.len() > MAX_TYPED {
        return Err(Error::limit(format_args!("def.tag has over {MAX_TYPED} bytes, even before it is trimmed")));
    }
    let text = str::from_utf8(typed).map_err(|error| {
        let at = error.valid_up_to();
        Error::invalid(format_args!("def.tag has 0x{:02X} at byte {at}, which is not UTF-8", typed[at]))
    })?;
    let start = text.len() - text.trim_start_matches(is_wrapping).len();
    let text = Some(text.trim_matches(is_wrapping)).filter(|text| !text.is_empty()).unwrap_or(DEFAULT);

    let (mut tag, mut is_after_space) = (Tag::new(), false);
    for (at, character) in text.char_indices().filter(|&(_, character)| !is_stray(character)) {
        let is_space = character.is_whitespace() && is_blank(character);
        if !is_space && !is_harmless(character) {
            return Err(Error::invalid(format_args!(
                "def.tag has {character:?} at byte {}: use letters, digits and _-.':/#@+()",
                start + at
            )));
        }
        if !(is_space && is_after_space) {
            tag.try_push(if is_space { '-' } else { character })
                .map_err(|_| Error::limit(format_args!("def.tag has over {MAX_TAG} bytes")))?;
        }
        is_after_space = is_space;
    }
    Ok(tag)
}
