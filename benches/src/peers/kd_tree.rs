//! kiddo's immutable k-d tree of centres. It cannot move a point, so it is built anew, in parallel.
//!
//! The tree splits each axis in turn, however thin. So in a flat world it is given only the two level ones.

use kiddo::{ImmutableKdTree, SquaredEuclidean};
use rayon::prelude::*;

use super::index::{Ball, Index, largest_radius, padded};
use crate::scene::Play;

pub(super) struct KdTree<const AXES: usize> {
    tree: ImmutableKdTree<f32, AXES>,
    axes: [usize; AXES],
    points: Vec<[f32; AXES]>,
    largest_radius: f32,
}

fn build<const AXES: usize>(
    points: &mut Vec<[f32; AXES]>,
    axes: [usize; AXES],
    balls: &[Ball],
) -> ImmutableKdTree<f32, AXES> {
    balls.par_iter().with_min_len(16_384).map(|ball| axes.map(|axis| ball.centre[axis])).collect_into_vec(points);
    ImmutableKdTree::new_from_slice_parallel(points).expect("rows fit in 32 bits")
}

impl<const AXES: usize> Index for KdTree<AXES> {
    fn new(play: &Play, balls: &[Ball]) -> Self {
        let first_axis = play.scene.up_axis.map_or(0, |up| up + 1);
        let axes = std::array::from_fn(|nth| (first_axis + nth) % 3);
        let mut points = Vec::new();
        Self { tree: build(&mut points, axes, balls), axes, points, largest_radius: largest_radius(balls) }
    }

    fn update(&mut self, balls: &[Ball]) {
        self.tree = build(&mut self.points, self.axes, balls);
    }

    fn search(&self, balls: &[Ball], centre: [f32; 3], reach: f32, mut visit: impl FnMut(&Ball)) {
        let (point, reach) = (self.axes.map(|axis| centre[axis]), padded(reach + self.largest_radius));
        let query = self.tree.query(&point).within::<SquaredEuclidean<f32>>(reach * reach);
        query.unsorted().visit(|found| visit(&balls[found.item as usize]));
    }
}
