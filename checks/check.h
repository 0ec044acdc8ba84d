/* What a check is, and what it is given. A check says when to look and what to tell the user; walking, path
 * feasibility, summaries and rendering are shared. */
#pragma once

#include "checks/analysis.h"
#include "ir/facts/facts.h"

typedef struct Check Check;

typedef struct {
    const Check *check; /* The one that is running. */
    const IrFunc *func;
    const IrAnalysis *analysis;
    ProgramView *view;
    AnalysisResult *result;
} CheckContext;

struct Check {
    Rule rule;
    void (*visit_function)(CheckContext *cx);
    void (*visit_value[IR_OP_COUNT])(CheckContext *cx, IrValueId value); /* In reachable blocks. */
};

/* Reports a finding that needs no path. */
Finding *check_report_at(CheckContext *cx, IrSpan span, const char *format, ...) G_GNUC_PRINTF(3, 4);

/* Adds a step in this function to a finding. */
void check_note_at(const CheckContext *cx, Finding *finding, IrSpan span, const char *format, ...)
    G_GNUC_PRINTF(4, 5);
