/* The options of a lint. */
#pragma once

#include "analyzer/cli/command.h"
#include "analyzer/project/config.h"
#include "reports/formats.h"

typedef struct {
    const Format *format;
    const char *path; /* NULL for standard output. */
} Destination;

typedef struct {
    Arguments arguments;
    GArray *destinations;
    char *format, *output, **reports;
    char *build_folder, **excluded, **checks, *fail_on;
    char *baseline, *new_baseline, *revision;
    char *cache_folder; /* Absolute, or NULL if the cache is off. */
    int jobs;
    gboolean is_whole_project, has_no_cache, has_no_baseline, shows_statistics, shows_version, lists_checks;
} Options;

/* Fills zeroed options. On wrong usage, says so and returns false. */
bool options_parse(Options *options, char **argv);
void options_clear(Options *options);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Options, options_clear)

/* Lays --checks, --fail-on and the choice of baseline over the configuration. */
bool options_configure(const Options *options, Config *config, GError **error);

/* Returns the absolute folder of the cache, `named` or else the user's, or NULL if it is off. */
char *choose_cache_folder(const char *named, bool is_off);
