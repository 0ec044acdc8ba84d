/* Runs jobs in long-lived child processes, so that a crash, a hang or runaway memory costs one job.
 * The children are forks: they see all that the caller had when the run began. They end with the caller,
 * however it ends. */
#pragma once

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>

typedef enum { WORKER_CRASHED, WORKER_PASSED_LIMIT } WorkerLoss;

typedef struct {
    unsigned memory_mebibytes; /* By which a worker may grow. */
    unsigned stall_seconds;    /* For which a worker may wait without running. */
} WorkerLimits;

#define WORKER_LIMITS ((WorkerLimits){.memory_mebibytes = 1536, .stall_seconds = 10})

typedef struct {
    const char *activity; /* For messages, as in "parsing". */
    unsigned processes;
    WorkerLimits limits;
    void *context;

    /* Jobs start in the order of their numbers, from 0, for as long as there is another. */
    bool (*has_job)(void *context, uint32_t job);

    /* The processor time that a job may take. */
    unsigned (*allowed_seconds)(void *context, uint32_t job);

    /* Runs in a child, and appends the reply. Returns false if the child is unfit for another job. */
    bool (*work)(void *context, uint32_t job, GString *reply);

    /* One of these runs in the caller for each job. `start_time` is in microseconds of the real-time
     * clock. */
    void (*receive)(void *context, uint32_t job, const char *reply, size_t size, int64_t start_time);
    void (*lose)(void *context, uint32_t job, WorkerLoss loss, const char *message);
} WorkerPlan;

/* Returns when all jobs are settled and all children have been waited for. */
void workers_run(const WorkerPlan *plan);
