/* Puts a denormal, a NaN and their like in each place where the header takes a number. What is refused and why, what
 * is stored and what is read back must be the same in each of the sample of floating-point modes. */
#include <math.h>

#include "float_modes.h"

#define ONE(...) {(const double[]){__VA_ARGS__}, PRESENCE_F64, 0}
#define WHOLE(...) {(const uint64_t[]){__VA_ARGS__}, PRESENCE_U64, 0}
#define ROWS(Rows, ...) (&(Rows){.struct_size = sizeof(Rows), .count = 1, __VA_ARGS__})

/* As bits, so that nothing quiets a signalling NaN: denormals, both NaNs, infinity, the largest number, and a third. */
static const uint64_t ODD_DOUBLES[] = {0x12345, 0x8000000000012345, 0x7FF8000000000000, 0x7FF4000000000000,
                                       0x7FF0000000000000, 0x7FEFFFFFFFFFFFFF, 0x3FD5555555555555};
static const uint32_t ODD_FLOATS[] = {0x123, 0x80000123, 0x7FC00000, 0x7FA00000, 0x7F800000, 0x7F7FFFFF, 0x3EAAAAAB};

static PresenceWorld *start, *world, *copy;
static PresenceProbe *probe;
static PresenceProbeDef probe_def = {.struct_size = sizeof probe_def};
static PresenceInterestSettings settings = {.struct_size = sizeof settings};
static PresenceShape part = {.struct_size = sizeof part, .shape = PRESENCE_SHAPE_CAPSULE, .radius = 1,
                             .size = {1, 3, 1}};
static unsigned accepted, refused;

/* Where calls write. It is zeroed before each, and mixed in after it. */
static union {
    uint32_t struct_size;
    struct {
        uint64_t counts[2];
        uint32_t count;
        union {
            uint64_t ids[8];
            double numbers[3];
            int32_t divisor;
            PresenceHit hits[4];
            PresenceSegment segments[4];
            PresenceMemory memories[2];
            PresenceSafeZone zones[2];
            PresenceIssue issues[1];
            PresenceTiers tiers;
        } of;
    } list;
    PresenceHumanRow human;
    PresenceSensorRow sensor;
    PresenceInterestSettings settings;
    PresenceInterestDerived derived;
} out;
#define OUT(field) (out.struct_size = sizeof out.field, &out.field)
#define LIST(field) out.list.of.field, LENGTH(out.list.of.field), &out.list.count

static PresenceStatus note(PresenceStatus status) {
    EXPECT(status != PRESENCE_INTERNAL);
    mix(&status, sizeof status);
    if (status != PRESENCE_OK) mix(presence_last_error(), strlen(presence_last_error()));
    mix(&out, sizeof out);
    memset(&out, 0, sizeof out);
    return status;
}

/* One of everything, each with the id 0, and a second human for the NPC to sense. */
static void create_start(uint32_t precision) {
    PresenceWorldDef def = {.struct_size = sizeof def, .threads = 1, .precision = precision,
                            .flags = PRESENCE_WORLD_KEEP_LAST_TICK};
    PresenceTick tick = {.struct_size = sizeof tick};
    EXPECT_OK(presence_world_create(&def, &start));
    EXPECT_OK(presence_world_create(&def, &world));
    EXPECT_OK(presence_world_create(&def, &copy));
    EXPECT_OK(presence_set_humans(start, ROWS(PresenceHumans, .x = ONE(0.1), .access = WHOLE(PRESENCE_INTERACTOR))));
    EXPECT_OK(presence_set_humans(start, ROWS(PresenceHumans, .first_id = 1, .x = ONE(0.7))));
    EXPECT_OK(presence_set_sensors(start, ROWS(PresenceSensors, .x = ONE(0), .radius = ONE(2))));
    EXPECT_OK(presence_devices_set(start, ROWS(PresenceDevices, .x = ONE(0))));
    EXPECT_OK(presence_reactions_set(start, ROWS(PresenceReactions, .x = ONE(0), .radius = ONE(2))));
    EXPECT_OK(presence_reactions_set_volumes(start, ROWS(PresenceSensors, .x = ONE(0), .radius = ONE(2)), "Pool"));
    EXPECT_OK(presence_senses_set(start, ROWS(PresenceNpcs, .forward_x = ONE(1), .interval = ONE(0))));
    EXPECT_OK(presence_senses_set_zones(start, ROWS(PresenceSafeZones, .x = ONE(50), .radius = ONE(2))));
    EXPECT_OK(presence_interest_set_entities(start, ROWS(PresenceEntities, .radius = ONE(9))));
    EXPECT_OK(presence_interest_set_clients(start, ROWS(PresenceClients, .pawn = WHOLE(1))));
    EXPECT_OK(presence_tick(start, 1, &tick));
    EXPECT_OK(presence_world_copy(world, start));
}

static void create_probe(void) {
    if (note(presence_probe_create(&probe_def, &probe)) != PRESENCE_OK) EXPECT_OK(presence_probe_create(NULL, &probe));
    EXPECT_OK(presence_probe_set_pawn(probe, 1));
    EXPECT_OK(presence_probe_spawn(probe, ROWS(PresenceProbeReplicas, .x = ONE(0.1))));
    EXPECT_OK(presence_probe_spawn(probe, ROWS(PresenceProbeReplicas, .first_id = 1, .x = ONE(500))));
    EXPECT_OK(presence_probe_set_foci(probe, ROWS(PresenceProbeFoci, .x = ONE(7))));
    EXPECT_OK(presence_probe_load_chunks(probe, (const int32_t[]){0, 0, 0}, 1));
}

static void read_back(void) {
    static uint8_t snapshot[1 << 23];
    uint64_t size;
    note(presence_get_human(world, 0, OUT(human)));
    note(presence_get_sensor(world, 0, OUT(sensor)));
    note(presence_copy_members(world, 0, LIST(ids)));
    note(presence_copy_sensors_of(world, 0, LIST(ids)));
    note(presence_is_inside(world, 0, 0, &out.list.count));
    note(presence_find_nearest(world, 0, 0, 0, 9, NULL, LIST(hits)));
    note(presence_draw_sensors(world, 0, 0, 0, 9, 0, out.list.of.segments, 4, out.list.counts));
    note(presence_devices_read(world, 0, PRESENCE_LOGIC_SETTING, out.list.of.numbers));
    note(presence_senses_copy_memories(world, 0, LIST(memories)));
    note(presence_senses_copy_zones(world, LIST(zones)));
    note(presence_interest_get_settings(world, OUT(settings)));
    note(presence_interest_copy_members(world, 0, LIST(ids)));
    note(presence_get_state_hash(world, out.list.counts));
    EXPECT_OK(presence_save(world, snapshot, sizeof snapshot, &size));
    mix(snapshot + size - 8, 8); /* it ends with a checksum */
    EXPECT_OK(presence_world_copy(copy, world));
    EXPECT_OK(presence_restore(copy, snapshot, size));
}

/* Follows a call that may have changed the world to its consequences, and starts afresh. */
static void change(PresenceStatus status) {
    PresenceTick tick = {.struct_size = sizeof tick};
    ++*(status == PRESENCE_OK ? &accepted : &refused);
    if (note(status) != PRESENCE_OK) return;
    note(presence_tick(world, 1, &tick));
    read_back();
    EXPECT_OK(presence_world_copy(world, start));
}

/* Likewise for the probe. */
static void tell(PresenceStatus status) {
    PresenceProbeReport report = {.struct_size = sizeof report};
    note(status);
    for (int tick = 0; tick < 2; tick++) EXPECT_OK(presence_probe_tick(probe, 1, NULL));
    EXPECT_OK(presence_probe_get_report(probe, &report));
    mix(&report, offsetof(PresenceProbeReport, line));
    mix(report.line, report.line_size);
    presence_probe_destroy(probe);
    create_probe();
}

/* Runs the statement with `odd` in each of the places of its size from `first` to `last`, one at a time. */
#define IN_EACH(first, last, statement)                                                    \
    for (uintptr_t at = (uintptr_t)&(first); at <= (uintptr_t)&(last); at += sizeof odd) { \
        char usual[sizeof odd];                                                            \
        memcpy(usual, (void *)at, sizeof odd);                                             \
        memcpy((void *)at, &odd, sizeof odd);                                              \
        statement;                                                                         \
        memcpy((void *)at, usual, sizeof odd);                                             \
    }

/* Each column after the ids, of the row whose id is 0. */
#define IN_EACH_COLUMN(Rows, last, statement)                 \
    do {                                                      \
        Rows rows = {.struct_size = sizeof rows, .count = 1}; \
        IN_EACH((&rows.ids)[1], rows.last, statement);        \
    } while (0)

static void try_columns(PresenceColumn odd) {
    PresenceQueries queries = {.struct_size = sizeof queries, .count = 1, .x = ONE(0), .radius = ONE(9)};
    IN_EACH(queries.x, queries.radius,
            note(presence_find_humans_batch(world, &queries, out.list.counts, out.list.of.hits, 4)));
    IN_EACH_COLUMN(PresenceHumans, kind, change(presence_set_humans(world, &rows)));
    IN_EACH_COLUMN(PresenceSensors, offset_z, change(presence_set_sensors(world, &rows)));
    IN_EACH_COLUMN(PresenceDevices, quantity, change(presence_devices_set(world, &rows)));
    IN_EACH_COLUMN(PresenceReactions, flags, change(presence_reactions_set(world, &rows)));
    IN_EACH_COLUMN(PresenceSensors, offset_z, change(presence_reactions_set_volumes(world, &rows, NULL)));
    IN_EACH_COLUMN(PresenceNpcs, deny, change(presence_senses_set(world, &rows)));
    IN_EACH_COLUMN(PresenceSafeZones, kinds, change(presence_senses_set_zones(world, &rows)));
    IN_EACH_COLUMN(PresenceEntities, flags, change(presence_interest_set_entities(world, &rows)));
    IN_EACH_COLUMN(PresenceClients, deny, change(presence_interest_set_clients(world, &rows)));
    IN_EACH_COLUMN(PresenceProbeReplicas, flags, tell(presence_probe_spawn(probe, &rows)));
    IN_EACH_COLUMN(PresenceProbeReplicas, flags, tell(presence_probe_update(probe, &rows)));
    IN_EACH_COLUMN(PresenceProbeFoci, scale, tell(presence_probe_set_foci(probe, &rows)));
}

static void use_part(void) {
    note(presence_find_humans(world, &part, 1, NULL, LIST(ids)));
    change(presence_set_parts(world, 0, &part, 1));
    change(presence_reactions_set_volume_parts(world, 0, &part, 1));
}

static void use_settings(const double n[3]) {
    PresenceInterestSettings used = {.struct_size = sizeof used};
    note(presence_interest_validate(&settings, n[0], n[1], &used, LIST(issues)));
    mix(&used, sizeof used);
    note(presence_interest_derive(&settings, n[0], 1, OUT(derived)));
    note(presence_interest_lead_offset(&settings, n, out.list.of.numbers));
    note(presence_interest_tiers_for(&settings, PRESENCE_PRIORITY_LOW, &out.list.of.tiers));
    note(presence_interest_cap_for_speed(&settings, 12, n[0], n[1], &out.list.of.divisor));
    change(presence_interest_configure(world, &settings));
}

static void use_arguments(const double n[4]) {
    PresenceTick tick = {.struct_size = sizeof tick};
    note(presence_find_sensors(world, n[0], n[1], n[2], 0, LIST(ids)));
    note(presence_find_nearest(world, n[0], n[1], n[2], n[3], NULL, LIST(hits)));
    note(presence_draw_sensors(world, n[0], n[1], n[2], n[3], 0, out.list.of.segments, 4, out.list.counts));
    change(presence_tick(world, n[0], &tick));
    change(presence_shift_world(world, n[0], n[1], n[2]));
    change(presence_devices_write(world, 0, PRESENCE_LOGIC_SETTING, n[0]));
    change(presence_interest_hint(world, 0, n, &out.list.count));
    tell(presence_probe_tick(probe, n[0], &out.list.count));
    use_settings(n);
}

static void try_numbers(uint64_t odd) {
    double n[6] = {0.3, 0.1, 0.2, 7.7, 0.1, 5};
    PresenceFocus focus = {.scale = 1};
    IN_EACH(n[0], n[3], use_arguments(n));
    IN_EACH(focus.centre, focus.scale, change(presence_interest_set_foci(world, 0, &focus, 1, &out.list.count)));
    IN_EACH(settings.radius, settings.partition_warn_filter_ms, use_settings(n));
    IN_EACH(settings.low.near_radius, settings.low.far_radius, use_settings(n));
    IN_EACH(probe_def.interval_seconds, probe_def.cell_size, (tell(PRESENCE_OK), tell(PRESENCE_OK)));

    PresenceShape usual_part = part;
    IN_EACH(part.position, part.size[2], use_part());
    part.shape = PRESENCE_SHAPE_PRISM, part.rotation = part.vertices = n, part.vertex_count = 3;
    IN_EACH(n[0], n[5], use_part());
    part = usual_part;
}

static uint64_t try_all(uint32_t precision, size_t odd) {
    hash = 0;
    create_start(precision);
    create_probe();
    try_columns((PresenceColumn){.data = &ODD_DOUBLES[odd], .type = PRESENCE_F64});
    try_columns((PresenceColumn){.data = &ODD_FLOATS[odd], .type = PRESENCE_F32});
    try_numbers(ODD_DOUBLES[odd]);
    presence_probe_destroy(probe);
    presence_world_destroy(copy);
    presence_world_destroy(world);
    presence_world_destroy(start);
    return hash;
}

int main(void) {
    EXPECT_OK(presence_interest_default_settings(&settings));
    settings.radius = 12.5, settings.exit_margin = 2.1, settings.subscribe_margin = 3; /* for few regions */
    settings.low = (PresenceTiers){3.3, 9.9, 2, 5, 7, 1};
    for (uint32_t precision = PRESENCE_F32; precision <= PRESENCE_F64; precision++)
        for (size_t odd = 0; odd < LENGTH(ODD_DOUBLES); odd++) {
            choose_mode(0);
            uint64_t expected = try_all(precision, odd);
            for (size_t turn = 1; turn < SAMPLES; turn++) {
                choose_mode(sample(turn));
                if (try_all(precision, odd) == expected) continue;
                fprintf(stderr, "mode %zu changes results: precision %u, number %zu\n", mode, (unsigned)precision, odd);
                return 1;
            }
        }
    EXPECT(accepted > 1000 && refused > 1000);
    puts("ok");
    return 0;
}
