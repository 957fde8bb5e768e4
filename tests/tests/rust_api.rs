//! What only the safe Rust API has: layers, and columns that know their length.

use presence_kernel as kernel;
use presence_kernel::{Bits, Column, ErrorKind, Humans, Ids, Layer, Pair, Sensors, World, WorldDef};
use presence_tests::{Answer, Call, Field, Human, Model, Precision, Question, Results, Rows, Scene, Sensor};
use presence_tests::{Random, Table, Tally, for_each_seed, questions};

fn new_world() -> World {
    World::new(WorldDef::default()).unwrap()
}

fn set(world: &mut World, layer: Layer, rows: &Rows) -> kernel::Result {
    macro_rules! with_columns {
        ($rows:ident: $($field:ident => $setter:ident),*) => {{
            let empty = $rows::new(rows.count).first_id(rows.first_id);
            rows.columns.iter().fold(empty, |rows, (field, column)| match field {
                $(Field::$field => rows.$setter(column.borrowed()),)*
                _ => unreachable!("{field:?}"),
            })
        }};
    }
    match rows.table {
        Table::Humans => {
            let humans = with_columns!(Humans: Ids => ids, X => x, Y => y, Z => z, Access => access, Flags => flags,
                BodyRadius => body_radius, Realm => realm, Kind => kind);
            world.set_humans(&humans)
        }
        Table::Sensors => {
            let sensors = with_columns!(Sensors: Ids => ids, X => x, Y => y, Z => z, Radius => radius, Linger => linger,
                ExitMargin => exit_margin, Allow => allow, Require => require, Deny => deny, Flags => flags,
                Shape => shape, SizeX => size_x, SizeY => size_y, SizeZ => size_z, RotationX => rotation_x,
                RotationY => rotation_y, RotationZ => rotation_z, RotationW => rotation_w, Dwell => dwell,
                Realm => realm, Kinds => kinds, Owner => owner, OffsetX => offset_x, OffsetY => offset_y,
                OffsetZ => offset_z);
            world.set_sensors(layer, &sensors)
        }
    }
}

fn results(world: &World, layer: Layer) -> Results {
    let tick = world.last_tick(layer);
    let leaves = tick.leaves.iter().zip(tick.leave_reasons);
    Results {
        humans_nowhere: tick.humans_nowhere,
        sensors_nowhere: tick.sensors_nowhere,
        sensor_ids: tick.sensor_ids.to_vec(),
        counts: tick.counts.to_vec(),
        enters: tick.enters.iter().map(|pair| (pair.sensor, pair.human)).collect(),
        leaves: leaves.map(|(pair, &reason)| (pair.sensor, pair.human, reason)).collect(),
        changed: tick.changed.to_vec(),
        passes: tick.passes.iter().map(|pair| (pair.sensor, pair.human)).collect(),
    }
}

/// `None` for a question that is not about one layer.
fn ask(world: &World, layer: Layer, question: &Question) -> Option<Answer> {
    let list = |capacity: u32, fill: &dyn Fn(&mut [u64]) -> kernel::Result<usize>| {
        let mut ids = vec![0; capacity as usize];
        let total = fill(&mut ids).unwrap();
        ids.truncate(total);
        Answer::List(ids, total)
    };
    let bits = |which: u32, sensors: Ids<'_>, humans: Ids<'_>| {
        let mut words = vec![!0; (sensors.len() * humans.len().div_ceil(64)) as usize];
        let which = [Bits::Inside, Bits::Entered, Bits::Left][which as usize];
        world.copy_bits(layer, which, sensors, humans, &mut words).unwrap();
        Answer::Words(words)
    };
    Some(match *question {
        Question::Count { sensor } => Answer::Number(world.count(layer, sensor)),
        Question::IsInside { sensor, human } => Answer::Number(world.is_inside(layer, sensor, human).unwrap().into()),
        Question::Members { sensor, capacity } => list(capacity, &|out| world.members(layer, sensor, out)),
        Question::SensorsOf { human, capacity } => list(capacity, &|out| world.sensors_of(layer, human, out)),
        Question::Window { which, first_sensor, sensor_count, first_human, words } => {
            let humans = Ids::Range { first: first_human, count: 64 * u64::from(words) };
            bits(which, Ids::Range { first: first_sensor, count: sensor_count.into() }, humans)
        }
        Question::Matrix { which, ref sensors, ref humans } => bits(which, Ids::List(sensors), Ids::List(humans)),
        Question::Row { table: Table::Humans, id } => Answer::human(world.human(id).map(|row| Human {
            position: row.position,
            access: row.access,
            flags: row.flags,
            body_radius: row.body_radius,
            realm: row.realm,
            kind: row.kind,
        })),
        Question::Row { table: Table::Sensors, id } => Answer::sensor(world.sensor(layer, id).map(|row| Sensor {
            position: row.position,
            radius: row.radius,
            exit_margin: row.exit_margin,
            linger: row.linger,
            allow: row.allow,
            require: row.require,
            deny: row.deny,
            flags: row.flags,
            shape: row.shape,
            size: row.size,
            rotation: row.rotation,
            dwell: row.dwell,
            realm: row.realm,
            kinds: row.kinds,
            owner: row.owner,
            offset: row.offset,
            part_count: row.part_count as u32,
        })),
        Question::Ids { table: Table::Humans, capacity } => list(capacity, &|out| world.human_ids(out)),
        Question::Ids { table: Table::Sensors, capacity } => list(capacity, &|out| world.sensor_ids(layer, out)),
        Question::Totals => return None,
    })
}

const LAYERS: [Layer; 4] = [Layer::HOST, Layer(1), Layer(7), Layer(255)];

/// Makes a change in the world, and in the models that it concerns: all for humans, and one for sensors.
fn change(world: &mut World, models: &mut [Model], index: usize, call: &Call) {
    let (table, succeeded) = match *call {
        Call::Set(ref rows) => (rows.table, set(world, LAYERS[index], rows).is_ok()),
        Call::Remove(table, ref ids) => {
            match table {
                Table::Humans => world.remove_humans(ids),
                Table::Sensors => world.remove_sensors(LAYERS[index], ids),
            }
            (table, true)
        }
        _ => unreachable!("{call:?}"),
    };
    for model in if table == Table::Humans { models } else { &mut models[index..=index] } {
        assert_eq!(model.call(call).is_ok(), succeeded, "{call:?}");
    }
}

#[test]
fn each_layer_equals_its_own_model_and_max_pairs_limits_them_together() {
    let history = |seed: u64, precision| {
        let kernel_precision =
            if precision == Precision::F32 { kernel::Precision::F32 } else { kernel::Precision::F64 };
        let mut world = World::new(WorldDef::default().precision(kernel_precision)).unwrap();
        let mut models = LAYERS.map(|_| Model::new(precision));
        let mut sizes = Random::new(!seed);
        let mut scene = Scene::new(seed, sizes.within(1..400), sizes.within(1..50));
        let mut tally = Tally::default();
        for step in 0..30 {
            for _ in 0..scene.random.below(8) {
                let (index, table) =
                    (scene.random.below(LAYERS.len()), scene.random.pick(&[Table::Humans, Table::Sensors]));
                scene
                    .change(&models[index], table)
                    .iter()
                    .for_each(|call| change(&mut world, &mut models, index, call));
            }
            let dt = scene.dt();
            let needed: u64 = models.iter().map(|model| model.pairs_after(dt)).sum();
            if needed > 1 && scene.random.chance(0.2) {
                world.set_max_pairs(needed - 1);
                assert_eq!(
                    world.tick(dt).err().map(|error| error.kind()),
                    Some(ErrorKind::LimitExceeded),
                    "step {step}"
                );
                tally.refused_ticks += 1;
            } else {
                world.set_max_pairs(needed);
                world.tick(dt).unwrap_or_else(|error| panic!("step {step}: {error}"));
                for model in &mut models {
                    model.call(&Call::Tick(dt)).unwrap();
                    tally.add_tick(model);
                }
            }
            for (layer, model) in LAYERS.into_iter().zip(&models) {
                assert_eq!(results(&world, layer).difference(model.results()), None, "step {step}, {layer:?}");
                for question in questions(&mut scene, model) {
                    if let Some(answer) = ask(&world, layer, &question) {
                        assert_eq!(answer, model.ask(&question), "step {step}, {layer:?}, {question:?}");
                    }
                }
            }
        }
        tally
    };
    for_each_seed(25, history, Tally::assert_everything_happened);
}

#[test]
fn layers_have_their_own_ids_and_results_and_share_the_humans() {
    let mut world = new_world();
    let sensor = |x| Sensors::new(1).first_id(7).x(Column::repeat(x)).radius(Column::repeat(&2.0));
    world.set_sensors(Layer::HOST, &sensor(&0.0)).unwrap();
    world.set_sensors(Layer(1), &sensor(&10.0)).unwrap();
    world.set_humans(&Humans::new(3).x(&[0.0, 9.0, 11.0])).unwrap();
    assert_eq!(world.tick(0.1).unwrap().enters, [Pair { sensor: 7, human: 0 }]);
    assert_eq!(results(&world, Layer(1)).enters, [(7, 1), (7, 2)]);
    assert_eq!(results(&world, Layer(2)), Results::default());

    world.remove_sensors(Layer::HOST, &[7]);
    world.remove_humans(&[2]);
    world.tick(0.1).unwrap();
    assert_eq!(results(&world, Layer::HOST).leaves, [(7, 0, kernel::left::SENSOR_REMOVED)]);
    assert_eq!(results(&world, Layer(1)).leaves, [(7, 2, kernel::left::HUMAN_REMOVED)]);
    assert_eq!((world.count(Layer::HOST, 7), world.count(Layer(1), 7)), (0, 1));
}

#[test]
fn a_field_column_reads_unaligned_values_out_of_records() {
    let record = |id: u16, x: f64, access: u8| -> [u8; 11] {
        [&[access][..], &x.to_ne_bytes(), &id.to_ne_bytes()].concat().try_into().unwrap()
    };
    let records = [record(300, 1.5, 4), record(2, -8.0, 255)];
    let rows = Humans::new(2).access(Column::field::<u8, _>(&records, 0)).x(Column::field::<f64, _>(&records, 1));
    let mut world = new_world();
    world.set_humans(&rows.ids(Column::field::<u16, _>(&records, 9))).unwrap();
    let read = |id| world.human(id).map(|human| (human.position, human.access));
    assert_eq!([read(300), read(2), read(0)], [Some(([1.5, 0.0, 0.0], 4)), Some(([-8.0, 0.0, 0.0], 255)), None]);
}

#[test]
#[should_panic(expected = "offset 9 is outside the row")]
fn a_field_that_sticks_out_of_its_record_panics() {
    Column::field::<f32, _>(&[[0.0_f32; 3]], 9);
}

#[test]
fn a_column_that_is_too_short_is_refused_by_name_and_adds_no_row() {
    let mut world = new_world();
    for table in [Table::Humans, Table::Sensors] {
        for &field in table.fields().iter().chain(&[Field::Ids]) {
            let mut rows = Rows::range(table, 0, 3);
            if Field::ROTATION.contains(&field) {
                rows = rows.with_each(Field::ROTATION, &[[1.0; 4]; 3]);
            }
            let error = set(&mut world, Layer::HOST, &rows.with(field, [0_u8, 1])).unwrap_err();
            assert_eq!(error.kind(), ErrorKind::InvalidArgument);
            assert_eq!(error.to_string(), format!("{} has 2 rows, but count is 3", field.name()));
        }
    }
    assert!(world.set_humans(&Humans::new(2).positions(&[[0.0_f32; 3]])).is_err());
    assert_eq!((world.stats().humans, world.stats().sensors), (0, 0));
}

#[test]
fn too_many_rows_are_refused_before_any_is_looked_at() {
    // Repeated columns are as long as any count, and shapes and rotations are judged row by row.
    let (mut world, one, rows) = (new_world(), Column::repeat(&1_u8), Sensors::new(usize::MAX));
    let turned = rows.rotation_x(one).rotation_y(one).rotation_z(one).rotation_w(one);
    let boxes = rows.shape(one).size_x(one).size_y(one).size_z(one);
    for rows in [turned, boxes] {
        let error = world.set_sensors(Layer::HOST, &rows).unwrap_err();
        assert_eq!(error.kind(), ErrorKind::LimitExceeded);
        assert_eq!(error.to_string(), format!("count is {}, but the most rows in a call is 268435456", usize::MAX));
    }
}

#[test]
fn more_than_max_rows_is_over_the_limit() {
    let (mut world, too_many) = (new_world(), kernel::MAX_ROWS + 1);
    let outcomes = [
        world.set_humans(&Humans::new(too_many)),
        world.set_sensors(Layer::HOST, &Sensors::new(too_many)),
        world.reserve(too_many, 0),
        world.reserve(0, usize::MAX),
    ];
    assert_eq!(outcomes.map(|outcome| outcome.map_err(|error| error.kind())), [Err(ErrorKind::LimitExceeded); 4]);
}

#[test]
fn a_bit_matrix_of_the_wrong_length_is_refused_and_not_written() {
    for length in [3, 5] {
        let (sensors, humans, mut out) = (Ids::List(&[1, 2]), Ids::Range { first: 0, count: 65 }, vec![7; length]);
        let error = new_world().copy_bits(Layer::HOST, Bits::Inside, sensors, humans, &mut out).unwrap_err();
        assert_eq!((error.kind(), out), (ErrorKind::InvalidArgument, vec![7; length]));
    }
}

#[test]
fn a_call_that_would_pass_the_rows_of_a_world_is_refused_before_it_allocates() {
    let mut world = new_world();
    world.set_humans(&Humans::new(1)).unwrap();
    let before = world.stats().memory_bytes;
    let error = world.set_humans(&Humans::new(kernel::MAX_ROWS).first_id(1)).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::LimitExceeded);
    assert_eq!(error.to_string(), "count is 268435456: that would make 268435457 rows, of at most 268435456");
    assert_eq!((world.stats().humans, world.stats().memory_bytes), (1, before));
}
