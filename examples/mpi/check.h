/* Any failure ends the process, and mpirun then ends the other ranks. */
#ifndef CHECK_H
#define CHECK_H

#include <stdio.h>
#include <stdlib.h>
#include "presence.h"

static inline void require(int holds, const char *otherwise) {
    if (holds) return;
    fprintf(stderr, "%s\n", otherwise);
    exit(1);
}

static inline void check(PresenceStatus status) {
    if (status != PRESENCE_OK) require(0, presence_last_error());
}

#endif
