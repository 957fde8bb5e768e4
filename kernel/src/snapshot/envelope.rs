//! What surrounds a snapshot's sections. The mark, the length and the checksum stay where they are in every version,
//! so that data which is damaged is never taken for data which is newer.

use arrayvec::ArrayVec;

use super::annex::{Annex, MOST_SECTIONS, Tag};
use super::wire::{Reader, Writer, corrupt};
use crate::error::{Error, ErrorKind, Result};
use crate::query::Roll;

const MARK: &[u8; 8] = b"PRESENCE";
const VERSION: u32 = 1;

/// The kernel's section.
const WORLD: &[u8; 4] = b"WRLD";
const WORLD_VERSION: u32 = 1;

/// The mark, the length, the version, one section's head, and the checksum.
pub(super) const OVERHEAD: u64 = 8 + 8 + 4 + 16 + 4;

/// Fills `out`, around the kernel's section and any `others`, which must fill it exactly.
pub(super) fn seal(out: &mut [u8], others: &mut dyn FnMut(&mut Writer<'_>), write: impl FnOnce(&mut Writer<'_>)) {
    let len = out.len() as u64;
    let (body, checksum) = out.split_last_chunk_mut().expect("there is room for the overhead");
    let mut writer = Writer::new(body);
    writer.bytes(MARK);
    writer.bytes(&len.to_le_bytes());
    writer.bytes(&VERSION.to_le_bytes());
    writer.bytes(WORLD);
    writer.bytes(&WORLD_VERSION.to_le_bytes());
    writer.with_length(write);
    others(&mut writer);
    assert!(writer.is_full(), "the size was reckoned wrongly");
    *checksum = crc32fast::hash(body).to_le_bytes();
}

/// Checks the mark, the length and the checksum, and gives what they surround.
fn unseal(bytes: &[u8]) -> Result<Reader<'_>> {
    let size = bytes.len();
    if !bytes.starts_with(&MARK[..size.min(MARK.len())]) {
        return Err(Error::invalid(format_args!("data is no snapshot: it does not start with \"PRESENCE\"")));
    }
    let stated = bytes.get(MARK.len()..).and_then(<[u8]>::first_chunk).map(|&stated| u64::from_le_bytes(stated));
    let Some(stated) = stated.filter(|_| size >= 24) else {
        return Err(Error::invalid(format_args!("the snapshot is cut: it has only {size} bytes")));
    };
    if stated != size as u64 {
        let fault = if stated > size as u64 { "is cut" } else { "has bytes after its end" };
        return Err(Error::invalid(format_args!("the snapshot {fault}: size is {size}, but it says {stated}")));
    }
    let (body, checksum) = bytes.split_last_chunk().expect("it is long enough");
    if crc32fast::hash(body).to_le_bytes() != *checksum {
        return Err(corrupt(format_args!("its checksum does not match")));
    }
    Ok(Reader::new(&body[16..]))
}

/// The sections of a snapshot that follow the kernel's.
pub(crate) struct Others<'a>(ArrayVec<(Tag, Reader<'a>), MOST_SECTIONS>);

impl Others<'_> {
    pub fn read(&mut self, annex: &mut impl Annex, roll: &Roll<'_>) -> Result {
        self.0.iter_mut().try_for_each(|(tag, section)| {
            annex.read(*tag, roll, section)?;
            let surplus = || corrupt(format_args!("its section \"{}\" has too many tables", tag.name.escape_ascii()));
            section.is_empty().then_some(()).ok_or_else(surplus)
        })
    }
}

/// Checks a snapshot, and gives the kernel's section and the others, which must be among those that are `known`.
pub(crate) fn open<'a>(bytes: &'a [u8], known: &[Tag]) -> Result<(Reader<'a>, Others<'a>)> {
    let (mut reader, mut world, mut others) = (unseal(bytes)?, None, Others(ArrayVec::new()));
    check_version("the snapshot", u32::from_le_bytes(reader.bytes()?), VERSION)?;
    while !reader.is_empty() {
        let (tag, version) = (reader.bytes::<4>()?, u32::from_le_bytes(reader.bytes()?));
        if tag == *WORLD {
            check_version("the snapshot's world", version, WORLD_VERSION)?;
            if world.replace(reader.with_length()?).is_some() {
                return Err(corrupt(format_args!("it has two worlds")));
            }
            continue;
        }
        let name = tag.escape_ascii();
        let Some(&known) = known.iter().find(|known| known.name == tag) else {
            return Err(newer(format_args!("the snapshot has a section \"{name}\", which needs a newer library")));
        };
        check_version(format_args!("the snapshot's section \"{name}\""), version, known.version)?;
        if others.0.iter().any(|(seen, _)| *seen == known) {
            return Err(corrupt(format_args!("it has two sections \"{name}\"")));
        }
        others.0.push((known, reader.with_length()?));
    }
    Ok((world.ok_or_else(|| corrupt(format_args!("it has no world")))?, others))
}

fn check_version(name: impl std::fmt::Display, version: u32, newest: u32) -> Result {
    match version {
        0 => Err(corrupt(format_args!("{name} has version 0"))),
        _ if version > newest => {
            Err(newer(format_args!("{name} has version {version}, which is newer than this library's {newest}")))
        }
        _ => Ok(()),
    }
}

fn newer(message: std::fmt::Arguments<'_>) -> Error {
    Error::new(ErrorKind::Unsupported, message)
}
