/* Paths and small text files, as every reader of a project needs them. */
#pragma once

#include <glib.h>
#include <stdbool.h>

/* Sets `error` to a message for the user, and returns false. */
bool fail(GError **error, const char *format, ...) G_GNUC_PRINTF(2, 3);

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

/* How many leading folders two absolute paths share. */
unsigned path_shared_depth(const char *a, const char *b);

/* Orders an array of strings. */
int compare_strings(const void *a, const void *b);

/* Returns the text of a regular file without its byte order mark. Anything else, such as a pipe, is refused.
 */
char *read_text(const char *path, GError **error);

/* The line, from 1, of the byte at `offset`. */
unsigned line_at(const char *text, size_t offset);

/* Returns the strings with a NULL after them. Only the array is the caller's. */
const char **string_list(const GPtrArray *strings);

/* Returns false, with errno set, if not all could be written. */
bool write_all(int descriptor, const char *bytes, size_t size);
