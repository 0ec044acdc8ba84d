/* The part of a source line that is shown with a place. */
#pragma once

#include "reports/sources.h"

typedef struct {
    Text before, marked, after;
    bool starts_late, ends_early; /* Whether the line goes on beyond the excerpt. */
} Excerpt;

/* Returns the place's first line. A long line, as in generated code, is cut around the place. */
Excerpt excerpt_of(Sources *sources, Place place);

/* Returns the three parts as one. */
Text excerpt_text(Excerpt excerpt);
