/* Shows of each exit that it is not taken once the loop has gone round. */
#include "ir/facts/endless.h"

#include "ir/facts/source.h"

enum { MAX_INVARIANT_STEPS = 64, MAX_EXITS = 16, MAX_LOOP_BLOCKS = 2000, MAX_SCANNED_BLOCKS = 32 };

typedef struct {
    const IrAnalysis *analysis;
    const IrFunc *func;
    const IrLoop *loop;
    unsigned steps_left; /* It also bounds the depth of recursion. */
} Judge;

static bool is_inside(const Judge *judge, IrBlockId block) {
    return ir_loop_holds(judge->analysis->cfg, judge->loop, block);
}

/* No loop means to end by writing through another parameter, or by the C library's changing what a parameter
 * points to as const. */
static bool is_unrelated_write(const Judge *judge, IrValueId writer, const IrLocation *place) {
    const IrFunc *func = judge->func;
    const IrValue *value = ir_value(func, writer);
    const IrValue *object = ir_value(func, place->origin);
    if (value->op == IR_STORE && !(value->flags & (IR_VOLATILE | IR_ATOMIC)))
        return ir_origin(judge->analysis->aliases, ir_operand(func, writer, 0)).index != IR_ANY_OBJECT.index;
    uint32_t callee = value->op == IR_CALL ? ir_direct_callee(func, writer) : IR_NO_INDEX;
    return callee != IR_NO_INDEX && func->module->symbols.items[callee].flags & IR_SYMBOL_SYSTEM &&
           ir_func_signature(func)->parameters[object->immediate].points_to_const;
}

static bool has_only_unrelated_writes(const Judge *judge, const IrLocation *place) {
    const IrAnalysis *analysis = judge->analysis;
    if (place->origin.index == IR_NO_INDEX || ir_value(judge->func, place->origin)->op != IR_PARAMETER ||
        judge->loop->end - judge->loop->first > MAX_SCANNED_BLOCKS)
        return false;
    for (uint32_t position = judge->loop->first; position < judge->loop->end; position++) {
        const IrValueList *values = &ir_block(judge->func, analysis->cfg->order.items[position])->values;
        for (uint32_t i = 0; i < values->count; i++) {
            IrValueId id = values->items[i];
            IrOverlap overlap = ir_touch(analysis->aliases, id)
                                    ? ir_may_define(analysis->aliases, analysis->leaders, id, place)
                                    : IR_APART;
            if (overlap > IR_POSSIBLE || (overlap == IR_POSSIBLE && !is_unrelated_write(judge, id, place)))
                return false;
        }
    }
    return true;
}

static bool loop_may_write(const Judge *judge, IrValueId load) {
    IrMemory *memory = judge->analysis->memory;
    uint32_t location = ir_memory_location(memory, load);
    uint32_t version = ir_memory_version(memory, location, load);
    return is_inside(judge, memory->states.items[memory->versions.items[version].state].block) &&
           !has_only_unrelated_writes(judge, &memory->locations.items[location].place);
}

static bool passes_aggregate(const IrFunc *func, IrValueId call) {
    const IrSignature *signature = &func->module->signatures.items[ir_value(func, call)->immediate];
    for (uint32_t n = 0; n < signature->parameter_count; n++)
        if (signature->parameters[n].is_aggregate)
            return true;
    return false;
}

/* The C library's pure functions, such as strlen, read only what they are given. */
static bool reads_unchanged_arguments(const Judge *judge, IrValueId call) {
    const IrFunc *func = judge->func;
    uint32_t callee = ir_direct_callee(func, call);
    if (callee == IR_NO_INDEX || !(func->module->symbols.items[callee].flags & IR_SYMBOL_SYSTEM))
        return false;
    for (uint32_t n = 1; n < ir_value(func, call)->operand_count; n++) {
        IrLocation place = ir_locate(judge->analysis->aliases, judge->analysis->leaders, call, n);
        if (!has_only_unrelated_writes(judge, &place))
            return false;
    }
    return ir_value(func, call)->operand_count > 1;
}

/* A function that writes nothing gives the same result again if the loop writes nothing either. */
static bool repeats_itself(const Judge *judge, IrValueId call) {
    const IrMemory *memory = judge->analysis->memory;
    const IrTouch *touch = ir_touch(judge->analysis->aliases, call);
    bool reads = touch->reads_other || touch->callee->reads || passes_aggregate(judge->func, call);
    return !touch->writes_other && !touch->callee->writes &&
           (!reads || !is_inside(judge, memory->states.items[memory->state_before[call.index]].block) ||
            reads_unchanged_arguments(judge, call));
}

static bool depends_on_operands_alone(const Judge *judge, IrValueId id) {
    const IrValue *value = ir_value(judge->func, id);
    if (value->op == IR_LOAD)
        return !(value->flags & (IR_VOLATILE | IR_ATOMIC)) && !loop_may_write(judge, id);
    return value->op == IR_CALL ? repeats_itself(judge, id) : ir_op_has(value->op, IR_PURE);
}

static bool is_invariant(Judge *judge, IrValueId id) {
    id = ir_leader(judge->analysis->facts, id);
    const IrValue *value = ir_value(judge->func, id);
    if (!is_inside(judge, value->block))
        return true;
    if (judge->steps_left == 0)
        return false;
    judge->steps_left--;
    if (!depends_on_operands_alone(judge, id))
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
            /* A fatal error is a way out, but not the end that the loop waits for. */
            bool is_awaited = flags & IR_LOOP_TEST || !ir_gives_up(judge->func, successors->items[n]);
            if (!verdict.kind && is_awaited && !(flags & IR_CONFIGURED) &&
                ir_block_is_live(judge->analysis->facts, block))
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

/* `while (1) continue;` is how firmware waits for a reset. */
static bool is_whole_body(const Judge *judge, IrBlockId block) {
    IrBlockId header = judge->loop->header;
    return judge->analysis->cfg->nodes[block.index].dominator.index == header.index &&
           ir_is_endless_test(judge->func, ir_terminator(judge->func, header));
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
            !is_whole_body(judge, sides->items[side]) &&
            ir_incoming_edge_is_live(judge->analysis->facts, join, side) &&
            writes_nothing(judge, sides->items[side], join) && keeps_variables(judge, edge, join, side))
            return jump;
    }
    return IR_NO_VALUE;
}

/* What a macro drops or only mentions in this build, such as a wait for another thread, it may use in
 * another. */
static bool has_stub(const Judge *judge) {
    for (uint32_t position = judge->loop->first; position < judge->loop->end; position++) {
        const IrValueList *values =
            &ir_block(judge->func, judge->analysis->cfg->order.items[position])->values;
        for (uint32_t i = 0; i < values->count; i++) {
            const IrValue *value = ir_value(judge->func, values->items[i]);
            const IrVariable *variable = ir_named_variable(judge->func, values->items[i]);
            if ((value->flags & IR_DISCARDED && value->op != IR_CALL) ||
                (variable && variable->flags & IR_VARIABLE_CONFIGURED && variable->type == IR_POINTER))
                return true;
        }
    }
    return false;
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
    if (!verdict.kind && stall.index)
        verdict = (IrEndlessLoop){IR_LOOP_STALLS, IR_NO_VALUE, stall};
    return verdict.kind && has_stub(&judge) ? (IrEndlessLoop){0} : verdict;
}
