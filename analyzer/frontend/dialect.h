/* Asks clang what a set of flags means: the target's sizes, and the rules of the language that they
 * select. */
#pragma once

#include "analyzer/frontend/parse.h"

/* Fills in `parse->dialect`. `known` keeps the answers from one file to the next. False if clang rejects the
 * flags. */
bool dialect_find(GHashTable *known, Parse *parse);

GHashTable *dialect_table_new(void);
