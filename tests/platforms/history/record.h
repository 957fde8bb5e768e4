/* A running count and hash of each kind of result, so that a difference names what went wrong. Results are hashed as
 * they lie in memory: no struct of the ABI has padding, and all the platforms are little-endian. */
#ifndef RECORD_H
#define RECORD_H

static PER_THREAD struct {
    const char *name;
    uint64_t count, hash;
} results[96];
static PER_THREAD size_t result_count;

static void record(const char *name, const void *items, uint64_t count, size_t size) {
    size_t index = 0;
    while (index < result_count && strcmp(results[index].name, name) != 0) index++;
    if (index == result_count) {
        EXPECT(result_count++ < sizeof results / sizeof *results);
        results[index].name = name;
        results[index].count = results[index].hash = 0;
    }
    uint64_t hash = (results[index].hash ^ count) * 0x100000001B3u + 1;
    for (size_t at = 0; at < count * size; at++) hash = (hash ^ ((const uint8_t *)items)[at]) * 0x100000001B3u;
    results[index].count += count;
    results[index].hash = hash ^ hash >> 32;
}

#define RECORD_ARRAY(name, items, count) record(name, items, count, sizeof *(items))
#define RECORD(name, value) record(name, &(value), 1, sizeof(value))

static void record_text(const char *name, const char *text) { record(name, text, strlen(text), 1); }

/* For the calls that list in the manner of presence_copy_members, which are given `out, ROOM, &count`. */
enum { ROOM = 512 };
#define RECORD_LIST(name, Item, call)                         \
    do {                                                      \
        static PER_THREAD Item out[ROOM];                     \
        uint32_t count;                                       \
        EXPECT_OK(call);                                      \
        RECORD("list-lengths", count);                        \
        RECORD_ARRAY(name, out, count < ROOM ? count : ROOM); \
    } while (0)

/* For the calls that give one value, which are given `&out`. */
#define RECORD_ANSWER(name, Value, call) \
    do {                                 \
        Value out;                       \
        EXPECT_OK(call);                 \
        RECORD(name, out);               \
    } while (0)

/* Prints the results and starts afresh. A kind that never occurred would prove nothing. */
static void print_results(const char *precision) {
    for (size_t i = 0; i < result_count; i++) {
        printf("%s %s %" PRIu64 " %016" PRIx64 "\n", precision, results[i].name, results[i].count, results[i].hash);
        EXPECT(results[i].count > 0);
    }
    result_count = 0;
}

#endif
