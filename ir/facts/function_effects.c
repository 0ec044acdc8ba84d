/* Sums up what a function does to memory that its caller can see, and what it returns. */
#include "ir/facts/facts.h"
#include "ir/facts/source.h"

static uint32_t argument_bit(const IrFunc *func, IrValueId origin) {
    const IrValue *value = ir_value(func, origin);
    return value->op == IR_PARAMETER && value->immediate < IR_EFFECTS_MAX_ARGUMENTS ? 1U << value->immediate
                                                                                    : 0;
}

static void add_access(const IrAliases *aliases, IrValueId pointer, uint32_t *arguments, bool *other) {
    IrValueId origin = ir_origin(aliases, pointer);
    if (ir_value(aliases->func, pointer)->type != IR_POINTER || origin.index == IR_NO_INDEX ||
        ir_object_is_fresh(aliases, origin))
        return;
    uint32_t bit = origin.index ? argument_bit(aliases->func, origin) : 0;
    *arguments |= bit;
    *other |= bit == 0;
}

static void add_operation(const IrAliases *aliases, IrValueId id, IrEffects *effects) {
    const IrFunc *func = aliases->func;
    const IrValue *value = ir_value(func, id);
    if (value->op == IR_PARAMETER && aliases->escapes[id.index])
        effects->escapes |= argument_bit(func, id);
    const IrTouch *touch = ir_touch(aliases, id);
    if (!touch)
        return;
    bool reads_other = touch->reads_other && value->op != IR_RETURN, writes_other = touch->writes_other;
    for (uint32_t n = 0; n < value->operand_count; n++) {
        if (ir_mask_has_operand(touch->reads, n))
            add_access(aliases, ir_operand(func, id, n), &effects->reads, &reads_other);
        if (ir_mask_has_operand(touch->writes, n))
            add_access(aliases, ir_operand(func, id, n), &effects->writes, &writes_other);
    }
    effects->flags |=
        (reads_other ? IR_EFFECTS_READS_OTHER : 0) | (writes_other ? IR_EFFECTS_WRITES_OTHER : 0);
}

/* A pointer can also arrive where none is declared: through an ellipsis, or without a prototype. */
static uint32_t untracked_arguments(const IrFunc *func) {
    const IrSignature *signature = ir_func_signature(func);
    uint32_t mask = UINT32_MAX;
    for (uint32_t n = 0; n < MIN(signature->parameter_count, IR_EFFECTS_MAX_ARGUMENTS); n++)
        if (signature->parameters[n].type == IR_POINTER)
            mask &= ~(1U << n);
    return mask;
}

static void add_result(const IrAnalysis *analysis, IrEffects *effects) {
    const IrFunc *func = analysis->func;
    IrRange result = ir_range_empty(0);
    IrType type = IR_VOID;
    for (IrBlockId block = {0}; block.index < func->blocks.count; block.index++) {
        IrValueId exit = ir_terminator(func, block);
        if (ir_value(func, exit)->op != IR_RETURN || !ir_block_is_live(analysis->facts, block))
            continue;
        if (ir_value(func, exit)->operand_count == 0)
            return;
        IrRange returned = ir_range_at(analysis->facts, ir_operand(func, exit, 0), block);
        result = ir_range_join(&result, &returned);
        type = ir_value(func, ir_operand(func, exit, 0))->type;
    }
    if (result.is_empty || ir_range_is_full(&result))
        return;
    effects->result_type = (uint16_t)type;
    effects->result_min = result.signed_min;
    effects->result_max = result.signed_max;
    effects->flags |= ir_range_holds(&result, 0) ? 0 : IR_EFFECTS_NONZERO_RESULT;
}

IrEffects ir_function_effects(const IrAnalysis *analysis) {
    const IrFunc *func = analysis->func;
    /* Callers must not come to depend on which of its forms this build has. */
    if (ir_is_conditional(func))
        return (IrEffects){0};
    IrEffects effects = {.escapes = untracked_arguments(func), .flags = IR_EFFECTS_KNOWN};
    for (IrValueId id = {1}; id.index < func->values.count; id.index++)
        if (ir_block_is_live(analysis->facts, ir_value(func, id)->block))
            add_operation(analysis->aliases, id, &effects);
    add_result(analysis, &effects);
    return effects;
}
