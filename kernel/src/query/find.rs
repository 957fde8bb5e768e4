//! Searches by place, on the state of the last tick.

use super::least::Least;
use crate::error::{Error, Result};
use crate::input::{Filter, Queries, Sensors, Shape, check_radius};
use crate::lanes::Float;
use crate::parallel::Workers;
use crate::real::{Point, distance_squared, is_somewhere};
use crate::scan::{Lineup, Search};
use crate::shapes::{Axes, Compound, Placed, Volume};
use crate::storage::{BitSet, Key};
use crate::tables::{HumanRow, Layer, Masks, SensorRow, SensorTable, admits_kind};

/// The queries in one job.
const JOB: usize = 32;

/// A human that a query found.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Hit {
    /// Its id.
    pub human: u64,
    /// From the query's point to its centre, computed in the world's precision.
    pub distance_squared: f64,
}

pub(crate) struct Finder<'a, R> {
    pub search: Search<'a, R>,
    pub sensors: &'a SensorTable<R>,
    /// The sensors that have no links. It means something only while `search` has an order.
    pub count_only: &'a BitSet<SensorRow>,
    pub workers: &'a Workers,
}

/// What one query asks.
#[derive(Clone, Copy)]
pub(super) struct Query<'a, R> {
    centre: Point<R>,
    volume: Volume<R>,
    compound: Option<&'a Compound<R>>,
    filter: Filter,
}

impl<R: Float> Query<'_, R> {
    pub fn sphere((centre, radius, filter): (Point<R>, R, Filter)) -> Self {
        Self { centre, volume: Volume::sphere(radius), compound: None, filter }
    }
}

impl<R: Float> Finder<'_, R> {
    /// As [`Search::run`], for those that a filter admits.
    pub(super) fn run(
        &self,
        Query { centre, volume, compound, filter }: Query<'_, R>,
        lineup: &mut Lineup<R>,
        mut visit: impl FnMut(HumanRow, Point<R>) -> R,
    ) {
        let placed = Placed { centre, volume: &volume.with_edges(R::ZERO, filter.inclusive), compound };
        let (masks, mut farthest) = (Masks::new(filter.allow, filter.require, filter.deny), R::INFINITY);
        let admits = |row: HumanRow| {
            let traits = self.search.traits(row);
            masks.admits(traits.access) && admits_kind(filter.kinds, || traits.kind)
        };
        let admits_everyone = masks.admits_everyone() && filter.kinds == 0;
        self.search.run((&placed, filter.realm), lineup, |row, point| {
            if admits_everyone || admits(row) {
                farthest = visit(row, point);
            }
            farthest
        });
    }

    fn hit(&self, row: HumanRow, point: Point<R>, centre: Point<R>) -> Hit {
        Hit { human: self.search.humans.registry.id(row), distance_squared: distance_squared(point, centre).to_f64() }
    }

    pub fn humans(&self, parts: &mut dyn Iterator<Item = Shape<'_>>, filter: Filter, out: &mut [u64]) -> Result<usize> {
        let Some(first) = parts.next() else { return Ok(0) };
        let (second, compound) = (parts.next(), &mut None);
        // One shape needs no memory, unless it has vertices.
        let (volume, centre) = if second.is_none() && first.shape != Shape::PRISM {
            Volume::of_part(&first)?
        } else {
            *compound = Some(Compound::new([first].into_iter().chain(second).chain(parts))?);
            (Volume::frame(Axes::identity()), [R::ZERO; 3])
        };
        let mut least = Least::new(out, u64::cmp);
        self.run(Query { centre, volume, compound: compound.as_ref(), filter }, &mut Lineup::default(), |row, _| {
            least.push(self.search.humans.registry.id(row));
            R::INFINITY
        });
        Ok(least.finish())
    }

    pub fn nearest(&self, point: [f64; 3], radius: f64, filter: Filter, out: &mut [Hit]) -> Result<usize> {
        check_radius(radius)?;
        let (centre, most) = (point.map(R::from_f64), out.len());
        let order = |a: &Hit, b: &Hit| a.distance_squared.total_cmp(&b.distance_squared).then(a.human.cmp(&b.human));
        let mut least = Least::new(out, order);
        if most > 0 {
            self.run(Query::sphere((centre, R::from_f64(radius), filter)), &mut Lineup::default(), |row, point| {
                let bar =
                    |least: &Least<'_, Hit, _>| least.bar().map_or(R::INFINITY, |it| R::from_f64(it.distance_squared));
                if distance_squared(point, centre) <= bar(&least) {
                    least.push(self.hit(row, point, centre));
                }
                bar(&least)
            });
        }
        Ok(least.finish().min(most))
    }

    /// It counts first and then fills in, so that it needs no memory and cannot fail half way.
    pub fn batch(&self, queries: &Queries<'_>, starts: &mut [u64], mut out: &mut [Hit]) -> Result<u64> {
        queries.check()?;
        let count = queries.count;
        if starts.len() != count + 1 {
            return Err(Error::invalid(format_args!(
                "starts has {} items, but count + 1 is {}",
                starts.len(),
                count + 1
            )));
        }
        let query = |row: usize| Query::sphere(queries.row(row));
        let work = count.saturating_mul(1000);
        self.workers.share(work, (0..).step_by(JOB).zip(starts[1..].chunks_mut(JOB)), |jobs| {
            let lineup = &mut Lineup::default();
            for (row, found) in jobs.flat_map(|(first, counts)| (first..).zip(counts)) {
                *found = 0;
                self.run(query(row), lineup, |_, _| {
                    *found += 1;
                    R::INFINITY
                });
            }
        });
        starts[0] = 0;
        (0..count).for_each(|row| starts[row + 1] += starts[row]);

        let jobs = (0..count).step_by(JOB).map_while(|first| {
            let rows = first..count.min(first + JOB);
            let len = starts[rows.end] - starts[first];
            (!out.is_empty()).then(|| (rows, take(&mut out, len)))
        });
        self.workers.share(work, jobs, |jobs| {
            let lineup = &mut Lineup::default();
            for (rows, mut out) in jobs {
                for row in rows {
                    let (hits, query) = (take(&mut out, starts[row + 1] - starts[row]), query(row));
                    if !hits.is_empty() {
                        let mut least = Least::new(hits, |a: &Hit, b: &Hit| a.human.cmp(&b.human));
                        self.run(query, lineup, |row, point| {
                            least.push(self.hit(row, point, query.centre));
                            R::INFINITY
                        });
                        least.finish();
                    }
                }
            }
        });
        Ok(starts[count])
    }

    pub fn sensors(&self, layer: Layer, point: [f64; 3], realm: u64, out: &mut [u64]) -> usize {
        let (SensorTable { registry, columns, motion, .. }, past) = (self.sensors, self.search.past);
        let (point, mut least) = (point.map(R::from_f64), Least::new(out, u64::cmp));
        let try_sensor = |row: SensorRow| {
            let Some((stance, volume)) = motion.last(columns, row, past) else { return };
            let placed = Placed { centre: stance.centre, volume: &volume, compound: columns.forms.past_compound(row) };
            let is_on = stance.realm == realm && !stance.has_flag(Sensors::DISABLED) && is_somewhere(stance.centre);
            if is_on && placed.holds(point, R::ZERO)[0] && registry.layer(row) == layer {
                least.push(registry.id(row));
            }
        };
        match self.search.space {
            _ if !is_somewhere(point) => {}
            Some(space) => {
                let cell = space.tree.root_of(realm).map(|root| space.tree.locate([root], [point])[0].cell);
                let linked = cell.into_iter().flat_map(|cell| space.cells.links.sensors_of(cell));
                let may_hold = |&row: &SensorRow| {
                    let sphere = space.spheres()[row];
                    distance_squared(point, sphere.centre) < sphere.inner
                };
                linked.chain(self.count_only.iter()).filter(may_hold).for_each(try_sensor);
            }
            None => (0..registry.rows()).map(SensorRow::new).for_each(try_sensor),
        }
        least.finish()
    }
}

/// Splits off the first `len` hits, or all that are left.
fn take<'a>(hits: &mut &'a mut [Hit], len: u64) -> &'a mut [Hit] {
    let len = len.min(hits.len() as u64) as usize;
    hits.split_off_mut(..len).expect("it is that long")
}
