/* allocation-size: a new block does not fit the type that it is converted to. */
#include "checks/check.h"

#include <inttypes.h>

enum { LARGEST_SCALAR = 8 };

/* A struct may be followed by data of any size, but scalars come whole. */
static Term *is_misfit(Flow *flow, const Use *use, const Object *object, Term *pointer) {
    uint64_t element = use->size->value;
    if (object->kind != OBJECT_FRESH || pointer != object->term || !term_is_constant(object->size) ||
        element == 0 || object->site->value.index != ir_skip_copies(flow->func, use->subject).index)
        return flow->terms->no;
    uint64_t size = object->size->value;
    bool is_cut = size > 0 && (size < element ||
                               (element <= LARGEST_SCALAR && size % element != 0 &&
                                ir_operand(flow->func, use->subject, 0).index == object->site->value.index));
    return is_cut ? flow->terms->yes : flow->terms->no;
}

/* A function that only stores a pointer may declare it with a type that the block does not have. */
static bool is_only_passed(const IrFunc *func, IrValueId cast) {
    const IrValueList *values = &ir_block(func, ir_value(func, cast)->block)->values;
    for (uint32_t n = 0; n < values->count; n++) {
        const IrValue *call = ir_value(func, values->items[n]);
        for (uint32_t operand = 1; call->op == IR_CALL && operand < call->operand_count; operand++)
            if (ir_operand(func, values->items[n], operand).index == cast.index)
                return true;
    }
    return false;
}

static void visit_cast(CheckContext *cx, const Use *use) {
    Evidence misfit = evidence_of_object(cx->flow, use, use->pointer, CAUSE_EXTENT, is_misfit);
    if (misfit.use && !is_only_passed(cx->func, use->subject))
        check_report(
            cx, &misfit, NULL, "an allocation of %" PRIu64 " bytes is used for %s of %" PRIu64 " bytes",
            misfit.object->size->value,
            misfit.object->size->value < use->size->value ? "an object" : "elements", use->size->value);
}

const Check check_allocation_size = {
    .rule =
        {
            .id = "allocation-size",
            .cwe = {131},
            .severity = SEVERITY_ERROR,
            .summary = "An allocation is too small for the type that it is used as.",
            .rationale = "The usual slips are the size of the pointer for that of the struct, and a count of "
                         "elements for a count of bytes.",
            .bad = "#include <stdlib.h>\n"
                   "\n"
                   "struct point { double x, y; };\n"
                   "\n"
                   "struct point *new_point(void) {\n"
                   "    struct point *point = malloc(sizeof point);\n"
                   "    return point;\n"
                   "}\n",
            .good = "#include <stdlib.h>\n"
                    "\n"
                    "struct point { double x, y; };\n"
                    "\n"
                    "struct point *new_point(void) {\n"
                    "    struct point *point = malloc(sizeof *point);\n"
                    "    return point;\n"
                    "}\n",
        },
    .visit_use = {[USE_CAST] = visit_cast},
};
