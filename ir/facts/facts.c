/* Answers questions from the solved graph. */
#include "ir/facts/graph.h"

const IrFacts *ir_find_facts(const IrAnalysis *analysis) {
    IrFacts *facts = ARENA_NEW(analysis->func->arena, IrFacts);
    facts->analysis = analysis;
    ir_find_inductions(facts);
    ir_build_graph(facts);
    ir_solve_graph(facts);
    return facts;
}

bool ir_block_is_live(const IrFacts *facts, IrBlockId block) {
    return facts->blocks[block.index].is_live;
}

bool ir_edge_is_live(const IrFacts *facts, IrBlockId from, uint32_t successor) {
    return facts->edges[ir_outgoing_edge(facts->analysis->shape, from, successor)].is_live;
}

bool ir_incoming_edge_is_live(const IrFacts *facts, IrBlockId to, uint32_t predecessor) {
    return facts->edges[ir_incoming_edge(facts->analysis->shape, to, predecessor)].is_live;
}

IrValueId ir_leader(const IrFacts *facts, IrValueId value) {
    return facts->analysis->leaders->items[value.index];
}

uint32_t ir_node_at(const IrFacts *facts, uint32_t slot, IrBlockId block) {
    const Slot *found = &facts->slots.items[slot];
    return found->narrowing
               ? ir_segment_at(found->narrowing, ir_rank(facts->analysis->shape, block), found->node)
               : found->node;
}

static IrRange nothing(const IrFacts *facts, IrValueId value) {
    const IrFunc *func = facts->analysis->func;
    return ir_range_empty(ir_tracked_bits(func, ir_value(func, value)->type));
}

IrRange ir_range_of(const IrFacts *facts, IrValueId value) {
    if (!ir_block_is_live(facts, ir_value(facts->analysis->func, value)->block))
        return nothing(facts, value);
    return facts->nodes.items[facts->slots.items[value.index].node].range;
}

IrRange ir_range_at(const IrFacts *facts, IrValueId value, IrBlockId block) {
    if (!ir_block_is_live(facts, block))
        return nothing(facts, value);
    return facts->nodes.items[ir_node_at(facts, ir_leader(facts, value).index, block)].range;
}

IrTruth ir_compare_at(const IrFacts *facts, IrOp comparison, IrValueId left, IrValueId right,
                      IrBlockId block) {
    IrRange left_range = ir_range_at(facts, left, block), right_range = ir_range_at(facts, right, block);
    IrTruth truth = ir_range_compare(comparison, &left_range, &right_range);
    if (truth != IR_SOMETIMES || !ir_block_is_live(facts, block))
        return truth;
    left = ir_leader(facts, left);
    right = ir_leader(facts, right);
    uint32_t relation = ir_node_at(facts, ir_pair_slot(facts, left, right), block);
    return ir_decide_by_outcomes(comparison, ir_outcomes(facts, relation, left, right));
}

const IrLoopFacts *ir_loop_facts(const IrFacts *facts, const IrLoop *loop) {
    return &facts->loops[loop->index];
}
