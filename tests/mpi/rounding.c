/* On two ranks: a human that is just beyond the halo, but within a sensor once its distance is rounded, enters. */
#include "slab.h"

int main(int argc, char **argv) {
    const float border = 20, radius = 20, x = -5e-7f; /* x - border rounds to -radius */
    const uint32_t flags = PRESENCE_SENSOR_INCLUSIVE;
    PresenceSensors sensor = {.struct_size = sizeof sensor, .count = 1, .x = {&border, PRESENCE_F32, 0},
                              .radius = {&radius, PRESENCE_F32, 0}, .flags = {&flags, PRESENCE_U32, 0}};
    List residents = LIST_OF(Human);

    MPI_Init(&argc, &argv);
    Slab slab = slab_create(2 * border, radius);
    require(slab.ranks == 2, "this test takes two ranks");
    if (slab.rank == 0) list_append(&residents, &(Human){.x = x, .spawned = true}, 1);
    if (slab.rank == 1) check(presence_set_sensors(slab.world, &sensor));
    PresenceTick tick = slab_tick(&slab, &residents, 0);
    require(tick.enter_count == (slab.rank == 1 ? 1 : 0), "the human at the halo's edge did not enter");

    free(residents.items);
    slab_destroy(&slab);
    MPI_Finalize();
    return 0;
}
