/* unchecked-null-result: the null of a failed library call is used. */
#include "checks/check.h"

static void visit_use(CheckContext *cx, const Use *use) {
    Evidence null = evidence_of_null(cx->flow, use, NULL_FROM_FAILURE);
    if (!null.use)
        return;
    const char *source = site_function(null.cause);
    const char *cause = source ? check_text(cx, "'%s' gives null when it fails", source)
                               : "null is the result of a failure here";
    check_report(cx, &null, cause, "%s is null if '%s' fails, and is %s without a check",
                 check_pointer(cx, use, "the pointer"), null.cause->callee->symbol->name,
                 check_action(cx, use));
}

const Check check_unchecked_null_result = {
    .rule =
        {
            .id = "unchecked-null-result",
            .cwe = {690},
            .severity = SEVERITY_WARNING,
            .summary =
                "The result of malloc, fopen, strdup, getenv or a wrapper of one is used without a check.",
            .rationale = "These functions return null when they fail. A wrapper that exits on failure, such "
                         "as the usual xmalloc, is recognised from its body.",
            .bad = "#include <stdlib.h>\n"
                   "\n"
                   "int *new_counter(void) {\n"
                   "    int *counter = malloc(sizeof *counter);\n"
                   "    *counter = 0;\n"
                   "    return counter;\n"
                   "}\n",
            .good = "#include <stdlib.h>\n"
                    "\n"
                    "int *new_counter(void) {\n"
                    "    int *counter = malloc(sizeof *counter);\n"
                    "    if (counter)\n"
                    "        *counter = 0;\n"
                    "    return counter;\n"
                    "}\n",
        },
    .visit_use = {[USE_ACCESS] = visit_use, [USE_HANDLE] = visit_use, [USE_PASS] = visit_use},
};
