/* What the searches for bad values share. */
#pragma once

#include "ir/flow/evidence/evidence.h"

enum { MAX_OTHER_GUARDS = 1, MAX_TESTS_SEARCHED = 16 };

static inline bool value_is_from_callee(const Term *constant) {
    return constant->site && constant->site->callee;
}

/* The condition under which the use touches any byte. */
Term *use_touches(Flow *flow, const Use *use);

/* As evidence_confirm, for a value that comes from `cause`; it claims the cause. */
Evidence value_confirm_exactly(Flow *flow, const Use *use, const Site *cause, Term *condition, Term *exact,
                               Trust trust);

static inline Evidence value_confirm(Flow *flow, const Use *use, const Site *cause, Term *condition,
                                     Trust trust) {
    return value_confirm_exactly(flow, use, cause, condition, flow->terms->yes, trust);
}
