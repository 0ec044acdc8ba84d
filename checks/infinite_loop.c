/* infinite-loop: a loop waits for an end that cannot come. */
#include "checks/check.h"
#include "ir/core/spelling.h"
#include "ir/facts/endless.h"

static void report(CheckContext *cx, IrEndlessLoop loop) {
    if (loop.kind == IR_LOOP_STALLS) {
        check_report_at(
            cx, ir_value(cx->func, loop.culprit)->span,
            "the loop never ends once it gets here, since the next iteration starts with nothing changed");
        return;
    }
    IrSpan span = ir_value(cx->func, loop.branch)->span;
    const char *test = ir_spelling(cx->func, ir_operand(cx->func, loop.branch, 0));
    g_autofree char *name = test ? g_strdup_printf("'%s'", test) : g_strdup("its test");
    if (loop.kind == IR_LOOP_COUNTS_AWAY)
        check_report_at(cx, span, "the loop never ends, since '%s' moves away from the bound in %s",
                        ir_spelling(cx->func, loop.culprit), name);
    else if (loop.kind == IR_LOOP_TEST_INVARIANT)
        check_report_at(cx, span, "the loop never ends once it repeats, since nothing in it changes %s",
                        name);
    else
        check_report_at(cx, span, "the loop never ends, since %s always goes the same way", name);
}

static void visit_function(CheckContext *cx) {
    for (uint32_t i = 0; i < cx->analysis->cfg->loops.count; i++) {
        IrEndlessLoop loop = ir_judge_loop(cx->analysis, cx->analysis->cfg->loops.items[i]);
        if (loop.kind != IR_LOOP_MAY_END)
            report(cx, loop);
    }
}

const Check check_infinite_loop = {
    .rule =
        {
            .id = "infinite-loop",
            .cwe = {835},
            .severity = SEVERITY_ERROR,
            .summary = "A loop's exit test can never succeed, and it has no other way out.",
            .rationale = "The loop forgets to advance, steps the wrong variable or the wrong way, skips its "
                         "step with a continue, "
                         "or counts in a type too narrow for its bound. A loop with no exit test, such as "
                         "while (1), is not reported.",
            .bad = "int ready(int slot);\n\nvoid poll_all(int count) {\n    int slot = 0;\n    while (slot < "
                   "count)\n        ready(slot);\n}\n",
            .good = "int ready(int slot);\n\nvoid poll_all(int count) {\n    int slot = 0;\n    while (slot "
                    "< count)\n        ready(slot++);\n}\n",
        },
    .visit_function = visit_function,
};
