//! What interest management costs beside a grid with a hash set for each client.
//!
//! A scene's humans are the entities, and each sensor is a client with one focus. The two sides tick in turn, and
//! their lists are compared after every tick, the warm-up's too.

use std::hint::black_box;
use std::time::{Duration, Instant};

use super::lab::{Lab, ratio};
use super::row::Row;
use crate::driver::{Clients, Entities, Lists, Rows, World};
use crate::figures::{bytes, grouped, short};
use crate::host::all_rows;
use crate::measure::DEFAULT_TICKS;
use crate::peers::interest::{Members, Removed, Server};
use crate::pool::thread_pool;
use crate::progress::begin;
use crate::report::Times;
use crate::scene::{DT, Play, Scene, scatter};
use crate::{Error, Result};

/// The game's arrays. Unlike in other runs, a human that the scene renews comes back under a new id.
struct Game {
    play: Play,
    speeds: Vec<f32>,
    /// Since the tick before, by id.
    removed: Vec<Removed>,
    removed_ids: Vec<u64>,
}

impl Game {
    fn new(scene: &Scene, seed: u64) -> Self {
        let play = Play::new(scene, seed);
        Self { speeds: play.humans.speeds(), play, removed: Vec::new(), removed_ids: Vec::new() }
    }

    fn advance(&mut self) {
        self.play.advance();
        let Play { humans, renewed, .. } = &mut self.play;
        self.removed.clear();
        self.removed_ids.clone_from(&renewed.ids);
        for (&row, id) in renewed.rows.iter().zip(&mut renewed.ids) {
            self.removed.push(Removed { id: *id, row, position: humans.positions[row as usize] });
            *id = scatter(*id);
            humans.ids[row as usize] = *id;
        }
        self.removed.sort_unstable_by_key(|removed| removed.id);
    }

    /// All that the host pays the library for a tick.
    fn send(&self, world: &mut World) -> Result<Duration> {
        let (Play { scene, humans, sensors, renewed, .. }, start) = (&self.play, Instant::now());
        if !renewed.ids.is_empty() {
            world.remove_humans(&self.removed_ids)?;
            world.set_humans(Rows { ids: Some(&renewed.ids), positions: &renewed.positions }, Some(&renewed.access))?;
        }
        world.set_humans(all_rows(scene, humans), None)?;
        world.set_entities(all_rows(scene, humans), Entities { speed: &self.speeds, ..Entities::default() })?;
        sensors.ids.iter().zip(&sensors.positions).try_for_each(|(&client, &at)| world.set_focus(client, at))?;
        world.tick(DT)?;
        black_box(world.interest_tick()?.len());
        Ok(start.elapsed())
    }
}

/// The peer's time over ours. It times no fewer than [`DEFAULT_TICKS`], so that every client has had many turns.
pub(super) fn beside_peer<M: Members>(lab: &Lab, what: &str, scene: &Scene) -> Result<Row> {
    let (mut game, mut world) = (Game::new(scene, lab.method.seed), World::new(lab.method.settings)?);
    let Play { humans, access, sensors, allow, .. } = &game.play;
    world.set_humans(all_rows(scene, humans), Some(access))?;
    world.set_clients(Clients { ids: &sensors.ids, allow, ..Clients::default() })?;
    let pool = thread_pool(world.stats()?.threads)?;
    let mut peer = pool.install(|| Server::<M>::new(&game.play));

    let ticks = lab.method.ticks.max(DEFAULT_TICKS);
    let (mut ours, mut theirs) = (Vec::new(), Vec::new());
    let (mut members, mut updates, mut memory_bytes) = (0, 0, 0);
    begin(lab.progress, "timing", 1 + scene.warm_up_ticks + ticks);
    for tick in 0..=scene.warm_up_ticks + ticks {
        let our_time = game.send(&mut world)?;
        let start = Instant::now();
        pool.install(|| peer.tick(&game.play, &game.speeds, &game.removed));
        let their_time = start.elapsed();

        if let Some(difference) = difference(world.interest_tick()?, peer.lists()) {
            return Err(Error::Mismatch { judge: "the grid with hash sets", tick, difference });
        }
        if tick > scene.warm_up_ticks {
            ours.push(our_time);
            theirs.push(their_time);
            members += world.interest_stats()?.members;
            updates += world.interest_tick()?.map(|lists| lists.updates.len() as u64).sum::<u64>();
            memory_bytes = world.stats()?.memory_bytes.max(memory_bytes);
        }
        game.advance();
        lab.progress.inc(1);
    }

    let ours = Times::new(&mut ours);
    let row = ratio(what, Times::new(&mut theirs).mean, ours.mean);
    let [members, updates] = [members, updates].map(|sum| grouped(sum / ticks));
    let basis = format!(
        "{} over {ticks} ticks; {members} members and {updates} updates a tick, in {}; our p98 is {}× our median",
        row.basis,
        bytes(memory_bytes),
        short(ours.p98 / ours.median)
    );
    Ok(Row { basis, ..row })
}

/// The first client whose lists differ.
fn difference<'a>(
    mut ours: impl Iterator<Item = Lists<'a>>,
    mut theirs: impl Iterator<Item = Lists<'a>>,
) -> Option<String> {
    loop {
        match (ours.next(), theirs.next()) {
            (None, None) => return None,
            (ours, theirs) if ours != theirs => return Some(format!("{ours:?} in place of {theirs:?}")),
            _ => {}
        }
    }
}

#[cfg(test)]
mod tests {
    use indicatif::ProgressBar;

    use super::*;
    use crate::measure::Method;
    use crate::peers::interest::{Plain, Tuned};

    fn compare(vary: impl Fn(Scene) -> Scene) -> Result<Row> {
        let lab = Lab { method: &Method::default(), most_rows: Some(4000), progress: &ProgressBar::hidden() };
        let scene = &vary(Scene { warm_up_ticks: 180, ..lab.scene("view") });
        beside_peer::<Plain>(&lab, "", scene).and(beside_peer::<Tuned>(&lab, "", scene))
    }

    #[test]
    fn the_peers_give_our_lists() {
        compare(|view| view).unwrap();
    }

    #[test]
    fn the_peers_give_our_lists_when_speeds_cap_divisors_and_entities_are_replaced() {
        compare(|view| Scene { speed: 300.0, random_ids: true, renewed: 0.005, ..view }).unwrap();
        compare(|view| Scene { speed: 30.0, random_ids: true, renewed: 0.005, ..view }).unwrap();
    }

    #[test]
    fn another_order_or_a_missing_client_is_a_difference() {
        let [lists, turned] = [&[1, 2], &[2, 1]].map(|updates| Lists { updates, ..Lists::default() });
        let differ = |theirs: &[Lists<'static>]| difference([lists; 2].into_iter(), theirs.iter().copied()).is_some();
        assert_eq!([differ(&[lists; 2]), differ(&[lists, turned]), differ(&[lists])], [false, true, true]);
    }
}
