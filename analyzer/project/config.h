/* A project's .ssalint.yaml. */
#pragma once

#include "analyzer/project/names.h"
#include "analyzer/project/patterns.h"
#include "ir/flow/models.h"

#define CONFIG_NAME ".ssalint.yaml"

/* Settings for some paths. */
typedef struct {
    Patterns *paths;            /* NULL for all. */
    Severity levels[MAX_RULES]; /* By index of rules_at; SEVERITY_UNSET where it says nothing. */
    GPtrArray *flags;           /* Filtered. */
} Scope;

typedef struct {
    GPtrArray *scopes; /* Of Scope: the top level, then the overrides. A later one wins. */
    Patterns *excluded;
    Models *models; /* The built-in ones, with the chosen sets and the project's own. */
    Severity fail_on;
    char *baseline, *build_folder; /* Absolute, or NULL. */
} Config;

/* `path` is absolute; it names the file in errors, and relative paths start beside it. Empty text gives the
 * defaults. */
Config *config_parse(const char *text, const char *path, GError **error);
void config_free(Config *config);

/* Appends a scope that sets nothing yet. */
Scope *config_add_scope(Config *config);

bool scope_applies(const Scope *scope, const char *path);

/* The level of a rule in a file. */
Severity config_level(const Config *config, unsigned rule, const char *path);

/* The rules that are on in a file or, if `path` is NULL, in some file. */
uint64_t config_rules(const Config *config, const char *path);
