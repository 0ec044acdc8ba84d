/* The first phase of a run: each unit's module comes from a ".ssa" file, the cache or a worker. */
#pragma once

#include "analyzer/schedule/schedule.h"
#include "analyzer/schedule/store.h"
#include "analyzer/schedule/workers.h"

static inline FailureCause failure_of_loss(WorkerLoss loss) {
    return loss == WORKER_CRASHED ? FAILURE_CRASH : FAILURE_LIMIT;
}

/* Fills the outcome's units and their statistics, and `modules`, where a unit that gave none has NULL.
 * `store` may be NULL. If `compiled` is not, it receives the ".ssa" file of the last unit that had no
 * failure. */
void load_units(const ScheduleRequest *request, Store *store, ScheduleOutcome *outcome, IrModule **modules,
                GBytes **compiled);
