/* unreachable-code: calls and writes that no path reaches. */
#include "checks/check.h"
#include "ir/facts/dead_code.h"

static const char *explanation(const IrValue *cause) {
    switch (cause->op) {
    case IR_RETURN: return "the function returns here";
    case IR_UNREACHABLE: return "this never returns";
    case IR_SWITCH: return "this switch never selects it";
    case IR_BRANCH: return "this loop never ends";
    default: return cause->flags & IR_SYNTHETIC ? "this loop never ends" : "control jumps away here";
    }
}

static void visit_function(CheckContext *cx) {
    IrDeadCodeList list = ir_find_dead_code(cx->analysis);
    for (uint32_t i = 0; i < list.count; i++) {
        Finding *finding =
            check_report_at(cx, ir_value(cx->func, list.items[i].work)->span, "this code can never run");
        const IrValue *cause = ir_value(cx->func, list.items[i].cause);
        if (list.items[i].cause.index)
            check_note_at(cx, finding, cause->span, "%s", explanation(cause));
    }
}

const Check check_unreachable_code = {
    .rule =
        {
            .id = "unreachable-code",
            .cwe = {561},
            .severity = SEVERITY_WARNING,
            .summary = "Statements that do work can never run.",
            .rationale = "They follow a return, a jump, an endless loop or a call that never returns, or "
                         "belong to a case that "
                         "cannot be selected, so a cleanup or an update is silently left out. A spare break "
                         "or return is not "
                         "reported, nor is code that #if or if (0) turns off.",
            .bad =
                "void release(int slot);\n\nint finish(int slot) {\n    return 0;\n    release(slot);\n}\n",
            .good =
                "void release(int slot);\n\nint finish(int slot) {\n    release(slot);\n    return 0;\n}\n",
        },
    .visit_function = visit_function,
};
