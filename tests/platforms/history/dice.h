/* Random input that is the same with every compiler. It is rolled in integers, and rounded once at most. C leaves the
 * order of arguments and initialisers open, so no statement may roll twice. */
#ifndef DICE_H
#define DICE_H

/* A program that plays on several threads at once defines it. */
#ifndef PER_THREAD
#define PER_THREAD
#endif

static PER_THREAD uint64_t dice;

/* From low to high, both included. */
static int32_t roll(int32_t low, int32_t high) {
    dice = dice * 6364136223846793005u + 1442695040888963407u;
    return low + (int32_t)((dice >> 33) % (uint64_t)(high - low + 1));
}

/* Lengths are whole tenths. So many pairs lie on an edge but for rounding, which then decides. */
static double roll_tenths(int32_t low, int32_t high) { return roll(low, high) / 10.0; }

/* Half of the ids do not fit in 32 bits. */
static uint64_t id_of(int32_t index) { return (uint64_t)index * (index % 2 ? 0x9E3779B97F4A7C15u : 1u); }

/* ---- Arrays and columns, which last until end_arrays ---- */

static PER_THREAD void *arrays[4096];
static PER_THREAD size_t array_count;

static void *new_array(size_t count, size_t size) {
    void *array = calloc(count + 1, size);
    EXPECT(array && array_count < sizeof arrays / sizeof *arrays);
    return arrays[array_count++] = array;
}

static void end_arrays(void) {
    while (array_count) free(arrays[--array_count]);
}

static PresenceColumn column_of(const void *data, uint32_t type) {
    return (PresenceColumn){.data = data, .type = type};
}

static uint64_t *roll_ids(uint32_t count, int32_t low, int32_t high) {
    uint64_t *ids = new_array(count, sizeof *ids);
    for (uint32_t i = 0; i < count; i++) ids[i] = id_of(roll(low, high));
    return ids;
}

static PresenceColumn any_ids(uint32_t count, int32_t low, int32_t high) {
    return column_of(roll_ids(count, low, high), PRESENCE_U64);
}

static PresenceColumn ids_from(uint32_t count, int32_t first) {
    uint64_t *ids = new_array(count, sizeof *ids);
    for (uint32_t i = 0; i < count; i++) ids[i] = id_of(first + (int32_t)i);
    return column_of(ids, PRESENCE_U64);
}

static PresenceColumn tenths(uint32_t count, int32_t low, int32_t high) {
    double *values = new_array(count, sizeof *values);
    for (uint32_t i = 0; i < count; i++) values[i] = roll_tenths(low, high);
    return column_of(values, PRESENCE_F64);
}

static PresenceColumn wholes(uint32_t count, int32_t low, int32_t high) {
    uint16_t *values = new_array(count, sizeof *values);
    for (uint32_t i = 0; i < count; i++) values[i] = (uint16_t)roll(low, high);
    return column_of(values, PRESENCE_U16);
}

/* Each row has each of the bits, with a chance of one in so many. */
static PresenceColumn some_bits(uint32_t count, uint64_t bits, int32_t one_in) {
    uint64_t *values = new_array(count, sizeof *values);
    for (uint32_t i = 0; i < count; i++)
        for (uint64_t rest = bits; rest; rest &= rest - 1)
            if (roll(1, one_in) == 1) values[i] |= rest & (~rest + 1);
    return column_of(values, PRESENCE_U64);
}

/* Most rows are 0, which takes the library's fast paths. */
static PresenceColumn some_tenths(uint32_t count, int32_t high, int32_t one_in) {
    float *values = new_array(count, sizeof *values);
    for (uint32_t i = 0; i < count; i++)
        if (roll(1, one_in) == 1) values[i] = (float)roll_tenths(1, high);
    return column_of(values, PRESENCE_F32);
}

#endif
