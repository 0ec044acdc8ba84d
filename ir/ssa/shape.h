/* Dense numbers for a CFG's edges and for its dominator tree, which keep the sparse passes near-linear. */
#pragma once

#include "ir/core/cfg.h"

typedef struct {
    uint32_t first_incoming; /* The edge from predecessor n has this number plus n. */
    uint32_t first_outgoing; /* In IrShape.outgoing. */
} IrShapeNode;

typedef struct {
    const IrFunc *func;
    const IrCfg *cfg;
    IrShapeNode *nodes;
    /* The reachable blocks, each before those it dominates; siblings keep the order of IrCfg.order. */
    IrBlockList preorder;
    uint32_t *outgoing;
    uint32_t edge_count;
} IrShape;

IrShape *ir_shape_build(const IrCfg *cfg);

/* A reachable block dominates IrShape.preorder[rank..rank end). */
static inline uint32_t ir_rank(const IrShape *shape, IrBlockId block) {
    return shape->cfg->nodes[block.index].tree_entry;
}

static inline uint32_t ir_rank_end(const IrShape *shape, IrBlockId block) {
    return shape->cfg->nodes[block.index].tree_exit + 1;
}

static inline uint32_t ir_incoming_edge(const IrShape *shape, IrBlockId to, uint32_t predecessor) {
    return shape->nodes[to.index].first_incoming + predecessor;
}

static inline uint32_t ir_outgoing_edge(const IrShape *shape, IrBlockId from, uint32_t successor) {
    return shape->outgoing[shape->nodes[from.index].first_outgoing + successor];
}

/* A step function over ranks: from `rank` until the next segment's, the answer is `item`. */
typedef struct {
    uint32_t rank, item;
} IrSegment;

typedef VECTOR(IrSegment) IrSegments;

/* The item of the last segment that starts at or before `rank`, or `otherwise`. */
uint32_t ir_segment_at(const IrSegments *segments, uint32_t rank, uint32_t otherwise);
