//! Regions, their owners, links and resyncs.

use super::*;
use crate::settings::{AXES, CUBES};

/// A SubscribeRadius of 10 in cells of 100, so that a focus in the middle of a cell needs only that.
pub const NARROW: Settings = Settings {
    radius: 5.0,
    exit_margin: 2.0,
    subscribe_margin: 3.0,
    cell_size: 100.0,
    near_radius: 1.0,
    far_radius: 2.0,
    ..DEFAULTS
};

pub fn region(cell: [i32; 3], worker: u64) -> PresenceRegion {
    PresenceRegion { cell, worker, ..PresenceRegion::default() }
}

fn at(x: i32, worker: u64) -> PresenceRegion {
    region([x, 0, 0], worker)
}

/// The cells that one focus needs.
fn needs(settings: Settings, focus: PresenceFocus) -> Vec<[i32; 3]> {
    let [single, double] = Precision::BOTH.map(|precision| {
        let mut rig = Rig::<Interest>::new(precision, 0);
        rig.take(settings);
        rig.clients(client());
        rig.foci(&[focus]);
        Vec::from_iter(rig.route(INSTANT).subscribes.iter().map(|region| region.cell))
    });
    assert_eq!(single, double);
    single
}

impl Rig<Interest> {
    /// Has a client see from the middle of these cells along the x axis.
    fn watch(&mut self, client: u64, cells: &[i32]) {
        self.clients(Sheet::new([client]));
        self.take(Step::Foci(client, cells.iter().map(|&x| point([f64::from(x) * 100.0 + 50.0, 0.0, 50.0])).collect()));
    }

    fn own(&mut self, regions: &[PresenceRegion]) {
        self.take(Step::Owners(regions.to_vec()));
    }
}

#[test]
fn by_default_a_focus_needs_the_columns_within_168() {
    let cells = needs(DEFAULTS, point([0.0, 999.0, 0.0]));
    let is_corner = |cell: &[i32; 3]| [cell[0], cell[2]].iter().all(|along| [-3, 2].contains(along));
    let square = (-3..3).flat_map(|x| (-3..3).map(move |z| [x, 0, z]));
    assert_eq!(cells, Vec::from_iter(square.filter(|cell| !is_corner(cell))));
}

#[test]
fn a_region_is_needed_when_its_box_is_on_the_scaled_subscribe_radius() {
    assert_eq!(needs(NARROW, point([10f64.next_up(), 0.0, 50.0])), [[0, 0, 0]]);
    assert_eq!(needs(NARROW, point([10.0, 0.0, 50.0])), [[-1, 0, 0], [0, 0, 0]]);
    assert_eq!(needs(NARROW, point([94.0, 0.0, 92.0])), [[0, 0, 0], [0, 0, 1], [1, 0, 0], [1, 0, 1]]);
    assert_eq!(needs(NARROW, point([94.0, 0.0, 91.9])), [[0, 0, 0], [0, 0, 1], [1, 0, 0]]);
    assert_eq!(needs(NARROW, PresenceFocus { scale: 2.0, ..point([80.0, 0.0, 50.0]) }), [[0, 0, 0], [1, 0, 0]]);
    let slab = PresenceFocus { half_size: [40.0, 900.0, 39.0], ..point([50.0; 3]) };
    assert_eq!(needs(NARROW, slab), [[-1, 0, 0], [0, 0, 0], [1, 0, 0]]);
}

#[test]
fn regions_are_columns_along_the_up_axis_or_else_cubes() {
    let cells = |flags| AXES.map(|up_axis| needs(Settings { flags, up_axis, ..NARROW }, point([150.0, -150.0, 350.0])));
    assert_eq!(cells(DEFAULTS.flags), [[[0, -2, 3]], [[1, 0, 3]], [[1, -2, 0]]]);
    assert_eq!(cells(CUBES), [[[1, -2, 3]]; 3]);
}

#[test]
fn there_are_no_regions_beyond_the_range_of_an_int32() {
    assert_eq!(needs(NARROW, point([2f64.powi(31) * 100.0, 0.0, 50.0])), [[i32::MAX, 0, 0]]);
    assert_eq!(needs(NARROW, point([50.0, 0.0, 2f64.powi(31) * -100.0])), [[0, 0, i32::MIN]]);
    assert!(needs(NARROW, point([1e17, 0.0, 0.0])).is_empty());
}

#[test]
fn regions_ascend_by_realm_and_then_by_cell() {
    with_settings(NARROW, |rig| {
        rig.clients(client());
        let places = [(u64::MAX, -50.0), (0, 50.0), (3, 50.0), (0, -50.0)];
        rig.foci(&places.map(|(realm, x)| PresenceFocus { realm, ..point([x, 0.0, 50.0]) }));
        let expected = [(0, -1), (0, 0), (3, 0), (u64::MAX, -1)];
        assert_eq!(rig.route(TURN).subscribes, expected.map(|(realm, x)| PresenceRegion { realm, ..at(x, NO_ID) }));
    });
}

#[test]
fn a_region_is_dropped_three_seconds_after_the_first_tick_in_which_nobody_needs_it() {
    with_settings(NARROW, |rig| {
        (0..2).for_each(|client| rig.watch(client, &[0]));
        assert_eq!(rig.route(TURN), Routes { subscribes: vec![at(0, NO_ID)], ..Routes::default() });
        rig.watch(0, &[]);
        assert_eq!([5.0, 5.0].map(|dt| rig.route(dt)), [Routes::default(), Routes::default()]);
        rig.take(Step::RemoveClients(vec![1]));
        assert_eq!([5.0, 2.75].map(|dt| rig.route(dt)), [Routes::default(), Routes::default()]);
        assert_eq!(rig.route(TURN), Routes { unsubscribes: vec![at(0, NO_ID)], ..Routes::default() });
    });
}

#[test]
fn a_region_that_is_needed_again_in_time_is_kept_in_silence() {
    with_settings(NARROW, |rig| {
        rig.watch(0, &[0]);
        rig.tick(TURN);
        for cells in [&[][..], &[], &[0], &[], &[]] {
            rig.watch(0, cells);
            assert_eq!(rig.route(2.0), Routes::default());
        }
        assert_eq!(rig.route(1.0).unsubscribes, [at(0, NO_ID)]);
    });
}

#[test]
fn a_link_opens_with_a_workers_first_region_and_closes_ten_seconds_after_its_last() {
    with_settings(Settings { region_linger_seconds: 0.0, resync_seconds: 1e3, ..NARROW }, |rig| {
        rig.own(&[at(0, 9), at(1, 9), at(2, 4), at(3, 1)]);
        rig.watch(0, &[0, 1, 2]);
        let subscribes = vec![at(0, 9), at(1, 9), at(2, 4)];
        assert_eq!(rig.route(TURN), Routes { opened: vec![4, 9], subscribes, ..Routes::default() });
        rig.watch(0, &[1]);
        assert_eq!(rig.route(50.0), Routes { unsubscribes: vec![at(0, 9), at(2, 4)], ..Routes::default() });
        assert_eq!([9.75, TURN].map(|dt| rig.route(dt).closed), [vec![], vec![4]]);
        rig.watch(0, &[]);
        rig.tick(TURN);
        rig.watch(0, &[0]);
        assert_eq!(rig.route(50.0), Routes { subscribes: vec![at(0, 9)], ..Routes::default() });
        assert_eq!(rig.twins.each(|world| (lists::regions(world), lists::links(world))), (vec![at(0, 9)], vec![9]));
    });
}

#[test]
fn a_region_with_another_owner_is_unsubscribed_from_the_old_worker_and_subscribed_at_the_new() {
    with_settings(NARROW, |rig| {
        rig.watch(0, &[0]);
        rig.tick(TURN);
        for (old, new, opened) in [(NO_ID, 7, vec![7]), (7, 0, vec![0]), (0, 7, vec![]), (7, NO_ID, vec![])] {
            rig.own(&[at(0, 55), at(0, new)]);
            let (unsubscribes, subscribes) = (vec![at(0, old)], vec![at(0, new)]);
            assert_eq!(rig.route(INSTANT), Routes { opened, unsubscribes, subscribes, ..Routes::default() });
        }
        rig.own(&[at(0, 3)]);
        rig.own(&[PresenceRegion { entities: 77, ..at(0, NO_ID) }]);
        assert_eq!(rig.route(INSTANT), Routes::default());
    });
}

#[test]
fn a_region_that_is_dropped_as_it_changes_owners_is_only_unsubscribed_from_the_old() {
    with_settings(Settings { region_linger_seconds: 0.0, link_linger_seconds: 0.0, ..NARROW }, |rig| {
        rig.own(&[at(0, 1)]);
        rig.watch(0, &[0]);
        rig.tick(TURN);
        rig.own(&[at(0, 2)]);
        rig.watch(0, &[]);
        assert_eq!(rig.route(TURN), Routes { unsubscribes: vec![at(0, 1)], closed: vec![1], ..Routes::default() });
    });
}

#[test]
fn the_full_set_goes_out_every_thirty_seconds_even_if_it_is_empty() {
    with_settings(NARROW, |rig| {
        assert_eq!([29.0, 2.0, 29.0].map(|dt| rig.route(dt).resync), [None, Some(vec![]), None]);
        rig.own(&[at(1, 4)]);
        rig.watch(0, &[1, -1]);
        assert_eq!([1.0, 1.0].map(|dt| rig.route(dt).resync), [Some(vec![at(-1, NO_ID), at(1, 4)]), None]);
    });
}

#[test]
fn regions_stay_where_they_are_under_the_shifts_since_the_systems_first_call() {
    for precision in Precision::BOTH {
        let mut rig = Rig::<Interest>::new(precision, 0);
        rig.take(Call::Shift([7777.0; 3]));
        rig.take(NARROW);
        rig.set(human(0).at(&[[250.0, 0.0, 50.0]]));
        rig.clients(client().all("pawn", 0u64));
        assert_eq!(rig.route(TURN).subscribes, [at(2, NO_ID)]);
        rig.take(Call::Shift([-250.0, 9.0, 0.0]));
        rig.take(Call::Shift([0.0, 0.0, -50.0]));
        assert_eq!([5.0, 5.0].map(|dt| rig.route(dt)), [Routes::default(), Routes::default()]);
        rig.put(0, 100.0);
        assert_eq!(rig.route(TURN).subscribes, [at(3, NO_ID)]);
    }
}
