/* Gives the library every array and struct in a block of exactly its size, so that a sanitizer sees one byte too many:
 * columns of each type and layout, outputs that are too short, and structs of other versions. */
#include <string.h>

#include "presence.h"

#include "expect.h"

/* Enough to be shared among threads, and a multiple of no vector's width. */
enum { ROWS = 20011 };

static void *block(size_t size) {
    void *memory = malloc(size);
    EXPECT(memory);
    return memory;
}

/* The gaps between values are left undefined, for valgrind. */
static void put(char *place, uint32_t type, uint8_t value) {
#define PUT(TYPE, Type) if (type == PRESENCE_##TYPE) memcpy(place, &(Type){value}, sizeof(Type))
    PUT(F32, float);
    PUT(F64, double);
    PUT(U32, uint32_t);
    PUT(U64, uint64_t);
    PUT(U8, uint8_t);
    PUT(U16, uint16_t);
    PUT(I32, int32_t);
}

/* Three values for each row, which start `lead` bytes into the block and have `gap` bytes after each but the last. */
static void send_points(PresenceWorld *world, uint32_t type, uint32_t size, uint32_t lead, uint32_t gap) {
    static uint32_t turn;
    uint32_t step = size + gap;
    char *memory = block(lead + 3 * ROWS * step - gap), *x = memory + lead;
    PresenceHumans rows = {.struct_size = sizeof rows, .count = ROWS, .x = {x, type, 3 * step},
                           .y = {x + step, type, 3 * step}, .z = {x + 2 * step, type, 3 * step}};
    PresenceHumanRow last = {.struct_size = sizeof last};
    turn++;
    for (uint32_t i = 0; i < 3 * ROWS; i++) put(x + i * step, type, (uint8_t)((i + turn) % 251));
    EXPECT_OK(presence_set_humans(world, &rows));
    free(memory);
    EXPECT_OK(presence_get_human(world, ROWS - 1, &last));
    EXPECT(last.x == (3 * ROWS - 3 + turn) % 251 && last.z == (3 * ROWS - 1 + turn) % 251);
}

static void send_columns(PresenceWorld *world) {
    static const uint32_t types[][2] = {{PRESENCE_F32, 4}, {PRESENCE_F64, 8}, {PRESENCE_U32, 4}, {PRESENCE_U64, 8},
                                        {PRESENCE_U8, 1},  {PRESENCE_U16, 2}, {PRESENCE_I32, 4}};
    for (size_t i = 0; i < sizeof types / sizeof *types; i++) {
        uint32_t type = types[i][0], size = types[i][1];
        char *one = block(size);
        PresenceColumn repeated = {one, type, PRESENCE_STRIDE_REPEAT}, zero = {"", PRESENCE_U8, PRESENCE_STRIDE_REPEAT};
        PresenceSensors rows = {.struct_size = sizeof rows, .count = 5, .x = zero, .radius = repeated};
        put(one, type, 30);
        EXPECT_OK(presence_set_sensors(world, &rows));
        free(one);
        send_points(world, type, size, 0, 0);
        send_points(world, type, size, 1, 0);
        send_points(world, type, size, 1, 3);
    }
}

/* The call is given `out`, which has room for `capacity` items, and must fill it. */
#define EXPECT_FILLS(Item, call)                                 \
    for (uint32_t capacity = 1; capacity < 5; capacity++) {      \
        Item *out = block(capacity * sizeof *out);               \
        Item first[4];                                           \
        EXPECT_OK(call);                                         \
        memcpy(first, out, capacity * sizeof *out);              \
        memset(out, 0xAB, capacity * sizeof *out);               \
        EXPECT_OK(call);                                         \
        EXPECT(memcmp(first, out, capacity * sizeof *out) == 0); \
        free(out);                                               \
    }

static void ask_for_cut_lists(const PresenceWorld *world, PresencePair pair) {
    PresenceShape ball = {.struct_size = sizeof ball, .radius = 30};
    PresenceQueries queries = {.struct_size = sizeof queries, .count = 1, .x = {ball.position, PRESENCE_F64, 0},
                               .radius = {&ball.radius, PRESENCE_F64, 0}};
    uint64_t starts[2], segments;
    uint32_t count;
    EXPECT_FILLS(uint64_t, presence_copy_human_ids(world, out, capacity, &count));
    EXPECT_FILLS(uint64_t, presence_copy_sensor_ids(world, out, capacity, &count));
    EXPECT_FILLS(uint64_t, presence_copy_members(world, pair.sensor, out, capacity, &count));
    EXPECT_FILLS(uint64_t, presence_copy_sensors_of(world, pair.human, out, capacity, &count));
    EXPECT_FILLS(uint64_t, presence_copy_bits(world, PRESENCE_BITS_INSIDE, 0, 1, 0, capacity, out));
    EXPECT_FILLS(uint64_t, presence_find_humans(world, &ball, 1, NULL, out, capacity, &count));
    EXPECT_FILLS(uint64_t, presence_find_sensors(world, 0, 0, 0, 0, out, capacity, &count));
    EXPECT_FILLS(PresenceHit, presence_find_nearest(world, 0, 0, 0, 30, NULL, out, capacity, &count));
    EXPECT_FILLS(PresenceHit, presence_find_humans_batch(world, &queries, starts, out, capacity));
    EXPECT_FILLS(PresenceSegment, presence_draw_sensors(world, 0, 0, 0, 99, 0, out, capacity, &segments));
}

/* The call is given `it`, zeroed, at each size from too short to longer than ours. */
#define EXPECT_ANY_SIZE(Struct, call)                                                                         \
    for (uint32_t size = 4; size <= sizeof(Struct) + 12; size += 4) {                                         \
        Struct *it = memcpy(memset(block(size), 0, size), &size, sizeof size);                                \
        PresenceStatus status = (call);                                                                       \
        EXPECT(status == PRESENCE_OK || (size < sizeof *it && strstr(presence_last_error(), "struct_size"))); \
        free(it);                                                                                             \
    }

static void give_other_versions(PresenceWorld *world) {
    EXPECT_ANY_SIZE(PresenceHumans, presence_set_humans(world, it));
    EXPECT_ANY_SIZE(PresenceSensors, presence_set_sensors(world, it));
    EXPECT_ANY_SIZE(PresenceTick, presence_get_last_tick(world, it));
    EXPECT_ANY_SIZE(PresenceHumanRow, presence_get_human(world, 0, it));
    EXPECT_ANY_SIZE(PresenceSensorRow, presence_get_sensor(world, 0, it));
    EXPECT_ANY_SIZE(PresenceStats, presence_get_stats(world, it));
}

static void save_and_restore(PresenceWorld *world) {
    uint64_t size;
    EXPECT_OK(presence_get_snapshot_size(world, &size));
    uint8_t *snapshot = block((size_t)size), *cut = block((size_t)size - 1);
    EXPECT(presence_save(world, cut, size - 1, &size) != PRESENCE_OK);
    EXPECT_OK(presence_save(world, snapshot, size, &size));
    EXPECT(presence_restore(world, memcpy(cut, snapshot, (size_t)size - 1), size - 1) == PRESENCE_INVALID_ARGUMENT);
    EXPECT_OK(presence_restore(world, snapshot, size));
    free(snapshot);
    free(cut);
}

/* A tick's arrays must outlast calls that grow the tables, and a tick that is refused. They may be a call's input. */
static void outlast(PresenceWorld *world, const PresenceTick *tick) {
    PresenceTick refused = {.struct_size = sizeof refused};
    PresenceSensors more = {.struct_size = sizeof more, .count = 1000, .first_id = 5,
                            .x = {"", PRESENCE_U8, PRESENCE_STRIDE_REPEAT},
                            .radius = {"\x0A", PRESENCE_U8, PRESENCE_STRIDE_REPEAT}};
    PresencePair last = tick->enters[tick->enter_count - 1];
    EXPECT_OK(presence_reserve(world, 4 * ROWS, 4000));
    EXPECT_OK(presence_block_pairs(world, tick->enters, (uint32_t)tick->enter_count));
    EXPECT_OK(presence_set_sensors(world, &more));
    EXPECT_OK(presence_set_max_pairs(world, 1));
    EXPECT(presence_tick(world, 0, &refused) == PRESENCE_LIMIT_EXCEEDED);
    EXPECT(memcmp(&last, &tick->enters[tick->enter_count - 1], sizeof last) == 0);
    EXPECT(tick->sensor_ids[4] == 4 && 5 * (uint64_t)tick->counts[4] == tick->enter_count);
}

int main(void) {
    for (uint32_t precision = PRESENCE_F32; precision <= PRESENCE_F64; precision++) {
        PresenceWorldDef def = {.struct_size = sizeof def, .threads = 3, .precision = precision};
        PresenceTick tick = {.struct_size = sizeof tick};
        PresenceWorld *world;
        EXPECT_OK(presence_world_create(&def, &world));
        send_columns(world);
        EXPECT(!presence_tick(world, 0, &tick) && tick.enter_count > 0);
        ask_for_cut_lists(world, tick.enters[0]);
        give_other_versions(world);
        outlast(world, &tick);
        save_and_restore(world);
        presence_world_destroy(world);
    }
    puts("ok");
    return 0;
}
