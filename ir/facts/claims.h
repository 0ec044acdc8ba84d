/* All that the facts say about a function, as a list of statements that a running program can test. */
#pragma once

#include "ir/facts/facts.h"

typedef enum {
    IR_CLAIM_RANGE,     /* `value` is in `range`: both intervals and the known bits. */
    IR_CLAIM_EQUAL,     /* `value` has the same bits as its leader `other`; they may be floating. */
    IR_CLAIM_RELATION,  /* `value comparison other` holds. */
    IR_CLAIM_DEAD_EDGE, /* `block` never goes to its successor at index `number`. */
    IR_CLAIM_TRIPS, /* After each entry, the loop with header `block` takes at most `number` back edges. */
} IrClaimKind;

typedef struct {
    IrClaimKind kind;
    IrBlockId block;
    /* It holds once this value of `block` is computed; if there is none, right after the phis. */
    IrValueId after;
    IrValueId value, other;
    IrOp comparison;
    IrRange range;
    uint64_t number;
} IrClaim;

typedef VECTOR(IrClaim) IrClaims;

/* The claims about live blocks, in the function's arena. Those of one block are together, in the order of
 * `after`. */
IrClaims ir_list_claims(const IrFacts *facts);
