/* Numbers the edges and the dominator tree. */
#include "ir/ssa/shape.h"

static void rank_blocks(IrShape *shape) {
    const IrBlockList *order = &shape->cfg->order;
    shape->preorder =
        (IrBlockList){ARENA_ARRAY(shape->func->arena, IrBlockId, order->count), order->count, order->count};
    for (uint32_t i = 0; i < order->count; i++)
        shape->preorder.items[ir_rank(shape, order->items[i])] = order->items[i];
}

/* Searching a predecessor list for each edge would be quadratic where a large switch joins again. */
static void match_edges(IrShape *shape) {
    const IrFunc *func = shape->func;
    uint32_t *filled = ARENA_ARRAY(func->arena, uint32_t, func->blocks.count);
    uint32_t *targets = ARENA_ARRAY(func->arena, uint32_t, shape->edge_count);
    for (IrBlockId to = {0}; to.index < func->blocks.count; to.index++) {
        const IrBlockList *predecessors = &ir_block(func, to)->predecessors;
        for (uint32_t n = 0; n < predecessors->count; n++) {
            uint32_t from = predecessors->items[n].index;
            uint32_t slot = shape->nodes[from].first_outgoing + filled[from]++;
            shape->outgoing[slot] = ir_incoming_edge(shape, to, n);
            targets[slot] = to.index;
        }
    }
    uint32_t *edge_to = filled;
    for (IrBlockId from = {0}; from.index < func->blocks.count; from.index++) {
        const IrBlockList *successors = &ir_block(func, from)->successors;
        uint32_t first = shape->nodes[from.index].first_outgoing;
        for (uint32_t n = 0; n < successors->count; n++)
            edge_to[targets[first + n]] = shape->outgoing[first + n];
        for (uint32_t n = 0; n < successors->count; n++)
            shape->outgoing[first + n] = edge_to[successors->items[n].index];
    }
}

static void number_edges(IrShape *shape) {
    const IrFunc *func = shape->func;
    uint32_t outgoing_count = 0;
    for (uint32_t i = 0; i < func->blocks.count; i++) {
        shape->nodes[i].first_incoming = shape->edge_count;
        shape->nodes[i].first_outgoing = outgoing_count;
        shape->edge_count += func->blocks.items[i].predecessors.count;
        outgoing_count += func->blocks.items[i].successors.count;
    }
    shape->outgoing = ARENA_ARRAY(func->arena, uint32_t, shape->edge_count);
    match_edges(shape);
}

IrShape *ir_shape_build(const IrCfg *cfg) {
    const IrFunc *func = cfg->func;
    IrShape *shape = ARENA_NEW(func->arena, IrShape);
    *shape = (IrShape){.func = func, .cfg = cfg};
    shape->nodes = ARENA_ARRAY(func->arena, IrShapeNode, func->blocks.count);
    rank_blocks(shape);
    number_edges(shape);
    return shape;
}

uint32_t ir_segment_at(const IrSegments *segments, uint32_t rank, uint32_t otherwise) {
    uint32_t low = 0;
    uint32_t high = segments->count;
    while (low < high) {
        uint32_t middle = low + (high - low) / 2;
        if (segments->items[middle].rank <= rank)
            low = middle + 1;
        else
            high = middle;
    }
    return low == 0 ? otherwise : segments->items[low - 1].item;
}
