//! A snapshot as sections, tables and records, by `docs/snapshots.md`. It checks no value.

/// The fields of each table: `p` is plain, `l` a length and `d` a double.
#[rustfmt::skip]
const SECTIONS: [(&[u8; 4], &[&str]); 5] = [
    (b"WRLD", &[
        "ppp", "ppllllldpppppppllldddddpppllllllp", "ppppllllllldddd", "ppppll", "pppp", "pplllpplpplllp", "ppppd",
    ]),
    (b"DEVC", &["ppppppdddd", "ppp", "pp"]),
    (b"RCTN", &["ppppppddddddddddddddddddddd", "ppp", "pppp", "pp", "pp", "ppp", "pppp"]),
    (b"SENS", &["pppd", "pppppddddddddd", "p", "pd", "pppdddd", "pppddd", "pppppdddddd"]),
    (b"INTR", &[
        "pdddddd", "pd", "pppppddd", "pp", "ppppppppdddddddd", "pppddddddd", "ppp", "ppppd", "ppppppp", "pppppd",
        "ppppp", "pd",
    ]),
];

const VERSION: [u8; 4] = 1_u32.to_le_bytes();

/// The mark, the length and the version.
const HEAD: usize = 20;

/// A word for each field. Lengths and doubles are the bits of an `f64`.
pub type Record = Vec<u64>;

#[derive(Clone)]
pub struct Table {
    pub fields: &'static [u8],
    pub records: Vec<Record>,
}

#[derive(Clone)]
pub struct Section {
    pub tag: [u8; 4],
    pub tables: Vec<Table>,
}

pub struct Snapshot {
    has_doubles: bool,
    pub sections: Vec<Section>,
}

/// Reads `length_bytes`, which follows the heads of the first section and of its first table, and a mask.
pub fn has_doubles(bytes: &[u8]) -> bool {
    bytes.get(HEAD + 16 + 8 + 1) == Some(&8)
}

/// Corrects the length and the checksum.
pub fn seal(bytes: &mut [u8]) {
    let length = bytes.len() as u64;
    if let Some((body, checksum)) = bytes.split_last_chunk_mut().filter(|(body, _)| body.len() >= HEAD) {
        body[8..16].copy_from_slice(&length.to_le_bytes());
        *checksum = crc32fast::hash(body).to_le_bytes();
    }
}

fn take<const N: usize>(bytes: &mut &[u8]) -> Option<[u8; N]> {
    bytes.split_off(..N)?.try_into().ok()
}

fn take_with_length<'a>(bytes: &mut &'a [u8]) -> Option<&'a [u8]> {
    let length = u64::from_le_bytes(take(bytes)?);
    bytes.split_off(..length.try_into().ok()?)
}

fn take_plain(bytes: &mut &[u8]) -> Option<u64> {
    let last = bytes.iter().take(10).position(|&byte| byte < 0x80)?;
    Some(bytes.split_off(..=last)?.iter().rfold(0, |number, &byte| number << 7 | u64::from(byte & 0x7F)))
}

fn put_with_length(out: &mut Vec<u8>, bytes: &[u8]) {
    out.extend((bytes.len() as u64).to_le_bytes());
    out.extend(bytes);
}

fn put_plain(out: &mut Vec<u8>, mut number: u64) {
    while number >= 0x80 {
        out.push(number as u8 | 0x80);
        number >>= 7;
    }
    out.push(number as u8);
}

impl Table {
    fn read(mut bytes: &[u8], fields: &'static [u8], has_doubles: bool) -> Option<Self> {
        let mut records = Vec::new();
        while !bytes.is_empty() {
            let mask = take_plain(&mut bytes)?;
            let field = |(index, field): (usize, &u8)| match field {
                _ if mask >> index & 1 == 0 => Some(0),
                b'p' => take_plain(&mut bytes),
                b'l' if !has_doubles => take(&mut bytes).map(|it| f64::from(f32::from_le_bytes(it)).to_bits()),
                _ => take(&mut bytes).map(u64::from_le_bytes),
            };
            records.push(fields.iter().enumerate().map(field).collect::<Option<_>>()?);
        }
        Some(Self { fields, records })
    }

    fn bytes(&self, has_doubles: bool) -> Vec<u8> {
        let mut out = Vec::new();
        for record in &self.records {
            put_plain(&mut out, record.iter().rfold(0, |mask, &word| mask << 1 | u64::from(word != 0)));
            for (field, &word) in self.fields.iter().zip(record).filter(|&(_, &word)| word != 0) {
                match field {
                    b'p' => put_plain(&mut out, word),
                    b'l' if !has_doubles => out.extend((f64::from_bits(word) as f32).to_le_bytes()),
                    _ => out.extend(word.to_le_bytes()),
                }
            }
        }
        out
    }

    /// Every key is a table's first fields, but for the layer of a sensor.
    pub fn sort(&mut self) {
        let is_of_sensors = self.fields == SECTIONS[0].1[1].as_bytes();
        self.records.sort();
        self.records.sort_by_key(|record| is_of_sensors.then(|| record[12]));
    }
}

impl Snapshot {
    /// It ignores the envelope, and fails if the sections and the tables are not whole.
    pub fn read(whole: &[u8]) -> Option<Self> {
        let (mut bytes, has_doubles) = (whole.get(HEAD..whole.len().checked_sub(4)?)?, has_doubles(whole));
        let mut sections = Vec::new();
        while !bytes.is_empty() {
            let (tag, _version) = (take(&mut bytes)?, take::<4>(&mut bytes)?);
            let (_, tables) = SECTIONS.iter().find(|(known, _)| **known == tag)?;
            let mut body = take_with_length(&mut bytes)?;
            let table =
                |fields: &&'static str| Table::read(take_with_length(&mut body)?, fields.as_bytes(), has_doubles);
            sections.push(Section { tag, tables: tables.iter().map(table).collect::<Option<_>>()? });
        }
        (!sections.is_empty()).then_some(Self { has_doubles, sections })
    }

    pub fn bytes(&self) -> Vec<u8> {
        self.bytes_with([0, 0], |_| {})
    }

    /// `damage` may change the bytes of one table, given by its section and its index, before they are measured.
    pub fn bytes_with(&self, damaged: [usize; 2], damage: fn(&mut Vec<u8>)) -> Vec<u8> {
        let mut out = [&b"PRESENCE"[..], &[0; 8], &VERSION].concat();
        for (number, section) in self.sections.iter().enumerate() {
            let mut body = Vec::new();
            for (index, table) in section.tables.iter().enumerate() {
                let mut bytes = table.bytes(self.has_doubles);
                if damaged == [number, index] {
                    damage(&mut bytes);
                }
                put_with_length(&mut body, &bytes);
            }
            out.extend([section.tag, VERSION].concat());
            put_with_length(&mut out, &body);
        }
        out.extend([0; 4]);
        seal(&mut out);
        out
    }

    /// The ids of the clients of interest management, which no call lists.
    pub fn clients(&self) -> Vec<u64> {
        let sections = self.sections.iter().filter(|section| section.tag == *b"INTR");
        sections.flat_map(|section| &section.tables[4].records).map(|record| record[0]).collect()
    }
}
