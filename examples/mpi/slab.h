/* One rank's part of a world that is cut along x into equal slabs. docs/clusters.md explains it.
 *
 * A rank has the sensors of its slab for good, and simulates its residents: the humans that are in the slab now.
 * The other humans that its sensors need arrive each tick as guests.
 */
#ifndef SLAB_H
#define SLAB_H

#include "human.h"
#include "mail.h"

typedef struct Slab {
    int rank, ranks;
    double from, to; /* The slab is from <= x < to. The outer two are endless. */
    double slabs_per_metre;
    double halo;          /* With room for rounding, but not for bodies. */
    PresenceWorld *world; /* Set the slab's sensors here, and leave the humans to slab_tick. */
    Mail guests, claims;
    size_t immigrants; /* At the last tick. */
} Slab;

/* Cuts up 0 <= x < width. No sensor's shape may ever reach further than halo beyond its slab. */
Slab slab_create(double width, double halo);
void slab_destroy(Slab *slab);

/* Ticks the slab's sensors against the humans of all ranks, and then moves each human to the residents of the rank
 * whose slab it is in. A human despawns by being left out of the residents. Every rank must call it. */
PresenceTick slab_tick(Slab *slab, List *residents, double dt);

#endif
