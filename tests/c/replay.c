/* A host that replays a file of people's tracks and prints every tick's results. src/tracks.rs has the rules.
 *
 *     replay TRACKS frame-first|id-first DT f32|f64 SENSORS
 */
#include <inttypes.h>
#include <string.h>

#include "presence.h"

#include "expect.h"

#define MOST_SENSORS 64
#define MOST_PEOPLE 1024

/* A field of an array of structs, read where it lies. */
#define FIELD(rows, name, kind) ((PresenceColumn){.data = &(rows)->name, .type = (kind), .stride = sizeof *(rows)})

typedef struct Sample {
    double x, y;
    uint32_t frame;
    uint16_t id;
    uint8_t access;
} Sample;

typedef struct Sensor {
    uint64_t id, allow, require, deny;
    double x, y, radius, exit_margin, linger;
    uint32_t flags;
} Sensor;

static int by_frame_then_id(const void *left, const void *right) {
    const Sample *a = left, *b = right;
    return a->frame != b->frame ? (a->frame < b->frame ? -1 : 1) : a->id - b->id;
}

static Sample *read_tracks(const char *path, int frame_first, size_t *count) {
    FILE *file = fopen(path, "r");
    Sample *samples = NULL;
    size_t capacity = 0;
    char line[512];
    EXPECT(file);
    for (*count = 0; fgets(line, sizeof line, file);) {
        double first, second, x, y;
        if (line[0] == '#' || line[strspn(line, " \t\r\n")] == '\0') continue;
        EXPECT(sscanf(line, "%lf %lf %lf %lf", &first, &second, &x, &y) == 4);
        if (*count == capacity) {
            capacity = 2 * capacity + 1024;
            samples = realloc(samples, capacity * sizeof *samples);
            EXPECT(samples);
        }
        uint32_t frame = (uint32_t)(frame_first ? first : second), id = (uint32_t)(frame_first ? second : first);
        EXPECT(id < MOST_PEOPLE);
        samples[(*count)++] = (Sample){x, y, frame, (uint16_t)id, (uint8_t)(id % 8)};
    }
    fclose(file);
    EXPECT(samples);
    qsort(samples, *count, sizeof *samples, by_frame_then_id);
    return samples;
}

static void add_sensors(PresenceWorld *world, const char *path) {
    FILE *file = fopen(path, "r");
    Sensor sensors[MOST_SENSORS], s;
    PresenceSensors rows = {.struct_size = sizeof rows};
    EXPECT(file);
    while (fscanf(file, "%" SCNu64 " %lf %lf %lf %lf %lf %" SCNu64 " %" SCNu64 " %" SCNu64 " %" SCNu32, &s.id, &s.x,
                  &s.y, &s.radius, &s.exit_margin, &s.linger, &s.allow, &s.require, &s.deny, &s.flags) == 10) {
        EXPECT(rows.count < MOST_SENSORS);
        sensors[rows.count++] = s;
    }
    fclose(file);
    rows.ids = FIELD(sensors, id, PRESENCE_U64);
    rows.x = FIELD(sensors, x, PRESENCE_F64);
    rows.y = FIELD(sensors, y, PRESENCE_F64);
    rows.radius = FIELD(sensors, radius, PRESENCE_F64);
    rows.exit_margin = FIELD(sensors, exit_margin, PRESENCE_F64);
    rows.linger = FIELD(sensors, linger, PRESENCE_F64);
    rows.allow = FIELD(sensors, allow, PRESENCE_U64);
    rows.require = FIELD(sensors, require, PRESENCE_U64);
    rows.deny = FIELD(sensors, deny, PRESENCE_U64);
    rows.flags = FIELD(sensors, flags, PRESENCE_U32);
    EXPECT_OK(presence_set_sensors(world, &rows));
}

static void set_people(PresenceWorld *world, const Sample *samples, size_t count) {
    PresenceHumans rows = {.struct_size = sizeof rows, .count = (uint32_t)count};
    rows.ids = FIELD(samples, id, PRESENCE_U16);
    rows.x = FIELD(samples, x, PRESENCE_F64);
    rows.y = FIELD(samples, y, PRESENCE_F64);
    rows.access = FIELD(samples, access, PRESENCE_U8);
    EXPECT_OK(presence_set_humans(world, &rows));
}

static void tick_and_print(PresenceWorld *world, double dt, unsigned number) {
    PresenceTick tick = {.struct_size = sizeof tick};
    EXPECT_OK(presence_tick(world, dt, &tick));
    printf("tick %u counts", number);
    for (uint32_t i = 0; i < tick.sensor_count; i++) printf(" %" PRIu32, tick.counts[i]);
    printf(" changed");
    for (uint64_t i = 0; i < tick.changed_count; i++) printf(" %" PRIu32, tick.changed[i]);
    printf("\n");
    for (uint64_t i = 0; i < tick.leave_count; i++) {
        PresencePair pair = tick.leaves[i];
        printf("leave %" PRIu64 " %" PRIu64 " %" PRIu32 "\n", pair.sensor, pair.human, tick.leave_reasons[i]);
    }
    for (uint64_t i = 0; i < tick.enter_count; i++)
        printf("enter %" PRIu64 " %" PRIu64 "\n", tick.enters[i].sensor, tick.enters[i].human);
}

int main(int argc, char **argv) {
    static uint32_t last_frames[MOST_PEOPLE];
    PresenceWorldDef def = {.struct_size = sizeof def};
    PresenceWorld *world;
    size_t count;
    unsigned ticks = 0;

    EXPECT(argc == 6);
    Sample *samples = read_tracks(argv[1], strcmp(argv[2], "frame-first") == 0, &count);
    double dt = strtod(argv[3], NULL);
    for (size_t i = 0; i < count; i++) last_frames[samples[i].id] = samples[i].frame;
    def.precision = strcmp(argv[4], "f64") == 0 ? PRESENCE_F64 : PRESENCE_F32;
    EXPECT_OK(presence_world_create(&def, &world));
    add_sensors(world, argv[5]);

    for (size_t start = 0, end = 0; start < count; start = end) {
        while (end < count && samples[end].frame == samples[start].frame) end++;
        set_people(world, samples + start, end - start);
        tick_and_print(world, dt, ticks++);
        for (size_t i = start; i < end; i++) {
            uint64_t id = samples[i].id;
            if (last_frames[id] == samples[i].frame) EXPECT_OK(presence_remove_humans(world, &id, 1));
        }
    }
    tick_and_print(world, dt, ticks);

    presence_world_destroy(world);
    free(samples);
    return 0;
}
