/* Makes the mistake that its argument names, for a sanitizer to report. The faulty reads are the library's own, so the
 * report shows that the library is instrumented. */
#include <string.h>

#include "presence.h"

#include "expect.h"
#include "job_threads.h"

enum { ROWS = 100 };

static PresenceWorld *world;
static unsigned is_read;

/* Every other value, so that the library cannot leave the reading to memcpy. */
static void send(const double *values) {
    PresenceHumans rows = {.struct_size = sizeof rows, .count = ROWS, .x = {values, PRESENCE_F64, 2 * sizeof *values}};
    EXPECT_OK(presence_set_humans(world, &rows));
}

/* The flag makes it happen the same way each time, and orders nothing. */
static void read_or_write(void *values, uint32_t thread) {
    if (thread == 0) {
        send(values);
        __atomic_store_n(&is_read, 1, __ATOMIC_RELAXED);
    } else {
        while (!__atomic_load_n(&is_read, __ATOMIC_RELAXED)) {}
        *(double *)values = 1;
    }
}

int main(int argc, char **argv) {
    EXPECT(argc == 2);
    double *values = calloc(2 * ROWS - (strcmp(argv[1], "overrun") == 0 ? 2 : 0), sizeof *values);
    EXPECT(values && !presence_world_create(NULL, &world));
    if (strcmp(argv[1], "race") == 0) on_threads(NULL, 2, read_or_write, values);
    else send(values);
    if (strcmp(argv[1], "leak") == 0) EXPECT_OK(presence_world_create(NULL, &world));
    presence_world_destroy(world);
    free(values);
    return 0;
}
