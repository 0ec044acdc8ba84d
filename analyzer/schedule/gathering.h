/* The last phase of a run: from the results of all functions to the outcome's findings and statistics. */
#pragma once

#include "analyzer/schedule/schedule.h"
#include "ir/link/linker.h"

/* `modules` are by unit. `results` are by task, with NULL for one that is not final; it takes their
 * findings. */
void gather_results(const ScheduleRequest *request, const Program *program, IrModule *const *modules,
                    AnalysisResult *const *results, ScheduleOutcome *outcome);
