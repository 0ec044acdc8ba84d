/* One lint of some files of a project, from their paths to a finished report. The command and the language
 * server both go through here. */
#pragma once

#include "analyzer/project/project.h"
#include "analyzer/schedule/schedule.h"
#include "reports/report.h"

typedef struct {
    GPtrArray *sources;   /* The absolute paths of the program's files. */
    GPtrArray *focus;     /* Only the units that are or include one of these get findings; NULL for all. */
    bool has_all_sources; /* No other file of the project can include their headers. */
    GHashTable *texts;    /* An absolute path to the GBytes that stand in for its contents; or NULL. */
    const char *cache_folder; /* NULL turns the cache off. */
    unsigned jobs;
    ScheduleProgress *progress;
    void *progress_context;
} LintRequest;

typedef struct {
    GPtrArray *units;         /* Of Unit, in the order of outcome->units. */
    GPtrArray *broken_units;  /* Of Unit: those whose flags could not be read. */
    ScheduleOutcome *outcome; /* Its findings have moved to the report. */
    GPtrArray *problems;      /* Of Problem: what was not analysed, by cause. */
    Report *report;           /* With levels, exclusions and suppressions applied, but no baseline. */
} Lint;

Lint *lint_run(Project *project, const LintRequest *request);
void lint_free(Lint *lint);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Lint, lint_free)

/* Describes a unit to the scheduler. It borrows from the unit; free only its array `flags`. */
ScheduleUnit lint_schedule_unit(const Unit *unit);

/* Returns the texts as an array of FrontendBuffer, which borrows from them. */
GArray *lint_buffers(GHashTable *texts);
