/* The frontiers of all blocks together can be quadratic in size (a ladder of gotos), so none is stored.
 *
 * Instead the edges into joins are sorted by their source's rank, so that those out of one dominator subtree
 * are a slice. An edge puts its target in the frontier of block B if B's rank is above the edge's floor: the
 * rank of the target's dominator, or of the previous source of an edge to the same target, so that a target
 * is found once. A tree of minimums over the floors finds those edges in logarithmic time each. */
#include "ir/ssa/frontier.h"

#include <glib.h>

typedef struct {
    IrBlockId target;
    uint32_t floor;
} JoinEdge;

struct IrFrontiers {
    const IrShape *shape;
    VECTOR(JoinEdge) edges;
    uint32_t *first_edge; /* By rank, with one more at the end. */
    uint32_t *minimums;   /* A binary heap whose leaves are the floors; a taken edge has UINT32_MAX. */
    uint32_t leaf_count;
    VECTOR(uint32_t) taken;
    IrBlockList result;
    bool *is_in_result;
    IrBlockId scope;
};

static void collect_edges(IrFrontiers *frontiers) {
    const IrShape *shape = frontiers->shape;
    const IrFunc *func = shape->func;
    uint32_t *last_source = ARENA_ARRAY(func->arena, uint32_t, func->blocks.count);
    for (uint32_t rank = 0; rank < shape->preorder.count; rank++) {
        const IrBlockList *successors = &ir_block(func, shape->preorder.items[rank])->successors;
        for (uint32_t n = 0; n < successors->count; n++) {
            IrBlockId target = successors->items[n];
            uint32_t dominator = ir_rank(shape, shape->cfg->nodes[target.index].dominator);
            if (dominator == rank)
                continue;
            VECTOR_PUSH(func->arena, frontiers->edges,
                        (JoinEdge){target, MAX(dominator, last_source[target.index])});
            last_source[target.index] = rank;
        }
        frontiers->first_edge[rank + 1] = frontiers->edges.count;
    }
}

static void update_minimum(IrFrontiers *frontiers, size_t node) {
    frontiers->minimums[node] = MIN(frontiers->minimums[2 * node], frontiers->minimums[2 * node + 1]);
}

static void build_minimums(IrFrontiers *frontiers) {
    uint32_t leaves = 1;
    while (leaves < frontiers->edges.count)
        leaves *= 2;
    frontiers->leaf_count = leaves;
    frontiers->minimums = ARENA_ARRAY(frontiers->shape->func->arena, uint32_t, 2 * leaves);
    for (uint32_t i = 0; i < leaves; i++)
        frontiers->minimums[leaves + i] =
            i < frontiers->edges.count ? frontiers->edges.items[i].floor : UINT32_MAX;
    for (uint32_t node = leaves - 1; node > 0; node--)
        update_minimum(frontiers, node);
}

IrFrontiers *ir_frontiers_new(const IrShape *shape) {
    Arena *arena = shape->func->arena;
    IrFrontiers *frontiers = ARENA_NEW(arena, IrFrontiers);
    frontiers->shape = shape;
    frontiers->first_edge = ARENA_ARRAY(arena, uint32_t, shape->preorder.count + 1);
    frontiers->is_in_result = ARENA_ARRAY(arena, bool, shape->func->blocks.count);
    collect_edges(frontiers);
    build_minimums(frontiers);
    return frontiers;
}

static void set_floor(IrFrontiers *frontiers, uint32_t edge, uint32_t floor) {
    uint32_t leaf = frontiers->leaf_count + edge;
    frontiers->minimums[leaf] = floor;
    for (uint32_t node = leaf / 2; node > 0; node /= 2)
        update_minimum(frontiers, node);
}

static void take_edge(IrFrontiers *frontiers, uint32_t edge) {
    const IrShape *shape = frontiers->shape;
    IrBlockId target = frontiers->edges.items[edge].target;
    set_floor(frontiers, edge, UINT32_MAX);
    VECTOR_PUSH(shape->func->arena, frontiers->taken, edge);
    if (frontiers->is_in_result[target.index] || target.index == frontiers->scope.index ||
        !ir_cfg_dominates(shape->cfg, frontiers->scope, target))
        return;
    frontiers->is_in_result[target.index] = true;
    VECTOR_PUSH(shape->func->arena, frontiers->result, target);
}

/* Takes every edge under the heap's `node` whose floor is below `rank`. */
static void take_edges_under(IrFrontiers *frontiers, uint32_t node, uint32_t rank) {
    while (frontiers->minimums[node] < rank) {
        uint32_t at = node;
        while (at < frontiers->leaf_count)
            at = frontiers->minimums[2 * (size_t)at] < rank ? 2 * at : 2 * at + 1;
        take_edge(frontiers, at - frontiers->leaf_count);
    }
}

static void add_frontier(IrFrontiers *frontiers, IrBlockId block) {
    uint32_t rank = ir_rank(frontiers->shape, block);
    uint32_t low = frontiers->leaf_count + frontiers->first_edge[rank];
    uint32_t high = frontiers->leaf_count + frontiers->first_edge[ir_rank_end(frontiers->shape, block)];
    for (; low < high; low /= 2, high /= 2) {
        if (low % 2 == 1)
            take_edges_under(frontiers, low++, rank);
        if (high % 2 == 1)
            take_edges_under(frontiers, --high, rank);
    }
}

IrBlockList ir_iterated_frontier(IrFrontiers *frontiers, const IrBlockList *blocks, IrBlockId scope) {
    frontiers->scope = scope;
    frontiers->result.count = frontiers->taken.count = 0;
    for (uint32_t i = 0; i < blocks->count; i++)
        if (blocks->items[i].index != scope.index)
            add_frontier(frontiers, blocks->items[i]);
    for (uint32_t i = 0; i < frontiers->result.count; i++)
        add_frontier(frontiers, frontiers->result.items[i]);

    for (uint32_t i = 0; i < frontiers->result.count; i++)
        frontiers->is_in_result[frontiers->result.items[i].index] = false;
    for (uint32_t i = 0; i < frontiers->taken.count; i++) {
        uint32_t edge = frontiers->taken.items[i];
        set_floor(frontiers, edge, frontiers->edges.items[edge].floor);
    }
    return frontiers->result;
}
