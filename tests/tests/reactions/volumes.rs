//! Reactions whose members are those of level volumes.

use super::*;

/// A door that takes in the volumes tagged `Pool`, and the human 7 at x = 10.
fn pool(flags: u32) -> Stage {
    let mut stage = Stage::with(door(flags).whole("shape", VOLUME).text("volume_tag", "Pool"));
    stage.play(at(10.0, &[7])).moves(&[], &[]);
    stage
}

#[test]
fn a_volume_counts_whether_it_is_added_or_tagged_before_the_reaction_or_after() {
    pool(0).play(volume(5, 10.0, Some("Pool"))).moves(&[], &[7]);
    pool(0).play(volume(5, 10.0, None)).moves(&[], &[]).play(volume(5, 10.0, Some("Water, Pool"))).moves(&[], &[7]);

    let mut stage = Stage::with(volume(5, 10.0, Some("Pool")));
    stage.play(at(10.0, &[7])).moves(&[], &[]);
    stage.play(door(0).whole("shape", VOLUME).text("volume_tag", "Pool")).moves(&[], &[7]);
}

#[test]
fn walking_from_one_volume_into_the_next_fires_nothing() {
    let mut stage = pool(EACH_HUMAN);
    for (id, x) in [(1, 10.0), (2, 13.0), (3, 40.0)] {
        stage.play(volume(id, x, Some("Pool")));
    }
    stage.moves(&[], &[7]);
    for x in [11.5, 14.0, 40.0] {
        stage.play(at(x, &[7])).moves(&[], &[]);
    }
    stage.play(at(0.0, &[7])).moves(&[7], &[]);
}

#[test]
fn new_tags_replace_a_volumes_own_and_null_keeps_them() {
    let mut stage = pool(0);
    stage.play(volume(5, 10.0, Some("Pool"))).moves(&[], &[7]).play(volume(5, 11.0, None)).moves(&[], &[]);
    stage.play(volume(5, 11.0, Some("Water"))).moves(&[7], &[]);
    stage.play(volume(5, 11.0, Some("Pool, POOL"))).moves(&[], &[7]).play(volume(5, 11.0, Some(""))).moves(&[7], &[]);
}

#[test]
fn a_volumes_tags_are_names_in_any_spelling_between_commas_semicolons_or_line_ends() {
    for tags in ["pOOL", "Water;Pool;", "\u{FEFF}Water\r\n\r\n\tPool\r\n", "水、Ｐｏｏｌ"] {
        pool(0).play(volume(5, 10.0, Some(tags))).moves(&[], &[7]);
    }
    pool(0).play(volume(5, 10.0, Some("Pools, Poo, Pool-2"))).moves(&[], &[]);
}

#[test]
fn a_reaction_may_change_its_volume_tag_and_an_empty_one_takes_in_nothing() {
    let tagged = |tag| reactions(&[1]).text("volume_tag", tag);
    let mut stage = pool(EACH_HUMAN);
    stage.play(volume(5, 10.0, Some("Pool, Water"))).play(volume(6, 20.0, Some("Water"))).play(volume(7, 10.0, None));
    stage.play(at(20.0, &[8])).moves(&[], &[7]).play(tagged("Water")).moves(&[], &[8]);
    stage.play(tagged("")).moves(&[7, 8], &[]);
}

#[test]
fn a_removed_volume_loses_its_tags_and_the_others_keep_their_members() {
    let mut stage = pool(EACH_HUMAN);
    stage.play(volume(5, 10.0, Some("Pool"))).play(volume(6, 11.0, Some("Pool"))).moves(&[], &[7]);
    stage.play(Step::RemoveVolumes(vec![5, 99])).moves(&[], &[]);
    stage.play(Step::RemoveVolumes(vec![6])).play(volume(6, 11.0, Some("Pool"))).moves(&[], &[]);
    stage.play(Step::RemoveVolumes(vec![6])).play(volume(6, 11.0, None)).moves(&[7], &[]);
}

#[test]
fn parts_replace_a_volumes_own_shape() {
    let parts = [6.0, -6.0].map(|x| Shape::cuboid([2.0; 3]).at([x, 0.0, 0.0]));
    let mut stage = pool(EACH_HUMAN);
    stage.play(volume(5, 10.0, Some("Pool"))).play(at(16.0, &[8])).play(at(4.0, &[9])).moves(&[], &[7]);
    stage.play(Step::Parts(5, parts.into())).moves(&[7], &[8, 9]).play(Step::Parts(5, vec![])).moves(&[8, 9], &[7]);
}

#[test]
fn a_volumes_clocks_and_margin_hold_for_its_reactions() {
    let timed = Rows::sensors(&[5]).all(Dwell, 0.1).all(ExitMargin, 1.0).all(Linger, 0.1);
    let mut stage = pool(0);
    stage.play(volume(5, 10.0, Some("Pool"))).play(Step::Volumes(timed, None)).moves(&[], &[]).moves(&[], &[7]);
    stage.play(at(12.5, &[7])).moves(&[], &[]).moves(&[], &[]).play(at(13.5, &[7])).moves(&[], &[]).moves(&[7], &[]);
}

#[test]
fn a_volume_admits_only_interactors_whatever_its_masks_and_the_reactions_own_do_not_apply() {
    let requiring = |mask: u64| Step::Volumes(Rows::sensors(&[5]).all(Require, mask), None);
    let mut stage = pool(EACH_HUMAN);
    stage.play(reactions(&[1]).whole("realm", 3u8).whole("allow", 8u8)).play(volume(5, 10.0, Some("Pool")));
    stage.play(at(10.0, &[8, 9]).with(Access, [INTERACTOR | 1, 1])).moves(&[], &[7, 8]);
    stage.play(requiring(1)).moves(&[7], &[]).play(requiring(0)).moves(&[], &[7]);
}

#[test]
fn max_pairs_limits_the_members_of_reactions_on_volumes() {
    let mut stage = Stage::with(reactions(&[1, 2, 3]).whole("shape", VOLUME).text("volume_tag", "Pool"));
    stage.play(volume(5, 0.0, Some("Pool"))).play(at(0.0, &[7, 8])).play(Call::SetMaxPairs(2));
    stage.refuses(TICK, LIMIT, "max_pairs");
}

#[test]
fn a_volume_that_could_set_nothing_off_or_has_a_tag_of_two_words_is_refused() {
    let mut stage = pool(0);
    for flags in [PRESENCE_SENSOR_COUNT_ONLY, PRESENCE_SENSOR_SWEPT] {
        stage.refuses(Step::Volumes(Rows::sensors(&[5]).all(Flags, flags), None), INVALID, "COUNT_ONLY or SWEPT");
    }
    stage.refuses(volume(5, 0.0, Some("Deep Water")), INVALID, "column 6: expected a comma, since a name is one word");
}
