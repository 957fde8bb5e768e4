//! The library's answers to the calls that take a const world.

use presence::*;

use super::{Failure, World, array, checked};
use crate::{Answer, Human, Question, Sensor, Table};

/// What outputs hold beforehand, so that a word that was skipped, or written in excess, shows.
pub(super) const UNWRITTEN: u64 = 0xA5A5_5A5A_A5A5_5A5A;

fn number(call: impl FnOnce(*mut u32) -> PresenceStatus) -> Result<Answer, Failure> {
    let mut number = UNWRITTEN as u32;
    checked(call(&mut number))?;
    Ok(Answer::Number(number))
}

fn words(length: usize, call: impl FnOnce(*mut u64) -> PresenceStatus) -> Result<Vec<u64>, Failure> {
    let mut words = vec![UNWRITTEN; length + 1];
    let outcome = checked(call(if length == 0 { std::ptr::null_mut() } else { words.as_mut_ptr() }));
    assert!(outcome.is_ok() || words.iter().all(|&word| word == UNWRITTEN), "a refused call wrote its output");
    outcome?;
    assert_eq!(words.pop(), Some(UNWRITTEN), "a word past the end of the output was written");
    Ok(words)
}

pub(super) fn list(capacity: u32, call: impl FnOnce(*mut u64, *mut u32) -> PresenceStatus) -> Result<Answer, Failure> {
    let mut total = UNWRITTEN as u32;
    let mut ids = words(capacity as usize, |out| call(out, &mut total))?;
    ids.truncate(total as usize);
    Ok(Answer::List(ids, total as usize))
}

impl World {
    /// What the library says.
    pub fn ask(&self, question: &Question) -> Result<Answer, Failure> {
        let world = self.pointer.cast_const();
        // SAFETY: the world is live, and every output is as long as the other arguments say.
        unsafe {
            match *question {
                Question::Count { sensor } => number(|out| presence_get_count(world, sensor, out)),
                Question::IsInside { sensor, human } => number(|out| presence_is_inside(world, sensor, human, out)),
                Question::Members { sensor, capacity } => {
                    list(capacity, |out, count| presence_copy_members(world, sensor, out, capacity, count))
                }
                Question::SensorsOf { human, capacity } => {
                    list(capacity, |out, count| presence_copy_sensors_of(world, human, out, capacity, count))
                }
                Question::Window { which, first_sensor, sensor_count, first_human, words: width } => {
                    let copy =
                        |out| presence_copy_bits(world, which, first_sensor, sensor_count, first_human, width, out);
                    words(sensor_count as usize * width as usize, copy).map(Answer::Words)
                }
                Question::Matrix { which, ref sensors, ref humans } => {
                    let (rows, columns) = (sensors.len() as u32, humans.len() as u32);
                    let copy = |out| {
                        presence_copy_bits_for_ids(world, which, array(sensors), rows, array(humans), columns, out)
                    };
                    words(sensors.len() * humans.len().div_ceil(64), copy).map(Answer::Words)
                }
                Question::Row { table: Table::Humans, id } => self.human(id).map(Answer::human),
                Question::Row { table: Table::Sensors, id } => self.sensor(id).map(Answer::sensor),
                Question::Ids { table: Table::Humans, capacity } => {
                    list(capacity, |out, count| presence_copy_human_ids(world, out, capacity, count))
                }
                Question::Ids { table: Table::Sensors, capacity } => {
                    list(capacity, |out, count| presence_copy_sensor_ids(world, out, capacity, count))
                }
                Question::Totals => {
                    let stats = self.stats();
                    Ok(Answer::Words(vec![stats.humans.into(), stats.sensors.into(), stats.members]))
                }
            }
        }
    }

    /// `presence_get_human`.
    pub fn human(&self, id: u64) -> Result<Option<Human>, Failure> {
        let blank = PresenceHumanRow { struct_size: size_of::<PresenceHumanRow>() as u32, ..Default::default() };
        let mut row = PresenceHumanRow { exists: 9, x: 9.0, flags: 9, ..blank };
        // SAFETY: the world is live, and `row` is as long as it says.
        checked(unsafe { presence_get_human(self.pointer, id, &mut row) })?;
        if row.exists != 1 {
            assert_eq!(format!("{row:?}"), format!("{blank:?}"), "an unknown human's row is not zero");
            return Ok(None);
        }
        let flags = row.flags.try_into().expect("flags have 32 bits");
        let PresenceHumanRow { x, y, z, access, body_radius, realm, .. } = row;
        let kind = row.kind.try_into().expect("a kind is below 64");
        Ok(Some(Human { position: [x, y, z], access, flags, body_radius, realm, kind }))
    }

    /// `presence_get_sensor`.
    pub fn sensor(&self, id: u64) -> Result<Option<Sensor>, Failure> {
        let blank = PresenceSensorRow { struct_size: size_of::<PresenceSensorRow>() as u32, ..Default::default() };
        let mut row = PresenceSensorRow { exists: 9, x: 9.0, flags: 9, ..blank };
        // SAFETY: the world is live, and `row` is as long as it says.
        checked(unsafe { presence_get_sensor(self.pointer, id, &mut row) })?;
        if row.exists != 1 {
            assert_eq!(format!("{row:?}"), format!("{blank:?}"), "an unknown sensor's row is not zero");
            return Ok(None);
        }
        Ok(Some(Sensor {
            position: [row.x, row.y, row.z],
            flags: row.flags.try_into().expect("flags have 32 bits"),
            radius: row.radius,
            exit_margin: row.exit_margin,
            linger: row.linger,
            allow: row.allow,
            require: row.require,
            deny: row.deny,
            shape: row.shape,
            part_count: row.part_count,
            size: row.size,
            rotation: row.rotation,
            dwell: row.dwell,
            realm: row.realm,
            kinds: row.kinds,
            owner: row.owner,
            offset: row.offset,
        }))
    }
}
