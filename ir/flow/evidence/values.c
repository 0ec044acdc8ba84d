/* Evidence of bad values: a failed open's -1, and what was never written. */
#include "ir/flow/evidence/values.h"

Term *use_touches(Flow *flow, const Use *use) {
    bool may_be_empty = use->flags & USE_MAY_BE_EMPTY && use->size;
    return may_be_empty ? term_not(flow->terms, term_is_zero(flow->terms, use->size)) : flow->terms->yes;
}

Evidence value_confirm_exactly(Flow *flow, const Use *use, const Site *cause, Term *condition, Term *exact,
                               Trust trust) {
    TableKey key = cause_of_site(CAUSE_VALUE, cause ? cause : use->site);
    if (cause_is_claimed(flow, key))
        return (Evidence){0};
    Evidence evidence =
        evidence_confirm(flow, use, condition, term_and(flow->terms, exact, use_touches(flow, use)), trust);
    evidence.cause = cause;
    if (evidence.use)
        cause_claim(flow, key);
    return evidence;
}

Evidence evidence_of_failed_handle(Flow *flow, const Use *use) {
    if (!(use->pointer->traits & TERM_HAS_CONSTANT))
        return (Evidence){0};
    Cases cases;
    path_cases(flow->terms, use->state.path, use->pointer, &cases);
    Evidence evidence = {0};
    for (unsigned n = 0; n < cases.count && !evidence.use; n++) {
        const Term *base = term_base(cases.items[n].leaf);
        if (!term_is_constant(base) || term_signed(base) != -1)
            continue;
        bool is_failure = value_is_from_callee(base) && evidence_needs_failure(cases.items[n].guard);
        bool is_direct = cases.count == 1 && use->guard == flow->terms->yes;
        if (use->kind == USE_RELEASE ? is_direct : is_failure || (use->kind == USE_HANDLE && base->bits < 64))
            evidence = value_confirm(flow, use, base->site, cases.items[n].guard, TRUST_DERIVED);
    }
    return evidence;
}

Evidence evidence_of_undefined(Flow *flow, const Use *use, unsigned kind) {
    if (!use->value || !(use->value->traits & TERM_HAS_UNDEFINED) ||
        (use->kind == USE_ACCESS && !(use->flags & USE_READS)))
        return (Evidence){0};
    Cases cases;
    path_cases(flow->terms, use->state.path, use->value, &cases);
    Evidence evidence = {0};
    for (unsigned n = 0; n < cases.count && !evidence.use; n++) {
        const Term *leaf = cases.items[n].leaf;
        if (leaf->kind == TERM_UNDEFINED && leaf->value == kind &&
            (cases.count == 1 ||
             !(evidence_is_clouded(use, leaf->id) ||
               evidence_has_other_guards(use, leaf->id, cases.items[n].guard, MAX_OTHER_GUARDS))))
            evidence = value_confirm(flow, use, leaf->site, cases.items[n].guard, TRUST_DERIVED);
    }
    return evidence;
}
