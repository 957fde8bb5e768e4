/* Calls from several threads at once, on worlds that are large enough to share their work: first with the worlds' own
 * threads, and then with the host's jobs. */
#define _POSIX_C_SOURCE 200809L
#include <sched.h>
#include <time.h>
#include <unistd.h>

#define PER_THREAD __thread
#include "history.h"
#include "job_threads.h"

enum { THREADS = 4, ROUNDS = 6 };

/* These order nothing, so that they hide no race from ThreadSanitizer. */
#define ADD(counter, amount) __atomic_add_fetch(&(counter), amount, __ATOMIC_RELAXED)
#define READ(counter) __atomic_load_n(&(counter), __ATOMIC_RELAXED)

static unsigned arrived, refusals;

#define INSIST(call)                                            \
    do {                                                        \
        PresenceStatus status;                                  \
        while ((status = (call)) == PRESENCE_BUSY) {            \
            EXPECT(strstr(presence_last_error(), "is in use")); \
            ADD(refusals, 1);                                   \
            nanosleep(&(struct timespec){0, 100000}, NULL);     \
        }                                                       \
        EXPECT_OK(status);                                      \
    } while (0)

/* On a busy machine, threads may take a while to meet. */
static int goes_on(int round) { return round < ROUNDS || READ(refusals) == 0; }

static void start_together(PresenceJob body, void *context, uint32_t thread) {
    for (ADD(arrived, 1); READ(arrived) < THREADS;) sched_yield();
    body(context, thread);
}

static void side_by_side(PresenceJob body, void *context) {
    JobRunner runner = start_together;
    arrived = refusals = 0;
    on_threads(&runner, THREADS, body, context);
}

/* Two worlds that differ, and what each answers. */
static PresenceWorld *levels[2];
static uint64_t answers[2], state_hashes[2];

/* ---- Const calls ---- */

static void ask_and_copy(void *world, uint32_t thread) {
    PresenceWorld *copy = create_world();
    if (thread % 2) EXPECT_OK(presence_world_copy(copy, world));
    EXPECT(ask_everything(thread == 1 ? copy : world) == answers[0]);
    presence_world_destroy(copy);
}

/* A fresh copy has started no thread and built no index, so these calls race to do both. */
static void const_calls_all_get_the_same_answers(void) {
    PresenceWorld *world = create_world();
    EXPECT_OK(presence_world_copy(world, levels[0]));
    side_by_side(ask_and_copy, world);
    presence_world_destroy(world);
}

/* ---- Calls that change ---- */

enum { BAND = 10000, BAND_SENSORS = BAND / 100, BAND_MEMBERS = 21 * BAND_SENSORS };
static float along[BAND], sensor_x[BAND_SENSORS];
static uint64_t enters_less_leaves;

/* Each thread has a row of humans, which all stand in their row of sensors or all far from it. */
static void move_band(PresenceWorld *world, uint32_t thread, int is_inside) {
    float y = 1000.0f * (float)thread + (is_inside ? 0 : 500);
    PresenceHumans rows = {.struct_size = sizeof rows, .count = BAND, .first_id = thread * BAND,
                           .x = {along, PRESENCE_F32, 0}, .y = {&y, PRESENCE_F32, PRESENCE_STRIDE_REPEAT}};
    PresenceTick tick = {.struct_size = sizeof tick};
    PresenceStats stats = {.struct_size = sizeof stats};
    uint32_t count;

    INSIST(presence_set_humans(world, &rows));
    INSIST(presence_tick(world, 0.1, &tick));
    EXPECT(tick.enter_count % BAND_MEMBERS == 0 && tick.leave_count % BAND_MEMBERS == 0);
    ADD(enters_less_leaves, tick.enter_count - tick.leave_count);
    INSIST(presence_get_stats(world, &stats));
    INSIST(presence_copy_members(world, thread * BAND_SENSORS, NULL, 0, &count));
    EXPECT(stats.members % BAND_MEMBERS == 0 && count == (is_inside ? 21 : 0));
}

static void come_and_go(void *world, uint32_t thread) {
    float y = 1000.0f * (float)thread, radius = 10.5f;
    PresenceSensors rows = {.struct_size = sizeof rows, .count = BAND_SENSORS, .first_id = thread * BAND_SENSORS,
                            .x = {sensor_x, PRESENCE_F32, 0}, .y = {&y, PRESENCE_F32, PRESENCE_STRIDE_REPEAT},
                            .radius = {&radius, PRESENCE_F32, PRESENCE_STRIDE_REPEAT}};
    INSIST(presence_set_sensors(world, &rows));
    for (int round = 0; goes_on(round); round++) move_band(world, thread, round % 2);
    move_band(world, thread, 1);
}

static void changes_happen_whole_or_are_busy(void) {
    PresenceWorld *world = create_world();
    for (int i = 0; i < BAND; i++) along[i] = (float)i;
    for (int i = 0; i < BAND_SENSORS; i++) sensor_x[i] = (float)(50 + 100 * i);
    enters_less_leaves = 0;
    side_by_side(come_and_go, world);
    EXPECT(enters_less_leaves == THREADS * BAND_MEMBERS);
    presence_world_destroy(world);
}

/* ---- Copies ---- */

/* Two threads copy the pair over each other, and two keep bringing back a difference. */
static void copy_across(void *context, uint32_t thread) {
    PresenceWorld **pair = context, *target = pair[thread % 2];
    uint64_t state_hash;
    for (int round = 0; goes_on(round); round++) {
        INSIST(presence_world_copy(target, thread < 2 ? pair[1 - thread] : levels[thread % 2]));
        INSIST(presence_get_state_hash(target, &state_hash));
        EXPECT(state_hash == state_hashes[0] || state_hash == state_hashes[1]);
    }
}

static void copies_in_both_directions_leave_whole_worlds(void) {
    PresenceWorld *pair[2] = {create_world(), create_world()};
    uint64_t state_hash;
    for (int i = 0; i < 2; i++) EXPECT_OK(presence_world_copy(pair[i], levels[i]));
    side_by_side(copy_across, pair);
    for (int i = 0; i < 2; i++) {
        EXPECT_OK(presence_get_state_hash(pair[i], &state_hash));
        EXPECT(ask_everything(pair[i]) == answers[state_hash == state_hashes[1]]);
        presence_world_destroy(pair[i]);
    }
}

/* ---- Separate worlds ---- */

/* Half are destroyed at once, with their threads awake, and the others by a thread that did not make them. */
static void play_apart(void *kept, uint32_t thread) {
    PresenceWorld *world = create_level(&def, thread % 2, 2);
    EXPECT(presence_set_allocator(NULL) == PRESENCE_INVALID_ARGUMENT);
    if (thread < 2) ((PresenceWorld **)kept)[thread] = world;
    else presence_world_destroy(world);
}

static void separate_worlds_do_not_notice_each_other(void) {
    PresenceWorld *kept[2];
    side_by_side(play_apart, kept);
    for (int i = 0; i < 2; i++) {
        EXPECT(ask_everything(kept[i]) == answers[i]);
        presence_world_destroy(kept[i]);
    }
}

/* ---- A probe ---- */

static void spawn_and_report(void *probe, uint32_t thread) {
    PresenceProbeReplicas rows = {.struct_size = sizeof rows, .count = BAND, .first_id = thread * BAND,
                                  .x = {along, PRESENCE_F32, 0}};
    PresenceProbeReport report = {.struct_size = sizeof report};
    for (int round = 0; goes_on(round); round++) {
        INSIST(presence_probe_spawn(probe, &rows));
        INSIST(presence_probe_tick(probe, 1, NULL));
        INSIST(presence_probe_get_report(probe, &report));
        EXPECT(report.replica_count > 0 && report.replica_count % BAND == 0);
    }
}

static void a_probe_is_told_things_whole_or_is_busy(void) {
    PresenceProbe *probe;
    EXPECT_OK(presence_probe_create(NULL, &probe));
    side_by_side(spawn_and_report, probe);
    presence_probe_destroy(probe);
}

int main(void) {
    alarm(1200); /* a deadlock ends it */
    def.threads = 1;
    for (int i = 0; i < 2; i++) {
        levels[i] = create_level(&def, (uint64_t)i, 2);
        answers[i] = ask_everything(levels[i]);
        EXPECT_OK(presence_get_state_hash(levels[i], &state_hashes[i]));
    }
    EXPECT(answers[0] != answers[1]);
    def.threads = 3;
    for (int has_job_threads = 0; has_job_threads < 2; has_job_threads++) {
        if (has_job_threads) use_job_threads(&def, NULL);
        const_calls_all_get_the_same_answers();
        changes_happen_whole_or_are_busy();
        copies_in_both_directions_leave_whole_worlds();
        separate_worlds_do_not_notice_each_other();
    }
    a_probe_is_told_things_whole_or_is_busy();
    for (int i = 0; i < 2; i++) presence_world_destroy(levels[i]);
    puts("ok");
    return 0;
}
