/* What a lint says on standard error when it is done. */
#pragma once

#include "analyzer/project/lint.h"
#include "analyzer/project/problems.h"

/* Lists the problems by cause. Unless `in_full`, only the first files of each are named. */
void print_problems(const GPtrArray *problems, bool in_full);

/* After a lint of the whole project: the configuration that would leave out the files that failed. */
void print_exclusions(const Lint *lint, const Project *project);

/* The closing line. `earlier` counts the findings that --diff removed. */
void print_summary(const Lint *lint, const Project *project, unsigned earlier);
