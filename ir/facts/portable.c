/* Asking why a fact holds is hard. It is easy to blur the possible reasons and see whether it still does. */
#include "ir/facts/portable.h"

#include "ir/facts/source.h"
#include "ir/ssa/edit.h"

#define COPY_VECTOR(arena, vector) \
    do { \
        (vector).items = arena_copy(arena, (vector).items, (vector).count * sizeof *(vector).items); \
        (vector).capacity = (vector).count; \
    } while (0)

static IrFunc *copy_function(const IrFunc *original) {
    IrFunc *func = arena_copy(original->arena, original, sizeof *original);
    COPY_VECTOR(func->arena, func->values);
    COPY_VECTOR(func->arena, func->operands);
    COPY_VECTOR(func->arena, func->blocks);
    return func;
}

/* A macro with arguments that gives 0, 1 or -1 stands in for a feature that this build lacks. */
static bool is_configured_constant(const IrFunc *func, const IrValue *constant) {
    if (constant->flags & IR_CONFIGURED)
        return true;
    return constant->flags & IR_MACRO && !constant->name &&
           (constant->immediate <= 1 ||
            constant->immediate == ir_bit_mask(ir_type_bits(func->module, constant->type)));
}

static unsigned variable_flags(const IrFunc *func, const IrValue *value) {
    return value->immediate < func->variables.count ? func->variables.items[value->immediate].flags : 0;
}

/* `const int debug = 0;` is a switch. */
static bool is_configured_assignment(const IrFunc *func, IrValueId id) {
    const IrValue *value = ir_value(func, id);
    return value->flags & IR_MACRO || (variable_flags(func, value) & IR_VARIABLE_CONST &&
                                       ir_value(func, ir_operand(func, id, 0))->op == IR_CONSTANT);
}

static bool is_configured(const IrFunc *func, IrValueId id) {
    const IrValue *value = ir_value(func, id);
    switch (value->op) {
    case IR_CONSTANT: return value->type != IR_BOOL && is_configured_constant(func, value);
    case IR_ASSIGN: return is_configured_assignment(func, id);
    case IR_READ:
    case IR_LOCAL: return variable_flags(func, value) & IR_VARIABLE_CONFIGURED;
    default:
        return value->flags & IR_MACRO && ir_op_has(value->op, IR_PURE) && ir_type_is_integer(value->type);
    }
}

static bool has_configured_test(const IrFunc *func, IrValueId branch) {
    return !ir_is_endless_test(func, branch) &&
           ir_value(func, branch)->flags & (IR_MACRO | IR_ASSERTION | IR_CONFIGURED);
}

static void blur(IrFunc *func, IrValueId id) {
    IrValue *value = ir_value(func, id);
    if (value->op == IR_CALL) {
        value->flags |= IR_CONFIGURED;
    } else if (value->op == IR_STORE && value->flags & IR_MACRO) {
        value->flags |= IR_VOLATILE;
    } else if ((value->op == IR_BRANCH || value->op == IR_SWITCH) && has_configured_test(func, id)) {
        IrValue unknown = {.op = IR_HIDE, .type = ir_value(func, ir_operand(func, id, 0))->type};
        ir_set_operand(func, id, 0, ir_add_value(func, (IrBlockId){0}, unknown, NULL, 0));
    } else if (is_configured(func, id)) {
        value->op = IR_HIDE;
    }
}

const IrFacts *ir_portable_facts(const IrAnalysis *analysis) {
    IrFunc *func = copy_function(analysis->func);
    uint32_t count = func->values.count;
    for (IrValueId id = {1}; id.index < count; id.index++)
        blur(func, id);
    ir_prepend_new_values(func, count);
    return ir_analyse_variant(analysis, func)->facts;
}
