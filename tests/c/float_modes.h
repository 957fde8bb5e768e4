/* Makes every call of the library in the chosen floating-point mode, and expects it to leave that as it was. The
 * program's own arithmetic stays in the default mode. HEADER names what exports.awk wrote. */
#ifndef FLOAT_MODES_H
#define FLOAT_MODES_H

#include <fenv.h>
#include <signal.h>
#include <string.h>

#include "presence.h"

#include "expect.h"
#include "job_threads.h"

#if defined(__SSE2__)
#include <xmmintrin.h>
/* Nothing, flush-to-zero, denormals-are-zero, both, and every exception unmasked. In the last, any arithmetic that
 * another mode could change ends the program. */
static const uint64_t FLIPS[] = {0, 0x8000, 0x40, 0x8040, 0x1F80};
/* The low six bits are not modes: they record exceptions. */
static uint64_t get_control(void) { return _mm_getcsr() & ~0x3Fu; }
static void set_control(uint64_t control) { _mm_setcsr((unsigned)control); }
#elif defined(__aarch64__)
/* Few of these processors can trap. */
static const uint64_t FLIPS[] = {0, 1u << 24};
static uint64_t get_control(void) {
    uint64_t control;
    __asm__ volatile("mrs %0, fpcr" : "=r"(control));
    return control;
}
static void set_control(uint64_t control) { __asm__ volatile("msr fpcr, %0" : : "r"(control)); }
#else
static const uint64_t FLIPS[] = {0};
static uint64_t get_control(void) { return 0; }
static void set_control(uint64_t control) { (void)control; }
#endif

static const int ROUNDINGS[] = {FE_TONEAREST, FE_UPWARD, FE_DOWNWARD, FE_TOWARDZERO};

#define LENGTH(array) (sizeof(array) / sizeof *(array))
#define MODES (LENGTH(FLIPS) * LENGTH(ROUNDINGS))

/* A few modes that between them have each flip and each rounding. The first is the default. */
#define SAMPLES 5
static inline size_t sample(size_t turn) { return turn % LENGTH(FLIPS) * LENGTH(ROUNDINGS) + turn % LENGTH(ROUNDINGS); }

static size_t mode;
static __thread const char *in_progress;

static void report_trap(int number) {
    fprintf(stderr, "%s raised a floating-point exception\n", in_progress);
    _Exit(number);
}

/* From 0, the default, to below MODES. */
static void choose_mode(size_t chosen) {
    mode = chosen;
    signal(SIGFPE, report_trap);
}

#define IN_MODE(name, statement)                                                  \
    do {                                                                          \
        uint64_t plain = get_control(), flip = FLIPS[mode / LENGTH(ROUNDINGS)];   \
        int rounding = ROUNDINGS[mode % LENGTH(ROUNDINGS)], outer = fegetround(); \
        in_progress = name;                                                       \
        set_control(plain ^ flip);                                                \
        fesetround(rounding);                                                     \
        uint64_t before = get_control();                                          \
        statement;                                                                \
        int is_kept = get_control() == before && fegetround() == rounding;        \
        fesetround(outer);                                                        \
        set_control(plain);                                                       \
        expect_mode(name, is_kept && ((before ^ plain) & flip) == flip);          \
    } while (0)

static void expect_mode(const char *name, int is_kept) {
    if (is_kept) return;
    fprintf(stderr, "after %s, the thread is not in mode %zu\n", name, mode);
    exit(1);
}

/* An engine's workers have its mode too. */
static inline void run_job_in_mode(PresenceJob job, void *job_context, uint32_t index) {
    IN_MODE("a job", job(job_context, index));
}

#define AROUND(name, world, probe, is_const, call) IN_MODE(name, call)
#include HEADER

/* Of all results that were mixed in. */
static uint64_t hash;

static inline void mix(const void *data, size_t size) {
    for (size_t i = 0; i < size; i++) hash = (hash ^ ((const unsigned char *)data)[i]) * 0x100000001B3u + 1;
}

#endif
