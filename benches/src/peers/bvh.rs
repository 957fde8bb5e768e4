//! parry's bounding volume hierarchy, kept from tick to tick as a physics engine keeps it: leaves are boxes with a
//! margin, the tree is refitted in parallel, and part of it is rebuilt now and then.

use parry3d::bounding_volume::{Aabb, BoundingVolume};
use parry3d::math::Vector;
use parry3d::partitioning::{Bvh, BvhBuildStrategy, BvhLeafUpdateStatus, BvhWorkspace};
use rayon::prelude::*;

use super::index::{Ball, Index, padded};
use crate::scene::Play;

/// Metres that a ball can move before its leaf changes.
const MARGIN: f32 = 0.5;

/// Improving the tree takes one thread a long time, and is not worth it in every tick.
const TICKS_BETWEEN_IMPROVEMENTS: u32 = 4;

pub(super) struct Hierarchy {
    tree: Bvh,
    workspace: BvhWorkspace,
    updates: Vec<(Aabb, u32, f32)>,
    statuses: Vec<BvhLeafUpdateStatus>,
    margin: f32,
    ticks: u32,
    /// Refitting keeps a teleported leaf beside its old neighbours, and their common box then spans the world.
    teleports: bool,
}

fn bounds(centre: [f32; 3], radius: f32) -> Aabb {
    Aabb::from_half_extents(Vector::from(centre), Vector::splat(padded(radius)))
}

impl Index for Hierarchy {
    fn new(play: &Play, balls: &[Ball]) -> Self {
        let margin = MARGIN * play.scene.metre();
        let leaves = balls.iter().map(|ball| bounds(ball.centre, ball.radius).loosened(margin));
        Self {
            tree: Bvh::from_iter(BvhBuildStrategy::Binned, leaves.enumerate()),
            workspace: BvhWorkspace::default(),
            updates: Vec::new(),
            statuses: Vec::new(),
            margin,
            ticks: 0,
            teleports: play.scene.teleported > 0.0,
        }
    }

    fn update(&mut self, balls: &[Ball]) {
        let updates =
            balls.par_iter().with_min_len(16_384).map(|ball| (bounds(ball.centre, ball.radius), ball.row, self.margin));
        updates.collect_into_vec(&mut self.updates);
        if self.teleports {
            self.reinsert_teleported();
        }
        self.tree.insert_or_update_batch_partially_parallel(&self.updates, &mut self.statuses);
        self.tree.refit_parallel(&mut self.workspace);
        self.ticks += 1;
        if self.ticks.is_multiple_of(TICKS_BETWEEN_IMPROVEMENTS) {
            self.tree.optimize_incremental(&mut self.workspace);
        }
    }

    fn search(&self, balls: &[Ball], centre: [f32; 3], reach: f32, mut visit: impl FnMut(&Ball)) {
        self.tree.intersect_aabb(&bounds(centre, reach)).for_each(|row| visit(&balls[row as usize]));
    }
}

impl Hierarchy {
    fn reinsert_teleported(&mut self) {
        let jumped = |(bounds, row, _): &&(Aabb, u32, f32)| {
            self.tree.leaf_node(*row).is_some_and(|leaf| !leaf.aabb().loosened(self.margin).intersects(bounds))
        };
        let teleported: Vec<_> = self.updates.par_iter().filter(jumped).collect();
        for &(bounds, row, margin) in teleported {
            self.tree.reinsert_or_update_with_change_detection(bounds, row, margin);
        }
    }
}
