/* Tells the run that the evidence found: its cause, the few branches that matter, and the steps inside
 * callees. */
#include "checks/witness.h"

#include "ir/core/spelling.h"
#include "ir/facts/source.h"
#include "ir/flow/walk/memory.h"

#include <inttypes.h>
#include <string.h>

typedef struct {
    CheckContext *cx;
    const Evidence *evidence;
    Finding *finding;
    Turns turns;      /* Those that are still to be told. */
    const Site *last; /* Of the step before. */
} Witness;

static IrSpan span_of(const Witness *witness, const Site *site) {
    return ir_value(witness->cx->func, site->value)->span;
}

static bool goes_back(const Witness *witness, const Site *site) {
    return witness->last && witness_comes_before(witness->cx, site, witness->last) &&
           witness_shares_loop(witness->cx, site, witness->last);
}

static void add_step(Witness *witness, const Site *site, IrSpan span, const char *text) {
    check_note_at(witness->cx, witness->finding, span, "%s%s",
                  goes_back(witness, site) ? "in a later iteration, " : "", text);
    witness->last = site;
}

/* With `is_brief`, it stops in the first callee. */
static void add_callee_steps(const Witness *witness, const Site *site, const char *last, bool is_brief) {
    CheckContext *cx = witness->cx;
    unsigned depth = 1;
    for (SummaryIndex index = site->index; index; depth++) {
        const SummarySite *step = summary_site(site->summary, index);
        const char *callee = check_quote(cx, summary_text(site->summary, step->callee), "a function");
        const char *text = last;
        if (step->inner)
            text = is_brief ? check_text(cx, "%s, in %s", last, callee)
                            : check_text(cx, "%s is called here", callee);
        IrSpan span;
        const char *path = program_locate(cx->view, step->spot, &span);
        if (path)
            finding_add_step(witness->finding,
                             (Place){path, span.line, span.column, span.end_line, span.end_column}, depth,
                             text);
        index = is_brief ? 0 : step->inner;
    }
}

/* Such as the tables behind isspace, or the bits of a tag, which a macro's users never see. */
static bool is_cryptic(const char *text) {
    const char *reserved = strstr(text, "__");
    return (reserved && (reserved == text || !g_ascii_isalnum(reserved[-1]))) || strstr(text, " & ");
}

static const char *describe_test(const CheckContext *cx, const Turn *turn, IrValueId condition) {
    const IrValue *test = ir_value(cx->func, condition);
    bool holds = turn->successor == 0;
    const char *truth = holds ? "true" : "false";
    const char *operand =
        ir_compares_integers(test->op) ? ir_spelling(cx->func, ir_operand(cx->func, condition, 0)) : NULL;
    const char *text = ir_spelling(cx->func, condition);
    const char *where = test->flags & IR_MACRO ? " in this macro" : "";
    if (!text || (*where && is_cryptic(text)))
        return check_text(cx, "when %s is %s", *where ? "a test in this macro" : "this condition", truth);
    if (operand && test->flags & IR_IMPLICIT)
        return check_text(
            cx, "when '%s' is %s%s%s", operand, holds == (test->op == IR_NE) ? "not " : "",
            ir_value(cx->func, ir_operand(cx->func, condition, 0))->type == IR_POINTER ? "null" : "0", where);
    if (operand && turn->branch->operand && turn->is_about_number)
        return check_text(cx, "'%s' is %s%s when '%s' is %" PRId64, text, truth, where, operand,
                          evidence_value(cx->flow, turn->branch->operand));
    return check_text(cx, "when '%s' is %s%s", text, truth, where);
}

/* The source has names for its cases, so their place says more than their number. */
static const char *describe_case(const CheckContext *cx, const Turn *turn, IrValueId selector) {
    const char *subject = check_quote(cx, ir_spelling(cx->func, selector), "this value");
    if (turn->successor == 0)
        return check_text(cx, "when %s matches no case", subject);
    IrBlockId block = ir_value(cx->func, turn->branch->site->value)->block;
    const IrValueList *arm =
        &ir_block(cx->func, ir_block(cx->func, block)->successors.items[turn->successor])->values;
    const char *text =
        check_text(cx, "when %s is %" PRId64, subject, evidence_value(cx->flow, turn->branch->condition));
    for (uint32_t n = 0; n < arm->count; n++) {
        IrSpan span = ir_value(cx->func, arm->items[n])->span;
        if (span.line > ir_value(cx->func, selector)->span.line)
            return check_text(cx, "%s, which leads to line %" PRIu32, text, span.line);
    }
    return text;
}

static void add_turn(Witness *witness, const Turn *turn) {
    CheckContext *cx = witness->cx;
    const Site *site = turn->branch->site;
    IrValueId condition = ir_operand(cx->func, site->value, 0);
    IrSpan span = ir_value(cx->func, condition)->span;
    if (span.line != 0 && !(ir_value(cx->func, site->value)->flags & IR_SYNTHETIC))
        add_step(witness, site, span,
                 (turn->branch->condition->bits == 1 ? describe_test : describe_case)(cx, turn, condition));
}

/* With no site, it adds all that are left. */
static void add_turns_before(Witness *witness, const Site *site) {
    Turns *turns = &witness->turns;
    while (turns->count > 0 &&
           (!site || witness_comes_before(witness->cx, turns->items[turns->count - 1].branch->site, site)))
        add_turn(witness, &turns->items[--turns->count]);
}

/* How a wrapper gets the memory that leaks is of no interest. */
static void add_cause(Witness *witness, const char *text) {
    const Evidence *evidence = witness->evidence;
    const Site *cause = evidence->cause;
    if (!cause || !text || span_of(witness, cause).line == 0)
        return;
    add_turns_before(witness, cause);
    add_step(witness, cause, span_of(witness, cause),
             cause->index ? check_text(witness->cx, "'%s' is called here", cause->callee->symbol->name)
                          : text);
    add_callee_steps(witness, cause, text,
                     evidence->use->kind == USE_EXIT && evidence->object &&
                         evidence->object->kind == OBJECT_FRESH);
}

/* What a call does in the run shows in no branch of this function. */
typedef struct {
    const Site *site;
    const char *text;
} Outcome;

static bool is_in_turn(const Witness *witness, const Site *call) {
    const IrFunc *func = witness->cx->func;
    for (unsigned n = 0; n < witness->turns.count; n++) {
        IrValueId condition = ir_operand(func, witness->turns.items[n].branch->site->value, 0);
        if (ir_span_holds(ir_value(func, condition)->span, span_of(witness, call)))
            return true;
    }
    return false;
}

static Outcome find_failure(const Witness *witness) {
    CheckContext *cx = witness->cx;
    const Site *cause = witness->evidence->cause;
    const Site *site = evidence_failure(cx->flow, witness->evidence);
    if (!site || !site->callee || (cause && cause->value.index == site->value.index) ||
        (site->summary && site->summary->is_model && is_in_turn(witness, site)))
        return (Outcome){0};
    return (Outcome){site,
                     check_text(cx, "when %s fails%s", check_quote(cx, site_function(site), "a call"),
                                site->index ? check_text(cx, " in '%s'", site->callee->symbol->name) : "")};
}

/* A summary tells a conditional store as a choice between the new value and the old one. */
static bool keeps_bad_value(const Witness *witness, const Write *write) {
    Solver *solver = witness->cx->flow->solver;
    const Evidence *evidence = witness->evidence;
    if (!term_is(write->value, TERM_CHOICE))
        return !solver_value(solver, write->guard);
    const Term *value = write->value;
    while (value->kind == TERM_CHOICE)
        value = solver_value(solver, value->a) ? value->b : value->c;
    return value->site == evidence->cause || (evidence->object && value == evidence->object->term);
}

/* The last call after the cause that could have given the use's variable a good value, and does not. */
static Outcome find_omission(const Witness *witness) {
    CheckContext *cx = witness->cx;
    const Evidence *evidence = witness->evidence;
    bool may_be_good = evidence->cause && !evidence->is_certain && !evidence->needs_values;
    const Object *local = may_be_good ? use_variable(cx->flow, evidence->use) : NULL;
    for (uint32_t n = local ? local->writes.count : 0; n-- > 0;) {
        const Write *write = local->writes.items[n];
        if (write->site && write->site->callee && witness_comes_before(cx, evidence->cause, write->site) &&
            witness_comes_before(cx, write->site, evidence->use->site) &&
            witness_takes(cx->flow, evidence, write->path) && keeps_bad_value(witness, write))
            return (Outcome){write->site,
                             check_text(cx, "when '%s' does not set '%s'", write->site->callee->symbol->name,
                                        local->variable->name)};
    }
    return (Outcome){0};
}

static void add_outcome(Witness *witness, Outcome outcome) {
    if (!outcome.site)
        return;
    add_turns_before(witness, outcome.site);
    witness->last = NULL; /* Its iteration is not known. */
    add_step(witness, outcome.site, span_of(witness, outcome.site), outcome.text);
}

static const char *describe_use(const Use *use) {
    switch (use->kind) {
    case USE_ACCESS:
        return use->flags & USE_WRITES ? "the memory is written here" : "the memory is read here";
    case USE_RELEASE: return "it is released here";
    case USE_DIVIDE: return "the division is here";
    case USE_SHIFT: return "the shift is here";
    case USE_LOCK: return "it is locked here";
    case USE_UNLOCK: return "it is unlocked here";
    case USE_EXIT: return "the last reference goes here";
    default: return "it is used here";
    }
}

Finding *check_report_site(CheckContext *cx, const Evidence *evidence, const Site *site, const char *cause,
                           const char *message) {
    Witness witness = {cx, evidence, .turns = witness_turns(cx, evidence, site)};
    witness.finding = check_report_at(cx, span_of(&witness, site), "%s", message);
    Outcome outcome = find_failure(&witness);
    outcome = outcome.site ? outcome : find_omission(&witness);
    bool is_outcome_first = outcome.site && witness_comes_before(cx, outcome.site, evidence->cause);
    if (is_outcome_first)
        add_outcome(&witness, outcome);
    add_cause(&witness, cause);
    if (!is_outcome_first)
        add_outcome(&witness, outcome);
    add_turns_before(&witness, NULL);
    if (site == evidence->use->site && goes_back(&witness, site))
        add_step(&witness, site, span_of(&witness, site), "the run gets here");
    if (site != evidence->cause || evidence->use->kind != USE_EXIT)
        add_callee_steps(&witness, site, describe_use(evidence->use), false);
    check_set_quorum(cx, evidence, &g_array_index(cx->result->claims, Claim, cx->result->claims->len - 1));
    return witness.finding;
}

Finding *check_report(CheckContext *cx, const Evidence *evidence, const char *cause, const char *format,
                      ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *message = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    return check_report_site(cx, evidence, evidence->use->site, cause, message);
}
