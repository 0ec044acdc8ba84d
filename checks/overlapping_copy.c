/* overlapping-copy: a copy that may not overlap does. */
#include "checks/check.h"

static void visit_copy(CheckContext *cx, const Use *use) {
    Evidence overlap = evidence_of_overlap(cx->flow, use);
    if (overlap.use)
        check_report(cx, &overlap, NULL, "the source and the destination of %s %s",
                     check_quote(cx, site_function(use->site), "the copy"),
                     overlap.is_certain ? "overlap" : "can overlap");
}

const Check check_overlapping_copy = {
    .rule =
        {
            .id = "overlapping-copy",
            .cwe = {475},
            .severity = SEVERITY_ERROR,
            .summary =
                "memcpy, strcpy, snprintf or one of their kin gets overlapping source and destination.",
            .rationale = "The behavior is undefined, and optimised libraries do copy in other orders than "
                         "from first to last. memmove allows overlap.",
            .bad = "#include <string.h>\n"
                   "\n"
                   "void drop_first(int values[8]) {\n"
                   "    memcpy(values, values + 1, 7 * sizeof *values);\n"
                   "}\n",
            .good = "#include <string.h>\n"
                    "\n"
                    "void drop_first(int values[8]) {\n"
                    "    memmove(values, values + 1, 7 * sizeof *values);\n"
                    "}\n",
        },
    .visit_use = {[USE_COPY] = visit_copy},
};
