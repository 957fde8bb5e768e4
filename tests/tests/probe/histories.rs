//! Seeded random histories against the model.

use presence_tests::{Precision, Tally, for_each_seed};

use super::harness::Dice;
use super::*;

const IDS: usize = 24;

fn def(dice: &mut Dice) -> PresenceProbeDef {
    let random = &mut dice.random;
    sized!(
        PresenceProbeDef,
        up_axis: random.below(4) as u32,
        flags: random.below(4) as u64,
        interval_seconds: random.pick(&[0.0, 0.25, 1.0]),
        near_radius: random.pick(&[0.0, 3.0, INF]),
        exit_radius: random.pick(&[2.0, 4.0, 4.0, 0.0]),
        slack_distance: random.pick(&[1.0, 0.5, 0.0]),
        slack_seconds: random.pick(&[0.0, 0.25]),
        jump_speed: random.pick(&[0.0, 6.0]),
        cell_size: random.pick(&[4.0, 2.5])
    )
}

fn replicas(dice: &mut Dice, most: usize, chance: f64) -> Sheet {
    let ids = dice.ids(IDS, most);
    let mut sheet = dice.placed(ids, chance);
    sheet.columns.retain(|column| column.0 != "realm");
    let sheet = match dice.random.chance(0.5) {
        true => dice.maybe(sheet, "carrier", &Vec::from_iter(Dice::pool(IDS).chain([NO_ID; 8]))),
        false => dice.maybe(sheet, "carrier", &[0, 1, 2, 3, 200, u8::MAX, u8::MAX]),
    };
    let sheet = dice.maybe(sheet, "exit_radius", &[0.0, 1.0, 7.0, INF]);
    dice.maybe(sheet, "flags", &[0, 0, 0, 0, 0, 0, EXEMPT, FAR_TIER, EXEMPT | FAR_TIER])
}

fn step(dice: &mut Dice) -> Step {
    let cells = (0..dice.random.below(12)).map(|_| [0; 3].map(|_| dice.random.below(4) as i32 - 2)).collect();
    match dice.random.below(20) {
        0..5 => Spawn(replicas(dice, 6, 0.9)),
        5..11 => Update(replicas(dice, IDS, 0.5)),
        11..13 => Despawn(dice.ids(IDS, 4)),
        13 => Pawn(dice.ids(6, 1)[0]),
        14 => {
            let ids = dice.ids(3, 2);
            let mut sheet = dice.placed(ids, 0.8);
            sheet.columns.retain(|column| column.0 != "realm");
            let sheet = dice.maybe(sheet, "scale", &[0.5, 1.0, 2.0]);
            Foci(["size_x", "size_y", "size_z"].into_iter().fold(sheet, |it, name| dice.maybe(it, name, &[0.0, 3.0])))
        }
        15..17 => RemoveFoci(dice.ids(3, 3)),
        17..19 => Load(cells),
        _ => Unload(cells),
    }
}

#[test]
fn random_histories_make_the_lines_of_the_model() {
    let history = |seed: u64, precision| {
        // A probe has no precision, so the two runs of a seed are two histories.
        let mut dice = Dice::new(2 * seed + u64::from(precision == Precision::F64), IDS);
        let (mut client, mut tally) = (Client::with(def(&mut dice)), Tally::default());
        for _ in 0..300 {
            client.take([step(&mut dice)]);
            match dice.dt() {
                dt if dt.is_finite() && dt >= 0.0 => _ = client.tick(dt),
                dt => assert_eq!(client.probe.tick(dt).unwrap_err().status, INVALID),
            }
        }
        tally.effects = client.model.effects;
        tally
    };
    for_each_seed(60, history, |tally| {
        tally.assert_effects(&["beyond", "orphan", "stuck", "carrierless", "dup", "move up", "cycle", "speed", "jump"]);
        tally.assert_effects(&["exempt by another", "held by a focus", "seen past the chunks"]);
    });
}
