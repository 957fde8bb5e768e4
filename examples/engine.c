/* An engine that lends the library its jobs and its memory, rolls back, saves, shifts its origin and draws gizmos. */
#define _POSIX_C_SOURCE 200112L
#include <stdio.h>
#include <stdlib.h>
#include "presence.h"

#define FRAMES 6

static void check(PresenceStatus status) {
    if (status == PRESENCE_OK) return;
    fprintf(stderr, "%s\n", presence_last_error());
    exit(1);
}

/* These two keep a total in their context. With jobs on several threads it would have to be atomic. */
static void *allocate(void *context, size_t size, size_t alignment) {
    void *block;
    if (posix_memalign(&block, alignment < sizeof block ? sizeof block : alignment, size) != 0) return NULL;
    *(size_t *)context += size;
    return block;
}

static void release(void *context, void *block, size_t size, size_t alignment) {
    (void)alignment;
    *(size_t *)context -= size;
    free(block);
}

/* The simplest job system. A real one runs them side by side, and waits for all. */
static void parallel_for(void *context, uint32_t count, PresenceJob job, void *job_context) {
    (void)context;
    for (uint32_t index = 0; index < count; index++) job(job_context, index);
}

static uint64_t hash_of(const PresenceWorld *world) {
    uint64_t hash;
    check(presence_get_state_hash(world, &hash));
    return hash;
}

/* The player walks toward the door. Before each frame, the world is copied into that frame's slot. */
static void play(PresenceWorld *world, PresenceWorld *saved[FRAMES], int first) {
    for (int frame = first; frame < FRAMES; frame++) {
        float x = 9995.0f + (float)frame;
        PresenceHumans player = {.struct_size = sizeof player, .count = 1, .x = {&x, PRESENCE_F32, 0}};
        PresenceTick tick = {.struct_size = sizeof tick};
        check(presence_world_copy(saved[frame], world));
        check(presence_set_humans(world, &player));
        check(presence_tick(world, 1.0 / 60, &tick));
        if (tick.enter_count) printf("frame %d: the player entered\n", frame);
    }
}

static void save_and_restore(const PresenceWorld *from, PresenceWorld *to) {
    uint64_t size;
    uint8_t *bytes;
    check(presence_get_snapshot_size(from, &size));
    if (!(bytes = malloc((size_t)size))) exit(1);
    check(presence_save(from, bytes, size, &size));
    check(presence_restore(to, bytes, size));
    free(bytes);
}

int main(void) {
    size_t in_use = 0;
    float door_x = 10000, radius = 2;
    PresenceAllocator allocator = {
        .struct_size = sizeof allocator, .allocate = allocate, .release = release, .context = &in_use};
    PresenceWorldDef def = {.struct_size = sizeof def, .threads = 4, .parallel_for = parallel_for};
    PresenceSensors door = {.struct_size = sizeof door, .count = 1, .x = {&door_x, PRESENCE_F32, 0},
                            .radius = {&radius, PRESENCE_F32, 0}};
    PresenceTick tick = {.struct_size = sizeof tick};
    PresenceWorld *world, *saved[FRAMES];
    PresenceSegment lines[256];
    uint64_t hash, line_count;

    check(presence_set_allocator(&allocator));
    check(presence_world_create(&def, &world));
    for (int frame = 0; frame < FRAMES; frame++) check(presence_world_create(&def, &saved[frame]));
    check(presence_set_sensors(world, &door));

    play(world, saved, 0);
    hash = hash_of(world);
    check(presence_world_copy(world, saved[2]));
    puts("rewound to frame 2");
    play(world, saved, 2);
    puts(hash_of(world) == hash ? "the replay agrees" : "desync");

    save_and_restore(world, saved[0]);
    puts(hash_of(saved[0]) == hash ? "the save agrees" : "desync");

    check(presence_shift_world(world, -10000, 0, 0));
    check(presence_tick(world, 1.0 / 60, &tick));
    check(presence_draw_sensors(world, 0, 0, 0, 50, 0, lines, 256, &line_count));
    printf("after the shift: %d events, and %d lines to draw, %s\n", (int)(tick.enter_count + tick.leave_count),
           (int)line_count, line_count && lines[0].state == PRESENCE_STATE_OCCUPIED ? "occupied" : "empty");

    for (int frame = 0; frame < FRAMES; frame++) presence_world_destroy(saved[frame]);
    presence_world_destroy(world);
    printf("%zu bytes are still allocated\n", in_use);
    return 0;
}
