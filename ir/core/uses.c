/* A counting sort of all operands by the value that they name. */
#include "ir/core/uses.h"

/* Leaves in first[n] the end of value n's uses, and returns their total. */
static uint32_t count_uses(const IrFunc *func, uint32_t *first) {
    for (uint32_t block = 0; block < func->blocks.count; block++) {
        const IrValueList *values = &func->blocks.items[block].values;
        for (uint32_t i = 0; i < values->count; i++)
            for (uint32_t n = 0; n < ir_value(func, values->items[i])->operand_count; n++)
                first[ir_operand(func, values->items[i], n).index]++;
    }
    for (uint32_t value = 1; value <= func->values.count; value++)
        first[value] += first[value - 1];
    return first[func->values.count];
}

IrUses *ir_uses_build(const IrFunc *func) {
    IrUses *uses = ARENA_NEW(func->arena, IrUses);
    uses->first = ARENA_ARRAY(func->arena, uint32_t, func->values.count + 1);
    uses->uses = ARENA_ARRAY(func->arena, IrUse, count_uses(func, uses->first));
    for (uint32_t block = func->blocks.count; block-- > 0;) {
        const IrValueList *values = &func->blocks.items[block].values;
        for (uint32_t i = values->count; i-- > 0;) {
            IrValueId user = values->items[i];
            for (uint32_t n = ir_value(func, user)->operand_count; n-- > 0;)
                uses->uses[--uses->first[ir_operand(func, user, n).index]] = (IrUse){user, n};
        }
    }
    return uses;
}
