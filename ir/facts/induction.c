/* Finds each loop's induction variables and the tests on them, by the shape of the code alone. */
#include "ir/facts/graph.h"

enum { MAX_SUM_STEPS = 8, MAX_TESTS = 8 };

/* A value that equals `root + offset` in at least the lowest `bits` bits. */
typedef struct {
    IrValueId root;
    uint64_t offset;
    unsigned bits;
} Sum;

static Sum split_sum(const IrFacts *facts, IrValueId leader) {
    const IrFunc *func = facts->analysis->func;
    Sum sum = {leader, 0, ir_tracked_bits(func, ir_value(func, leader)->type)};
    for (unsigned step = 0; step < MAX_SUM_STEPS; step++) {
        IrOp op = ir_value(func, sum.root)->op;
        uint64_t offset = 0;
        const IrValue *first = op == IR_ADD ? ir_value(func, ir_operand_leader(facts, sum.root, 0)) : NULL;
        bool is_constant_first = first && first->op == IR_CONSTANT;
        if (is_constant_first)
            offset = (uint64_t)first->immediate;
        else if ((op < IR_SEXT || op > IR_TRUNC) &&
                 !ir_constant_offset(func, facts->analysis->leaders, sum.root, &offset))
            break;
        sum.root = ir_operand_leader(facts, sum.root, is_constant_first);
        sum.offset += offset;
        sum.bits = MIN(sum.bits, ir_tracked_bits(func, ir_value(func, sum.root)->type));
    }
    return sum;
}

/* Takes one more operand of the phi into account. Returns false if it disagrees with the others. */
static bool fits_induction(const IrFacts *facts, IrInduction *induction, IrValueId operand,
                           bool is_back_edge) {
    if (!is_back_edge) {
        induction->start = induction->start.index ? induction->start : operand;
        return induction->start.index == operand.index;
    }
    const IrFunc *func = facts->analysis->func;
    unsigned bits = ir_tracked_bits(func, ir_value(func, induction->phi)->type);
    Sum sum = split_sum(facts, operand);
    int64_t step = ir_signed_word(bits, sum.offset);
    induction->step = induction->step ? induction->step : step;
    return sum.root.index == induction->phi.index && sum.bits == bits && step != 0 && step == induction->step;
}

static void consider_phi(IrFacts *facts, const IrLoop *loop, IrValueId phi) {
    const IrCfg *cfg = facts->analysis->cfg;
    const IrFunc *func = cfg->func;
    if (ir_leader(facts, phi).index != phi.index || ir_tracked_bits(func, ir_value(func, phi)->type) <= 1)
        return;
    const IrBlockList *predecessors = &ir_block(func, loop->header)->predecessors;
    IrInduction induction = {.phi = phi};
    for (uint32_t n = 0; n < predecessors->count; n++)
        if (ir_cfg_reaches(cfg, predecessors->items[n]) &&
            !fits_induction(facts, &induction, ir_operand_leader(facts, phi, n),
                            ir_loop_holds(cfg, loop, predecessors->items[n])))
            return;
    IrLoopFacts *found = &facts->loops[loop->index];
    VECTOR_PUSH(func->arena, found->inductions, induction);
    *ir_table_slot(&facts->inductions, func->arena, (IrKey){0, phi.index}) = found->inductions.count;
}

const IrInduction *ir_induction(const IrFacts *facts, IrValueId phi) {
    uint32_t number = phi.index ? ir_table_find(&facts->inductions, (IrKey){0, phi.index}) : 0;
    if (!number)
        return NULL;
    const IrLoop *loop = facts->analysis->cfg->nodes[ir_value(facts->analysis->func, phi)->block.index].loop;
    return &facts->loops[loop->index].inductions.items[number - 1];
}

/* `test` lacks what follows from its left operand, which is `compared`. */
static void consider_test(IrFacts *facts, const IrLoop *loop, IrLoopTest test, IrValueId compared) {
    const IrFunc *func = facts->analysis->func;
    IrOp op = ir_value(func, compared)->op;
    test.extension = op == IR_SEXT || op == IR_ZEXT ? op : IR_ASSIGN;
    if (test.extension != IR_ASSIGN)
        compared = ir_operand_leader(facts, compared, 0);
    Sum sum = split_sum(facts, compared);
    const IrInduction *counter = ir_induction(facts, sum.root);
    const IrValue *root = ir_value(func, sum.root);
    IrLoopFacts *found = &facts->loops[loop->index];
    if (!counter || root->block.index != loop->header.index || root->type != ir_value(func, compared)->type ||
        sum.bits != ir_tracked_bits(func, root->type) || found->tests.count == MAX_TESTS)
        return;
    test.counter = *counter;
    test.offset = ir_signed_word(sum.bits, sum.offset);
    VECTOR_PUSH(func->arena, found->tests, test);
}

static void consider_exit(IrFacts *facts, const IrLoop *loop, IrValueId branch, bool goes_on_if) {
    const IrFunc *func = facts->analysis->func;
    if (ir_value(func, branch)->op != IR_BRANCH)
        return;
    IrValueId condition = ir_operand_leader(facts, branch, 0);
    IrValueId negated = ir_negated_condition(facts, condition);
    if (negated.index) {
        condition = negated;
        goes_on_if = !goes_on_if;
    }
    IrOp op = ir_value(func, condition)->op;
    if (!ir_compares_integers(op))
        return;
    op = goes_on_if ? op : ir_comparison_negated(op);
    IrValueId left = ir_operand_leader(facts, condition, 0);
    IrValueId right = ir_operand_leader(facts, condition, 1);
    consider_test(facts, loop, (IrLoopTest){.comparison = op, .bound = right, .branch = branch}, left);
    consider_test(facts, loop,
                  (IrLoopTest){.comparison = ir_comparison_swapped(op), .bound = left, .branch = branch},
                  right);
}

/* The nearest block that dominates the sources of all back edges. */
static IrBlockId find_last_common_block(const IrCfg *cfg, const IrLoop *loop) {
    const IrBlockList *predecessors = &ir_block(cfg->func, loop->header)->predecessors;
    IrBlockId common = IR_NO_BLOCK;
    for (uint32_t n = 0; n < predecessors->count; n++) {
        if (!ir_loop_holds(cfg, loop, predecessors->items[n]))
            continue;
        if (common.index == IR_NO_INDEX)
            common = predecessors->items[n];
        while (!ir_cfg_dominates(cfg, common, predecessors->items[n]))
            common = cfg->nodes[common.index].dominator;
    }
    return common;
}

static void scan_exits(IrFacts *facts, IrBlockId block, const IrBlockId *last_common_blocks) {
    const IrCfg *cfg = facts->analysis->cfg;
    const IrLoop *innermost = cfg->nodes[block.index].loop;
    const IrBlockList *successors = &ir_block(cfg->func, block)->successors;
    for (uint32_t n = 0; n < successors->count; n++) {
        for (const IrLoop *loop = innermost; loop && !ir_loop_holds(cfg, loop, successors->items[n]);
             loop = loop->parent) {
            facts->loops[loop->index].exit_count++;
            if (ir_cfg_dominates(cfg, block, last_common_blocks[loop->index]))
                consider_exit(facts, loop, ir_terminator(cfg->func, block), n != 0);
        }
    }
}

void ir_find_inductions(IrFacts *facts) {
    const IrCfg *cfg = facts->analysis->cfg;
    if (cfg->loops.count == 0)
        return;
    facts->loops = ARENA_ARRAY(cfg->func->arena, IrLoopFacts, cfg->loops.count);
    IrBlockId *last_common_blocks = ARENA_ARRAY(cfg->func->arena, IrBlockId, cfg->loops.count);
    for (uint32_t i = 0; i < cfg->loops.count; i++) {
        const IrLoop *loop = cfg->loops.items[i];
        last_common_blocks[i] = find_last_common_block(cfg, loop);
        const IrValueId *values = ir_block(cfg->func, loop->header)->values.items;
        for (; !loop->is_irreducible && ir_value(cfg->func, *values)->op == IR_PHI; values++)
            consider_phi(facts, loop, *values);
    }
    for (uint32_t position = 0; position < cfg->order.count; position++)
        scan_exits(facts, cfg->order.items[position], last_common_blocks);
}
