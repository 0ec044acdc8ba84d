/* A set of known findings, which outlives moved and re-indented code. */
#pragma once

#include "reports/report.h"

typedef struct Baseline Baseline;

Baseline *baseline_new(void);
void baseline_free(Baseline *baseline);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Baseline, baseline_free)

/* Returns NULL and sets `error` if the text is not a baseline of this version. The message names no file. */
Baseline *baseline_parse(Text text, GError **error);

/* Appends the baseline's file, which is the same for the same entries. */
void baseline_print(GString *out, const Baseline *baseline);

/* Adds the findings of a finished report, and forgets the entries that it shows to be mended and those of
 * files that are gone. Paths count from the report's root, so the report may be of another checkout. */
void baseline_update(Baseline *baseline, const Report *report);

/* Removes the known findings from a finished report. Each entry accounts for one finding. */
void baseline_apply(const Baseline *baseline, Report *report);

/* Removes the findings that either baseline knows, and returns how many of them `first` knows. Applied one
 * after the other, two entries for one defect would also hide a copy of it. */
unsigned baseline_apply_both(const Baseline *first, const Baseline *second, Report *report);
