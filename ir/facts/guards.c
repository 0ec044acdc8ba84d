/* What taking an edge tells: about the condition, the values that it compares, and what those are computed
 * from. Each guard is in force as soon as it is added; its `previous` is what it replaced. */
#include "ir/facts/graph.h"

/* How many operations a branch is followed back through. */
enum { MAX_DEPTH = 3 };

static const uint8_t comparison_outcomes[] = {
    [IR_EQ] = EQUAL,
    [IR_NE] = ANY_OUTCOME & ~EQUAL,
    [IR_SLT] = LESS_BELOW | LESS_ABOVE,
    [IR_SLE] = LESS_BELOW | LESS_ABOVE | EQUAL,
    [IR_SGT] = GREATER_BELOW | GREATER_ABOVE,
    [IR_SGE] = GREATER_BELOW | GREATER_ABOVE | EQUAL,
    [IR_ULT] = LESS_BELOW | GREATER_BELOW,
    [IR_ULE] = LESS_BELOW | GREATER_BELOW | EQUAL,
    [IR_UGT] = LESS_ABOVE | GREATER_ABOVE,
    [IR_UGE] = LESS_ABOVE | GREATER_ABOVE | EQUAL,
};

IrTruth ir_decide_by_outcomes(IrOp comparison, unsigned outcomes) {
    unsigned agreeing = outcomes & comparison_outcomes[comparison];
    return ir_truth(agreeing != 0, agreeing != outcomes);
}

/* A relation is kept for the pair with the lower index on the left. */
static IrKey pair_key(IrValueId left, IrValueId right) {
    return (IrKey){MIN(left.index, right.index), MAX(left.index, right.index)};
}

uint32_t ir_pair_slot(const IrFacts *facts, IrValueId left, IrValueId right) {
    return ir_table_find(&facts->pair_slots, pair_key(left, right));
}

unsigned ir_outcomes(const IrFacts *facts, uint32_t relation, IrValueId left, IrValueId right) {
    unsigned kept = facts->nodes.items[relation].outcomes;
    if (left.index <= right.index)
        return left.index == right.index ? EQUAL : kept;
    return (kept & EQUAL) | (kept & LESS_BELOW ? GREATER_ABOVE : 0) |
           (kept & GREATER_ABOVE ? LESS_BELOW : 0) | (kept & LESS_ABOVE ? GREATER_BELOW : 0) |
           (kept & GREATER_BELOW ? LESS_ABOVE : 0);
}

static uint32_t current_node(const IrFacts *facts, IrValueId leader) {
    return facts->slots.items[leader.index].current;
}

static uint32_t add_guard(IrFacts *facts, IrValueId branch, uint32_t slot, Node guard) {
    guard.slot = slot;
    guard.source = branch;
    guard.previous = facts->slots.items[slot].current;
    guard.range = guard.kind == NODE_RELATION ? ir_range_full(0)
                                              : ir_range_empty(facts->nodes.items[guard.previous].range.bits);
    return facts->slots.items[slot].current = ir_add_node(facts, guard);
}

static bool is_constant(const IrFacts *facts, IrValueId leader) {
    uint64_t word;
    return ir_constant_word(facts->analysis->func, facts->analysis->leaders, leader, &word);
}

static void relate(IrFacts *facts, IrValueId branch, IrOp comparison, IrValueId left, IrValueId right) {
    Arena *arena = facts->analysis->func->arena;
    IrKey key = pair_key(left, right);
    uint32_t *slot = ir_table_slot(&facts->pair_slots, arena, key);
    if (!*slot) {
        *slot = facts->slots.count;
        VECTOR_PUSH(arena, facts->slots, (Slot){0});
    }
    unsigned outcomes =
        comparison_outcomes[left.index < right.index ? comparison : ir_comparison_swapped(comparison)];
    outcomes &= facts->nodes.items[facts->slots.items[*slot].current].outcomes;
    Node relation = {.kind = NODE_RELATION,
                     .left = (uint32_t)key.first,
                     .right = (uint32_t)key.second,
                     .outcomes = (uint8_t)outcomes};
    add_guard(facts, branch, *slot, relation);
}

/* Carries the latest guard of `value` on to the operand that it is computed from. */
static void guard_operands(IrFacts *facts, IrValueId branch, IrValueId value) {
    for (unsigned depth = 0; depth < MAX_DEPTH; depth++) {
        IrOp op = ir_value(facts->analysis->func, value)->op;
        bool is_binary = op == IR_ADD || op == IR_SUB || op == IR_XOR || op == IR_AND;
        if (!is_binary && op != IR_NEG && op != IR_NOT && op != IR_SEXT && op != IR_ZEXT)
            return;
        IrValueId left = ir_operand_leader(facts, value, 0);
        IrValueId right = ir_operand_leader(facts, value, is_binary);
        if (is_binary && !is_constant(facts, right))
            return;
        Node guard = {.kind = NODE_INVERTED,
                      .op = (uint8_t)op,
                      .left = current_node(facts, value),
                      .right = current_node(facts, right)};
        add_guard(facts, branch, left.index, guard);
        value = left;
    }
}

static void assume(IrFacts *facts, IrValueId branch, IrValueId value, IrOp comparison, uint32_t other) {
    add_guard(facts, branch, value.index,
              (Node){.kind = NODE_ASSUMED, .op = (uint8_t)comparison, .right = other});
}

static void assume_comparison(IrFacts *facts, IrValueId branch, IrOp comparison, IrValueId left,
                              IrValueId right) {
    bool left_varies = !is_constant(facts, left), right_varies = !is_constant(facts, right);
    /* A range says it all about a constant, unless that is a hole in its middle. */
    if (left.index != right.index && ((left_varies && right_varies) || comparison == IR_NE))
        relate(facts, branch, comparison, left, right);
    if (left_varies) {
        assume(facts, branch, left, comparison, current_node(facts, right));
        guard_operands(facts, branch, left);
    }
    if (right_varies) {
        assume(facts, branch, right, ir_comparison_swapped(comparison), current_node(facts, left));
        guard_operands(facts, branch, right);
    }
}

IrValueId ir_negated_condition(const IrFacts *facts, IrValueId condition) {
    const IrFunc *func = facts->analysis->func;
    uint64_t word;
    if (ir_value(func, condition)->op != IR_EQ ||
        !ir_constant_word(func, facts->analysis->leaders, ir_operand(func, condition, 1), &word) || word != 0)
        return IR_NO_VALUE;
    IrValueId inner = ir_operand_leader(facts, condition, 0);
    if (ir_value(func, inner)->op == IR_ZEXT)
        inner = ir_operand_leader(facts, inner, 0);
    return ir_value(func, inner)->type == IR_BOOL ? inner : IR_NO_VALUE;
}

void ir_add_branch_guards(IrFacts *facts, IrValueId branch, bool truth, bool is_thorough) {
    IrValueId condition = ir_operand_leader(facts, branch, 0);
    for (unsigned depth = 0; condition.index && depth < MAX_DEPTH; depth++, truth = !truth) {
        assume(facts, branch, condition, IR_EQ, facts->truths[truth]);
        IrOp op = ir_value(facts->analysis->func, condition)->op;
        if (!is_thorough || !ir_compares_integers(op))
            return;
        assume_comparison(facts, branch, truth ? op : ir_comparison_negated(op),
                          ir_operand_leader(facts, condition, 0), ir_operand_leader(facts, condition, 1));
        condition = ir_negated_condition(facts, condition);
    }
}

void ir_add_switch_guards(IrFacts *facts, IrValueId branch, const IrRange *cases) {
    IrValueId selector = ir_operand_leader(facts, branch, 0);
    if (cases)
        assume(facts, branch, selector, IR_EQ, ir_add_node(facts, (Node){.range = *cases}));
    else
        add_guard(facts, branch, selector.index, (Node){.kind = NODE_DEFAULT});
    guard_operands(facts, branch, selector);
}

IrRange ir_case_range(const IrFunc *func, IrValueId branch, const IrCase *label) {
    unsigned bits = ir_tracked_bits(func, ir_value(func, ir_operand(func, branch, 0))->type);
    if (label->low == label->high)
        return ir_range_constant(bits, (uint64_t)label->low);
    if (ir_value(func, branch)->flags & IR_SIGNED)
        return ir_range_signed(bits, ir_signed_word(bits, (uint64_t)label->low),
                               ir_signed_word(bits, (uint64_t)label->high));
    return ir_range_unsigned(bits, (uint64_t)label->low, (uint64_t)label->high);
}
