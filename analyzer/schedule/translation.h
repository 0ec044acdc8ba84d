/* What the front end makes of one unit, as bytes: a worker's reply, a cache entry's core, and a ".ssa"
 * file's. Paths under the root are relative. The files that it depends on come first, so they can be read
 * alone. */
#pragma once

#include "analyzer/schedule/schedule.h"
#include "ir/core/bytes.h"

/* Translates, and again with those of the `allowed` Retry that may help. Returns the best result, with the
 * inputs of all, and sets `used` to the retries that gave it. */
FrontendResult *translate_with_retries(Frontend *frontend, const FrontendRequest *request, unsigned allowed,
                                       unsigned *used);

void translation_write(const FrontendResult *result, unsigned used_retries, const char *root, GString *out);

typedef enum { DEPENDS_ON_SOURCE, DEPENDS_ON_SYSTEM_HEADER, DEPENDS_ON_ABSENCE, DEPENDENCE_COUNT } Dependence;

/* Reads the next file that the translation depends on, as it is stored, or returns NULL after the last. */
const char *translation_next_file(ByteReader *in, Dependence *dependence);

/* Reads all of a translation into `outcome`, whose strings go to `arena`, and its verified `module`, which
 * may be NULL. Returns NULL, or else what is wrong with the bytes, which the caller frees; both are then
 * empty. */
char *translation_read(ByteReader in, const char *root, Arena *arena, UnitOutcome *outcome,
                       IrModule **module);
