//! Hands all the columns of a tile to a [`Batch`].

use super::volumes::Volumes;
use crate::lanes::{Backend, Float, Lanes, Task};
use crate::shapes::{Batch, CROWD, Class, Crowd, Item};
use crate::space::{COLUMNS, Tile};
use crate::tables::SensorRow;

/// What a batch is asked.
#[derive(Clone, Copy)]
pub(super) enum Question<'a, R> {
    /// [`Batch::test`], for the columns of this class.
    Within(Class),
    /// [`Batch::bound`], with each column's slack.
    Near(&'a [R; COLUMNS]),
}

pub(super) struct Batched<'a, R> {
    pub volumes: &'a Volumes<R>,
    pub backend: Backend,
    pub question: Question<'a, R>,
    /// The sensors of a tile that is soon to be tested, whose volumes it starts loading at a steady rate.
    pub upcoming: &'a [SensorRow],
}

impl<R: Float> Batched<'_, R> {
    /// Writes each human's mask of the first `len` columns.
    ///
    /// It is dispatched by itself, so that its loops are compiled once and do not crowd those of the spheres.
    #[inline(never)]
    pub fn mark(&self, (tile, len): (&Tile<R>, u8), crowd: &Crowd<R>, masks: &mut [u32; CROWD]) {
        self.backend.run(Mark { batched: self, tile, len: usize::from(len).min(COLUMNS), crowd, masks });
    }
}

struct Mark<'a, R> {
    batched: &'a Batched<'a, R>,
    tile: &'a Tile<R>,
    len: usize,
    crowd: &'a Crowd<R>,
    masks: &'a mut [u32; CROWD],
}

impl<R: Float> Task<R> for Mark<'_, R> {
    type Output = ();

    #[inline(always)]
    fn run<L: Lanes<R>>(self) {
        let Self { batched: &Batched { volumes, question, upcoming, .. }, tile, len, crowd, masks } = self;
        let (volumes, ahead) = (volumes.reader(), if upcoming.is_empty() { &tile.sensors[..1] } else { upcoming });
        let batch = Batch((0..len.min(COLUMNS)).rev().map(|column| {
            let [x, y, z, ..] = tile.spheres_from(column);
            let ahead = volumes.address(ahead[column.min(ahead.len() - 1)]);
            Item { volume: volumes.get(tile.sensors[column]), centre: [&x[0], &y[0], &z[0]], column, ahead }
        }));
        match question {
            Question::Within(class) => batch.test::<L>(class, crowd, masks),
            Question::Near(slacks) => batch.bound::<L>(slacks, crowd, masks),
        }
        upcoming.iter().skip(len).for_each(|&sensor| volumes.prefetch(sensor));
    }
}
