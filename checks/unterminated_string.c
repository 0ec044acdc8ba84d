/* unterminated-string: bytes with no terminator are read as a string. */
#include "checks/check.h"

static void visit_access(CheckContext *cx, const Use *use) {
    if (!(use->flags & USE_STRING) || !use->value || !(use->value->traits & TERM_HAS_UNDEFINED) ||
        evidence_stops_in_time(cx->flow, use))
        return;
    Evidence open = evidence_of_undefined(cx->flow, use, UNDEFINED_UNTERMINATED);
    /* A text that is put together character by character has too many ends to follow. */
    if (open.use && (open.is_certain || !open.cause || open.cause->callee))
        check_report(cx, &open, "the bytes that are written here need not include a terminator",
                     "%s may have no terminator when it is %s", check_subject(cx, use, "the text"),
                     check_action(cx, use));
}

const Check check_unterminated_string = {
    .rule =
        {
            .id = "unterminated-string",
            .cwe = {170},
            .severity = SEVERITY_ERROR,
            .summary = "Bytes with no terminator are used as a string.",
            .rationale = "read, readlink and memcpy write no terminator, and strncpy writes none when the "
                         "text fills the buffer. The reader then runs on into other memory.",
            .bad = "#include <stdio.h>\n"
                   "#include <string.h>\n"
                   "\n"
                   "void show(const char *name) {\n"
                   "    char label[16];\n"
                   "    strncpy(label, name, sizeof label);\n"
                   "    puts(label);\n"
                   "}\n",
            .good = "#include <stdio.h>\n"
                    "#include <string.h>\n"
                    "\n"
                    "void show(const char *name) {\n"
                    "    char label[16];\n"
                    "    strncpy(label, name, sizeof label);\n"
                    "    label[sizeof label - 1] = '\\0';\n"
                    "    puts(label);\n"
                    "}\n",
        },
    .visit_use = {[USE_ACCESS] = visit_access},
};
