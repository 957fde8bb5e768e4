/* A lift that starts only while its generator runs. */
#include "host.h"

enum { TOWER = 1 }; /* the actor that owns the lift and the generator */

static void frame(PresenceWorld *world, const char *what, float player_x) {
    PresenceHumans player = {.struct_size = sizeof player, .count = 1,
                             .x = F32(player_x), .access = U64(PRESENCE_INTERACTOR)};
    PresenceTick tick = {.struct_size = sizeof tick};
    PresenceReactionTick fired = {.struct_size = sizeof fired};
    check(presence_set_humans(world, &player));
    check(presence_tick(world, 1.0 / 60, &tick));
    check(presence_reactions_get_last_tick(world, &fired));

    printf("%s\n", what);
    for (uint64_t i = 0; i < fired.action_count; i++)
        printf("  %s %s\n", fired.text + fired.actions[i].verb, fired.text + fired.actions[i].target);
}

int main(void) {
    /* The tower stands at 100, and its platform 5 m from there. */
    PresenceReactions platform = {.struct_size = sizeof platform, .count = 1, .owner = U64(TOWER), .x = F32(100),
                                  .shape = U64(PRESENCE_REACTION_SHAPE_BOX), .offset_x = F32(5),
                                  .size_x = F32(2), .size_y = F32(3), .size_z = F32(2),
                                  .enter_tags = "!Start @Lift ?@Generator:Running",
                                  .leave_tags = "!Stop @Lift ?@Lift:Start"};
    PresenceWorld *world;
    check(presence_world_create(NULL, &world));
    check(presence_reactions_set(world, &platform));

    frame(world, "the player steps on", 105);
    frame(world, "the player steps off", 90);
    check(presence_reactions_set_state(world, TOWER, "@Generator", "Running"));
    frame(world, "the generator runs, and the player steps on", 105);
    frame(world, "the player steps off", 90);
    presence_world_destroy(world);
    return 0;
}
