/* Two guards, who ignore a player in a safe zone. */
#include "host.h"

enum { KIND_PLAYER, KIND_GUARD };
enum { PLAYER = 0, FIRST_GUARD = 1 }; /* humans */

static void report(const char *verb, const PresencePair *pairs, uint64_t count) {
    for (uint64_t i = 0; i < count; i++) printf("  guard %" PRIu64 " %s the player\n", pairs[i].sensor, verb);
}

static void stay(PresenceWorld *world, const char *what, float player_x, int seconds) {
    PresenceHumans humans = {.struct_size = sizeof humans, .count = 3, .x = F32(player_x, 35, 38),
                             .kind = U64(KIND_PLAYER, KIND_GUARD, KIND_GUARD)};
    PresenceTick tick = {.struct_size = sizeof tick};
    PresenceSensesTick found = {.struct_size = sizeof found};
    printf("%s\n", what);
    check(presence_set_humans(world, &humans));
    for (int frame = 0; frame < 60 * seconds; frame++) {
        check(presence_tick(world, 1.0 / 60, &tick));
        check(presence_senses_get_last_tick(world, &found));
        report("forgets", found.forgotten, found.forgotten_count);
        report("senses", found.sensed, found.sensed_count);
    }
}

int main(void) {
    /* The first guard faces the outpost, and the second has its back to it. */
    PresenceNpcs guards = {.struct_size = sizeof guards, .count = 2, .first_id = FIRST_GUARD,
                           .forward_x = F32(-1, 1), .kinds = U64(1 << KIND_PLAYER, 1 << KIND_PLAYER)};
    PresenceSafeZones outpost = {.struct_size = sizeof outpost, .count = 1, .x = F32(0)}; /* of radius 30 */
    PresenceWorld *world;
    check(presence_world_create(NULL, &world));
    check(presence_senses_set(world, &guards));
    check(presence_senses_set_zones(world, &outpost));

    stay(world, "the player stands just inside the outpost", 29, 1);
    stay(world, "the player steps out", 31, 1);
    check(presence_senses_make_noise(world, (const uint64_t[]){PLAYER}, 1));
    stay(world, "the player makes a noise", 31, 1);
    stay(world, "the player steps back in, and waits", 29, 11);
    presence_world_destroy(world);
    return 0;
}
