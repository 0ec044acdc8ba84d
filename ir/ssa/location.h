/* A location is some bytes at a constant offset from a pointer, so each field is a variable of its own. */
#pragma once

#include "ir/ssa/alias.h"
#include "ir/ssa/leaders.h"

typedef struct {
    IrValueId base; /* A leader, or the origin of a global. */
    IrValueId origin;
    int64_t offset;
    uint64_t size; /* 0 for anywhere in the object. */
} IrLocation;

/* How surely an operation reaches a location. Facts respect even the possible. */
typedef enum {
    IR_APART,
    IR_POSSIBLE, /* Through another pointer, or by an unknown call. */
    IR_LIKELY,   /* In the same object, or in a part of the location. */
    IR_COVERING, /* Every byte of it, surely. */
} IrOverlap;

/* What an operation with an IrTouch reaches through one of its operands. */
IrLocation ir_locate(const IrAliases *aliases, const IrLeaders *leaders, IrValueId operation,
                     uint32_t operand);

/* Whether the base is computed before the block is entered. If not, it may stand for another address there.
 */
bool ir_base_is_settled(const IrCfg *cfg, const IrLocation *location, IrBlockId block);

/* The may-defs and the may-uses of an operation with an IrTouch. Equal bases are taken for equal addresses,
 * so the base may not be computed again between the two accesses. */
IrOverlap ir_may_define(const IrAliases *aliases, const IrLeaders *leaders, IrValueId operation,
                        const IrLocation *location);
IrOverlap ir_may_use(const IrAliases *aliases, const IrLeaders *leaders, IrValueId operation,
                     const IrLocation *location);
