/* Plays the same histories in every floating-point mode. The results must not change, and nor must the mode.
 *
 * All input is computed beforehand, in the default mode. In the others this program does no arithmetic on floats.
 */
#include <fenv.h>
#include <string.h>

#include "presence.h"

#include "expect.h"

#if defined(__SSE2__)
#include <xmmintrin.h>
/* Nothing, flush-to-zero, denormals-are-zero, and both. */
static const uint64_t FLUSHES[] = {0, 0x8000, 0x40, 0x8040};
/* The low six bits are not modes: they record exceptions. */
static uint64_t get_control(void) { return _mm_getcsr() & ~0x3Fu; }
static void set_control(uint64_t control) { _mm_setcsr((unsigned)control); }
#elif defined(__aarch64__)
static const uint64_t FLUSHES[] = {0, 1u << 24};
static uint64_t get_control(void) {
    uint64_t control;
    __asm__ volatile("mrs %0, fpcr" : "=r"(control));
    return control;
}
static void set_control(uint64_t control) { __asm__ volatile("msr fpcr, %0" : : "r"(control)); }
#else
static const uint64_t FLUSHES[] = {0};
static uint64_t get_control(void) { return 0; }
static void set_control(uint64_t control) { (void)control; }
#endif

static const int ROUNDINGS[] = {FE_TONEAREST, FE_UPWARD, FE_DOWNWARD, FE_TOWARDZERO};

#define LENGTH(array) (sizeof(array) / sizeof *(array))
#define FEW_HUMANS 500
#define MANY_HUMANS 100000
#define SENSORS 40
#define TICKS 3

static uint64_t control_in_force, hash;
static int rounding_in_force;
static double human_xy[TICKS][MANY_HUMANS][2], sensor_x[SENSORS], radii[SENSORS], margins[SENSORS], lingers[SENSORS];

/* Makes a call, which must give this status and leave the mode alone. */
#define CALL(call, status)                                                                \
    do {                                                                                  \
        EXPECT((call) == (status));                                                       \
        EXPECT(get_control() == control_in_force && fegetround() == rounding_in_force);   \
    } while (0)

static void mix(const void *data, size_t size) {
    for (size_t i = 0; i < size; i++) hash = (hash ^ ((const unsigned char *)data)[i]) * 0x100000001B3u;
}

static PresenceColumn doubles(const double *data, uint32_t stride) {
    PresenceColumn column = {.data = data, .type = PRESENCE_F64, .stride = stride};
    return column;
}

/* A lattice whose unit is no power of two, so that rounding decides about the many humans that are on an edge. */
static void prepare(double unit, uint32_t humans) {
    uint64_t state = 1;
    for (int tick = 0; tick < TICKS; tick++)
        for (uint32_t human = 0; human < humans; human++) {
            state = state * 6364136223846793005u + 1442695040888963407u;
            human_xy[tick][human][0] = (double)((state >> 40) % (3 * SENSORS)) * unit;
            human_xy[tick][human][1] = (double)((state >> 20) % (humans == FEW_HUMANS ? 6 : 100)) * unit;
        }
    for (int sensor = 0; sensor < SENSORS; sensor++) {
        sensor_x[sensor] = 3 * sensor * unit;
        radii[sensor] = (sensor % 2 ? 5 : 4) * unit;
        margins[sensor] = sensor % 3 * unit;
        lingers[sensor] = sensor % 4 ? 0 : 1e-310;
    }
}

static void mix_queries(const PresenceWorld *world) {
    for (uint64_t id = 0; id < SENSORS; id++) {
        PresenceHumanRow human = {.struct_size = sizeof human};
        PresenceSensorRow sensor = {.struct_size = sizeof sensor};
        uint64_t words[8] = {0};
        uint32_t number;
        CALL(presence_get_human(world, id, &human), PRESENCE_OK);
        CALL(presence_get_sensor(world, id, &sensor), PRESENCE_OK);
        mix(&human, sizeof human);
        mix(&sensor, sizeof sensor);
        CALL(presence_copy_members(world, id, words, 8, &number), PRESENCE_OK);
        mix(words, (number < 8 ? number : 8) * sizeof *words);
        mix(&number, sizeof number);
        CALL(presence_copy_sensors_of(world, id, words, 8, &number), PRESENCE_OK);
        mix(words, (number < 8 ? number : 8) * sizeof *words);
        CALL(presence_copy_bits(world, PRESENCE_BITS_INSIDE, id, 1, 0, 8, words), PRESENCE_OK);
        mix(words, sizeof words);
        for (uint64_t other = 0; other < FEW_HUMANS; other += 3) {
            CALL(presence_is_inside(world, id, other, &number), PRESENCE_OK);
            mix(&number, sizeof number);
        }
    }
}

/* Gives a hash of all results, and adds to events. */
static uint64_t play(const PresenceWorldDef *def, uint32_t count, uint64_t *events) {
    static const double tiny_negative = -1e-310;
    PresenceSensors sensors = {.struct_size = sizeof sensors, .count = SENSORS};
    PresenceHumans humans = {.struct_size = sizeof humans, .count = count};
    PresenceTick tick = {.struct_size = sizeof tick};
    PresenceStats stats = {.struct_size = sizeof stats};
    PresenceWorld *world;
    hash = 0xCBF29CE484222325u;

    CALL(presence_world_create(def, &world), PRESENCE_OK);
    sensors.radius = doubles(&tiny_negative, PRESENCE_STRIDE_REPEAT);
    CALL(presence_set_sensors(world, &sensors), PRESENCE_INVALID_ARGUMENT);
    CALL(presence_tick(world, tiny_negative, &tick), PRESENCE_INVALID_ARGUMENT);
    sensors.x = doubles(sensor_x, 0);
    sensors.radius = doubles(radii, 0);
    sensors.exit_margin = doubles(margins, 0);
    sensors.linger = doubles(lingers, 0);
    CALL(presence_set_sensors(world, &sensors), PRESENCE_OK);

    for (int number = 0; number < TICKS; number++) {
        humans.x = doubles(&human_xy[number][0][0], sizeof human_xy[0][0]);
        humans.y = doubles(&human_xy[number][0][1], sizeof human_xy[0][0]);
        CALL(presence_set_humans(world, &humans), PRESENCE_OK);
        CALL(presence_tick(world, 1e-310, &tick), PRESENCE_OK);
        mix(tick.counts, tick.sensor_count * sizeof *tick.counts);
        mix(tick.enters, (size_t)tick.enter_count * sizeof *tick.enters);
        mix(tick.leaves, (size_t)tick.leave_count * sizeof *tick.leaves);
        mix(tick.leave_reasons, (size_t)tick.leave_count * sizeof *tick.leave_reasons);
        *events += tick.leave_count;
    }
    mix_queries(world);
    CALL(presence_get_stats(world, &stats), PRESENCE_OK);
    EXPECT((stats.threads_started > 0) == (count == MANY_HUMANS));
    CALL((presence_world_destroy(world), 0), 0);
    return hash;
}

static void enter_mode(uint64_t default_control, uint64_t flush, int rounding) {
    set_control(default_control | flush);
    EXPECT(fesetround(rounding) == 0);
    control_in_force = get_control();
    rounding_in_force = rounding;
    EXPECT((control_in_force & flush) == flush);
}

/* A large world, whose threads start in the caller's mode, is played only in the last and strangest mode. */
static void compare_modes(const PresenceWorldDef *def, double unit, uint32_t humans) {
    uint64_t default_control = get_control(), events = 0;
    size_t modes = LENGTH(FLUSHES) * LENGTH(ROUNDINGS);
    prepare(unit, humans);
    enter_mode(default_control, 0, FE_TONEAREST);
    uint64_t expected = play(def, humans, &events);
    EXPECT(events > 0);
    for (size_t mode = humans == FEW_HUMANS ? 1 : modes - 1; mode < modes; mode++) {
        enter_mode(default_control, FLUSHES[mode / LENGTH(ROUNDINGS)], ROUNDINGS[mode % LENGTH(ROUNDINGS)]);
        uint64_t found = play(def, humans, &events);
        enter_mode(default_control, 0, FE_TONEAREST);
        if (found != expected) {
            fprintf(stderr, "mode %zu changes results: precision %u, simd %u, unit %g, %u humans\n", mode,
                    (unsigned)def->precision, (unsigned)def->simd, unit, (unsigned)humans);
            exit(1);
        }
    }
}

/* Each argument is a back end to try. */
int main(int argc, char **argv) {
    for (uint32_t precision = PRESENCE_F32; precision <= PRESENCE_F64; precision++) {
        /* The squares of lengths in this unit are denormal. */
        double tiny = precision == PRESENCE_F32 ? 1e-21 : 1e-160;
        PresenceWorldDef def = {.struct_size = sizeof def, .threads = 2, .precision = precision};
        compare_modes(&def, tiny, MANY_HUMANS);
        for (int argument = 1; argument < argc; argument++) {
            def.simd = (uint32_t)atoi(argv[argument]);
            compare_modes(&def, 0.1, FEW_HUMANS);
            compare_modes(&def, tiny, FEW_HUMANS);
        }
    }
    printf("%d back ends\n", argc - 1);
    return 0;
}
