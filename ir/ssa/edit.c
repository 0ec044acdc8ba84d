/* New values are listed all at once, so that each block's list is copied only once. */
#include "ir/ssa/edit.h"

#include <string.h>

void ir_prepend_new_values(IrFunc *func, uint32_t first) {
    if (first == func->values.count)
        return;
    uint32_t *missing = ARENA_ARRAY(func->arena, uint32_t, func->blocks.count);
    for (uint32_t i = first; i < func->values.count; i++)
        missing[func->values.items[i].block.index]++;
    for (uint32_t i = 0; i < func->blocks.count; i++) {
        if (missing[i] == 0)
            continue;
        IrValueList *values = &func->blocks.items[i].values;
        uint32_t count = values->count + missing[i];
        IrValueId *items = ARENA_ARRAY(func->arena, IrValueId, count);
        memcpy(items + missing[i], values->items, values->count * sizeof *items);
        *values = (IrValueList){items, count, count};
    }
    for (uint32_t i = func->values.count; i-- > first;) {
        IrBlockId block = func->values.items[i].block;
        ir_block(func, block)->values.items[--missing[block.index]] = (IrValueId){i};
    }
}

IrValueId ir_add_blank_phi(IrFunc *func, IrBlockId block, IrValue shape) {
    uint32_t count = ir_block(func, block)->predecessors.count;
    shape.op = IR_PHI;
    return ir_add_value(func, block, shape, ARENA_ARRAY(func->arena, IrValueId, count), count);
}
