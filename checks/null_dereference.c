/* null-dereference: a pointer that the code itself makes or finds null is used. */
#include "checks/check.h"
#include "ir/facts/source.h"

static bool is_test(const CheckContext *cx, const Site *cause) {
    return cause && !cause->callee && ir_compares_integers(ir_value(cx->func, cause->value)->op);
}

static const char *describe_reason(const CheckContext *cx, const Evidence *null) {
    if (null->premise)
        return check_text(cx, "; other callers of '%s' test for null", null->premise->symbol->name);
    return is_test(cx, null->cause) && !null->is_certain ? ", or else its test for null is needless" : "";
}

static const char *describe_cause(const CheckContext *cx, const Site *cause, const char *subject) {
    if (!cause)
        return NULL;
    if (cause->callee && site_function(cause))
        return check_text(cx, "the null pointer comes from '%s' here", site_function(cause));
    if (is_test(cx, cause))
        return check_text(cx, "%s is tested for null here", subject);
    return "the null pointer comes from here";
}

static void visit_use(CheckContext *cx, const Use *use) {
    Evidence null = evidence_of_null(cx->flow, use, NULL_FROM_CODE);
    if (!null.use)
        return;
    const char *subject = check_pointer(cx, use, "the pointer");
    if (use->subject.index && term_equals(use->pointer, 0) &&
        ir_value(cx->func, ir_skip_conversions(cx->func, use->subject))->op == IR_CONSTANT) {
        check_report(cx, &null, NULL, "a null pointer is %s", check_action(cx, use));
        return;
    }
    const char *reason = describe_reason(cx, &null);
    check_report(cx, &null, describe_cause(cx, null.cause, subject), "%s %s null when it is %s%s", subject,
                 check_is(&null), check_action(cx, use), reason);
}

const Check check_null_dereference = {
    .rule =
        {
            .id = "null-dereference",
            .cwe = {476},
            .severity = SEVERITY_ERROR,
            .summary = "A pointer that is null on a feasible path is read, written, called, or passed to a "
                       "function that does so.",
            .rationale =
                "The behavior is undefined (C17 6.5.3.2), and the program usually crashes. The null must "
                "come from the code: a constant, a test for null that the function goes on after, or a "
                "callee whose guard is shown true or whose result most other callers test.",
            .bad = "#include <stdio.h>\n"
                   "\n"
                   "struct user { int id; };\n"
                   "\n"
                   "int user_id(const struct user *user) {\n"
                   "    if (!user)\n"
                   "        puts(\"no user\");\n"
                   "    return user->id;\n"
                   "}\n",
            .good = "#include <stdio.h>\n"
                    "\n"
                    "struct user { int id; };\n"
                    "\n"
                    "int user_id(const struct user *user) {\n"
                    "    if (!user)\n"
                    "        return -1;\n"
                    "    return user->id;\n"
                    "}\n",
        },
    .visit_use = {[USE_ACCESS] = visit_use, [USE_HANDLE] = visit_use},
};
