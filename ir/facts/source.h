/* What the IR still shows of how the source was written. Values and blocks are numbered in the source's
 * order. */
#pragma once

#include "ir/facts/stages.h"

/* The expression under any conversions, which may be a read of a variable. */
IrValueId ir_skip_conversions(const IrFunc *func, IrValueId value);

/* The named variable that the value reads, assigns or merges, or NULL. */
const IrVariable *ir_named_variable(const IrFunc *func, IrValueId value);

/* The one assignment or store whose value a read or a load gets, or no value. */
IrValueId ir_reaching_write(const IrAnalysis *analysis, IrValueId value);

/* Whether the value is a call or a write that the source spells out. */
bool ir_does_work(const IrFunc *func, IrValueId value);

/* Whether other builds have other text for the function. */
static inline bool ir_is_conditional(const IrFunc *func) {
    return func->module->symbols.items[func->symbol].flags & IR_SYMBOL_CONDITIONAL;
}
