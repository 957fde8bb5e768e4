//! Some humans that each matter up to a reach of their own.
//!
//! A search of the tree would have to go as far as the longest reach, through all the other humans. So these are copied
//! into blocks of neighbours with like reaches, in the tree's order, and a search tests only the blocks that reach it.

use super::lookout::Post;
use crate::bounds::Bounds;
use crate::error::Result;
use crate::lanes::{Backend, Float, Lanes, Task};
use crate::parallel::Workers;
use crate::real::padded;
use crate::shapes::Reach;
use crate::space::{CellId, LANES, Space};
use crate::storage::{Array, Buffer, bits};
use crate::tables::{HumanRow, HumanTable};

/// So few are all tested sooner than the cells are ranked.
const FEW: usize = 512;

const UNRANKED: u32 = u32::MAX;

#[derive(Clone, Copy)]
struct Entry {
    realm: u64,
    /// The same for reaches within a factor of two.
    class: u32,
    rank: u32,
    row: HumanRow,
    cell: CellId,
    reach: f64,
}

/// What a search reads of every block.
#[derive(Clone, Copy)]
struct Head {
    realm: u64,
    bounds: Bounds<f64>,
    reach: f64,
}

#[derive(Clone, Copy)]
#[repr(C, align(64))]
struct Block {
    /// Room for x, y, z and the reach of each lane, in either precision.
    columns: [[f64; LANES]; 4],
    rows: [HumanRow; LANES],
    len: usize,
}

/// See [`Ranger::select`](super::Ranger::select). It keeps its memory for the next tick.
#[derive(Default)]
pub struct Selection {
    entries: Buffer<Entry>,
    /// Each cell's place in a walk of its tree.
    ranks: Array<CellId, u32>,
    /// By realm.
    heads: Buffer<Head>,
    blocks: Buffer<Block>,
}

impl Selection {
    /// Whether a search could find nobody.
    pub fn is_empty(&self) -> bool {
        self.heads.is_empty()
    }

    /// The memory that it holds.
    pub fn bytes(&self) -> usize {
        self.entries.bytes() + self.ranks.bytes() + self.heads.bytes() + self.blocks.bytes()
    }

    pub(super) fn fill<R: Float>(
        &mut self,
        chosen: &mut dyn Iterator<Item = (HumanRow, f64)>,
        (humans, space): (&HumanTable<R>, &Space<R>),
        workers: &Workers,
    ) -> Result {
        self.heads.clear();
        self.blocks.clear();
        self.entries.clear();
        self.entries.extend(chosen.filter_map(|(row, reach)| {
            let (realm, class) = (humans.columns.realms.get(row), (reach.to_bits() >> 52) as u32);
            space.cells.seat_of(row).map(|(cell, _)| Entry { realm, class, rank: 0, row, cell, reach })
        }))?;
        if self.entries.len() > FEW {
            self.rank(space)?;
        }
        let Self { entries, heads, blocks, .. } = self;
        workers
            .sort_by_key(entries, |it| u128::from(it.realm) << 64 | u128::from(it.class) << 32 | u128::from(it.rank));
        for entries in entries.chunk_by(|a, b| a.realm == b.realm).flat_map(|realm| realm.chunks(LANES)) {
            let mut head = Head { realm: entries[0].realm, bounds: Bounds::empty(), reach: 0.0 };
            let mut block =
                Block { columns: [[0.0; LANES]; 4], rows: [HumanRow::default(); LANES], len: entries.len() };
            for (lane, &Entry { row, reach, .. }) in entries.iter().enumerate() {
                let position @ [x, y, z] = humans.columns.positions[row];
                for (column, value) in block.columns.iter_mut().zip([x, y, z, R::from_f64(reach).max(R::TINY)]) {
                    bytemuck::cast_slice_mut(column)[lane] = value;
                }
                block.rows[lane] = row;
                (head.bounds, head.reach) =
                    (head.bounds.union(Bounds::at(position.map(R::to_f64))), head.reach.max(reach));
            }
            heads.push(head)?;
            blocks.push(block)?;
        }
        Ok(())
    }

    fn rank<R: Float>(&mut self, Space { tree, cells, .. }: &Space<R>) -> Result {
        let (Self { entries, ranks, .. }, mut next) = (self, 0..);
        ranks.clear();
        ranks.grow_to(cells.cells.len(), || UNRANKED)?;
        for entry in entries.iter_mut() {
            if let (UNRANKED, Some(root)) = (ranks[entry.cell], tree.root_of(entry.realm)) {
                let rank = |cell: CellId| ranks[cell] = next.next().unwrap_or(0);
                tree.for_each_near(root, [-R::FARTHEST; 3], &Reach::sphere(R::INFINITY), rank);
            }
            entry.rank = ranks[entry.cell];
        }
        Ok(())
    }

    pub(super) fn range<R: Float>(
        &self,
        (post, realm): (Post<R>, u64),
        scale: f64,
        backend: Backend,
        visit: &mut dyn FnMut(HumanRow, f64),
    ) {
        let scale = R::from_f64(scale).max(R::TINY);
        let (centre, extent) = (post.centre.map(R::to_f64), Bounds::centred(post.halves.map(padded).map(R::to_f64)));
        let first = self.heads.partition_point(|head| head.realm < realm);
        let blocks = self.heads[first..].iter().zip(&self.blocks[first..]).take_while(|(head, _)| head.realm == realm);
        for (head, block) in blocks {
            let limit = padded(R::from_f64(head.reach).max(R::TINY) * scale).to_f64();
            if head.bounds.gap_squared(centre, &extent) <= limit * limit {
                let measures = &mut [R::ZERO; LANES];
                let lanes = backend.run(Test { post, scale, block, measures });
                bits(lanes).for_each(|lane| visit(block.rows[lane], measures[lane].to_f64()));
            }
        }
    }
}

struct Test<'a, R> {
    post: Post<R>,
    scale: R,
    block: &'a Block,
    measures: &'a mut [R; LANES],
}

impl<R: Float> Task<R> for Test<'_, R> {
    type Output = u64;

    #[inline(always)]
    fn run<L: Lanes<R>>(self) -> u64 {
        let Self { post, scale, block, measures } = self;
        let [x, y, z, reaches]: [&[R]; 4] = block.columns.each_ref().map(|column| bytemuck::cast_slice(column));
        let mut lanes = 0;
        for first in (0..block.len).step_by(L::WIDTH) {
            let distances = post.distances_squared([L::load(&x[first..]), L::load(&y[first..]), L::load(&z[first..])]);
            let limits = L::load(&reaches[first..]) * L::splat(padded(scale)) + L::splat(R::TINY);
            distances.store(&mut measures[first..]);
            lanes |= u64::from(distances.below(limits * limits)) << first;
        }
        lanes & u64::MAX >> (LANES - block.len)
    }
}
