/* The inside of the facts: a sparse graph of ranges.
 *
 * A node stands for a leader's range in some part of the function. Besides the node of its definition, a
 * leader gets one on each edge whose branch tells something about it, and one wherever it is computed again.
 * Each use is wired to the innermost of them. This is the extended SSA of range analyses, kept out of the
 * IR. */
#pragma once

#include "ir/facts/facts.h"
#include "ir/ssa/leaders.h"
#include "ir/ssa/table.h"

typedef enum {
    NODE_FIXED,
    NODE_OPERATION, /* `op` on `left` and `right`, within `previous` if there is one. */
    NODE_PHI,       /* Its operands are in IrFacts.phi_operands. */
    /* Guards, which sit on edges */
    NODE_ASSUMED,  /* The part of `previous` that is `op` to `right`. */
    NODE_INVERTED, /* The part of `previous` from which `op` with `right` gives `left`. */
    NODE_DEFAULT,  /* The part of `previous` that no case of a switch has. */
    NODE_RELATION, /* The `outcomes` of the values, not nodes, `left` and `right`. */
} NodeKind;

/* The ways in which two integers can compare, signed and unsigned at once. A set of them is a relation. */
enum { EQUAL = 1, LESS_BELOW = 2, LESS_ABOVE = 4, GREATER_BELOW = 8, GREATER_ABOVE = 16, ANY_OUTCOME = 31 };

/* Node 0 is none. */
typedef struct {
    IrRange range;
    uint32_t left, right, previous;
    uint32_t slot;
    IrValueId source;                  /* The operation or phi; for a guard, the branch or switch. */
    uint32_t changed_at, evaluated_at; /* By the solver's clock. */
    uint8_t kind, op;
    uint8_t outcomes; /* Also of a comparison: what is known of its operands. */
    uint8_t growths;  /* Of a phi, through back edges. */
} Node;

/* What gets nodes: slot n is value n, and later slots are pairs of leaders. */
typedef struct {
    uint32_t node;         /* Of the value where it is computed. */
    uint32_t current;      /* While the graph is built. */
    IrSegments *narrowing; /* The node in force at each rank; NULL if it is always `node`. */
} Slot;

typedef struct {
    uint32_t first, end; /* Its nodes. */
    bool is_live;
} Region;

struct IrFacts {
    const IrAnalysis *analysis;
    VECTOR(Node) nodes;
    uint32_t truths[2];     /* The nodes of false and true. */
    uint32_t *phi_operands; /* Parallel to IrFunc.operands. */
    VECTOR(Slot) slots;

    IrTable pair_slots;
    Region *blocks, *edges;
    /* By block: the one edge that enters it from outside its subtree, or IR_NO_INDEX. */
    uint32_t *sole_entry;
    IrLoopFacts *loops;
    IrTable inductions; /* From a phi to its position in its loop's list, plus one. */
};

/* The passes, in order. */
void ir_find_inductions(IrFacts *facts);
void ir_build_graph(IrFacts *facts);
void ir_solve_graph(IrFacts *facts);

/* Adds the guards of an edge. With `is_thorough` false, only those that decide whether it can be taken. */
void ir_add_branch_guards(IrFacts *facts, IrValueId branch, bool truth, bool is_thorough);

/* `cases` is the hull of the edge's cases, or NULL for the default. */
void ir_add_switch_guards(IrFacts *facts, IrValueId branch, const IrRange *cases);

uint32_t ir_add_node(IrFacts *facts, Node node);

IrRange ir_case_range(const IrFunc *func, IrValueId branch, const IrCase *label);

/* For the leader of `!inner`, returns that of `inner`; else no value. */
IrValueId ir_negated_condition(const IrFacts *facts, IrValueId condition);

/* The node of a slot that is in force at the end of a reachable block. */
uint32_t ir_node_at(const IrFacts *facts, uint32_t slot, IrBlockId block);

/* The slot of two leaders in either order, or 0 if no branch compares them. */
uint32_t ir_pair_slot(const IrFacts *facts, IrValueId left, IrValueId right);

/* How `left` can compare to `right`, given the node of their pair, which may be none. */
unsigned ir_outcomes(const IrFacts *facts, uint32_t relation, IrValueId left, IrValueId right);

IrTruth ir_decide_by_outcomes(IrOp comparison, unsigned outcomes);

/* The most back edges that can follow an entry, as far as this test tells. */
uint64_t ir_count_trips(const IrLoopTest *test, const IrRange *start, const IrRange *bound);

/* The width at which values of the type are tracked, or 0. */
static inline unsigned ir_tracked_bits(const IrFunc *func, IrType type) {
    return type == IR_I128 || ir_type_is_floating(type) ? 0 : ir_type_bits(func->module, type);
}

static inline IrValueId ir_operand_leader(const IrFacts *facts, IrValueId value, uint32_t n) {
    return facts->analysis->leaders->items[ir_operand(facts->analysis->func, value, n).index];
}
