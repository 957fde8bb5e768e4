/* The history's humans and sensors, and all that the world says about them. */
#ifndef SENSORS_H
#define SENSORS_H

enum { HUMANS = 20000, SENSORS = 2000 };
enum { EDGE = 1500 }; /* how far the level reaches from the origin, in tenths */
enum { KEYS = 7 };    /* the bits of access that masks test */

/* The columns that most kinds of row have. */
#define PLACE(rows)                                   \
    do {                                              \
        (rows).x = tenths((rows).count, -EDGE, EDGE); \
        (rows).y = tenths((rows).count, -5, 5);       \
        (rows).z = tenths((rows).count, -EDGE, EDGE); \
    } while (0)

#define MASK(rows)                                       \
    do {                                                 \
        (rows).kinds = some_bits((rows).count, 15, 8);   \
        (rows).allow = some_bits((rows).count, KEYS, 8); \
        (rows).require = some_bits((rows).count, 1, 8);  \
        (rows).deny = some_bits((rows).count, KEYS, 16); \
    } while (0)

#define TURN(rows, field)                                 \
    do {                                                  \
        (rows).field##_x = tenths((rows).count, -5, 5);   \
        (rows).field##_y = tenths((rows).count, -20, 20); \
        (rows).field##_z = tenths((rows).count, -5, 5);   \
        (rows).field##_w = tenths((rows).count, 1, 20);   \
    } while (0)

#define VECTOR(rows, field, low, high)                      \
    do {                                                    \
        (rows).field##_x = tenths((rows).count, low, high); \
        (rows).field##_y = tenths((rows).count, low, high); \
        (rows).field##_z = tenths((rows).count, low, high); \
    } while (0)

static PER_THREAD struct {
    uint64_t id;
    double place[3];
    int32_t x, z; /* in tenths */
} people[HUMANS];

static void place_people(void) {
    for (int32_t i = 0; i < HUMANS; i++) {
        people[i].id = id_of(i);
        people[i].x = roll(-EDGE, EDGE);
        people[i].z = roll(-EDGE, EDGE);
    }
}

/* Most walk, some run through whole sensors, some stand, and a few are nowhere. */
static void move_people(void) {
    for (int32_t i = 0; i < HUMANS; i++) {
        int32_t stride = i % 16 == 0 ? 120 : i % 4 == 1 ? 0 : 8;
        people[i].x += roll(-stride, stride);
        people[i].z += roll(-stride, stride);
        people[i].place[0] = roll(1, 2000) == 1 ? NAN : people[i].x / 10.0;
        people[i].place[1] = i % 5 / 10.0;
        people[i].place[2] = people[i].z / 10.0;
    }
}

static PresenceColumn field_of_people(const void *first, uint32_t type) {
    return (PresenceColumn){.data = first, .type = type, .stride = sizeof *people};
}

static void send_humans(PresenceWorld *world, int frame) {
    PresenceHumans traits = {.struct_size = sizeof traits, .count = frame ? 400 : HUMANS};
    PresenceHumans places = {.struct_size = sizeof places};

    /* These are set again at once, as a pool's ids are. */
    EXPECT_OK(presence_remove_humans(world, roll_ids(40, 0, HUMANS - 1), 40));
    traits.ids = frame ? any_ids(traits.count, 0, HUMANS - 1) : ids_from(HUMANS, 0);
    traits.access = some_bits(traits.count, KEYS | PRESENCE_INTERACTOR, 2);
    traits.flags = some_bits(traits.count, PRESENCE_HUMAN_DISABLED | PRESENCE_HUMAN_TELEPORTED, 20);
    traits.body_radius = some_tenths(traits.count, 10, 6);
    traits.realm = some_bits(traits.count, 1ull << 40, 10);
    traits.kind = wholes(traits.count, 0, 3);
    EXPECT_OK(presence_set_humans(world, &traits));

    move_people();
    places.count = HUMANS - (uint32_t)roll(0, 100);
    places.ids = field_of_people(&people->id, PRESENCE_U64);
    places.x = field_of_people(&people->place[0], PRESENCE_F64);
    places.y = field_of_people(&people->place[1], PRESENCE_F64);
    places.z = field_of_people(&people->place[2], PRESENCE_F64);
    EXPECT_OK(presence_set_humans(world, &places));
    RECORD_ANSWER("unset-humans", uint32_t, presence_remove_unset_humans(world, &out));
}

static PresenceSensors roll_sensors(uint32_t count, int32_t first, uint32_t last_shape, uint64_t flags) {
    PresenceSensors rows = {.struct_size = sizeof rows, .count = count, .ids = ids_from(count, first)};
    PLACE(rows);
    MASK(rows);
    rows.shape = wholes(count, PRESENCE_SHAPE_SPHERE, (int32_t)last_shape);
    rows.radius = tenths(count, 10, 65);
    VECTOR(rows, size, 2, 120);
    if (roll(0, 1)) TURN(rows, rotation);
    rows.exit_margin = some_tenths(count, 20, 3);
    rows.linger = some_tenths(count, 4, 3);
    rows.dwell = some_tenths(count, 3, 5);
    rows.realm = some_bits(count, 1ull << 40, 10);
    rows.owner = any_ids(count, 0, HUMANS - 1);
    VECTOR(rows, offset, -10, 10);
    rows.flags = some_bits(count, flags, 8);
    return rows;
}

/* One part of each shape, around a point. */
enum { PARTS = PRESENCE_SHAPE_PRISM + 1 };
static PresenceShape *roll_parts(int32_t x, int32_t z) {
    static const double corner[] = {0, 0, 6.1, 0, 6.1, 2.2, 2.3, 2.2, 2.3, 7.4, 0, 7.4};
    static const double turn[] = {0.1, 0.7, -0.2, 0.9};
    PresenceShape *parts = new_array(PARTS, sizeof *parts);
    for (uint32_t shape = 0; shape < PARTS; shape++) {
        PresenceShape *part = &parts[shape];
        *part = (PresenceShape){.struct_size = sizeof *part, .shape = shape, .rotation = roll(0, 1) ? turn : NULL};
        part->position[0] = roll_tenths(x - 60, x + 60);
        part->position[2] = roll_tenths(z - 60, z + 60);
        part->radius = roll_tenths(10, 30);
        for (int axis = 0; axis < 3; axis++) part->size[axis] = roll_tenths(10, 50);
    }
    parts[PRESENCE_SHAPE_PRISM].vertices = corner;
    parts[PRESENCE_SHAPE_PRISM].vertex_count = sizeof corner / sizeof *corner / 2;
    return parts;
}

/* Sensors come in groups, and each frame rolls one of them anew. Even groups are swept, so they have fewer shapes. */
enum { GROUP = 50, GROUPS = SENSORS / GROUP };
static void send_group(PresenceWorld *world, int32_t group) {
    const uint64_t flags = PRESENCE_SENSOR_DISABLED | PRESENCE_SENSOR_INCLUSIVE | PRESENCE_SENSOR_TELEPORTED |
                           PRESENCE_SENSOR_FOLLOWS | PRESENCE_SENSOR_IGNORES_OWNER;
    PresenceSensors rows = group % 2
        ? roll_sensors(GROUP, group * GROUP, PRESENCE_SHAPE_CONE, flags | PRESENCE_SENSOR_COUNT_ONLY)
        : roll_sensors(GROUP, group * GROUP, PRESENCE_SHAPE_CAPSULE, flags | PRESENCE_SENSOR_SWEPT);
    uint64_t first = id_of(group * GROUP), second = id_of(group * GROUP + 1);

    EXPECT_OK(presence_remove_sensors(world, rows.ids.data, GROUP / 5));
    EXPECT_OK(presence_set_sensors(world, &rows));
    if (group % 2) EXPECT_OK(presence_set_parts(world, first, roll_parts(0, 0), PARTS));
    if (group % 4 == 0) EXPECT_OK(presence_set_list(world, second, roll_ids(5000, 0, HUMANS - 1), 5000));
    if (group % 8 == 0) EXPECT_OK(presence_clear_list(world, second));
}

static void send_sensors(PresenceWorld *world, int frame) {
    PresenceTick last = {.struct_size = sizeof last};
    for (int32_t group = 0; group < GROUPS && frame == 0; group++) send_group(world, group);
    send_group(world, roll(0, GROUPS - 1));

    EXPECT_OK(presence_get_last_tick(world, &last));
    if (last.enter_count < 20) return;
    EXPECT_OK(presence_block_pairs(world, last.enters, 20));
    EXPECT_OK(presence_unblock_pairs(world, last.enters, 10));
}

static void record_tick(const PresenceTick *tick) {
    static const char *const reasons[] = {"left-human-removed", "left-sensor-removed", "left-disabled",
                                          "left-unauthorised",  "left-nowhere",        "left-outside"};
    RECORD_ARRAY("enters", tick->enters, tick->enter_count);
    RECORD_ARRAY("leaves", tick->leaves, tick->leave_count);
    for (int bit = 0; bit < 6; bit++) {
        record(reasons[bit], NULL, 0, 0);
        for (uint64_t i = 0; i < tick->leave_count; i++)
            if (tick->leave_reasons[i] >> bit & 1) RECORD(reasons[bit], i);
    }
    RECORD_ARRAY("passes", tick->passes, tick->pass_count);
    RECORD_ARRAY("sensor-ids", tick->sensor_ids, tick->sensor_count);
    RECORD_ARRAY("counts", tick->counts, tick->sensor_count);
    RECORD_ARRAY("changed", tick->changed, tick->changed_count);
    RECORD("nowhere", tick->humans_nowhere);
    RECORD("nowhere", tick->sensors_nowhere);
}

static void ask_about(const PresenceWorld *world, PresencePair pair) {
    PresenceHumanRow human = {.struct_size = sizeof human};
    PresenceSensorRow sensor = {.struct_size = sizeof sensor};
    uint64_t words[4 * 8], *humans = roll_ids(500, 0, HUMANS - 1);

    EXPECT_OK(presence_get_human(world, pair.human, &human));
    EXPECT_OK(presence_get_sensor(world, pair.sensor, &sensor));
    RECORD("rows", human);
    RECORD("rows", sensor);
    RECORD_LIST("ids", uint64_t, presence_copy_human_ids(world, out, ROOM, &count));
    RECORD_LIST("ids", uint64_t, presence_copy_sensor_ids(world, out, ROOM, &count));
    RECORD_ANSWER("members", uint32_t, presence_get_count(world, pair.sensor, &out));
    RECORD_ANSWER("members", uint32_t, presence_is_inside(world, pair.sensor, pair.human, &out));
    RECORD_LIST("members", uint64_t, presence_copy_members(world, pair.sensor, out, ROOM, &count));
    RECORD_LIST("members", uint64_t, presence_copy_sensors_of(world, pair.human, out, ROOM, &count));
    EXPECT_OK(presence_copy_bits(world, PRESENCE_BITS_INSIDE, pair.sensor, 4, pair.human, 8, words));
    RECORD_ARRAY("bits", words, 4 * 8);
    humans[roll(0, 499)] = pair.human;
    EXPECT_OK(presence_copy_bits_for_ids(world, PRESENCE_BITS_ENTERED, &pair.sensor, 1, humans, 500, words));
    RECORD_ARRAY("bits", words, 8);
}

static void search(const PresenceWorld *world) {
    enum { QUERIES = 200, HITS = 20000, SEGMENTS = 8000 };
    PresenceFilter filter = {.struct_size = sizeof filter, .flags = PRESENCE_QUERY_INCLUSIVE, .kinds = 7, .deny = 4};
    PresenceQueries queries = {.struct_size = sizeof queries, .count = QUERIES};
    PresenceHit *hits = new_array(HITS, sizeof *hits);
    PresenceSegment *segments = new_array(SEGMENTS, sizeof *segments);
    uint64_t starts[QUERIES + 1], segment_count;
    int32_t at_x = roll(-EDGE, EDGE);
    int32_t at_z = roll(-EDGE, EDGE);
    PresenceShape *parts = roll_parts(at_x, at_z);
    double x = at_x / 10.0, z = at_z / 10.0;

    RECORD_LIST("found-humans", uint64_t, presence_find_humans(world, parts, PARTS, &filter, out, ROOM, &count));
    RECORD_LIST("found-sensors", uint64_t, presence_find_sensors(world, x, 0.1, z, 0, out, ROOM, &count));
    RECORD_LIST("nearest", PresenceHit, presence_find_nearest(world, x, 0.1, z, INFINITY, &filter, out, 30, &count));

    PLACE(queries);
    MASK(queries);
    queries.radius = tenths(QUERIES, 0, 80);
    queries.flags = some_bits(QUERIES, PRESENCE_QUERY_INCLUSIVE, 2);
    EXPECT_OK(presence_find_humans_batch(world, &queries, starts, hits, HITS));
    EXPECT(starts[QUERIES] <= HITS);
    RECORD_ARRAY("batch-starts", starts, QUERIES + 1);
    RECORD_ARRAY("batch-hits", hits, starts[QUERIES]);

    EXPECT_OK(presence_draw_sensors(world, x, 0, z, 10, 0, segments, SEGMENTS, &segment_count));
    EXPECT(segment_count <= SEGMENTS);
    RECORD_ARRAY("segments", segments, segment_count);
}

#endif
