/* All that the game knows of a human. It travels whole, so a rank that gets a copy can take the human over. */
#ifndef HUMAN_H
#define HUMAN_H

#include <stdbool.h>
#include <stdint.h>

/* The ranks from first to last, both included. */
typedef struct Ranks {
    uint16_t first, last;
} Ranks;

typedef struct Human {
    uint64_t id;
    float x, y, z, body_radius;
    float speed_x, speed_z;
    uint8_t access;
    uint8_t flags; /* PRESENCE_HUMAN_* */
    bool spawned;  /* In this frame. Whoever had the id before is someone else. */
    bool shared;   /* Kept by slab.c: a copy went to another rank at the last tick. */
    Ranks halos;   /* Kept by slab.c: those whose halos it was in at the last tick. */
} Human;

#endif
