/* One query, as both deciders see it: the terms that its conditions depend on, operands first. */
#pragma once

#include "ir/flow/solver/solver.h"

enum { NO_NODE = UINT32_MAX };
enum { NODE_MAX_OPERANDS = 3 };

typedef struct {
    Term *term;
    uint32_t operands[NODE_MAX_OPERANDS]; /* Indices of nodes; a symbol has none. */
    uint32_t first_user;                  /* Into Problem.users; the next node's ends the slice. */
    uint32_t visit;
    bool is_queued;
    IrRange range; /* After VERDICT_POSSIBLE, a symbol's value is range_pick of it. */
} Node;

static inline bool node_has_operand(const Node *node, unsigned n) {
    return n < NODE_MAX_OPERANDS && node->operands[n] != NO_NODE;
}

typedef VECTOR(uint32_t) NodeList;

typedef struct {
    uint32_t node;
    IrRange range;
} Undo;

typedef struct {
    Arena *arena;
    VECTOR(Node) nodes;
    NodeList roots, users, queue;
    VECTOR(Undo) trail;
    uint32_t visit;
    int64_t fuel; /* What the search may still spend in this function. */
} Problem;

/* The plainest value of a range. */
uint64_t range_pick(const IrRange *range);

/* Without `wants_example`, the conditions count as possible once no range contradicts a way to meet them. */
Verdict search_decide(Problem *problem, bool wants_example);

Verdict z3_decide(Problem *problem);
