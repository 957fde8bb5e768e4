//! Rapier's sensors. A sensor is a ball collider, a human is a ball of radius 0, and neither has a rigid body.
//! Collision groups do the access test, and Rapier's own collision events are the enters and leaves.
//!
//! `CollisionPipeline` would give the same results, but it ignores the length unit, and so takes about twice as long as
//! the full pipeline does with no bodies. Colliders are inserted in spatial order, which helps the cache.
//!
//! Rapier counts a point on a ball's surface as inside, and the library does not. So the sensors are a hair too large,
//! and a filter hook, which Rapier calls in parallel just before its own test, applies the library's arithmetic.

use std::sync::mpsc::{Receiver, channel};

use rapier3d::prelude::*;

use super::index::{Ball, padded};
use super::outcome::{Follower, Outcome, RowPair};
use super::side::Side;
use super::z_order::z_order;
use crate::scene::Play;

/// Rapier gives each leaf of its tree a margin of 0.04 units, which a walker outruns in every tick. This makes it 1 m.
const LENGTH_UNIT: f32 = 25.0;

pub(super) struct Rapier {
    world: PhysicsWorld,
    collector: ChannelEventCollector,
    events: Receiver<CollisionEvent>,
    /// The colliders that can move, in the order of Rapier's memory.
    movers: Vec<(ColliderHandle, Side, u32)>,
    enters: Vec<RowPair>,
    leaves: Vec<RowPair>,
    outcome: Outcome,
}

impl Rapier {
    /// Takes the first step, in which Rapier finds `members` for itself.
    pub fn new(play: &Play, members: &[RowPair]) -> Self {
        let mut world = PhysicsWorld::default();
        world.integration_parameters.length_unit = LENGTH_UNIT * play.scene.metre();
        world.integration_parameters.normalized_prediction_distance = 0.0;
        let mut movers = Vec::new();
        let point = SharedShape::ball(0.0);
        for side in [Side::Sensors, Side::Humans] {
            let mut balls = side.balls(play);
            balls.sort_by_cached_key(z_order(play));
            for ball in balls {
                let builder = if side == Side::Humans { human(ball, &point) } else { sensor(ball) };
                let handle = world.colliders.insert(builder.translation(ball.centre.into()).user_data(ball.row.into()));
                if side.population(play).movers.binary_search(&ball.row).is_ok() {
                    movers.push((handle, side, ball.row));
                }
            }
        }
        let (sender, events) = channel();
        let collector = ChannelEventCollector::new(sender, channel().0, channel().0);
        let (enters, leaves, outcome) = (Vec::new(), Vec::new(), Outcome::new(play, members));
        let mut rapier = Self { world, collector, events, movers, enters, leaves, outcome };
        rapier.step(play);
        rapier.events.try_iter().for_each(drop);
        rapier
    }

    fn step(&mut self, play: &Play) {
        self.world.step_with_events(&ExactEdge(&play.radii), &self.collector);
    }
}

impl Follower for Rapier {
    fn tick(&mut self, play: &Play) -> &Outcome {
        for &(handle, side, row) in &self.movers {
            self.world.colliders[handle].set_translation(side.population(play).positions[row as usize].into());
        }
        self.step(play);
        self.enters.clear();
        self.leaves.clear();
        for event in self.events.try_iter() {
            let [sensor, human] = sensor_first(&self.world.colliders, [event.collider1(), event.collider2()]);
            let list = if event.started() { &mut self.enters } else { &mut self.leaves };
            list.push(RowPair { sensor: sensor.user_data as u32, human: human.user_data as u32 });
        }
        self.outcome.publish(play, self.enters.iter(), self.leaves.iter())
    }
}

/// The sensors' group, above the eight of the access bits. Humans never pair with humans, nor sensors with sensors.
const SENSORS: Group = Group::GROUP_9;

fn human(ball: Ball, point: &SharedShape) -> ColliderBuilder {
    let access = Group::from_bits_retain(ball.mask.into());
    ColliderBuilder::new(point.clone()).collision_groups(InteractionGroups::new(
        access,
        SENSORS,
        InteractionTestMode::And,
    ))
}

fn sensor(ball: Ball) -> ColliderBuilder {
    let allow = Group::from_bits_retain(ball.mask.into());
    ColliderBuilder::ball(padded(ball.radius))
        .sensor(true)
        .collision_groups(InteractionGroups::new(SENSORS, allow, InteractionTestMode::And))
        // A collider without a body counts as fixed.
        .active_collision_types(ActiveCollisionTypes::FIXED_FIXED)
        .active_events(ActiveEvents::COLLISION_EVENTS)
        .active_hooks(ActiveHooks::FILTER_INTERSECTION_PAIR)
}

fn sensor_first(colliders: &ColliderSet, pair: [ColliderHandle; 2]) -> [&Collider; 2] {
    let [first, second] = pair.map(|handle| &colliders[handle]);
    if first.is_sensor() { [first, second] } else { [second, first] }
}

/// Holds each sensor's true radius, by row.
struct ExactEdge<'a>(&'a [f32]);

impl PhysicsHooks for ExactEdge<'_> {
    fn filter_intersection_pair(&self, pair: &PairFilterContext) -> bool {
        let [sensor, human] = sensor_first(pair.colliders, [pair.collider1, pair.collider2]);
        let [x, y, z] = (human.translation() - sensor.translation()).to_array();
        let radius = self.0[sensor.user_data as usize];
        (x * x + y * y) + z * z < radius * radius
    }
}
