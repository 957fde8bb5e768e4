//! Both ways to copy bits. An element of throughput is a word written or a bit set.
//!
//! The cases vary one thing at a time: the words, the bits, and the members that lie outside the request. The last of
//! those should cost nothing. The form with ids must also read its lists.

use std::hint::black_box;
use std::time::Duration;

use criterion::{Criterion, Throughput};
use presence::{PRESENCE_BITS_ENTERED, PRESENCE_BITS_INSIDE};
use presence_bench::driver::{Rows, SensorValues, Settings, World};
use presence_bench::scene::{DT, scatter};

/// A row of sensors that do not touch, and a request for all of them against some of the humans.
#[derive(Clone, Copy)]
struct Case {
    sensors: u32,
    humans: u32,
    /// One human in this many is inside a sensor. The sensors take turns.
    one_in: u32,
    /// The humans in the request, from the middle of all. A multiple of 64 and of `one_in`.
    asked: u32,
}

const USUAL: Case = Case { sensors: 16, humans: 65_536, one_in: 64, asked: 65_536 };

const CASES: [Case; 7] = [
    USUAL,
    Case { sensors: 128, ..USUAL },
    Case { sensors: 1024, ..USUAL },
    Case { one_in: 8, ..USUAL },
    Case { one_in: 1, ..USUAL },
    Case { sensors: 1, humans: 1024, one_in: 1, asked: 64 },
    Case { sensors: 1, humans: 1_048_576, one_in: 1, asked: 64 },
];

#[derive(Clone, Copy)]
enum Form {
    /// `presence_copy_bits`, in a world whose ids count from 0.
    Window,
    /// `presence_copy_bits_for_ids`, in a world whose ids are sparse and in no order.
    Ids,
}

/// A world after its first tick, in which every member has just entered.
struct Request {
    form: Form,
    world: World,
    sensors: Vec<u64>,
    humans: Vec<u64>,
    out: Vec<u64>,
}

pub fn both_forms(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("bits");
    group.sample_size(20).warm_up_time(Duration::from_millis(500)).measurement_time(Duration::from_secs(2));
    for (form_name, form) in [("window", Form::Window), ("ids", Form::Ids)] {
        for (which_name, which) in [("inside", PRESENCE_BITS_INSIDE), ("entered", PRESENCE_BITS_ENTERED)] {
            for case in CASES {
                let (words, bits, members) = (case.words(), case.asked / case.one_in, case.humans / case.one_in);
                let name = format!("{form_name}/{which_name}/{words} words, {bits} bits, {members} members");
                let mut request = None;
                group.throughput(Throughput::Elements((words + bits).into())).bench_function(name, |bencher| {
                    let request = request.get_or_insert_with(|| Request::new(case, form));
                    bencher.iter(|| request.copy(which));
                    assert_eq!(request.out.iter().map(|word| word.count_ones()).sum::<u32>(), bits);
                });
            }
        }
    }
    group.finish();
}

impl Case {
    fn words(self) -> u32 {
        self.sensors * (self.asked / 64)
    }
}

impl Request {
    fn new(case: Case, form: Form) -> Self {
        let ids = |count: u32| -> Vec<u64> {
            (0..count.into()).map(|row| if matches!(form, Form::Ids) { scatter(row) } else { row }).collect()
        };
        let (sensors, humans) = (ids(case.sensors), ids(case.humans));
        let centres: Vec<_> = (0..case.sensors).map(|row| [10.0 * row as f32, 0.0, 0.0]).collect();
        let place = |row: u32| {
            let [x, y, _] = centres[(row / case.one_in % case.sensors) as usize];
            [x + row as f32 / case.humans as f32, y, if row.is_multiple_of(case.one_in) { 0.0 } else { 5.0 }]
        };
        let positions: Vec<_> = (0..case.humans).map(place).collect();
        let (radii, allow) = (vec![2.0; sensors.len()], vec![0; sensors.len()]);
        let values = SensorValues { radii: &radii, allow: &allow, exit_margin: 0.0, linger: 0.0, flags: 0 };

        let mut world = World::new(Settings::default()).unwrap();
        world.set_sensors(Rows { ids: Some(&sensors), positions: &centres }, Some(&values)).unwrap();
        world.set_humans(Rows { ids: Some(&humans), positions: &positions }, None).unwrap();
        world.tick(DT).unwrap();

        let humans = humans[(case.humans - case.asked) as usize / 2..][..case.asked as usize].to_vec();
        Self { form, world, sensors, humans, out: vec![0; case.words() as usize] }
    }

    fn copy(&mut self, which: u32) {
        let out = black_box(self.out.as_mut_slice());
        match self.form {
            Form::Window => self.world.copy_bits(which, 0, self.humans[0], self.humans.len() as u32 / 64, out),
            Form::Ids => self.world.copy_bits_for_ids(which, &self.sensors, &self.humans, out),
        }
        .unwrap();
    }
}
