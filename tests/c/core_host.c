/* A host that knows only the core of the ABI, and calls all of it. HEADER names the header to build against. */
#include <string.h>

#include HEADER

#include "expect.h"

static PresenceColumn packed(const void *data, uint32_t type) {
    PresenceColumn column = {.data = data, .type = type};
    return column;
}

static int is_pair(PresencePair pair, uint64_t sensor, uint64_t human) {
    return pair.sensor == sensor && pair.human == human;
}

int main(void) {
    const uint64_t human_ids[3] = {12, 10, 11}, sensor_ids[2] = {4, 3};
    const uint8_t access[3] = {1, 0, 1}, require[2] = {1, 0};
    const int32_t centre = 0;
    const uint16_t radii[2] = {5, 2};
    double x[3] = {1, 1.5, 4};
    uint64_t bits[2];

    PresenceWorldDef def = {.struct_size = sizeof def, .threads = 1, .precision = PRESENCE_F64, .max_pairs = 4};
    PresenceHumans humans = {.struct_size = sizeof humans, .count = 3};
    PresenceSensors sensors = {.struct_size = sizeof sensors, .count = 2};
    PresenceWorld *world = NULL;
    /* The library's own PresenceTick may be longer than this header's. */
    struct {
        PresenceTick tick;
        unsigned char after[64];
    } out;
    PresenceTick *tick = &out.tick;
    memset(&out, 0x5A, sizeof out);
    tick->struct_size = sizeof *tick;

    EXPECT(presence_abi_version() >> 16 == 1);
    EXPECT(strcmp(presence_last_error(), "") == 0);
    EXPECT_OK(presence_world_create(&def, &world));

    humans.ids = packed(human_ids, PRESENCE_U64);
    humans.x = packed(x, PRESENCE_F64);
    humans.access = packed(access, PRESENCE_U8);
    sensors.ids = packed(sensor_ids, PRESENCE_U64);
    sensors.x = packed(&centre, PRESENCE_I32);
    sensors.x.stride = PRESENCE_STRIDE_REPEAT;
    sensors.radius = packed(radii, PRESENCE_U16);
    sensors.require = packed(require, PRESENCE_U8);
    EXPECT_OK(presence_set_humans(world, &humans));
    EXPECT_OK(presence_set_sensors(world, &sensors));
    EXPECT_OK(presence_tick(world, 0.1, tick));
    EXPECT(tick->sensor_count == 2 && tick->sensor_ids[0] == 3 && tick->sensor_ids[1] == 4);
    EXPECT(tick->counts[0] == 2 && tick->counts[1] == 2 && tick->enter_count == 4 && tick->leave_count == 0);
    EXPECT(is_pair(tick->enters[0], 3, 10) && is_pair(tick->enters[1], 3, 12));
    EXPECT(is_pair(tick->enters[2], 4, 11) && is_pair(tick->enters[3], 4, 12));
    EXPECT_OK(presence_copy_bits(world, PRESENCE_BITS_INSIDE, 3, 2, 10, 1, bits));
    EXPECT(bits[0] == 5 && bits[1] == 6);

    x[2] = 0; /* a fifth pair */
    EXPECT_OK(presence_set_humans(world, &humans));
    EXPECT(presence_tick(world, 0.1, tick) == PRESENCE_LIMIT_EXCEEDED);
    EXPECT(strstr(presence_last_error(), "max_pairs") && tick->enter_count == 4);

    x[1] = 2e18;
    EXPECT_OK(presence_set_humans(world, &humans));
    EXPECT_OK(presence_remove_humans(world, human_ids, 1));
    EXPECT_OK(presence_remove_sensors(world, sensor_ids, 1));
    EXPECT_OK(presence_tick(world, 0.1, tick));
    EXPECT(tick->sensor_count == 1 && tick->counts[0] == 1 && tick->humans_nowhere == 1 && tick->sensors_nowhere == 0);
    EXPECT(tick->enter_count == 1 && is_pair(tick->enters[0], 3, 11) && tick->leave_count == 4);
    EXPECT(is_pair(tick->leaves[0], 3, 10) && tick->leave_reasons[0] == PRESENCE_LEFT_NOWHERE);
    EXPECT(is_pair(tick->leaves[1], 3, 12) && tick->leave_reasons[1] == PRESENCE_LEFT_HUMAN_REMOVED);
    EXPECT(is_pair(tick->leaves[2], 4, 11) && tick->leave_reasons[2] == PRESENCE_LEFT_SENSOR_REMOVED);
    EXPECT(tick->leave_reasons[3] == (PRESENCE_LEFT_HUMAN_REMOVED | PRESENCE_LEFT_SENSOR_REMOVED));
    EXPECT_OK(presence_copy_bits(world, PRESENCE_BITS_ENTERED, 3, 2, 10, 1, bits));
    EXPECT(bits[0] == 2 && bits[1] == 0);
    EXPECT_OK(presence_copy_bits(world, PRESENCE_BITS_LEFT, 3, 2, 10, 1, bits));
    EXPECT(bits[0] == 5 && bits[1] == 6);

    EXPECT(tick->struct_size == sizeof *tick);
    for (size_t i = 0; i < sizeof out.after; i++) EXPECT(out.after[i] == 0x5A);
    presence_world_destroy(world);
    puts("ok");
    return 0;
}
