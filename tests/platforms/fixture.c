/* Opens a stored snapshot, expects to save the same bytes, and prints its hash before and after two ticks.
 * It vetoes every third candidate. */
#include <inttypes.h>
#include <string.h>
#include "presence.h"

#include "../c/expect.h"

int main(int argc, char **argv) {
    static uint8_t stored[65536], saved[65536], vetoes[256];
    PresenceWorldDef def = {.struct_size = sizeof def, .threads = 4};
    PresenceTick tick = {.struct_size = sizeof tick};
    PresenceSensesTick senses = {.struct_size = sizeof senses};
    PresenceWorld *world;
    uint64_t size, saved_size, before, after;

    EXPECT(argc == 2);
    def.precision = strstr(argv[1], "f64") ? PRESENCE_F64 : PRESENCE_F32;
    size = fread(stored, 1, sizeof stored, stdin);
    EXPECT_OK(presence_world_create(&def, &world));
    EXPECT_OK(presence_restore(world, stored, size));
    EXPECT_OK(presence_save(world, saved, sizeof saved, &saved_size));
    EXPECT(saved_size == size && memcmp(saved, stored, (size_t)size) == 0);
    EXPECT_OK(presence_get_state_hash(world, &before));
    for (int i = 0; i < 256; i++) vetoes[i] = i % 3 == 2;
    for (int i = 0; i < 2; i++) {
        EXPECT_OK(presence_senses_get_tick(world, &senses));
        EXPECT(senses.candidate_count <= sizeof vetoes);
        EXPECT_OK(presence_senses_resolve(world, vetoes, senses.candidate_count));
        EXPECT_OK(presence_tick(world, 0.1, &tick));
    }
    EXPECT_OK(presence_get_state_hash(world, &after));
    printf("%s %016" PRIx64 " %016" PRIx64 "\n", argv[1], before, after);
    presence_world_destroy(world);
    return 0;
}
