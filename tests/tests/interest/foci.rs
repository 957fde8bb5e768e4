//! What a client sees from: points, boxes, scales, the lead and owned units.

use super::*;
use crate::settings::{AXES, CUBES};

#[test]
fn a_box_sees_as_far_from_its_faces_and_corners_as_a_point_does() {
    with_settings(NO_LINGER, |rig| {
        rig.clients(client());
        rig.foci(&[PresenceFocus { half_size: [500.0, 10.0, 0.0], ..point([1000.0, 0.0, 0.0]) }]);
        let (face, corner) = ([380.0, 10.0, 0.0], [1540.0, -90.0, 80.0]);
        rig.scatter(&[
            face,
            corner,
            [379.5, 0.0, 0.0],
            [1540.0, -90.5, 80.0],
            [1000.0, 130.0, 0.0],
            [1000.0, 0.0, 121.0],
        ]);
        assert_eq!(rig.look(), [1, 2, 5]);
    });
}

#[test]
fn a_scale_multiplies_the_radius_and_the_exit_margin() {
    let own = Step::Foci(0, vec![PresenceFocus { scale: 0.5, ..point([0.0; 3]) }]);
    for step in [own, Step::Clients(client().all("pawn", 0u64).all("scale", 0.5))] {
        with_settings(NO_LINGER, |rig| {
            rig.put(0, 0.0);
            rig.clients(client());
            rig.take(step.clone());
            rig.line(&[60.0, 60.5, 100.0, 1.0]);
            rig.entities(entity(3).all("radius", 200.0));
            assert_eq!(rig.look(), [0, 1, 3, 4]);
            rig.line(&[68.0, 60.5, 108.5, 68.5]);
            assert_eq!(rig.look(), [0, 1]);
        });
    }
}

#[test]
fn the_clients_scale_holds_for_its_lead_hint_and_units_but_not_for_your_own_foci() {
    with_pawn(DEFAULTS, |rig| {
        rig.clients(client().all("scale", 2.0).all("velocity_x", 2000.0).all("hint_mode", PRESENCE_HINT_FREE));
        rig.line(&[1240.0, 2240.0, 3240.0, 4240.0, 4000.0]);
        rig.entities(entity(5).all("owner", 0u64).all("flags", FOCUS));
        rig.hint([2000.0, 0.0, 0.0]);
        rig.foci(&[point([3000.0, 0.0, 0.0])]);
        assert_eq!(rig.look(), [0, 1, 2, 4, 5]);
    });
}

#[test]
fn half_sizes_and_scales_count_only_so_far() {
    with_pawn(Settings { max_radius: 480.0, ..NO_LINGER }, |rig| {
        rig.line(&[480.0, 480.5, 600.0, 600.5]);
        rig.clients(client().all("scale", 1e30));
        assert_eq!(rig.look(), [0, 1]);
        rig.foci(&[PresenceFocus { half_size: [1e300; 3], ..point([0.0; 3]) }]);
        assert_eq!(rig.look(), [0, 1, 2, 3]);
    });
}

#[test]
fn a_focus_sees_only_its_own_realm() {
    with_pawn(NO_LINGER, |rig| {
        rig.set(Rows::range(Humans, 1, 5).all(X, 1.0).with(Realm, [0, 1, 2, 2, u64::MAX]));
        assert_eq!(rig.look(), [0, 1]);
        rig.set(human(0).all(Realm, 1u8));
        rig.entities(entity(3).all("owner", 0u64).all("flags", FOCUS));
        rig.foci(&[PresenceFocus { realm: u64::MAX, ..point([0.0; 3]) }]);
        assert_eq!(rig.look(), [0, 2, 3, 4, 5]);
    });
}

#[test]
fn a_fast_pawn_also_sees_from_ahead_of_itself() {
    with_pawn(NO_LINGER, |rig| {
        rig.line(&[121.0, 140.0, 140.5, -120.0]);
        rig.clients(client().all("velocity_x", 32.0));
        assert_eq!(rig.look(), [0, 4]);
        rig.clients(client().all("velocity_x", 40.0));
        assert_eq!(rig.look(), [0, 1, 2, 4]);
    });
}

#[test]
fn a_climbing_pawn_has_a_lead_only_if_the_world_is_not_planar() {
    for (up, name) in ["velocity_x", "velocity_y", "velocity_z"].into_iter().enumerate() {
        for (flags, up_axis) in [DEFAULTS.flags, CUBES].into_iter().flat_map(|flags| AXES.map(|axis| (flags, axis))) {
            with_pawn(Settings { flags, up_axis, ..DEFAULTS }, |rig| {
                rig.scatter(&[[0, 1, 2].map(|axis| if axis == up { 600.0 } else { 0.0 })]);
                rig.clients(client().all(name, 1000.0));
                assert_eq!(rig.look().contains(&1), flags == CUBES || up_axis != AXES[up]);
            });
        }
    }
}

#[test]
fn a_unit_is_a_focus_only_with_the_flag_and_only_of_its_owner() {
    with_pawn(DEFAULTS, |rig| {
        rig.line(&[1000.0, 2000.0, 3000.0, 1001.0, 2001.0, 3001.0]);
        rig.entities(Sheet::new(1..4).with("owner", [0u8, 0, 1]).with("flags", [FOCUS, 0, FOCUS]));
        assert_eq!(rig.look(), [0, 1, 2, 4]);
    });
}

#[test]
fn foci_are_taken_in_the_order_pawn_lead_hint_your_own_and_units_by_id() {
    with_pawn(NO_LINGER, |rig| {
        rig.line(&[0.0, 1000.0, 2000.0, 3000.0, 4000.0, 5000.0, 6000.0]);
        rig.set(Rows::humans(&[11, 10]).with(X, [6000.0, 5000.0]));
        rig.entities(Sheet::new([11, 10]).all("owner", 0u64).all("flags", FOCUS));
        rig.clients(client().all("velocity_x", 2000.0).all("hint_mode", PRESENCE_HINT_FREE));
        rig.foci(&[3000.0, 4000.0].map(|x| point([x, 0.0, 0.0])));
        rig.hint([2000.0, 0.0, 0.0]);
        for max_foci in (1..=7).rev() {
            rig.take(Settings { max_foci, ..NO_LINGER });
            assert_eq!(rig.look(), Vec::from_iter((0..=max_foci as u64).chain([10, 11])));
        }
    });
}

#[test]
fn a_focus_that_is_nowhere_takes_no_place() {
    with_pawn(Settings { max_foci: 1, ..DEFAULTS }, |rig| {
        rig.put(0, NAN);
        rig.line(&[NAN, 1000.0, 1001.0]);
        rig.entities(Sheet::new(1..3).all("owner", 0u64).all("flags", FOCUS));
        rig.clients(client().all("velocity_x", 100.0));
        rig.hint([0.0; 3]);
        rig.foci(&[point([2e18, 0.0, 0.0])]);
        assert_eq!(rig.look(), [0, 1, 2, 3]);
    });
}

#[test]
fn under_a_lowered_cap_too_a_focus_that_is_nowhere_takes_no_place() {
    with_settings(DEFAULTS, |rig| {
        rig.put(1, 0.0);
        rig.clients(client());
        rig.foci(&[point([2e18, 0.0, 0.0]), point([0.0; 3])]);
        rig.take(Settings { max_foci: 1, ..DEFAULTS });
        assert_eq!(rig.look(), [1]);
    });
}

#[test]
fn the_first_eight_foci_are_taken_and_replace_the_last() {
    with_settings(NO_LINGER, |rig| {
        let places = Vec::from_iter((1..10).map(|index| f64::from(index) * 1000.0));
        let foci = Vec::from_iter(places.iter().map(|&x| point([x, 0.0, 0.0])));
        rig.line(&places);
        rig.clients(client());
        assert_eq!((rig.foci(&foci), rig.look()), (8, Vec::from_iter(1..9)));
        assert_eq!((rig.foci(&foci[8..]), rig.look()), (1, vec![9]));
        assert_eq!((rig.foci(&[]), rig.look()), (0, vec![]));
    });
}

#[test]
fn foci_beyond_the_cap_are_not_read() {
    with_pawn(Settings { max_foci: 1, ..DEFAULTS }, |rig| assert_eq!(rig.foci(&[point([0.0; 3]), point([NAN; 3])]), 1));
}

#[test]
fn a_shift_moves_foci_and_hints_with_the_world() {
    with_pawn(NO_LINGER, |rig| {
        rig.line(&[1120.0, 2120.0]);
        rig.clients(client().all("hint_mode", PRESENCE_HINT_FREE));
        rig.foci(&[point([1000.0, 0.0, 0.0])]);
        rig.hint([2000.0, 0.0, 0.0]);
        rig.take(Call::Shift([5000.0, -700.0, 300.0]));
        rig.expect(TURN, &[], &[1, 2]);
    });
}
