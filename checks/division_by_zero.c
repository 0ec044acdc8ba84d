/* division-by-zero: a divisor is zero. */
#include "checks/check.h"

static void visit_division(CheckContext *cx, const Use *use) {
    Evidence zero = evidence_of_zero(cx->flow, use, use->right);
    if (zero.use)
        check_report(cx, &zero, check_origin(cx, &zero), "the divisor %s%s %s zero",
                     check_subject(cx, use, "here"), check_inside(cx, use), check_is(&zero));
}

const Check check_division_by_zero = {
    .rule =
        {
            .id = "division-by-zero",
            .cwe = {369},
            .severity = SEVERITY_ERROR,
            .summary = "A divisor is zero.",
            .rationale = "For integers the behavior is undefined (C17 6.5.5), and on x86-64 the program "
                         "traps. A divisor that nothing constrains is no evidence. A floating-point division "
                         "is reported only for a divisor that the code sets to zero, and not where a literal "
                         "is divided, or the divisor is a constant, to get infinity.",
            .bad = "#include <stdio.h>\n"
                   "\n"
                   "int mean(int sum, int count) {\n"
                   "    if (count == 0)\n"
                   "        puts(\"empty\");\n"
                   "    return sum / count;\n"
                   "}\n",
            .good = "#include <stdio.h>\n"
                    "\n"
                    "int mean(int sum, int count) {\n"
                    "    if (count == 0)\n"
                    "        return 0;\n"
                    "    return sum / count;\n"
                    "}\n",
        },
    .visit_use = {[USE_DIVIDE] = visit_division},
};
