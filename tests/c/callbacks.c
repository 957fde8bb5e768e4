/* Calls the library from inside every kind of callback, each time that one is made. A call must be refused with
 * PRESENCE_BUSY or work, and the call that made the callback must not notice. HEADER names what exports.awk wrote. */
#define _POSIX_C_SOURCE 200809L
#include <unistd.h>

#include "presence.h"

#include "expect.h"
#include "job_threads.h"

/* The call that the main thread is in. */
typedef struct Call {
    const PresenceWorld *world;
    const PresenceProbe *probe;
    int is_const;
} Call;
static Call outer;
static __thread int is_nested;

static void end_outer_call(void);
#define AROUND(name, world, probe, is_const, call)              \
    do {                                                        \
        if (!is_nested) outer = (Call){world, probe, is_const}; \
        call;                                                   \
        if (!is_nested) end_outer_call();                       \
    } while (0)
#include HEADER

#include "history.h"

enum { ALLOCATE, RELEASE, PARALLEL_FOR, JOB, VETO, LOG, HOOKS };
enum { CHANGED_WORLD, CONST_WORLD, CHANGED_PROBE, NOTHING, SUBJECTS };
static unsigned seen[HOOKS][SUBJECTS], threads_nested;
static int is_calling_back;
static PresenceWorld *bystander;      /* no outer call uses it */
static const PresenceWorld *copied;   /* the source of the outer call, if that is a copy */
static uint64_t nested_hash;

/* It orders nothing, so that it hides no race from ThreadSanitizer. */
#define ADD(counter, amount) __atomic_add_fetch(&(counter), amount, __ATOMIC_RELAXED)

static int says(const char *words) { return strstr(presence_last_error(), words) != NULL; }

#define EXPECT_BUSY(is_const, call) EXPECT((call) == PRESENCE_BUSY && says("is in use"));
#define EXPECT_BUSY_UNLESS_CONST(is_const, call) EXPECT(((call) == PRESENCE_BUSY) == !(is_const));

/* Destroy gives no status, so the last error is first made another. */
#define EXPECT_NOT_DESTROYED(call)                                                     \
    do {                                                                               \
        EXPECT(presence_set_allocator(NULL) != PRESENCE_OK && says("a world exists")); \
        call;                                                                          \
        EXPECT(says("is in use"));                                                     \
    } while (0)

static void use_a_new_world(void) {
    static const float x[] = {0, 5}, radius = 1;
    PresenceWorldDef small = {.struct_size = sizeof small, .threads = 1};
    PresenceHumans humans = {.struct_size = sizeof humans, .count = 2, .x = {x, PRESENCE_F32, 0}};
    PresenceSensors sensor = {.struct_size = sizeof sensor, .count = 1, .x = {x, PRESENCE_F32, 0},
                              .radius = {&radius, PRESENCE_F32, 0}};
    PresenceTick tick = {.struct_size = sizeof tick};
    PresenceWorld *world;
    EXPECT_OK(presence_world_create(&small, &world));
    EXPECT(!presence_set_humans(world, &humans) && !presence_set_sensors(world, &sensor));
    EXPECT(!presence_tick(world, 0, &tick) && tick.counts[0] == 1);
    presence_world_destroy(world);
}

/* These take all the locks that a const call can hold, and the hash shares its work as the outer call may. */
static void use_beside_a_const_call(const PresenceWorld *world) {
    PresenceStats stats = {.struct_size = sizeof stats};
    PresenceTick tick = {.struct_size = sizeof tick};
    uint64_t sensors[ROOM], state_hash;
    uint32_t count, place = 0;

    EACH_CALL_ON_A_WORLD(EXPECT_BUSY_UNLESS_CONST, (PresenceWorld *)world, bystander)
    EXPECT_NOT_DESTROYED(presence_world_destroy((PresenceWorld *)world));
    EXPECT(!presence_get_stats(world, &stats) && stats.humans > 0);
    EXPECT_OK(presence_get_last_tick(world, &tick));
    if (tick.enter_count > 0) {
        EXPECT_OK(presence_copy_sensors_of(world, tick.enters->human, sensors, ROOM, &count));
        while (place < count && sensors[place] != tick.enters->sensor) place++;
        EXPECT(place < count);
    }
    EXPECT_OK(presence_get_state_hash(world, &state_hash));
    __atomic_store_n(&nested_hash, state_hash, __ATOMIC_RELAXED);
}

static void end_outer_call(void) {
    uint64_t state_hash;
    if (outer.world && outer.is_const && nested_hash) {
        is_nested = 1;
        EXPECT(!presence_get_state_hash(outer.world, &state_hash) && state_hash == nested_hash);
        is_nested = 0;
    }
    nested_hash = 0;
}

static void call_back_in(int hook) {
    int subject = outer.probe ? CHANGED_PROBE : !outer.world ? NOTHING : outer.is_const ? CONST_WORLD : CHANGED_WORLD;
    PresenceWorld *world = (PresenceWorld *)outer.world;
    PresenceProbe *probe = (PresenceProbe *)outer.probe;

    is_nested = 1;
    unsigned turn = ADD(seen[hook][subject], 1);
    if (subject == CHANGED_WORLD) {
        EACH_CALL_ON_A_WORLD(EXPECT_BUSY, world, bystander)
        EXPECT_BUSY(0, presence_world_copy(bystander, world))
        EXPECT_NOT_DESTROYED(presence_world_destroy(world));
    } else if (subject == CHANGED_PROBE) {
        EACH_CALL_ON_A_PROBE(EXPECT_BUSY, probe)
        EXPECT_NOT_DESTROYED(presence_probe_destroy(probe));
    } else if (subject == CONST_WORLD) {
        use_beside_a_const_call(world);
    }
    if (copied && turn % 64 == 0) use_beside_a_const_call(copied);
    if (turn % 16 == 1) use_a_new_world();
    is_nested = 0;
}

/* A nested call makes callbacks too, also on other threads. A limit on those keeps it from going on for ever. */
static void on_callback(int hook) {
    if (is_nested || !is_calling_back) return;
    if (ADD(threads_nested, 1) <= 2) call_back_in(hook);
    ADD(threads_nested, -1u);
}

static void *allocate_and_call(void *context, size_t size, size_t alignment) {
    void *block;
    on_callback(ALLOCATE);
    EXPECT(posix_memalign(&block, alignment < sizeof block ? sizeof block : alignment, size) == 0);
    ADD(*(long *)context, 1);
    return block;
}

static void release_and_call(void *context, void *block, size_t size, size_t alignment) {
    (void)size, (void)alignment;
    on_callback(RELEASE);
    free(block);
    ADD(*(long *)context, -1);
}

/* As when a worker picks up a job of the game's own first. */
static void run_job_and_call(PresenceJob job, void *job_context, uint32_t index) {
    on_callback(JOB);
    job(job_context, index);
}

static void share_and_call(void *context, uint32_t count, PresenceJob job, void *job_context) {
    on_callback(PARALLEL_FOR);
    on_threads(is_nested ? NULL : context, count, job, job_context);
}

static void veto_and_call(void *name, const PresenceCandidate *candidates, uint8_t *vetoes, uint64_t count) {
    on_callback(VETO);
    veto_some(name, candidates, vetoes, count);
}

static void log_and_call(void *name, const char *line) {
    on_callback(LOG);
    log_line(name, line);
}

/* Gives the digest of all results. */
static uint64_t play_briefly(void) {
    PresenceVeto veto = {.struct_size = sizeof veto, .callback = veto_and_call, .context = "candidates",
                         .npc_kinds = 7, .target_kinds = 14};
    PresenceProbeDef probe_def = {.struct_size = sizeof probe_def, .interval_seconds = 0.01, .log = log_and_call,
                                  .log_context = "lines"};
    PresenceWorld *world = create_level(&def, 1, 1), *copy = create_world();
    PresenceProbe *probe;
    uint64_t state_hash;

    EXPECT_OK(presence_probe_create(&probe_def, &probe));
    for (int frame = 1; frame < 3; frame++) {
        send_frame(world, frame);
        EXPECT_OK(presence_senses_set_veto(world, &veto));
        tick_and_record(world, probe);
        end_arrays();
    }
    copied = world;
    EXPECT_OK(presence_world_copy(copy, world));
    copied = NULL;
    /* The first to list members builds an index, which takes memory. */
    RECORD_LIST("members", uint64_t, presence_copy_members(copy, 0, out, ROOM, &count));
    EXPECT_OK(presence_shift_world(copy, 0.7, 0, -1.3));
    copy = save_and_restore(copy);
    EXPECT_OK(presence_get_state_hash(copy, &state_hash));
    RECORD("copy", state_hash);
    end_arrays();
    presence_probe_destroy(probe);
    presence_world_destroy(copy);
    presence_world_destroy(world);
    return take_digest();
}

int main(void) {
    long blocks = 0;
    PresenceAllocator allocator = {.struct_size = sizeof allocator, .allocate = allocate_and_call,
                                   .release = release_and_call, .context = &blocks};
    PresenceStats stats = {.struct_size = sizeof stats};

    alarm(1200); /* a deadlock ends it */
    EXPECT_OK(presence_set_allocator(&allocator));
    bystander = create_world();
    EXPECT_OK(presence_get_stats(bystander, &stats));
    back_end = stats.simd, starts_threads = 1;
    uint64_t undisturbed = play_briefly();

    is_calling_back = 1;
    EXPECT(play_briefly() == undisturbed);
    use_job_threads(&def, run_job_and_call);
    def.parallel_for = share_and_call, starts_threads = 0;
    EXPECT(play_briefly() == undisturbed);

    is_calling_back = 0;
    presence_world_destroy(bystander);
    EXPECT(blocks == 0);
    for (int hook = ALLOCATE; hook <= JOB; hook++) EXPECT(seen[hook][CHANGED_WORLD] && seen[hook][CONST_WORLD]);
    EXPECT(seen[ALLOCATE][NOTHING] && seen[ALLOCATE][CHANGED_PROBE] && seen[RELEASE][CHANGED_PROBE]);
    EXPECT(seen[VETO][CHANGED_WORLD] && seen[LOG][CHANGED_PROBE]);
    puts("ok");
    return 0;
}
