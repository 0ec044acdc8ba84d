/* Evidence about the pointer arguments that a function tests for null. */
#include "ir/flow/evidence/evidence.h"

bool evidence_may_pass_null(Flow *flow, const OptionalArgument *argument) {
    if (path_knows(argument->path, term_is_zero(flow->terms, argument->pointer)) == IR_NEVER)
        return false;
    Cases cases;
    path_cases(flow->terms, argument->path, argument->pointer, &cases);
    for (unsigned n = 0; n < cases.count; n++) {
        const Term *leaf = cases.items[n].leaf;
        if (term_equals(leaf, 0) || leaf->kind == TERM_INPUT ||
            table_get(&flow->null_tests, (TableKey){.first = leaf}))
            return true;
    }
    return false;
}

int evidence_null_argument(Flow *flow, const Evidence *evidence) {
    const Use *use = evidence->use;
    for (unsigned n = 0; n < MAX_OPTIONAL_ARGUMENTS; n++) {
        Term *argument = flow_optional_argument(flow, n);
        if (!argument || (use->kind != USE_EXIT && use->pointer && term_base(use->pointer) == argument))
            continue;
        Term *is_given = term_not(flow->terms, term_is_zero(flow->terms, argument));
        if (evidence_refutes(flow, use, term_and(flow->terms, evidence->condition, is_given)))
            return (int)n;
    }
    return -1;
}
