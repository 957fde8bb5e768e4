//! The calls that read a world.

use presence::{PRESENCE_BITS_ENTERED, PRESENCE_BITS_INSIDE, PRESENCE_BITS_LEFT};
use presence_tests::Table::{Humans, Sensors};
use presence_tests::{Filter, Query, Question};

use crate::choices::Choices;

impl Choices<'_> {
    pub fn question(&mut self) -> Question {
        let (sensor, human) = (self.id(Sensors), self.id(Humans));
        let which = self.pick(&[PRESENCE_BITS_INSIDE, PRESENCE_BITS_ENTERED, PRESENCE_BITS_LEFT]);
        match self.below(10) {
            0 => Question::Count { sensor },
            1 => Question::IsInside { sensor, human },
            2 => Question::Members { sensor, capacity: self.capacity() },
            3 => Question::SensorsOf { human, capacity: self.capacity() },
            4 => {
                let (sensor_count, words) = self.pick(&[(1, 1), (4, 2), (9, 5), (70, 1), (0, 2), (2, 0)]);
                let first_human = human.wrapping_sub(self.pick(&[0, 1, 63, 64]));
                Question::Window { which, first_sensor: sensor, sensor_count, first_human, words }
            }
            5 => Question::Matrix { which, sensors: self.list(5, |it| it.id(Sensors)), humans: self.ids(Humans) },
            6 => Question::Row { table: Humans, id: human },
            7 => Question::Row { table: Sensors, id: sensor },
            8 => Question::Ids { table: self.pick(&[Humans, Sensors]), capacity: self.capacity() },
            _ => Question::Totals,
        }
    }

    pub fn query(&mut self) -> Query {
        let capacity = self.capacity();
        match self.below(4) {
            0 => Query::Humans { parts: self.shapes(), filter: self.filter(), capacity },
            1 => Query::Sensors { point: self.point(), realm: self.realm(), capacity },
            2 => Query::Nearest { point: self.point(), radius: self.length(), filter: self.filter(), k: capacity },
            _ => Query::Batch { rows: self.batch(), capacity: capacity.into() },
        }
    }

    fn capacity(&mut self) -> u32 {
        self.pick(&[300, 0, 1, 2, 5, 70])
    }

    fn filter(&mut self) -> Option<Filter> {
        self.one_in(2).then(|| {
            let [kinds, allow, require, deny] = [(); 4].map(|()| if self.one_in(3) { self.mask() } else { 0 });
            Filter { inclusive: self.one_in(2), realm: self.realm(), kinds, allow, require, deny }
        })
    }
}
