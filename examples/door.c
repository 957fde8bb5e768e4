#include <inttypes.h>
#include <stdio.h>
#include "presence.h"

int main(void) {
    PresenceWorld *world = NULL;
    float door_x = 0, radius = 2, x[2] = {-3, 50}; /* the door is sensor 7; the humans are 0 and 1 */
    PresenceSensors door = {.struct_size = sizeof door, .count = 1, .first_id = 7,
                            .x = {&door_x, PRESENCE_F32, 0}, .radius = {&radius, PRESENCE_F32, 0}};
    PresenceHumans humans = {.struct_size = sizeof humans, .count = 2, .x = {x, PRESENCE_F32, 0}};
    PresenceTick tick = {.struct_size = sizeof tick};

    int failed = presence_world_create(NULL, &world) || presence_set_sensors(world, &door);
    for (int frame = 0; frame < 4 && !failed; frame++, x[0] += 2) { /* human 0 walks through */
        failed = presence_set_humans(world, &humans) || presence_tick(world, 1.0 / 60, &tick);
        if (failed) break;
        for (uint64_t i = 0; i < tick.leave_count; i++)
            printf("human %" PRIu64 " left sensor %" PRIu64 "\n", tick.leaves[i].human, tick.leaves[i].sensor);
        for (uint64_t i = 0; i < tick.enter_count; i++)
            printf("human %" PRIu64 " entered sensor %" PRIu64 "\n", tick.enters[i].human, tick.enters[i].sensor);
        printf("frame %d: the door is %s\n", frame, tick.counts[0] ? "open" : "shut");
    }
    if (failed) fprintf(stderr, "%s\n", presence_last_error());
    presence_world_destroy(world);
    return failed;
}
