/* Plays one fixed history, which calls every function of the header, in both precisions. It prints the hashes of all
 * results, which must be those of hashes.txt on every platform and however it is run:
 *
 *     history BACK_END threads | jobs | alone
 *
 * BACK_END is the number of a PRESENCE_SIMD_*, or best=NUMBER to leave the choice to the library and expect that one.
 * The world starts threads, or uses our jobs and allocator, or is expected to have no threads that it could start. */
#include <inttypes.h>
#include <math.h>
#include <string.h>
#include "presence.h"

#include "../../c/expect.h"
#include "dice.h"
#include "record.h"
#include "sensors.h"
#include "systems.h"
#include "interest.h"

enum { FRAMES = 30, SAVE_FRAME = 8, SHIFT_FRAME = 13, REFUSED_FRAME = 17, COPY_FRAME = 21, ROLLBACK_FRAME = 24 };

static PresenceWorldDef def = {.struct_size = sizeof def, .threads = 4, .flags = PRESENCE_WORLD_KEEP_LAST_TICK};
static uint32_t back_end;
static int starts_threads;
static uint64_t job_count, block_count;

static void run_in_reverse(void *counter, uint32_t count, PresenceJob job, void *job_context) {
    *(uint64_t *)counter += count;
    while (count--) job(job_context, count);
}

/* The byte before a block says how far it is from what malloc gave. */
static void *allocate(void *counter, size_t size, size_t alignment) {
    uint8_t *block = malloc(size + alignment);
    EXPECT(block);
    size_t gap = alignment - (uintptr_t)block % alignment;
    block[gap - 1] = (uint8_t)gap;
    ++*(uint64_t *)counter;
    return block + gap;
}

static void release(void *counter, void *block, size_t size, size_t alignment) {
    EXPECT(size > 0 && (uintptr_t)block % alignment == 0);
    free((uint8_t *)block - ((uint8_t *)block)[-1]);
    --*(uint64_t *)counter;
}

static PresenceWorld *create_world(void) {
    PresenceWorld *world;
    EXPECT_OK(presence_world_create(&def, &world));
    return world;
}

/* The hashes would also agree if the way that was asked for had not been taken. */
static void check_and_destroy(PresenceWorld *world) {
    PresenceStats stats = {.struct_size = sizeof stats};
    EXPECT_OK(presence_get_stats(world, &stats));
    EXPECT(stats.simd == back_end);
    EXPECT((stats.threads_started > 0) == starts_threads);
    EXPECT(def.parallel_for != run_in_reverse || (job_count > 0 && block_count > 0));
    RECORD("members", stats.members);
    presence_world_destroy(world);
    job_count = 0;
}

static PresenceWorld *save_and_restore(PresenceWorld *world) {
    uint64_t size;
    EXPECT_OK(presence_get_snapshot_size(world, &size));
    uint8_t *snapshot = new_array((size_t)size, 1);
    EXPECT_OK(presence_save(world, snapshot, size, &size));
    RECORD_ARRAY("snapshot", snapshot, size);
    check_and_destroy(world);
    world = create_world();
    EXPECT_OK(presence_restore(world, snapshot, size));
    return world;
}

static void have_a_tick_refused(PresenceWorld *world) {
    PresenceTick tick = {.struct_size = sizeof tick};
    EXPECT_OK(presence_set_max_pairs(world, 1000));
    EXPECT(presence_tick(world, 0.1, &tick) == PRESENCE_LIMIT_EXCEEDED);
    EXPECT(strstr(presence_last_error(), "max_pairs"));
    EXPECT_OK(presence_set_max_pairs(world, 0));
}

static void send_frame(PresenceWorld *world, int frame) {
    send_humans(world, frame);
    send_sensors(world, frame);
    send_devices(world, frame);
    send_reactions(world, frame);
    send_senses(world, frame);
    send_interest(world, frame);
}

static void tick_and_record(PresenceWorld *world, PresenceProbe *probe) {
    PresenceTick tick = {.struct_size = sizeof tick};
    double dt = roll(2, 8) / 60.0;
    EXPECT_OK(presence_tick(world, dt, &tick));
    record_tick(&tick);
    EXPECT(tick.enter_count > 0);
    ask_about(world, tick.enters[roll(0, (int32_t)tick.enter_count - 1)]);
    search(world);
    record_devices(world);
    record_reactions(world);
    resolve_and_record_senses(world);
    record_interest(world);
    tick_probe(probe, world, dt);
    RECORD_ANSWER("state-hashes", uint64_t, presence_get_state_hash(world, &out));
}

static void play(uint32_t precision, const char *name) {
    def.precision = precision;
    PresenceWorld *world = create_world(), *copy = create_world();
    PresenceProbe *probe = create_probe();
    dice = 1;
    place_people();
    EXPECT_OK(presence_reserve(world, HUMANS / 2, SENSORS / 2));
    for (int frame = 0; frame < FRAMES; frame++) {
        if (frame == SHIFT_FRAME) EXPECT_OK(presence_shift_world(world, 0.7, 0, -1.3));
        if (frame == COPY_FRAME) EXPECT_OK(presence_world_copy(copy, world));
        if (frame == ROLLBACK_FRAME) EXPECT_OK(presence_world_copy(world, copy));
        send_frame(world, frame);
        if (frame == SAVE_FRAME) world = save_and_restore(world);
        if (frame == REFUSED_FRAME) have_a_tick_refused(world);
        tick_and_record(world, probe);
        end_arrays();
    }
    check_and_destroy(world);
    presence_world_destroy(copy);
    presence_probe_destroy(probe);
    EXPECT(block_count == 0);
    print_results(name);
}

int main(int argc, char **argv) {
    PresenceAllocator allocator = {.struct_size = sizeof allocator, .allocate = allocate, .release = release,
                                   .context = &block_count};
    EXPECT(argc == 3 && presence_abi_version() >> 16 == 1);
    if (sscanf(argv[1], "best=%" SCNu32, &back_end) != 1) def.simd = back_end = (uint32_t)atoi(argv[1]);
    if (strcmp(argv[2], "jobs") == 0) {
        def.parallel_for = run_in_reverse;
        def.parallel_context = &job_count;
        EXPECT_OK(presence_set_allocator(&allocator));
    } else {
        starts_threads = strcmp(argv[2], "threads") == 0;
        EXPECT(starts_threads || strcmp(argv[2], "alone") == 0);
    }
    play(PRESENCE_F32, "f32");
    play(PRESENCE_F64, "f64");
    return 0;
}
