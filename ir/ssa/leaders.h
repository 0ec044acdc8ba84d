/* A value's leader is the first value that always equals it and dominates it. */
#pragma once

#include "ir/core/cfg.h"

/* By value. While numbering goes on, a copy may still name a value that has since got a leader. */
typedef IrValueList IrLeaders;

/* Leads each copy by what it copies, and every other value by itself. */
IrLeaders *ir_leaders_of_copies(const IrCfg *cfg);

static inline IrValueId ir_leader_in(const IrLeaders *leaders, IrValueId value) {
    return leaders->items[leaders->items[value.index].index];
}

/* Whether the value is an integer or pointer constant of at most 64 bits, or a short expression of such. The
 * result is sign-extended. */
bool ir_constant_word(const IrFunc *func, const IrLeaders *leaders, IrValueId value, uint64_t *word);

/* Whether the value is its operand 0 plus a constant: a field, an element, a sum or a difference. */
bool ir_constant_offset(const IrFunc *func, const IrLeaders *leaders, IrValueId value, uint64_t *offset);
