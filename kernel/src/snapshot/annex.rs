//! The sections that follow the world's own. Their owner lists its records once, for the size, the hash and the bytes.

use std::marker::PhantomData;

use super::record::Record;
use super::wire::{Hash, Measure, Reader, Size, Writer};
use crate::error::Result;
use crate::query::Roll;
use crate::storage::Buffer;

pub(super) const MOST_SECTIONS: usize = 64;

/// A section's name, and its newest version.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Tag {
    pub name: [u8; 4],
    pub version: u32,
}

/// State that is saved with a world.
pub trait Annex {
    /// Those that it can read. There are at most 64.
    const SECTIONS: &[Tag];

    /// It must list the same every time, until it is changed.
    fn list(&self, roll: &Roll<'_>, out: &mut impl Listing);

    /// Takes all the tables of one section. The roll is that of the world that is being restored.
    fn read(&mut self, tag: Tag, roll: &Roll<'_>, section: &mut Reader<'_>) -> Result;
}

/// What an [`Annex`] lists its records to.
pub trait Listing {
    fn section(&mut self, tag: Tag, tables: impl FnOnce(&mut Self));

    /// The records may come in any order, but no key twice. They have no lengths, only doubles.
    fn table<T: Record>(&mut self, records: impl Iterator<Item = T>);
}

struct Sum<M> {
    total: u64,
    /// The bytes that are no records.
    framing: u64,
    /// The words of the largest table, in memory.
    largest: usize,
    measure: PhantomData<M>,
}

impl<M: Measure> Sum<M> {
    fn of(annex: &impl Annex, roll: &Roll<'_>) -> Self {
        let mut sum = Self { total: 0, framing: 0, largest: 0, measure: PhantomData };
        annex.list(roll, &mut sum);
        sum
    }
}

impl<M: Measure> Listing for Sum<M> {
    fn section(&mut self, _: Tag, tables: impl FnOnce(&mut Self)) {
        self.framing += 16;
        tables(self);
    }

    fn table<T: Record>(&mut self, records: impl Iterator<Item = T>) {
        let count = records.inspect(|record| self.total = self.total.wrapping_add(M::of(record))).count();
        (self.framing, self.largest) = (self.framing + 8, self.largest.max(count.saturating_mul(T::FIELDS.len())));
    }
}

struct Saving<'a, 'b> {
    writer: &'a mut Writer<'b>,
    /// Room to sort any table in.
    words: &'a mut Buffer<u64>,
}

impl Listing for Saving<'_, '_> {
    fn section(&mut self, tag: Tag, tables: impl FnOnce(&mut Self)) {
        self.writer.bytes(&tag.name);
        self.writer.bytes(&tag.version.to_le_bytes());
        let start = self.writer.start_length();
        tables(self);
        self.writer.end_length(start);
    }

    fn table<T: Record>(&mut self, records: impl Iterator<Item = T>) {
        self.words.clear();
        records.for_each(|record| self.words.append_reserved(bytemuck::cast_slice(&[record])));
        let records: &mut [T] = bytemuck::cast_slice_mut(self.words);
        records.sort_unstable_by_key(T::key);
        self.writer.with_length(|writer| records.iter().for_each(|record| writer.record::<f64, T>(record)));
    }
}

pub(crate) fn hash_of(annex: &impl Annex, roll: &Roll<'_>) -> u64 {
    Sum::<Hash>::of(annex, roll).total
}

pub(crate) fn size_of_annex(annex: &impl Annex, roll: &Roll<'_>) -> u64 {
    let sum = Sum::<Size<f64>>::of(annex, roll);
    sum.total + sum.framing
}

/// Gives `save` the size of the sections, and a way to write them that cannot fail.
pub(crate) fn save_annex(
    annex: &impl Annex,
    roll: &Roll<'_>,
    save: impl FnOnce(u64, &mut dyn FnMut(&mut Writer<'_>)) -> Result<usize>,
) -> Result<usize> {
    let (sum, words) = (Sum::<Size<f64>>::of(annex, roll), &mut Buffer::default());
    words.reserve_exactly(sum.largest)?;
    save(sum.total + sum.framing, &mut |writer| annex.list(roll, &mut Saving { writer, words }))
}
