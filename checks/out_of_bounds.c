/* out-of-bounds: an access leaves its object, or its array within a struct. */
#include "checks/check.h"

#include <inttypes.h>

static void visit_access(CheckContext *cx, const Use *use) {
    Overrun overrun = evidence_of_overrun(cx->flow, use);
    const Evidence *evidence = &overrun.evidence;
    if (!evidence->use)
        return;
    const char *where = overrun.offset < 0 ? "before the start" : "past the end";
    const char *verb = use->flags & USE_WRITES ? "write" : "read", *origin = check_origin(cx, evidence);
    if (!use->site->callee && overrun.size > 0 && overrun.offset % overrun.size == 0 &&
        overrun.limit % overrun.size == 0)
        check_report(cx, evidence, origin,
                     "%s %s %s of its array: the index is %" PRId64 " and the length %" PRId64,
                     check_quote(cx, use_object(cx->flow, use), "the element"), check_is(evidence), where,
                     overrun.offset / overrun.size, overrun.limit / overrun.size);
    else
        check_report(cx, evidence, origin,
                     "the %s of %" PRId64 " byte%s at offset %" PRId64 "%s goes %s of %s, which has %" PRId64
                     " byte%s",
                     verb, overrun.size, overrun.size == 1 ? "" : "s", overrun.offset, check_inside(cx, use),
                     where, check_subject(cx, use, "the object"), overrun.limit,
                     overrun.limit == 1 ? "" : "s");
}

const Check check_out_of_bounds = {
    .rule =
        {
            .id = "out-of-bounds",
            .cwe = {125, 787},
            .severity = SEVERITY_ERROR,
            .summary = "An index, a pointer or a library call's length leaves its object.",
            .rationale =
                "The access reads or corrupts whatever lies beside the object. Sizes may be symbolic, and "
                "then the message gives one example. The bad value must come from the code: a constant, a "
                "loop's last iteration, or a guard, mask or contract that admits it.",
            .bad = "int counts[8];\n"
                   "\n"
                   "void count(unsigned level) {\n"
                   "    if (level <= 8)\n"
                   "        counts[level]++;\n"
                   "}\n",
            .good = "int counts[8];\n"
                    "\n"
                    "void count(unsigned level) {\n"
                    "    if (level < 8)\n"
                    "        counts[level]++;\n"
                    "}\n",
        },
    .visit_use = {[USE_ACCESS] = visit_access},
};
