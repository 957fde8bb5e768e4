//! Which names have the same key, and what the keys are.

use super::*;
use crate::spelling::{NAMES, fnv1a};

/// Saved games hold these, so they must never change.
#[test]
fn a_key_is_the_fnv1a_of_the_folded_name_in_every_version() {
    for (name, folded, pinned) in [
        ("A", "a", 0xAF63_DC4C_8601_EC8C),
        ("Open", "open", 0xF84F_97B4_6336_70E9),
        ("Lift_2.b", "lift_2.b", 0x03F8_6146_DC2A_D33D),
        ("Café", "cafe\u{301}", 0x14EC_C3EC_E072_3BB7),
        ("Straße", "strasse", 0x2595_A86F_A482_4774),
        ("Kapı", "kapi", 0x33DF_E5D7_47C6_DD4E),
        ("Дверь", "дверь", 0x7563_D4F7_306B_A308),
        ("Йод", "и\u{306}од", 0xCBD5_C010_367E_84A5),
        ("Πόρτα", "πο\u{301}ρτα", 0xFE84_C0A4_3EA5_1054),
        ("門", "門", 0x7E58_631B_9E1C_4F82),
        ("ドア", "ト\u{3099}ア", 0xA304_4F2B_3197_EBE0),
        ("문", "\u{1106}\u{116E}\u{11AB}", 0x322D_763B_7FE4_57D6),
        ("باب", "باب", 0x9800_6734_07BF_E668),
        ("דלת", "דלת", 0x43DA_0E86_EB07_BEF1),
        ("ประตู", "ประตู", 0x8878_55C0_2CFD_2B6F),
    ] {
        assert_eq!((key(name), fnv1a(folded)), (Ok(pinned), pinned), "{name}");
    }
}

#[test]
fn spellings_of_one_name_have_one_key() {
    let more: [&[&str]; 7] = [
        &["istanbul", "İSTANBUL", "I\u{307}stanbul", "ıstanbul"],
        &["οδο\u{301}σ", "οδός", "ΟΔΌΣ"],
        &["e\u{323}\u{302}", "ệ", "Ệ", "ê\u{323}", "e\u{302}\u{323}"],
        &["a\u{30A}", "å", "Å", "\u{212B}"],
        &["fire2", "ﬁre²", "𝐅𝐈𝐑𝐄②", "fi\u{200D}re\u{FE0F}2", "\u{200E}fi\u{2060}re\u{200B}2\u{200F}"],
        &["ト\u{3099}ア", "ドア", "ﾄﾞｱ"],
        &["a-b'c", "a‐b‘c", "a—bʼc", "a−b’c", "a－b＇c"],
    ];
    for spellings in NAMES.into_iter().chain(more) {
        spellings.iter().for_each(|name| assert_eq!(key(name), Ok(fnv1a(spellings[0])), "{name}"));
    }
}

#[test]
fn the_order_in_which_accents_above_and_below_were_typed_makes_no_difference() {
    for name in ["ᾴ", "ᾳ\u{301}", "ά\u{345}", "α\u{345}\u{301}", "ᾼ\u{301}", "ΆΙ"] {
        assert_eq!(key(name), Ok(fnv1a("α\u{301}ι")), "{name}");
    }
    // As many as a name has room for.
    let (above, folded) = ("\u{344}".repeat(126), "\u{308}\u{301}".repeat(126));
    assert_eq!(key(format!("a{above}\u{323}")), Ok(fnv1a(&format!("a\u{323}{folded}"))));
}

#[test]
fn every_letter_has_the_key_of_its_other_case() {
    for letter in ('A'..=char::MAX).filter(|it| it.is_lowercase() || it.is_uppercase()) {
        let others = [letter.to_lowercase().to_string(), letter.to_uppercase().to_string()];
        assert_eq!(others.map(|it| key(it).unwrap()), [key(letter.to_string()).unwrap(); 2], "{letter:?}");
    }
}

#[test]
fn accents_scripts_and_punctuation_keep_names_apart() {
    let names = ["cafe", "café", "cafè", "ca-fe", "ca_fe", "ca.fe", "ca'fe", "саfе", "トア", "ドア", "どあ", "и", "й"];
    let keys = std::collections::BTreeSet::from(names.map(|name| key(name).unwrap()));
    assert_eq!(keys.len(), names.len());
}
