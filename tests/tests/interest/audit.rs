//! What must hold of any lists, checked as a host that applies them in their order would find it.
//!
//! Of the model it reads only what was last set: humans, masks and carriers.

use std::collections::{BTreeMap, BTreeSet};

use super::*;

/// What one client has been told.
#[derive(Default)]
struct Replica {
    /// Each with its carrier at the last tick.
    members: BTreeMap<u64, Option<u64>>,
    far: BTreeSet<u64>,
}

#[derive(Default)]
pub struct Audit {
    replicas: BTreeMap<u64, Replica>,
    /// The worker at which each region is subscribed.
    regions: BTreeMap<(u64, [i32; 3]), u64>,
    links: BTreeSet<u64>,
}

impl Audit {
    /// Applies the lists of the tick that has just happened.
    pub fn follow(&mut self, rig: &mut Rig<Interest>) {
        let lists = rig.lists();
        assert!(lists.is_sorted_by(|one, next| one.client < next.client));
        for heard in &lists {
            let replica = self.replicas.entry(heard.client).or_default();
            replica.follow(heard, &rig.model);
            assert_eq!(Vec::from_iter(replica.members.keys().copied()), rig.members(heard.client));
            assert_eq!(replica.far, rig.twins.each(|world| lists::far(world, heard.client)).into_iter().collect());
            heard.despawns.iter().for_each(|it| *rig.model.stage().tally.leaves.entry(it.1).or_default() += 1);
        }
        self.follow_routes(rig.twins.each(|world| lists::routes(world)));
    }

    fn follow_routes(&mut self, routes: Routes) {
        assert!(routes.opened.into_iter().all(|worker| self.links.insert(worker)), "a link was opened twice");
        for region in routes.unsubscribes {
            assert_eq!(self.regions.remove(&(region.realm, region.cell)), Some(region.worker));
        }
        for region in routes.subscribes {
            assert_eq!(self.regions.insert((region.realm, region.cell), region.worker), None);
        }
        assert!(routes.closed.iter().all(|worker| self.links.remove(worker)), "a link was closed twice");
        assert!(self.regions.values().all(|worker| *worker == NO_ID || self.links.contains(worker)));
        if let Some(all) = routes.resync {
            assert_eq!(self.regions, all.iter().map(|it| ((it.realm, it.cell), it.worker)).collect());
        }
    }

    /// Whether all that was spawned, entered, subscribed or opened has ended.
    pub fn is_settled(&self) -> bool {
        let are_empty = self.replicas.values().all(|it| it.members.is_empty() && it.far.is_empty());
        are_empty && self.regions.is_empty() && self.links.is_empty()
    }
}

impl Replica {
    fn follow(&mut self, heard: &Heard, set: &Interest) {
        let mut gone = BTreeSet::new();
        for (id, _) in &heard.despawns {
            let carrier = self.members.remove(id).unwrap_or_else(|| panic!("{id} was never spawned: {heard:?}"));
            assert!(carrier.is_none_or(|it| !gone.contains(&it)), "{id} was despawned after its carrier: {heard:?}");
            gone.insert(*id);
        }
        assert!(heard.far_leaves.iter().all(|id| self.far.remove(id)), "a far leave without an enter: {heard:?}");
        for &id in &heard.spawns {
            assert!(self.members.insert(id, None).is_none(), "{id} was spawned twice: {heard:?}");
            self.far.remove(&id);
        }
        for (at, &id) in heard.spawns.iter().enumerate() {
            let is_early = set.carrier(id).is_some_and(|carrier| heard.spawns[at..].contains(&carrier));
            assert!(!is_early, "{id} was spawned before its carrier: {heard:?}");
        }
        assert!(heard.far_updates.iter().all(|id| self.far.contains(id)), "a far update of nothing: {heard:?}");
        assert!(heard.far_enters.iter().all(|&id| self.far.insert(id)), "a second far enter: {heard:?}");
        assert!(heard.updates.iter().all(|id| self.members.contains_key(id)), "an update of nothing: {heard:?}");

        self.members.iter_mut().for_each(|(&id, carrier)| *carrier = set.carrier(id));
        assert!(self.members.values().flatten().all(|it| self.members.contains_key(it)), "a carrier is missing");
        assert!(self.far.iter().all(|&id| !self.members.contains_key(&id) && set.carrier(id).is_none()));
        for &id in self.members.keys().chain(&self.far) {
            let (masks, human) = set.masks(heard.client).zip(set.human(id)).expect("both still exist");
            assert!(masks.admit(&human) && !human.has(PRESENCE_HUMAN_DISABLED), "{} holds {id}", heard.client);
        }
    }
}
