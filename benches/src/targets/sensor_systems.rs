//! What it costs to make the sensors of `city` devices or reactions. Their results must follow from the bare counts.

use std::fmt::Debug;
use std::time::{Duration, Instant};

use presence::PRESENCE_ACTION_LEAVE;

use super::lab::{Lab, ratio};
use super::row::Row;
use crate::check::Check;
use crate::driver::{Rows, Spheres, World};
use crate::host::{moved_rows, replay, send_everything};
use crate::progress::begin;
use crate::report::milliseconds;
use crate::scene::{DT, Play};
use crate::{Error, Result};

/// The first of each fires every time, and so does the second on entering, since the first opens its gate.
const TAGS: [&std::ffi::CStr; 2] = [c"!Raise @Barrier, !Ring %Bell^ ?@Barrier:Raise", c"!Lower @Barrier"];

#[derive(Clone, Copy)]
pub(super) enum System {
    /// Each has a board of its own.
    Devices,
    /// Each has an owner of its own.
    Reactions,
}

impl System {
    fn start(self, play: &Play, world: &mut World) -> Result {
        let rows = Rows { ids: None, positions: &play.sensors.positions };
        let spheres = Spheres { radii: &play.radii, allow: &play.allow };
        world.set_humans(Rows { ids: None, positions: &play.humans.positions }, Some(&play.access))?;
        match self {
            Self::Devices => {
                world.set_devices(rows, Some(spheres))?;
                play.sensors.ids.iter().try_for_each(|&id| world.set_board(id, &[id]))?;
            }
            Self::Reactions => {
                world.set_interactors(&play.access)?;
                world.set_reactions(rows, Some((spheres, TAGS)))?;
            }
        }
        world.tick(DT)
    }

    fn tick(self, play: &Play, world: &mut World) -> Result {
        moved_rows(&play.scene, &play.humans).map_or(Ok(()), |rows| world.set_humans(rows, None))?;
        match (self, moved_rows(&play.scene, &play.sensors)) {
            (Self::Devices, Some(rows)) => world.set_devices(rows, None)?,
            (Self::Reactions, Some(rows)) => world.set_reactions(rows, None)?,
            (_, None) => {}
        }
        world.tick(DT)
    }

    /// Compares its results with how the counts of the bare sensors changed.
    fn check(self, world: &World, [before, now]: [&[u32]; 2], tick: u64) -> Result {
        let changes = || (0_u64..).zip(before.iter().zip(now)).filter(|(_, (before, now))| before != now);
        let flips =
            || changes().filter(|&(_, (&before, &now))| before == 0 || now == 0).map(|(id, it)| (id, *it.1 > 0));
        match self {
            Self::Devices => {
                let (found, signals) = world.device_tick()?;
                same(found.iter().map(|it| (it.device, it.quantity)), changes().map(|(id, it)| (id, *it.1)), tick)?;
                same(signals.iter().map(|signal| (signal.board, signal.is_on == 1)), flips(), tick)
            }
            Self::Reactions => {
                let found = world.actions()?.iter().map(|it| (it.reaction, it.flags & PRESENCE_ACTION_LEAVE == 0));
                same(found, flips().filter(|it| !it.1).chain(flips().filter(|it| it.1).flat_map(|it| [it; 2])), tick)
            }
        }
    }
}

fn same<T: PartialEq + Debug>(
    mut found: impl Iterator<Item = T>,
    mut expected: impl Iterator<Item = T>,
    tick: u64,
) -> Result {
    let mut pairs = std::iter::from_fn(|| Some((found.next(), expected.next())).filter(|pair| *pair != (None, None)));
    pairs.find(|(found, expected)| found != expected).map_or(Ok(()), |(found, expected)| {
        Err(Error::Mismatch { judge: "bare sensors", tick, difference: format!("{found:?} in place of {expected:?}") })
    })
}

/// Both worlds have the radii of `city` rounded to whole metres, as a device's are.
pub(super) fn beside_bare(lab: &Lab, system: System, what: &str) -> Result<Row> {
    let (mut play, settings) = (Play::new(&lab.scene("city"), lab.method.seed), lab.method.settings);
    play.radii.iter_mut().for_each(|radius| *radius = radius.round());
    let (mut bare, mut world) = (World::new(settings)?, World::new(settings)?);
    send_everything(&play, &mut bare).and_then(|()| bare.tick(DT))?;
    system.start(&play, &mut world)?;

    let (mut check, mut before) = (Check::new(&play, settings.precision, lab.method.sample), vec![0; play.radii.len()]);
    let mut times = [Duration::ZERO; 2];
    begin(lab.progress, "timing", lab.method.ticks);
    loop {
        check.tick(&play, bare.results(), |sensor| bare.members(sensor))?;
        system.check(&world, [&before, bare.results().counts], play.tick)?;
        if play.tick == lab.method.ticks {
            let [ours, bare] = times.map(|time| milliseconds(time) / lab.method.ticks as f64);
            return Ok(ratio(&format!("`city` with {what} / with bare sensors"), ours, bare));
        }
        before.copy_from_slice(bare.results().counts);
        play.advance();
        // They take turns to go first, since the second finds the positions in the cache.
        for turn in [play.tick % 2, 1 - play.tick % 2] {
            let start = Instant::now();
            if turn == 0 { system.tick(&play, &mut world) } else { replay(&play, &mut bare) }?;
            times[turn as usize] += start.elapsed();
        }
        lab.progress.inc(1);
    }
}
