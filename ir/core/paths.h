/* Paths as they are stored and hashed: relative if they lie under the project's root, so that the project can
 * move. */
#pragma once

#include "ir/core/arena.h"

/* Both are absolute. Returns a pointer into `path`. */
const char *path_within(const char *root, const char *path);

/* The inverse. The result is `stored` itself, or lives in `arena`. */
const char *path_restored(Arena *arena, const char *root, const char *stored);
