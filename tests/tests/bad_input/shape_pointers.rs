//! NULL, alignment, counts and struct sizes in the calls about parts, lists, blocks and queries.

use std::ptr::{null, null_mut};

use presence_tests::{Filter, Shape};

use super::pointers::assert_bad_input_sizes_are_refused;
use super::*;

/// Good arguments, of which a test spoils one.
#[derive(Clone, Copy)]
struct Arguments {
    world: *mut PresenceWorld,
    parts: *const PresenceShape,
    humans: *const u64,
    pairs: *const PresencePair,
    filter: *const PresenceFilter,
    queries: *const PresenceQueries,
    starts: *mut u64,
    out: *mut u64,
    count: *mut u32,
}

type Function = fn(Arguments) -> PresenceStatus;

/// Each function, with the pointers that it needs beside the world.
const FUNCTIONS: [(&[&str], Function); 9] = unsafe {
    [
        (&["parts[0]"], |a| presence_set_parts(a.world, 1, a.parts, 1)),
        (&["humans"], |a| presence_set_list(a.world, 1, a.humans, 1)),
        (&[], |a| presence_clear_list(a.world, 1)),
        (&["pairs"], |a| presence_block_pairs(a.world, a.pairs, 1)),
        (&["pairs"], |a| presence_unblock_pairs(a.world, a.pairs, 1)),
        (&["parts[0]", "out", "count"], |a| presence_find_humans(a.world, a.parts, 1, a.filter, a.out, 1, a.count)),
        (&["out", "count"], |a| presence_find_sensors(a.world, 0.0, 0.0, 0.0, 0, a.out, 1, a.count)),
        (&["out", "count"], |a| presence_find_nearest(a.world, 0.0, 0.0, 0.0, 9.0, a.filter, a.out.cast(), 1, a.count)),
        (&["queries", "starts", "out"], |a| presence_find_humans_batch(a.world, a.queries, a.starts, a.out.cast(), 1)),
    ]
};

/// Runs `test`, and proves that it had no effect and wrote no output.
fn with_arguments(test: impl Fn(Arguments)) {
    without_effect(|world| {
        let (sphere, batch) =
            (Shape::sphere(0.5), LaidOut::new(&Rows::range(Sensors, 0, 1).all(X, 0.0).all(Radius, 9.0)));
        let (mut starts, mut out, mut count) = ([7; 3], [7; 3], 7);
        test(Arguments {
            world: world.pointer(),
            parts: &sphere.raw(),
            humans: [1, 1].as_ptr(),
            pairs: [PresencePair { sensor: 1, human: 2 }; 2].as_ptr(),
            filter: &Filter::default().raw(),
            queries: &batch.queries(),
            starts: starts.as_mut_ptr(),
            out: out.as_mut_ptr(),
            count: &mut count,
        });
        assert_eq!((starts, out, count), ([7; 3], [7; 3], 7));
    });
}

/// Expects each function that needs the pointer called `name` to refuse it, for `reason`.
fn refused_by_all(arguments: Arguments, name: &str, reason: &str) {
    for (_, function) in FUNCTIONS.iter().filter(|(needs, _)| name == "world" || needs.contains(&name)) {
        refused(function(arguments), INVALID, &[name, reason]);
    }
}

#[test]
fn every_null_in_a_call_about_shapes_guests_or_queries_is_refused_by_name() {
    with_arguments(|good| {
        refused_by_all(Arguments { world: null_mut(), ..good }, "world", "NULL");
        refused_by_all(Arguments { parts: null(), ..good }, "parts[0]", "NULL");
        refused_by_all(Arguments { humans: null(), ..good }, "humans", "NULL");
        refused_by_all(Arguments { pairs: null(), ..good }, "pairs", "NULL");
        refused_by_all(Arguments { queries: null(), ..good }, "queries", "NULL");
        refused_by_all(Arguments { starts: null_mut(), ..good }, "starts", "NULL");
        refused_by_all(Arguments { out: null_mut(), ..good }, "out", "NULL");
        refused_by_all(Arguments { count: null_mut(), ..good }, "count", "NULL");
        let prism = PresenceShape { vertex_count: 3, ..Shape::prism(&[], 1.0).raw() };
        refused(FUNCTIONS[0].1(Arguments { parts: &prism, ..good }), INVALID, &["parts[0].vertices", "NULL"]);
    });
}

#[test]
fn an_array_of_ids_pairs_hits_or_vertices_that_is_not_aligned_is_refused() {
    with_arguments(|good| unsafe {
        refused_by_all(Arguments { humans: good.humans.byte_add(1), ..good }, "humans", "aligned");
        refused_by_all(Arguments { pairs: good.pairs.byte_add(1), ..good }, "pairs", "aligned");
        refused_by_all(Arguments { starts: good.starts.byte_add(1), ..good }, "starts", "aligned");
        refused_by_all(Arguments { out: good.out.byte_add(1), ..good }, "out", "aligned");
        let square = Shape::prism(&[[0.0, 0.0], [1.0, 0.0], [1.0, 1.0], [0.0, 1.0]], 1.0);
        let prism = PresenceShape { vertices: square.raw().vertices.byte_add(1), vertex_count: 3, ..square.raw() };
        refused(FUNCTIONS[0].1(Arguments { parts: &prism, ..good }), INVALID, &["parts[0].vertices", "aligned"]);
    });
}

#[test]
fn a_count_that_no_array_may_have_is_over_the_limit_before_anything_is_read() {
    with_arguments(|good| unsafe {
        let too_many = |status, name| refused(status, PRESENCE_LIMIT_EXCEEDED, &[name]);
        too_many(presence_set_parts(good.world, 1, good.parts, u32::MAX), "part_count");
        too_many(presence_set_list(good.world, 1, good.humans, TOO_MANY), "count");
        too_many(presence_block_pairs(good.world, good.pairs, TOO_MANY), "count");
        too_many(presence_unblock_pairs(good.world, good.pairs, TOO_MANY), "count");
        too_many(presence_find_humans_batch(good.world, good.queries, good.starts, good.out.cast(), u64::MAX), "out");
        let queries = PresenceQueries { count: TOO_MANY, ..*good.queries };
        too_many(FUNCTIONS[8].1(Arguments { queries: &queries, ..good }), "queries.count");
        let prism = PresenceShape { vertex_count: 1 << 32 | 3, ..Shape::prism(&[], 1.0).raw() };
        too_many(FUNCTIONS[0].1(Arguments { parts: &prism, ..good }), "parts[0].vertex_count");
    });
}

#[test]
fn a_shape_filter_or_batch_that_is_too_short_or_has_unknown_fields_is_refused() {
    with_arguments(|good| unsafe {
        let (set_parts, find_humans, find_nearest, batch) = [0, 5, 7, 8].map(|index| FUNCTIONS[index].1).into();
        for function in [set_parts, find_humans] {
            let first_size = 72 + 2 * size_of::<usize>();
            assert_bad_input_sizes_are_refused(*good.parts, first_size, |parts| function(Arguments { parts, ..good }));
        }
        for function in [find_humans, find_nearest] {
            assert_bad_input_sizes_are_refused(*good.filter, 48, |filter| function(Arguments { filter, ..good }));
            let filter = PresenceFilter { flags: 3, ..*good.filter };
            refused(function(Arguments { filter: &filter, ..good }), INVALID, &["filter.flags", "3"]);
        }
        assert_bad_input_sizes_are_refused(*good.queries, 168, |queries| batch(Arguments { queries, ..good }));
        let parts = [*good.parts, PresenceShape { struct_size: 0, ..*good.parts }];
        refused(presence_set_parts(good.world, 1, parts.as_ptr(), 2), INVALID, &["parts[1].struct_size", "0"]);
    });
}

#[test]
fn an_array_of_longer_shapes_is_read_at_its_own_stride() {
    let mut world = World::new(Config::with_threads(1));
    world.call(&Call::Set(Rows::humans(&[1, 2, 3]).with(X, [10.0, 20.0, 30.0]))).unwrap();
    world.call(&Call::Set(Rows::sensors(&[1]).all(X, 0.0))).unwrap();
    let spheres = [10.0, 30.0].map(|x| Shape::sphere(1.0).at([x, 0.0, 0.0]));
    let parts = spheres.each_ref().map(|sphere| Padded::new(sphere.raw(), size_of::<Padded<PresenceShape>>()));
    assert_eq!(unsafe { presence_set_parts(world.pointer(), 1, parts.as_ptr().cast(), 2) }, PRESENCE_OK);
    world.call(&Call::Tick(0.1)).unwrap();
    assert_eq!(world.results().enters, [(1, 1), (1, 3)]);
}

#[test]
fn an_unknown_flag_of_a_world_is_refused() {
    for flags in [2, 1 << 32 | 1] {
        let failure = World::create(&PresenceWorldDef { flags, ..Config::with_threads(1).def() }).unwrap_err();
        refused(failure.status, INVALID, &["def.flags", &flags.to_string()]);
    }
}
