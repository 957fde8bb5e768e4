//! Copies another world's cells and tiles, but only the lanes and columns that either of the two uses.
//!
//! Where a few players walk among many sensors, that is a small part of them, and they are most of the world's memory.

use super::cells::{Cell, Cells};
use super::links::TileId;
use super::tile::LANES;
use super::tree::CellId;
use crate::error::Result;
use crate::real::Real;
use crate::storage::{Array, Key, Mirror, Relaxed};

/// Up to the last lane that is occupied.
fn lanes_in_use(occupied: u64) -> usize {
    LANES - occupied.leading_zeros() as usize
}

/// Gives `own` the length of `source`, and calls `update` with each item that it had already.
#[inline(always)]
fn mirror_each<K: Key, T: 'static>(own: &mut Array<K, T>, source: &Array<K, T>, mut update: impl FnMut(K, &mut T, &T)) {
    own.truncate(source.len());
    own.iter_mut().zip(source.iter()).enumerate().for_each(|(index, (own, other))| update(K::new(index), own, other));
    let len = own.len();
    own.append_reserved(&(**source)[len..]);
}

impl<R: Real> Cells<R> {
    pub(super) fn make_room_for_blocks(&mut self, source: &Self) -> Result {
        self.cells.make_room(&source.cells)?;
        self.links.tiles.make_room(&source.links.tiles)
    }

    /// It must come before all else is copied.
    pub(super) fn mirror_blocks(&mut self, source: &Self) {
        let is_new = !self.links.has_layout_of(&source.links);
        let mut tiles = std::mem::take(&mut self.links.tiles);
        mirror_each(&mut tiles, &source.links.tiles, |id: TileId, tile, other| {
            // Adding a tile can fail before it has a head.
            let [own_head, head] = [&*self, source].map(|it| it.links.heads.get(id).copied().unwrap_or_default());
            let [own_lanes, lanes] = [(&*self, own_head), (source, head)]
                .map(|(cells, head)| if cells.links.inhabited.contains(id) { cells.occupied[head.cell] } else { 0 });
            if is_new {
                tile.sensors = other.sensors;
            }
            // The spheres of a cell without humans are copied afresh when it gets one.
            if lanes != 0 || (own_head.len, own_head.margins) != (head.len, head.margins) {
                tile.copy_spheres(other, own_head.len.max(head.len).into(), head.margins);
            }
            let lanes = lanes_in_use(own_lanes | lanes);
            Relaxed::copy(&mut tile.inside[..lanes], &other.inside);
            Relaxed::copy(&mut tile.refused[..lanes], &other.refused);
        });
        self.links.tiles = tiles;

        mirror_each(&mut self.cells, &source.cells, |id: CellId, cell, other| {
            let (Cell { slots, rows, bounds, body, node, depth }, lanes) =
                (cell, lanes_in_use(self.occupied[id] | source.occupied[id]));
            if is_new || lanes > 0 {
                Relaxed::copy(&mut slots[..lanes], &other.slots);
                Relaxed::copy(&mut rows[..lanes], &other.rows);
                (*bounds, *body, *node, *depth) = (other.bounds, other.body, other.node, other.depth);
            }
        });
    }
}
