/* A project: its root, its configuration, its sources, and the flags of each. */
#pragma once

#include "analyzer/project/config.h"
#include "analyzer/project/database.h"
#include "analyzer/project/includes.h"

/* What the command line adds. Lists end with NULL, any field may be NULL, and paths start from the working
 * folder. */
typedef struct {
    const char *folder; /* Where the search for the root starts, if not in the working folder. */
    const char *build_folder;
    const char *const *flags;
    const char *const *excluded;
} ProjectOptions;

typedef struct {
    char *root;
    Config *config;
    Database *database; /* Or NULL. */
    Scans *scans;
    GHashTable *trees; /* A folder to its Tree: the root's, and those of sources outside it. */
} Project;

/* Returns the nearest folder from the absolute `folder` upward that has .ssalint.yaml or .git, or NULL. */
char *project_find_root(const char *folder);

Project *project_open(const ProjectOptions *options, GError **error);
void project_free(Project *project);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Project, project_free)

/* Appends the sources below an absolute folder: the database's C entries there, or else all .c files. With no
 * folder, appends those of the whole project. */
void project_list_sources(Project *project, const char *folder, GPtrArray *paths);

/* Returns the sources of the whole project, and those of the absolute paths `named` that are no headers. */
GPtrArray *project_sources_around(Project *project, const GPtrArray *named);

/* Appends a Unit for each different way in which the file at the absolute `path` is compiled. */
void project_add_units(Project *project, const char *path, GPtrArray *units);

/* Returns the first of them. */
Unit *project_first_unit(Project *project, const char *path);

/* The tree in which to look for the headers of the file at `path`. */
Tree *project_tree(Project *project, const char *path);

bool project_excludes(const Project *project, const char *path);
