//! When a client is evaluated.

use super::*;

fn evaluations(world: &mut World, dt: f64) -> u64 {
    world.call(&Call::Tick(dt)).unwrap();
    lists::stats(world).evaluations
}

#[test]
fn a_client_is_evaluated_four_times_a_second_at_a_phase_of_its_own() {
    // The phases of clients 0 and 1 are 0.618 and 0.236 of the interval.
    with_settings(DEFAULTS, |rig| {
        rig.clients(Sheet::new(0..2));
        let counts = Vec::from_iter((1..=60).map(|number| (number, rig.evaluations(1.0 / 60.0))));
        let busy = Vec::from_iter(counts.into_iter().filter(|it| it.1 > 0));
        assert_eq!(busy, [(1, 2), (6, 1), (12, 1), (21, 1), (27, 1), (36, 1), (42, 1), (51, 1), (57, 1)]);
    });
}

#[test]
fn clients_take_turns_so_that_the_load_is_level() {
    for step in [1, 2, 15, 1 << 32] {
        let mut world = lone_world(Precision::F32);
        abi::send(&mut world, &Step::Clients(Sheet::new((0..600).map(|index| index * step)))).unwrap();
        assert_eq!(evaluations(&mut world, 1.0 / 60.0), 600);
        let counts = Vec::from_iter((0..60).map(|_| evaluations(&mut world, 1.0 / 60.0)));
        assert_eq!(counts.iter().sum::<u64>(), 4 * 600);
        assert!(counts.iter().all(|count| count.abs_diff(40) <= 8), "ids in steps of {step}: {counts:?}");
    }
}

#[test]
fn a_new_client_pawn_mask_or_setting_is_evaluated_in_the_next_tick() {
    let masks = ["kinds", "allow", "require", "deny"].map(|name| Step::Clients(client().all(name, 1u8)));
    let others = [Step::Clients(Sheet::new([1])), Step::Clients(client().all("pawn", 5u8)), NO_LINGER.into()];
    with_pawn(DEFAULTS, |rig| {
        for step in masks.iter().chain(&others) {
            rig.take(step.clone());
            assert!(rig.evaluations(INSTANT) > 0, "{step:?}");
            rig.take(step.clone());
            assert_eq!(rig.evaluations(INSTANT), 0, "{step:?} again");
        }
    });
}

#[test]
fn new_entities_flags_scales_foci_and_hints_wait_for_the_clients_turn() {
    with_pawn(DEFAULTS, |rig| {
        rig.line(&[1.0, 1000.0, 2000.0, 3000.0, 4000.0]);
        rig.entities(Sheet::new([2, 3]).with("flags", [ALWAYS, 0]).with("owner", [NO_ID, 0]));
        rig.clients(client().all("scale", 2.0).all("velocity_x", 99.0).all("hint_mode", PRESENCE_HINT_FREE));
        rig.explicit(&[4]);
        rig.foci(&[point([4000.0, 0.0, 0.0])]);
        rig.hint([5.0; 3]);
        rig.expect(0.09, &[], &[]);
        rig.expect(0.01, &[], &[1, 2, 3, 4, 5]);
    });
}

#[test]
fn the_clock_and_the_ticks_number_start_with_the_systems_first_call_that_succeeds() {
    let [early, late] = [0, 7].map(|ticks| {
        let mut rig = Rig::<Interest>::new(Precision::F32, 0);
        rig.line(&[0.0, 50.0, 100.0]);
        rig.refuses(Step::Explicit(0, vec![]), INVALID, "client");
        (0..ticks).for_each(|_| rig.take(Call::Tick(0.13)));
        rig.clients(client().all("pawn", 1u64));
        (Vec::from_iter((0..12).map(|_| rig.tick(0.05))), rig.hash())
    });
    assert_eq!(early, late);
}

#[test]
fn a_tick_counts_for_a_million_seconds_at_most() {
    with_pawn(Settings { linger_seconds: 1.5e6, ..DEFAULTS }, |rig| {
        rig.clients(client().all("pawn", NO_ID));
        (0..2).for_each(|_| rig.expect(1e300, &[], &[]));
        rig.expect(1e300, &[(0, OUTSIDE)], &[]);
    });
}

impl Rig<Interest> {
    /// Ticks, and gives how many clients that evaluated.
    fn evaluations(&mut self, dt: f64) -> u64 {
        self.take(Call::Tick(dt));
        self.twins.each(|world| lists::stats(world).evaluations)
    }
}
