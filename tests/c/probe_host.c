/* Tells a probe the same things in each rounding mode, and with each allocation refused in turn. Its report must not
 * change by a bit. */
#include <fenv.h>
#include <string.h>

#include "presence.h"

#include "expect.h"

static long countdown, blocks, refusals;
static double x[40];

static void *allocate(void *context, size_t size, size_t alignment) {
    (void)context;
    EXPECT(alignment <= 16);
    if (countdown-- == 0) return NULL;
    blocks++;
    return malloc(size);
}

static void release(void *context, void *block, size_t size, size_t alignment) {
    (void)context, (void)size, (void)alignment;
    blocks--;
    free(block);
}

/* A refused call has changed nothing, so it can be made again. */
#define INSIST(call)                                                       \
    do {                                                                   \
        PresenceStatus status = (call);                                    \
        if (status == PRESENCE_OUT_OF_MEMORY) refusals++, status = (call); \
        EXPECT_OK(status);                                                 \
    } while (0)

static void keep(void *context, const char *line) { strcpy(context, line); }

static PresenceProbeReport play(char *line) {
    PresenceProbe *probe = NULL;
    PresenceProbeDef def = {.struct_size = sizeof def, .tag = "c", .log = keep, .log_context = line};
    PresenceProbeReplicas rows = {.struct_size = sizeof rows, .count = 8, .x = {x, PRESENCE_F64, 0}};
    PresenceProbeFoci hint = {.struct_size = sizeof hint, .count = 1, .x = {&x[9], PRESENCE_F64, 0}};
    PresenceProbeReport report = {.struct_size = sizeof report};
    const int32_t cells[] = {0, 0, 0, 1, 0, 0};

    INSIST(presence_probe_create(&def, &probe));
    INSIST(presence_probe_set_pawn(probe, 0));
    INSIST(presence_probe_spawn(probe, &rows));
    rows.count = 20;
    INSIST(presence_probe_update(probe, &rows));
    rows.count = 40;
    INSIST(presence_probe_spawn(probe, &rows));
    INSIST(presence_probe_set_foci(probe, &hint));
    INSIST(presence_probe_load_chunks(probe, cells, 2));
    for (int tick = 0; tick < 10; tick++) EXPECT_OK(presence_probe_tick(probe, x[0], NULL));
    EXPECT_OK(presence_probe_get_report(probe, &report));
    EXPECT(strcmp(report.line, line) == 0 && blocks > 0);
    presence_probe_destroy(probe);
    EXPECT(blocks == 0);
    report.line = NULL;
    return report;
}

int main(void) {
    const int roundings[] = {FE_UPWARD, FE_DOWNWARD, FE_TOWARDZERO, FE_TONEAREST};
    PresenceAllocator allocator = {.struct_size = sizeof allocator, .allocate = allocate, .release = release};
    char first_line[1024], line[1024];
    for (int row = 0; row < 40; row++) x[row] = 0.1 + 7 * row;
    x[9] = 59;

    EXPECT_OK(presence_set_allocator(&allocator));
    countdown = -1;
    PresenceProbeReport first = play(first_line);
    long allocations = -1 - countdown;
    for (long turn = 0; turn < allocations; turn++) {
        EXPECT(fesetround(roundings[turn % 4]) == 0);
        countdown = turn;
        PresenceProbeReport report = play(line);
        EXPECT(memcmp(&report, &first, sizeof first) == 0 && strcmp(line, first_line) == 0);
        EXPECT(fegetround() == roundings[turn % 4]);
    }
    EXPECT(allocations > 10 && refusals == allocations);
    puts(first_line);
    return 0;
}
