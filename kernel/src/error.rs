//! Why a call failed. An error owns no heap memory, so running out of memory can be reported too.

use std::fmt::{self, Write};

use arrayvec::ArrayString;

/// The result of a call that can fail. A call that fails changes nothing.
pub type Result<T = (), E = Error> = std::result::Result<T, E>;

/// The class of an [`Error`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ErrorKind {
    /// An argument broke a rule.
    InvalidArgument,
    /// The call would pass a stated limit.
    LimitExceeded,
    /// The allocator refused a request.
    OutOfMemory,
    /// This processor cannot do what was asked, or a snapshot is newer than this library.
    Unsupported,
}

/// A refused call. Its text names the argument, the row and the value.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error {
    kind: ErrorKind,
    text: ArrayString<116>,
}

impl Error {
    /// The class of this error.
    pub fn kind(&self) -> ErrorKind {
        self.kind
    }

    #[cold]
    pub(crate) fn new(kind: ErrorKind, message: fmt::Arguments<'_>) -> Self {
        let mut text = ArrayString::new();
        let written = text.write_fmt(message);
        debug_assert!(written.is_ok(), "the message is too long: {message}");
        Self { kind, text }
    }

    #[doc(hidden)]
    pub fn invalid(message: fmt::Arguments<'_>) -> Self {
        Self::new(ErrorKind::InvalidArgument, message)
    }

    #[doc(hidden)]
    pub fn limit(message: fmt::Arguments<'_>) -> Self {
        Self::new(ErrorKind::LimitExceeded, message)
    }

    pub(crate) fn out_of_memory(bytes: usize) -> Self {
        Self::new(ErrorKind::OutOfMemory, format_args!("out of memory: a buffer of {bytes} bytes was refused"))
    }

    /// A refusal of values that `source` is to blame for. The end of its text may be cut off.
    #[doc(hidden)]
    pub fn because(self, source: &str) -> Self {
        if self.kind == ErrorKind::OutOfMemory {
            return self;
        }
        let mut error = Self::invalid(format_args!("{source}: "));
        error.text.push_str(&self.text[..self.text.floor_char_boundary(error.text.remaining_capacity())]);
        error
    }

    #[doc(hidden)]
    pub fn too_many(pairs: &str, max_pairs: u64) -> Self {
        Self::limit(format_args!("the tick would end with more {pairs} than max_pairs, which is {max_pairs}"))
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text)
    }
}

impl std::error::Error for Error {}
