//! What only a Rust host sees. The rules of each system are tested through the C ABI.

use std::fmt::Debug;

use presence_kernel::{Column, Error, Humans, Queries, Sensors, Tick, World, WorldDef};
use presence_systems::Presence;
use presence_systems::devices::{Devices, DevicesMut, DevicesView};
use presence_systems::interest::{Clients, Entities, InterestMut, InterestView};
use presence_systems::probe::{Foci, Probe, Replicas};
use presence_systems::reactions::{Reactions, ReactionsMut, ReactionsView};
use presence_systems::senses::{Npcs, SafeZone, SafeZones, SensesMut, SensesView};

/// These traits follow from private fields, so a new field could take one away unnoticed.
const _: () = {
    const fn can_be_shared<T: Send + Sync + Debug>() {}
    can_be_shared::<(World, WorldDef, Presence, Probe, Error, Tick<'_>)>();
    can_be_shared::<(Column<'_>, Humans<'_>, Sensors<'_>, Queries<'_>, Devices<'_>, Reactions<'_>)>();
    can_be_shared::<(Npcs<'_>, SafeZones<'_>, Entities<'_>, Clients<'_>, Replicas<'_>, Foci<'_>)>();
    can_be_shared::<(DevicesView<'_>, ReactionsView<'_>, SensesView<'_>, InterestView<'_>)>();
    can_be_shared::<(DevicesMut<'_>, ReactionsMut<'_>, SensesMut<'_>, InterestMut<'_>)>();
};

#[test]
fn triples_give_a_systems_rows_their_three_coordinates() {
    let mut presence = Presence::new(WorldDef::default()).unwrap();
    presence.senses_mut().set_zones(&SafeZones::new(2).positions(&[[1, 2, 3], [-4, 5, 6]])).unwrap();
    let mut zones = [SafeZone::default(); 2];
    assert_eq!(presence.senses().zones(&mut zones), Ok(2));
    assert_eq!(zones.map(|zone| zone.position), [[1.0, 2.0, 3.0], [-4.0, 5.0, 6.0]]);
}
