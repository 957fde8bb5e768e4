//! Snapshots that are built by hand from `docs/snapshots.md`, and ones that are cut, corrupt or newer.

use super::*;

fn crc32(bytes: &[u8]) -> u32 {
    let step = |crc: u32, _| crc >> 1 ^ if crc & 1 == 1 { 0xEDB8_8320 } else { 0 };
    !bytes.iter().fold(!0, |crc, &byte| (0..8).fold(crc ^ u32::from(byte), step))
}

fn with_length(bytes: &[u8]) -> Vec<u8> {
    [&(bytes.len() as u64).to_le_bytes(), bytes].concat()
}

fn section(tag: &[u8; 4], version: u32, tables: &[Vec<u8>]) -> Vec<u8> {
    let tables: Vec<u8> = tables.iter().flat_map(|table| with_length(table)).collect();
    [&tag[..], &version.to_le_bytes(), &with_length(&tables)].concat()
}

pub fn sealed(version: u32, sections: &[u8]) -> Vec<u8> {
    let body =
        [b"PRESENCE", &(sections.len() as u64 + 24).to_le_bytes()[..], &version.to_le_bytes(), sections].concat();
    [&body[..], &crc32(&body).to_le_bytes()].concat()
}

/// A snapshot with a few bytes changed, under a good checksum.
pub fn damaged(whole: &[u8], random: &mut Random) -> Vec<u8> {
    let mut sections = whole[20..whole.len() - 4].to_vec();
    for _ in 0..random.within(1..4) {
        let (at, any, bit) = (random.below(sections.len()), random.bits() as u8, 1 << random.below(8));
        sections[at] = random.pick(&[0, 1, 0x7F, 0xFF, any, sections[at] ^ bit]);
    }
    sealed(1, &sections)
}

/// A sensor 7 of radius 5 that lingers, and a human 300 who has been outside it for a quarter of a second.
fn tables() -> [Vec<u8>; 7] {
    let world = vec![0b11, 4, 100];
    let sensor = [&[0b1010_0001, 0b1, 7][..], &5_f32.to_le_bytes(), &2_f64.to_le_bytes()].concat();
    let human = [&[0b101, 0xAC, 0x02][..], &6_f32.to_le_bytes()].concat();
    [world, sensor, vec![], vec![], vec![], human, pair(7, 1, 0.25)]
}

fn pair(sensor: u8, state: u8, clock: f64) -> Vec<u8> {
    [&[0b1_1110, sensor, 0xAC, 0x02, state][..], &clock.to_le_bytes()].concat()
}

#[test]
fn a_snapshot_is_the_bytes_that_the_manual_describes() {
    let at = |x: f64| Call::Set(Rows::humans(&[300]).all(X, x));
    let sensor = Call::Set(Rows::sensors(&[7]).all(X, 0.0).all(Radius, 5.0).all(Linger, 2.0));
    let calls = [Call::SetMaxPairs(100), sensor, at(1.0), Call::Tick(1.0), at(6.0), Call::Tick(1.0), Call::Tick(0.25)];
    assert_eq!(played(Config::with_threads(1), &calls).save().unwrap(), sealed(1, &section(b"WRLD", 1, &tables())));
}

/// Gives `test` a way to try a snapshot that must be refused, and proves that the world stays as it was.
fn refusing(test: impl FnOnce(&mut dyn FnMut(&[u8], PresenceStatus, &str))) {
    let [mut world, mut twin] = [0; 2].map(|_| played(Config::with_threads(1), &street(100)[..4]));
    let before = world.state_hash();
    test(&mut |bytes, status, words| {
        assert_refused(world.restore(bytes), status, words);
    });
    assert_eq!((world.state_hash(), world.results()), (before, twin.results()));
    assert_eq!(world.call(&Call::Tick(0.1)), twin.call(&Call::Tick(0.1)));
    assert_eq!(world.results(), twin.results());
}

#[test]
fn a_snapshot_that_is_cut_anywhere_or_runs_on_is_refused() {
    let whole = fixtures::stored("1-f32");
    refusing(|refuse| {
        (0..whole.len()).for_each(|len| refuse(&whole[..len], INVALID, "the snapshot is cut"));
        refuse(&[&whole[..], &[0]].concat(), INVALID, "bytes after its end");
    });
}

#[test]
fn a_snapshot_with_any_bit_flipped_is_refused_and_never_taken_for_a_newer_one() {
    let mut bytes = fixtures::stored("1-f32");
    refusing(|refuse| {
        for bit in 0..8 * bytes.len() {
            bytes[bit / 8] ^= 1 << (bit % 8);
            refuse(&bytes, INVALID, ["is no snapshot", "but it says", "checksum"][(bit / 64).min(2)]);
            bytes[bit / 8] ^= 1 << (bit % 8);
        }
    });
}

#[test]
fn a_newer_snapshot_or_one_of_another_precision_is_refused_as_such() {
    let world = section(b"WRLD", 1, &tables());
    refusing(|refuse| {
        refuse(&sealed(2, &world), PRESENCE_UNSUPPORTED, "version 2, which is newer than this library's 1");
        refuse(&sealed(1, &section(b"WRLD", 9, &[])), PRESENCE_UNSUPPORTED, "world has version 9");
        let further = [world.clone(), section(b"A\n\"\xFF", 1, &[])].concat();
        refuse(&sealed(1, &further), PRESENCE_UNSUPPORTED, r#"section "A\n\"\xff", which needs a newer"#);
        refuse(&fixtures::stored("1-f64"), INVALID, "precision is F64, but the world's is F32");
    });
}

#[test]
fn nonsense_under_a_good_checksum_is_refused_with_its_cause() {
    let world = section(b"WRLD", 1, &tables());
    let [_, sensor, .., human, _] = tables();
    let cases = [
        (0, vec![], "settings"),
        (0, vec![0b11, 5, 100], "settings"),
        (1, [&[0b10_0001, 7][..], &(-1_f32).to_le_bytes()].concat(), "corrupt: radius in row 0 (id 7) is -1.0"),
        (1, [&sensor[..], &sensor].concat(), "sensors are out of order"),
        (1, vec![0b11, 7, 64], "id 7 has the marks 64"),
        (1, vec![0b11, 7, 2], "a pair has sensor 7, which the last tick did not"),
        (1, vec![0x81, 0x20, 7, 0x80, 0x02], "a layer is 256"),
        (1, vec![0x81, 0x40, 7, 3], "sensor 7 cannot have counted 3"),
        (2, vec![0b10, 8], "parts has no owner"),
        (2, vec![0b1010, 7, 9], "corrupt: parts[0].shape is 9"),
        (3, vec![0b10, 7], "vertices has no owner"),
        (4, vec![0b10, 7], "guests has no owner"),
        (5, human[..5].to_vec(), "runs past the end"),
        (5, vec![0x80, 0x80, 0x01], "humans has field 14"),
        (5, [&[1][..], &[0xFF; 9], &[2]].concat(), "over 64 bits"),
        (5, vec![], "a pair has human 300"),
        (6, pair(8, 1, 0.0), "a pair has sensor 8"),
        (6, pair(7, 3, 0.0), "the state 3"),
        (6, pair(7, 2, f64::NAN), "the clock NaN"),
        (6, [pair(7, 1, 1.0), pair(7, 2, 1.0)].concat(), "pairs are out of order, or one is repeated"),
    ];
    refusing(|refuse| {
        for (index, table, words) in cases {
            let mut tables = tables();
            tables[index] = table;
            refuse(&sealed(1, &section(b"WRLD", 1, &tables)), INVALID, words);
        }
        refuse(&sealed(0, &world), INVALID, "version 0");
        refuse(&sealed(1, &[]), INVALID, "no world");
        refuse(&sealed(1, &world.repeat(2)), INVALID, "two worlds");
        refuse(&sealed(1, &section(b"WRLD", 1, &[&tables()[..], &[vec![]]].concat())), INVALID, "more than 7 tables");
    });
}

#[test]
fn random_damage_under_a_good_checksum_is_refused_or_gives_a_world_whose_leaves_match_its_members() {
    let (mut accepted, mut random) = (0, Random::new(1));
    for (name, precision) in [("1-f32", Precision::F32), ("1-f64", Precision::F64)] {
        let whole = fixtures::stored(name);
        for round in 0..10_000 {
            let mut world =
                World::new(Config { precision, keeps_last_tick: round % 2 == 0, ..Config::with_threads(1) });
            if let Err(failure) = world.restore(&damaged(&whole, &mut random)) {
                assert!([INVALID, PRESENCE_UNSUPPORTED].contains(&failure.status), "round {round}: {failure:?}");
                continue;
            }
            accepted += 1;
            let (mut members, again) = (world.stats().members as usize, world.save().unwrap());
            World::new(Config { precision, ..Config::with_threads(1) }).restore(&again).unwrap();
            for call in
                [Call::SetMaxPairs(0), Call::Tick(0.1), Call::Tick(0.1), Call::RemoveUnsetHumans, Call::Tick(0.1)]
            {
                world.call(&call).unwrap_or_else(|failure| panic!("round {round}: {failure:?}"));
                if matches!(call, Call::Tick(_)) {
                    members = members + world.results().enters.len() - world.results().leaves.len();
                }
            }
            assert_eq!(members, 0, "round {round}");
        }
    }
    assert!(accepted > 1000, "only {accepted} were accepted");
}

#[test]
fn a_save_without_room_or_with_a_null_pointer_writes_nothing() {
    let world = played(Config::with_threads(1), &street(100));
    let needed = world.save().unwrap().len();
    let (mut out, mut size, pointer) = (vec![7; needed], 7, world.pointer());
    unsafe {
        let status = presence_save(pointer, out.as_mut_ptr(), needed as u64 - 1, &mut size);
        refused(status, INVALID, &format!("capacity is {}, but the snapshot takes {needed} bytes", needed - 1));
        refused(presence_save(pointer, std::ptr::null_mut(), 9, &mut size), INVALID, "out is NULL");
        refused(presence_save(pointer, out.as_mut_ptr(), 9, std::ptr::null_mut()), INVALID, "size is NULL");
        refused(presence_restore(pointer, std::ptr::null(), 9), INVALID, "data is NULL");
        refused(presence_get_snapshot_size(pointer, std::ptr::null_mut()), INVALID, "out is NULL");
        refused(presence_get_state_hash(std::ptr::null(), &mut size), INVALID, "world is NULL");
    }
    assert_eq!((out, size), (vec![7; needed], 7));
}
