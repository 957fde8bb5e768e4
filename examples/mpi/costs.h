/* Adds up what the ticks cost all ranks. */
#ifndef COSTS_H
#define COSTS_H

#include "slab.h"

enum { RESIDENTS, GUESTS, CLAIMS, MIGRATIONS, EVENTS, BYTES, WORLD_MB, PRESENCE_MS, SLAB_MS, FIGURES };

typedef struct Costs {
    int ticks;
    double sums[FIGURES];
} Costs;

void costs_add(Costs *costs, const Slab *slab, const List *residents, const PresenceTick *tick, double seconds);

/* Rank 0 prints the means for a tick: in all, and for the rank that has most. Every rank must call it. */
void costs_print(const Costs *costs, const Slab *slab);

#endif
