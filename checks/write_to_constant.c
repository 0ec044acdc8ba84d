/* write-to-constant: read-only memory is written. */
#include "checks/check.h"

static Term *is_constant(Flow *flow, const Use *use, const Object *object, Term *pointer G_GNUC_UNUSED) {
    bool is_static = object->global && object->global->symbol->flags & (IR_SYMBOL_CONST | IR_SYMBOL_STRING);
    bool is_local = object->variable && object->variable->flags & IR_VARIABLE_CONST &&
                    !(ir_value(flow->func, use->site->value)->flags & (IR_INITIALIZER | IR_SYNTHETIC));
    return is_static || is_local ? flow->terms->yes : flow->terms->no;
}

static void visit_access(CheckContext *cx, const Use *use) {
    if (!(use->flags & USE_WRITES) || !(use->pointer->traits & TERM_HAS_OBJECT))
        return;
    Evidence constant = evidence_of_object(cx->flow, use, use->pointer, CAUSE_VALUE, is_constant);
    if (!constant.use)
        return;
    bool is_literal = constant.object->global && constant.object->global->symbol->flags & IR_SYMBOL_STRING;
    if (is_literal && constant.object->global->symbol->size == 1 && !constant.is_certain)
        return; /* An empty literal stands in for a buffer that has not been allocated yet. */
    const char *name = check_quote(cx, object_name(cx->flow, constant.object), "object");
    check_report(cx, &constant, NULL, "%s %s written through %s%s",
                 is_literal ? "a string literal" : check_text(cx, "the constant %s", name),
                 check_is(&constant), check_subject(cx, use, "a pointer"), check_inside(cx, use));
}

const Check check_write_to_constant = {
    .rule =
        {
            .id = "write-to-constant",
            .cwe = {758},
            .severity = SEVERITY_ERROR,
            .summary = "A string literal or a const object is written.",
            .rationale = "The behavior is undefined (C17 6.4.5, 6.7.3). Such objects usually lie in "
                         "read-only memory, where the write crashes.",
            .bad = "#include <stdio.h>\n"
                   "\n"
                   "void shout(void) {\n"
                   "    char *word = \"hello\";\n"
                   "    word[0] = 'H';\n"
                   "    puts(word);\n"
                   "}\n",
            .good = "#include <stdio.h>\n"
                    "\n"
                    "void shout(void) {\n"
                    "    char word[] = \"hello\";\n"
                    "    word[0] = 'H';\n"
                    "    puts(word);\n"
                    "}\n",
        },
    .visit_use = {[USE_ACCESS] = visit_access},
};
