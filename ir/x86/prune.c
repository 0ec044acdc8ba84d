/* Dead-code elimination by marking from the effects. */
#include "ir/x86/prune.h"

static bool has_effect(const IrValue *value) {
    if (value->op == IR_DECLARE || value->op == IR_END_SCOPE)
        return false;
    return ir_op_has(value->op, IR_WRITES | IR_TERMINATES) ||
           (value->op == IR_LOAD && (value->flags & (IR_VOLATILE | IR_ATOMIC)));
}

static bool is_copy(const IrValue *value) {
    return ir_op_has(value->op, IR_IS_COPY) || value->op == IR_HIDE;
}

static bool takes_address(const IrValue *user, uint32_t operand) {
    return operand == 0 &&
           (user->op == IR_LOAD || user->op == IR_STORE || user->op == IR_FIELD || user->op == IR_INDEX);
}

/* In the CFG's order a copy's own operand has been bypassed before anything asks for it, except through a
 * phi. */
static void bypass_copies(IrFunc *func, const IrBlock *block) {
    for (uint32_t n = 0; n < block->values.count; n++) {
        const IrValue *value = ir_value(func, block->values.items[n]);
        IrValueId *operands = &func->operands.items[value->first_operand];
        for (uint32_t k = 0; k < value->operand_count; k++)
            while (is_copy(ir_value(func, operands[k])))
                operands[k] = ir_operand(func, operands[k], 0);
    }
}

static void count_uses(const IrCfg *cfg, IrValueList *pending, X86Uses *uses) {
    const IrFunc *func = cfg->func;
    while (pending->count > 0) {
        IrValueId id = pending->items[--pending->count];
        const IrValue *user = ir_value(func, id);
        for (uint32_t n = 0; n < user->operand_count; n++) {
            if (user->op == IR_PHI &&
                !ir_cfg_reaches(cfg, ir_block(func, user->block)->predecessors.items[n]))
                continue;
            IrValueId operand = ir_operand(func, id, n);
            uses[operand.index].needs_register |= !takes_address(user, n);
            if (uses[operand.index].count++ == 0 && !has_effect(ir_value(func, operand)))
                VECTOR_PUSH(func->arena, *pending, operand);
        }
    }
}

static void drop_unused(const IrFunc *func, IrValueList *values, const X86Uses *uses) {
    uint32_t kept = 0;
    for (uint32_t n = 0; n < values->count; n++)
        if (uses[values->items[n].index].count > 0 || has_effect(ir_value(func, values->items[n])))
            values->items[kept++] = values->items[n];
    values->count = kept;
}

X86Uses *x86_prune(IrFunc *func, const IrCfg *cfg) {
    X86Uses *uses = ARENA_ARRAY(func->arena, X86Uses, func->values.count);
    IrValueList effects = {0};
    for (uint32_t b = 0; b < cfg->order.count; b++) {
        const IrBlock *block = ir_block(func, cfg->order.items[b]);
        bypass_copies(func, block);
        for (uint32_t n = 0; n < block->values.count; n++)
            if (has_effect(ir_value(func, block->values.items[n])))
                VECTOR_PUSH(func->arena, effects, block->values.items[n]);
    }
    count_uses(cfg, &effects, uses);
    for (uint32_t b = 0; b < cfg->order.count; b++)
        drop_unused(func, &ir_block(func, cfg->order.items[b])->values, uses);
    return uses;
}
