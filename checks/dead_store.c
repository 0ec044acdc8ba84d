/* dead-store: a value is written and never read. */
#include "checks/check.h"
#include "ir/facts/dead_stores.h"

static void visit_function(CheckContext *cx) {
    IrDeadStores stores = ir_find_dead_stores(cx->analysis);
    for (uint32_t i = 0; i < stores.count; i++) {
        IrDeadStore store = stores.items[i];
        const IrValue *write = ir_value(cx->func, store.write);
        const char *name = ir_written_spelling(cx->func, store.write);
        if (!name)
            continue;
        Finding *finding = check_report_at(cx, write->span, "the value stored in '%s' is never read", name);
        if (store.overwriting.index)
            check_note_at(cx, finding, ir_value(cx->func, store.overwriting)->span,
                          "'%s' is overwritten here", name);
    }
}

const Check check_dead_store = {
    .rule =
        {
            .id = "dead-store",
            .cwe = {563},
            .severity = SEVERITY_WARNING,
            .summary = "A computed value is overwritten or dropped before any read.",
            .rationale = "Often a status goes unchecked, a break is missing, or the wrong variable is set. "
                         "Defensive initial "
                         "values and resets are not reported, nor is the last step of a cursor.",
            .bad = "int flush(void);\nint finish(void);\n\nint save(void) {\n    int error = flush();\n    "
                   "error = finish();\n    return error;\n}\n",
            .good = "int flush(void);\nint finish(void);\n\nint save(void) {\n    int error = flush();\n    "
                    "if (!error)\n        error = finish();\n    return error;\n}\n",
        },
    .visit_function = visit_function,
};
