/* Evidence of bad values: a failed open's -1, and what was never written. */
#include "ir/flow/evidence/values.h"

#include "ir/flow/walk/memory.h"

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

/* Code that tests a status for being negative knows that it is never positive. */
static Term *statuses_are_usual(Flow *flow, const Use *use, const Term *guard) {
    Terms *terms = flow->terms;
    Term *condition = terms->yes;
    for (uint32_t n = use->test_count; n-- > start_of_last(MAX_TESTS_SEARCHED, use->test_count);) {
        const Test *test = &flow->tests.items[n];
        if (test->op == IR_SLT && term_equals(test->right, 0) && test->left->kind == TERM_UNKNOWN &&
            !(test->left->traits & TERM_ON_LIBRARY) && test->left->symbols & guard->symbols)
            condition = term_and(terms, condition, term_compare(terms, IR_SLE, test->left, test->right));
    }
    return condition;
}

/* Which elements a loop has written by the time that it ends is followed only if it has one store for them.
 */
static bool is_filled_by_loop(Flow *flow, const Use *use, const Term *guard) {
    bool is_element = use->kind == USE_ACCESS && use->pointer->kind != TERM_CHOICE;
    const Object *array =
        is_element && guard->traits & TERM_ON_COUNTER ? flow_object(flow, use->pointer) : NULL;
    bool varies = false;
    bool has_several = false;
    const Site *first = NULL;
    for (uint32_t n = 0; array && n < array->writes.count; n++) {
        const Write *write = array->writes.items[n];
        if (write->kind != WRITE_VALUE)
            continue;
        first = first ? first : write->site;
        varies |= write->is_varying;
        has_several |= write->site->value.index != first->value.index;
    }
    return varies && has_several;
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
            !is_filled_by_loop(flow, use, cases.items[n].guard) &&
            (cases.count == 1 ||
             !(evidence_is_clouded(use, leaf->id) ||
               evidence_has_other_guards(use, leaf->id, cases.items[n].guard, MAX_OTHER_GUARDS))))
            evidence = value_confirm_exactly(flow, use, leaf->site, cases.items[n].guard,
                                             statuses_are_usual(flow, use, cases.items[n].guard),
                                             TRUST_DERIVED | TRUST_NO_MODE);
    }
    return evidence;
}
