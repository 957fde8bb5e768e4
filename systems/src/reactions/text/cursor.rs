//! A place in a text, and the errors that name it by line and column.

use std::fmt;

use presence_kernel::{Error, Result};

use crate::input::characters::{is_blank, is_in_name, is_stray, plain};

/// The most bytes in one text.
pub const MAX_TEXT: usize = 65_536;

/// The most bytes in one name.
pub const MAX_NAME: usize = 256;

/// It always rests on a character that is not blank.
#[derive(Clone, Copy)]
pub(in super::super) struct Cursor<'a> {
    /// What the caller calls the text.
    argument: &'a str,
    text: &'a str,
    at: usize,
}

impl<'a> Cursor<'a> {
    pub fn new(argument: &'a str, text: &'a [u8]) -> Result<Self> {
        Self::with_limit(argument, text, MAX_TEXT)
    }

    pub fn with_limit(argument: &'a str, text: &'a [u8], most: usize) -> Result<Self> {
        let valid = text[..text.len().min(most)].utf8_chunks().next().map_or("", |chunk| chunk.valid());
        let end = Self { argument, text: valid, at: valid.len() };
        match text.get(valid.len()) {
            None => Ok(Self { at: 0, ..end }.after(0)),
            Some(_) if text.len() > most && valid.len() + 4 > most => {
                Err(Error::limit(format_args!("{end}: the text goes on past the limit of {most} bytes")))
            }
            Some(byte) => Err(Error::invalid(format_args!("{end}: expected UTF-8, but found the byte {byte:#04X}"))),
        }
    }

    fn rest(&self) -> &'a str {
        &self.text[self.at..]
    }

    fn after(self, bytes: usize) -> Self {
        Self { at: self.text.len() - self.rest()[bytes..].trim_start_matches(is_blank).len(), ..self }
    }

    /// What the next character stands for.
    pub(super) fn peek(&self) -> Option<char> {
        self.rest().chars().next().map(plain)
    }

    /// Passes the next character, if it stands for one of these.
    pub(super) fn take(&mut self, marks: &[char]) -> Option<char> {
        let character = self.rest().chars().next().filter(|&character| marks.contains(&plain(character)))?;
        *self = self.after(character.len_utf8());
        Some(plain(character))
    }

    /// Passes a name, and gives it as it was typed.
    pub(super) fn take_name(&mut self, what: &str) -> Result<&'a str> {
        let rest = self.rest();
        let name = &rest[..rest.find(|it| !is_in_name(it)).unwrap_or(rest.len())];
        // A full stop at the end is that of a sentence, and is left for the grammar to refuse.
        let name = name.trim_end_matches(|it| is_stray(it) || plain(it) == '.');
        match name.len() {
            0 => Err(self.expected(what)),
            len @ ..=MAX_NAME => Ok(name).inspect(|_| *self = self.after(len)),
            len => Err(Error::limit(format_args!("{self}: this name has {len} bytes, but the most is {MAX_NAME}"))),
        }
    }

    /// `what` has at most 40 bytes.
    #[cold]
    pub(super) fn expected(&self, what: &str) -> Error {
        let error =
            |found: fmt::Arguments<'_>| Error::invalid(format_args!("{self}: expected {what}, but found {found}"));
        match self.rest().chars().next() {
            None => error(format_args!("the end")),
            Some(character) if plain(character) == '\n' => error(format_args!("the line's end")),
            Some(character) => error(format_args!("{character:?}")),
        }
    }
}

impl fmt::Display for Cursor<'_> {
    /// Both count from 1, as an editor shows them: a column is a character, and a first byte-order mark is none.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (before, mut line, mut column, mut last) = (&self.text[..self.at], 1, 1, ' ');
        for character in before.strip_prefix('\u{FEFF}').unwrap_or(before).chars() {
            (line, column) = match (std::mem::replace(&mut last, character), character) {
                ('\r', '\n') => (line, 1),
                _ if plain(character) == '\n' => (line + 1, 1),
                _ => (line, column + 1),
            };
        }
        write!(f, "{}, line {line}, column {column}", self.argument)
    }
}
