/* What the rest of the project changes about a document's diagnostics. It is carried from one lint of the
 * whole project over to the quick lints of the document alone, so that findings do not come and go with each
 * key. */
#pragma once

#include <cJSON.h>
#include <glib.h>

/* Zeroed, it changes nothing. */
typedef struct {
    GBytes *text; /* That the diagnostics are about. */
    cJSON *added, *refuted;
} Corrections;

/* Replaces the corrections by the difference between two arrays of diagnostics of `text`. */
void corrections_learn(Corrections *corrections, GBytes *text, const cJSON *alone, const cJSON *in_project);

/* Returns the diagnostics of `text` alone, corrected on the lines that have not been edited since. */
cJSON *corrections_apply(const Corrections *corrections, GBytes *text, const cJSON *alone);

void corrections_clear(Corrections *corrections);
