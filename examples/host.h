/* What several examples share: columns of literal values, and stopping at the first error. */
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include "presence.h"

#define F32(...) {(const float[]){__VA_ARGS__}, PRESENCE_F32, 0}
#define U64(...) {(const uint64_t[]){__VA_ARGS__}, PRESENCE_U64, 0}

static void check(PresenceStatus status) {
    if (status != PRESENCE_OK) {
        fprintf(stderr, "%s\n", presence_last_error());
        exit(1);
    }
}
