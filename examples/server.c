/* A small server loop: two players, a ferry with its pilot, and a spy whom only one of them may see. Where a real
 * server would write to a socket, this one tells the client's probe. */
#include "host.h"

enum { WALKER, ADMIN, FERRY, PILOT, SPY, ENTITIES };
enum { CLIENTS = 2 }; /* client 0 plays the walker, and client 1 the admin */
enum { HIDDEN = 1 };  /* an access bit */

typedef struct {
    const char *name;
    double x, speed;
    uint32_t access, carrier;
} Entity;

#define ASHORE UINT32_MAX /* PRESENCE_NO_ID, in 32 bits */

static Entity entities[ENTITIES] = {
    {"walker", 0, 0, 0, ASHORE}, {"admin", 10, 0, 0, ASHORE}, {"ferry", 200, 50, 0, ASHORE},
    {"pilot", 0, 0, 0, FERRY},   {"spy", 20, 0, HIDDEN, ASHORE},
};
static PresenceProbe *probes[CLIENTS];

#define FIELD(array, name, type) {&(array)->name, type, sizeof(Entity)}

static void send_entities(PresenceWorld *world) {
    PresenceHumans places = {.struct_size = sizeof places, .count = ENTITIES, .x = FIELD(entities, x, PRESENCE_F64),
                             .access = FIELD(entities, access, PRESENCE_U32)};
    PresenceEntities values = {.struct_size = sizeof values, .count = ENTITIES,
                               .speed = FIELD(entities, speed, PRESENCE_F64),
                               .carrier = FIELD(entities, carrier, PRESENCE_U32)};
    check(presence_set_humans(world, &places));
    check(presence_interest_set_entities(world, &values));
}

static PresenceProbeReplicas packet_about(uint64_t id) {
    return (PresenceProbeReplicas){.struct_size = sizeof(PresenceProbeReplicas), .count = 1, .first_id = id,
                                   .x = FIELD(&entities[id], x, PRESENCE_F64),
                                   .carrier = FIELD(&entities[id], carrier, PRESENCE_U32)};
}

#define EACH(i, list, c) for (uint64_t i = (list).starts[c]; i < (list).starts[(c) + 1]; i++)

static void send_lists(const PresenceInterestTick *lists, uint32_t c) {
    uint64_t client = lists->clients[c];
    EACH(i, lists->despawns, c) {
        printf("client %" PRIu64 " loses the %s\n", client, entities[lists->despawns.ids[i]].name);
        check(presence_probe_despawn(probes[client], &lists->despawns.ids[i], 1));
    }
    EACH(i, lists->spawns, c) {
        PresenceProbeReplicas packet = packet_about(lists->spawns.ids[i]);
        printf("client %" PRIu64 " gets the %s\n", client, entities[packet.first_id].name);
        check(presence_probe_spawn(probes[client], &packet));
    }
    EACH(i, lists->updates, c) {
        PresenceProbeReplicas packet = packet_about(lists->updates.ids[i]);
        check(presence_probe_update(probes[client], &packet));
    }
}

int main(void) {
    PresenceWorldDef def = {.struct_size = sizeof def, .precision = PRESENCE_F64};
    PresenceClients clients = {.struct_size = sizeof clients, .count = CLIENTS, .pawn = U64(WALKER, ADMIN),
                               .deny = U64(HIDDEN, 0)};
    PresenceTick tick = {.struct_size = sizeof tick};
    PresenceInterestTick lists = {.struct_size = sizeof lists};
    PresenceProbeReport report = {.struct_size = sizeof report};
    PresenceWorld *world;
    check(presence_world_create(&def, &world));
    check(presence_interest_set_clients(world, &clients));
    for (int client = 0; client < CLIENTS; client++) {
        check(presence_probe_create(NULL, &probes[client]));
        check(presence_probe_set_pawn(probes[client], client ? ADMIN : WALKER));
    }

    for (int frame = 0; frame < 60 * 10; frame++) {
        entities[FERRY].x -= entities[FERRY].speed / 60; /* it sails past them both */
        send_entities(world);
        check(presence_tick(world, 1.0 / 60, &tick));
        check(presence_interest_get_last_tick(world, &lists));
        for (uint32_t c = 0; c < lists.client_count; c++) send_lists(&lists, c);
        for (int client = 0; client < CLIENTS; client++) check(presence_probe_tick(probes[client], 1.0 / 60, NULL));
    }

    for (int client = 0; client < CLIENTS; client++) {
        check(presence_probe_get_report(probes[client], &report));
        puts(report.line);
        presence_probe_destroy(probes[client]);
    }
    presence_world_destroy(world);
    return 0;
}
