// Each function of a world, with literal answers.
#include <algorithm>

#include "harness.hpp"

TEST(a_failure_keeps_its_own_message) {
    World world = room();
    const Result<> first = world.set_sensors(Sensors().ids(17).radius(-1));
    const Result<Tick> second = world.tick(-1);
    EXPECT(is_invalid(first, "radius in row 0 (id 17) is -1") && is_invalid(second, "dt"));
    EXPECT(Result<>().status() == PRESENCE_OK && !*Result<>().error().what());
    EXPECT(abi_version() >> 16 == 1 && abi_version() == PRESENCE_ABI_VERSION);
#if PRESENCE_DETAIL_EXCEPTIONS
    std::string caught;
    try {
        (void)second->enters();
    } catch (const std::exception &error) {
        caught = error.what();
    }
    EXPECT(caught == second.error().what());
#endif
}

TEST(a_def_of_zeros_gives_the_defaults) {
    EXPECT(World::create({})->get_stats()->threads == World::create(WorldDef())->get_stats()->threads);
    EXPECT(Probe::create({})->get_report()->line_count == 0);
}

TEST(an_empty_world_refuses_and_a_moved_one_keeps_its_systems) {
    World first = room();
    DeviceSystem &devices = first.devices();
    const World second = std::exchange(first, World());
    EXPECT(is_invalid(first.tick(0), "NULL") && is_invalid(first.senses().get_last_tick(), "NULL") && !first.raw());
    EXPECT(is_invalid(first.tick(
                          0, [](Leave) {}, [](PresencePair) {}),
                      "NULL"));
    EXPECT(*second.get_count(7) == 3 && &devices == &second.devices());
    WorldDef def;
    def.precision = 99;
    EXPECT(is_invalid(World::create(def), "precision"));
}

TEST(a_borrowed_world_is_the_same_world_and_outlives_the_borrower) {
    World world = room();
    EXPECT_DONE(World::borrow(world.raw()).remove_humans({0}));
    EXPECT(flat(world.tick(0)->leaves()) == (Ids{7, 0}));
}

TEST(a_tick_is_ranges_that_outlive_the_result) {
    World world = room();
    EXPECT(flat(world.get_last_tick()->enters()) == (Ids{7, 0, 7, 1, 7, 2}));
    EXPECT_DONE(world.set_sensors(Sensors().ids(3).x(100).radius(1).flags(PRESENCE_SENSOR_SWEPT)));
    EXPECT_DONE(world.set_sensors(Sensors(2).first_id(20)));
    EXPECT_DONE(world.set_humans(Humans().ids(30)));
    EXPECT_DONE(world.tick(0));
    EXPECT_DONE(world.remove_humans({0}));
    EXPECT_DONE(world.set_humans(Humans().ids(2).x(200)));

    Ids reasons;
    for (const Leave leave : world.tick(0)->leaves()) reasons.push_back(leave.reason);
    EXPECT(reasons == (Ids{PRESENCE_LEFT_HUMAN_REMOVED, PRESENCE_LEFT_OUTSIDE}));
    const Tick tick = *world.get_last_tick();
    EXPECT(flat(tick.leaves()) == (Ids{7, 0, 7, 2}) && flat(tick.passes()) == (Ids{3, 2}) && tick.enters().empty());
    EXPECT(tick.counts().size() == 4 && tick.counts()[0].sensor == 3 && tick.counts()[1].count == 1);
    EXPECT(tick.changed().size() == 1 && tick.changed()[0].sensor == 7 && tick.changed()[0].count == 1);
    EXPECT(std::count_if(tick.counts().begin(), tick.counts().end(), [](Count each) { return !each.count; }) == 3);
    EXPECT(tick.humans_nowhere() == 1 && tick.sensors_nowhere() == 2 && tick.raw().leave_count == 2);
}

TEST(lists_grow_and_shrink_a_vector_and_are_cut_to_an_array) {
    World world = room();
    Ids ids;
    uint64_t two[2] = {};
    EXPECT(*world.copy_members(7, ids) == 3 && ids == (Ids{0, 1, 2}));
    EXPECT(*world.copy_members(7, two) == 3 && two[1] == 1);
    EXPECT(*world.copy_members(7, Span<uint64_t>()) == 3);
    const uint64_t *block = ids.data();
    EXPECT(*world.copy_sensors_of(2, ids) == 1 && ids == Ids{7});
    EXPECT(is_invalid(World().copy_members(7, ids), "NULL") && ids == Ids{7});
    EXPECT(*world.copy_members(7, ids) == 3 && ids.data() == block);
    EXPECT(*world.copy_sensor_ids(ids) == 1 && ids == Ids{7});
    EXPECT_DONE(world.set_humans(Humans(1000).x(0)));
    EXPECT(*world.copy_human_ids(ids) == 1000 && ids.size() == 1000 && ids[999] == 999);
}

TEST(rows_are_removed_listed_and_blocked) {
    World world = room();
    Ids members;
    const auto next_members = [&] {
        EXPECT_DONE(world.tick(0));
        EXPECT_DONE(world.copy_members(7, members));
        return members;
    };
    EXPECT_DONE(world.reserve(100, 100));
    EXPECT_DONE(world.set_list(7, {0, 1}));
    EXPECT(next_members() == (Ids{0, 1}));
    EXPECT_DONE(world.block_pairs({{7, 0}}));
    EXPECT_DONE(world.clear_list(7));
    EXPECT(next_members() == (Ids{1, 2}) && *world.is_inside(7, 1) && !*world.is_inside(7, 0));
    EXPECT_DONE(world.unblock_pairs({{7, 0}}));
    EXPECT_DONE(world.set_max_pairs(2));
    EXPECT(is_refused(world.tick(0), PRESENCE_LIMIT_EXCEEDED, "max_pairs"));
    EXPECT_DONE(world.set_humans(Humans().ids(0).x(1)));
    EXPECT(*world.remove_unset_humans() == 3 && next_members() == Ids{0});
    EXPECT_DONE(world.remove_sensors({7}));
    EXPECT(!*world.get_sensor(7) && next_members().empty());
}

TEST(bits_fill_what_can_hold_them_and_refuse_the_rest) {
    const World world = room();
    Ids words(9);
    uint64_t one[1] = {99};
    EXPECT_DONE(world.copy_bits(PRESENCE_BITS_INSIDE, 6, 2, 1, 1, words));
    EXPECT(words == (Ids{0, 3}));
    EXPECT(is_invalid(world.copy_bits(PRESENCE_BITS_INSIDE, 6, 2, 1, 1, one), "out has room for 1, but needs 2"));
    EXPECT(is_invalid(world.copy_bits(PRESENCE_BITS_INSIDE, 0, UINT32_MAX, 0, UINT32_MAX, words), "out has room"));
    EXPECT(is_invalid(world.copy_bits(99, 6, 5, 1, 1, words), "which") && words == (Ids{0, 3}) && one[0] == 99);
    EXPECT_DONE(world.copy_bits_for_ids(PRESENCE_BITS_ENTERED, {7}, {3, 2, 0}, one));
    EXPECT(one[0] == 6);
    EXPECT(is_invalid(world.copy_bits_for_ids(PRESENCE_BITS_INSIDE, {7}, Ids(65), one), "needs 2"));
}

TEST(each_shape_finds_the_humans_within_it) {
    World world = room();
    const Shape::Vertex triangle[] = {{1.5, -1}, {1.5, 1}, {4, 0}};
    const double y_to_x[] = {0, 0, -1, 1};
    Ids ids;
    const auto found = [&](Span<const PresenceShape> parts) {
        EXPECT_DONE(world.find_humans(parts, ids));
        return ids;
    };
    EXPECT(found({Shape::sphere(0.5).at(1, 0, 0), Shape::sphere(0.5).at(9, 0, 0)}) == (Ids{0, 3}));
    EXPECT(found(std::vector<Shape>{Shape::box(5, 1, 3).at(0, 0, 1.2)}) == (Ids{0, 1}));
    EXPECT(found({Shape::capsule(0.6, 3).turned(y_to_x)}) == (Ids{0, 1}));
    EXPECT(found({Shape::cylinder(0.6, 3).turned(y_to_x)}) == Ids{0});
    EXPECT(found({Shape::cone(1, 4).turned(y_to_x).at(0, 0.6, 0)}) == Ids{2});
    EXPECT(found({Shape::prism(triangle, 1)}) == (Ids{1, 2}));
    Filter elsewhere;
    elsewhere.realm = 1;
    EXPECT(*world.find_humans({Shape::sphere(99)}, ids, elsewhere) == 0);

    EXPECT_DONE(world.set_parts(7, {Shape::sphere(1).at(9, 0, 0)}));
    EXPECT(flat(world.tick(0)->enters()) == (Ids{7, 3}));
}

TEST(sensors_the_nearest_and_batches_are_found) {
    const World world = room();
    Ids ids, starts;
    EXPECT(*world.find_sensors(0, 3, 3, ids) == 1 && ids == Ids{7} && *world.find_sensors(0, 0, 0, ids, 1) == 0);
    PresenceHit three[3];
    const Span<PresenceHit> nearest = *world.find_nearest(7, 0, 0, 4.5, three);
    EXPECT(nearest.size() == 2 && nearest[0].human == 3 && nearest[1].distance_squared == 16);

    const float x[] = {0, 9};
    std::vector<PresenceHit> hits;
    uint64_t two[2];
    EXPECT(*world.find_humans_batch(Queries().x(x).radius(3.5), starts, hits) == 4);
    EXPECT(starts == (Ids{0, 3, 4}) && hits.size() == 4 && hits[3].human == 3);
    EXPECT(*world.find_humans_batch(Queries().x(x).radius(3.5), starts, three) == 4 && three[2].human == 2);
    EXPECT(is_invalid(world.find_humans_batch(Queries().x(x), two, hits), "starts has room for 2, but needs 3"));
    EXPECT(is_invalid(world.find_humans_batch(Queries().radius(-1), starts, hits), "radius"));
    EXPECT(starts == (Ids{0, 3, 4}) && hits.size() == 4);
}

TEST(a_world_is_saved_copied_shifted_and_drawn) {
    World world = room(), restored = *World::create(), copy = *World::create();
    std::vector<uint8_t> snapshot;
    uint8_t small[8];
    EXPECT(*world.save(snapshot) == *world.get_snapshot_size() && snapshot.size() == *world.get_snapshot_size());
    EXPECT(is_invalid(world.save(small), "out has room for 8"));
    EXPECT(*restored.get_state_hash() != *world.get_state_hash());
    EXPECT_DONE(restored.restore(snapshot));
    EXPECT_DONE(copy.copy_from(world));
    EXPECT(*restored.get_state_hash() == *world.get_state_hash() && *copy.get_count(7) == 3);

    EXPECT_DONE(world.shift(10, 20, 30));
    const PresenceHumanRow row = world.get_human(0)->value();
    EXPECT(row.x == 11 && row.y == 20 && row.z == 30);
    std::vector<PresenceSegment> lines;
    EXPECT(*world.draw_sensors(10, 20, 30, 1, lines) == 96 && lines[95].state == PRESENCE_STATE_OCCUPIED);
    EXPECT(*world.draw_sensors(10, 20, 30, 1, lines, 1) == 0 && lines.empty());
}

TEST(a_message_lives_as_long_as_its_result) {
    World world = room();
    const Result<> plain = world.set_sensors(Sensors().radius(-1));
    const Result<Tick> valued = world.tick(-1);
    const char *first = plain.error().what(), *second = valued.error().what();
    const Error &of_a_temporary = world.tick(-1).error();
    EXPECT(std::strstr(first, "radius") && std::strstr(second, "dt") && std::strstr(of_a_temporary.what(), "dt"));
}
