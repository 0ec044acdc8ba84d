/* The walk itself: blocks in order, each loop a few times, every join a merge. */
#pragma once

#include "ir/core/uses.h"
#include "ir/flow/walk/memory.h"

/* One entry into a loop. */
typedef struct LoopVisit LoopVisit;
struct LoopVisit {
    const IrLoop *loop;
    const LoopVisit *outer;
    unsigned pass;
    uint32_t end;  /* Edges to later positions of the loop are cut. */
    Term *counter; /* In the pass that stands for any later iteration: how many were skipped. */
    EdgeList *cut;
    IrBlockList *exits;
};

typedef struct {
    Flow *flow;
    const IrFunc *func;
    const IrCfg *cfg;
    const IrUses *uses;
    Term **values;
    Site *sites;
    uint32_t *carried;   /* By value: the slot of one that is used outside its loop. */
    EdgeList *pending;   /* By block. */
    uint32_t **incoming; /* By block and successor: the position of that edge among its target's. */
    EdgeList returns;
    IrBlockId block;
    const LoopVisit *visit;
    int64_t steps_left;
} Walker;

/* walk.c */
Term *walker_value(const Walker *walker, IrValueId value);
Term *walker_operand(const Walker *walker, IrValueId value, uint32_t n);
void walker_define(Walker *walker, IrValueId value, Term *term);
unsigned walker_bits(const Walker *walker, IrType type);
Term *walker_unknown(const Walker *walker, IrType type);
uint32_t walker_phi_count(const Walker *walker, IrBlockId block);

/* Walks the blocks at these positions that anything arrives at. */
void walker_run(Walker *walker, uint32_t first, uint32_t end);
void walker_run_block(Walker *walker, IrBlockId block, Edge arrival);

/* instructions.c */
void instruction_walk(Walker *walker, IrValueId id);
Term *walker_as_type(Term *term, IrType type);
IrType walker_operand_type(const Walker *walker, IrValueId id, uint32_t n);

/* The UseFlags that tell the signs of the value's C type and of its operand's. */
unsigned walker_sign_flags(const IrValue *value);

/* conversions.c */
Term *conversion_walk(const Walker *walker, IrValueId id);

/* accesses.c */
Term *access_walk(const Walker *walker, IrValueId id);

/* floats.c: an operation on floating or 128-bit values, of which only constants are followed. */
Term *opaque_operation(const Walker *walker, IrValueId id);

/* branches.c */
void terminator_walk(Walker *walker, IrValueId terminator);

/* beliefs.c: `stays` is the condition under which a branch stays in its loop, or NULL. */
void comparison_record(Walker *walker, IrValueId comparison, Term *left, Term *right);
void branch_record(const Walker *walker, IrValueId branch, Term *condition, Term *stays);
void case_record(Flow *flow, Term *value, Term *label);

/* loops.c */
void loop_walk(Walker *walker, const IrLoop *shape);

/* skipping.c: learns from a branch that stays in the loop under `stays` that the iteration before did so too.
 */
void loop_bound_counter(Walker *walker, Term *stays);

/* calls.c */
Term *call_walk(Walker *walker, IrValueId id);
Term *opaque_walk(Walker *walker, IrValueId id);
