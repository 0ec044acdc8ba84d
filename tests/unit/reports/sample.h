/* Small reports on made-up source, for the tests of reports/. */
#pragma once

#include "reports/formats.h"

#include <criterion/criterion.h>
#include <string.h>

#define SAMPLE_ROOT "/project"

/* Returns a report with the rules "leak" and "crash". */
Report *sample_report(void);

/* Gives the file, named from the root, its text, and adds a finding on each `leak(...)` and `crash(...)` in
 * it. A finding's function is the last word that started a line. Returns the file's path. */
const char *sample_file(Report *report, const char *name, const char *text);

/* Finishes the report, and returns its findings as "NAME:LINE CHECK", separated by commas. */
char *sample_findings(Report *report);

/* Finishes the report, and returns it in a format. */
char *sample_format(Report *report, const char *format);

#define ASSERT_CONTAINS(text, part) cr_assert(strstr(text, part), "%s\nis not in\n%s", part, text)
