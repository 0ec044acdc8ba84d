/* Answers questions from the solved graph. */
#include "ir/facts/graph.h"

enum { MAX_EXPLAINED_DEPTH = 3 };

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

static IrValueId guarding_branch(const IrFacts *facts, uint32_t slot, IrBlockId block) {
    const Node *node = &facts->nodes.items[ir_node_at(facts, slot, block)];
    while (node->kind == NODE_OPERATION && node->previous)
        node = &facts->nodes.items[node->previous];
    return node->kind >= NODE_ASSUMED ? node->source : IR_NO_VALUE;
}

static IrValueId find_branch(const IrFacts *facts, IrValueId leader, IrBlockId block, unsigned depth) {
    const IrValue *value = ir_value(facts->analysis->func, leader);
    IrValueId branch = value->op == IR_CONSTANT ? IR_NO_VALUE : guarding_branch(facts, leader.index, block);
    if (!branch.index && ir_compares_integers(value->op))
        branch = guarding_branch(
            facts,
            ir_pair_slot(facts, ir_operand_leader(facts, leader, 0), ir_operand_leader(facts, leader, 1)),
            block);
    for (uint32_t n = 0;
         !branch.index && depth > 0 && ir_op_has(value->op, IR_PURE) && n < value->operand_count; n++)
        branch = find_branch(facts, ir_operand_leader(facts, leader, n), block, depth - 1);
    return branch;
}

IrValueId ir_deciding_branch(const IrFacts *facts, IrValueId value, IrBlockId block) {
    return find_branch(facts, ir_leader(facts, value), block, MAX_EXPLAINED_DEPTH);
}

const IrLoopFacts *ir_loop_facts(const IrFacts *facts, const IrLoop *loop) {
    return &facts->loops[loop->index];
}
