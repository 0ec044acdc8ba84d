/* use-after-free: memory is used after its release. */
#include "checks/check.h"

static void visit_use(CheckContext *cx, const Use *use) {
    Evidence freed = evidence_of_release(cx->flow, use, true);
    if (freed.use)
        check_report(cx, &freed, "the memory is freed here", "%s is %s after its memory %s freed",
                     check_subject(cx, use, "the pointer"), check_action(cx, use),
                     freed.is_certain ? "was" : "may have been");
}

const Check check_use_after_free = {
    .rule =
        {
            .id = "use-after-free",
            .cwe = {416},
            .severity = SEVERITY_ERROR,
            .summary = "Freed or reallocated memory is read, written, passed to a reader, or returned.",
            .rationale =
                "The memory may already belong to something else, so the use corrupts it or reads junk. "
                "Dropping a counted reference is not taken for a free unless the count is known.",
            .bad = "#include <stdlib.h>\n"
                   "\n"
                   "struct node { struct node *next; };\n"
                   "\n"
                   "struct node *drop_first(struct node *list) {\n"
                   "    free(list);\n"
                   "    return list->next;\n"
                   "}\n",
            .good = "#include <stdlib.h>\n"
                    "\n"
                    "struct node { struct node *next; };\n"
                    "\n"
                    "struct node *drop_first(struct node *list) {\n"
                    "    struct node *rest = list->next;\n"
                    "    free(list);\n"
                    "    return rest;\n"
                    "}\n",
        },
    .visit_use = {[USE_ACCESS] = visit_use, [USE_PASS] = visit_use, [USE_HANDLE] = visit_use},
};
