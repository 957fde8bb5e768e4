//! A scene in motion: the arrays that a game would hold. It knows nothing of the library, and is never timed.

use std::f32::consts::TAU;

use fastrand::Rng;

use super::{DT, Extras, OUTLIER, Scene};

/// A scene at one tick. A *row* is an index into the arrays of humans or of sensors, and never changes.
#[derive(Clone, Debug)]
pub struct Play {
    /// The recipe.
    pub scene: Scene,
    /// How often it has advanced.
    pub tick: u64,
    /// The humans' ids and places.
    pub humans: Population,
    /// Each human's access bit.
    pub access: Vec<u8>,
    /// The humans that were removed and made anew since the tick before.
    pub renewed: Renewed,
    /// The sensors' ids and places.
    pub sensors: Population,
    /// Each sensor's radius.
    pub radii: Vec<f32>,
    /// Each sensor's allow mask.
    pub allow: Vec<u8>,
    /// Shapes, realms and the rest, if the scene has any.
    pub extras: Extras,
    chance: Chance,
}

/// The humans or the sensors: what the two have in common.
#[derive(Clone, Debug)]
pub struct Population {
    /// Each row's id.
    pub ids: Vec<u64>,
    /// Each row's place.
    pub positions: Vec<[f32; 3]>,
    /// The rows that move, ascending.
    pub movers: Vec<u32>,
    /// How far each of the movers goes in a tick.
    steps: Vec<[f32; 3]>,
    /// What moved since the tick before, packed. Both stay empty when everything moves.
    moved_ids: Vec<u64>,
    moved_positions: Vec<[f32; 3]>,
}

/// Humans that come back under their old id, where they were and with the values that they had.
#[derive(Clone, Debug, Default)]
pub struct Renewed {
    /// Their rows, ascending.
    pub rows: Vec<u32>,
    /// Their ids, in the same order.
    pub ids: Vec<u64>,
    /// Their places.
    pub positions: Vec<[f32; 3]>,
    /// Their access bits.
    pub access: Vec<u8>,
    /// Their bodies, realms and kinds.
    pub extras: Extras,
}

impl Play {
    /// The scene before its first tick.
    pub fn new(scene: &Scene, seed: u64) -> Self {
        let mut chance = Chance::new(scene, seed);
        let mut humans = Population::new(scene, scene.humans, scene.moving_humans, &mut chance);
        if scene.outlier {
            humans.positions[0] = OUTLIER;
        }
        let sensors = Population::new(scene, scene.sensors, scene.moving_sensors, &mut chance);
        let access = (0..scene.humans).map(|_| 1 << chance.rng.u8(..8)).collect();
        let allow = (0..scene.sensors).map(|_| if chance.rng.bool() { 0 } else { chance.rng.u8(1..) }).collect();
        let radii = (0..scene.sensors).map(|_| chance.radius(scene)).collect();
        let (renewed, extras) = Default::default();
        let mut play = Self { scene: *scene, tick: 0, humans, access, renewed, sensors, radii, allow, extras, chance };
        if scene.shuffled {
            play.shuffle();
        }
        play.extras = Extras::new(&play, seed);
        play.follow();
        play
    }

    /// Puts each sensor that has an owner where that is.
    fn follow(&mut self) {
        for (at, owner) in self.sensors.positions.iter_mut().zip(&self.extras.owners) {
            *at = owner.map_or(*at, |row| self.humans.positions[row as usize]);
        }
    }

    /// Gives everyone another row, and changes nothing else about them.
    fn shuffle(&mut self) {
        let order = self.humans.shuffle(&mut self.chance.rng);
        reorder(&mut self.access, &order);
        let order = self.sensors.shuffle(&mut self.chance.rng);
        reorder(&mut self.radii, &order);
        reorder(&mut self.allow, &order);
    }

    /// Moves on by one tick.
    pub fn advance(&mut self) {
        let Self { scene, humans, renewed, chance, .. } = self;
        self.tick += 1;
        self.sensors.walk(scene);
        humans.walk(scene);
        for row in chance.rows(scene.humans, scene.teleported) {
            humans.teleport(row as usize, chance.place(scene, humans.ids[row as usize]));
        }
        renewed.rows = chance.rows(scene.humans, scene.renewed);
        gather(&mut renewed.ids, &humans.ids, &renewed.rows);
        gather(&mut renewed.positions, &humans.positions, &renewed.rows);
        gather(&mut renewed.access, &self.access, &renewed.rows);
        gather(&mut renewed.extras.body_radii, &self.extras.body_radii, &renewed.rows);
        gather(&mut renewed.extras.human_realms, &self.extras.human_realms, &renewed.rows);
        gather(&mut renewed.extras.kind, &self.extras.kind, &renewed.rows);
        self.follow();
    }
}

impl Population {
    fn new(scene: &Scene, count: u32, moving: f64, chance: &mut Chance) -> Self {
        let salt = chance.rng.u64(..);
        let ids: Vec<_> =
            (0..u64::from(count)).map(|row| if scene.random_ids { scatter(row ^ salt) } else { row }).collect();
        let positions = ids.iter().map(|&id| chance.place(scene, id)).collect();
        let movers = chance.rows(count, moving);
        let steps = movers.iter().map(|_| chance.step(scene)).collect();
        Self { ids, positions, movers, steps, moved_ids: Vec::new(), moved_positions: Vec::new() }
    }

    /// Whether every row moves in every tick.
    pub fn all_move(&self) -> bool {
        self.movers.len() == self.ids.len()
    }

    /// The ids and places of the rows that moved since the tick before.
    pub fn moved(&self) -> (&[u64], &[[f32; 3]]) {
        if self.all_move() { (&self.ids, &self.positions) } else { (&self.moved_ids, &self.moved_positions) }
    }

    /// How far each row goes in a second.
    pub fn speeds(&self) -> Vec<f32> {
        let mut speeds = vec![0.0; self.ids.len()];
        for (&row, [x, y, z]) in self.movers.iter().zip(&self.steps) {
            speeds[row as usize] = (x * x + y * y + z * z).sqrt() / DT as f32;
        }
        speeds
    }

    /// Returns the old row of each new one.
    fn shuffle(&mut self, rng: &mut Rng) -> Vec<u32> {
        let mut order: Vec<u32> = (0..self.ids.len() as u32).collect();
        rng.shuffle(&mut order);
        reorder(&mut self.ids, &order);
        reorder(&mut self.positions, &order);
        let mover = |(row, old): (u32, &u32)| Some((row, self.steps[self.movers.binary_search(old).ok()?]));
        (self.movers, self.steps) = (0..).zip(&order).filter_map(mover).unzip();
        order
    }

    fn walk(&mut self, scene: &Scene) {
        for (&row, step) in self.movers.iter().zip(&mut self.steps) {
            if self.positions[row as usize] == OUTLIER {
                continue;
            }
            let walls = scene.corner(self.ids[row as usize]).into_iter().zip(scene.world);
            for ((at, step), (wall, side)) in self.positions[row as usize].iter_mut().zip(step).zip(walls) {
                if !(wall..=wall + side).contains(&(*at + *step)) {
                    *step = -*step;
                }
                *at = (*at + *step).clamp(wall, wall + side);
            }
        }
        if !self.all_move() {
            gather(&mut self.moved_ids, &self.ids, &self.movers);
            gather(&mut self.moved_positions, &self.positions, &self.movers);
        }
    }

    fn teleport(&mut self, row: usize, position: [f32; 3]) {
        if self.positions[row] == OUTLIER {
            return;
        }
        self.positions[row] = position;
        if !self.all_move() {
            self.moved_ids.push(self.ids[row]);
            self.moved_positions.push(position);
        }
    }
}

/// A column that is not in use stays empty.
fn gather<T: Copy>(out: &mut Vec<T>, values: &[T], rows: &[u32]) {
    out.clear();
    out.extend(rows.iter().filter_map(|&row| values.get(row as usize)));
}

fn reorder<T: Copy>(values: &mut Vec<T>, order: &[u32]) {
    let old = std::mem::take(values);
    gather(values, &old, order);
}

/// Spreads numbers over all 64 bits, one to one: SplitMix64's finaliser.
pub fn scatter(number: u64) -> u64 {
    let mixed = (number ^ (number >> 30)).wrapping_mul(0xBF58_476D_1CE4_E5B9);
    let mixed = (mixed ^ (mixed >> 27)).wrapping_mul(0x94D0_49BB_1331_11EB);
    mixed ^ (mixed >> 31)
}

/// Every random choice of a play.
#[derive(Clone, Debug)]
struct Chance {
    rng: Rng,
    spot_centres: Vec<[f32; 3]>,
}

impl Chance {
    fn new(scene: &Scene, seed: u64) -> Self {
        let mut rng = Rng::with_seed(seed);
        let spots = scene.spots.map_or(0, |spots| spots.count);
        let spot_centres = (0..spots).map(|_| scene.world.map(|side| side * rng.f32())).collect();
        Self { rng, spot_centres }
    }

    /// A share of `count` rows, ascending: one from each of as many equal stretches, and none only for a share of 0.
    fn rows(&mut self, count: u32, share: f64) -> Vec<u32> {
        let wanted = ((f64::from(count) * share).round() as u64).max(u64::from(share > 0.0));
        let start = |stretch: u64| (stretch * u64::from(count) / wanted) as u32;
        (0..wanted).map(|stretch| self.rng.u32(start(stretch)..start(stretch + 1))).collect()
    }

    fn place(&mut self, scene: &Scene, id: u64) -> [f32; 3] {
        let mut place = scene.world.map(|side| side * self.rng.f32());
        if let Some(spots) = scene.spots.filter(|spots| self.rng.f64() < spots.share) {
            let centre = self.spot_centres[self.rng.u32(..spots.count) as usize];
            for axis in (0..3).filter(|&axis| scene.up_axis != Some(axis)) {
                // Mirrored at the walls, where a clamp would pile everyone up on one line.
                let wall = scene.world[axis];
                let unfolded = (centre[axis] + spots.sigma * self.normal()).rem_euclid(2.0 * wall);
                place[axis] = unfolded.min(2.0 * wall - unfolded);
            }
        }
        let corner = scene.corner(id);
        [0, 1, 2].map(|axis| corner[axis] + place[axis])
    }

    fn step(&mut self, scene: &Scene) -> [f32; 3] {
        let length = scene.speed * self.rng.f32() * DT as f32;
        let rise = if scene.up_axis.is_some() { 0.0 } else { 2.0 * self.rng.f32() - 1.0 };
        let run = (1.0 - rise * rise).sqrt();
        let (sin, cos) = (TAU * self.rng.f32()).sin_cos();
        let mut heading = [rise, run * cos, run * sin];
        heading.rotate_right(scene.up_axis.unwrap_or(0));
        heading.map(|part| part * length)
    }

    fn radius(&mut self, scene: &Scene) -> f32 {
        let giants = scene.giants.filter(|giants| self.rng.f64() < giants.share);
        let [least, greatest] = giants.map_or(scene.radius, |giants| giants.radius);
        least + (greatest - least) * self.rng.f32()
    }

    /// The Box-Muller transform.
    fn normal(&mut self) -> f32 {
        (-2.0 * (1.0 - self.rng.f64()).ln()).sqrt() as f32 * (TAU * self.rng.f32()).cos()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::scene::SCENES;

    fn played(scene: &Scene, seed: u64) -> Play {
        let mut play = Play::new(&scene.scaled_to(400), seed);
        (0..50).for_each(|_| play.advance());
        play
    }

    #[test]
    fn the_seed_decides_the_play_and_nobody_leaves_the_world() {
        for scene in &SCENES {
            let Play { humans, scene: Scene { world, .. }, .. } = played(scene, 7);
            assert_eq!(humans.positions, played(scene, 7).humans.positions);
            assert_ne!(humans.positions, played(scene, 8).humans.positions);
            assert!(humans.positions.iter().all(|at| (0..3).all(|axis| (0.0..=world[axis]).contains(&at[axis]))));
        }
    }

    #[test]
    fn only_the_movers_move_and_they_stay_level() {
        let mut play = Play::new(&Scene::named("still").unwrap().scaled_to(1000), 1);
        let before = play.humans.positions.clone();
        play.advance();
        let after = &play.humans.positions;
        let moved: Vec<u64> = (0..1000).filter(|&row| before[row as usize] != after[row as usize]).collect();
        assert_eq!((moved.len(), moved.as_slice()), (10, play.humans.moved().0));
        assert!(before.iter().zip(after).all(|(before, after)| before[1] == after[1]));
    }
}
