/* Sets of paths, written as in .gitignore. `*`, `?` and `[a-z]` stay within one component, and `**` spans any
 * number. A pattern with no inner slash matches at any depth, and one that matches a folder covers all below
 * it. */
#pragma once

#include <glib.h>
#include <stdbool.h>

typedef struct Patterns Patterns;

Patterns *patterns_new(void);
void patterns_free(Patterns *patterns);

/* A relative pattern starts from the absolute folder `base`. */
void patterns_add(Patterns *patterns, const char *pattern, const char *base);

/* `path` is absolute. */
bool patterns_match(const Patterns *patterns, const char *path);
