/* Finds the conditions that the facts decide, and keeps those that the portable facts decide too. */
#include "ir/facts/conditions.h"

#include "ir/facts/portable.h"
#include "ir/facts/source.h"

typedef struct {
    const IrAnalysis *analysis;
    const IrFacts *portable; /* Made when the first condition needs it. */
    IrFixedConditions found;
} Search;

static IrTruth decide(const IrFacts *facts, IrValueId test, const IrValue *branch) {
    if (branch && branch->op == IR_BRANCH) {
        bool may_hold = ir_edge_is_live(facts, branch->block, 0),
             may_fail = ir_edge_is_live(facts, branch->block, 1);
        return may_hold == may_fail ? IR_SOMETIMES : may_hold ? IR_ALWAYS : IR_NEVER;
    }
    IrRange range = ir_range_of(facts, test);
    return !ir_range_is_constant(&range) ? IR_SOMETIMES : range.unsigned_min ? IR_ALWAYS : IR_NEVER;
}

static IrValueId find_subject(const IrFunc *func, IrValueId test) {
    if (!ir_op_has(ir_value(func, test)->op, IR_COMPARES))
        return ir_skip_conversions(func, test);
    IrValueId left = ir_skip_conversions(func, ir_operand(func, test, 0));
    return ir_value(func, left)->op == IR_CONSTANT ? ir_skip_conversions(func, ir_operand(func, test, 1))
                                                   : left;
}

static IrValueId find_cause(const IrAnalysis *analysis, const IrFixedCondition *condition) {
    const IrFunc *func = analysis->func;
    IrRange range = ir_range_of(analysis->facts, ir_leader(analysis->facts, condition->subject));
    IrValueId write = ir_reaching_write(analysis, condition->subject);
    IrValueId branch =
        ir_deciding_branch(analysis->facts, condition->test, ir_value(func, condition->test)->block);
    if (ir_range_is_constant(&range) && write.index)
        return write;
    return branch.index ? branch : ir_range_is_full(&range) ? IR_NO_VALUE : write;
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
    if (ir_value(func, condition.subject)->op == IR_CONSTANT)
        return;
    if (!search->portable)
        search->portable = ir_portable_facts(analysis);
    if (decide(search->portable, test, branch) != truth)
        return;
    condition.cause = find_cause(analysis, &condition);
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
