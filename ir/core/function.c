/* Builds functions, and answers the simplest questions about them. */
#include "ir/core/function.h"

IrFunc *ir_func_new(Arena *arena, const IrModule *module, uint32_t symbol) {
    IrFunc *func = ARENA_NEW(arena, IrFunc);
    *func = (IrFunc){.arena = arena, .module = module, .symbol = symbol};
    VECTOR_PUSH(arena, func->values, (IrValue){.op = IR_UNDEFINED, .immediate = IR_NO_INDEX});
    ir_add_block(func);
    return func;
}

IrBlockId ir_add_block(IrFunc *func) {
    VECTOR_PUSH(func->arena, func->blocks, (IrBlock){0});
    return (IrBlockId){func->blocks.count - 1};
}

void ir_add_edge(IrFunc *func, IrBlockId from, IrBlockId to) {
    VECTOR_PUSH(func->arena, ir_block(func, from)->successors, to);
    VECTOR_PUSH(func->arena, ir_block(func, to)->predecessors, from);
}

IrValueId ir_add_value(IrFunc *func, IrBlockId block, IrValue shape, const IrValueId *operands,
                       uint32_t count) {
    shape.block = block;
    shape.first_operand = func->operands.count;
    shape.operand_count = count;
    for (uint32_t n = 0; n < count; n++)
        VECTOR_PUSH(func->arena, func->operands, operands[n]);
    VECTOR_PUSH(func->arena, func->values, shape);
    return (IrValueId){func->values.count - 1};
}

IrValueId ir_append(IrFunc *func, IrBlockId block, IrValue shape, const IrValueId *operands, uint32_t count) {
    IrValueId value = ir_add_value(func, block, shape, operands, count);
    VECTOR_PUSH(func->arena, ir_block(func, block)->values, value);
    return value;
}

IrValueId ir_skip_copies(const IrFunc *func, IrValueId value) {
    while (ir_op_has(ir_value(func, value)->op, IR_IS_COPY))
        value = ir_operand(func, value, 0);
    return value;
}

uint32_t ir_direct_callee(const IrFunc *func, IrValueId call) {
    const IrValue *callee = ir_value(func, ir_operand(func, call, 0));
    while (callee->op == IR_CAST)
        callee = ir_value(func, func->operands.items[callee->first_operand]);
    if (callee->op != IR_GLOBAL)
        return IR_NO_INDEX;
    uint32_t symbol = (uint32_t)callee->immediate;
    return func->module->symbols.items[symbol].flags & IR_SYMBOL_FUNCTION ? symbol : IR_NO_INDEX;
}

uint32_t ir_symbol_behind(const IrFunc *func, IrValueId address) {
    while (ir_op_derives_address(ir_value(func, address)->op))
        address = ir_operand(func, address, 0);
    const IrValue *value = ir_value(func, address);
    return value->op == IR_GLOBAL ? (uint32_t)value->immediate : IR_NO_INDEX;
}
