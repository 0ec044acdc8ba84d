/* The def-use chains of a function; operands are the use-def chains. They are stale once an operand
 * changes. */
#pragma once

#include "ir/core/function.h"

typedef struct {
    IrValueId user;
    uint32_t operand; /* The position among the user's operands. */
} IrUse;

typedef struct {
    const IrUse *items;
    uint32_t count;
} IrUseList;

typedef struct {
    uint32_t *first; /* The uses of value n are uses[first[n]..first[n + 1]). */
    IrUse *uses;
} IrUses;

/* Counts the users that are in a block's list, reachable or not, in the order of the blocks. The result lives
 * in the function's arena. */
IrUses *ir_uses_build(const IrFunc *func);

static inline IrUseList ir_uses_of(const IrUses *uses, IrValueId value) {
    uint32_t first = uses->first[value.index];
    return (IrUseList){uses->uses + first, uses->first[value.index + 1] - first};
}
