/* Compilation databases: compile_commands.json, and compile_flags.txt, which has one set of flags for all
 * files. */
#pragma once

#include "analyzer/project/unit.h"

#include <stdbool.h>

typedef struct Database Database;

/* Returns the path of the database in `root`, else of the newest in a folder just under it, or NULL. */
char *database_find(const char *root);

/* `path` is a database, or a folder that holds one. */
Database *database_load(const char *path, GError **error);
void database_free(Database *database);

const char *database_path(const Database *database);

/* Appends copies of the paths of the C entries below `folder`. */
void database_list_sources(const Database *database, const char *folder, GPtrArray *paths);

bool database_covers(const Database *database, const char *path);

/* Appends a unit for each entry of the file or, lacking one, a unit with the flags of the nearest entry. */
void database_add_units(const Database *database, const char *path, GPtrArray *units);
