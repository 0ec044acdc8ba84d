/* Finds the conditions that the facts decide, and keeps those that the portable facts decide too. */
#include "ir/facts/conditions.h"

#include "ir/facts/portable.h"

enum { MAX_EARLIER_BRANCHES = 32, MAX_RECOMPUTED_DEPTH = 3 };

typedef struct {
    const IrAnalysis *analysis;
    const IrUsage *usages; /* Made when the first condition needs it, as is the next. */
    const IrFacts *portable;
    IrFixedConditions found;
} Search;

static IrTruth decide(const IrFacts *facts, IrValueId test, const IrValue *branch) {
    IrRange range = ir_range_of(facts, test);
    bool may_hold = !ir_range_is_constant(&range) || range.unsigned_min != 0;
    bool may_fail = !ir_range_is_constant(&range) || range.unsigned_min == 0;
    if (branch && branch->op == IR_BRANCH) {
        may_hold = ir_edge_is_live(facts, branch->block, 0);
        may_fail = ir_edge_is_live(facts, branch->block, 1);
    }
    return may_hold == may_fail ? IR_SOMETIMES : ir_truth(may_hold, may_fail);
}

static IrValueId find_subject(const IrFunc *func, IrValueId test) {
    if (!ir_op_has(ir_value(func, test)->op, IR_COMPARES))
        return ir_skip_conversions(func, test);
    IrValueId left = ir_skip_conversions(func, ir_operand(func, test, 0));
    IrValueId right = ir_skip_conversions(func, ir_operand(func, test, 1));
    return ir_value(func, left)->op == IR_CONSTANT && ir_value(func, right)->op != IR_CONSTANT ? right : left;
}

static bool is_computed_by(const IrAnalysis *analysis, IrValueId leader, IrBlockId block) {
    return ir_cfg_dominates(analysis->cfg, ir_value(analysis->func, leader)->block, block);
}

/* The range that the value would have if it were computed at the end of an earlier block. */
static IrRange range_before(const IrAnalysis *analysis, IrValueId id, IrBlockId block, unsigned depth) {
    id = ir_leader(analysis->facts, id);
    const IrValue *value = ir_value(analysis->func, id);
    IrRange range = ir_range_of(analysis->facts, id);
    if (value->op == IR_CONSTANT)
        return range;
    range = is_computed_by(analysis, id, block) ? ir_range_at(analysis->facts, id, block)
                                                : ir_range_full(range.bits);
    if (depth == 0 || value->op < IR_ADD || value->op > IR_TRUNC)
        return range;
    IrRange left = range_before(analysis, ir_operand(analysis->func, id, 0), block, depth - 1);
    IrRange right =
        range_before(analysis, ir_operand(analysis->func, id, value->operand_count - 1), block, depth - 1);
    IrRange computed = ir_range_apply(value->op, value->flags & IR_SIGNED, range.bits, &left, &right);
    return ir_range_meet(&range, &computed);
}

/* The nearest branch on the same values need not be the one that decides the test. */
static IrValueId find_deciding_branch(const IrAnalysis *analysis, IrValueId test) {
    IrValueId branch = ir_deciding_branch(analysis->facts, test, ir_value(analysis->func, test)->block);
    for (unsigned step = 0; branch.index && step < MAX_EARLIER_BRANCHES; step++) {
        IrBlockId block = ir_value(analysis->func, branch)->block;
        IrRange before = range_before(analysis, test, block, MAX_RECOMPUTED_DEPTH);
        if (!ir_range_is_constant(&before))
            break;
        branch = ir_deciding_branch(analysis->facts, test, block);
    }
    return branch;
}

static IrValueId find_cause(const IrAnalysis *analysis, const IrFixedCondition *condition) {
    IrRange range = ir_range_of(analysis->facts, ir_leader(analysis->facts, condition->subject));
    IrValueId write = ir_reaching_write(analysis, condition->subject);
    if (ir_range_is_constant(&range) && write.index)
        return write;
    IrValueId branch = find_deciding_branch(analysis, condition->test);
    return branch.index || ir_range_is_full(&range) ? branch : write;
}

static void consider(Search *search, IrValueId test, IrValueId branch_id) {
    const IrAnalysis *analysis = search->analysis;
    const IrFunc *func = analysis->func;
    const IrValue *branch = branch_id.index ? ir_value(func, branch_id) : NULL;
    IrTruth truth = decide(analysis->facts, test, branch);
    unsigned flags = ir_value(func, test)->flags | (branch ? branch->flags : 0);
    if (truth == IR_SOMETIMES || flags & (IR_MACRO | IR_ASSERTION | IR_CONFIGURED | IR_SYNTHETIC))
        return;
    IrFixedCondition condition = {test, branch_id, find_subject(func, test), IR_NO_VALUE, truth == IR_ALWAYS};
    condition.cause = find_cause(analysis, &condition);
    if (!search->usages)
        search->usages = ir_survey_variables(analysis);
    if (ir_condition_is_deliberate(analysis, search->usages, &condition))
        return;
    if (!search->portable)
        search->portable = ir_portable_facts(analysis);
    if (decide(search->portable, test, branch) == truth)
        VECTOR_PUSH(func->arena, search->found, condition);
}

static void search_block(Search *search, IrBlockId block) {
    const IrFunc *func = search->analysis->func;
    IrValueId branch = ir_terminator(func, block);
    IrOp op = ir_value(func, branch)->op;
    IrValueId tested = op == IR_BRANCH || op == IR_SWITCH ? ir_operand(func, branch, 0) : IR_NO_VALUE;
    const IrValueList *values = &ir_block(func, block)->values;
    for (uint32_t i = 0; i < values->count; i++) {
        const IrValue *value = ir_value(func, values->items[i]);
        if (ir_op_has(value->op, IR_COMPARES) && !(value->flags & IR_IMPLICIT) &&
            values->items[i].index != tested.index)
            consider(search, values->items[i], IR_NO_VALUE);
    }
    if (tested.index)
        consider(search, tested, branch);
}

IrFixedConditions ir_find_fixed_conditions(const IrAnalysis *analysis) {
    Search search = {.analysis = analysis};
    for (uint32_t position = 0; position < analysis->cfg->order.count; position++)
        if (ir_block_is_live(analysis->facts, analysis->cfg->order.items[position]))
            search_block(&search, analysis->cfg->order.items[position]);
    return search.found;
}
