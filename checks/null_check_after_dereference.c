/* null-check-after-dereference: a test for null comes too late to help. */
#include "checks/check.h"

/* The dereference may have another name for the pointer. */
static const char *describe_dereference(const CheckContext *cx, const Evidence *late, const char *subject) {
    if (site_is_inherited(late->cause))
        return "the same pointer is dereferenced here";
    const Object *object = flow_object(cx->flow, late->use->pointer);
    const char *alias = check_quote(cx, site_subject(cx->flow, late->cause, USE_ACCESS, object), subject);
    return g_str_equal(alias, subject)
               ? check_text(cx, "%s is dereferenced here", subject)
               : check_text(cx, "%s is dereferenced here, through %s", subject, alias);
}

static void visit_test(CheckContext *cx, const Use *use) {
    Evidence late = evidence_of_late_test(cx->flow, use);
    if (!late.use)
        return;
    const char *subject = check_subject(cx, use, "the pointer");
    check_report(cx, &late, describe_dereference(cx, &late, subject),
                 "%s is tested for null after it has been dereferenced", subject);
}

const Check check_null_check_after_dereference = {
    .rule =
        {
            .id = "null-check-after-dereference",
            .cwe = {476},
            .severity = SEVERITY_WARNING,
            .summary = "A pointer is tested for null after every path has already dereferenced it.",
            .rationale = "Either the pointer can be null and the dereference crashes, or the test is "
                         "needless or tests the wrong pointer. Compilers may remove such a test. Tests that "
                         "a macro or an assertion supplies are not reported.",
            .bad = "struct device { int id; };\n"
                   "\n"
                   "int device_id(const struct device *device) {\n"
                   "    int id = device->id;\n"
                   "    return device ? id : -1;\n"
                   "}\n",
            .good = "struct device { int id; };\n"
                    "\n"
                    "int device_id(const struct device *device) {\n"
                    "    return device ? device->id : -1;\n"
                    "}\n",
        },
    .visit_use = {[USE_NULL_TEST] = visit_test},
};
