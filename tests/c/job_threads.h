/* A host's job system: the last job runs on the caller's thread, and each other on a new one. */
#ifndef JOB_THREADS_H
#define JOB_THREADS_H

#include <pthread.h>

#include "presence.h"

#include "expect.h"

/* What a thread does with a job. */
typedef void (*JobRunner)(PresenceJob job, void *job_context, uint32_t index);

static JobRunner job_runner;

typedef struct Task {
    PresenceJob job;
    void *context;
    uint32_t index;
    JobRunner runner;
    pthread_t thread;
} Task;

static inline void *run_task(void *argument) {
    Task *task = argument;
    if (task->runner) task->runner(task->job, task->context, task->index);
    else task->job(task->context, task->index);
    return NULL;
}

/* runner is NULL, or points to a JobRunner. */
static inline void on_threads(void *runner, uint32_t count, PresenceJob job, void *job_context) {
    Task tasks[8];
    EXPECT(count >= 2 && count <= sizeof tasks / sizeof *tasks);
    for (uint32_t i = 0; i < count; i++)
        tasks[i] = (Task){.job = job, .context = job_context, .index = i, .runner = runner ? *(JobRunner *)runner : 0};
    for (uint32_t i = 0; i < count - 1; i++) EXPECT(pthread_create(&tasks[i].thread, NULL, run_task, &tasks[i]) == 0);
    run_task(&tasks[count - 1]);
    for (uint32_t i = 0; i < count - 1; i++) EXPECT(pthread_join(tasks[i].thread, NULL) == 0);
}

/* runner may be NULL. A program has one at most. */
static inline void use_job_threads(PresenceWorldDef *def, JobRunner runner) {
    job_runner = runner;
    def->parallel_for = on_threads;
    def->parallel_context = &job_runner;
}

#endif
