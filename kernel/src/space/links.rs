//! Every cell's list of links, in one arena.
//!
//! A list that no longer suits its room moves to another, and the old room is used again for a list of its size. So the
//! lists of a warm world come and go without allocating.

use std::ops::{Index, IndexMut};

use crate::error::{Error, Result};
use crate::storage::{Buffer, Key, key, merge_into};
use crate::tables::SensorRow;

key! {
    /// A link's place in the arena. It holds until a list changes.
    LinkId
}

/// One sensor's pairs with the humans of one cell.
#[derive(Clone, Copy, Default)]
pub(crate) struct Link {
    /// The lanes that are members.
    pub members: u64,
    /// Lanes that are known not to be authorised, so that the scan need not ask again.
    pub refused: u64,
    pub sensor: SensorRow,
}

impl Link {
    pub fn to(sensor: SensorRow) -> Self {
        Self { members: 0, refused: 0, sensor }
    }
}

/// Where one cell's links are. They are sorted by sensor.
#[derive(Clone, Copy, Default)]
pub(crate) struct List {
    start: u32,
    len: u32,
    class: u8,
}

impl List {
    pub fn len(self) -> usize {
        self.len as usize
    }

    pub fn id(self, index: usize) -> LinkId {
        LinkId::new(self.start as usize + index)
    }
}

const CLASSES: usize = 108;

/// 0, 5, 6, 7, 8, 10, 12, 14, 16, 20, ...
fn room(class: u8) -> usize {
    if class == 0 { 0 } else { (4 + usize::from(class % 4)) << (class / 4) }
}

pub(crate) struct Links {
    arena: Buffer<Link>,
    /// For each class, the first free room. Its first link's `members` holds the next one.
    free: [Option<u32>; CLASSES],
    count: usize,
}

impl Default for Links {
    fn default() -> Self {
        Self { arena: Buffer::default(), free: [None; CLASSES], count: 0 }
    }
}

impl Links {
    /// The links of all lists.
    pub fn count(&self) -> usize {
        self.count
    }

    pub fn find(&self, list: List, sensor: SensorRow) -> Option<LinkId> {
        self[list].binary_search_by_key(&sensor, |link| link.sensor).ok().map(|index| list.id(index))
    }

    /// Adds links to sensors that the list lacks, which must come in ascending order.
    pub fn insert(
        &mut self,
        list: &mut List,
        sensors: impl DoubleEndedIterator<Item = SensorRow> + ExactSizeIterator,
    ) -> Result {
        let len = list.len() + sensors.len();
        if len > room(list.class) {
            self.move_to_room_for(list, len)?;
        }
        self.set_len(list, len);
        merge_into(&mut self[*list], sensors.map(Link::to), |link| link.sensor);
        Ok(())
    }

    /// Drops links that the list has, which must come in ascending order.
    pub fn remove(&mut self, list: &mut List, sensors: impl Iterator<Item = SensorRow>) -> Result {
        let links = &mut self[*list];
        let (mut next, mut gap) = (0, 0);
        for sensor in sensors {
            let at = next + links[next..].partition_point(|link| link.sensor < sensor);
            debug_assert!(links[at].sensor == sensor && links[at].members == 0);
            if gap > 0 {
                links.copy_within(next..at, next - gap);
            }
            (next, gap) = (at + 1, gap + 1);
        }
        if gap > 0 {
            links.copy_within(next.., next - gap);
            self.set_len(list, list.len() - gap);
        }
        // Otherwise a travelling crowd of sensors would leave a large room in every cell on its way.
        if room(list.class) > 4 * list.len() + 32 { self.move_to_room_for(list, 2 * list.len()) } else { Ok(()) }
    }

    pub fn release(&mut self, list: &mut List) {
        self.set_len(list, 0);
        let List { start, class, .. } = std::mem::take(list);
        if class > 0 {
            self.arena[start as usize].members =
                self.free[usize::from(class)].replace(start).map_or(u64::MAX, u64::from);
        }
    }

    fn set_len(&mut self, list: &mut List, len: usize) {
        self.count = self.count + len - list.len();
        list.len = len as u32;
    }

    fn move_to_room_for(&mut self, list: &mut List, len: usize) -> Result {
        let too_many = || Error::limit(format_args!("the sensors overlap the cells over {} times", u32::MAX));
        let class = (1..CLASSES as u8).find(|&class| room(class) > len).ok_or_else(too_many)?;
        let start = match self.free[usize::from(class)] {
            Some(start) => {
                self.free[usize::from(class)] = self.arena[start as usize].members.try_into().ok();
                start
            }
            None => {
                let start = self.arena.len();
                let end = u32::try_from(start + room(class)).map_err(|_| too_many())?;
                self.arena.grow_to(end as usize, Link::default)?;
                start as u32
            }
        };
        let kept = list.len();
        self.arena.copy_within(list.start as usize..list.start as usize + kept, start as usize);
        self.release(list);
        *list = List { start, len: 0, class };
        self.set_len(list, kept);
        Ok(())
    }

    /// Forgets every list.
    pub fn clear(&mut self) {
        self.arena.clear();
        (self.free, self.count) = ([None; CLASSES], 0);
    }

    pub fn bytes(&self) -> usize {
        self.arena.bytes()
    }
}

impl Index<List> for Links {
    type Output = [Link];

    #[inline(always)]
    fn index(&self, list: List) -> &[Link] {
        &self.arena[list.start as usize..][..list.len()]
    }
}

impl IndexMut<List> for Links {
    #[inline(always)]
    fn index_mut(&mut self, list: List) -> &mut [Link] {
        &mut self.arena[list.start as usize..][..list.len()]
    }
}

impl Index<LinkId> for Links {
    type Output = Link;

    fn index(&self, link: LinkId) -> &Link {
        &self.arena[link.index()]
    }
}

impl IndexMut<LinkId> for Links {
    fn index_mut(&mut self, link: LinkId) -> &mut Link {
        &mut self.arena[link.index()]
    }
}
