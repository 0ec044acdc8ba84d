/* What to call a failure, and what the user can do about it. */
#pragma once

#include "analyzer/project/project.h"
#include "analyzer/schedule/schedule.h"

/* Failures with one remedy have one title. The caller frees it, and the advice too. */
char *failure_title(const Failure *failure);
char *failure_advice(Project *project, const Unit *unit, const Failure *failure);

/* Whether the build's configure step would mend it. */
bool failure_awaits_configure(Project *project, const Unit *unit, const Failure *failure);
