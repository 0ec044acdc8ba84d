/* invalid-shift: a shift count is outside the width of what is shifted. */
#include "checks/check.h"

#include <inttypes.h>

static void visit_shift(CheckContext *cx, const Use *use) {
    Terms *terms = cx->flow->terms;
    Term *count = term_resize(terms, use->right, 64, true);
    Evidence bad = evidence_of_goal(
        cx->flow, use, (Goal){.op = IR_SGT, count, term_number(terms, use->left->bits - 1)}, terms->yes);
    if (!bad.use)
        bad = evidence_of_goal(cx->flow, use, (Goal){.op = IR_SGT, terms->zero, count}, terms->yes);
    if (bad.use)
        check_report(cx, &bad, check_origin(cx, &bad),
                     "the shift count %s%s %s %" PRId64 ", but the value has %u bits",
                     check_subject(cx, use, "here"), check_inside(cx, use), check_is(&bad),
                     evidence_value(cx->flow, count), use->left->bits);
}

const Check check_invalid_shift = {
    .rule =
        {
            .id = "invalid-shift",
            .cwe = {1335},
            .severity = SEVERITY_ERROR,
            .summary = "A shift count is negative, or not less than the width of the value.",
            .rationale = "The behavior is undefined (C17 6.5.7). On x86-64 the count is taken modulo the "
                         "width, so a shift by 32 often does nothing.",
            .bad = "#include <stdint.h>\n"
                   "\n"
                   "uint64_t bit(unsigned number) {\n"
                   "    return number < 64 ? 1U << number : 0;\n"
                   "}\n",
            .good = "#include <stdint.h>\n"
                    "\n"
                    "uint64_t bit(unsigned number) {\n"
                    "    return number < 64 ? UINT64_C(1) << number : 0;\n"
                    "}\n",
        },
    .visit_use = {[USE_SHIFT] = visit_shift},
};
