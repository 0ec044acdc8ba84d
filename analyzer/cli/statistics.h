/* --stats: what was guessed, where the time went, and where the analysis gave up. */
#pragma once

#include "analyzer/project/lint.h"

/* Writes to standard error. */
void print_statistics(const Lint *lint, const Project *project);
