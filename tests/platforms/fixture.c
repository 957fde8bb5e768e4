/* fixture FOLDER NAME...
 * Opens stored snapshots, expects to save the same bytes, and prints the hash of each before and after two ticks.
 * It vetoes every third candidate. */
#include <inttypes.h>
#include <string.h>
#include "presence.h"

#include "../c/expect.h"

static void print_hashes(const char *folder, const char *name) {
    static uint8_t stored[65536], saved[65536], vetoes[256];
    char path[4096];
    PresenceWorldDef def = {.struct_size = sizeof def, .threads = 4};
    PresenceTick tick = {.struct_size = sizeof tick};
    PresenceSensesTick senses = {.struct_size = sizeof senses};
    PresenceWorld *world;
    uint64_t size, saved_size, before, after;

    snprintf(path, sizeof path, "%s/%s.snapshot", folder, name);
    FILE *file = fopen(path, "rb");
    EXPECT(file);
    size = fread(stored, 1, sizeof stored, file);
    fclose(file);

    def.precision = strstr(name, "f64") ? PRESENCE_F64 : PRESENCE_F32;
    EXPECT_OK(presence_world_create(&def, &world));
    EXPECT_OK(presence_restore(world, stored, size));
    EXPECT_OK(presence_save(world, saved, sizeof saved, &saved_size));
    EXPECT(saved_size == size && memcmp(saved, stored, (size_t)size) == 0);
    EXPECT_OK(presence_get_state_hash(world, &before));
    for (int i = 0; i < 256; i++) vetoes[i] = i % 3 == 2;
    for (int i = 0; i < 2; i++) {
        EXPECT_OK(presence_senses_get_last_tick(world, &senses));
        EXPECT(senses.candidate_count <= sizeof vetoes);
        EXPECT_OK(presence_senses_resolve(world, vetoes, senses.candidate_count));
        EXPECT_OK(presence_tick(world, 0.1, &tick));
    }
    EXPECT_OK(presence_get_state_hash(world, &after));
    printf("%s %016" PRIx64 " %016" PRIx64 "\n", name, before, after);
    presence_world_destroy(world);
}

int main(int argc, char **argv) {
    EXPECT(argc > 2);
    for (int i = 2; i < argc; i++) print_hashes(argv[1], argv[i]);
    return 0;
}
