//! Who is inside what, as a host would keep it from the events alone.

use std::collections::BTreeSet;

use presence::*;
use presence_tests::{World, checked, listed};

/// A sensor and a human, or a client and an entity.
type Pairs = BTreeSet<(u64, u64)>;

type CopyMembers = unsafe extern "C" fn(*const PresenceWorld, u64, *mut u64, u32, *mut u32) -> PresenceStatus;

pub struct Ledger {
    clients: Vec<u64>,
    members: Pairs,
    replicas: Pairs,
}

fn members(world: &World, owners: &[u64], copy: CopyMembers) -> Pairs {
    let (mut pairs, mut ids, mut count) = (Pairs::new(), [0; 1024], 0);
    for &owner in owners {
        // SAFETY: the world is live, and `ids` is as long as it is said to be.
        checked(unsafe { copy(world.pointer(), owner, ids.as_mut_ptr(), ids.len() as u32, &mut count) }).unwrap();
        pairs.extend(ids[..count as usize].iter().map(|&id| (owner, id)));
    }
    pairs
}

/// The last tick's despawns and spawns.
fn replica_events(world: &World) -> [Vec<(u64, u64)>; 2] {
    let mut tick = PresenceInterestTick { struct_size: size_of::<PresenceInterestTick>() as u32, ..Default::default() };
    // SAFETY: the world is live, and the arrays are as long as the tick says.
    unsafe {
        checked(presence_interest_get_last_tick(world.pointer(), &mut tick)).unwrap();
        let clients = listed(tick.clients, tick.client_count.into());
        [tick.despawns, tick.spawns].map(|lists| {
            let starts = listed(lists.starts, clients.len() as u64 + 1);
            let ids = listed(lists.ids, starts[clients.len()]);
            let of = |index: usize| &ids[starts[index] as usize..starts[index + 1] as usize];
            (0..clients.len()).flat_map(|index| of(index).iter().map(move |&id| (clients[index], id))).collect()
        })
    }
}

fn apply(pairs: &mut Pairs, leaves: impl IntoIterator<Item = (u64, u64)>, enters: Vec<(u64, u64)>) {
    leaves.into_iter().for_each(|pair| assert!(pairs.remove(&pair), "{pair:?} left, but was not inside"));
    enters.into_iter().for_each(|pair| assert!(pairs.insert(pair), "{pair:?} entered twice"));
}

impl Ledger {
    /// Reads the members back, as a host does after a restore.
    pub fn new(world: &World, clients: Vec<u64>) -> Self {
        Self {
            members: members(world, &world.results().sensor_ids, presence_copy_members),
            replicas: members(world, &clients, presence_interest_copy_members),
            clients,
        }
    }

    /// Applies the events of the tick that has just happened, which must lead to the world's own members.
    pub fn follow(&mut self, world: &World) {
        let (results, [despawns, spawns]) = (world.results(), replica_events(world));
        apply(&mut self.members, results.leaves.iter().map(|&(sensor, human, _)| (sensor, human)), results.enters);
        apply(&mut self.replicas, despawns, spawns);
        assert_eq!(self.members, members(world, &results.sensor_ids, presence_copy_members));
        assert_eq!(self.replicas, members(world, &self.clients, presence_interest_copy_members));
    }

    pub fn assert_empty(&self) {
        assert!(self.members.is_empty() && self.replicas.is_empty(), "{:?} {:?}", self.members, self.replicas);
    }
}
