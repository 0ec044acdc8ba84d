/* missing-return: a function ends without the result that it promises. */
#include "checks/check.h"

static bool is_result_needed(const CheckContext *cx) {
    const LinkedSymbol *function =
        program_symbol(cx->view, program_key(cx->view, cx->func->module, cx->func->symbol));
    return function->is_result_used || !function->is_called ||
           !(function->symbol->flags & IR_SYMBOL_INTERNAL);
}

/* Such as a naked function, which sets its result and returns by itself. */
static bool ends_in_assembly(const CheckContext *cx, const Use *exit) {
    const IrValueList *values = &ir_block(cx->func, ir_value(cx->func, exit->site->value)->block)->values;
    for (uint32_t n = 0; n < values->count; n++)
        if (ir_value(cx->func, values->items[n])->op == IR_OPAQUE)
            return true;
    return false;
}

static void visit_exit(CheckContext *cx, const Use *use) {
    const IrValue *result = use->subject.index ? ir_value(cx->func, use->subject) : NULL;
    if (!result || result->op != IR_UNDEFINED || result->immediate != IR_NO_INDEX || !is_result_needed(cx) ||
        ends_in_assembly(cx, use))
        return;
    Evidence missing = evidence_of_undefined(cx->flow, use, UNDEFINED_UNWRITTEN);
    missing.cause = NULL;
    if (missing.use)
        check_report(cx, &missing, NULL, "'%s' can end without returning a value",
                     cx->func->module->symbols.items[cx->func->symbol].name);
}

const Check check_missing_return = {
    .rule =
        {
            .id = "missing-return",
            .cwe = {758},
            .severity = SEVERITY_ERROR,
            .summary = "A function whose value is needed can reach its end without returning one.",
            .rationale = "The caller gets junk (C17 6.9.1). A static function whose result no caller uses is "
                         "not reported, nor is the end of a switch that covers its whole enumeration.",
            .bad = "int sign(int number) {\n"
                   "    if (number < 0)\n"
                   "        return -1;\n"
                   "    if (number > 0)\n"
                   "        return 1;\n"
                   "}\n",
            .good = "int sign(int number) {\n"
                    "    if (number < 0)\n"
                    "        return -1;\n"
                    "    if (number > 0)\n"
                    "        return 1;\n"
                    "    return 0;\n"
                    "}\n",
        },
    .visit_use = {[USE_EXIT] = visit_exit},
};
