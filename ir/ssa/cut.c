/* Removes the edges that leave a call that never returns. */
#include "ir/ssa/cut.h"

#include "ir/ssa/effects.h"

/* Returns a new block with the successors of `block` and its values from `position` on. */
static IrBlockId split_off(IrFunc *func, IrBlockId block, uint32_t position) {
    IrBlockId rest = ir_add_block(func);
    IrBlock *head = ir_block(func, block);
    IrBlock *tail = ir_block(func, rest);
    for (uint32_t i = position; i < head->values.count; i++) {
        VECTOR_PUSH(func->arena, tail->values, head->values.items[i]);
        ir_value(func, head->values.items[i])->block = rest;
    }
    tail->successors = head->successors;
    head->successors = (IrBlockList){0};
    head->values.count = position;
    IrSpan span = ir_value(func, head->values.items[position - 1])->span;
    ir_append(func, block, (IrValue){.op = IR_UNREACHABLE, .flags = IR_SYNTHETIC, .span = span}, NULL, 0);
    return rest;
}

/* Returns the block that now has the successors. */
static IrBlockId cut_block(IrFunc *func, ProgramView *view, IrBlockId block) {
    IrBlockId last = block;
    for (uint32_t position = ir_block(func, block)->values.count - 1; position > 0; position--) {
        const IrValueId *values = ir_block(func, block)->values.items;
        if (ir_value(func, values[position - 1])->op != IR_CALL ||
            ir_value(func, values[position])->op == IR_UNREACHABLE ||
            !ir_call_never_returns(func, view, values[position - 1]))
            continue;
        IrBlockId rest = split_off(func, block, position);
        if (last.index == block.index)
            last = rest;
    }
    return last;
}

void ir_cut_after_final_calls(IrFunc *func, ProgramView *view) {
    uint32_t count = func->blocks.count;
    IrBlockId *tails = ARENA_ARRAY(func->arena, IrBlockId, count);
    for (IrBlockId block = {0}; block.index < count; block.index++)
        tails[block.index] = cut_block(func, view, block);
    for (uint32_t i = 0; i < count; i++) {
        IrBlockList *predecessors = &func->blocks.items[i].predecessors;
        for (uint32_t n = 0; n < predecessors->count; n++)
            predecessors->items[n] = tails[predecessors->items[n].index];
    }
}
