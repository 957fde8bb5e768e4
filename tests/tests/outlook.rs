//! What `tick_with` shows of a tick before it happens must be what the world says after it.

use presence_kernel::toolkit::Outlook;
use presence_kernel::{Column, Filter, Hit, Humans, Layer, Pair, Queries, Result, Sensors, Shape, World, WorldDef};
use presence_tests::Random;

const LAYER: Layer = Layer(9);
const HUMANS: u64 = 300;

/// Moves, changes and removes some of everything. Gives the humans that the last tick knew, and that it removed.
fn stir(world: &mut World, random: &mut Random) -> Vec<u64> {
    let removed: Vec<u64> = (0..HUMANS).filter(|&id| random.chance(0.02) && world.human(id).is_some()).collect();
    world.remove_humans(&removed);
    world.remove_sensors(LAYER, &[random.below(40) as u64]);
    for _ in 0..60 {
        let (id, at) = (random.below(HUMANS as usize) as u64, [[0; 3].map(|_| random.below(40) as f32)]);
        let ([access, kind, realm], body) =
            ([0; 3].map(|_| [random.pick(&[0, 0, 1_u8])]), [random.pick(&[0.0, 0.0, 2.0])]);
        let flags = [random.pick(&[0, 0, 0, Humans::DISABLED])];
        let human = Humans::new(1).first_id(id).positions(&at).access(&access).kind(&kind).realm(&realm);
        world.set_humans(&human.body_radius(&body).flags(&flags)).unwrap();
        if id < 40 {
            let (layer, shape) = (random.pick(&[Layer::HOST, LAYER]), [random.pick(&[Shape::SPHERE, Shape::CAPSULE])]);
            let sensor = Sensors::new(1).first_id(id).positions(&at).radius(&[9.0]).shape(&shape).size_y(&[5.0]);
            world.set_sensors(layer, &sensor.deny(&access).realm(&realm).flags(&flags)).unwrap();
        }
    }
    removed
}

#[derive(Debug, Default, PartialEq)]
struct Seen {
    enters: Vec<Pair>,
    leaves: Vec<Pair>,
    /// Each sensor with events, with its counts before and after.
    counts: Vec<(u64, u32, u32)>,
    removed: Vec<u64>,
    /// Each with whether a sensor of the layer has it.
    hits: Vec<(Hit, bool)>,
}

fn look(outlook: &mut Outlook<'_>, centre: [f64; 3]) -> Result<Seen> {
    let (mut seen, filter) = (Seen::default(), Filter::default().inclusive(true).kinds(1).deny(1));
    outlook.for_each_change(LAYER, |change| {
        let pair = |human| Pair { sensor: change.sensor, human };
        seen.enters.extend(change.enters().map(pair));
        seen.leaves.extend(change.leaves().map(pair));
        assert!(!change.was_removed || change.leaves().len() == change.before as usize);
        seen.counts.push((change.sensor, change.before, change.after));
        Ok(())
    })?;
    outlook.find(centre, 15.0, filter, |found| {
        assert_eq!(outlook.human(found.human).map(|it| (it.position, it.kind)), Some((found.position, found.kind)));
        let hit = Hit { human: found.human, distance_squared: found.distance_squared };
        seen.hits.push((hit, outlook.is_covered(LAYER, found)));
    });
    seen.removed.extend(outlook.removed_humans());
    (0..HUMANS).for_each(|id| assert_eq!(outlook.was_removed(id), seen.removed.contains(&id)));
    [&mut seen.enters, &mut seen.leaves].into_iter().for_each(|pairs| pairs.sort());
    seen.removed.sort();
    seen.hits.sort_by_key(|hit| hit.0.human);
    let mut among = Vec::new();
    outlook.find_among(centre, 15.0, filter, &Vec::from_iter(0..HUMANS + 9), |human| among.push(human));
    assert_eq!(among, Vec::from_iter(seen.hits.iter().map(|hit| hit.0.human)));
    Ok(seen)
}

fn hits(world: &World, centre: [f64; 3]) -> Vec<(Hit, bool)> {
    let (mut starts, mut hits, centres, one) =
        ([0; 2], [Hit::default(); HUMANS as usize], [centre], Column::repeat(&1_u8));
    let query = Queries::new(1).positions(&centres).radius(&[15.0]).flags(one).kinds(one).deny(one);
    let count = world.find_humans_batch(&query, &mut starts, &mut hits).unwrap() as usize;
    hits[..count].iter().map(|&hit| (hit, world.sensors_of(LAYER, hit.human, &mut []).unwrap() > 0)).collect()
}

#[test]
fn an_outlook_shows_the_coming_tick_and_can_keep_it_from_happening() {
    let (mut world, mut random, mut totals) = (World::new(WorldDef::default()).unwrap(), Random::new(1), [0; 4]);
    let refusal = world.tick(-1.0).unwrap_err();
    for step in 0..300 {
        // Every fifth tick is idle.
        let removed = if step % 5 == 4 { vec![] } else { stir(&mut world, &mut random) };
        let before: Vec<u32> = (0..40).map(|id| world.count(LAYER, id)).collect();
        if random.chance(0.3) {
            let state = |world: &World| (world.state_hash(), format!("{:?}", world.last_tick(LAYER)));
            let unchanged = state(&world);
            assert_eq!(world.tick_with(0.1, |_| Err(refusal.clone())).err().as_ref(), Some(&refusal));
            assert_eq!(state(&world), unchanged);
        }
        let (centre, mut seen) = ([0; 3].map(|_| random.below(40) as f64), Seen::default());
        world.tick_with(0.1, |outlook| look(outlook, centre).map(|found| seen = found)).unwrap();

        let tick = world.last_tick(LAYER);
        let busy = (0..40).filter(|&id| tick.enters.iter().chain(tick.leaves).any(|pair| pair.sensor == id));
        let counts = busy.map(|id| (id, before[id as usize], world.count(LAYER, id))).collect();
        let (enters, leaves) = (tick.enters.to_vec(), tick.leaves.to_vec());
        assert_eq!(seen, Seen { enters, leaves, counts, removed, hits: hits(&world, centre) }, "step {step}");
        let covered = seen.hits.iter().filter(|hit| hit.1).count();
        let found = [seen.counts.len(), seen.removed.len(), covered, seen.hits.len() - covered];
        totals.iter_mut().zip(found).for_each(|(total, found)| *total += found);
    }
    assert!(totals.iter().all(|&total| total > 300), "{totals:?}");
}
