/* Reads small text files and writes whole buffers, with errors for the user. */
#pragma once

#include <glib.h>
#include <stdbool.h>

/* Sets `error` to a message for the user, and returns false. */
bool fail(GError **error, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* Returns the text of a regular file without its byte order mark. A pipe or the like is refused. */
char *read_text(const char *path, GError **error);

/* Returns false, with errno set, if not all could be written. */
bool write_all(int descriptor, const char *bytes, size_t size);
