/* For the commands that take `FILE -- FLAGS`: finds the file's flags as a lint does, and parses it. */
#pragma once

#include "analyzer/cli/command.h"
#include "analyzer/frontend/frontend.h"
#include "analyzer/project/project.h"

/* Opens the project of the working folder, with `flags` (unfiltered) for all files. On an error, says so and
 * returns NULL. */
Project *open_project(const char *const *flags);

/* Returns the file's first unit. On an error, says so and returns NULL. */
Unit *find_unit(Project *project, const char *file);

void print_frontend_errors(const FrontendResult *result);

/* Parses the file in this process and prints its errors. The module is whole only if the result has no
 * errors. Returns NULL if the flags could not be found. Free it with frontend_result_free. */
FrontendResult *translate_file(const char *file, const char *const *flags, FrontendMode mode);
