/* Facts: what holds on every run that has no undefined behaviour. They annotate the function and never change
 * it.
 *
 * Nothing is inferred from an operation that a check examines: a dereference does not make a pointer
 * non-null, an index does not bound itself, and a phi of an undefined value and x is not x. */
#pragma once

#include "ir/facts/range.h"
#include "ir/facts/stages.h"

/* The last pass; ir_analyse runs it. */
const IrFacts *ir_find_facts(const IrAnalysis *analysis);

/* Whether some run may reach the block, or take the edge to its successor at that index. */
bool ir_block_is_live(const IrFacts *facts, IrBlockId block);
bool ir_edge_is_live(const IrFacts *facts, IrBlockId from, uint32_t successor);

/* The same for the edge from the predecessor at that index, which is also a phi's operand. */
bool ir_incoming_edge_is_live(const IrFacts *facts, IrBlockId to, uint32_t predecessor);

/* The first value that always equals this one, and dominates it; perhaps the value itself. A leader is its
 * own leader and never a copy. A value with another leader need not be computed, even if it is a load. A
 * leader may be a phi that no variable has. */
IrValueId ir_leader(const IrFacts *facts, IrValueId value);

/* The range of a value where it is computed; empty in a dead block. A pointer is non-null if its range lacks
 * 0. */
IrRange ir_range_of(const IrFacts *facts, IrValueId value);

/* The same, narrowed by the branches that lead to `block`, which the value's block dominates. */
IrRange ir_range_at(const IrFacts *facts, IrValueId value, IrBlockId block);

/* The nearest branch before `block` that tells something about the value or its operands, or no value. */
IrValueId ir_deciding_branch(const IrFacts *facts, IrValueId value, IrBlockId block);

/* A phi of a loop's header that gains a constant on every way round, modulo its width. */
typedef struct {
    IrValueId phi;
    IrValueId start; /* What the phi is on entry. */
    int64_t step;    /* In bytes for a pointer; never 0. */
} IrInduction;

/* A test that every iteration makes. The loop goes on only while `(phi + offset) comparison bound` holds,
 * where the sum has the phi's width and is then extended by `extension` (IR_SEXT, IR_ZEXT, or IR_ASSIGN for
 * none). */
typedef struct {
    IrInduction counter;
    int64_t offset;
    IrOp extension, comparison;
    IrValueId bound; /* It may change within the loop. */
    IrValueId branch;
} IrLoopTest;

#define IR_UNBOUNDED UINT64_MAX

typedef struct {
    VECTOR(IrInduction) inductions;
    VECTOR(IrLoopTest) tests;
    uint32_t exit_count; /* Of edges. */
    uint64_t max_trips;  /* How often one entry can be followed by a back edge, or IR_UNBOUNDED. */
    bool is_exact;       /* It always is that often, if no call fails to return. */
} IrLoopFacts;

/* Returns NULL if the block is no loop's header. */
static inline const IrLoop *ir_loop_headed_by(const IrCfg *cfg, IrBlockId block) {
    const IrLoop *loop = cfg->nodes[block.index].loop;
    return loop && loop->header.index == block.index ? loop : NULL;
}

const IrLoopFacts *ir_loop_facts(const IrFacts *facts, const IrLoop *loop);

/* Returns NULL if the value is not the phi of an induction variable. */
const IrInduction *ir_induction(const IrFacts *facts, IrValueId phi);
