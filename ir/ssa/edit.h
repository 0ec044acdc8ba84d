/* Adds values to a function whose blocks are complete. No edge changes. */
#pragma once

#include "ir/core/function.h"

/* Puts each value from index `first` on, which ir_add_value made, at the start of its block. */
void ir_prepend_new_values(IrFunc *func, uint32_t first);

/* Makes a phi whose operands are still to be set; see ir_prepend_new_values. */
IrValueId ir_add_blank_phi(IrFunc *func, IrBlockId block, IrValue shape);

static inline void ir_set_operand(IrFunc *func, IrValueId user, uint32_t n, IrValueId operand) {
    func->operands.items[ir_value(func, user)->first_operand + n] = operand;
}
