/* Tells the run that the evidence found: its cause, the few branches that matter, and the steps inside
 * callees. */
#include "checks/check.h"
#include "ir/core/spelling.h"

#include <inttypes.h>
#include <string.h>

enum { MAX_BRANCHES = 5, MAX_BRANCHES_SEARCHED = 400, MAX_LEADING_BRANCHES = 2 };

typedef struct {
    CheckContext *cx;
    const Evidence *evidence;
    Finding *finding;
    const Branch *branches[MAX_BRANCHES]; /* The last one first. */
    unsigned count;
} Witness;

static IrSpan span_of(const Witness *witness, const Site *site) {
    return ir_value(witness->cx->func, site->value)->span;
}

static void add_callee_steps(const Witness *witness, const Site *site, const char *last) {
    unsigned depth = 1;
    for (SummaryIndex index = site->index; index; depth++) {
        const SummarySite *step = summary_site(site->summary, index);
        IrSpan span;
        const char *path = program_locate(witness->cx->view, step->spot, &span);
        index = step->inner;
        const char *callee =
            check_quote(witness->cx, summary_text(site->summary, step->callee), "a function");
        if (path)
            finding_add_step(witness->finding,
                             (Place){path, span.line, span.column, span.end_line, span.end_column}, depth,
                             index ? check_text(witness->cx, "%s is called here", callee) : last);
    }
}

static void add_cause(const Witness *witness, const char *text) {
    const Site *cause = witness->evidence->cause;
    if (!cause || !text || span_of(witness, cause).line == 0)
        return;
    check_note_at(witness->cx, witness->finding, span_of(witness, cause), "%s",
                  cause->index ? check_text(witness->cx, "'%s' is called here", cause->callee->symbol->name)
                               : text);
    add_callee_steps(witness, cause, text);
}

static void visit_atoms(Term *condition, uint32_t visit) {
    if (condition->visit == visit)
        return;
    condition->visit = visit;
    if (condition->kind == TERM_NOT || condition->kind == TERM_AND)
        visit_atoms(condition->a, visit);
    if (condition->kind == TERM_AND)
        visit_atoms(condition->b, visit);
}

static bool comes_before(const Witness *witness, const Site *first, const Site *second) {
    const IrFunc *func = witness->cx->func;
    const IrCfgNode *nodes = witness->cx->analysis->cfg->nodes;
    return second && nodes[ir_value(func, first->value)->block.index].position <
                         nodes[ir_value(func, second->value)->block.index].position;
}

static bool is_told(const Witness *witness, const Branch *branch) {
    for (unsigned n = 0; n < witness->count; n++)
        if (memcmp(&ir_value(witness->cx->func, witness->branches[n]->site->value)->span,
                   &ir_value(witness->cx->func, branch->site->value)->span, sizeof(IrSpan)) == 0)
            return true;
    return false;
}

/* A branch matters if the defect depends on it, or if it is among the last that lead from the cause to the
 * use. */
static void choose_branches(Witness *witness) {
    Flow *flow = witness->cx->flow;
    const Evidence *evidence = witness->evidence;
    const Use *use = evidence->use;
    uint32_t visit = terms_new_visit(flow->terms);
    visit_atoms(evidence->condition, visit);
    unsigned leading = 0;
    for (uint32_t n = use->branch_count;
         n-- > start_of_last(MAX_BRANCHES_SEARCHED, use->branch_count) && witness->count < MAX_BRANCHES;) {
        const Branch *branch = &flow->branches.items[n];
        bool is_switch = branch->condition->bits > 1,
             is_shared = branch->condition->symbols & evidence->condition->symbols;
        bool is_on_path = is_switch ? branch->condition->symbols & use->state.path->literal->symbols
                                    : path_knows(use->state.path, branch->condition) != IR_SOMETIMES;
        bool is_needed = term_atom(branch->condition)->visit == visit ||
                         (is_shared && (is_switch || (is_on_path && evidence->needs_values)));
        bool leads = is_on_path && leading < MAX_LEADING_BRANCHES &&
                     !comes_before(witness, branch->site, evidence->cause) &&
                     (evidence->cause || use->kind == USE_EXIT);
        if ((is_needed || leads) && !is_told(witness, branch) && evidence_takes(flow, branch->path)) {
            witness->branches[witness->count++] = branch;
            leading += !is_needed;
        }
    }
}

static const char *describe_test(CheckContext *cx, const Witness *witness, const Branch *branch,
                                 IrValueId condition) {
    const IrValue *test = ir_value(cx->func, condition);
    IrTruth known = path_knows(witness->evidence->use->state.path, branch->condition);
    bool holds =
        known == IR_SOMETIMES ? solver_value(cx->flow->solver, branch->condition) : known == IR_ALWAYS;
    const char *operand =
        ir_compares_integers(test->op) ? ir_spelling(cx->func, ir_operand(cx->func, condition, 0)) : NULL;
    const char *text = ir_spelling(cx->func, condition);
    if (test->flags & IR_MACRO || !text)
        return check_text(cx, "when this condition is %s", holds ? "true" : "false");
    if (operand && test->flags & IR_IMPLICIT)
        return check_text(cx, "when '%s' is %s%s", operand, holds == (test->op == IR_NE) ? "not " : "",
                          ir_value(cx->func, ir_operand(cx->func, condition, 0))->type == IR_POINTER ? "null"
                                                                                                     : "0");
    if (operand && branch->operand && witness->evidence->needs_values &&
        branch->operand->symbols & witness->evidence->condition->symbols)
        return check_text(cx, "'%s' is %s when '%s' is %" PRId64, text, holds ? "true" : "false", operand,
                          evidence_value(cx->flow, branch->operand));
    return check_text(cx, "when '%s' is %s", text, holds ? "true" : "false");
}

static void add_branch(const Witness *witness, const Branch *branch) {
    CheckContext *cx = witness->cx;
    IrValueId condition = ir_operand(cx->func, branch->site->value, 0);
    IrSpan span = ir_value(cx->func, condition)->span;
    if (span.line == 0 || ir_value(cx->func, branch->site->value)->flags & IR_SYNTHETIC)
        return;
    if (branch->condition->bits == 1)
        check_note_at(cx, witness->finding, span, "%s", describe_test(cx, witness, branch, condition));
    else
        check_note_at(cx, witness->finding, span, "when %s is %" PRId64,
                      check_quote(cx, ir_spelling(cx->func, condition), "this value"),
                      evidence_value(cx->flow, branch->condition));
}

/* A failure inside a callee shows in no branch of this function. */
static void add_failure(const Witness *witness) {
    const Evidence *evidence = witness->evidence;
    const Site *site = evidence_failure(witness->cx->flow, evidence);
    if (!site || !site->callee || (evidence->cause && evidence->cause->value.index == site->value.index))
        return;
    const char *function = site_function(site);
    check_note_at(witness->cx, witness->finding, span_of(witness, site), "when %s fails%s",
                  check_quote(witness->cx, function, "a call"),
                  site->index ? check_text(witness->cx, " in '%s'", site->callee->symbol->name) : "");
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
    Witness witness = {cx, evidence, .count = 0};
    witness.finding = check_report_at(cx, span_of(&witness, site), "%s", message);
    choose_branches(&witness);
    while (witness.count > 0 &&
           comes_before(&witness, witness.branches[witness.count - 1]->site, evidence->cause))
        add_branch(&witness, witness.branches[--witness.count]);
    add_cause(&witness, cause);
    while (witness.count > 0)
        add_branch(&witness, witness.branches[--witness.count]);
    add_failure(&witness);
    add_callee_steps(&witness, site, describe_use(evidence->use));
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
