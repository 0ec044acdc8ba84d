/* uninitialized-read: a value is used before anything has set it. */
#include "checks/check.h"

static const char *describe_cause(const CheckContext *cx, const Site *cause) {
    if (cause && cause->callee)
        return check_text(cx, "%s leaves the memory uninitialized",
                          check_quote(cx, site_function(cause), "this"));
    return "it is declared here without a value";
}

static void visit_use(CheckContext *cx, const Use *use) {
    Evidence unset = evidence_of_undefined(cx->flow, use, UNDEFINED_UNWRITTEN);
    if (!unset.use)
        return;
    const char *cause = describe_cause(cx, unset.cause);
    if (use->site->callee)
        check_report(cx, &unset, cause, "'%s' reads memory at %s that %s uninitialized",
                     use->site->callee->symbol->name, check_subject(cx, use, "a pointer"), check_is(&unset));
    else
        check_report(
            cx, &unset, cause, "%s %s read before it is set",
            check_quote(cx, use->kind == USE_VALUE ? use_subject(cx->flow, use) : use_object(cx->flow, use),
                        "the value"),
            check_is(&unset));
}

const Check check_uninitialized_read = {
    .rule =
        {
            .id = "uninitialized-read",
            .cwe = {457},
            .severity = SEVERITY_ERROR,
            .summary = "A variable, field, element or heap cell is used before it is written.",
            .rationale = "Its value is indeterminate, and compilers may assume that the read never happens. "
                         "Copying a struct with unset fields is not reported, nor is a loop that might run "
                         "zero times unless the code tests for that.",
            .bad = "int scale(int is_large) {\n"
                   "    int factor;\n"
                   "    if (is_large)\n"
                   "        factor = 1000;\n"
                   "    return factor;\n"
                   "}\n",
            .good = "int scale(int is_large) {\n"
                    "    int factor = 1;\n"
                    "    if (is_large)\n"
                    "        factor = 1000;\n"
                    "    return factor;\n"
                    "}\n",
        },
    .visit_use = {[USE_VALUE] = visit_use, [USE_ACCESS] = visit_use},
};
