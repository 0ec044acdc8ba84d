/* The envelope of all that one run leaves for another: it names the format and the build, and has a
 * checksum. */
#pragma once

#include "ir/core/bytes.h"

/* A digest of the program's sources, made by the build. */
extern const char build_identity[];

/* Returns an envelope with nothing in it yet; append the contents, then close it. */
GString *seal_begin(void);
void seal_close(GString *envelope);

/* Returns NULL and points `contents` into the bytes, or returns what is wrong with them. */
const char *seal_open(const void *bytes, size_t size, ByteReader *contents);

/* Returns NULL, with errno set, unless the path leads to a regular file that can be read. A pipe never blocks
 * it. */
GBytes *read_regular_file(const char *path);
