/* The shape of a function's control flow: order, dominators and loops. It is stale once an edge changes. */
#pragma once

#include "ir/core/function.h"

typedef struct IrLoop IrLoop;
struct IrLoop {
    uint32_t index; /* In IrCfg.loops. */
    IrBlockId header;
    const IrLoop *parent;
    uint32_t depth; /* 1 for an outermost loop. */
    uint32_t first,
        end; /* Its blocks, inner loops included, are IrCfg.order[first..end), the header first. */
    bool is_irreducible; /* An edge from outside enters it elsewhere than at the header. */
};

typedef struct {
    uint32_t position;   /* In IrCfg.order, or IR_NO_INDEX if nothing reaches the block. */
    IrBlockId dominator; /* The immediate one; IR_NO_BLOCK for the entry. */
    IrBlockList dominated;
    uint32_t tree_entry, tree_exit; /* Numbers from a walk of the dominator tree. */
    const IrLoop *loop;             /* The innermost, or NULL. */
} IrCfgNode;

typedef struct {
    const IrFunc *func;
    /* The reachable blocks in a weak topological order: each loop is contiguous, and the only edges that do
     * not go forward go to the header of a loop that holds their source. */
    IrBlockList order;
    IrCfgNode *nodes;
    VECTOR(const IrLoop *) loops; /* Outer before inner. */
} IrCfg;

/* Takes near-linear time and no recursion. The result lives in the function's arena. */
IrCfg *ir_cfg_build(const IrFunc *func);

static inline bool ir_cfg_reaches(const IrCfg *cfg, IrBlockId block) {
    return cfg->nodes[block.index].position != IR_NO_INDEX;
}

/* Both blocks are reachable. A block dominates itself. */
static inline bool ir_cfg_dominates(const IrCfg *cfg, IrBlockId above, IrBlockId below) {
    const IrCfgNode *outer = &cfg->nodes[above.index];
    const IrCfgNode *inner = &cfg->nodes[below.index];
    return outer->tree_entry <= inner->tree_entry && inner->tree_exit <= outer->tree_exit;
}

static inline bool ir_loop_holds(const IrCfg *cfg, const IrLoop *loop, IrBlockId block) {
    uint32_t position = cfg->nodes[block.index].position;
    return position >= loop->first && position < loop->end;
}
