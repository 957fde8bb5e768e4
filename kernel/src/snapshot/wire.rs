//! Records as bytes: a mask of the fields that are not zero, and then those fields.

use std::fmt;
use std::marker::PhantomData;

use super::record::{Encoding, Record};
use crate::error::{Error, Result};
use crate::real::Real;
use crate::storage::{bits, mix};
use crate::tables::Layer;

/// Processors differ in which NaN they make.
const NAN: u64 = 0x7FF8 << 48;
const SHORT_NAN: u32 = 0x7FC0 << 16;

const CORRUPT: &str = "the snapshot is corrupt";

pub fn corrupt(cause: fmt::Arguments<'_>) -> Error {
    Error::invalid(format_args!("{CORRUPT}: {cause}"))
}

/// A set call's refusal, as the snapshot's fault.
pub fn blame(error: Error) -> Error {
    error.because(CORRUPT)
}

pub(super) fn layer(number: u64) -> Result<Layer> {
    u8::try_from(number).map(Layer).map_err(|_| corrupt(format_args!("a layer is {number}, but the last is 255")))
}

/// The mask of a record's fields that are not zero, and each of those.
#[inline(always)]
fn fields<T: Record>(record: &T) -> (u64, impl Iterator<Item = (Encoding, u64)>) {
    let words: &[u64] = bytemuck::cast_slice(std::slice::from_ref(record));
    let mask = words.iter().rfold(0, |mask, &word| 2 * mask + u64::from(word != 0));
    let field = |index: usize| match (T::FIELDS[index], words[index]) {
        (real @ (Encoding::Length | Encoding::Double), word) if f64::from_bits(word).is_nan() => (real, NAN),
        field => field,
    };
    (mask, bits(mask).map(field))
}

/// Whether a field takes four bytes.
fn is_short<R>(encoding: Encoding) -> bool {
    encoding == Encoding::Length && size_of::<R>() == 4
}

/// A number for each record, whose sum over a world does not depend on their order.
pub(super) trait Measure {
    fn of<T: Record>(record: &T) -> u64;
}

/// The bytes that it takes.
pub(super) struct Size<R>(PhantomData<R>);

impl<R> Measure for Size<R> {
    #[inline]
    fn of<T: Record>(record: &T) -> u64 {
        let whole = |number: u64| u64::from((number | 1).ilog2() / 7 + 1);
        let size = |(encoding, word): (Encoding, u64)| match encoding {
            Encoding::Whole => whole(word),
            _ if is_short::<R>(encoding) => 4,
            _ => 8,
        };
        let (mask, fields) = fields(record);
        whole(mask) + fields.map(size).sum::<u64>()
    }
}

pub(super) struct Hash;

impl Measure for Hash {
    #[inline]
    fn of<T: Record>(record: &T) -> u64 {
        let (mask, fields) = fields(record);
        fields.fold(mix(mask << 8 | T::TABLE), |hash, (_, word)| mix(hash ^ word))
    }
}

/// Its bytes must have room for all that is written.
pub(crate) struct Writer<'a> {
    out: &'a mut [u8],
    len: usize,
}

impl<'a> Writer<'a> {
    pub fn new(out: &'a mut [u8]) -> Self {
        Self { out, len: 0 }
    }

    pub fn is_full(&self) -> bool {
        self.len == self.out.len()
    }

    #[inline]
    pub fn bytes<const N: usize>(&mut self, bytes: &[u8; N]) {
        self.out[self.len..][..N].copy_from_slice(bytes);
        self.len += N;
    }

    /// Writes how many bytes `write` writes, and then those.
    pub fn with_length(&mut self, write: impl FnOnce(&mut Self)) {
        let start = self.start_length();
        write(self);
        self.end_length(start);
    }

    pub fn start_length(&mut self) -> usize {
        self.bytes(&[0; 8]);
        self.len
    }

    pub fn end_length(&mut self, start: usize) {
        self.out[start - 8..start].copy_from_slice(&((self.len - start) as u64).to_le_bytes());
    }

    #[inline]
    fn whole(&mut self, mut number: u64) {
        while number > 0x7F {
            self.bytes(&[number as u8 | 0x80]);
            number >>= 7;
        }
        self.bytes(&[number as u8]);
    }

    pub fn record<R: Real, T: Record>(&mut self, record: &T) {
        let (mask, fields) = fields(record);
        self.whole(mask);
        for (encoding, word) in fields {
            match (encoding, word) {
                (Encoding::Whole, _) => self.whole(word),
                _ if !is_short::<R>(encoding) => self.bytes(&word.to_le_bytes()),
                (_, NAN) => self.bytes(&SHORT_NAN.to_le_bytes()),
                _ => self.bytes(&(f64::from_bits(word) as f32).to_le_bytes()),
            }
        }
    }
}

/// It trusts nothing: anyone can make a checksum match.
#[derive(Clone, Copy)]
pub struct Reader<'a>(&'a [u8]);

#[cold]
fn overrun() -> Error {
    corrupt(format_args!("a value runs past the end of its table or section"))
}

impl<'a> Reader<'a> {
    pub(super) fn new(bytes: &'a [u8]) -> Self {
        Self(bytes)
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    #[inline]
    pub(super) fn bytes<const N: usize>(&mut self) -> Result<[u8; N]> {
        let (&first, rest) = self.0.split_first_chunk().ok_or_else(overrun)?;
        self.0 = rest;
        Ok(first)
    }

    /// Splits off what [`Writer::with_length`] wrote.
    pub(super) fn with_length(&mut self) -> Result<Self> {
        let len = usize::try_from(u64::from_le_bytes(self.bytes()?)).ok();
        len.and_then(|len| self.0.split_off(..len)).map(Self).ok_or_else(overrun)
    }

    #[inline]
    fn whole(&mut self) -> Result<u64> {
        let mut number = 0;
        for shift in (0..u64::BITS).step_by(7) {
            let [byte] = self.bytes()?;
            number |= u64::from(byte & 0x7F) << shift;
            if byte < if shift == 63 { 2 } else { 0x80 } {
                return Ok(number);
            }
        }
        Err(corrupt(format_args!("a number has over 64 bits")))
    }

    fn record<R: Real, T: Record>(&mut self) -> Result<T> {
        let (mask, mut record) = (self.whole()?, T::zeroed());
        if mask >> T::FIELDS.len() != 0 {
            return Err(corrupt(format_args!("one of its {} has field {}, which is unknown", T::NAME, mask.ilog2())));
        }
        let words: &mut [u64] = bytemuck::cast_slice_mut(std::slice::from_mut(&mut record));
        for index in bits(mask) {
            words[index] = match T::FIELDS[index] {
                Encoding::Whole => self.whole()?,
                encoding if is_short::<R>(encoding) => f64::from(f32::from_le_bytes(self.bytes()?)).to_bits(),
                _ => u64::from_le_bytes(self.bytes()?),
            };
        }
        Ok(record)
    }

    /// Takes a table of an annex, whose records it checks to ascend.
    pub fn records<T: Record>(&mut self) -> Result<impl Iterator<Item = Result<T>> + use<'a, T>> {
        let mut table = self.table::<f64, T>()?;
        Ok(std::iter::from_fn(move || table.next().transpose()))
    }

    /// Splits off a table.
    pub(super) fn table<R: Real, T: Record>(&mut self) -> Result<Table<'a, R, T>> {
        Ok(Table { reader: self.with_length()?, last: None, precision: PhantomData })
    }
}

/// The records of one table, which it checks to ascend.
#[derive(Clone, Copy)]
pub(super) struct Table<'a, R, T> {
    reader: Reader<'a>,
    last: Option<T>,
    precision: PhantomData<R>,
}

impl<R: Real, T: Record> Table<'_, R, T> {
    pub fn next(&mut self) -> Result<Option<T>> {
        if self.reader.is_empty() {
            return Ok(None);
        }
        let record = self.reader.record::<R, T>()?;
        if self.last.replace(record).is_some_and(|last| last.key() >= record.key()) {
            return Err(corrupt(format_args!("its {} are out of order, or one is repeated", T::NAME)));
        }
        Ok(Some(record))
    }

    /// Takes the next record only if it is wanted.
    pub fn next_if(&mut self, is_wanted: impl FnOnce(&T) -> bool) -> Result<Option<T>> {
        let mut ahead = *self;
        Ok(ahead.next()?.filter(is_wanted).inspect(|_| *self = ahead))
    }

    /// For a table whose records were taken as their owners came.
    pub fn finish(self) -> Result {
        if self.reader.is_empty() { Ok(()) } else { Err(corrupt(format_args!("one of its {} has no owner", T::NAME))) }
    }
}
