//! The texts that are refused, and what the designer is told.

use super::*;

#[test]
fn a_fault_is_reported_with_its_line_its_column_and_what_was_expected() {
    const TARGET: &str = "a target: @, % or # and a name";
    const MORE: &str = "a gate, a comma or the next tag";
    for (text, line, column, expected, found) in [
        ("!Ring %Bell\n!Raise Barrier", 2, 8, TARGET, "'B'"),
        ("Raise @Barrier", 1, 1, "! and a verb", "'R'"),
        ("!", 1, 2, "a verb", "the end"),
        ("! @B", 1, 3, "a verb", "'@'"),
        ("!Raise", 1, 7, TARGET, "the end"),
        ("!A\r\n@B", 1, 3, TARGET, "the line's end"),
        ("!A, @B", 1, 3, TARGET, "','"),
        ("!A^ @B", 1, 3, TARGET, "'^'"),
        ("!Raise @", 1, 9, "the target's name", "the end"),
        ("!A @\u{AD}", 1, 6, "the target's name", "the end"),
        ("!A @“B”", 1, 5, "the target's name", "'“'"),
        ("!A @Big Door", 1, 9, MORE, "'D'"),
        ("!A @B @C", 1, 7, MORE, "'@'"),
        ("!A @B。", 1, 6, MORE, "'。'"),
        ("!A @B\u{1}", 1, 6, MORE, r"'\u{1}'"),
        ("!A @B^^", 1, 7, MORE, "'^'"),
        ("!A @B^ ?@C:D^", 1, 13, MORE, "'^'"),
        ("!A @B ?C:D", 1, 8, TARGET, "'C'"),
        ("!A @B ?@C=D", 1, 10, "a colon and the gate's state", "'='"),
        ("!A @B ?@C:", 1, 11, "the gate's state", "the end"),
        ("?@C:D @B", 1, 7, "! and a verb", "'@'"),
        ("!A @B.", 1, 6, MORE, "'.'"),
        ("!開く\t門", 1, 5, TARGET, "'門'"),
        ("\u{FEFF}!A B", 1, 4, TARGET, "'B'"),
        ("!A @B\r\n\r\n\n\r  !C D", 5, 6, TARGET, "'D'"),
    ] {
        let message = format!("enter_tags, line {line}, column {column}: expected {expected}, but found {found}");
        assert_eq!(entered(text), Err(Failure { status: INVALID, message }), "{text:?}");
    }
}

#[test]
fn a_gate_between_two_tags_without_a_separator_is_refused_and_not_guessed_at() {
    for text in ["!A @B ?@C:D !E @F", "!A @B ?@C:D ?@G:H !E @F"] {
        assert_refused(
            entered(text),
            INVALID,
            "column 7: this gate is between two tags: put a comma before it or after it",
        );
    }
}

#[test]
fn bytes_that_are_not_utf8_are_refused_where_they_start() {
    let texts: [(&[u8], _, _); 6] = [
        (b"!A @T\xFCr", "line 1, column 6", "FC"),
        (b"\xFF\xFE!", "line 1, column 1", "FF"),
        (b"!A @B\n!\xC3\xBC\xC3", "line 2, column 3", "C3"),
        (b"!A @\xED\xA0\x80", "line 1, column 5", "ED"),
        (b"!A @\xC0\xAF", "line 1, column 5", "C0"),
        (b"!A @\xF4\x90\x80\x80", "line 1, column 5", "F4"),
    ];
    for (text, place, byte) in texts {
        assert_refused(
            entered(text),
            INVALID,
            &format!("enter_tags, {place}: expected UTF-8, but found the byte 0x{byte}"),
        );
    }
    assert_refused(key(b"T\xFCr"), INVALID, "name, line 1, column 2: expected UTF-8");
}

#[test]
fn a_message_names_the_text_that_has_the_fault() {
    let mut stage = Stage::with(door(0));
    for (step, words) in [
        (door(0).enter("!Fine @Too").leave("!Shut").into(), "leave_tags, line 1, column 6: expected a target"),
        (door(0).text("volume_tag", "Pool, Water").into(), "volume_tag, line 1, column 7: expected the end, after one"),
        (volume(5, 0.0, Some("Pool\n@Water")), "tags, line 2, column 1: expected a name, but found '@'"),
        (set_state(0, "Door", "Open"), "target, line 1, column 1: expected a target"),
        (set_state(0, "", "Open"), "target, line 1, column 1: expected a target"),
        (set_state(0, "@Door^", "Open"), "target, line 1, column 6: expected the end"),
        (set_state(0, "@Door", "Wide Open"), "state, line 1, column 6: expected the end, after one word"),
        (set_state(0, "@Door", "!Open"), "state, line 1, column 1: expected a name, but found '!'"),
    ] {
        stage.refuses(step, INVALID, words);
    }
    stage.play(at(0.0, &[7])).moves(&[], &[7]);
    assert_refused(
        stage.each(|world| state(world, 0, "@")),
        INVALID,
        "target, line 1, column 2: expected the target's name",
    );
    assert_refused(key(""), INVALID, "name, line 1, column 1: expected a name, but found the end");
    assert_refused(key("@Door"), INVALID, "name, line 1, column 1: expected a name, but found '@'");
}

#[test]
fn a_gate_that_is_cut_off_from_its_tag_is_named() {
    for (text, place) in [("?@C:D", "1, column 1"), ("?@C:D, !A @B", "1, column 1"), ("!A @B\n ?@C:D", "2, column 2")] {
        let expected = format!("enter_tags, line {place}: this gate has no tag: put no comma or line end between them");
        assert_eq!(entered(text).unwrap_err().message, expected);
    }
}
