/* The history's devices, reactions and senses. */
#ifndef SYSTEMS_H
#define SYSTEMS_H

/* ---- Devices ---- */

enum { DEVICES = 200, BOARDS = 40 };

static void send_devices(PresenceWorld *world, int frame) {
    PresenceDevices rows = {.struct_size = sizeof rows, .count = frame ? 10 : DEVICES};
    uint64_t device = id_of(roll(DEVICES / 2, DEVICES - 1)); /* neither a replica nor a motion sensor */
    uint64_t board = (uint64_t)roll(0, BOARDS - 1);
    uint32_t setting;
    int32_t step;

    rows.ids = ids_from(rows.count, frame ? roll(0, DEVICES / 2 - 10) : 0);
    PLACE(rows);
    MASK(rows);
    rows.setting = tenths(rows.count, -5, 45);
    if (frame) {
        rows.flags = wholes(rows.count, 0, PRESENCE_DEVICE_REPLICA);
        rows.cell_size = tenths(rows.count, 10, 50);
        rows.quantity = wholes(rows.count, 0, 3);
    }
    EXPECT_OK(presence_devices_remove(world, rows.ids.data, rows.count));
    EXPECT_OK(presence_devices_set(world, &rows));

    EXPECT_OK(presence_devices_remove_boards(world, &board, 1));
    board = (uint64_t)frame;
    EXPECT_OK(presence_devices_set_board(world, board, roll_ids(2, 0, DEVICES - 1), 2));
    EXPECT_OK(presence_devices_set_power(world, &board, 1, frame % 5 != 0));

    EXPECT_OK(presence_devices_write(world, device, PRESENCE_LOGIC_SETTING, roll_tenths(0, 60)));
    EXPECT_OK(presence_devices_preview_knob(world, device, (uint32_t)frame % 4, &step, &setting));
    EXPECT_OK(presence_devices_turn_knob(world, device, (uint32_t)frame % 4));
    RECORD("device-ports", step);
    RECORD("device-ports", setting);
    RECORD_ANSWER("device-ports", uint8_t, presence_devices_copy_settings(world, &device, 1, &out));
    RECORD_ANSWER("device-ports", uint32_t, presence_devices_get_permissions(world, device, PRESENCE_LOGIC_SETTING, &out));
    RECORD_ANSWER("device-ports", double, presence_devices_read(world, device, PRESENCE_LOGIC_QUANTITY, &out));
}

static void record_devices(const PresenceWorld *world) {
    PresenceDeviceTick tick = {.struct_size = sizeof tick};
    EXPECT_OK(presence_devices_get_last_tick(world, &tick));
    RECORD_ARRAY("device-changes", tick.changes, tick.change_count);
    RECORD_ARRAY("device-updates", tick.updates, tick.update_count);
    RECORD_ARRAY("device-signals", tick.board_signals, tick.board_signal_count);
}

/* ---- Reactions ---- */

enum { REACTIONS = 200, VOLUMES = 10, OWNERS = 8 };

/* With a sharp s and an accent, since keys go through Unicode's tables. */
#define STREET "Stra\xC3\x9F" "e-Caf\xC3\xA9"

static void send_volumes(PresenceWorld *world) {
    PresenceSensors rows = roll_sensors(VOLUMES, 0, PRESENCE_SHAPE_CONE, PRESENCE_SENSOR_INCLUSIVE);
    EXPECT_OK(presence_reactions_remove_volumes(world, rows.ids.data, VOLUMES / 2));
    EXPECT_OK(presence_reactions_set_volumes(world, &rows, "Pool, " STREET));
    EXPECT_OK(presence_reactions_set_volume_parts(world, id_of(1), roll_parts(0, 0), PARTS));
}

static void send_reactions(PresenceWorld *world, int frame) {
    static const uint8_t none = PRESENCE_REACTION_SHAPE_NONE;
    PresenceReactions rows = {.struct_size = sizeof rows, .count = frame ? 10 : REACTIONS, .volume_tag = "POOL",
                              .enter_tags = "!Start @Lift ?@Generator:Running, !Ring %" STREET "^",
                              .leave_tags = "!Stop @Lift; !Shut #Hatch"};
    PresenceReactions reported = {.struct_size = sizeof reported, .count = 1, .first_id = REACTIONS,
                                  .shape = column_of(&none, PRESENCE_U8), .enter_tags = "!Running @Generator"};
    PresencePair report = {.sensor = REACTIONS, .human = id_of(frame / 2)};
    uint64_t owner = (uint64_t)roll(0, OWNERS - 1);

    if (frame % 10 == 0) send_volumes(world);
    rows.ids = ids_from(rows.count, frame ? roll(0, REACTIONS - 10) : 0);
    rows.owner = wholes(rows.count, 0, OWNERS - 1);
    PLACE(rows);
    TURN(rows, rotation);
    TURN(rows, turn);
    VECTOR(rows, scale, 5, 20);
    VECTOR(rows, size, 10, 50);
    VECTOR(rows, offset, -5, 5);
    rows.shape = wholes(rows.count, PRESENCE_REACTION_SHAPE_SPHERE, PRESENCE_REACTION_SHAPE_VOLUME);
    rows.radius = tenths(rows.count, 10, 40);
    rows.allow = some_bits(rows.count, KEYS, 8);
    rows.flags = some_bits(rows.count, PRESENCE_REACTION_DISABLED | PRESENCE_REACTION_EACH_HUMAN, 4);
    EXPECT_OK(presence_reactions_remove(world, rows.ids.data, 3));
    EXPECT_OK(presence_reactions_set(world, &rows));
    EXPECT_OK(presence_reactions_set(world, &reported));
    EXPECT_OK(presence_reactions_report(world, &report, 1, frame % 2 == 0));

    RECORD_ANSWER("keys", uint64_t, presence_reactions_get_key(STREET, &out));
    RECORD_ANSWER("keys", uint64_t, presence_reactions_get_state(world, owner, "@Lift", &out));
    EXPECT_OK(presence_reactions_clear_states(world, &owner, 1));
    EXPECT_OK(presence_reactions_set_state(world, (owner + 1) % OWNERS, "@Generator", "running"));
}

static void record_reactions(const PresenceWorld *world) {
    PresenceReactionTick tick = {.struct_size = sizeof tick};
    EXPECT_OK(presence_reactions_get_last_tick(world, &tick));
    RECORD_ARRAY("actions", tick.actions, tick.action_count);
    RECORD_ARRAY("action-text", tick.text, tick.text_size);
}

/* ---- Senses ---- */

enum { NPCS = 300, ZONES = 12 };

static void veto_some(void *name, const PresenceCandidate *candidates, uint8_t *vetoes, uint64_t count) {
    RECORD_ARRAY(name, candidates, count);
    for (uint64_t i = 0; i < count; i++) vetoes[i] = (candidates[i].npc ^ candidates[i].target) % 3 == 0;
}

static void send_senses(PresenceWorld *world, int frame) {
    PresenceNpcs rows = {.struct_size = sizeof rows, .count = frame ? 20 : NPCS};
    PresenceSafeZones zones = {.struct_size = sizeof zones, .count = frame ? 1 : ZONES, .first_id = (uint64_t)frame};
    PresenceVeto veto = {.struct_size = sizeof veto, .npc_kinds = 7, .target_kinds = 14,
                         .callback = frame % 2 ? veto_some : NULL, .context = "called-candidates"};
    uint64_t zone = (uint64_t)roll(0, ZONES - 1);

    rows.ids = frame ? any_ids(rows.count, 0, NPCS - 1) : ids_from(NPCS, 0);
    MASK(rows);
    VECTOR(rows, forward, -10, 10);
    rows.cone = tenths(rows.count, -10, 8);
    rows.range = tenths(rows.count, 20, 80);
    rows.listen_range = tenths(rows.count, 20, 100);
    rows.lost_range = tenths(rows.count, 80, 120);
    rows.interval = tenths(rows.count, 0, 5);
    rows.memory = tenths(rows.count, 2, 12);
    EXPECT_OK(presence_senses_remove(world, rows.ids.data, 3));
    EXPECT_OK(presence_senses_set(world, &rows));
    EXPECT_OK(presence_senses_make_noise(world, roll_ids(300, 0, HUMANS - 1), 300));
    EXPECT_OK(presence_senses_set_veto(world, &veto));

    PLACE(zones);
    zones.radius = tenths(zones.count, 50, 250);
    zones.kinds = some_bits(zones.count, 15, 4);
    EXPECT_OK(presence_senses_remove_zones(world, &zone, 1));
    EXPECT_OK(presence_senses_set_zones(world, &zones));
    RECORD_LIST("safe-zones", PresenceSafeZone, presence_senses_copy_zones(world, out, ROOM, &count));
}

static void resolve_and_record_senses(PresenceWorld *world) {
    PresenceSensesTick tick = {.struct_size = sizeof tick};
    uint64_t npc = id_of(roll(0, NPCS - 1));
    EXPECT_OK(presence_senses_get_last_tick(world, &tick));
    uint8_t *vetoes = new_array((size_t)tick.candidate_count, 1);
    veto_some("polled-candidates", tick.candidates, vetoes, tick.candidate_count);
    EXPECT_OK(presence_senses_resolve(world, vetoes, tick.candidate_count));

    EXPECT_OK(presence_senses_get_last_tick(world, &tick));
    RECORD_ARRAY("lost", tick.lost, tick.lost_count);
    RECORD_ARRAY("forgotten", tick.forgotten, tick.forgotten_count);
    RECORD_ARRAY("sensed", tick.sensed, tick.sensed_count);
    RECORD_LIST("memories", PresenceMemory, presence_senses_copy_memories(world, npc, out, ROOM, &count));
}

#endif
