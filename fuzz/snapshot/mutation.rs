//! Makes new inputs. Most are changed record by record, and get the right order, lengths and checksum.

use presence_tests::Random;

use crate::format::{Snapshot, Table, seal};

/// The edges of the types that fields are kept in, and the systems' layers.
#[rustfmt::skip]
const PLAIN: [u64; 20] = [
    0, 0, 1, 2, 3, 4, 128, 129, 130, 131, 255, 1 << 16, 1 << 28, (1 << 31) - 1, (1 << 32) - 2, (1 << 32) - 1, 1 << 32,
    1 << 63, u64::MAX - 1, u64::MAX,
];

#[rustfmt::skip]
const REALS: [f64; 20] = [
    0.0, 0.0, -0.0, 0.1, 1.0, -1.0, 10.0, 300.0, 1e6, 2e9, 1e18, -1e18, 3e38, 9e299, f64::MAX, 1e-40, 5e-324, f64::NAN,
    f64::INFINITY, f64::NEG_INFINITY,
];

pub fn mutated(bytes: &[u8], random: &mut Random) -> Vec<u8> {
    let Some(mut snapshot) = Snapshot::read(bytes).filter(|_| random.chance(0.95)) else {
        let mut bytes = bytes.to_vec();
        mutate_bytes(&mut bytes);
        if random.chance(0.8) {
            seal(&mut bytes);
        }
        return bytes;
    };
    let sections = &mut snapshot.sections;
    let section = random.below(sections.len());
    let table = random.below(sections[section].tables.len());
    match random.below(40) {
        0 if section > 0 => drop(sections.remove(section)),
        1..5 => return snapshot.bytes_with([section, table], mutate_bytes),
        _ => mutate_table(&mut sections[section].tables[table], random),
    }
    snapshot.bytes()
}

/// Gives one snapshot a section of another, or else the records of one of its tables.
pub fn crossed(one: &[u8], other: &[u8], random: &mut Random) -> Option<Vec<u8>> {
    let (mut one, mut other) = (Snapshot::read(one)?, Snapshot::read(other)?);
    let mut given = other.sections.swap_remove(random.below(other.sections.len()));
    if let Some(section) = one.sections.iter_mut().find(|section| section.tag == given.tag) {
        let index = random.below(section.tables.len());
        let (table, given) = (&mut section.tables[index], &mut given.tables[index].records);
        let is_added = random.chance(0.5);
        table.records.retain(|own| is_added && given.iter().all(|record| record[0] != own[0]));
        table.records.append(given);
        table.sort();
    } else {
        one.sections.push(given);
    }
    Some(one.bytes())
}

/// With libFuzzer's own mutations.
fn mutate_bytes(bytes: &mut Vec<u8>) {
    let (size, most) = (bytes.len(), bytes.len() + 16);
    bytes.resize(most, 0);
    let size = libfuzzer_sys::fuzzer_mutate(bytes, size, most);
    bytes.truncate(size);
}

fn mutate_table(table: &mut Table, random: &mut Random) {
    let Table { fields, records } = table;
    if records.is_empty() {
        return records
            .push(fields.iter().map(|&field| if field == b'p' { random.below(4) as u64 } else { 0 }).collect());
    }
    let (row, field) = (random.below(records.len()), random.below(fields.len()));
    let changed = |word: u64, random: &mut Random| match fields[field] {
        b'p' => changed_plain(word, random),
        _ => changed_real(f64::from_bits(word), random).to_bits(),
    };
    match random.below(16) {
        0 | 1 => drop(records.remove(row)),
        2 => records.truncate(row),
        3 | 4 => {
            let (mut copy, key) = (records[row].clone(), random.below(fields.len().min(3)));
            copy[key] = changed_plain(copy[key], random);
            records.push(copy);
        }
        5 => records[row][field] = records[random.below(records.len())][field],
        6 => {
            let word = changed(records[row][field], random);
            records.iter_mut().for_each(|record| record[field] = word);
        }
        _ => records[row][field] = changed(records[row][field], random),
    }
    table.sort();
}

fn changed_plain(number: u64, random: &mut Random) -> u64 {
    match random.below(6) {
        0 => number.wrapping_add_signed(random.pick(&[-1, 1])),
        1 | 2 => number ^ 1 << random.below(8),
        3 => number ^ 1 << random.below(64),
        4 => random.below(12) as u64,
        _ => random.pick(&PLAIN),
    }
}

fn changed_real(number: f64, random: &mut Random) -> f64 {
    match random.below(6) {
        0 => number + random.between(-10.0, 10.0),
        1 => number * random.pick(&[-1.0, 0.01, 0.5, 2.0, 100.0]),
        2 => f64::from_bits(number.to_bits() ^ 1 << random.below(64)),
        _ => random.pick(&REALS),
    }
}
