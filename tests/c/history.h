/* The pinned history in pieces, for programs that need a world with everything in it. */
#ifndef HISTORY_H
#define HISTORY_H

#define main play_pinned_history
#include "../platforms/history/main.c"
#undef main

/* A hash of all that this thread has recorded since it last asked. */
static inline uint64_t take_digest(void) {
    uint64_t digest = 0;
    while (result_count) digest = (digest ^ results[--result_count].hash) * 0x100000001B3u + 1;
    return digest;
}

/* It asks nothing after the tick, so what a first query builds is not there yet. */
static inline void play_frame(PresenceWorld *world, int frame) {
    PresenceTick tick = {.struct_size = sizeof tick};
    send_frame(world, frame);
    EXPECT_OK(presence_tick(world, 0.1, &tick));
    record_tick(&tick);
    resolve_and_record_senses(world);
    end_arrays();
}

/* A world after so many frames. */
static inline PresenceWorld *create_level(const PresenceWorldDef *level_def, uint64_t seed, int frames) {
    PresenceWorld *world;
    EXPECT_OK(presence_world_create(level_def, &world));
    dice = seed;
    place_people();
    for (int frame = 0; frame < frames; frame++) play_frame(world, frame);
    return world;
}

/* Makes const calls of every kind, and gives the digest of their answers. */
static inline uint64_t ask_everything(const PresenceWorld *world) {
    PresenceTick tick = {.struct_size = sizeof tick};
    PresenceStats stats = {.struct_size = sizeof stats};
    uint64_t size;

    take_digest();
    dice = 1;
    EXPECT_OK(presence_get_last_tick(world, &tick));
    EXPECT(tick.enter_count > 0);
    ask_about(world, tick.enters[0]);
    record_tick(&tick);
    search(world);
    record_devices(world);
    record_reactions(world);
    record_interest(world);
    RECORD_ANSWER("device", double, presence_devices_read(world, id_of(DEVICES - 1), PRESENCE_LOGIC_QUANTITY, &out));
    RECORD_ANSWER("state", uint64_t, presence_reactions_get_state(world, 1, "@Generator", &out));
    RECORD_LIST("memories", PresenceMemory, presence_senses_copy_memories(world, id_of(1), out, ROOM, &count));
    RECORD_LIST("safe-zones", PresenceSafeZone, presence_senses_copy_zones(world, out, ROOM, &count));
    RECORD_ANSWER("state-hash", uint64_t, presence_get_state_hash(world, &out));
    EXPECT_OK(presence_get_stats(world, &stats));
    RECORD("members", stats.members);
    EXPECT_OK(presence_get_snapshot_size(world, &size));
    uint8_t *snapshot = new_array((size_t)size, 1);
    EXPECT_OK(presence_save(world, snapshot, size, &size));
    RECORD_ARRAY("snapshot", snapshot, size);
    end_arrays();
    return take_digest();
}

#endif
