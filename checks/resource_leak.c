/* resource-leak: the last reference to an open handle is lost. */
#include "checks/check.h"

static void visit_function(CheckContext *cx) {
    check_leaks(cx, false);
}

const Check check_resource_leak = {
    .rule =
        {
            .id = "resource-leak",
            .cwe = {775},
            .severity = SEVERITY_WARNING,
            .summary = "A stream, descriptor, socket, directory or other handle is lost while it is open.",
            .rationale =
                "A process has few handles, so a leak on an error path ends in failures far from its cause.",
            .bad = "#include <stdio.h>\n"
                   "\n"
                   "int first_byte(const char *path) {\n"
                   "    FILE *file = fopen(path, \"rb\");\n"
                   "    if (!file)\n"
                   "        return EOF;\n"
                   "    return fgetc(file);\n"
                   "}\n",
            .good = "#include <stdio.h>\n"
                    "\n"
                    "int first_byte(const char *path) {\n"
                    "    FILE *file = fopen(path, \"rb\");\n"
                    "    if (!file)\n"
                    "        return EOF;\n"
                    "    int byte = fgetc(file);\n"
                    "    fclose(file);\n"
                    "    return byte;\n"
                    "}\n",
        },
    .visit_function = visit_function,
};
