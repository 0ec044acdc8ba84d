/* memory-leak: the last reference to an allocation is lost. */
#include "checks/check.h"

static void visit_function(CheckContext *cx) {
    check_leaks(cx, true);
}

const Check check_memory_leak = {
    .rule =
        {
            .id = "memory-leak",
            .cwe = {401},
            .severity = SEVERITY_WARNING,
            .summary = "The last reference to an allocation is lost.",
            .rationale =
                "Typical causes are an early return, an overwritten pointer, p = realloc(p, n), and a struct "
                "that is freed before its fields. Memory that an unknown function may have kept is "
                "reported only if the function frees it on its way to success. Memory that is still "
                "reachable when the "
                "program exits is not reported.",
            .bad = "#include <stdlib.h>\n"
                   "\n"
                   "int fill(const char *buffer);\n"
                   "\n"
                   "int load(size_t size) {\n"
                   "    char *buffer = calloc(size, 1);\n"
                   "    if (!buffer)\n"
                   "        return -1;\n"
                   "    if (fill(buffer) < 0)\n"
                   "        return -1;\n"
                   "    free(buffer);\n"
                   "    return 0;\n"
                   "}\n",
            .good = "#include <stdlib.h>\n"
                    "\n"
                    "int fill(const char *buffer);\n"
                    "\n"
                    "int load(size_t size) {\n"
                    "    char *buffer = calloc(size, 1);\n"
                    "    if (!buffer)\n"
                    "        return -1;\n"
                    "    int status = fill(buffer);\n"
                    "    free(buffer);\n"
                    "    return status;\n"
                    "}\n",
        },
    .visit_function = visit_function,
};
