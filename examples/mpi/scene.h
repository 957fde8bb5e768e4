/* Stands in for the game. Every choice follows from the seed, an id and the frame, so a scene plays out the same
 * however it is cut up. It knows nothing of ranks or halos.
 */
#ifndef SCENE_H
#define SCENE_H

#include "human.h"
#include "list.h"

typedef struct Scene {
    const char *name;
    uint64_t humans, sensors; /* How many ids each has. */
    int frames;
    double dt;
    float width, depth; /* Along x and along z. */
    float radius[2];    /* The least and the greatest. */
    float patrol;       /* How far a moving sensor strays from its post, along x. */
    float moving_share; /* Of the sensors. */
    bool eventful;      /* Adds bodies, margins, clocks, sensors on borders, and every reason to leave. */
} Scene;

typedef struct Sensor {
    uint64_t id;
    float post, x, y, z, radius, exit_margin, linger, dwell;
    uint32_t allow, flags;
    bool moves;
} Sensor;

/* The part of a scene where from <= x < to. It has the sensors whose posts are there, and spawns the humans that
 * start there. It simulates whoever is in its list. */
typedef struct Play {
    const Scene *scene;
    uint64_t seed;
    double from, to;
    int frame;
    List humans, sensors;
    List despawned; /* The ids that left the list in this frame. */
} Play;

/* "festival", "city" or "strip". */
const Scene *scene_named(const char *name);

Play play_create(const Scene *scene, uint64_t seed, double from, double to);
void play_destroy(Play *play);

/* Plays the next frame, unless the scene is over. It sets the sensors in the world, but not the humans. */
bool play_advance(Play *play, PresenceWorld *world);

#endif
