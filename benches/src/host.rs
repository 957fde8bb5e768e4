//! Plays the game's part, and holds the clock. A tick costs its set calls, its removals and `presence_tick`.

use std::time::{Duration, Instant};

use presence::{
    PRESENCE_SENSOR_COUNT_ONLY, PRESENCE_SENSOR_FOLLOWS, PRESENCE_SENSOR_IGNORES_OWNER, PRESENCE_SENSOR_SWEPT,
};

use crate::Result;
use crate::driver::{Rows, SensorValues, Settings, World};
use crate::scene::{DT, Play, Population, Scene};

/// A scene in motion, and the world that follows it.
#[derive(Debug)]
pub struct Host {
    /// The game's own arrays.
    pub play: Play,
    /// The library's world.
    pub world: World,
}

/// What one tick cost the host.
#[derive(Clone, Copy, Debug)]
pub struct Cost {
    /// The set and remove calls.
    pub set: Duration,
    /// Those and `presence_tick`.
    pub total: Duration,
}

impl Host {
    /// Makes a world, sends it the whole scene, and runs the first tick.
    pub fn start(scene: &Scene, seed: u64, settings: Settings) -> Result<(Self, Cost)> {
        let mut world = World::new(settings)?;
        // Rows are added in their plain order, so that the shuffled one is not the library's own.
        let plain = Play::new(&Scene { shuffled: false, ..*scene }, seed);
        let cost = timed(&plain, &mut world, send_everything)?;
        let play = if scene.shuffled { Play::new(scene, seed) } else { plain };
        Ok((Self { play, world }, cost))
    }

    /// Advances the scene, sends what changed, and ticks.
    pub fn tick(&mut self) -> Result<Cost> {
        self.play.advance();
        timed(&self.play, &mut self.world, send_changes)
    }
}

/// Sends a world what changed in a frame, and ticks.
pub(crate) fn replay(frame: &Play, world: &mut World) -> Result {
    send_changes(frame, world).and_then(|()| world.tick(DT))
}

fn timed(play: &Play, world: &mut World, send: fn(&Play, &mut World) -> Result) -> Result<Cost> {
    let start = Instant::now();
    send(play, world)?;
    let set = start.elapsed();
    world.tick(DT)?;
    Ok(Cost { set, total: start.elapsed() })
}

pub(crate) fn send_everything(play: &Play, world: &mut World) -> Result {
    let Play { scene, humans, sensors, extras, .. } = play;
    let flag = |is_set, flag| if is_set { flag } else { 0 };
    let values = SensorValues {
        radii: &play.radii,
        allow: &play.allow,
        exit_margin: scene.exit_margin,
        linger: scene.linger,
        flags: flag(scene.count_only, PRESENCE_SENSOR_COUNT_ONLY) | flag(scene.swept, PRESENCE_SENSOR_SWEPT),
    };
    world.set_humans(all_rows(scene, humans), Some(&play.access))?;
    world.set_sensors(all_rows(scene, sensors), Some(&values))?;
    world.set_human_extras(&humans.ids, extras)?;
    world.set_sensor_extras(&sensors.ids, extras, scene.dwell)?;
    if scene.following {
        let pair = |row: usize| Some((sensors.ids[row], humans.ids[extras.owner(row)?]));
        let (ids, owners): (Vec<_>, Vec<_>) = (0..sensors.ids.len()).filter_map(pair).unzip();
        world.set_owners(&ids, &owners, values.flags | PRESENCE_SENSOR_FOLLOWS | PRESENCE_SENSOR_IGNORES_OWNER)?;
    }
    Ok(())
}

pub(crate) fn send_changes(play: &Play, world: &mut World) -> Result {
    let renewed = &play.renewed;
    if !renewed.ids.is_empty() {
        world.remove_humans(&renewed.ids)?;
        world.set_humans(Rows { ids: Some(&renewed.ids), positions: &renewed.positions }, Some(&renewed.access))?;
        world.set_human_extras(&renewed.ids, &renewed.extras)?;
    }
    if let Some(rows) = moved_rows(&play.scene, &play.humans) {
        world.set_humans(rows, None)?;
    }
    if let Some(rows) = moved_rows(&play.scene, &play.sensors).filter(|_| !play.scene.following) {
        world.set_sensors(rows, None)?;
    }
    Ok(())
}

pub(crate) fn all_rows<'a>(scene: &Scene, population: &'a Population) -> Rows<'a> {
    Rows { ids: (scene.random_ids || scene.shuffled).then_some(&population.ids), positions: &population.positions }
}

pub(crate) fn moved_rows<'a>(scene: &Scene, population: &'a Population) -> Option<Rows<'a>> {
    if population.all_move() {
        return Some(all_rows(scene, population));
    }
    let (ids, positions) = population.moved();
    (!ids.is_empty()).then_some(Rows { ids: Some(ids), positions })
}
