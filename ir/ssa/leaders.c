/* Copy propagation, and the constants that can be seen before any propagation of ranges. */
#include "ir/ssa/leaders.h"

enum { MAX_CONSTANT_DEPTH = 3, WORD_BITS = 64 };

IrLeaders *ir_leaders_of_copies(const IrCfg *cfg) {
    const IrFunc *func = cfg->func;
    IrLeaders *leaders = ARENA_NEW(func->arena, IrLeaders);
    *leaders = (IrLeaders){ARENA_ARRAY(func->arena, IrValueId, func->values.count), func->values.count,
                           func->values.count};
    for (uint32_t i = 0; i < func->values.count; i++)
        leaders->items[i].index = i;
    for (uint32_t position = 0; position < cfg->order.count; position++) {
        const IrValueList *values = &ir_block(func, cfg->order.items[position])->values;
        for (uint32_t i = 0; i < values->count; i++) {
            IrValueId id = values->items[i];
            if (ir_op_has(ir_value(func, id)->op, IR_IS_COPY))
                leaders->items[id.index] = leaders->items[ir_operand(func, id, 0).index];
        }
    }
    return leaders;
}

static bool fold(const IrFunc *func, const IrLeaders *leaders, IrValueId id, unsigned depth, IrBits *result) {
    id = ir_leader_in(leaders, id);
    const IrValue *value = ir_value(func, id);
    if (value->op == IR_CONSTANT) {
        *result = value->immediate;
        return true;
    }
    if (depth == MAX_CONSTANT_DEPTH || !ir_op_has(value->op, IR_PURE) || !ir_type_is_integer(value->type))
        return false;
    IrBits operands[2] = {0};
    for (uint32_t n = 0; n < value->operand_count; n++)
        if (!fold(func, leaders, ir_operand(func, id, n), depth + 1, &operands[n]))
            return false;
    return ir_fold_integer(value->op,
                           ir_type_bits(func->module, ir_value(func, ir_operand(func, id, 0))->type),
                           ir_type_bits(func->module, value->type), operands[0], operands[1], result);
}

bool ir_constant_word(const IrFunc *func, const IrLeaders *leaders, IrValueId value, uint64_t *word) {
    IrType type = ir_value(func, value)->type;
    IrBits bits;
    if (ir_type_is_floating(type) || !fold(func, leaders, value, 0, &bits) ||
        ir_type_bits(func->module, type) > WORD_BITS)
        return false;
    *word = (uint64_t)ir_sign_extend(bits, ir_type_bits(func->module, type));
    return true;
}

bool ir_constant_offset(const IrFunc *func, const IrLeaders *leaders, IrValueId value, uint64_t *offset) {
    const IrValue *sum = ir_value(func, value);
    if (sum->op == IR_FIELD) {
        *offset = func->module->fields.items[sum->immediate].offset;
        return true;
    }
    if ((sum->op != IR_INDEX && sum->op != IR_ADD && sum->op != IR_SUB) ||
        !ir_constant_word(func, leaders, ir_operand(func, value, 1), offset))
        return false;
    if (sum->op != IR_ADD)
        *offset *= sum->op == IR_INDEX ? (uint64_t)sum->immediate : UINT64_MAX;
    return true;
}
