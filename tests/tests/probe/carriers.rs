//! Passengers and what they ride in.

use super::*;

fn riding(id: u64, carrier: u64) -> Sheet {
    Sheet::new([id]).all("carrier", carrier)
}

#[test]
fn a_passenger_stands_where_its_outermost_held_carrier_does() {
    let mut client = Client::new();
    let chain = Sheet::new([1, 2, 3]).with("x", [5.0, 100.0, 300.0]).with("carrier", [2, 3, NO_ID]);
    client.expect([Spawn(chain), Load(vec![[0; 3]])], "dmin=300.0 beyond=3 orphans=3 carrierless=0");
    client.expect([Despawn(vec![3])], "dmin=100.0 beyond=0 orphans=2 carrierless=1");
    client.expect([Update(riding(1, NO_ID))], "dmin=5.0 dmax=100.0 orphans=1 carrierless=1");
    client.expect([Spawn(at(3, 7.0))], "dmax=7.0 orphans=0 carrierless=0");
}

#[test]
fn a_passenger_has_the_radius_of_its_outermost_carrier() {
    let mut client = Client::new();
    client.expect([Spawn(at(1, 300.0)), Spawn(riding(2, 1).all("exit_radius", 500.0))], "beyond=2");
    client.expect([Update(Sheet::new([1, 2]).with("exit_radius", [500.0, 0.0]))], "beyond=0");
}

#[test]
fn one_exempt_entity_exempts_all_that_travel_with_it() {
    for exempt in 1..=4 {
        let mut client = Client::new();
        let ship = Sheet::new(1..=5).all("x", 900.0).with("carrier", [NO_ID, 1, 2, 1, NO_ID]);
        client.expect([Spawn(ship), Load(vec![[0; 3]])], "beyond=5 orphans=5");
        client.expect([Update(Sheet::new([exempt]).all("flags", EXEMPT))], "beyond=1 orphans=1");
    }
}

#[test]
fn a_pawn_that_rides_stands_where_its_carrier_does_and_exempts_all_aboard() {
    let mut client = Client::new();
    let steps = [Spawn(at(1, 900.0)), Spawn(riding(2, 1)), Update(riding(0, 1)), Load(vec![[0; 3]])];
    client.expect(steps, "pos=900.0,0.0,0.0 cell=14,0,0 replicas=2 near=2 dmax=0.0 orphans=0");
    client.expect([Despawn(vec![1])], "pos=0.0,0.0,0.0 carrierless=2");
}

#[test]
fn the_largest_value_of_a_narrow_column_is_no_carrier() {
    let mut client = Client::new();
    let pair = || Sheet::new([1, 2]);
    client.expect([Spawn(pair().with("carrier", [u8::MAX, u8::MAX - 1]))], "carrierless=1");
    client.expect([Update(pair().with("carrier", [u16::MAX, 0xFF]))], "carrierless=1");
    client.expect([Update(pair().with("carrier", [u32::MAX, 0xFFFF]))], "carrierless=1");
    client.expect([Update(pair().with("carrier", [u64::MAX, 0xFFFF_FFFF]))], "carrierless=1");
}

#[test]
fn a_cycle_stands_where_its_least_id_does_which_counts_as_carrierless() {
    let rows = [(5, 6, 50.0), (6, 7, 60.0), (7, 5, 70.0), (1, 7, 10.0)];
    for first in 0..rows.len() {
        let mut client = Client::new();
        let order = rows.iter().cycle().skip(first).take(rows.len());
        client.take(order.map(|&(id, carrier, x)| Spawn(riding(id, carrier).all("x", x))));
        client.expect([], "dmin=50.0 dmax=50.0 carrierless=1");
        client.expect([Update(riding(0, 0))], "pos=0.0,0.0,0.0 carrierless=2");
    }
}
