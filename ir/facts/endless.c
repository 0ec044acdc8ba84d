/* Shows of each exit that it is not taken once the loop has gone round. */
#include "ir/facts/endless.h"

#include "ir/facts/source.h"

enum { MAX_INVARIANT_STEPS = 64, MAX_EXITS = 16, MAX_LOOP_BLOCKS = 2000 };

typedef struct {
    const IrAnalysis *analysis;
    const IrFunc *func;
    const IrLoop *loop;
    unsigned steps_left; /* It also bounds the depth of recursion. */
} Judge;

static bool is_inside(const Judge *judge, IrBlockId block) {
    return ir_loop_holds(judge->analysis->cfg, judge->loop, block);
}

static bool loop_may_write(const Judge *judge, IrValueId load) {
    IrMemory *memory = judge->analysis->memory;
    uint32_t version = ir_memory_version(memory, ir_memory_location(memory, load), load);
    return is_inside(judge, memory->states.items[memory->versions.items[version].state].block);
}

/* A function that writes nothing gives the same result again if the loop writes nothing either. */
static bool repeats_itself(const Judge *judge, IrValueId call) {
    const IrMemory *memory = judge->analysis->memory;
    const IrTouch *touch = ir_touch(judge->analysis->aliases, call);
    bool reads = touch->reads_other || touch->callee->reads;
    return !touch->writes_other && !touch->callee->writes &&
           !(reads && is_inside(judge, memory->states.items[memory->state_before[call.index]].block));
}

static bool is_invariant(Judge *judge, IrValueId id) {
    id = ir_leader(judge->analysis->facts, id);
    const IrValue *value = ir_value(judge->func, id);
    if (!is_inside(judge, value->block))
        return true;
    if (judge->steps_left == 0)
        return false;
    judge->steps_left--;
    if (value->op == IR_LOAD   ? value->flags & (IR_VOLATILE | IR_ATOMIC) || loop_may_write(judge, id)
        : value->op == IR_CALL ? !repeats_itself(judge, id)
                               : !ir_op_has(value->op, IR_PURE))
        return false;
    for (uint32_t n = 0; n < value->operand_count; n++)
        if (!is_invariant(judge, ir_operand(judge->func, id, n)))
            return false;
    return true;
}

static bool is_in_every_iteration(const Judge *judge, IrBlockId block) {
    const IrBlockList *predecessors = &ir_block(judge->func, judge->loop->header)->predecessors;
    for (uint32_t n = 0; n < predecessors->count; n++)
        if (is_inside(judge, predecessors->items[n]) &&
            !ir_cfg_dominates(judge->analysis->cfg, block, predecessors->items[n]))
            return false;
    return true;
}

/* An unsigned or narrow counter may mean to wrap around. */
static IrValueId counter_going_away(Judge *judge, IrValueId branch) {
    const IrLoopFacts *found = ir_loop_facts(judge->analysis->facts, judge->loop);
    for (uint32_t i = 0; i < found->tests.count; i++) {
        const IrLoopTest *test = &found->tests.items[i];
        const IrVariable *variable = ir_named_variable(judge->func, test->counter.phi);
        IrOp comparison = test->counter.step < 0 ? test->comparison : ir_comparison_swapped(test->comparison);
        if (test->branch.index == branch.index && (comparison == IR_SLT || comparison == IR_SLE) &&
            variable && variable->flags & IR_VARIABLE_SIGNED &&
            variable->size * 8 >= judge->func->module->target.int_bits && is_invariant(judge, test->bound))
            return test->counter.phi;
    }
    return IR_NO_VALUE;
}

static IrEndlessLoop judge_exit(Judge *judge, IrBlockId block, uint32_t successor) {
    IrValueId branch = ir_terminator(judge->func, block);
    judge->steps_left = MAX_INVARIANT_STEPS;
    if (ir_block_is_live(judge->analysis->facts, block) && is_in_every_iteration(judge, block)) {
        IrValueId counter = counter_going_away(judge, branch);
        if (counter.index)
            return (IrEndlessLoop){IR_LOOP_COUNTS_AWAY, branch, counter};
        if (is_invariant(judge, ir_operand(judge->func, branch, 0)))
            return (IrEndlessLoop){IR_LOOP_TEST_INVARIANT, branch, IR_NO_VALUE};
    }
    bool is_live = ir_edge_is_live(judge->analysis->facts, block, successor);
    return (IrEndlessLoop){is_live ? IR_LOOP_MAY_END : IR_LOOP_TEST_FIXED, branch, IR_NO_VALUE};
}

static IrEndlessLoop judge_exits(Judge *judge) {
    IrEndlessLoop verdict = {0};
    for (uint32_t position = judge->loop->first; position < judge->loop->end; position++) {
        IrBlockId block = judge->analysis->cfg->order.items[position];
        unsigned flags = ir_value(judge->func, ir_terminator(judge->func, block))->flags;
        const IrBlockList *successors = &ir_block(judge->func, block)->successors;
        for (uint32_t n = 0; n < successors->count && !(flags & IR_ASSERTION); n++) {
            if (is_inside(judge, successors->items[n]))
                continue;
            IrEndlessLoop exit = judge_exit(judge, block, n);
            if (exit.kind == IR_LOOP_MAY_END || (flags & IR_CONFIGURED && !(flags & IR_LOOP_TEST)))
                return (IrEndlessLoop){0};
            if (!verdict.kind && !(flags & IR_CONFIGURED) && ir_block_is_live(judge->analysis->facts, block))
                verdict = exit;
        }
    }
    return verdict;
}

/* Whether the variables come to the header unchanged along its back edge `edge`, and from the predecessor
 * `side` of the block `join` on the way there. */
static bool keeps_variables(const Judge *judge, uint32_t edge, IrBlockId join, uint32_t side) {
    const IrFacts *facts = judge->analysis->facts;
    const IrValueId *phi = ir_block(judge->func, judge->loop->header)->values.items;
    for (; ir_value(judge->func, *phi)->op == IR_PHI; phi++) {
        IrValueId next = ir_leader(facts, ir_operand(judge->func, *phi, edge));
        if (ir_value(judge->func, next)->op == IR_PHI &&
            ir_value(judge->func, next)->block.index == join.index)
            next = ir_leader(facts, ir_operand(judge->func, next, side));
        if (next.index != ir_leader(facts, *phi).index)
            return false;
    }
    return true;
}

static bool writes_nothing(const Judge *judge, IrBlockId block, IrBlockId join) {
    const IrMemory *memory = judge->analysis->memory;
    const IrMemoryState *before = &memory->states.items[memory->state_on_exit[block.index]];
    const IrMemoryState *after = &memory->states.items[memory->state_on_exit[join.index]];
    bool is_as_on_entry = !is_inside(judge, before->block) ||
                          (!before->writer.index && before->block.index == judge->loop->header.index);
    return is_as_on_entry && !(after->writer.index && after->block.index == join.index);
}

/* Looks for a `continue` that skips all progress. Each one jumps to the block that ends the loop's body. */
static IrValueId find_stall(const Judge *judge, uint32_t edge) {
    const IrFunc *func = judge->func;
    IrBlockId join = ir_block(func, judge->loop->header)->predecessors.items[edge];
    const IrBlockList *sides = &ir_block(func, join)->predecessors;
    if (ir_value(func, ir_terminator(func, join))->op != IR_JUMP || join.index == judge->loop->header.index)
        return IR_NO_VALUE;
    for (uint32_t side = 0; side < sides->count; side++) {
        IrValueId jump = ir_terminator(func, sides->items[side]);
        if (ir_value(func, jump)->op == IR_JUMP &&
            !(ir_value(func, jump)->flags & (IR_SYNTHETIC | IR_MACRO)) &&
            ir_incoming_edge_is_live(judge->analysis->facts, join, side) &&
            writes_nothing(judge, sides->items[side], join) && keeps_variables(judge, edge, join, side))
            return jump;
    }
    return IR_NO_VALUE;
}

IrEndlessLoop ir_judge_loop(const IrAnalysis *analysis, const IrLoop *loop) {
    Judge judge = {analysis, analysis->func, loop, 0};
    const IrBlockList *predecessors = &ir_block(judge.func, loop->header)->predecessors;
    uint32_t exit_count = ir_loop_facts(analysis->facts, loop)->exit_count;
    if (loop->is_irreducible || exit_count == 0 || ir_is_conditional(judge.func))
        return (IrEndlessLoop){0};
    bool repeats = false;
    IrValueId stall = IR_NO_VALUE;
    for (uint32_t n = 0; n < predecessors->count && !stall.index; n++) {
        if (is_inside(&judge, predecessors->items[n]) &&
            ir_incoming_edge_is_live(analysis->facts, loop->header, n)) {
            repeats = true;
            stall = find_stall(&judge, n);
        }
    }
    bool is_small = exit_count <= MAX_EXITS && loop->end - loop->first <= MAX_LOOP_BLOCKS;
    IrEndlessLoop verdict = repeats && is_small ? judge_exits(&judge) : (IrEndlessLoop){0};
    return verdict.kind || !stall.index ? verdict : (IrEndlessLoop){IR_LOOP_STALLS, IR_NO_VALUE, stall};
}
