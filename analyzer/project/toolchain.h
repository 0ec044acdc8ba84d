/* What a build command's compiler implies. Its name gives the target, and its folder the C library's headers;
 * it is never run. */
#pragma once

#include "analyzer/project/unit.h"

#include <stdbool.h>

/* Adds the flags of a whole command, from the launcher or compiler on, that runs in `directory`. */
bool toolchain_add_command(Unit *unit, const char *const *command, const char *directory, GError **error);
