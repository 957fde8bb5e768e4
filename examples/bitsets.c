/* Membership as bitsets, in both forms: a window of consecutive ids, and any lists of ids. */
#include <stdio.h>
#include <stdlib.h>
#include "presence.h"

static void check(PresenceStatus status) {
    if (status != PRESENCE_OK) {
        fprintf(stderr, "%s\n", presence_last_error());
        exit(1);
    }
}

/* Prints the first bits of a word, lowest first. */
static void print_bits(const char *label, uint64_t word, int count) {
    printf("%s ", label);
    for (int bit = 0; bit < count; bit++) putchar((word >> bit & 1) ? '1' : '0');
    putchar('\n');
}

int main(void) {
    const uint64_t boss = 0xB055000000000001u;
    uint64_t ids[5] = {0, 1, 2, 3, boss}, bits[2];
    float x[5] = {1, 9, 50, 2, 11}, room_x[2] = {0, 10}, radius = 3;
    PresenceHumans humans = {.struct_size = sizeof humans, .count = 5,
                             .ids = {ids, PRESENCE_U64, 0}, .x = {x, PRESENCE_F32, 0}};
    PresenceSensors rooms = {.struct_size = sizeof rooms, .count = 2, .x = {room_x, PRESENCE_F32, 0},
                             .radius = {&radius, PRESENCE_F32, PRESENCE_STRIDE_REPEAT}};
    PresenceTick tick = {.struct_size = sizeof tick};
    PresenceWorld *world;

    check(presence_world_create(NULL, &world));
    check(presence_set_sensors(world, &rooms));
    check(presence_set_humans(world, &humans));
    check(presence_tick(world, 0.1, &tick));

    /* A window suits dense ids: 2 sensors from id 0, by one word of 64 humans from id 0. */
    check(presence_copy_bits(world, PRESENCE_BITS_INSIDE, 0, 2, 0, 1, bits));
    print_bits("humans 0 to 3 in room 0:", bits[0], 4);
    print_bits("humans 0 to 3 in room 1:", bits[1], 4);

    x[4] = -1; /* the boss changes rooms */
    check(presence_set_humans(world, &humans));
    check(presence_tick(world, 0.1, &tick));

    /* Lists suit sparse ids: bit b is about party[b], whatever its id. */
    const uint64_t party[3] = {boss, 3, 1};
    check(presence_copy_bits_for_ids(world, PRESENCE_BITS_INSIDE, tick.sensor_ids, 2, party, 3, bits));
    print_bits("party in room 0:", bits[0], 3);
    print_bits("party in room 1:", bits[1], 3);
    check(presence_copy_bits_for_ids(world, PRESENCE_BITS_ENTERED, tick.sensor_ids, 2, party, 3, bits));
    print_bits("party entered room 0:", bits[0], 3);
    check(presence_copy_bits_for_ids(world, PRESENCE_BITS_LEFT, tick.sensor_ids, 2, party, 3, bits));
    print_bits("party left room 1:", bits[1], 3);

    presence_world_destroy(world);
    return 0;
}
