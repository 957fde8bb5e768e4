/* The reference: plays the festival in one plain world, without MPI or the halo code, and prints its events.
 *
 * It fails unless the scene had every case that could tell four slabs from one world.
 */
#include <math.h>
#include "events.h"
#include "scene.h"

enum { SLABS = 4, REASONS = 6 };
enum { CROSSING = REASONS, DWELLING, IN_MARGIN, LINGERING, LINGERING_AFAR, REPLACED, CASES };

static const char *const names[CASES] = {
    "leaves as HUMAN_REMOVED", "leaves as SENSOR_REMOVED", "leaves as DISABLED", "leaves as UNAUTHORISED",
    "leaves as NOWHERE", "leaves as OUTSIDE", "enters across a border", "enters across a border after a dwell time",
    "members in an exit margin across a border", "members that linger across a border",
    "members that linger two slabs away or more", "pooled ids that leave and enter a sensor in one tick"};
static uint64_t seen[CASES];

static void set_humans(PresenceWorld *world, const Play *play) {
    const List *humans = &play->humans;
    PresenceHumans rows = {.struct_size = sizeof rows, .count = (uint32_t)humans->count,
                           .ids = COLUMN(Human, humans, id, PRESENCE_U64),
                           .x = COLUMN(Human, humans, x, PRESENCE_F32),
                           .y = COLUMN(Human, humans, y, PRESENCE_F32),
                           .z = COLUMN(Human, humans, z, PRESENCE_F32),
                           .body_radius = COLUMN(Human, humans, body_radius, PRESENCE_F32),
                           .access = COLUMN(Human, humans, access, PRESENCE_U8),
                           .flags = COLUMN(Human, humans, flags, PRESENCE_U8)};
    check(presence_remove_humans(world, play->despawned.items, (uint32_t)play->despawned.count));
    check(presence_set_humans(world, &rows));
}

static PresenceHumanRow human_of(const PresenceWorld *world, uint64_t id) {
    PresenceHumanRow row = {.struct_size = sizeof row};
    check(presence_get_human(world, id, &row));
    return row;
}

static int slab_at(const Scene *scene, double x) { return (int)fmin(fmax(x * SLABS / scene->width, 0), SLABS - 1); }

static int slabs_between(const Scene *scene, const Sensor *sensor, const PresenceHumanRow *human) {
    return abs(slab_at(scene, sensor->post) - slab_at(scene, human->x));
}

static void tally_events(const PresenceWorld *world, const Play *play, const PresenceTick *tick) {
    const Sensor *sensors = play->sensors.items; /* all of them, so an id is an index */
    for (uint64_t i = 0; i < tick->enter_count; i++) {
        const Sensor *sensor = &sensors[tick->enters[i].sensor];
        PresenceHumanRow human = human_of(world, tick->enters[i].human);
        if (slabs_between(play->scene, sensor, &human) == 0) continue;
        seen[CROSSING]++;
        seen[DWELLING] += sensor->dwell > 0;
    }
    for (uint64_t i = 0; i < tick->leave_count; i++) {
        uint32_t inside;
        check(presence_is_inside(world, tick->leaves[i].sensor, tick->leaves[i].human, &inside));
        seen[REPLACED] += inside && tick->leave_reasons[i] == PRESENCE_LEFT_HUMAN_REMOVED;
        for (int bit = 0; bit < REASONS; bit++) seen[bit] += tick->leave_reasons[i] >> bit & 1;
    }
}

static void tally_members(const PresenceWorld *world, const Scene *scene, const Sensor *sensor) {
    uint64_t members[scene->humans];
    uint32_t count;
    check(presence_copy_members(world, sensor->id, members, (uint32_t)scene->humans, &count));
    for (uint32_t i = 0; i < count; i++) {
        PresenceHumanRow human = human_of(world, members[i]);
        double distance = hypot(hypot(human.x - sensor->x, human.y - sensor->y), human.z - sensor->z);
        double outside = distance - sensor->radius - human.body_radius;
        int slabs = slabs_between(scene, sensor, &human);
        if (slabs == 0 || outside < 0.01) continue;
        seen[outside < sensor->exit_margin + 0.01 ? IN_MARGIN : slabs == 1 ? LINGERING : LINGERING_AFAR]++;
    }
}

int main(int argc, char **argv) {
    require(argc == 2, "usage: one_world SEED");
    Play play = play_create(scene_named("festival"), strtoull(argv[1], NULL, 10), -INFINITY, INFINITY);
    PresenceTick tick = {.struct_size = sizeof tick};
    PresenceWorld *world;

    check(presence_world_create(NULL, &world));
    while (play_advance(&play, world)) {
        set_humans(world, &play);
        check(presence_tick(world, play.scene->dt, &tick));
        write_events(stdout, play.frame, &tick);
        tally_events(world, &play, &tick);
        EACH(const Sensor, sensor, &play.sensors) tally_members(world, play.scene, sensor);
    }
    for (int i = 0; i < CASES; i++) {
        fprintf(stderr, "%8" PRIu64 " %s\n", seen[i], names[i]);
        require(seen[i] >= 10, "the scene has too few of those");
    }
    presence_world_destroy(world);
    play_destroy(&play);
    return 0;
}
