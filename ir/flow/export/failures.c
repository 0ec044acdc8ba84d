/* A failure that ends the run does not happen, as far as callers can tell. Either the function exits on it,
 * or it does not check it, which is its own defect. */
#include "ir/flow/evidence/evidence.h"
#include "ir/flow/export/exporter.h"

static void spend(Term *condition, bool is_positive) {
    if (!(condition->traits & TERM_ON_FAILURE))
        return;
    if (condition->kind == TERM_NOT) {
        spend(condition->a, !is_positive);
    } else if (condition->kind == TERM_AND) {
        spend(condition->a, is_positive);
        spend(condition->b, is_positive);
    } else if (is_positive && condition->kind == TERM_UNKNOWN) {
        condition->marks |= MARK_SPENT;
    }
}

static void spend_at(Flow *flow, const Use *use) {
    Cases cases;
    path_cases(flow->terms, use->state.path, use->pointer, &cases);
    for (unsigned n = 0; n < cases.count; n++) {
        Case arm = cases.items[n];
        const Term *null = term_base(arm.leaf);
        if (term_equals(null, 0) && null->site && use_trips_over(use, null) &&
            evidence_needs_failure_of(arm.guard, null->site) &&
            !evidence_refutes(flow, use, term_and(flow->terms, arm.guard, use->guard)))
            spend(arm.guard, true);
    }
}

/* The condition under which the call that has failed has asked for any bytes. */
static Term *asks_for_bytes(Flow *flow, const Term *failure) {
    for (uint32_t n = flow->objects.count; failure->site && n-- > 0;) {
        const Object *object = flow->objects.items[n];
        if (object->kind == OBJECT_FRESH && object->size &&
            object->site->value.index == failure->site->value.index)
            return term_not(flow->terms, term_is_zero(flow->terms, object->size));
    }
    return flow->terms->yes;
}

/* The failure is tested at once, and no return is left for it, unless nothing was asked for. */
static bool is_fatal(Exporter *exporter, const Branch *branch) {
    Flow *flow = exporter->flow;
    Terms *terms = flow->terms;
    Term *failure = term_atom(branch->condition);
    if (failure->kind != TERM_UNKNOWN || !(failure->traits & TERM_ON_FAILURE) ||
        branch->path->id > failure->id)
        return false;
    Term *is_tested = path_relative(terms, branch->path, flow->exit.path);
    Term *matters = term_and(terms, is_tested, asks_for_bytes(flow, failure));
    return matters != terms->yes &&
           evidence_refutes(flow, &exporter->exit, term_and(terms, matters, failure));
}

void export_spend_failures(Exporter *exporter) {
    Flow *flow = exporter->flow;
    for (uint32_t n = 0; n < flow->branches.count && flow->exit.path; n++)
        if (is_fatal(exporter, &flow->branches.items[n]))
            spend(term_atom(flow->branches.items[n].condition), true);
    const unsigned traits = TERM_HAS_CONSTANT | TERM_ON_FAILURE;
    for (uint32_t n = 0; n < flow->uses.count; n++) {
        const Use *use = &flow->uses.items[n];
        if ((use->kind == USE_ACCESS || use->kind == USE_PASS) && (use->pointer->traits & traits) == traits)
            spend_at(flow, use);
    }
}
