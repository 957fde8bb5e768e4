//! Tags as people type them.

use std::ffi::CString;

use super::*;

/// The first word of the line. The rest must be as without a tag.
fn printed(typed: impl Into<Vec<u8>>) -> Result<String, (PresenceStatus, String)> {
    let tag = CString::new(typed).unwrap();
    let probe = Probe::new(&sized!(PresenceProbeDef, tag: tag.as_ptr())).map_err(|it| (it.status, it.message))?;
    drop(tag);
    probe.tick(1.0).unwrap();
    let line = probe.line();
    let (word, rest) = line.split_once(char::is_whitespace).unwrap();
    assert!(rest.starts_with("t=1.0 pos=none ") && line.matches('=').count() == 15, "{line}");
    Ok(word.to_owned())
}

#[test]
fn stray_spaces_marks_and_brackets_give_the_clean_tag() {
    for typed in [
        "bot-7",
        "  bot-7\t",
        "bot-7\r\n\r\n",
        "\u{FEFF}bot-7",
        "[bot-7]",
        "\u{FEFF} [ bot-7 ] \n",
        "[[bot-7]",
        "［bot-7］\u{3000}",
        "【bot-7】",
        "\u{A0}bot\u{200B}-\u{202E}7",
        "bot 7",
        "bot \t\u{200B}\u{A0}7",
    ] {
        assert_eq!(printed(typed).as_deref(), Ok("[bot-7]"), "{typed:?}");
    }
}

#[test]
fn a_tag_with_nothing_in_it_is_the_default() {
    for typed in ["", " ", "[]", "\u{FEFF}\r\n"] {
        assert_eq!(printed(typed).as_deref(), Ok("[presence-probe]"), "{typed:?}");
    }
}

#[test]
fn names_of_any_script_and_of_hosts_are_kept() {
    for typed in ["Zoë", "Zoe\u{308}", "クライアント1", "клиент_2", "O’Neil#12", "eu/west:7777@v1.2+dev(3)"]
    {
        assert_eq!(printed(typed), Ok(format!("[{typed}]")));
    }
}

#[test]
fn a_tag_that_could_fake_a_pair_or_a_line_is_refused() {
    for (typed, words) in [
        (" a stuck=0", "'=' at byte 8"),
        ("a] [b", "']' at byte 1"),
        ("a\nb", r"'\n' at byte 1"),
        ("a\rb", r"'\r' at byte 1"),
        ("a\u{2028}b", r"'\u{2028}' at byte 1"),
        ("a\u{1B}[2J", r"'\u{1b}' at byte 1"),
        ("a＝0", "'＝' at byte 1"),
        ("a≠0", "'≠' at byte 1"),
        ("%s", "'%' at byte 0"),
        ("\"a\"", "'\"' at byte 0"),
    ] {
        let message = format!("def.tag has {words}: use letters, digits and _-.':/#@+()");
        assert_eq!(printed(typed), Err((INVALID, message)));
    }
    assert_eq!(printed(*b"Zo\xEB"), Err((INVALID, "def.tag has 0xEB at byte 2, which is not UTF-8".into())));
}

#[test]
fn no_character_makes_more_than_one_harmless_word() {
    let characters = ('\u{1}'..='\u{33FF}').chain('\u{FB00}'..='\u{FFFF}');
    let words = Vec::from_iter(characters.filter_map(|character| printed(format!("a{character}b")).ok()));
    assert!(words.len() > 10_000);
    for word in words {
        let within = word.strip_prefix("[a").and_then(|word| word.strip_suffix("b]")).unwrap();
        assert!(!within.contains(|it: char| it.is_control() || "[]=\"\\%".contains(it)), "{word:?}");
    }
}

#[test]
fn a_tag_has_up_to_64_bytes_once_it_is_trimmed() {
    let longest = "é".repeat(PRESENCE_PROBE_MAX_TAG as usize / 2);
    assert_eq!(printed(format!(" [{longest}] ")), Ok(format!("[{longest}]")));
    assert_eq!(printed(format!("x{longest}")), Err((LIMIT, "def.tag has over 64 bytes".into())));
    assert_eq!(printed(" ".repeat(1023) + "x").as_deref(), Ok("[x]"));
    assert_eq!(printed(" ".repeat(100_000) + "x").unwrap_err().0, LIMIT);
}
