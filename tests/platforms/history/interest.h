/* The history's interest management, and the probe of its first client. */
#ifndef INTEREST_H
#define INTEREST_H

enum { CLIENTS = 100, ENTITIES = 3000, PASSENGERS = 200, CARRIERS = 50 };

static void configure_interest(PresenceWorld *world) {
    static const double velocity[3] = {31.7, 0.3, -12.9};
    PresenceInterestSettings settings = {.struct_size = sizeof settings};
    PresenceInterestDerived derived = {.struct_size = sizeof derived};
    PresenceIssue issues[16];
    uint32_t issue_count;
    double lead[3];

    EXPECT_OK(presence_interest_default_settings(&settings));
    settings.radius = 12.5, settings.exit_margin = 2.1, settings.linger_seconds = 0.3;
    settings.near_radius = 4.1, settings.far_radius = 8.3, settings.cell_size = 15.7, settings.subscribe_margin = 3;
    settings.region_linger_seconds = 0.3, settings.link_linger_seconds = 0.2, settings.resync_seconds = 1;
    settings.partition_warn_entities = 60, settings.far_max_entities = 8, settings.mid_divisor = -3;
    settings.low = (PresenceTiers){3.3, 9.9, 2, 5, 7, 1};
    EXPECT_OK(presence_interest_validate(&settings, 0, 0, &settings, issues, 16, &issue_count));
    for (uint32_t i = 0; i < issue_count && i < 16; i++) record_text("settings-issues", issues[i].field);
    EXPECT_OK(presence_interest_configure(world, &settings));

    EXPECT_OK(presence_interest_get_settings(world, &settings));
    EXPECT_OK(presence_interest_derive(&settings, 7.7, 1, &derived));
    EXPECT_OK(presence_interest_lead_offset(&settings, velocity, lead));
    RECORD("settings", settings);
    RECORD("settings", derived);
    RECORD("settings", lead);
    RECORD_ANSWER("settings", PresenceTiers, presence_interest_tiers_for(&settings, PRESENCE_PRIORITY_HIGH, &out));
    RECORD_ANSWER("settings", int32_t, presence_interest_cap_for_speed(&settings, 12, 7.3, 0.1, &out));
}

static void send_entities(PresenceWorld *world) {
    PresenceEntities rows = {.struct_size = sizeof rows, .count = ENTITIES, .ids = ids_from(ENTITIES, 0)};
    PresenceEntities riders = {.struct_size = sizeof riders, .count = PASSENGERS};
    PresenceEntities owned = {.struct_size = sizeof owned, .count = 20};
    rows.radius = some_tenths(ENTITIES, 300, 10);
    rows.far_tier_radius = some_tenths(ENTITIES, 900, 20);
    rows.speed = some_tenths(ENTITIES, 300, 4);
    rows.priority = wholes(ENTITIES, PRESENCE_PRIORITY_NORMAL, PRESENCE_PRIORITY_BACKGROUND);
    riders.ids = ids_from(PASSENGERS, ENTITIES);
    riders.carrier = any_ids(PASSENGERS, ENTITIES - CARRIERS, ENTITIES - 1);
    owned.ids = any_ids(owned.count, 0, ENTITIES - 1);
    owned.owner = any_ids(owned.count, 0, CLIENTS - 1);
    owned.flags = some_bits(owned.count, PRESENCE_ENTITY_ALWAYS | PRESENCE_ENTITY_FOCUS, 4);
    EXPECT_OK(presence_interest_set_entities(world, &rows));
    EXPECT_OK(presence_interest_set_entities(world, &riders));
    EXPECT_OK(presence_interest_set_entities(world, &owned));
}

static void send_clients(PresenceWorld *world, int frame) {
    PresenceClients rows = {.struct_size = sizeof rows, .count = frame ? 5 : CLIENTS};
    PresenceFocus focus = {.half_size = {3.1, 0, 5.2}, .scale = 0.7};
    uint64_t client = id_of(roll(1, CLIENTS - 1));

    rows.ids = rows.pawn = ids_from(rows.count, frame ? roll(1, CLIENTS - 5) : 0);
    MASK(rows);
    VECTOR(rows, velocity, -200, 200);
    rows.scale = tenths(rows.count, 7, 14);
    rows.hint_mode = wholes(rows.count, PRESENCE_HINT_CLAMPED, PRESENCE_HINT_OFF);
    EXPECT_OK(presence_interest_remove_clients(world, rows.ids.data, 1));
    EXPECT_OK(presence_interest_set_clients(world, &rows));

    uint64_t *wanted = roll_ids(20, 0, HUMANS - 1);
    focus.centre[0] = roll_tenths(-EDGE, EDGE);
    RECORD_ANSWER("taken", uint32_t, presence_interest_set_foci(world, client, &focus, 1, &out));
    RECORD_ANSWER("taken", uint32_t, presence_interest_set_explicit(world, client, wanted, 20, &out));
    RECORD_ANSWER("taken", uint32_t, presence_interest_hint(world, client, people[frame].place, &out));
}

static void send_interest(PresenceWorld *world, int frame) {
    PresenceRegion regions[30] = {{0}};
    if (frame == 0) configure_interest(world);
    if (frame % 10 == 0) send_entities(world);
    send_clients(world, frame);
    for (int i = 0; i < 30; i++) {
        regions[i].cell[0] = roll(-10, 10);
        regions[i].cell[2] = roll(-10, 10);
        regions[i].worker = id_of(roll(0, 500));
    }
    EXPECT_OK(presence_interest_set_region_workers(world, regions, 30));
}

static void record_lists(const char *name, PresenceIdLists lists, uint32_t client_count) {
    RECORD_ARRAY("client-starts", lists.starts, client_count + 1);
    RECORD_ARRAY(name, lists.ids, lists.starts[client_count]);
}

static void record_interest(const PresenceWorld *world) {
    PresenceInterestTick tick = {.struct_size = sizeof tick};
    PresenceRegionsTick regions = {.struct_size = sizeof regions};
    PresenceInterestStats stats = {.struct_size = sizeof stats};
    uint64_t client = id_of(roll(0, CLIENTS - 1));

    EXPECT_OK(presence_interest_get_last_tick(world, &tick));
    RECORD_ARRAY("clients", tick.clients, tick.client_count);
    record_lists("despawns", tick.despawns, tick.client_count);
    RECORD_ARRAY("despawn-reasons", tick.despawn_reasons, tick.despawns.starts[tick.client_count]);
    record_lists("far-leaves", tick.far_leaves, tick.client_count);
    record_lists("spawns", tick.spawns, tick.client_count);
    record_lists("far-enters", tick.far_enters, tick.client_count);
    record_lists("updates", tick.updates, tick.client_count);
    record_lists("far-updates", tick.far_updates, tick.client_count);
    RECORD_LIST("held", uint64_t, presence_interest_copy_members(world, client, out, ROOM, &count));
    RECORD_LIST("held", uint64_t, presence_interest_copy_far(world, client, out, ROOM, &count));
    EXPECT_OK(presence_interest_get_stats(world, &stats));
    RECORD("held", stats.members);

    EXPECT_OK(presence_interest_get_last_regions_tick(world, &regions));
    RECORD_ARRAY("opened", regions.opened, regions.opened_count);
    RECORD_ARRAY("unsubscribes", regions.unsubscribes, regions.unsubscribe_count);
    RECORD_ARRAY("subscribes", regions.subscribes, regions.subscribe_count);
    RECORD_ARRAY("closed", regions.closed, regions.closed_count);
    RECORD_ARRAY("resyncs", regions.resync, regions.resync_count);
    RECORD_ARRAY("crowded", regions.crowded, regions.crowded_count);
    RECORD_LIST("regions", PresenceRegion, presence_interest_copy_regions(world, out, ROOM, &count));
    RECORD_LIST("links", uint64_t, presence_interest_copy_links(world, out, ROOM, &count));
}

/* ---- The probe. It is told of places at random, so that it has faults to find. ---- */

static void log_line(void *name, const char *line) { record_text(name, line); }

static PresenceProbe *create_probe(void) {
    PresenceProbeDef def = {.struct_size = sizeof def, .interval_seconds = 0.2, .exit_radius = 60.3, .cell_size = 47.1,
                            .tag = "history", .log = log_line, .log_context = "probe-log"};
    PresenceProbe *probe;
    EXPECT_OK(presence_probe_create(&def, &probe));
    EXPECT_OK(presence_probe_set_logging(probe, 1));
    EXPECT_OK(presence_probe_set_pawn(probe, id_of(0)));
    return probe;
}

static PresenceProbeReplicas first_clients_rows(PresenceIdLists lists) {
    PresenceProbeReplicas rows = {.struct_size = sizeof rows, .count = (uint32_t)lists.starts[1],
                                  .ids = column_of(lists.ids, PRESENCE_U64)};
    PLACE(rows);
    rows.exit_radius = some_tenths(rows.count, 2000, 4);
    rows.flags = some_bits(rows.count, PRESENCE_PROBE_EXEMPT, 8);
    return rows;
}

static void tick_probe(PresenceProbe *probe, const PresenceWorld *world, double dt) {
    PresenceInterestTick tick = {.struct_size = sizeof tick};
    PresenceProbeFoci foci = {.struct_size = sizeof foci, .count = 2, .ids = any_ids(2, 0, 3)};
    PresenceProbeReport report = {.struct_size = sizeof report};
    int32_t cells[6];

    EXPECT_OK(presence_interest_get_last_tick(world, &tick));
    PresenceProbeReplicas spawns = first_clients_rows(tick.spawns);
    PresenceProbeReplicas updates = first_clients_rows(tick.updates);
    EXPECT_OK(presence_probe_despawn(probe, tick.despawns.ids, (uint32_t)tick.despawns.starts[1]));
    EXPECT_OK(presence_probe_spawn(probe, &spawns));
    EXPECT_OK(presence_probe_update(probe, &updates));
    PLACE(foci);
    VECTOR(foci, size, 0, 100);
    foci.scale = tenths(2, 1, 5);
    EXPECT_OK(presence_probe_set_foci(probe, &foci));
    EXPECT_OK(presence_probe_remove_foci(probe, foci.ids.data, 1));
    for (int i = 0; i < 6; i++) cells[i] = roll(-3, 2);
    EXPECT_OK(presence_probe_load_chunks(probe, cells, 1));
    EXPECT_OK(presence_probe_unload_chunks(probe, cells + 3, 1));

    RECORD_ANSWER("probe-reports", uint32_t, presence_probe_tick(probe, dt, &out));
    EXPECT_OK(presence_probe_get_report(probe, &report));
    record("probe-reports", &report.replica_count, 1,
           offsetof(PresenceProbeReport, line) - offsetof(PresenceProbeReport, replica_count));
    RECORD_ARRAY("probe-lines", report.line, report.line_size);
}

#endif
