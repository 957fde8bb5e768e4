//! Crowded regions, and slow ticks.

use super::*;
use crate::regions::{NARROW, region};

const TWO_AT_MOST: Settings = Settings { partition_warn_entities: 2, ..NARROW };

fn crowd(cell: [i32; 3], entities: u32) -> PresenceRegion {
    PresenceRegion { entities, ..region(cell, NO_ID) }
}

#[test]
fn a_region_is_crowded_with_more_than_2000_by_default_and_never_at_a_threshold_of_zero() {
    with_settings(DEFAULTS, |rig| {
        rig.line(&[1.0; 2000]);
        assert_eq!(rig.route(1.0).crowded, []);
        rig.put(0, 63.0);
        assert_eq!(rig.route(1.0).crowded, [crowd([0; 3], 2001)]);
        rig.take(Settings { partition_warn_entities: 0, ..DEFAULTS });
        assert_eq!(rig.route(1.0).crowded, []);
    });
}

#[test]
fn crowds_are_counted_in_the_first_tick_and_then_each_time_a_second_has_passed() {
    with_settings(TWO_AT_MOST, |rig| {
        rig.line(&[1.0; 3]);
        let counted = [0.1, 0.5, 0.25, 0.25, 0.75, 0.5, 0.75].map(|dt| rig.route(dt).crowded.len());
        assert_eq!(counted, [1, 0, 0, 1, 0, 1, 0]);
    });
}

#[test]
fn a_crowd_is_the_enabled_entities_of_one_cell_and_realm_with_passengers_where_their_carriers_are() {
    with_settings(TWO_AT_MOST, |rig| {
        let rows = Rows::range(Humans, 1, 8).with(X, [-100.0, -0.5, -50.0, 0.0, -1.0, -1.0, 7e3, -1.0]);
        rig.set(rows.with(Y, [9e3, -9e3].repeat(4)));
        rig.set(Rows::humans(&[5, 6]).with(Realm, [1u8, 0]).with(Flags, [0, PRESENCE_HUMAN_DISABLED]));
        rig.entities(Sheet::new([7, 8]).with("carrier", [1u8, 4]));
        rig.take(Step::Owners(vec![region([-1, 0, 0], 6)]));
        assert_eq!(rig.route(TURN).crowded, [PresenceRegion { worker: 6, ..crowd([-1, 0, 0], 4) }]);
    });
}

#[test]
fn a_slow_tick_shows_in_the_statistics_and_nowhere_else() {
    let run = |partition_warn_filter_ms| {
        let mut rig = Rig::<Interest>::new(Precision::F32, 0);
        rig.take(Settings { partition_warn_filter_ms, ..DEFAULTS });
        rig.line(&[1.0; 500]);
        rig.clients(client().all("pawn", 1u64));
        let heard = [(); 3].map(|()| rig.tick(TURN));
        let stats = rig.twins.each(|world| {
            let stats = lists::stats(world);
            (stats.is_slow, stats.slow_ticks, stats.filter_ms > 0.0, stats.members)
        });
        rig.take(DEFAULTS);
        (stats, (heard, rig.twins.each(|world| world.save())))
    };
    let [strict, lax, off] = [1e-9, 1e9, 0.0].map(run);
    assert_eq!([strict.0, lax.0, off.0], [(1, 3, true, 500), (0, 0, true, 500), (0, 0, true, 500)]);
    assert!(strict.1 == lax.1 && lax.1 == off.1);
}
