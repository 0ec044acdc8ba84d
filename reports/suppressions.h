/* Comments that silence findings: `ssalint-ignore CHECK[, CHECK]: reason` and `ssalint-ignore-file`. */
#pragma once

#include "reports/report.h"

/* The rule of findings about the comments themselves. */
extern const Rule rule_unused_suppression;

/* Removes the findings that comments cover. In the covered files, adds a finding for each name in a comment
 * that is no check, or whose check ran and found nothing there. Call it once, before report_finish. */
void suppressions_apply(Report *report);

/* Returns the line, with its indentation and its line end, that silences `check` when it is inserted above
 * `line`. */
char *suppression_line(Sources *sources, const char *path, uint32_t line, const char *check);
