//! Random questions of every kind, aimed where a world has something to say.

use presence::{PRESENCE_BITS_ENTERED, PRESENCE_BITS_INSIDE, PRESENCE_BITS_LEFT};

use super::Scene;
use crate::{Model, Question, Random, Table};

const MATRICES: [u32; 3] = [PRESENCE_BITS_INSIDE, PRESENCE_BITS_ENTERED, PRESENCE_BITS_LEFT];

/// The most bits in one question's matrix.
const MOST_BITS: usize = 20_000;

/// A sensor and a human: mostly a pair that has its bit set in matrix `which`, and now and then an unknown id.
pub(super) fn pair(scene: &mut Scene, model: &Model, which: u32) -> (u64, u64) {
    let (random, results) = (&mut scene.random, model.results());
    let (sensor, human) = (random.pick(&scene.sensor_ids), random.pick(&scene.human_ids));
    match (random.below(12), which) {
        (0, _) => (random.bits(), human),
        (1, _) => (sensor, random.bits()),
        (2 | 3, _) => (sensor, human),
        (_, PRESENCE_BITS_ENTERED) if !results.enters.is_empty() => random.pick(&results.enters),
        (_, PRESENCE_BITS_LEFT) if !results.leaves.is_empty() => {
            let (sensor, human, _) = random.pick(&results.leaves);
            (sensor, human)
        }
        _ => match model.humans_of(PRESENCE_BITS_INSIDE, sensor).as_slice() {
            [] => (sensor, human),
            members => (sensor, random.pick(members)),
        },
    }
}

/// Room for nothing, for part of a list, or for all of it.
pub(super) fn capacity(random: &mut Random, most: usize) -> u32 {
    random.pick(&[0, 1, 3, most / 2, most, most, most + 2]) as u32
}

/// At most `most` of `ids`, from a random place on.
fn run(random: &mut Random, ids: &[u64], most: usize) -> Vec<u64> {
    let length = ids.len().min(most);
    ids[random.below(ids.len() - length + 1)..][..length].to_vec()
}

fn window(scene: &mut Scene, model: &Model, which: u32) -> Question {
    let (sensor, human) = pair(scene, model, which);
    let random = &mut scene.random;
    let (sensor_count, words) = random.pick(&[(1, 1), (3, 2), (9, 5), (70, 1), (2, 70), (0, 2), (2, 0)]);
    let first_sensor = sensor.saturating_sub(random.below(sensor_count.max(1)) as u64);
    let first_human = human.saturating_sub(random.below(64 * words + 1) as u64);
    Question::Window { which, first_sensor, sensor_count: sensor_count as u32, first_human, words: words as u32 }
}

/// Some pairs with their neighbours in the host's order, which in a small scene are all rows. Ids may come twice.
fn matrix(scene: &mut Scene, model: &Model, which: u32) -> Question {
    let aimed = scene.random.below(8);
    let (mut sensors, mut humans): (Vec<_>, Vec<_>) = (0..aimed).map(|_| pair(scene, model, which)).unzip();
    let random = &mut scene.random;
    let most_sensors = random.pick(&[0, 4, 40, 400]);
    sensors.extend(run(random, &scene.sensor_ids, most_sensors));
    let most_humans = if random.chance(0.1) { 0 } else { MOST_BITS / sensors.len().max(1) };
    humans.extend(run(random, &scene.human_ids, most_humans));
    match random.below(3) {
        0 => [&mut sensors, &mut humans].into_iter().for_each(|ids| random.shuffle(ids)),
        1 => [&mut sensors, &mut humans].into_iter().for_each(|ids| ids.sort_unstable()),
        _ => {}
    }
    Question::Matrix { which, sensors, humans }
}

/// At least one question of each kind.
pub fn questions(scene: &mut Scene, model: &Model) -> Vec<Question> {
    let mut questions = vec![Question::Totals];
    for which in MATRICES {
        questions.extend([window(scene, model, which), matrix(scene, model, which)]);
        let (sensor, human) = pair(scene, model, which);
        let (random, humans, sensors) = (&mut scene.random, scene.human_ids.len(), scene.sensor_ids.len());
        questions.extend([
            Question::Count { sensor },
            Question::IsInside { sensor, human },
            Question::Members { sensor, capacity: capacity(random, humans) },
            Question::SensorsOf { human, capacity: capacity(random, sensors) },
            Question::Row { table: Table::Humans, id: human },
            Question::Row { table: Table::Sensors, id: sensor },
        ]);
    }
    for table in [Table::Humans, Table::Sensors] {
        let most = scene.ids(table).len();
        questions.push(Question::Ids { table, capacity: capacity(&mut scene.random, most) });
    }
    questions
}
