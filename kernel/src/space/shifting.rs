//! Moves the whole order along with an origin shift, which is many times quicker than building it again.
//!
//! Planes and positions round alike, so everyone stays in their cell. A cover rounds on its own, so a few gain or lose
//! a cell, and their links are mended.

use super::cells::Cells;
use super::geometry::Covers;
use super::links::Edit;
use super::tree::{Node, NodeId, Tree};
use crate::bounds::Bounds;
use crate::error::Result;
use crate::parallel::{Sink, Workers};
use crate::real::{Real, Shift};
use crate::storage::{Buffer, Key};
use crate::tables::SensorRow;

/// The cells or sensors that one job looks at.
const JOB: usize = 256;

/// Moves the planes at and below a node, whose box is now `bounds`, and tells the cells.
pub(super) fn shift_planes<R: Real>(
    (tree, cells): (&mut Tree<R>, &mut Cells<R>),
    (node, bounds): (NodeId, Bounds<R>),
    shift: Shift,
) {
    match &mut tree.nodes[node] {
        Node::Leaf(cell) => cells.cells[*cell].bounds = bounds,
        Node::Split { axis, plane, children } => {
            *plane = shift.clamped(usize::from(*axis), *plane);
            for child in (*children).into_iter().zip(bounds.halves(usize::from(*axis), *plane)) {
                shift_planes((tree, cells), child, shift);
            }
        }
    }
}

/// Lists the links that differ from what the covers overlap. It stops early once they are more than `most`.
pub(super) fn list_repairs<R: Real>(
    (tree, cells, covers): (&Tree<R>, &Cells<R>, &Covers<R>),
    most: usize,
    edits: &mut Buffer<Edit>,
    workers: &Workers,
) -> Result {
    let (sink, links, work) = (Sink::new(edits), &cells.links, cells.links.count().saturating_mul(30));
    workers.for_each(work, cells.used().select(JOB, 0..), |(span, _)| {
        let mut edits = sink.batch();
        for cell in cells.used().iter_in(span) {
            let bounds = cells.cells[cell].bounds.grown(cells.cells[cell].body);
            let lost = links.sensors_of(cell).filter(|&sensor| !covers.overlaps(&covers.watcher(sensor), &bounds));
            lost.for_each(|sensor| edits.push(Edit { cell, add: false, sensor }));
        }
    });
    workers.for_each(work, (0..covers.rows()).step_by(JOB), |first| {
        let mut edits = sink.batch();
        for sensor in (first..first + JOB).map(SensorRow::new).take_while(|_| sink.len() <= most) {
            let Some(cover) = covers.get(sensor) else { continue };
            tree.for_each_overlap(&cover, |cell, _| {
                if links.find(cell, sensor).is_none() {
                    edits.push(Edit { cell, add: true, sensor });
                }
            });
        }
    });
    sink.finish()
}
