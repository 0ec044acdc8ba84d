/* A source file with the flags that it is parsed with, and what was guessed to get them. */
#pragma once

#include "analyzer/schedule/schedule.h"

#include <glib.h>

typedef struct {
    char *path, *directory;  /* Absolute. */
    GPtrArray *flags;        /* Filtered, with absolute paths. */
    unsigned retries;        /* Those of Retry that are allowed. */
    GPtrArray *guesses;      /* Of phrases for --stats. */
    char *lacking_toolchain; /* The cross compiler whose C library was not found, or NULL. */
    GError *error;           /* Why the flags could not be found, or NULL. */
} Unit;

Unit *unit_new(const char *path);
void unit_free(Unit *unit);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Unit, unit_free)

void unit_add_flag(Unit *unit, const char *format, ...) G_GNUC_PRINTF(2, 3);
void unit_add_guess(Unit *unit, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* Parses the unit in this process, with the retries that it allows. `buffers` is an array of
 * FrontendBuffer, or NULL. */
FrontendResult *unit_translate(const Unit *unit, Frontend *frontend, FrontendMode mode,
                               const GArray *buffers);
