/* Proposes what to exclude in a project of which some files are for other platforms or need other
 * packages. */
#pragma once

#include "analyzer/project/lint.h"

/* Returns sorted patterns, from the root, that cover the sources that failed and no other of the lint. It is
 * empty if the failures look like a fault of the set-up, which excluding would only hide. */
GPtrArray *propose_exclusions(const Lint *lint, const Project *project);
