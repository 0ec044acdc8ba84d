/* double-free: memory is released twice. */
#include "checks/check.h"

static void visit_release(CheckContext *cx, const Use *use) {
    Evidence freed = evidence_of_release(cx->flow, use, true);
    if (freed.use)
        check_report(cx, &freed, "the memory is first freed here", "%s %s freed a second time%s",
                     check_subject(cx, use, "the memory"), check_is(&freed), check_inside(cx, use));
}

const Check check_double_free = {
    .rule =
        {
            .id = "double-free",
            .cwe = {415},
            .severity = SEVERITY_ERROR,
            .summary = "Memory is freed twice.",
            .rationale = "The second release corrupts the allocator's records, or frees a block that has "
                         "been handed out again.",
            .bad = "#include <stdlib.h>\n"
                   "\n"
                   "void finish(char *buffer, int failed) {\n"
                   "    if (failed)\n"
                   "        free(buffer);\n"
                   "    free(buffer);\n"
                   "}\n",
            .good = "#include <stdlib.h>\n"
                    "\n"
                    "void finish(char *buffer, int failed) {\n"
                    "    (void)failed;\n"
                    "    free(buffer);\n"
                    "}\n",
        },
    .visit_use = {[USE_RELEASE] = visit_release},
};
