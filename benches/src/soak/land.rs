//! The server's side of a soak: a square of wandering entities, and the library's world that follows it.
//!
//! Entities turn back at the walls, so they stay evenly spread. A *row* outlasts the entities that have it in turn.

use std::collections::HashMap;
use std::f32::consts::TAU;

use fastrand::Rng;
use presence::PRESENCE_NO_ID;

use super::role::{MIX, Role};
use crate::Result;
use crate::driver::{Entities, Rows, World};
use crate::scene::{DT, scatter};

/// Entities on a square metre, which puts about 90 within the default radius.
const DENSITY: f32 = 0.002;

/// The mean seconds until an entity is replaced.
const LIFETIME: f64 = 120.0;

const HEIGHT: f32 = 10.0;

/// Where a passenger stands, in its carrier's coordinates.
const DECK: [f32; 3] = [1.0, 2.0, 0.0];

pub(super) struct Land {
    pub world: World,
    pub side: f32,
    ids: Vec<u64>,
    positions: Vec<[f32; 3]>,
    velocities: Vec<[f32; 3]>,
    carriers: Vec<Option<usize>>,
    roles: Vec<Role>,
    rows: HashMap<u64, usize>,
    /// The rows after these are pawns.
    natives: usize,
    ids_made: u64,
    rng: Rng,
}

/// A level velocity, in any direction.
pub(super) fn heading(rng: &mut Rng, speed: f32) -> [f32; 3] {
    let (sin, cos) = (TAU * rng.f32()).sin_cos();
    [speed * cos, 0.0, speed * sin]
}

/// Anywhere that is at least `margin` from the walls.
pub(super) fn anywhere(rng: &mut Rng, side: f32, margin: f32) -> [f32; 3] {
    let [x, z] = [rng.f32(), rng.f32()].map(|share| margin + share * (side - 2.0 * margin));
    [x, HEIGHT * rng.f32(), z]
}

/// Turns a velocity back if it leads on into the `margin` of a wall.
pub(super) fn turned_back(at: [f32; 3], mut velocity: [f32; 3], side: f32, margin: f32) -> [f32; 3] {
    for axis in [0, 2] {
        if at[axis] < margin || at[axis] > side - margin {
            velocity[axis] = velocity[axis].copysign(side / 2.0 - at[axis]);
        }
    }
    velocity
}

impl Land {
    pub fn new(world: World, side: f32, rng: Rng) -> Result<Self> {
        let natives = ((side * side * DENSITY) as usize).next_multiple_of(MIX);
        let (ids, positions, velocities, carriers, roles, rows) = Default::default();
        let mut land =
            Self { world, side, ids, positions, velocities, carriers, roles, rows, natives, ids_made: 0, rng };
        for role in (0..natives).map(Role::of) {
            let (at, speed) = (anywhere(&mut land.rng, side, 0.0), role.top_speed * land.rng.f32());
            let velocity = heading(&mut land.rng, speed);
            land.add(role, at, velocity)?;
        }
        Ok(land)
    }

    /// Returns its row.
    pub fn add(&mut self, role: Role, at: [f32; 3], velocity: [f32; 3]) -> Result<usize> {
        let (row, id) = (self.ids.len(), self.new_id());
        self.ids.push(id);
        self.rows.insert(id, row);
        self.positions.push(if role.aboard.is_some() { DECK } else { at });
        self.velocities.push(velocity);
        self.carriers.push(role.aboard.map(|before| row - before));
        self.roles.push(role);
        self.send(row).map(|()| row)
    }

    fn new_id(&mut self) -> u64 {
        self.ids_made += 1;
        scatter(self.ids_made)
    }

    /// Tells the library all about one entity.
    fn send(&mut self, row: usize) -> Result {
        let (role, [x, _, z], carrier) = (self.roles[row], self.velocities[row], self.carrier_id(row));
        let rows = Rows { ids: Some(&self.ids[row..=row]), positions: &self.positions[row..=row] };
        let values = Entities {
            radius: &[role.radius],
            far_tier_radius: &[role.far_tier_radius],
            speed: &[x.hypot(z)],
            priority: &[role.priority],
            carrier: &[carrier],
            flags: &[role.flags],
        };
        self.world.set_humans(rows, Some(&[role.access]))?;
        self.world.set_entities(rows, values)
    }

    /// Removes a tick's share of the natives, and adds others in their places: half of them under the same id. Those
    /// aboard move to the new vessel. Returns how many.
    pub fn churn(&mut self) -> Result<u64> {
        let count = (self.natives as f64 * DT / LIFETIME + self.rng.f64()) as u64;
        for _ in 0..count {
            let row = self.rng.usize(..self.natives);
            self.world.remove_humans(&[self.ids[row]])?;
            if self.rng.bool() {
                self.rows.remove(&self.ids[row]);
                self.ids[row] = self.new_id();
                self.rows.insert(self.ids[row], row);
            }
            self.send(row)?;
            if self.roles[row].is_vessel {
                let aboard: Vec<_> = (0..self.ids.len()).filter(|&other| self.carriers[other] == Some(row)).collect();
                aboard.into_iter().try_for_each(|passenger| self.send(passenger))?;
            }
        }
        Ok(count)
    }

    /// Moves everyone, sends their places, and ticks.
    pub fn tick(&mut self) -> Result {
        for (at, velocity) in self.positions.iter_mut().zip(&mut self.velocities) {
            *velocity = turned_back(*at, *velocity, self.side, 0.0);
            (0..3).for_each(|axis| at[axis] += velocity[axis] * DT as f32);
        }
        self.world.set_humans(Rows { ids: Some(&self.ids), positions: &self.positions }, None)?;
        self.world.tick(DT)
    }

    /// Sets an entity down, and going.
    pub fn put(&mut self, row: usize, at: [f32; 3], velocity: [f32; 3]) -> Result {
        (self.positions[row], self.velocities[row], self.carriers[row]) = (at, velocity, None);
        self.send(row)
    }

    pub fn board(&mut self, row: usize, vessel: usize) -> Result {
        (self.positions[row], self.velocities[row], self.carriers[row]) = (DECK, [0.0; 3], Some(vessel));
        self.send(row)
    }

    pub fn population(&self) -> usize {
        self.ids.len()
    }

    pub fn vessels(&self) -> impl Iterator<Item = usize> {
        (0..self.natives).filter(|&row| self.roles[row].is_vessel)
    }

    pub fn row(&self, id: u64) -> Option<usize> {
        self.rows.get(&id).copied()
    }

    pub fn id(&self, row: usize) -> u64 {
        self.ids[row]
    }

    pub fn role(&self, row: usize) -> &Role {
        &self.roles[row]
    }

    pub fn carrier_id(&self, row: usize) -> u64 {
        self.carriers[row].map_or(PRESENCE_NO_ID, |carrier| self.ids[carrier])
    }

    /// What a server would send: for a passenger, its position on deck.
    pub fn pose(&self, row: usize) -> [f32; 3] {
        self.positions[row]
    }

    /// Where it is in the world.
    pub fn place(&self, row: usize) -> [f32; 3] {
        self.positions[self.outermost(row)]
    }

    /// How it moves through the world.
    pub fn velocity(&self, row: usize) -> [f32; 3] {
        self.velocities[self.outermost(row)]
    }

    fn outermost(&self, row: usize) -> usize {
        self.carriers[row].map_or(row, |carrier| self.outermost(carrier))
    }
}
