/* Writes a tick's events, a line each: the frame, "enter" or "leave", the sensor, the human, and a leave's reason. */
#ifndef EVENTS_H
#define EVENTS_H

#include <inttypes.h>
#include <stdio.h>
#include "presence.h"

static inline void write_events(FILE *file, int frame, const PresenceTick *tick) {
    for (uint64_t i = 0; i < tick->leave_count; i++)
        fprintf(file, "%d leave %" PRIu64 " %" PRIu64 " %" PRIu32 "\n", frame, tick->leaves[i].sensor,
                tick->leaves[i].human, tick->leave_reasons[i]);
    for (uint64_t i = 0; i < tick->enter_count; i++)
        fprintf(file, "%d enter %" PRIu64 " %" PRIu64 "\n", frame, tick->enters[i].sensor, tick->enters[i].human);
}

#endif
