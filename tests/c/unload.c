/* Loads the library, uses it and unloads it, as an editor's hot reload does. */
#define _GNU_SOURCE
#include <dlfcn.h>
#include <stdio.h>
#include "presence.h"

#define HUMANS 300000
#define CALL(name) (__extension__(__typeof__(&name)) dlsym(library, #name))

int main(int argc, char **argv) {
    static float x[HUMANS], radius = 10;
    for (int i = 0; i < HUMANS; i++) x[i] = (float)i;
    for (int round = 0; round < 3 && argc == 2; round++) {
        PresenceWorldDef def = {.struct_size = sizeof def, .threads = 3};
        PresenceHumans humans = {.struct_size = sizeof humans, .count = HUMANS, .x = {x, PRESENCE_F32, 0}};
        PresenceSensors sensor = {.struct_size = sizeof sensor, .count = 1, .x = {x, PRESENCE_F32, 0},
                                  .radius = {&radius, PRESENCE_F32, 0}};
        PresenceTick tick = {.struct_size = sizeof tick};
        PresenceStats stats = {.struct_size = sizeof stats};
        PresenceWorld *world;

        void *library = dlopen(argv[1], RTLD_NOW);
        if (!library || CALL(presence_world_create)(&def, &world) || CALL(presence_set_humans)(world, &humans) ||
            CALL(presence_set_sensors)(world, &sensor) || CALL(presence_tick)(world, 0, &tick) ||
            CALL(presence_get_stats)(world, &stats))
            return 1;
        printf("%u threads, %u members, ", stats.threads_started, tick.counts[0]);
        printf("%s, ", CALL(presence_tick)(world, -1, &tick) ? "refused" : "accepted");
        CALL(presence_world_destroy)(world);
        dlclose(library);
        puts(dlopen(argv[1], RTLD_NOW | RTLD_NOLOAD) ? "still loaded" : "unloaded");
    }
    return 0;
}
