/* Paths, and what lies at them. */
#pragma once

#include <glib.h>
#include <stdbool.h>

/* Returns the absolute form of `path`, with symbolic links resolved if it exists. A relative path starts from
 * `base`, or from the working folder if that is NULL. */
char *path_resolve(const char *path, const char *base);

/* The same, but the last component is kept: a source that is a link includes headers from beside the link. */
char *path_resolve_folder(const char *path, const char *base);

/* Returns what follows `folder` in `path`: "" for the folder itself, and NULL for a path outside it. */
const char *path_inside(const char *path, const char *folder);

const char *path_name(const char *path);
bool path_is_file(const char *path);
bool path_is_folder(const char *path);
bool folder_has(const char *folder, const char *name);

/* Returns the nearest folder from the absolute `folder` upward that has one of the names, or NULL. */
char *folder_find_upward(const char *folder, const char *const *names);

/* Whether the name is that of a source in C++, Objective-C or assembly. */
bool path_is_other_language(const char *path);
