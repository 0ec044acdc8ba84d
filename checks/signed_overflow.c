/* signed-overflow: signed arithmetic has a result that its type cannot hold. */
#include "checks/check.h"

#include <inttypes.h>

static void visit_arithmetic(CheckContext *cx, const Use *use) {
    if (!(use->flags & USE_SIGNED) || use->op == IR_UDIV || use->op == IR_UREM)
        return;
    Goal goal = {.op = use->op, use->left, use->right};
    if (use->op == IR_NEG)
        goal = (Goal){.op = IR_SUB, term_constant(cx->flow->terms, use->left->bits, 0), use->left};
    Evidence overflow = evidence_of_goal(cx->flow, use, goal, cx->flow->terms->yes);
    if (!overflow.use)
        return;
    static const char signs[IR_OP_COUNT] = {
        [IR_ADD] = '+', [IR_SUB] = '-', [IR_MUL] = '*', [IR_SDIV] = '/', [IR_SREM] = '%'};
    bool is_spelled = use->kind == USE_ARITHMETIC && !use->site->callee;
    check_report(cx, &overflow, check_origin(cx, &overflow),
                 "%s%s %s: %" PRId64 " %c %" PRId64 " does not fit in %u bits",
                 is_spelled ? check_subject(cx, use, "the arithmetic") : "the arithmetic",
                 check_inside(cx, use), overflow.is_certain ? "overflows" : "can overflow",
                 evidence_value(cx->flow, goal.left), signs[goal.op], evidence_value(cx->flow, goal.right),
                 use->left->bits);
}

const Check check_signed_overflow = {
    .rule =
        {
            .id = "signed-overflow",
            .cwe = {190},
            .severity = SEVERITY_ERROR,
            .summary = "Signed arithmetic leaves its type's range.",
            .rationale =
                "The behavior is undefined (C17 6.5), and compilers rely on it not happening. Nothing is "
                "reported under -fwrapv or -fno-strict-overflow, nor for operands that nothing constrains.",
            .bad = "long long microseconds(int seconds) {\n"
                   "    if (seconds < 0 || seconds > 3600)\n"
                   "        return -1;\n"
                   "    return seconds * 1000000;\n"
                   "}\n",
            .good = "long long microseconds(int seconds) {\n"
                    "    if (seconds < 0 || seconds > 3600)\n"
                    "        return -1;\n"
                    "    return seconds * 1000000LL;\n"
                    "}\n",
        },
    .visit_use = {[USE_ARITHMETIC] = visit_arithmetic, [USE_DIVIDE] = visit_arithmetic},
};
