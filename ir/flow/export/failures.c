/* A failure that a function does not check is its own defect, and ends the run; so to callers it does not
 * happen. */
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
        if (term_equals(null, 0) && null->site && evidence_needs_failure_of(arm.guard, null->site) &&
            !evidence_refutes(flow, use, term_and(flow->terms, arm.guard, use->guard)))
            spend(arm.guard, true);
    }
}

void export_spend_failures(Flow *flow) {
    const unsigned traits = TERM_HAS_CONSTANT | TERM_ON_FAILURE;
    for (uint32_t n = 0; n < flow->uses.count; n++) {
        const Use *use = &flow->uses.items[n];
        if (use->kind == USE_ACCESS && (use->pointer->traits & traits) == traits)
            spend_at(flow, use);
    }
}
