/* Construction of pruned SSA for the scalar variables whose address goes nowhere. */
#pragma once

#include "ir/ssa/shape.h"

/* Turns the stores of promotable variables into IR_ASSIGN, their loads into IR_READ and their IR_DECLARE into
 * IR_UNDEFINED, all in place, and adds phis, which have no span. Their IR_LOCAL and IR_END_SCOPE stay and
 * mean nothing. Where no definition reaches (a jump past the declaration, an unreachable block), the value is
 * a synthetic IR_UNDEFINED in the entry block. Volatile variables stay in memory, and so do all named ones if
 * the function calls setjmp. No edge changes. Returns whether each variable was promoted. */
const bool *ir_promote(IrFunc *func, const IrShape *shape);

/* Whether the function calls one that returns twice. */
bool ir_calls_setjmp(const IrFunc *func);
