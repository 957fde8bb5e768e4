//! The grammar of tags, and of the smaller texts that are made of the same pieces.

use arrayvec::ArrayVec;
use presence_kernel::{Error, Result};

use super::cursor::Cursor;
use super::key::key;

/// The most tags in one text.
pub const MAX_TAGS: usize = 256;

/// The most gates of one tag.
pub const MAX_GATES: usize = 16;

const SEPARATORS: &[char] = &[',', ';', '\n'];

#[derive(Clone, Copy)]
pub(in super::super) struct Name<'a> {
    pub typed: &'a str,
    pub key: u64,
}

#[derive(Clone, Copy)]
pub(in super::super) struct Target<'a> {
    /// `@`, `%` or `#`.
    pub scope: u8,
    pub name: Name<'a>,
}

pub(in super::super) struct Tag<'a> {
    pub verb: Name<'a>,
    pub target: Target<'a>,
    pub has_caret: bool,
    /// Each with the state that it asks for.
    pub gates: ArrayVec<(Target<'a>, Name<'a>), MAX_GATES>,
}

/// The key of a name, which has no mark. It is the same however the name is typed, on any machine and in any version.
pub fn key_of(name: &(impl AsRef<[u8]> + ?Sized)) -> Result<u64> {
    let mut text = Cursor::new("name", name.as_ref())?;
    text.whole(|text| text.name("a name")).map(|name| name.key)
}

/// Whole texts.
impl<'a> Cursor<'a> {
    pub fn tags(&mut self, mut visit: impl FnMut(Tag<'a>) -> Result) -> Result {
        self.each(|text| visit(text.tag()?))
    }

    /// Names with separators between them.
    pub fn names(&mut self, mut visit: impl FnMut(Name<'a>) -> Result) -> Result {
        self.each(|text| {
            let name = text.name("a name")?;
            if text.is_at_separator() { visit(name) } else { Err(text.expected("a comma, since a name is one word")) }
        })
    }

    /// One name, or nothing.
    pub fn optional_name(&mut self) -> Result<Option<Name<'a>>> {
        self.whole(|text| text.peek().map(|_| text.name("a name")).transpose())
    }

    pub fn only_target(&mut self) -> Result<Target<'a>> {
        self.whole(Self::target)
    }

    fn each(&mut self, mut item: impl FnMut(&mut Self) -> Result) -> Result {
        for _ in 0..MAX_TAGS {
            if self.skip_separators() {
                return Ok(());
            }
            item(self)?;
        }
        if self.skip_separators() {
            return Ok(());
        }
        Err(Error::limit(format_args!("{self}: this tag is one more than the most, which is {MAX_TAGS}")))
    }

    fn whole<T>(&mut self, item: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        self.skip_separators();
        let item = item(self)?;
        if self.skip_separators() { Ok(item) } else { Err(self.expected("the end, after one word")) }
    }
}

/// Their pieces.
impl<'a> Cursor<'a> {
    /// Says whether that was all of the text.
    fn skip_separators(&mut self) -> bool {
        while self.take(SEPARATORS).is_some() {}
        self.peek().is_none()
    }

    fn is_at_separator(&self) -> bool {
        self.peek().is_none_or(|next| SEPARATORS.contains(&next))
    }

    fn name(&mut self, what: &str) -> Result<Name<'a>> {
        self.take_name(what).map(|typed| Name { typed, key: key(typed) })
    }

    fn target(&mut self) -> Result<Target<'a>> {
        let scope = self.take(&['@', '%', '#']).ok_or_else(|| self.expected("a target: @, % or # and a name"))?;
        Ok(Target { scope: scope as u8, name: self.name("the target's name")? })
    }

    fn gates(&mut self, gates: &mut ArrayVec<(Target<'a>, Name<'a>), MAX_GATES>) -> Result {
        while self.peek() == Some('?') {
            if gates.is_full() {
                return Err(Error::limit(format_args!("{self}: this gate is one more than a tag's most, {MAX_GATES}")));
            }
            self.take(&['?']);
            let target = self.target()?;
            self.take(&[':']).ok_or_else(|| self.expected("a colon and the gate's state"))?;
            gates.push((target, self.name("the gate's state")?));
        }
        Ok(())
    }

    fn tag(&mut self) -> Result<Tag<'a>> {
        let (start, mut gates) = (*self, ArrayVec::new());
        self.gates(&mut gates)?;
        if self.is_at_separator() {
            return Err(Error::invalid(format_args!(
                "{start}: this gate has no tag: put no comma or line end between them"
            )));
        }
        self.take(&['!']).ok_or_else(|| self.expected("! and a verb"))?;
        let (verb, target, mut has_caret) = (self.name("a verb")?, self.target()?, self.take(&['^']).is_some());
        let last_gates = *self;
        self.gates(&mut gates)?;
        has_caret = has_caret || self.take(&['^']).is_some();
        match self.peek() {
            Some('!') if last_gates.peek() == Some('?') => Err(Error::invalid(format_args!(
                "{last_gates}: this gate is between two tags: put a comma before it or after it"
            ))),
            next if next == Some('!') || self.is_at_separator() => Ok(Tag { verb, target, has_caret, gates }),
            _ => Err(self.expected("a gate, a comma or the next tag")),
        }
    }
}
