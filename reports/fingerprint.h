/* What identifies a finding while the code around it changes. */
#pragma once

#include "reports/report.h"

/* Returns the finding's line in one fixed layout, with no comments or braces, followed by the names that its
 * message quotes. The rest of the message is left out: it can hold line numbers, and can be reworded. */
char *fingerprint_code(Sources *sources, const Finding *finding);

/* Returns a short hash of the lines of code before and after the finding, which tells equal lines apart. */
char *fingerprint_context(Sources *sources, const Finding *finding);

/* Returns a hash of `identity` and its number among the equal ones that `counts` has seen. */
char *fingerprint_next(GHashTable *counts, const char *identity);
GHashTable *fingerprint_counts_new(void);

/* Gives each of the sorted findings a fingerprint that is unique in the report and holds no line number. */
void fingerprint_findings(Report *report);
