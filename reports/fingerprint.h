/* What identifies a finding while the code around it changes. */
#pragma once

#include "reports/report.h"

/* Returns the finding's line without its spaces and comments, followed by the names that the message quotes.
 */
char *fingerprint_code(Sources *sources, const Finding *finding);

/* Gives each of the sorted findings a fingerprint that is unique in the report and holds no line number. */
void fingerprint_findings(Report *report);
