/* Paths as they are stored and hashed: relative if they lie under the project's root, so that the project can
 * move. */
#pragma once

/* Both are absolute. Returns a pointer into `path`. */
const char *path_within(const char *root, const char *path);

/* The inverse. The result is interned with g_ref_string_new_intern, as all paths are, and never released. */
const char *path_restored(const char *root, const char *stored);

/* How many leading folders two paths share. */
unsigned path_shared_depth(const char *a, const char *b);
