/* Runs a program's tasks in the threads of a worker, so that a crash, a hang or runaway memory costs one
 * task. A new worker is a fork of the caller, so it starts from all that the caller has received. */
#pragma once

#include "analyzer/schedule/workers.h"
#include "ir/link/linker.h"

typedef struct {
    const Program *program;
    bool *is_settled; /* By task. Those that are set at the start do not run; all are set at the end. */
    unsigned threads;
    WorkerLimits limits;
    unsigned allowed_seconds; /* Of processor time, from the end of one task to that of the next. */
    bool is_in_process;       /* No worker guards the threads. */
    void *context;

    /* Runs in a thread of the worker, after the task's inputs, and appends the reply. */
    void (*work)(void *context, uint32_t task, GString *reply);

    /* One of these runs in the caller for each task. A reply comes after those of the task's inputs. */
    void (*receive)(void *context, uint32_t task, ByteReader reply);
    void (*lose)(void *context, uint32_t task, WorkerLoss loss, const char *message);
} TaskPlan;

void tasks_run(const TaskPlan *plan);
