//! What rollback costs in ticks, and what the other calls on a whole world take.

use std::time::{Duration, Instant};

use super::lab::Lab;
use super::row::Row;
use crate::driver::World;
use crate::figures::{bytes, time};
use crate::host::{Host, replay};
use crate::progress::begin;
use crate::report::Times;
use crate::scene::{DT, Play};
use crate::{Error, Result};

const FRAMES: usize = 8;

/// A round takes microseconds, so it gets this many for each tick that the command asks for.
const ROUNDS_A_TICK: u64 = 25;

/// The slow calls are timed this often.
const REPEATS: usize = 5;

fn timed(work: impl FnOnce() -> Result) -> Result<Duration> {
    let start = Instant::now();
    work().map(|()| start.elapsed())
}

fn expect_same(world: &World, other: &World, tick: u64) -> Result {
    let differs = || Error::Mismatch { judge: "a world that was not rewound", tick, difference: "the hash".into() };
    (world.state_hash()? == other.state_hash()?).then_some(()).ok_or_else(differs)
}

/// Rewinding `base` and replaying, in its ticks: bare, and with a copy of each frame that is replayed.
///
/// The ticks are those of a second world, which plays the same frames back to back and is never copied.
pub(super) fn rollback(lab: &Lab) -> Result<[Row; 2]> {
    let start = || Host::start(&lab.scene("base"), lab.method.seed, lab.method.settings).map(|(host, _)| host);
    let (Host { mut play, mut world }, mut plain) = (start()?, start()?.world);
    let mut ring = (0..FRAMES).map(|_| World::new(lab.method.settings)).collect::<Result<Vec<_>>>()?;
    let (mut frames, mut times) = (vec![play.clone(); FRAMES], [const { Vec::new() }; 3]);
    begin(lab.progress, "timing", lab.method.ticks * ROUNDS_A_TICK);
    for _ in 0..lab.method.ticks * ROUNDS_A_TICK {
        for (frame, saved) in frames.iter_mut().zip(&mut ring) {
            play.advance();
            frame.humans.positions.copy_from_slice(&play.humans.positions);
            saved.copy_from(&world)?;
            replay(frame, &mut world)?;
        }
        let play_all = |world: &mut World| frames.iter().try_for_each(|frame| replay(frame, world));
        times[0].push(timed(|| world.copy_from(&ring[0]).and_then(|()| play_all(&mut world)))?);
        times[1].push(timed(|| replay_and_keep(&mut world, &frames, &mut ring))?);
        times[2].push(timed(|| play_all(&mut plain))?);
        lab.progress.inc(1);
    }
    expect_same(&world, &plain, play.tick)?;
    let [bare, keeping, ticks] = times.map(|mut times| Times::new(&mut times).median);
    let tick = ticks / FRAMES as f64;
    let row = |what: &str, ms: f64| Row::new(what, ms / tick, " ticks", format!("{} / {}", time(ms), time(tick)));
    Ok([
        row("Rewinding `base` by 8 frames and replaying them", bare),
        row("The same, with a new copy of each frame on the way", keeping),
    ])
}

fn replay_and_keep(world: &mut World, frames: &[Play], ring: &mut [World]) -> Result {
    world.copy_from(&ring[0])?;
    replay(&frames[0], world)?;
    frames
        .iter()
        .zip(ring)
        .skip(1)
        .try_for_each(|(frame, saved)| saved.copy_from(world).and_then(|()| replay(frame, world)))
}

/// The median time of each call on a scene, after some ticks.
pub(super) fn whole_world(lab: &Lab, name: &str) -> Result<Vec<Row>> {
    const CALLS: [&str; 9] = [
        "A tick",
        "A copy",
        "The hash",
        "A save",
        "A restore",
        "The tick after it",
        "A shift",
        "The tick after that",
        "Drawing 100 m around",
    ];
    let (mut host, _) = Host::start(&lab.scene(name), lab.method.seed, lab.method.settings)?;
    let (mut other, mut snapshot, mut segments) = (World::new(lab.method.settings)?, Vec::new(), Vec::new());
    let (middle, mut times) = (host.play.scene.world.map(|side| f64::from(side) / 2.0), CALLS.map(|_| Vec::new()));
    let mut copy = World::new(lab.method.settings)?;
    begin(lab.progress, "timing", REPEATS as u64);
    for _ in 0..REPEATS {
        (0..lab.method.ticks / REPEATS as u64).try_for_each(|_| host.tick().map(drop))?;
        let round = [
            host.tick()?.total,
            timed(|| copy.copy_from(&host.world))?,
            timed(|| host.world.state_hash().map(drop))?,
            timed(|| host.world.save(&mut snapshot))?,
            timed(|| other.restore(&snapshot))?,
            timed(|| other.tick(DT))?,
            timed(|| copy.shift(middle.map(|length| -length)))?,
            timed(|| copy.tick(DT))?,
            timed(|| host.world.draw(middle, 100.0, &mut segments))?,
        ];
        host.world.tick(DT)?;
        expect_same(&other, &host.world, host.play.tick)?;
        times.iter_mut().zip(round).for_each(|(times, time)| times.push(time));
        lab.progress.inc(1);
    }
    let basis =
        format!("a snapshot is {}, and a copy {}", bytes(snapshot.len() as u64), bytes(copy.stats()?.memory_bytes));
    let row = |(call, mut times): (&str, Vec<Duration>)| {
        Row::new(format!("{call}, in `{name}`"), Times::new(&mut times).median, " ms", basis.as_str())
    };
    Ok(CALLS.into_iter().zip(times).map(row).collect())
}
