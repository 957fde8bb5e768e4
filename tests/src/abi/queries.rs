//! The library's answers to queries.

use presence::*;

use super::answers::{UNWRITTEN, list};
use super::{Failure, LaidOut, World, array, checked};
use crate::{Answer, Filter, Query, Shape};

const UNWRITTEN_HIT: PresenceHit = PresenceHit { human: UNWRITTEN, distance_squared: -1.0 };

impl Filter {
    /// The C struct.
    pub fn raw(self) -> PresenceFilter {
        let Self { inclusive, realm, kinds, allow, require, deny } = self;
        let flags = if inclusive { PRESENCE_QUERY_INCLUSIVE } else { 0 };
        PresenceFilter { struct_size: size_of::<PresenceFilter>() as u32, flags, realm, kinds, allow, require, deny }
    }
}

/// The whole of an output of hits.
fn hits(capacity: usize, call: impl FnOnce(*mut PresenceHit) -> PresenceStatus) -> Result<Vec<(u64, f64)>, Failure> {
    let mut hits = vec![UNWRITTEN_HIT; capacity + 1];
    let outcome = checked(call(if capacity == 0 { std::ptr::null_mut() } else { hits.as_mut_ptr() }));
    assert_eq!(hits.pop(), Some(UNWRITTEN_HIT), "a hit past the end of the output was written");
    assert!(outcome.is_ok() || hits.iter().all(|&hit| hit == UNWRITTEN_HIT), "a refused query wrote hits");
    outcome.map(|()| hits.iter().map(|hit| (hit.human, hit.distance_squared)).collect())
}

impl World {
    /// What the library finds.
    pub fn find(&self, query: &Query) -> Result<Answer, Failure> {
        let world = self.pointer.cast_const();
        // SAFETY: the world is live, and every array is as long as the other arguments say.
        unsafe {
            match *query {
                Query::Humans { ref parts, filter, capacity } => {
                    let (parts, filter): (Vec<_>, _) =
                        (parts.iter().map(Shape::raw).collect(), filter.map(Filter::raw));
                    let (part_count, filter) = (parts.len() as u32, array(filter.as_slice()));
                    list(capacity, |out, count| {
                        presence_find_humans(world, array(&parts), part_count, filter, out, capacity, count)
                    })
                }
                Query::Sensors { point: [x, y, z], realm, capacity } => {
                    list(capacity, |out, count| presence_find_sensors(world, x, y, z, realm, out, capacity, count))
                }
                Query::Nearest { point: [x, y, z], radius, filter, k } => {
                    let (filter, mut count) = (filter.map(Filter::raw), UNWRITTEN as u32);
                    let filter = array(filter.as_slice());
                    let find = |out| presence_find_nearest(world, x, y, z, radius, filter, out, k, &mut count);
                    let hits = hits(k as usize, find)?;
                    Ok(Answer::Hits(hits[..count as usize].to_vec(), Vec::new()))
                }
                Query::Batch { ref rows, capacity } => {
                    let (memory, mut starts) = (LaidOut::new(rows), vec![UNWRITTEN; rows.count + 2]);
                    let find =
                        |out| presence_find_humans_batch(world, &memory.queries(), starts.as_mut_ptr(), out, capacity);
                    let found = hits(capacity as usize, find);
                    assert_eq!(starts.pop(), Some(UNWRITTEN), "a start past the end of the output was written");
                    assert!(found.is_ok() || starts.iter().all(|&start| start == UNWRITTEN), "starts were written");
                    let mut hits = found?;
                    hits.truncate(starts[rows.count] as usize);
                    Ok(Answer::Hits(hits, starts))
                }
            }
        }
    }
}
