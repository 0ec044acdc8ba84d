/* Finds a project's own headers for a file whose flags are not known.
 *
 * Each #include is resolved to the nearest file of the project whose path ends with its spelling. The project
 * goes before the system, except for the names of the C library and of the compiler, and folders for tests
 * and for other platforms are passed over. Conditions are not evaluated: a folder too many does no harm. */
#pragma once

#include "analyzer/project/scans.h"
#include "analyzer/project/tree.h"
#include "analyzer/project/unit.h"

/* Adds the folders of `tree` that the unit needs to its flags, and HAVE_CONFIG_H if it has a use and a
 * config.h. If the unit's flags name folders already, the new ones are searched last. */
void includes_guess(Scans *scans, Tree *tree, Unit *unit);
