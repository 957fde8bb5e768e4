//! kiddo's immutable k-d tree of centres. It cannot move a point, so it is built anew, in parallel.

use kiddo::{ImmutableKdTree, SquaredEuclidean};
use rayon::prelude::*;

use super::index::{Ball, Index, largest_radius, padded};
use crate::scene::Play;

pub(super) struct KdTree {
    tree: ImmutableKdTree<f32, 3>,
    centres: Vec<[f32; 3]>,
    largest_radius: f32,
}

fn build(centres: &mut Vec<[f32; 3]>, balls: &[Ball]) -> ImmutableKdTree<f32, 3> {
    balls.par_iter().with_min_len(16_384).map(|ball| ball.centre).collect_into_vec(centres);
    ImmutableKdTree::new_from_slice_parallel(centres).expect("rows fit in 32 bits")
}

impl Index for KdTree {
    fn new(_: &Play, balls: &[Ball]) -> Self {
        let mut centres = Vec::new();
        Self { tree: build(&mut centres, balls), centres, largest_radius: largest_radius(balls) }
    }

    fn update(&mut self, balls: &[Ball]) {
        self.tree = build(&mut self.centres, balls);
    }

    fn search(&self, balls: &[Ball], centre: [f32; 3], reach: f32, mut visit: impl FnMut(&Ball)) {
        let reach = padded(reach + self.largest_radius);
        let query = self.tree.query(&centre).within::<SquaredEuclidean<f32>>(reach * reach);
        query.unsorted().visit(|found| visit(&balls[found.item as usize]));
    }
}
