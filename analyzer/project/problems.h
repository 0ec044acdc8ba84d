/* What could not be analysed, grouped by cause, with what to do about each. */
#pragma once

#include "analyzer/project/project.h"
#include "analyzer/schedule/schedule.h"
#include "reports/report.h"

/* One file's share of a problem. */
typedef struct {
    const char *source; /* The unit's path, interned. */
    Place place;        /* Of its first error, which may lie in a header. */
    char *message;      /* The error, and which functions it cost. */
} Casualty;

typedef struct {
    FailureCause cause;
    char *title, *advice;
    bool awaits_configure; /* The build's configure step has not run. */
    GArray *casualties;
} Problem;

/* Returns an array of Problem. `outcomes` go with `units`. Nothing is said of units that are excluded or out
 * of focus, nor of a fragment that is analysed as part of another file. */
GPtrArray *problems_collect(Project *project, const GPtrArray *units, const UnitOutcome *outcomes,
                            const GPtrArray *broken_units);

/* Returns the set of the interned paths of the casualties' sources. */
GHashTable *problems_sources(const GPtrArray *problems);

/* Adds a notification for each casualty. */
void problems_notify(const GPtrArray *problems, Report *report);
