/* Runs a program's tasks in threads, each as soon as its inputs are done. */
#pragma once

#include "ir/link/linker.h"

typedef struct {
    const Program *program;
    unsigned threads;
    void *context;
    void (*run)(void *context, uint32_t task);
} ThreadPlan;

/* Returns when all tasks are done and all threads have ended. */
void threads_run(const ThreadPlan *plan);
