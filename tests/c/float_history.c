/* Plays the pinned history, which calls every function, in each of the sample of floating-point modes but the default:
 * in both precisions with the world's threads, and then with the host's. So it prints hashes.txt twice. The argument is
 * the best back end. */
#include "float_modes.h"
#include "history.h"

int main(int argc, char **argv) {
    EXPECT(argc == 2);
    back_end = (uint32_t)atoi(argv[1]);
    def.threads = 2;
    for (size_t turn = 1; turn < SAMPLES; turn++) {
        choose_mode(sample(turn));
        EXPECT(presence_abi_version() >> 16 == 1);
        EXPECT_OK(presence_set_allocator(NULL));
        starts_threads = turn <= 2;
        if (!starts_threads) use_job_threads(&def, run_job_in_mode);
        play(turn % 2 ? PRESENCE_F32 : PRESENCE_F64, turn % 2 ? "f32" : "f64");
    }
    return 0;
}
