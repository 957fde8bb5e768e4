//! Adding, updating, replacing and removing ten times the ids costs about ten times as much, whatever the ids.

use presence::*;
use presence_tests::Random;

use crate::game::*;
use crate::meter::assert_linear;

type Pattern = (&'static str, fn(u64) -> u64);

const IN_SEQUENCE: Pattern = ("in sequence", |index| index);
const AT_RANDOM: Pattern = ("at random", |index| Random::new(index).bits());
const AWKWARD: [Pattern; 4] = [
    ("descending", |index| u64::MAX - 1 - index),
    ("multiples of 2^32", |index| index << 32),
    ("in the highest bits", u64::reverse_bits),
    // The inverse of the golden ratio, by which hashes and turns multiply.
    ("against a multiplying hash", |index| index.wrapping_mul(0xF1DE_83E1_9937_733D)),
];

fn assert_ids_are_linear(table: &Table, size: usize, (pattern, id_of): Pattern, is_singly: bool) {
    let name = format!("{} {pattern}{}", table.name, if is_singly { ", one to a call" } else { "" });
    assert_linear(&name, size, |count, meter| {
        let (game, grid) = (Game::new(), Grid::new(count));
        let [old, new] = [0..count, count..2 * count].map(|range| Vec::from_iter(range.map(|it| id_of(it as u64))));
        let per_call = if is_singly { 1 } else { count };
        let set = |table: &Table, ids: &[u64], per_call: usize| {
            for ((ids, x), z) in ids.chunks(per_call).zip(grid.x.chunks(per_call)).zip(grid.z.chunks(per_call)) {
                ok((table.set)(
                    &game,
                    Spots { count: ids.len(), first_id: 0, ids: ids.give(), x: x.give(), z: z.give() },
                ));
            }
        };
        let remove = |ids: &[u64]| ids.chunks(per_call).for_each(|ids| ok((table.remove)(&game, ids)));
        let tick = || (game.tick(), game.report());
        // So that there are events.
        let others = if table.name == HUMANS.name { &SENSORS } else { &HUMANS };
        set(others, &old, count);

        meter.step("adding", || set(table, &old, per_call));
        meter.step("the first tick", tick);
        meter.step("updating", || set(table, &old, per_call));
        meter.step("replacing", || (remove(&old[..count / 2]), set(table, &new[..count / 2], per_call)));
        meter.step("the tick after replacing", tick);
        meter.step("removing", || (remove(&new), remove(&old)));
        meter.step("the tick after removing", tick);
    });
}

fn assert_any_ids_are_linear(table: &Table, size: usize) {
    assert_ids_are_linear(table, size, IN_SEQUENCE, false);
    assert_ids_are_linear(table, size, AT_RANDOM, false);
    assert_ids_are_linear(table, size, IN_SEQUENCE, true);
    AWKWARD.into_iter().for_each(|pattern| assert_ids_are_linear(table, size, pattern, pattern.0 == "descending"));
}

#[test]
fn humans_and_sensors_cost_in_proportion() {
    [HUMANS, SENSORS].iter().for_each(|table| assert_any_ids_are_linear(table, 10_000));
}

#[test]
fn the_ids_of_each_system_and_of_the_probe_cost_in_proportion() {
    TABLES[2..].iter().for_each(|table| assert_any_ids_are_linear(table, 3000));
}

#[test]
fn removing_unset_humans_and_listing_ids_cost_in_proportion() {
    assert_linear("unset humans", 20_000, |count, meter| {
        let (game, mut ids) = (Game::new(), Vec::from_iter((0..count as u64).map(AT_RANDOM.1)));
        set!(game, PresenceHumans, count; ids: ids);
        set!(game, PresenceSensors, count; ids: ids);
        game.tick();
        set!(game, PresenceHumans, count / 2; ids: ids);
        let (out, capacity, mut found) = (ids.as_mut_ptr(), count as u32, 0);
        meter.step("removing", || ok(unsafe { presence_remove_unset_humans(game.world, &mut found) }));
        assert_eq!(found, capacity / 2);
        meter.step("humans", || ok(unsafe { presence_copy_human_ids(game.world, out, capacity, &mut found) }));
        meter.step("sensors", || ok(unsafe { presence_copy_sensor_ids(game.world, out, capacity, &mut found) }));
    });
}
