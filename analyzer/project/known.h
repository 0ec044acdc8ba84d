/* Findings that are known already: those of a baseline's file, and those of a Git revision. */
#pragma once

#include "analyzer/project/lint.h"
#include "reports/baseline.h"

/* A NULL path gives an empty baseline. */
Baseline *read_baseline(const char *path, GError **error);

/* Repeats `request` with the files as the named revision had them. Nothing is checked out: the old texts
 * stand in for the changed files, so generated headers and the build's flags serve both lints. */
Baseline *lint_revision(Project *project, const LintRequest *request, const char *name, GError **error);
