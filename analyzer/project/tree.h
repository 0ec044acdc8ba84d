/* The files below a folder. Hidden folders, links to folders and the scratch folders of build tools are left
 * out. */
#pragma once

#include <glib.h>
#include <stdbool.h>

typedef struct Tree Tree;

/* The folder is absolute, and is read when a question first needs it. */
Tree *tree_new(const char *folder);
void tree_free(Tree *tree);

const char *tree_folder(const Tree *tree);

/* Returns the absolute paths of the files that have this name, or NULL if there is none. */
const GPtrArray *tree_find(Tree *tree, const char *name);

/* Appends copies of the paths of the .c files to `paths`, and of the folders that cannot be read, so that
 * what they hide is not taken for clean. */
void tree_list_sources(Tree *tree, GPtrArray *paths);
