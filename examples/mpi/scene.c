/* People walk in straight lines among spheres, some of which patrol. */
#include "scene.h"
#include <math.h>

static const Scene scenes[] = {
    {.name = "festival", .humans = 3000, .sensors = 400, .frames = 200, .dt = 0.1, .width = 240, .depth = 240,
     .radius = {1, 20}, .patrol = 4, .moving_share = 0.5f, .eventful = true},
    /* The numbers, the sizes and the humans' speeds of the benchmark's scene. */
    {.name = "city", .humans = 1000000, .sensors = 100000, .frames = 61, .dt = 1.0 / 60, .width = 4000, .depth = 4000,
     .radius = {2, 20}, .patrol = 4, .moving_share = 0.1f},
    /* As dense. Each of 2 ranks has the humans and the 80 km of border that it would have among 100 in 100 cities. */
    {.name = "strip", .humans = 2000000, .sensors = 200000, .frames = 61, .dt = 1.0 / 60, .width = 400, .depth = 80000,
     .radius = {2, 20}, .patrol = 4, .moving_share = 0.1f},
};

enum { HEIGHT = 10, TOP_SPEED = 6 };
enum { LIFETIME = 64 }; /* In an eventful scene, each id is given up once in so many frames, and may be used again. */

typedef enum Topic { SPAWN, MISHAP, BUILD } Topic;
typedef uint64_t Dice;

/* From 0 up to 1. */
static float roll(Dice *dice) {
    for (int round = 0; round < 2; round++) *dice = (*dice ^ *dice >> 31) * 0x9E3779B97F4A7C15u + 1;
    return (float)(*dice >> 40) / (1 << 24);
}

static Dice dice_for(const Play *play, Topic topic, uint64_t id) {
    const uint64_t keys[] = {play->seed, topic, id, (uint64_t)play->frame};
    Dice dice = 0;
    for (int i = 0; i < 4; i++) {
        dice ^= keys[i];
        roll(&dice);
    }
    return dice;
}

static bool is_here(const Play *play, float x) { return x >= play->from && x < play->to; }

static bool is_due(const Play *play, uint64_t id) {
    return play->scene->eventful && id % LIFETIME == (uint64_t)play->frame % LIFETIME;
}

static void place(const Play *play, Human *human, Dice *dice) {
    human->x = roll(dice) * play->scene->width;
    human->y = roll(dice) * HEIGHT;
    human->z = roll(dice) * play->scene->depth;
}

static void spawn(Play *play, uint64_t id) {
    Dice dice = dice_for(play, SPAWN, id);
    Human human = {.id = id, .spawned = true};
    place(play, &human, &dice);
    if (!is_here(play, human.x) || (play->scene->eventful && roll(&dice) < 0.2f)) return;
    float speed = roll(&dice) * TOP_SPEED, heading = roll(&dice) * 6.2831853f;
    human.speed_x = speed * cosf(heading);
    human.speed_z = speed * sinf(heading);
    human.access = 1u << (int)(roll(&dice) * 8);
    if (play->scene->eventful && roll(&dice) < 0.5f) human.body_radius = roll(&dice) * 3;
    list_append(&play->humans, &human, 1);
}

static void walk(float *at, float *speed, float wall, double dt) {
    if ((*at < 0 && *speed < 0) || (*at > wall && *speed > 0)) *speed = -*speed;
    *at += *speed * (float)dt;
}

static void suffer_mishaps(const Play *play, Human *human) {
    Dice dice = dice_for(play, MISHAP, human->id);
    if (isnan(human->x) || roll(&dice) < 0.02f) {
        place(play, human, &dice);
        /* Without the flag, it lingers in sensors that may now be several slabs away. */
        if (roll(&dice) < 0.5f) human->flags |= PRESENCE_HUMAN_TELEPORTED;
    }
    if (roll(&dice) < 0.02f) human->access = 1u << (int)(roll(&dice) * 8);
    if (roll(&dice) < 0.005f) human->flags |= PRESENCE_HUMAN_DISABLED;
    if (roll(&dice) < 0.005f) human->x = NAN;
}

static void advance_humans(Play *play) {
    const Scene *scene = play->scene;
    Human *humans = play->humans.items;
    size_t alive = 0;
    play->despawned.count = 0;
    EACH(Human, human, &play->humans) {
        if (is_due(play, human->id)) {
            list_append(&play->despawned, &human->id, 1);
            continue;
        }
        human->spawned = false;
        human->flags = 0;
        walk(&human->x, &human->speed_x, scene->width, scene->dt);
        walk(&human->z, &human->speed_z, scene->depth, scene->dt);
        if (scene->eventful) suffer_mishaps(play, human);
        humans[alive++] = *human;
    }
    play->humans.count = alive;
    if (play->frame == 0)
        for (uint64_t id = 0; id < scene->humans; id++) spawn(play, id);
    else if (scene->eventful)
        for (uint64_t id = play->frame % LIFETIME; id < scene->humans; id += LIFETIME) spawn(play, id);
}

static void build(Play *play, uint64_t id) {
    const Scene *scene = play->scene;
    Dice dice = dice_for(play, BUILD, id);
    Sensor sensor = {.id = id, .post = roll(&dice) * scene->width};
    sensor.y = roll(&dice) * HEIGHT;
    sensor.z = roll(&dice) * scene->depth;
    sensor.radius = scene->radius[0] + roll(&dice) * (scene->radius[1] - scene->radius[0]);
    sensor.moves = roll(&dice) < scene->moving_share;
    if (roll(&dice) < 0.5f) sensor.allow = 1 + (uint32_t)(roll(&dice) * 255);
    if (scene->eventful) {
        if (roll(&dice) < 0.2f) { /* the hardest case: the largest sensor, on a border of 2, 3, 4, 6 or 12 slabs */
            sensor.post = floorf(roll(&dice) * 12) * scene->width / 12;
            sensor.radius = scene->radius[1];
        }
        if (roll(&dice) < 0.5f) sensor.exit_margin = roll(&dice) * 10;
        if (roll(&dice) < 0.5f) sensor.linger = roll(&dice) * 3;
        if (roll(&dice) < 0.3f) sensor.dwell = roll(&dice);
        if (roll(&dice) < 0.5f) sensor.flags = PRESENCE_SENSOR_INCLUSIVE;
    }
    sensor.x = sensor.post;
    if (is_here(play, sensor.post)) list_append(&play->sensors, &sensor, 1);
}

static void advance_sensors(Play *play, PresenceWorld *world) {
    const Scene *scene = play->scene;
    List changed = LIST_OF(Sensor);
    if (play->frame == 0)
        for (uint64_t id = 0; id < scene->sensors; id++) build(play, id);
    EACH(Sensor, sensor, &play->sensors) {
        bool rebuilt = is_due(play, sensor->id);
        if (rebuilt) check(presence_remove_sensors(world, &sensor->id, 1));
        if (sensor->moves) sensor->x = sensor->post + scene->patrol * (float)sin(sensor->id + play->frame * scene->dt);
        if (play->frame == 0 || rebuilt || sensor->moves) list_append(&changed, sensor, 1);
    }
    if (changed.count == 0) return;
    PresenceSensors rows = {.struct_size = sizeof rows, .count = (uint32_t)changed.count,
                            .ids = COLUMN(Sensor, &changed, id, PRESENCE_U64),
                            .x = COLUMN(Sensor, &changed, x, PRESENCE_F32),
                            .y = COLUMN(Sensor, &changed, y, PRESENCE_F32),
                            .z = COLUMN(Sensor, &changed, z, PRESENCE_F32),
                            .radius = COLUMN(Sensor, &changed, radius, PRESENCE_F32),
                            .exit_margin = COLUMN(Sensor, &changed, exit_margin, PRESENCE_F32),
                            .linger = COLUMN(Sensor, &changed, linger, PRESENCE_F32),
                            .dwell = COLUMN(Sensor, &changed, dwell, PRESENCE_F32),
                            .allow = COLUMN(Sensor, &changed, allow, PRESENCE_U32),
                            .flags = COLUMN(Sensor, &changed, flags, PRESENCE_U32)};
    check(presence_set_sensors(world, &rows));
    free(changed.items);
}

const Scene *scene_named(const char *name) {
    for (size_t i = 0; i < sizeof scenes / sizeof *scenes; i++)
        if (strcmp(scenes[i].name, name) == 0) return &scenes[i];
    require(0, "the scenes are festival, city and strip");
    return NULL;
}

Play play_create(const Scene *scene, uint64_t seed, double from, double to) {
    return (Play){.scene = scene, .seed = seed, .from = from, .to = to, .frame = -1,
                  .humans = LIST_OF(Human), .sensors = LIST_OF(Sensor), .despawned = LIST_OF(uint64_t)};
}

void play_destroy(Play *play) {
    free(play->humans.items);
    free(play->sensors.items);
    free(play->despawned.items);
}

bool play_advance(Play *play, PresenceWorld *world) {
    if (++play->frame >= play->scene->frames) return false;
    advance_humans(play);
    advance_sensors(play, world);
    return true;
}
