/* invalid-handle: a handle is used although it is closed, or was never opened. */
#include "checks/check.h"

static void visit_use(CheckContext *cx, const Use *use) {
    Evidence closed = evidence_of_release(cx->flow, use, false);
    if (closed.use) {
        check_report(cx, &closed, "it is closed here", "%s is %s after it %s closed",
                     check_subject(cx, use, "the handle"), check_action(cx, use),
                     closed.is_certain ? "was" : "may have been");
        return;
    }
    Evidence failed = use->kind == USE_PASS ? (Evidence){0} : evidence_of_failed_handle(cx->flow, use);
    if (failed.use)
        check_report(cx, &failed, check_origin(cx, &failed), "%s %s -1 when it is %s",
                     check_pointer(cx, use, "the handle"), check_is(&failed), check_action(cx, use));
}

const Check check_invalid_handle = {
    .rule =
        {
            .id = "invalid-handle",
            .cwe = {910, 1341},
            .severity = SEVERITY_ERROR,
            .summary = "A handle is used after closing, closed twice, or used where opening it failed.",
            .rationale =
                "A closed descriptor's number is soon given to another file, which the stale use then reads, "
                "writes or closes. Closing -1 is reported only where the descriptor is -1 on every path.",
            .bad = "#include <unistd.h>\n"
                   "\n"
                   "void say_goodbye(int socket) {\n"
                   "    close(socket);\n"
                   "    write(socket, \"bye\", 3);\n"
                   "}\n",
            .good = "#include <unistd.h>\n"
                    "\n"
                    "void say_goodbye(int socket) {\n"
                    "    write(socket, \"bye\", 3);\n"
                    "    close(socket);\n"
                    "}\n",
        },
    .visit_use = {[USE_HANDLE] = visit_use,
                  [USE_RELEASE] = visit_use,
                  [USE_ACCESS] = visit_use,
                  [USE_PASS] = visit_use},
};
