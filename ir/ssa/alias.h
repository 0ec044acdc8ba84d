/* Which object each pointer points into, which objects escape, and what each operation may read and write.
 * Nothing here leans on types, on `const` or on models. */
#pragma once

#include "ir/core/cfg.h"
#include "ir/ssa/effects.h"

/* An object is named by its origin: the IR_LOCAL, the first IR_GLOBAL of a symbol, the IR_PARAMETER that
 * points into it, or the allocating call or IR_ALLOCA. */
#define IR_ANY_OBJECT IR_NO_VALUE                /* Any that is not private. */
#define IR_NO_OBJECT ((IrValueId){IR_NO_INDEX}) /* The pointer is null or undefined. */

/* Whether the origin names one object, and so is neither of those. */
static inline bool ir_object_is_known(IrValueId origin) {
    return origin.index && origin.index != IR_NO_INDEX;
}

/* What an operation does to memory. Bit n of a mask is about operand n, and the last bit about all later ones
 * too. */
typedef struct {
    uint64_t reads, writes, escapes;
    bool reads_other, writes_other; /* Any object that is not private. */
    const IrEffects *callee;        /* Of a call. */
} IrTouch;

typedef struct {
    const IrFunc *func;
    uint32_t value_count; /* Values that are added later point to any object and touch nothing. */
    IrValueId *origins;
    bool *escapes; /* By origin. */
    const IrTouch **touches;
} IrAliases;

/* `func` is in SSA form, and `view` may be NULL. */
const IrAliases *ir_find_aliases(const IrCfg *cfg, ProgramView *view, const bool *is_promoted);

static inline IrValueId ir_origin(const IrAliases *aliases, IrValueId pointer) {
    return pointer.index < aliases->value_count ? aliases->origins[pointer.index] : IR_ANY_OBJECT;
}

/* Returns NULL for an operation that has nothing to do with memory. */
static inline const IrTouch *ir_touch(const IrAliases *aliases, IrValueId value) {
    return value.index < aliases->value_count ? aliases->touches[value.index] : NULL;
}

static inline bool ir_mask_has_operand(uint64_t mask, uint32_t operand) {
    return (mask >> MIN(operand, 63U)) & 1;
}

/* Whether this call of the function made the object: a local, an aggregate parameter or an allocation. */
bool ir_object_is_fresh(const IrAliases *aliases, IrValueId origin);

/* A fresh object that does not escape is reached only through pointers that are known to point into it. */
bool ir_object_is_private(const IrAliases *aliases, IrValueId origin);

bool ir_objects_may_overlap(const IrAliases *aliases, IrValueId left, IrValueId right);
