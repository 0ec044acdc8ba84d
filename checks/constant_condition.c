/* constant-condition: a test that the function's own text decides. */
#include "checks/check.h"
#include "ir/core/spelling.h"
#include "ir/facts/conditions.h"
#include "ir/facts/describe.h"

static const char *outcome(const CheckContext *cx, const IrFixedCondition *condition) {
    const IrValue *test = ir_value(cx->func, condition->test);
    if (test->type != IR_BOOL)
        return "the same, so the switch has one way to go";
    if (test->flags & IR_IMPLICIT && ir_value(cx->func, condition->subject)->type == IR_POINTER)
        return condition->truth ? "non-null" : "null";
    /* The source may well test it with a `!`, which leaves no trace. */
    if (test->flags & IR_IMPLICIT && test->op == IR_NE &&
        ir_value(cx->func, condition->subject)->type != IR_BOOL)
        return condition->truth ? "non-zero" : "zero";
    return condition->truth ? "true" : "false";
}

static void explain(const CheckContext *cx, Finding *finding, const IrFixedCondition *condition) {
    const IrValue *cause = ir_value(cx->func, condition->cause);
    IrSpan span = ir_value(cx->func, condition->cause.index ? condition->cause : condition->subject)->span;
    IrRange range =
        ir_range_at(cx->analysis->facts, condition->subject, ir_value(cx->func, condition->test)->block);
    const char *subject = ir_spelling(cx->func, condition->subject);
    const char *known = ir_describe_range(cx->func, condition->subject, &range);
    if (ir_value(cx->func, condition->subject)->op == IR_CONSTANT)
        check_note_at(cx, finding, span, "this constant alone is tested; is an operator wrong or missing?");
    else if (condition->cause.index && ir_op_has(cause->op, IR_TERMINATES))
        check_note_at(cx, finding, span, "this test has already decided it, and nothing has changed since");
    else if (subject && !known && range.bits == 1)
        check_note_at(cx, finding, span, "'%s' is 0 or 1", subject);
    else if (subject && known)
        check_note_at(cx, finding, span, "'%s' is %s here", subject, known);
    else if (subject && !(ir_value(cx->func, condition->subject)->flags & IR_SIGNED) && range.bits &&
             ir_value(cx->func, condition->subject)->type != IR_POINTER)
        check_note_at(cx, finding, span, "'%s' is unsigned, with %u bits", subject, range.bits);
}

static void visit_function(CheckContext *cx) {
    IrFixedConditions conditions = ir_find_fixed_conditions(cx->analysis);
    g_autoptr(GHashTable) reported = NULL; /* Of the subjects' leaders. */
    for (uint32_t i = 0; i < conditions.count; i++) {
        const IrFixedCondition *condition = &conditions.items[i];
        reported = reported ? reported : g_hash_table_new(NULL, NULL);
        IrValueId root =
            condition->cause.index ? condition->cause : ir_leader(cx->analysis->facts, condition->subject);
        if (!g_hash_table_add(reported, GUINT_TO_POINTER(root.index)))
            continue;
        const char *test = ir_spelling(cx->func, condition->test);
        IrSpan span = ir_value(cx->func, condition->test)->span;
        explain(cx,
                test ? check_report_at(cx, span, "'%s' is always %s", test, outcome(cx, condition))
                     : check_report_at(cx, span, "this condition is always %s", outcome(cx, condition)),
                condition);
    }
}

const Check check_constant_condition = {
    .rule =
        {
            .id = "constant-condition",
            .cwe = {570, 571},
            .severity = SEVERITY_WARNING,
            .summary = "A condition can only go one way.",
            .rationale = "The test does not do what it seems to: it reads a stale or a wrong variable, has "
                         "the wrong operator, or "
                         "looks for a value that the type cannot hold. Conditions that depend on a macro, "
                         "sizeof, an assertion or the "
                         "build's configuration are not reported, nor are tests that are repeated for "
                         "clarity or safety.",
            .bad = "int is_digit(int character) {\n"
                   "    if (character < '0' && character > '9')\n"
                   "        return 0;\n"
                   "    return 1;\n"
                   "}\n",
            .good = "int is_digit(int character) {\n"
                    "    if (character < '0' || character > '9')\n"
                    "        return 0;\n"
                    "    return 1;\n"
                    "}\n",
        },
    .visit_function = visit_function,
};
