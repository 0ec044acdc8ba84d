/* dangling-stack-address: a local's address outlives the local. */
#include "checks/check.h"
#include "ir/facts/source.h"

static const char *local_name(const CheckContext *cx, const Object *local) {
    return check_quote(cx, local->variable ? local->variable->name : NULL, "an object on the stack");
}

static Term *is_local(Flow *flow, const Use *use G_GNUC_UNUSED, const Object *object,
                      Term *pointer G_GNUC_UNUSED) {
    return object->kind == OBJECT_LOCAL ? flow->terms->yes : flow->terms->no;
}

static const char *describe_holder(const CheckContext *cx, const Site *store) {
    const char *name =
        ir_value(cx->func, store->value)->op == IR_STORE ? ir_written_spelling(cx->func, store->value) : NULL;
    return name ? check_text(cx, "'%s', which", name) : "memory that";
}

static void visit_exit(CheckContext *cx, const Use *use) {
    bool may_be_local = use->value && use->value->traits & TERM_HAS_OBJECT &&
                        ir_func_signature(cx->func)->result.type == IR_POINTER;
    Evidence returned =
        may_be_local ? evidence_of_object(cx->flow, use, use->value, CAUSE_ADDRESS, is_local) : (Evidence){0};
    if (returned.use)
        check_report(cx, &returned, NULL, "the address of %s is returned, but ends with the function",
                     local_name(cx, returned.object));
    Evidence left = evidence_of_left_address(cx->flow, use);
    if (left.use)
        check_report(cx, &left, "the address is stored here", "the address of %s is left in %s outlives it",
                     local_name(cx, left.object), describe_holder(cx, left.cause));
}

static void visit_use(CheckContext *cx, const Use *use) {
    Evidence ended = evidence_of_ended_scope(cx->flow, use);
    if (ended.use)
        check_report(cx, &ended, check_text(cx, "the scope of %s ends here", local_name(cx, ended.object)),
                     "%s is %s after the end of %s, which it points to",
                     check_subject(cx, use, "the pointer"), check_action(cx, use),
                     local_name(cx, ended.object));
}

const Check check_dangling_stack_address = {
    .rule =
        {
            .id = "dangling-stack-address",
            .cwe = {562},
            .severity = SEVERITY_ERROR,
            .summary =
                "A local's address is returned, left in memory that outlives it, or used after its scope.",
            .rationale = "The storage is reused by the next call or block, so what the pointer shows changes "
                         "at random.",
            .bad = "#include <stdio.h>\n"
                   "\n"
                   "const char *label(int number) {\n"
                   "    char text[16];\n"
                   "    snprintf(text, sizeof text, \"#%d\", number);\n"
                   "    return text;\n"
                   "}\n",
            .good = "#include <stdio.h>\n"
                    "\n"
                    "const char *label(int number) {\n"
                    "    static char text[16];\n"
                    "    snprintf(text, sizeof text, \"#%d\", number);\n"
                    "    return text;\n"
                    "}\n",
        },
    .visit_use = {[USE_EXIT] = visit_exit, [USE_ACCESS] = visit_use, [USE_PASS] = visit_use},
};
