/* allocation-size: a new block does not fit the type that it is converted to. */
#include "checks/check.h"
#include "ir/facts/source.h"
#include "ir/flow/terms/linear.h"

#include <inttypes.h>

enum { LARGEST_SCALAR = 8 };

static bool is_new_block(const Flow *flow, const Use *use, const Object *object, const Term *pointer) {
    return object->kind == OBJECT_FRESH && pointer == object->term &&
           object->site->value.index == ir_skip_copies(flow->func, use->subject).index;
}

/* A struct may be followed by data of any size, but scalars come whole. */
static Term *is_misfit(Flow *flow, const Use *use, const Object *object, Term *pointer) {
    uint64_t element = use->size->value;
    if (!is_new_block(flow, use, object, pointer) || !term_is_constant(object->size) || element == 0)
        return flow->terms->no;
    uint64_t size = object->size->value;
    if (size == 1 && site_is_inherited(object->site)) /* A wrapper's stand-in for an empty block. */
        return flow->terms->no;
    bool is_first_type = ir_operand(flow->func, use->subject, 0).index == object->site->value.index;
    bool cuts_scalar = element <= LARGEST_SCALAR && size % element != 0 && is_first_type;
    return (size > 0 && size < element) || cuts_scalar ? flow->terms->yes : flow->terms->no;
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

static bool is_size_of(const IrFunc *func, IrValueId id, int64_t size) {
    id = ir_skip_conversions(func, id);
    const IrValue *value = ir_value(func, id);
    if (value->op == IR_MUL)
        return is_size_of(func, ir_operand(func, id, 0), size) ||
               is_size_of(func, ir_operand(func, id, 1), size);
    return value->op == IR_CONSTANT && value->flags & IR_CONFIGURED && value->immediate == (IrBits)size;
}

/* The size of the elements that the allocating call counts with sizeof; 0 if it has none. */
static int64_t counted_size(const IrFunc *func, const Object *object) {
    Linear size = object->size ? linear_of(object->size) : (Linear){0};
    for (uint32_t n = 1; size.count == 1 && n < ir_value(func, object->site->value)->operand_count; n++)
        if (is_size_of(func, ir_operand(func, object->site->value, n), size.parts[0].factor))
            return size.parts[0].factor;
    return 0;
}

static Term *has_small_elements(Flow *flow, const Use *use, const Object *object, Term *pointer) {
    int64_t counted = is_new_block(flow, use, object, pointer) ? counted_size(flow->func, object) : 0;
    return counted > 1 && (uint64_t)counted < use->size->value ? flow->terms->yes : flow->terms->no;
}

static void visit_cast(CheckContext *cx, const Use *use) {
    Evidence array = evidence_of_object(cx->flow, use, use->pointer, CAUSE_EXTENT, has_small_elements);
    if (array.use)
        check_report(cx, &array, NULL,
                     "an allocation for elements of %" PRId64 " bytes is used for elements of %" PRIu64
                     " bytes",
                     counted_size(cx->func, array.object), use->size->value);
    if (is_only_passed(cx->func, use->subject))
        return;
    Evidence misfit = evidence_of_object(cx->flow, use, use->pointer, CAUSE_EXTENT, is_misfit);
    if (misfit.use)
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
                         "elements for a count of bytes. A struct that ends in a union needs room for only "
                         "one variant.",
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
