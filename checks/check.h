/* What a check is, and what it is given. A check says when to look and what to tell the user; walking, path
 * feasibility, summaries and rendering are shared. */
#pragma once

#include "checks/analysis.h"
#include "ir/flow/evidence/evidence.h"
#include "ir/flow/evidence/words.h"
#include "ir/flow/export/needs.h"

typedef struct Check Check;

typedef struct {
    const Check *check; /* The one that is running. */
    const IrFunc *func;
    const IrAnalysis *analysis;
    Flow *flow;
    ProgramView *view;
    AnalysisResult *result;
    Exporter *needs;
} CheckContext;

struct Check {
    Rule rule;
    void (*visit_function)(CheckContext *cx);
    void (*visit_value[IR_OP_COUNT])(CheckContext *cx, IrValueId value); /* In reachable blocks. */
    void (*visit_use[USE_KIND_COUNT])(CheckContext *cx, const Use *use);
};

/* Reports a finding that needs no path. */
Finding *check_report_at(CheckContext *cx, IrSpan span, const char *format, ...) G_GNUC_PRINTF(3, 4);

/* Adds a step in this function to a finding. */
void check_note_at(const CheckContext *cx, Finding *finding, IrSpan span, const char *format, ...)
    G_GNUC_PRINTF(4, 5);

/* witness.c: reports a finding at the evidence's use, or at `site`, with the steps that lead there. `cause`
 * is what happens at the evidence's cause, and may be NULL. */
Finding *check_report(CheckContext *cx, const Evidence *evidence, const char *cause, const char *format, ...)
    G_GNUC_PRINTF(4, 5);
Finding *check_report_site(CheckContext *cx, const Evidence *evidence, const Site *site, const char *cause,
                           const char *message);

/* votes.c */
void check_cast_votes(const CheckContext *cx);
void check_set_quorum(const CheckContext *cx, const Evidence *evidence, Claim *claim);

/* phrases.c: parts of messages, in the function's arena. */
#define check_text(cx, ...) arena_printf((cx)->func->arena, __VA_ARGS__)

/* The text in quotes, or the fallback if there is none. */
const char *check_quote(const CheckContext *cx, const char *text, const char *fallback);
const char *check_subject(const CheckContext *cx, const Use *use, const char *fallback);

/* The subject without its offset, for what is wrong with the pointer itself. */
const char *check_pointer(const CheckContext *cx, const Use *use, const char *fallback);

/* What the use does with its subject: "read", "passed to 'strlen'". */
const char *check_action(const CheckContext *cx, const Use *use);

/* " in 'callee'" if the use is in one, else nothing. */
const char *check_inside(const CheckContext *cx, const Use *use);

/* "is" or "can be". */
const char *check_is(const Evidence *evidence);

/* Where a number comes from: an assignment, a call or a test. */
const char *check_origin(const CheckContext *cx, const Evidence *evidence);

/* leak.c: reports the lost resources of one sort. */
void check_leaks(CheckContext *cx, bool is_memory);
