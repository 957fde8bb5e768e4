//! Sensors that follow their owner, with literal answers.

use presence_tests::Question;

use super::*;

const FOLLOWS: u32 = PRESENCE_SENSOR_FOLLOWS;

/// Runs `test` after a tick in which human 2 entered the sensor, which follows and ignores human 1. Both are near 100.
fn with_follower(test: impl Fn(&mut Trial)) {
    with_sphere(|trial| {
        trial.set(sensor().all(Owner, 1_u8).all(Flags, FOLLOWS | PRESENCE_SENSOR_IGNORES_OWNER).all(Linger, 9.0));
        trial.set(Rows::humans(&[1, 2]).with(X, [100.0, 103.0]));
        expect(trial, &[1], &[(0, 2)], &[]);
        test(trial);
    });
}

/// The sensor's position and realm, as every world reads them back.
fn place(trial: &Trial) -> String {
    trial.ask(&Question::Row { table: Sensors, id: 0 });
    trial.model().sensor(0).map(|sensor| format!("{:?} in {}", sensor.position, sensor.realm)).unwrap()
}

#[test]
fn a_sensor_that_follows_its_owner_does_not_sense_it_and_is_never_a_tick_behind() {
    with_follower(|trial| {
        put(trial, 3, 200.0);
        put(trial, 1, 199.0);
        expect(trial, &[2], &[(0, 3)], &[]);
        assert_eq!(place(trial), "[199.0, 0.0, 0.0] in 0");
    });
}

#[test]
fn following_overwrites_the_position_and_realm_with_an_offset_along_the_worlds_axes() {
    with_follower(|trial| {
        trial.set(Shape::cuboid([20.0; 3]).turned([0.0, 1.0, 0.0, 1.0]).at([-5.0; 3]).sensor(0).all(Realm, 9_u8));
        trial.set(sensor().with_each(Field::OFFSETS, &[[1.0, -2.0, 3.0]]));
        trial.set(Rows::humans(&[1, 2]).all(Realm, 4_u8));
        assert_eq!(place(trial), "[-5.0, -5.0, -5.0] in 9");
        expect(trial, &[1], &[], &[]);
        assert_eq!(place(trial), "[101.0, -2.0, 3.0] in 4");
        trial.set(sensor().all(X, 0.0));
        expect(trial, &[1], &[], &[]);
        assert_eq!(place(trial), "[101.0, -2.0, 3.0] in 4");
    });
}

#[test]
fn a_follower_is_nowhere_while_its_owner_is_or_does_not_exist_and_keeps_its_realm() {
    let losses = [Call::Remove(Humans, vec![1]), Call::Set(Rows::humans(&[1]).all(Z, 2e18).all(Realm, 3_u8))];
    for loss in losses {
        with_follower(|trial| {
            trial.set(sensor().all(Realm, 8_u8).all(OffsetZ, -2e18).all(OffsetY, 1.0));
            trial.make(loss.clone());
            expect(trial, &[0], &[], &[(0, 2, PRESENCE_LEFT_NOWHERE)]);
            assert_eq!((trial.results().sensors_nowhere, place(trial).as_str()), (1, "[NaN, 0.0, 0.0] in 8"));
            trial.set(sensor().all(OffsetZ, 0.0));
            trial.set(Rows::humans(&[1]).at(&[[100.0, 0.0, 0.0]]).all(Realm, 0_u8));
            expect(trial, &[1], &[(0, 2)], &[]);
        });
    }
}

#[test]
fn an_offset_that_is_not_finite_puts_a_follower_nowhere() {
    for offset in [f64::NAN, -INF, 2e18] {
        with_follower(|trial| {
            trial.set(sensor().all(OffsetY, offset));
            expect(trial, &[0], &[], &[(0, 2, PRESENCE_LEFT_NOWHERE)]);
        });
    }
}

#[test]
fn a_disabled_owner_is_followed_and_a_disabled_sensor_follows() {
    with_follower(|trial| {
        trial.set(Rows::humans(&[1]).all(X, 101.0).all(Flags, PRESENCE_HUMAN_DISABLED));
        expect(trial, &[1], &[], &[]);
        trial.set(sensor().all(Flags, FOLLOWS | PRESENCE_SENSOR_DISABLED));
        put(trial, 1, 102.0);
        expect(trial, &[0], &[], &[(0, 2, PRESENCE_LEFT_DISABLED)]);
        assert_eq!(place(trial), "[102.0, 0.0, 0.0] in 0");
    });
}

#[test]
fn a_sensor_that_stops_following_stays_where_the_last_tick_put_it() {
    with_follower(|trial| {
        put(trial, 1, 500.0);
        trial.set(sensor().all(Flags, 0_u8));
        expect(trial, &[1], &[], &[]);
        assert_eq!(place(trial), "[100.0, 0.0, 0.0] in 0");
    });
}

#[test]
fn a_follower_sweeps_unless_its_owner_is_teleported_and_then_nobody_lingers() {
    with_follower(|trial| {
        trial.set(sensor().all(Flags, FOLLOWS | PRESENCE_SENSOR_IGNORES_OWNER | PRESENCE_SENSOR_SWEPT));
        put(trial, 3, 150.0);
        expect(trial, &[1], &[], &[]);
        trial.set(Rows::humans(&[1]).all(X, 200.0).all(Flags, PRESENCE_HUMAN_TELEPORTED));
        expect(trial, &[0], &[], &[(0, 2, OUTSIDE)]);
        put(trial, 1, 0.0);
        assert_eq!(trial.tick(0.1).passes, [(0, 2), (0, 3)]);
    });
}

#[test]
fn a_refused_tick_moves_no_follower_and_marks_none_as_teleported() {
    with_follower(|trial| {
        trial.set(Rows::humans(&[1, 3, 4]).all(X, 200.0).all(Realm, 5_u8).all(Flags, PRESENCE_HUMAN_TELEPORTED));
        trial.limit(1);
        assert_eq!(trial.call(Call::Tick(0.1)), Err(PRESENCE_LIMIT_EXCEEDED));
        assert_eq!(place(trial), "[100.0, 0.0, 0.0] in 0");
        trial.set(Rows::humans(&[1]).all(Realm, 0_u8).all(Flags, 0_u8));
        expect(trial, &[1], &[], &[]);
    });
}
