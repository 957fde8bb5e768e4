/* Plays the same lattices in every floating-point mode, on each back end. The results must not change. */
#include "float_modes.h"

#define FEW_HUMANS 500
#define MANY_HUMANS 30000
#define SENSORS 40
#define TICKS 3

static double human_xy[TICKS][MANY_HUMANS][2], sensor_x[SENSORS], radii[SENSORS], margins[SENSORS], lingers[SENSORS];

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
        EXPECT_OK(presence_get_human(world, id, &human));
        EXPECT_OK(presence_get_sensor(world, id, &sensor));
        mix(&human, sizeof human);
        mix(&sensor, sizeof sensor);
        EXPECT_OK(presence_copy_members(world, id, words, 8, &number));
        mix(words, (number < 8 ? number : 8) * sizeof *words);
        mix(&number, sizeof number);
        EXPECT_OK(presence_copy_sensors_of(world, id, words, 8, &number));
        mix(words, (number < 8 ? number : 8) * sizeof *words);
        EXPECT_OK(presence_copy_bits(world, PRESENCE_BITS_INSIDE, id, 1, 0, 8, words));
        mix(words, sizeof words);
        for (uint64_t other = 0; other < FEW_HUMANS; other += 30) {
            EXPECT_OK(presence_is_inside(world, id, other, &number));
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
    hash = 0;

    EXPECT_OK(presence_world_create(def, &world));
    sensors.radius = doubles(&tiny_negative, PRESENCE_STRIDE_REPEAT);
    EXPECT(presence_set_sensors(world, &sensors) == PRESENCE_INVALID_ARGUMENT);
    EXPECT(presence_tick(world, tiny_negative, &tick) == PRESENCE_INVALID_ARGUMENT);
    sensors.x = doubles(sensor_x, 0);
    sensors.radius = doubles(radii, 0);
    sensors.exit_margin = doubles(margins, 0);
    sensors.linger = doubles(lingers, 0);
    EXPECT_OK(presence_set_sensors(world, &sensors));

    for (int number = 0; number < TICKS; number++) {
        humans.x = doubles(&human_xy[number][0][0], sizeof human_xy[0][0]);
        humans.y = doubles(&human_xy[number][0][1], sizeof human_xy[0][0]);
        EXPECT_OK(presence_set_humans(world, &humans));
        EXPECT_OK(presence_tick(world, 1e-310, &tick));
        mix(tick.counts, tick.sensor_count * sizeof *tick.counts);
        mix(tick.enters, (size_t)tick.enter_count * sizeof *tick.enters);
        mix(tick.leaves, (size_t)tick.leave_count * sizeof *tick.leaves);
        mix(tick.leave_reasons, (size_t)tick.leave_count * sizeof *tick.leave_reasons);
        *events += tick.leave_count;
    }
    mix_queries(world);
    EXPECT_OK(presence_get_stats(world, &stats));
    EXPECT((stats.threads_started > 0) == (count == MANY_HUMANS && !def->parallel_for));
    EXPECT((stats.parallel_seconds > 0) == (count == MANY_HUMANS));
    presence_world_destroy(world);
    return hash;
}

/* A large world, whose work is shared among threads, is played only in the sample of modes. */
static void compare_modes(const PresenceWorldDef *def, double unit, uint32_t humans) {
    uint64_t events = 0;
    prepare(unit, humans);
    choose_mode(0);
    uint64_t expected = play(def, humans, &events);
    EXPECT(events > 0);
    for (size_t turn = 1; turn < (humans == FEW_HUMANS ? MODES : SAMPLES); turn++) {
        choose_mode(humans == FEW_HUMANS ? turn : sample(turn));
        if (play(def, humans, &events) != expected) {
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
        PresenceWorldDef with_jobs = def;
        use_job_threads(&with_jobs, run_job_in_mode);
        compare_modes(&def, tiny, MANY_HUMANS);
        compare_modes(&with_jobs, tiny, MANY_HUMANS);
        for (int argument = 1; argument < argc; argument++) {
            def.simd = (uint32_t)atoi(argv[argument]);
            compare_modes(&def, 0.1, FEW_HUMANS);
            compare_modes(&def, tiny, FEW_HUMANS);
        }
    }
    printf("%d back ends\n", argc - 1);
    return 0;
}
