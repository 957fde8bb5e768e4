//! Where a sphere or a box lies, and whom it admits.

use super::*;

/// Quarter turns. The first takes X to Y, and the second takes Y to Z.
const ABOUT_Z: [f64; 4] = [0.0, 0.0, 1.0, 1.0];
const ABOUT_X: [f64; 4] = [3.0, 0.0, 0.0, 3.0];

fn cuboid(size: [f64; 3]) -> Reactions {
    door(EACH_HUMAN).whole("shape", BOX).with(SIZE, size)
}

/// Asserts that a shape reaches from `centre` exactly as far as `reach` says, both ways along each of the world's axes.
#[track_caller]
fn lies(shape: Reactions, centre: [f64; 3], reach: [f64; 3]) {
    let mut points = Vec::new();
    for share in [0.99, -0.99, 1.01, -1.01] {
        for axis in 0..3 {
            points.push([0, 1, 2].map(|it| centre[it] + if it == axis { share * reach[it] } else { 0.0 }));
        }
    }
    let humans = Rows::range(Humans, 0, 12).at(&points).all(Access, INTERACTOR);
    Stage::with(shape.whole("flags", EACH_HUMAN)).play(humans).moves(&[], &[0, 1, 2, 3, 4, 5]);
}

#[test]
fn the_edge_is_strict_and_a_body_need_only_touch() {
    for shape in [door(EACH_HUMAN), cuboid([4.0; 3])] {
        let humans = at(0.0, &[1, 2, 3, 4]).with(X, [1.999, 2.0, 2.4, 2.5]).with(BodyRadius, [0.0, 0.0, 0.5, 0.5]);
        Stage::with(shape).play(humans).moves(&[], &[1, 3]);
    }
}

#[test]
fn the_offset_is_scaled_then_turned_then_added_to_the_owners_position() {
    let owner = door(0).with(POSITION, [10.0, 20.0, 30.0]).with(OFFSET, [1.0, 2.0, 3.0]);
    lies(owner.clone(), [11.0, 22.0, 33.0], [2.0; 3]);
    lies(owner.clone().with(ROTATION, ABOUT_Z), [8.0, 21.0, 33.0], [2.0; 3]);
    lies(owner.with(ROTATION, ABOUT_Z).with(SCALE, [5.0, -2.0, 1.0]), [14.0, 25.0, 33.0], [2.0; 3]);
}

#[test]
fn a_spheres_radius_takes_the_least_size_among_the_scales() {
    lies(door(0).with(SCALE, [3.0, -4.0, 5.0]), [0.0; 3], [6.0; 3]);
    lies(door(0).with(SCALE, [3.0, 4.0, -0.5]), [0.0; 3], [1.0; 3]);
}

#[test]
fn a_turn_moves_no_centre_and_a_sphere_ignores_it() {
    lies(door(0).with(OFFSET, [5.0, 0.0, 0.0]).with(TURN, ABOUT_Z), [5.0, 0.0, 0.0], [2.0; 3]);
    lies(cuboid([2.0, 4.0, 6.0]).with(OFFSET, [5.0, 0.0, 0.0]).with(TURN, ABOUT_Z), [5.0, 0.0, 0.0], [2.0, 1.0, 3.0]);
}

#[test]
fn a_box_takes_its_own_turn_and_then_the_owners() {
    lies(cuboid([2.0, 4.0, 6.0]).with(ROTATION, ABOUT_X), [0.0; 3], [1.0, 3.0, 2.0]);
    lies(cuboid([2.0, 4.0, 6.0]).with(TURN, ABOUT_Z).with(ROTATION, ABOUT_X), [0.0; 3], [2.0, 3.0, 1.0]);
    lies(cuboid([2.0, 4.0, 6.0]).with(TURN, ABOUT_X).with(ROTATION, ABOUT_Z), [0.0; 3], [3.0, 1.0, 2.0]);
}

#[test]
fn a_quaternion_may_have_any_length() {
    for length in [1e-300, 1e300] {
        let [turn, rotation] = [ABOUT_Z, ABOUT_X].map(|it| it.map(|number| number * length));
        let shape = cuboid([2.0, 4.0, 6.0]).with(OFFSET, [0.0, 5.0, 0.0]);
        lies(shape.with(TURN, turn).with(ROTATION, rotation), [0.0, 0.0, 5.0], [2.0, 3.0, 1.0]);
    }
}

#[test]
fn a_boxs_sizes_are_scaled_axis_by_axis_before_it_is_turned() {
    let shape = cuboid([2.0, 4.0, 6.0]).with(SCALE, [-5.0, 1.0, 0.5]);
    lies(shape.clone(), [0.0; 3], [5.0, 2.0, 1.5]);
    lies(shape.with(TURN, ABOUT_Z), [0.0; 3], [2.0, 5.0, 1.5]);
}

#[test]
fn a_box_that_is_scaled_flat_holds_nobody_until_it_grows_again() {
    let scaled = |scale| reactions(&[1]).with(["scale_y"], [scale]);
    let mut stage = Stage::with(cuboid([1.0; 3]));
    stage.play(at(0.0, &[7]).all(BodyRadius, 1.0)).moves(&[], &[7]);
    stage.play(scaled(1e-30)).moves(&[], &[]).play(scaled(0.9e-30)).moves(&[7], &[]);
    stage.play(scaled(0.0)).moves(&[], &[]).play(scaled(1.0)).moves(&[], &[7]);
}

#[test]
fn an_infinite_shape_holds_everyone_unless_it_is_scaled_by_zero() {
    for shape in [door(0).with(["radius"], [f64::INFINITY]), cuboid([f64::INFINITY; 3])] {
        let mut stage = Stage::with(shape);
        stage.play(at(1e15, &[7])).moves(&[], &[7]).play(reactions(&[1]).with(SCALE, [0.0; 3])).moves(&[7], &[]);
    }
}

#[test]
fn a_reaction_is_nowhere_until_it_is_placed_and_whenever_its_centre_is_no_good() {
    let mut stage = Stage::with(reactions(&[1]).with(["radius"], [2.0]).enter("!Open @Door").leave("!Shut @Door"));
    stage.play(at(0.0, &[7])).moves(&[], &[]);
    for [x, offset, scale] in [[f64::NAN, 0.0, 1.0], [2e18, 0.0, 1.0], [0.0, 1e300, 1e300]] {
        let placed = |values| reactions(&[1]).with(["x", "offset_x", "scale_x"], values);
        stage.play(placed([0.0, 0.0, 1.0])).moves(&[], &[7]).play(placed([x, offset, scale])).moves(&[7], &[]);
    }
}

#[test]
fn sending_only_the_owners_position_takes_the_shape_along() {
    let mut stage = Stage::with(door(0).with(OFFSET, [0.0, -5.0, 0.0]).with(ROTATION, ABOUT_Z));
    stage.play(at(105.0, &[7])).moves(&[], &[]).play(reactions(&[1]).with(["x"], [100.0])).moves(&[], &[7]);
}

#[test]
fn an_origin_shift_fires_nothing_and_moves_the_owner() {
    let mut stage = Stage::with(door(0).with(OFFSET, [5.0, 0.0, 0.0]));
    stage.play(at(5.0, &[7])).moves(&[], &[7]).play(Call::Shift([100.0, 0.0, 0.0])).moves(&[], &[]);
    stage.play(reactions(&[1]).with(["offset_x"], [-5.0])).moves(&[7], &[]).play(at(95.0, &[7])).moves(&[], &[7]);
}

#[test]
fn only_interactors_of_the_realm_who_pass_allow_are_members() {
    let access = [INTERACTOR | 4, INTERACTOR | 1, !INTERACTOR, INTERACTOR | 4];
    let humans = at(0.0, &[1, 2, 3, 4]).with(Access, access).with(Realm, [9u8, 9, 9, 0]);
    let mut stage = Stage::with(door(EACH_HUMAN).whole("realm", 9u8).whole("allow", 6u8));
    stage.play(humans).moves(&[], &[1]).play(reactions(&[1]).whole("allow", 0u8)).moves(&[], &[2]);
}

#[test]
fn reactions_volumes_and_the_hosts_sensors_have_separate_ids() {
    let mut stage = Stage::with(door(0));
    stage.play(volume(1, 50.0, Some("Pool"))).play(Rows::sensors(&[1]).all(X, 50.0).all(Radius, 2.0));
    stage.play(at(0.0, &[7])).play(at(50.0, &[8])).moves(&[], &[7]);
    assert_eq!(stage.each(|world| (world.results().sensor_ids, world.results().enters)), (vec![1], vec![(1, 8)]));
    stage.play(Call::Remove(Sensors, vec![1])).play(Step::RemoveVolumes(vec![1])).moves(&[], &[]);
}

#[test]
fn for_queries_setting_or_removing_a_reaction_or_a_volume_is_a_set_call() {
    let query = presence_tests::Query::Sensors { point: [0.0; 3], realm: 0, capacity: 4 };
    for step in [door(DISABLED).into(), Step::Remove(vec![1]), volume(5, 1.0, None), Step::RemoveVolumes(vec![5])] {
        let mut world = World::new(Config::with_threads(1));
        [door(0).into(), volume(5, 0.0, None), TICK.into()].iter().for_each(|it| it.play(&mut world).unwrap());
        assert_eq!(world.find(&query), Ok(presence_tests::Answer::List(vec![], 0)), "they are not the host's sensors");
        step.play(&mut world).unwrap();
        assert_refused(world.find(&query), INVALID, "tick");
    }
}
