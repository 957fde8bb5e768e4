#include "costs.h"

static const char *const names[FIGURES] = {"residents", "guests",   "claims",           "migrations",  "events",
                                           "bytes",     "world_MB", "presence_tick_ms", "slab_tick_ms"};

void costs_add(Costs *costs, const Slab *slab, const List *residents, const PresenceTick *tick, double seconds) {
    const List *guests = &slab->guests.inbox, *claims = &slab->claims.inbox;
    PresenceStats stats = {.struct_size = sizeof stats};
    check(presence_get_stats(slab->world, &stats));
    costs->ticks++;
    costs->sums[RESIDENTS] += residents->count;
    costs->sums[GUESTS] += guests->count;
    costs->sums[CLAIMS] += claims->count;
    costs->sums[MIGRATIONS] += slab->immigrants;
    costs->sums[EVENTS] += tick->enter_count + tick->leave_count;
    costs->sums[BYTES] += guests->count * guests->item_size + claims->count * claims->item_size;
    costs->sums[WORLD_MB] += stats.memory_bytes / 1e6;
    costs->sums[PRESENCE_MS] += stats.tick_seconds * 1e3;
    costs->sums[SLAB_MS] += seconds * 1e3;
}

void costs_print(const Costs *costs, const Slab *slab) {
    double all[FIGURES], most[FIGURES];
    MPI_Reduce(costs->sums, all, FIGURES, MPI_DOUBLE, MPI_SUM, 0, MPI_COMM_WORLD);
    MPI_Reduce(costs->sums, most, FIGURES, MPI_DOUBLE, MPI_MAX, 0, MPI_COMM_WORLD);
    if (slab->rank != 0) return;
    printf("%-16s %12s %12s\n", "in a tick", "all ranks", "most in one");
    for (int i = 0; i < FIGURES; i++)
        printf("%-16s %12.1f %12.1f\n", names[i], all[i] / costs->ticks, most[i] / costs->ticks);
}
