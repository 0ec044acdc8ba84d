/* Files the findings of a lint in a report, as the configuration and the suppression comments say. */
#pragma once

#include "analyzer/project/lint.h"

/* Takes the findings out of the lint's outcome, and returns the finished report. */
Report *file_findings(const Lint *lint, Project *project, const LintRequest *request);
