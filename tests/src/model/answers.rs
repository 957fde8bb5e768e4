//! The model's answers to the calls that take a const world.

use presence::{PRESENCE_BITS_ENTERED, PRESENCE_BITS_INSIDE, PRESENCE_BITS_LEFT};

use super::Model;
use super::tick::Member;
use crate::{Answer, Question, Table};

pub(super) fn list(mut ids: Vec<u64>, capacity: u32) -> Answer {
    let total = ids.len();
    ids.truncate(capacity as usize);
    Answer::List(ids, total)
}

/// `count` consecutive ids. Those past the last id are `None`.
fn range(first: u64, count: u64) -> Vec<Option<u64>> {
    (0..count).map(|offset| first.checked_add(offset)).collect()
}

impl Model {
    /// What the library must say.
    pub fn ask(&self, question: &Question) -> Answer {
        match *question {
            Question::Count { sensor } => Answer::Number(self.count(sensor)),
            Question::IsInside { sensor, human } => Answer::Number(self.is_inside(sensor, human).into()),
            Question::Members { sensor, capacity } => list(self.humans_of(PRESENCE_BITS_INSIDE, sensor), capacity),
            Question::SensorsOf { human, capacity } => {
                let sensors = self.last.sensors.iter().filter(|(_, membership)| contains(&membership.members, human));
                list(sensors.map(|(&sensor, _)| sensor).collect(), capacity)
            }
            Question::Window { which, first_sensor, sensor_count, first_human, words } => {
                self.bits(which, &range(first_sensor, sensor_count.into()), &range(first_human, 64 * u64::from(words)))
            }
            Question::Matrix { which, ref sensors, ref humans } => {
                let listed = |ids: &[u64]| ids.iter().copied().map(Some).collect::<Vec<_>>();
                self.bits(which, &listed(sensors), &listed(humans))
            }
            Question::Row { table: Table::Humans, id } => Answer::human(self.human(id)),
            Question::Row { table: Table::Sensors, id } => Answer::sensor(self.sensor(id)),
            Question::Ids { table, capacity } => list(self.ids(table), capacity),
            Question::Totals => {
                let members = self.last.sensors.values().map(|membership| membership.members.len()).sum();
                Answer::Words([self.humans.len(), self.sensors.len(), members].map(|total| total as u64).into())
            }
        }
    }

    /// The humans that have a bit in a sensor's row of one of the three bit matrices, ascending.
    pub fn humans_of(&self, which: u32, sensor: u64) -> Vec<u64> {
        let (enters, leaves) = (&self.last.results.enters, &self.last.results.leaves);
        match which {
            PRESENCE_BITS_INSIDE => self.members(sensor).iter().map(|member| member.human).collect(),
            PRESENCE_BITS_ENTERED => {
                let rest = &enters[enters.partition_point(|enter| enter.0 < sensor)..];
                rest.iter().take_while(|enter| enter.0 == sensor).map(|enter| enter.1).collect()
            }
            PRESENCE_BITS_LEFT => {
                let rest = &leaves[leaves.partition_point(|leave| leave.0 < sensor)..];
                rest.iter().take_while(|leave| leave.0 == sensor).map(|leave| leave.1).collect()
            }
            _ => panic!("{which} is no bit matrix"),
        }
    }

    pub(super) fn count(&self, sensor: u64) -> u32 {
        self.last.sensors.get(&sensor).map_or(0, |membership| membership.count)
    }

    fn members(&self, sensor: u64) -> &[Member] {
        self.last.sensors.get(&sensor).map_or(&[], |membership| &membership.members)
    }

    fn is_inside(&self, sensor: u64, human: u64) -> bool {
        contains(self.members(sensor), human)
    }

    fn bits(&self, which: u32, sensors: &[Option<u64>], humans: &[Option<u64>]) -> Answer {
        let mut words = Vec::new();
        for sensor in sensors {
            let set = sensor.map(|sensor| self.humans_of(which, sensor)).unwrap_or_default();
            let bit = |human: &Option<u64>| u64::from(human.is_some_and(|human| set.binary_search(&human).is_ok()));
            words.extend(humans.chunks(64).map(|word| word.iter().rev().fold(0, |bits, human| bits << 1 | bit(human))));
        }
        Answer::Words(words)
    }
}

fn contains(members: &[Member], human: u64) -> bool {
    members.binary_search_by_key(&human, |member| member.human).is_ok()
}
