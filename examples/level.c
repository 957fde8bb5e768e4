/* A small level: an L-shaped room, a tripwire that nothing can tunnel through, and a guard's aura. */
#include "host.h"

enum { ROOM, TRIPWIRE, AURA }; /* sensors */
enum { PLAYER, GUARD };        /* humans */
static const char *const sensor_names[] = {"the room", "the tripwire", "the aura"};

static void report(const char *verb, const PresencePair *pairs, uint64_t count) {
    for (uint64_t i = 0; i < count; i++)
        printf("human %" PRIu64 " %s %s\n", pairs[i].human, verb, sensor_names[pairs[i].sensor]);
}

static void build(PresenceWorld *world) {
    PresenceSensors room = {.struct_size = sizeof room, .count = 1, .first_id = ROOM, .x = F32(0)};
    PresenceShape arms[2] = {
        {.struct_size = sizeof arms[0], .shape = PRESENCE_SHAPE_BOX, .size = {10, 3, 2}},
        {.struct_size = sizeof arms[1], .shape = PRESENCE_SHAPE_BOX, .size = {2, 3, 10}, .position = {4, 0, 4}}};
    PresenceSensors tripwire = {.struct_size = sizeof tripwire, .count = 1, .first_id = TRIPWIRE,
                                .x = F32(4), .z = F32(12), .shape = U64(PRESENCE_SHAPE_BOX),
                                .size_x = F32(4), .size_y = F32(3), .size_z = F32(0.1f),
                                .flags = U64(PRESENCE_SENSOR_SWEPT)};
    PresenceSensors aura = {.struct_size = sizeof aura, .count = 1, .first_id = AURA, .radius = F32(3),
                            .owner = U64(GUARD),
                            .flags = U64(PRESENCE_SENSOR_FOLLOWS | PRESENCE_SENSOR_IGNORES_OWNER)};
    check(presence_set_sensors(world, &room));
    check(presence_set_parts(world, ROOM, arms, 2));
    check(presence_set_sensors(world, &tripwire));
    check(presence_set_sensors(world, &aura));
}

int main(void) {
    const float path[4][2] = {{-4, 0}, {4, 0}, {4, 8}, {4, 18}};
    PresenceTick tick = {.struct_size = sizeof tick};
    PresenceWorld *world;
    PresenceHit nearest;
    uint32_t count;

    check(presence_world_create(NULL, &world));
    build(world);
    for (int frame = 0; frame < 4; frame++) {
        PresenceHumans humans = {.struct_size = sizeof humans, .count = 2, .body_radius = F32(0.4f, 0.4f),
                                 .x = F32(path[frame][0], 4), .z = F32(path[frame][1], 20)};
        check(presence_set_humans(world, &humans));
        check(presence_tick(world, 1.0 / 60, &tick));
        report("left", tick.leaves, tick.leave_count);
        report("passed", tick.passes, tick.pass_count);
        report("entered", tick.enters, tick.enter_count);
    }
    check(presence_find_nearest(world, 4, 0, 12, 50, NULL, &nearest, 1, &count));
    if (count == 1) printf("human %" PRIu64 " is nearest to the tripwire\n", nearest.human);
    presence_world_destroy(world);
    return 0;
}
