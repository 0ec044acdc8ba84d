/* Builds the graph of ranges in one walk down the dominator tree, with a stack that undoes each subtree's
 * nodes. */
#include "ir/facts/graph.h"

#include "ir/ssa/alias.h"

typedef struct {
    uint32_t slot, outer_node;
    uint32_t rank_end;
} Undo;

typedef struct {
    IrFacts *facts;
    const IrFunc *func;
    const IrShape *shape;
    VECTOR(Undo) undos;
    uint32_t unknown[IR_TYPE_COUNT], non_null; /* Shared nodes. */
} Builder;

uint32_t ir_add_node(IrFacts *facts, Node node) {
    VECTOR_PUSH(facts->analysis->func->arena, facts->nodes, node);
    return facts->nodes.count - 1;
}

static uint32_t current_node(const Builder *builder, IrValueId user, uint32_t operand) {
    return builder->facts->slots.items[ir_operand_leader(builder->facts, user, operand).index].current;
}

static void set_from_rank(Builder *builder, uint32_t slot_index, uint32_t rank, uint32_t node) {
    Slot *slot = &builder->facts->slots.items[slot_index];
    if (!slot->narrowing)
        slot->narrowing = ARENA_NEW(builder->func->arena, IrSegments);
    VECTOR_PUSH(builder->func->arena, *slot->narrowing, (IrSegment){rank, node});
    slot->current = node;
}

/* Puts a node in force in all that `block` dominates. */
static void narrow_below(Builder *builder, IrBlockId block, uint32_t node) {
    uint32_t slot = builder->facts->nodes.items[node].slot;
    Undo undo = {slot, builder->facts->slots.items[slot].current, ir_rank_end(builder->shape, block)};
    VECTOR_PUSH(builder->func->arena, builder->undos, undo);
    set_from_rank(builder, slot, ir_rank(builder->shape, block), node);
}

static void leave_subtrees(Builder *builder, uint32_t rank) {
    while (builder->undos.count > 0 && builder->undos.items[builder->undos.count - 1].rank_end <= rank) {
        Undo undo = builder->undos.items[--builder->undos.count];
        set_from_rank(builder, undo.slot, rank, undo.outer_node);
    }
}

static uint32_t fixed_node(Builder *builder, IrRange range) {
    return ir_add_node(builder->facts, (Node){.range = range});
}

static uint32_t unknown_node(Builder *builder, IrType type) {
    if (!builder->unknown[type])
        builder->unknown[type] = fixed_node(builder, ir_range_full(ir_tracked_bits(builder->func, type)));
    return builder->unknown[type];
}

static uint32_t result_node(Builder *builder, IrValueId call) {
    const IrEffects *effects = ir_touch(builder->facts->analysis->aliases, call)->callee;
    IrType type = ir_value(builder->func, call)->type;
    if (effects->result_type != type || ir_value(builder->func, call)->flags & IR_CONFIGURED)
        return unknown_node(builder, type);
    unsigned bits = ir_tracked_bits(builder->func, type);
    IrRange range = ir_range_signed(bits, effects->result_min, effects->result_max);
    IrRange zero = ir_range_constant(bits, 0);
    return fixed_node(
        builder, effects->flags & IR_EFFECTS_NONZERO_RESULT ? ir_range_assume(IR_NE, &range, &zero) : range);
}

static bool is_never_null(const IrFunc *func, const IrValue *value) {
    switch (value->op) {
    case IR_GLOBAL: return !(func->module->symbols.items[value->immediate].flags & IR_SYMBOL_WEAK);
    case IR_FIELD: return func->module->fields.items[value->immediate].offset > 0;
    default: return value->op == IR_LOCAL;
    }
}

static bool is_computed(const IrFunc *func, IrValueId id) {
    IrOp op = ir_value(func, id)->op;
    if (op == IR_REINTERPRET)
        return ir_tracked_bits(func, ir_value(func, ir_operand(func, id, 0))->type) ==
               ir_tracked_bits(func, ir_value(func, id)->type);
    return (op >= IR_ADD && op <= IR_UGE) || (op >= IR_SEXT && op <= IR_TRUNC);
}

static Node operation_node(const Builder *builder, IrValueId id) {
    const IrFacts *facts = builder->facts;
    const IrValue *value = ir_value(builder->func, id);
    Node node = {.kind = NODE_OPERATION, .op = (uint8_t)value->op, .source = id, .outcomes = ANY_OUTCOME};
    node.range = ir_range_empty(ir_tracked_bits(builder->func, value->type));
    node.left = current_node(builder, id, 0);
    node.right = current_node(builder, id, value->operand_count - 1);
    if (ir_compares_integers(value->op)) {
        IrValueId left = ir_operand_leader(facts, id, 0);
        IrValueId right = ir_operand_leader(facts, id, 1);
        node.outcomes = (uint8_t)ir_outcomes(
            facts, facts->slots.items[ir_pair_slot(facts, left, right)].current, left, right);
    }
    return node;
}

static uint32_t define_leader(Builder *builder, IrValueId id) {
    const IrValue *value = ir_value(builder->func, id);
    unsigned bits = ir_tracked_bits(builder->func, value->type);
    if (bits == 0)
        return unknown_node(builder, value->type);
    if (value->op == IR_CONSTANT)
        return fixed_node(builder, ir_range_constant(bits, (uint64_t)value->immediate));
    if (value->op == IR_CALL)
        return result_node(builder, id);
    if (value->op == IR_PHI)
        return ir_add_node(builder->facts,
                           (Node){.range = ir_range_empty(bits), .kind = NODE_PHI, .source = id});
    if (is_computed(builder->func, id))
        return ir_add_node(builder->facts, operation_node(builder, id));
    return is_never_null(builder->func, value) ? builder->non_null : unknown_node(builder, value->type);
}

/* The operands may have been narrowed since the leader was computed. */
static void compute_again(Builder *builder, IrValueId id, IrValueId leader) {
    IrFacts *facts = builder->facts;
    const Node *first = &facts->nodes.items[facts->slots.items[leader.index].node];
    if (first->kind != NODE_OPERATION || first->op != ir_value(builder->func, id)->op)
        return;
    Node node = operation_node(builder, id);
    if (node.left == first->left && node.right == first->right && node.outcomes == first->outcomes)
        return;
    node.slot = leader.index;
    node.previous = facts->slots.items[leader.index].current;
    narrow_below(builder, ir_value(builder->func, id)->block, ir_add_node(facts, node));
}

static void add_value(Builder *builder, IrValueId id) {
    IrFacts *facts = builder->facts;
    IrValueId leader = facts->analysis->leaders->items[id.index];
    Slot *slots = facts->slots.items;
    if (leader.index == id.index)
        slots[id.index].current = define_leader(builder, id);
    else
        compute_again(builder, id, leader);
    slots[id.index].node = slots[leader.index].current;
}

static void wire_phis(Builder *builder, IrBlockId to, uint32_t predecessor) {
    const IrValueId *values = ir_block(builder->func, to)->values.items;
    for (; ir_value(builder->func, *values)->op == IR_PHI; values++)
        builder->facts->phi_operands[ir_value(builder->func, *values)->first_operand + predecessor] =
            current_node(builder, *values, predecessor);
}

static IrRange *hulls_of_cases(const Builder *builder, IrValueId branch) {
    const IrFunc *func = builder->func;
    unsigned bits = ir_tracked_bits(func, ir_value(func, ir_operand(func, branch, 0))->type);
    uint32_t count = ir_block(func, ir_value(func, branch)->block)->successors.count;
    IrRange *hulls = ARENA_ARRAY(func->arena, IrRange, count);
    for (uint32_t n = 0; n < count; n++)
        hulls[n] = ir_range_empty(bits);
    const IrSwitch *table = &func->switches.items[ir_value(func, branch)->immediate];
    for (uint32_t i = 0; i < table->cases.count; i++) {
        IrRange range = ir_case_range(func, branch, &table->cases.items[i]);
        hulls[table->cases.items[i].successor] =
            ir_range_join(&hulls[table->cases.items[i].successor], &range);
    }
    return hulls;
}

static void add_edge(Builder *builder, IrValueId branch, uint32_t successor, const IrRange *hulls) {
    IrFacts *facts = builder->facts;
    const IrFunc *func = builder->func;
    IrBlockId from = ir_value(func, branch)->block;
    IrBlockId to = ir_block(func, from)->successors.items[successor];
    uint32_t edge = ir_outgoing_edge(builder->shape, from, successor);
    bool has_phis = ir_value(func, ir_block(func, to)->values.items[0])->op == IR_PHI;
    Region *guards = &facts->edges[edge];
    guards->first = facts->nodes.count;
    if (hulls)
        ir_add_switch_guards(facts, branch, successor == 0 ? NULL : &hulls[successor]);
    else if (ir_value(func, branch)->op == IR_BRANCH)
        ir_add_branch_guards(facts, branch, successor == 0, has_phis || facts->sole_entry[to.index] == edge);
    guards->end = facts->nodes.count;
    wire_phis(builder, to, edge - ir_incoming_edge(builder->shape, to, 0));
    for (uint32_t node = guards->end; node-- > guards->first;)
        facts->slots.items[facts->nodes.items[node].slot].current = facts->nodes.items[node].previous;
}

static void add_block(Builder *builder, IrBlockId block) {
    IrFacts *facts = builder->facts;
    const IrFunc *func = builder->func;
    if (facts->sole_entry[block.index] != IR_NO_INDEX) {
        Region guards = facts->edges[facts->sole_entry[block.index]];
        for (uint32_t node = guards.first; node < guards.end; node++)
            if (facts->nodes.items[node].kind != NODE_FIXED)
                narrow_below(builder, block, node);
    }
    const IrValueList *values = &ir_block(func, block)->values;
    facts->blocks[block.index].first = facts->nodes.count;
    for (uint32_t i = 0; i < values->count; i++)
        if (ir_value(func, values->items[i])->type != IR_VOID)
            add_value(builder, values->items[i]);
    facts->blocks[block.index].end = facts->nodes.count;
    IrValueId branch = ir_terminator(func, block);
    const IrRange *hulls = ir_value(func, branch)->op == IR_SWITCH ? hulls_of_cases(builder, branch) : NULL;
    for (uint32_t n = 0; n < ir_block(func, block)->successors.count; n++)
        add_edge(builder, branch, n, hulls);
}

static uint32_t find_sole_entry(const IrShape *shape, IrBlockId block) {
    const IrBlockList *predecessors = &ir_block(shape->func, block)->predecessors;
    uint32_t entry = IR_NO_INDEX;
    for (uint32_t n = 0; n < predecessors->count; n++) {
        if (!ir_cfg_reaches(shape->cfg, predecessors->items[n]) ||
            ir_cfg_dominates(shape->cfg, block, predecessors->items[n]))
            continue;
        if (entry != IR_NO_INDEX)
            return IR_NO_INDEX;
        entry = ir_incoming_edge(shape, block, n);
    }
    return entry;
}

static void allocate_graph(IrFacts *facts) {
    const IrFunc *func = facts->analysis->func;
    facts->blocks = ARENA_ARRAY(func->arena, Region, func->blocks.count);
    facts->edges = ARENA_ARRAY(func->arena, Region, facts->analysis->shape->edge_count);
    facts->phi_operands = ARENA_ARRAY(func->arena, uint32_t, func->operands.count);
    /* These guesses spare most functions any growth. */
    facts->slots.count = func->values.count;
    facts->slots.capacity = func->values.count + func->blocks.count / 2;
    facts->slots.items = ARENA_ARRAY(func->arena, Slot, facts->slots.capacity);
    facts->nodes.capacity = func->values.count / 4 + func->blocks.count * 3 + 8;
    facts->nodes.items = ARENA_ARRAY(func->arena, Node, facts->nodes.capacity);
    ir_add_node(facts, (Node){.outcomes = ANY_OUTCOME});
    facts->truths[false] = ir_add_node(facts, (Node){.range = ir_range_constant(1, false)});
    facts->truths[true] = ir_add_node(facts, (Node){.range = ir_range_constant(1, true)});
}

void ir_build_graph(IrFacts *facts) {
    const IrFunc *func = facts->analysis->func;
    const IrShape *shape = facts->analysis->shape;
    allocate_graph(facts);
    Builder builder = {.facts = facts, .func = func, .shape = shape};
    builder.non_null =
        fixed_node(&builder, ir_range_unsigned(ir_tracked_bits(func, IR_POINTER), 1, UINT64_MAX));
    facts->sole_entry = ARENA_ARRAY(func->arena, uint32_t, func->blocks.count);
    for (uint32_t rank = 0; rank < shape->preorder.count; rank++)
        facts->sole_entry[shape->preorder.items[rank].index] =
            find_sole_entry(shape, shape->preorder.items[rank]);
    for (uint32_t rank = 0; rank < shape->preorder.count; rank++) {
        leave_subtrees(&builder, rank);
        add_block(&builder, shape->preorder.items[rank]);
    }
}
