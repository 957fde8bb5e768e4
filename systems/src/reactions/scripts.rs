//! Lists of tags, once they have been parsed.
//!
//! A script keeps its tags as text too, in one fixed spelling with the names as they were typed. That has a NUL for
//! each space, so every name in it is a C string, and it is what a snapshot holds.

use presence_kernel::Result;
use presence_kernel::toolkit::Buffer;

use super::text::{Cursor, Name, Tag, Target};
use crate::store::{Pool, Span, state};

/// A verb with its target, or one of the gates that follow it.
#[derive(Clone, Copy, Default)]
pub(super) struct Step {
    pub target_key: u64,
    /// Of the verb, or of the state that the gate asks for.
    pub word_key: u64,
    /// Where the two names start in the text.
    pub target: u32,
    pub word: u32,
    pub scope: u8,
    pub is_gate: bool,
    pub has_caret: bool,
}

/// A script that has no place in the pools yet.
#[derive(Default)]
pub(super) struct Parsed {
    steps: Buffer<Step>,
    text: Buffer<u8>,
}

impl Parsed {
    pub fn read(&mut self, mut text: Cursor<'_>) -> Result {
        self.steps.clear();
        self.text.clear();
        text.tags(|tag| self.add(&tag))?;
        self.text.grow_to(self.text.len().next_multiple_of(8), || 0)
    }

    fn add(&mut self, &Tag { verb, target, has_caret, ref gates }: &Tag<'_>) -> Result {
        let step = |target: Target<'_>, word: Name<'_>| Step {
            target_key: target.name.key,
            word_key: word.key,
            scope: target.scope,
            ..Step::default()
        };
        let (word, at) = (self.write(b"!", verb)?, self.write(&[target.scope], target.name)?);
        self.steps.push(Step { word, target: at, has_caret, ..step(target, verb) })?;
        for &(target, state) in gates {
            let (at, word) = (self.write(&[b'?', target.scope], target.name)?, self.write(b":", state)?);
            self.steps.push(Step { word, target: at, is_gate: true, ..step(target, state) })?;
        }
        self.text.extend(has_caret.then_some(b'^').into_iter().chain([b',']))
    }

    /// Says where the name starts.
    fn write(&mut self, marks: &[u8], name: Name<'_>) -> Result<u32> {
        let start = self.text.len() + marks.len();
        self.text.extend(marks.iter().copied().chain(name.typed.bytes()).chain([0])).map(|()| start as u32)
    }

    fn words(&self) -> &[[u8; 8]] {
        self.text.as_chunks().0
    }

    pub fn bytes(&self) -> usize {
        self.steps.bytes() + self.text.bytes()
    }
}

/// The default has no tags.
#[derive(Clone, Copy, Default)]
pub(super) struct Script {
    steps: Span,
    text: Span,
}

impl Script {
    pub fn is_empty(&self) -> bool {
        self.steps.len() == 0
    }
}

#[derive(Default)]
pub(super) struct Scripts {
    steps: Pool<Step>,
    text: Pool<[u8; 8]>,
}

state!([] Scripts { held: steps, text; });

impl Scripts {
    /// Each is a verb's step, and then those of its gates.
    pub fn tags(&self, script: Script) -> impl Iterator<Item = &[Step]> {
        self.steps.get(script.steps).chunk_by(|_, next| next.is_gate)
    }

    pub fn text(&self, script: Script) -> &[[u8; 8]] {
        self.text.get(script.text)
    }

    /// Makes room for each script to be replaced, once.
    pub fn reserve<'a>(&mut self, changes: impl Iterator<Item = (Script, &'a Parsed)> + Clone) -> Result {
        self.steps.reserve(changes.clone().map(|(old, new)| old.steps.room_for(new.steps.len())))?;
        self.text.reserve(changes.map(|(old, new)| old.text.room_for(new.words().len())))
    }

    /// There must be room.
    pub fn replace(&mut self, script: &mut Script, new: &Parsed) {
        self.steps.replace(&mut script.steps, &new.steps);
        self.text.replace(&mut script.text, new.words());
    }

    pub fn release(&mut self, mut script: Script) {
        self.replace(&mut script, &Parsed::default());
    }
}
