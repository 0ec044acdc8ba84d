/* Writes what a command has made. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

/* Whether `path` stands for standard output: it is NULL or "-". */
bool output_is_standard(const char *path);

/* A regular file is replaced whole or not at all, and keeps its mode; a link is followed; anything else, such
 * as a pipe or a device, is written to as it is. A reader that has gone away is no error. On any other, says
 * so and returns false. */
bool output_write(const char *path, const void *bytes, size_t size);

/* Refuses, before any work is done, a path that cannot be written or that is C source. Says why. */
bool output_check(const char *path);
