/* Plays a scene on any number of MPI ranks, and prints what a tick costs. slab.c is the part to take into a game.
 *
 * With a FOLDER, each rank writes its events to a file there. HALO replaces the right width, to show what goes wrong.
 */
#include "costs.h"
#include "events.h"
#include "scene.h"
#include "slab.h"

static FILE *open_log(const char *folder, int rank) {
    char path[FILENAME_MAX];
    require(snprintf(path, sizeof path, "%s/rank-%d", folder, rank) < FILENAME_MAX, "FOLDER is too long");
    FILE *file = fopen(path, "w");
    require(file != NULL, "cannot write to FOLDER");
    return file;
}

static double number(const char *text) {
    char *end;
    double value = strtod(text, &end);
    require(end != text && *end == '\0' && value >= 0 && value <= 1e15, "SEED and HALO are numbers from 0 to 1e15");
    return value;
}

int main(int argc, char **argv) {
    MPI_Init(&argc, &argv);
    require(argc >= 3 && argc <= 5, "usage: slabs festival|city|strip SEED [FOLDER [HALO]]");
    const Scene *scene = scene_named(argv[1]);
    Slab slab = slab_create(scene->width, argc > 4 ? number(argv[4]) : scene->radius[1] + scene->patrol);
    Play play = play_create(scene, (uint64_t)number(argv[2]), slab.from, slab.to);
    FILE *events = argc > 3 ? open_log(argv[3], slab.rank) : NULL;
    Costs costs = {0};

    while (play_advance(&play, slab.world)) {
        double start = MPI_Wtime();
        PresenceTick tick = slab_tick(&slab, &play.humans, scene->dt);
        /* The first tick builds the spatial order, which a game does while loading. */
        if (play.frame > 0) costs_add(&costs, &slab, &play.humans, &tick, MPI_Wtime() - start);
        if (events) write_events(events, play.frame, &tick);
    }
    costs_print(&costs, &slab);

    if (events) require(!ferror(events) && fclose(events) == 0, "cannot write to FOLDER");
    play_destroy(&play);
    slab_destroy(&slab);
    MPI_Finalize();
    return 0;
}
