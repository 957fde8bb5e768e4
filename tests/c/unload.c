/* Loads the library, uses it and unloads it, over and over, as an editor's hot reload does. Prints what has grown. */
#define _GNU_SOURCE
#include <dirent.h>
#include <dlfcn.h>
#include <malloc.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>
#include "presence.h"

#define HUMANS 8000
#ifndef ROUNDS
#define ROUNDS 1000
#endif
#define EXPECT(condition) ((condition) ? (void)0 : (fprintf(stderr, "line %d: %s\n", __LINE__, #condition), exit(1)))
#define CALL(name) (__extension__(__typeof__(&name)) dlsym(library, #name))

enum { THREADS, KEYS, FILES, HEAP, RESIDENT, MAPPED, FIGURES };
static const char *const NAMES[FIGURES] = {"threads", "keys", "files", "heap bytes", "resident bytes", "mapped bytes"};

static void round_trip(const char *path) {
    static float x[HUMANS], radius = 10;
    PresenceWorldDef def = {.struct_size = sizeof def, .threads = 3};
    PresenceHumans humans = {.struct_size = sizeof humans, .count = HUMANS, .x = {x, PRESENCE_F32, 0}};
    PresenceSensors sensor = {.struct_size = sizeof sensor, .count = 1, .x = {x, PRESENCE_F32, 0},
                              .radius = {&radius, PRESENCE_F32, 0}};
    PresenceTick tick = {.struct_size = sizeof tick};
    PresenceStats stats = {.struct_size = sizeof stats};
    PresenceWorld *world;
    void *library = dlopen(path, RTLD_NOW);

    for (int i = 0; i < HUMANS; i++) x[i] = (float)i;
    EXPECT(library && CALL(presence_world_create)(&def, &world) == PRESENCE_OK);
    EXPECT(!CALL(presence_set_humans)(world, &humans) && !CALL(presence_set_sensors)(world, &sensor));
    EXPECT(!CALL(presence_tick)(world, 0, &tick) && tick.counts[0] == 10);
    EXPECT(!CALL(presence_get_stats)(world, &stats) && stats.threads_started == 2);
    EXPECT(CALL(presence_tick)(world, -1, &tick) == PRESENCE_INVALID_ARGUMENT && *CALL(presence_last_error)());
    CALL(presence_world_destroy)(world);
    EXPECT(dlclose(library) == 0 && !dlopen(path, RTLD_NOW | RTLD_NOLOAD));
}

static long entries(const char *path) {
    long count = 0;
    DIR *folder = opendir(path);
    EXPECT(folder);
    while (readdir(folder)) count++;
    closedir(folder);
    return count;
}

static void measure(long figures[FIGURES]) {
    pthread_key_t lowest_free;
    FILE *pages;
    /* The system may list a thread for a moment after it has been joined. */
    for (int wait = 0; wait < 5000 && entries("/proc/self/task") > 3; wait++) usleep(1000);
    figures[THREADS] = entries("/proc/self/task");
    figures[FILES] = entries("/proc/self/fd");
    EXPECT(pthread_key_create(&lowest_free, NULL) == 0 && pthread_key_delete(lowest_free) == 0);
    figures[KEYS] = (long)lowest_free;
    malloc_trim(0);
    figures[HEAP] = (long)(mallinfo2().uordblks + mallinfo2().hblkhd);
    pages = fopen("/proc/self/statm", "r");
    EXPECT(pages && fscanf(pages, "%ld %ld", &figures[MAPPED], &figures[RESIDENT]) == 2);
    fclose(pages);
    /* Less the heap, whose free gaps come and go. */
    figures[MAPPED] = figures[MAPPED] * sysconf(_SC_PAGESIZE) - (long)mallinfo2().arena;
    figures[RESIDENT] *= sysconf(_SC_PAGESIZE);
}

int main(int argc, char **argv) {
    long before[FIGURES], after[FIGURES];
    EXPECT(argc == 2);
    /* The C library keeps the first stacks for later threads, and would give any thread an arena when it first asks. */
    mallopt(M_ARENA_MAX, 1);
    round_trip(argv[1]);
    measure(before);
    for (int round = 0; round < ROUNDS; round++) round_trip(argv[1]);
    measure(after);
    printf("rounds %d\n", ROUNDS);
    for (int i = 0; i < FIGURES; i++) printf("%s %ld\n", NAMES[i], after[i] - before[i]);
    return 0;
}
