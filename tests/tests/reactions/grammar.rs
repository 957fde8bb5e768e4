//! The forms of text that are accepted, and the limits.

use super::*;

#[track_caller]
fn tags_of(text: &str) -> Vec<String> {
    entered(text).unwrap_or_else(|failure| panic!("{text:?}: {failure:?}")).iter().map(Action::tag).collect()
}

#[test]
fn separators_spaces_and_keyboards_make_no_difference() {
    let tags = ["!Raise @Barrier", "!Ring %Bell^", "!Flood #Dock"];
    let separators = [",", ";", "\n", "\r\n", "\r", " ", "\t", "", " ,;\r\n\r\n \t\n", "，", "；", "、", "،", "؛"];
    let others = [
        "!Raise@Barrier!Ring%Bell^!Flood#Dock?@Generator:Running",
        " \t! Raise\t@  Barrier , ! Ring % Bell ^ ; ? @ Generator : Running ! Flood # Dock ",
        "\u{FEFF}\r\n!Raise @Barrier,\r\n\r\n!Ring %Bell^;\r\n!Flood #Dock\r\n",
        "!Raise\u{A0}@\u{200B}Barrier\u{200B}\u{202F}!\u{FEFF}Ring %Bell\u{200B}^ !Flood #Dock\u{A0}",
        "！Raise\u{3000}＠Barrier，！Ring ％Bell＾；？＠Generator：Running！Flood ＃Dock",
        "!Raise @Barrier ؟@Generator:Running، !Ring %Bell^؛ !Flood #Dock",
        "!Raise @Barrier, !Ring %Bell^ ?@generator:RUNNING, !Flood #Dock",
        "!Raise @Barrier, !Ring %Bell ?@Generator:Running ?@Barrier:Raise^, !Flood #Dock",
    ];
    for text in separators.map(|separator| tags.join(separator)).iter().map(String::as_str).chain(others) {
        assert_eq!(tags_of(text), tags, "{text:?}");
    }
}

#[test]
fn the_caret_of_a_dead_key_is_a_caret() {
    assert_eq!(entered("!Ring %Bellˆ").unwrap(), entered("!Ring %Bell^").unwrap());
}

#[test]
fn a_text_may_have_no_tags() {
    for text in ["", " \t", "\u{FEFF}", "\r\n\r\n", ",;"] {
        assert!(tags_of(text).is_empty(), "{text:?}");
    }
}

#[test]
fn a_separator_shows_whose_a_gate_is() {
    for separator in [",", ";", "\n"] {
        assert_eq!(tags_of(&format!("!A @B ?@No:Way{separator} !C @D")), ["!C @D"]);
        assert_eq!(tags_of(&format!("!A @B{separator} ?@No:Way !C @D")), ["!A @B"]);
    }
}

#[test]
fn names_in_any_script_come_back_byte_for_byte() {
    let names =
        "oPeN 7 _a-1.b' Café Cafe\u{301} Straße İç ΦΩΣ Дверь 門 ドア ﾄﾞｱ 문 باب דלת दरवाज़ा ประตู Ｏｐｅｎ O’Neil 🔔";
    for name in names.split(' ').chain(["می\u{200C}رود", "Zug\u{AD}brücke"]) {
        let [action] = &entered(format!("!{name} @{name}")).unwrap()[..] else { panic!("{name} did not fire once") };
        let expected = (key(name).unwrap(), name.to_owned());
        assert_eq!([&action.verb, &action.target], [&expected; 2]);
    }
}

#[test]
fn each_tag_keeps_its_own_spelling_of_a_name() {
    let mut stage = Stage::with(spheres(&[1]).enter("!Open @Door !OPEN @door"));
    stage.play(spheres(&[2]).enter("!open @DOOR !oPEN @dOOR")).play(at(0.0, &[7]));
    let tags: Vec<_> = stage.tick().iter().map(Action::tag).collect();
    assert_eq!(tags, ["!Open @Door", "!OPEN @door", "!open @DOOR", "!oPEN @dOOR"]);
}

#[test]
fn a_name_has_no_other_ascii_and_none_of_the_common_double_quotation_marks() {
    let is_name = |letter: char| entered(format!("!A{letter}B @C")).is_ok();
    let accepted: String = ('\u{1}'..='\u{7F}').filter(|&letter| is_name(letter)).collect();
    assert_eq!(accepted, "'-.0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ_abcdefghijklmnopqrstuvwxyz");
    assert_eq!(
        String::from_iter("“”„‟«»＂⹂〝〞〟❝❞「」『』｢。｡﹐﹔﹫\u{FFFD}".chars().filter(|&letter| is_name(letter))),
        ""
    );
}

#[test]
fn a_name_may_have_256_bytes_wherever_it_stands() {
    for most in ["x".repeat(PRESENCE_MAX_NAME as usize), "ü".repeat(128), "ﷺ".repeat(85) + "x"] {
        for (form, column) in [("!* @B", 2), ("!A @*", 5), ("!A @B ?@*:D", 9), ("!A @B ?@C:*", 11)] {
            entered(form.replace('*', &most)).unwrap();
            let message = format!("line 1, column {column}: this name has 257 bytes, but the most is 256");
            assert_refused(entered(form.replace('*', &format!("{most}x"))), LIMIT, &message);
        }
        key(&most).unwrap();
        assert_refused(key(most + "x"), LIMIT, "257 bytes");
    }
}

#[test]
fn a_text_may_have_256_tags() {
    let most = "!A @B\n".repeat(PRESENCE_MAX_TAGS as usize);
    assert_eq!(tags_of(&most).len(), 256);
    assert_refused(
        entered(most + "!A @B"),
        LIMIT,
        "line 257, column 1: this tag is one more than the most, which is 256",
    );
}

#[test]
fn a_volume_may_have_256_tags() {
    let most: String = (0..PRESENCE_MAX_TAGS).map(|index| format!("Tag{index}\n")).collect();
    let mut stage = Stage::with(door(0).whole("shape", VOLUME).text("volume_tag", "Tag255"));
    stage.play(volume(5, 0.0, Some(&most))).play(at(0.0, &[7])).moves(&[], &[7]);
    stage.refuses(volume(5, 0.0, Some(&(most + "More"))), LIMIT, "tags, line 257, column 1");
}

#[test]
fn a_tag_may_have_16_gates_on_its_two_sides_together() {
    let gates = |count| "?@Generator:Running ".repeat(count);
    for before in [0, 7, PRESENCE_MAX_GATES as usize] {
        let most = format!("{}!A @B {}", gates(before), gates(16 - before));
        assert_eq!(tags_of(&format!("{most}, {most}")), ["!A @B"; 2]);
        assert_refused(entered(most + &gates(1)), LIMIT, "column 327: this gate is one more than a tag's most, 16");
    }
    assert_refused(entered(gates(17) + "!A @B"), LIMIT, "column 321: this gate");
}

#[test]
fn a_text_may_have_65536_bytes() {
    let most = " ".repeat(PRESENCE_MAX_TEXT as usize - 5) + "!A @B";
    assert_eq!(tags_of(&most), ["!A @B"]);
    for more in ["x", "ü", &"x".repeat(100_000)] {
        assert_refused(
            entered(format!("{most}{more}")),
            LIMIT,
            "column 65537: the text goes on past the limit of 65536 bytes",
        );
    }
}
