//! A name's key: a number that is the same however the name is typed. Snapshots hold keys, so they must never change.
//!
//! Unicode keeps the cases and decompositions of assigned characters stable, which the tests check for some.

use arrayvec::ArrayVec;
use unicode_normalization::char::{canonical_combining_class, decompose_canonical, decompose_compatible};

use super::cursor::MAX_NAME;
use crate::input::characters::is_invisible;

/// The only accent with a capital, which is the letter iota. It becomes that once it has its place among the others.
const IOTA_SUBSCRIPT: char = '\u{345}';

/// The 64-bit FNV-1a of a name's folded UTF-8.
struct Folder {
    hash: u64,
    /// The last character that was no accent.
    base: char,
    /// The accents since then, in Unicode's order. No character has more of them than bytes.
    accents: ArrayVec<char, MAX_NAME>,
}

impl Folder {
    fn push(&mut self, character: char) {
        let class = canonical_combining_class(character);
        if class == 0 || self.accents.is_full() {
            self.flush();
        }
        match character {
            '\u{2010}'..='\u{2015}' | '\u{2212}' => self.write('-'),
            '‘' | '’' | 'ʼ' => self.write('\''),
            _ if class == 0 => self.write(character),
            // So that the Turkish İ is the capital of i.
            '\u{307}' if self.base == 'i' => {}
            _ => {
                let place = self.accents.partition_point(|&other| canonical_combining_class(other) <= class);
                self.accents.insert(place, character);
            }
        }
    }

    fn flush(&mut self) {
        for index in 0..self.accents.len() {
            let accent = self.accents[index];
            self.write(if accent == IOTA_SUBSCRIPT { 'ι' } else { accent });
        }
        self.accents.clear();
    }

    fn write(&mut self, character: char) {
        let step = |hash: u64, byte: u8| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01B3);
        (self.hash, self.base) = (character.encode_utf8(&mut [0; 4]).bytes().fold(self.hash, step), character);
    }
}

/// It uses the normalisation crate a character at a time, since that one's iterators may allocate.
pub(super) fn key(name: &str) -> u64 {
    let mut folder = Folder { hash: 0xCBF2_9CE4_8422_2325, base: ' ', accents: ArrayVec::new() };
    for character in name.chars().filter(|&character| !is_invisible(character)) {
        decompose_compatible(character, |part| {
            if part == IOTA_SUBSCRIPT {
                return folder.push(part);
            }
            // By way of the capitals, letters with several small forms meet: ß and ss, ς and σ, ı and i.
            let small = part.to_lowercase().flat_map(char::to_uppercase).flat_map(char::to_lowercase);
            small.for_each(|small| decompose_canonical(small, |piece| folder.push(piece)));
        });
    }
    folder.flush();
    folder.hash
}
