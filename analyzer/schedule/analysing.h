/* Gets each task's result, from the cache or from a worker. */
#pragma once

#include "analyzer/schedule/schedule.h"
#include "analyzer/schedule/store.h"
#include "ir/link/linker.h"

/* Fills `results`, by task, for the final tasks. A function whose analysis is lost has none, and becomes a
 * failure of the units that hold it. `store` may be NULL, and `modules` are by unit. */
void analyse_tasks(const ScheduleRequest *request, Store *store, Program *program, IrModule *const *modules,
                   AnalysisResult **results, ScheduleOutcome *outcome);
