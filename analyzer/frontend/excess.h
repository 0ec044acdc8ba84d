/* Finds, in one pass over a file's text, what would stall the parser or overflow its stack. */
#pragma once

#include "analyzer/frontend/ast/text.h"
#include "ir/core/arena.h"

typedef struct {
    const char *message; /* Names the limit; NULL if the text is within all. */
    const char *at;
} Excess;

Excess find_excess(Text text, Arena *arena);
