//! The game systems together in one world: their ids, their memory, their snapshots and the floating-point mode.

use presence_tests::folders::in_project;

use super::*;
use crate::allocator::with_hook;
use crate::damage::{damaged, sealed};
use crate::fixtures::stored;
use crate::steps::{Step, resolve, tick};
use crate::{every_client, every_system};

/// The lists of the devices, the reactions, the senses and interest management, as text.
fn lists(world: &World) -> [String; 4] {
    let [devices, reactions, senses] = every_system::lists(world);
    [devices, reactions, senses, every_client::lists(world)]
}

/// Makes some calls, and gives the lists and the hash after each.
fn trace(world: &World, steps: &[Step]) -> Vec<([String; 4], u64)> {
    let take = |step: &Step| checked(step(world.pointer())).map(|()| (lists(world), world.state_hash())).unwrap();
    steps.iter().map(take).collect()
}

/// Calls that use all of some systems, at any size. Those of size 4 made the stored snapshots of this name.
#[derive(Clone, Copy)]
struct Story {
    name: &'static str,
    history: fn(u64) -> Vec<Step>,
    sequel: fn(u64) -> Vec<Step>,
}

const TRIGGERS: Story = Story { name: "1-systems", history: every_system::history, sequel: every_system::sequel };
const SERVER: Story = Story { name: "1-interest", history: every_client::history, sequel: every_client::sequel };
const STORIES: [Story; 2] = [TRIGGERS, SERVER];

impl Story {
    fn whole(self, count: u64) -> Vec<Step> {
        (self.history)(count).into_iter().chain((self.sequel)(count)).collect()
    }
}

fn world_after(config: Config, steps: &[Step]) -> World {
    let world = World::new(config);
    trace(&world, steps);
    world
}

#[test]
fn each_system_finds_the_same_alone_as_beside_the_others_with_the_same_ids() {
    // The steps that build the host's sensors, the devices, the reactions and the senses.
    let (builders, steps) = ([0..1, 1..4, 4..8, 8..11], TRIGGERS.whole(40));
    let run = |kept: Option<usize>| {
        let mut world = World::new(Config::with_threads(1));
        let is_left_out = |index: usize| kept.is_some_and(|kept| index < 11 && !builders[kept].contains(&index));
        let mut found = [const { Vec::new() }; 4];
        for (_, step) in steps.iter().enumerate().filter(|&(index, _)| !is_left_out(index)) {
            // A call on a row that was left out is refused.
            assert!(step(world.pointer()) == PRESENCE_OK || kept.is_some());
            world.fetch_last_tick().unwrap();
            let own = [format!("{:?}", world.results())].into_iter().chain(lists(&world));
            found.iter_mut().zip(own).for_each(|(found, own)| found.push(own));
        }
        found.map(|found| found[found.len() + 11 - steps.len()..].to_vec())
    };
    for (system, together) in run(None).into_iter().enumerate() {
        assert!(together.windows(2).filter(|pair| pair[0] != pair[1]).count() >= 3, "{system} had little to tell");
        assert_eq!(run(Some(system))[system], together, "{system}");
    }
}

#[test]
fn interest_management_finds_the_same_beside_sensors_of_any_system() {
    let run = |others: &[Step]| {
        let trace = trace(&world_after(Config::with_threads(1), others), &SERVER.whole(40));
        Vec::from_iter(trace.into_iter().map(|([.., interest], _)| interest))
    };
    let alone = run(&[]);
    assert_eq!(alone.windows(2).filter(|pair| pair[0] != pair[1]).count(), 13, "each tick has other lists");
    // All the rows of the other story, but not its veto.
    assert_eq!(run(&every_system::history(40)[..10]), alone);
}

#[test]
fn any_allocation_may_fail_in_a_system_and_nothing_is_lost() {
    alone(|| {
        refuse_each_allocation(TRIGGERS, [8, 24]);
        refuse_each_allocation(SERVER, [4, 8]);
    });
}

/// A world of the first size takes a copy and a snapshot of one of the second.
fn refuse_each_allocation(story @ Story { history, sequel, .. }: Story, [small, large]: [u64; 2]) {
    with_hook(|heap| {
        let config = Config::with_threads(1);
        let snapshot = world_after(config, &history(large)).save().unwrap();
        let source = std::rc::Rc::new(world_after(config, &history(large)));
        let mut steps = story.whole(small);
        steps.push(Box::new(move |world| unsafe { presence_world_copy(world, source.pointer()) }));
        steps.extend(sequel(large));
        steps.push(Box::new(move |world| unsafe { presence_restore(world, snapshot.as_ptr(), snapshot.len() as u64) }));
        steps.push(Box::new(|world| unsafe { presence_save(world, [0; 20_000].as_mut_ptr(), 20_000, &mut 0) }));
        steps.extend(sequel(large));
        let expected = trace(&World::new(config), &steps);
        let blocks = heap.blocks();

        for allowed in 0.. {
            let world = World::new(config);
            let mut before = (lists(&world), world.state_hash());
            heap.refuse_after(allowed);
            for (index, (step, expected)) in steps.iter().zip(&expected).enumerate() {
                if let Err(failure) = checked(step(world.pointer())) {
                    assert_eq!(failure.status, PRESENCE_OUT_OF_MEMORY, "{failure:?}");
                    assert_eq!((lists(&world), world.state_hash()), before, "allocation {allowed}, step {index}");
                    checked(step(world.pointer())).unwrap();
                }
                before = (lists(&world), world.state_hash());
                assert_eq!(&before, expected, "allocation {allowed}, step {index}");
            }
            drop(world);
            assert_eq!(heap.blocks(), blocks, "memory leaked");
            if !heap.has_refused() {
                return assert!(allowed > 500, "{allowed}");
            }
        }
    });
}

#[test]
fn all_of_the_systems_memory_comes_from_the_hook_and_is_in_the_statistics() {
    with_hook(|heap| {
        for (story, resolving) in [(TRIGGERS, 5), (SERVER, 0)] {
            let (world, steps) = (World::new(Config::with_threads(1)), story.whole(2000));
            let elsewhere: usize = steps
                .iter()
                .map(|step| presence_tests::allocator::allocations_in(|| assert_eq!(step(world.pointer()), 0)))
                .sum();
            assert_eq!(elsewhere, resolving, "only the steps that resolve allocate, for their own vetoes");
            let unseen = heap.bytes() - world.stats().memory_bytes as usize;
            assert!(unseen < 20_000, "{unseen} of {} bytes", heap.bytes());
        }
    });
}

#[test]
fn the_stored_systems_open_whole_and_go_on_as_the_calls_that_made_them_would() {
    let hashes = std::fs::read_to_string(in_project("tests/snapshots/hashes.txt")).unwrap();
    let precisions = [("f32", Precision::F32), ("f64", Precision::F64)];
    for (story, (suffix, precision)) in STORIES.into_iter().flat_map(|story| precisions.map(|it| (story, it))) {
        let (Story { history, sequel, .. }, name) = (story, &format!("{}-{suffix}", story.name));
        for config in Config::all(precision) {
            let (played, mut world) = (world_after(config, &history(4)), World::new(config));
            assert!(played.save().unwrap() == stored(name), "the bytes of this version are pinned");
            world.restore(&stored(name)).unwrap();
            assert_eq!((world.state_hash(), &lists(&world)[2]), (played.state_hash(), &lists(&played)[2]));
            assert_eq!(trace(&world, &sequel(4))[1..], trace(&played, &sequel(4))[1..]);

            // As `.ci/extended platforms` does on other processors.
            world.restore(&stored(name)).unwrap();
            let (before, after) = (world.state_hash(), trace(&world, &[resolve(), tick(), resolve(), tick()])[3].1);
            let line = format!("{name} {before:016x} {after:016x}");
            assert!(hashes.lines().any(|pinned| pinned == line), "{line}");
        }
    }
}

#[test]
fn a_section_that_is_newer_repeated_or_too_long_is_refused() {
    let whole = stored("1-systems-f32");
    let sections = &whole[20..whole.len() - 4];
    let start = sections.windows(4).position(|tag| tag == b"SENS").unwrap();
    let changed = |at: usize, by: u8, tail: &[u8]| {
        let mut sections = [sections, tail].concat();
        sections[start + at] += by;
        sealed(1, &sections)
    };
    let mut world = World::new(Config::with_threads(1));
    for (bytes, status, words) in [
        (changed(4, 1, &[]), PRESENCE_UNSUPPORTED, "section \"SENS\" has version 2"),
        (changed(0, 0, &sections[start..]), INVALID, "two sections \"SENS\""),
        (changed(8, 1, &[0]), INVALID, "section \"SENS\" has too many tables"),
    ] {
        assert_refused(world.restore(&bytes), status, words);
    }
    assert_eq!(world.state_hash(), World::new(Config::with_threads(1)).state_hash());
}

#[test]
fn random_damage_to_the_systems_is_refused_or_gives_a_world_that_works() {
    STORIES.into_iter().for_each(damage_at_random);
}

fn damage_at_random(Story { name, sequel, .. }: Story) {
    let (mut accepted, mut random, whole, steps) = (0, Random::new(1), stored(&format!("{name}-f32")), sequel(4));
    for round in 0..20_000 {
        let mut world = World::new(Config::with_threads(1));
        if let Err(failure) = world.restore(&damaged(&whole, &mut random)) {
            assert!([INVALID, PRESENCE_UNSUPPORTED].contains(&failure.status), "round {round}: {failure:?}");
            continue;
        }
        accepted += 1;
        World::new(Config::with_threads(1)).restore(&world.save().unwrap()).unwrap();
        world.call(&Call::SetMaxPairs(0)).unwrap();
        trace(&world, &steps);
    }
    assert!(accepted > 2000, "only {accepted} were accepted");
}

#[test]
#[cfg(target_arch = "x86_64")]
fn the_callers_floating_point_mode_changes_nothing_in_a_system() {
    let in_mode = |mode: u32, step: Step| -> Step {
        Box::new(move |world| unsafe {
            let mut after = 0_u32;
            std::arch::asm!("ldmxcsr [{}]", in(reg) &mode);
            let status = step(world);
            std::arch::asm!("stmxcsr [{}]", "ldmxcsr [{}]", in(reg) &mut after, in(reg) &0x1F80_u32);
            assert_eq!(after & 0xFFC0, mode);
            status
        })
    };
    let run = |mode: u32| {
        STORIES.map(|story| {
            let steps: Vec<_> = story.whole(12).into_iter().map(|step| in_mode(mode, step)).collect();
            trace(&World::new(Config::with_threads(1)), &steps)
        })
    };
    // Upward and flushing, and toward zero with every exception unmasked.
    assert!(run(0xDFC0) == run(0x1F80) && run(0x6000) == run(0x1F80));
}

#[test]
fn a_tick_in_which_only_a_system_works_has_a_time() {
    let world = world_after(Config::with_threads(1), &TRIGGERS.whole(40));
    trace(&world, &[tick()]);
    assert!(world.stats().tick_seconds > 0.0 && world.stats().pairs_tested == 0);
}
