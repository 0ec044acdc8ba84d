/* The #include directives of a project's files, each file read once. */
#pragma once

#include <glib.h>
#include <stdbool.h>

typedef struct Scans Scans;

typedef struct {
    const char *spelling;
    bool is_angled, is_system;
    bool is_config;        /* It names the header that configure makes. */
    const char *neighbour; /* The file that a quoted spelling names beside the including one, or NULL. */
} Directive;

typedef struct {
    GArray *directives; /* Of Directive. */
    bool tests_config;  /* It mentions HAVE_CONFIG_H, and not as an include guard of its own. */
} Scan;

Scans *scans_new(void);
void scans_free(Scans *scans);

/* A file that cannot be read has no directives. */
const Scan *scans_get(Scans *scans, const char *path);

/* Takes `text` for the contents of `path` from now on; NULL goes back to the file on disk. */
void scans_set_text(Scans *scans, const char *path, const char *text, size_t size);

/* The file that the spelling names from the folder, or NULL. Equal paths are one string. */
const char *scans_find_file(Scans *scans, const char *folder, const char *spelling);
