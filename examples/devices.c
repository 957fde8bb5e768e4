/* A door on a proximity sensor that is locked to a card. */
#include "host.h"

enum { SENSOR = 7, DOOR = 1, BLUE_CARD = 1 };

/* The visitor has no card, and the keeper has. */
static void frame(PresenceWorld *world, const char *what, float visitor_x, float keeper_x) {
    PresenceHumans humans = {.struct_size = sizeof humans, .count = 2,
                             .x = F32(visitor_x, keeper_x), .access = U64(0, BLUE_CARD)};
    PresenceTick tick = {.struct_size = sizeof tick};
    PresenceDeviceTick found = {.struct_size = sizeof found};
    check(presence_set_humans(world, &humans));
    check(presence_tick(world, 1.0 / 60, &tick));
    check(presence_devices_get_last_tick(world, &found));

    printf("%s\n", what);
    for (uint32_t i = 0; i < found.update_count; i++) printf("  tell the clients: %d m\n", found.updates[i].setting);
    for (uint32_t i = 0; i < found.board_signal_count; i++)
        printf("  the door %s\n", found.board_signals[i].is_on ? "opens" : "shuts");
}

int main(void) {
    PresenceDevices sensor = {.struct_size = sizeof sensor, .count = 1, .first_id = SENSOR,
                              .x = F32(0), .allow = U64(BLUE_CARD)};
    PresenceWorld *world;
    check(presence_world_create(NULL, &world));
    check(presence_devices_set(world, &sensor));
    check(presence_devices_set_board(world, DOOR, (const uint64_t[]){SENSOR}, 1));

    frame(world, "a visitor walks up", 1, 20);
    frame(world, "the keeper walks up", 1, 1.5f);
    frame(world, "the keeper steps back", 1, 8);
    check(presence_devices_turn_knob(world, SENSOR, PRESENCE_KNOB_UP | PRESENCE_KNOB_MODIFIER));
    frame(world, "the knob is turned up by ten", 1, 8);
    presence_world_destroy(world);
    return 0;
}
