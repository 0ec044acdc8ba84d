/* Starts the walk, and runs its blocks in order. */
#include "ir/flow/terms/linear.h"
#include "ir/flow/walk/walker.h"

/* Loops repeat their blocks, and loads walk over writes; both get allowances that grow with the function. */
enum {
    STEPS_PER_VALUE = 6,
    FREE_STEPS = 3000,
    FUEL_PER_VALUE = 120,
    FREE_FUEL = 40000,
    TERMS_PER_VALUE = 6,
    FREE_TERMS = 30000,
    JOINS_PER_VALUE = 3,
    FREE_JOINS = 60000
};

unsigned walker_bits(const Walker *walker, IrType type) {
    return type == IR_POINTER ? TERM_POINTER_BITS : MIN(ir_type_bits(walker->func->module, type), 64);
}

Term *walker_unknown(const Walker *walker, IrType type) {
    if (type == IR_VOID)
        return NULL;
    return term_unknown(walker->flow->terms, walker_bits(walker, type),
                        type == IR_POINTER ? TERM_IS_POINTER : 0, walker->flow->site);
}

static const IrLoop *loop_of(const Walker *walker, IrValueId value) {
    return walker->cfg->nodes[ir_value(walker->func, value)->block.index].loop;
}

Term *walker_value(const Walker *walker, IrValueId value) {
    uint32_t slot = walker->carried[value.index];
    bool has_left = slot && !ir_loop_holds(walker->cfg, loop_of(walker, value), walker->block);
    Term *term = has_left ? state_get(&walker->flow->state, slot) : walker->values[value.index];
    return term ? term : walker_unknown(walker, ir_value(walker->func, value)->type);
}

Term *walker_operand(const Walker *walker, IrValueId value, uint32_t n) {
    return walker_value(walker, ir_operand(walker->func, value, n));
}

void walker_define(Walker *walker, IrValueId value, Term *term) {
    walker->values[value.index] = term;
    if (walker->carried[value.index])
        state_set(walker->flow, walker->carried[value.index], term);
}

uint32_t walker_phi_count(const Walker *walker, IrBlockId block) {
    const IrValueList *values = &ir_block(walker->func, block)->values;
    uint32_t count = 0;
    while (ir_value(walker->func, values->items[count])->op == IR_PHI)
        count++;
    return count;
}

void walker_run_block(Walker *walker, IrBlockId block, Edge arrival) {
    Flow *flow = walker->flow;
    const IrValueList *values = &ir_block(walker->func, block)->values;
    uint32_t phi_count = walker_phi_count(walker, block);
    walker->block = block;
    walker->steps_left = flow->terms->count > flow->term_limit ? -1 : walker->steps_left - values->count;
    flow->state = arrival.state;
    for (uint32_t n = 0; n < phi_count; n++)
        walker_define(walker, values->items[n], arrival.values[n]);
    for (uint32_t n = phi_count; n < values->count && flow->state.path; n++) {
        flow->site = &walker->sites[values->items[n].index];
        if (n + 1 < values->count)
            instruction_walk(walker, values->items[n]);
        else
            terminator_walk(walker, values->items[n]);
    }
}

void walker_run(Walker *walker, uint32_t first, uint32_t end) {
    for (uint32_t position = first; position < end; position++) {
        IrBlockId block = walker->cfg->order.items[position];
        const IrLoop *loop = walker->cfg->nodes[block.index].loop;
        EdgeList *edges = &walker->pending[block.index];
        if (loop && loop->first == position) {
            loop_walk(walker, loop);
            position = loop->end - 1;
        } else if (edges->count > 0) {
            walker_run_block(walker, block,
                             state_merge(walker->flow, edges, walker_phi_count(walker, block)));
        }
    }
}

static bool leaves_its_loop(const Walker *walker, IrValueId value) {
    const IrLoop *loop = loop_of(walker, value);
    IrUseList uses = ir_uses_of(walker->uses, value);
    for (uint32_t n = 0; loop && n < uses.count; n++) {
        const IrValue *user = ir_value(walker->func, uses.items[n].user);
        IrBlockId block = user->block;
        if (user->op == IR_PHI)
            block = ir_block(walker->func, block)->predecessors.items[uses.items[n].operand];
        if (!ir_loop_holds(walker->cfg, loop, block))
            return true;
    }
    return false;
}

static uint32_t **index_edges(const IrFunc *func) {
    uint32_t **incoming = ARENA_ARRAY(func->arena, uint32_t *, func->blocks.count);
    Table positions = {.arena = func->arena};
    for (uint32_t n = 0; n < func->blocks.count; n++) {
        const IrBlock *block = &func->blocks.items[n];
        incoming[n] = ARENA_ARRAY(func->arena, uint32_t, block->successors.count);
        for (uint32_t k = 1; k < block->predecessors.count; k++)
            table_put(&positions, (TableKey){block, NULL, block->predecessors.items[k].index},
                      GUINT_TO_POINTER(k));
    }
    for (uint32_t n = 0; n < func->blocks.count; n++) {
        const IrBlockList *successors = &func->blocks.items[n].successors;
        for (uint32_t k = 0; k < successors->count; k++)
            incoming[n][k] = GPOINTER_TO_UINT(
                table_get(&positions, (TableKey){ir_block(func, successors->items[k]), NULL, n}));
    }
    return incoming;
}

static Walker walker_new(Flow *flow) {
    const IrFunc *func = flow->func;
    Walker walker = {
        .flow = flow,
        .func = func,
        .cfg = flow->analysis->cfg,
        .uses = ir_uses_build(func),
        .values = ARENA_ARRAY(flow->arena, Term *, func->values.count),
        .sites = ARENA_ARRAY(flow->arena, Site, func->values.count),
        .carried = ARENA_ARRAY(flow->arena, uint32_t, func->values.count),
        .pending = ARENA_ARRAY(flow->arena, EdgeList, func->blocks.count),
        .incoming = index_edges(func),
        .steps_left = FREE_STEPS + (int64_t)STEPS_PER_VALUE * func->values.count,
    };
    for (IrValueId value = {1}; value.index < func->values.count; value.index++) {
        walker.sites[value.index].value = value;
        if (walker.cfg->loops.count > 0 && leaves_its_loop(&walker, value))
            walker.carried[value.index] = state_add_slot(flow, SLOT_VALUE, NULL);
    }
    return walker;
}

static bool is_atomic_count(const Term *term) {
    while (term->kind == TERM_APPLY && (!term->b || term_is_constant(term->b)))
        term = term->a;
    return term->kind == TERM_UNKNOWN && term->op == UNKNOWN_COUNT;
}

static bool tests_a_count(const Flow *flow, const Test *test) {
    bool is_atomic = is_atomic_count(test->left);
    if (!term_is_constant(test->right) || (!is_atomic && flow->decremented.count == 0))
        return false;
    Linear linear = linear_of(test->left);
    if (linear.count != 1)
        return false;
    if (is_atomic)
        return true;
    for (uint32_t n = 0; n < flow->decremented.count; n++)
        if (flow->decremented.items[n] == linear.parts[0].atom)
            return true;
    return false;
}

/* Dropping a reference is no sure release, and keeping one is no leak, unless the caller knows the count. */
static void mark_reference_counts(Flow *flow) {
    for (uint32_t n = 0; n < flow->tests.count; n++) {
        const Test *test = &flow->tests.items[n];
        Term *condition =
            tests_a_count(flow, test) ? term_compare(flow->terms, test->op, test->left, test->right) : NULL;
        if (condition) {
            term_mark(flow->terms, condition, MARK_GUESS);
            term_mark(flow->terms, term_not(flow->terms, condition), MARK_GUESS);
        }
    }
}

static Flow *flow_new(const IrAnalysis *analysis, const Models *models) {
    Arena *arena = analysis->func->arena;
    Flow *flow = ARENA_NEW(arena, Flow);
    *flow = (Flow){.arena = arena,
                   .func = analysis->func,
                   .analysis = analysis,
                   .view = analysis->view,
                   .models = models};
    flow->terms = ARENA_NEW(arena, Terms);
    terms_init(flow->terms, arena);
    flow->solver = solver_new(flow->terms);
    flow->guard = flow->terms->yes;
    flow->null_tests.arena = flow->counter_bounds.arena = arena;
    for (Memo memo = 0; memo < MEMO_COUNT; memo++)
        flow->memos[memo].arena = arena;
    flow->join_fuel = FREE_JOINS + (int64_t)JOINS_PER_VALUE * flow->func->values.count;
    flow->term_limit = FREE_TERMS + TERMS_PER_VALUE * flow->func->values.count;
    flow->fuel = FREE_FUEL + (int64_t)FUEL_PER_VALUE * flow->func->values.count;
    state_add_slot(flow, SLOT_VALUE, NULL); /* Slot 0 means none. */
    return flow;
}

bool flow_is_main(const Flow *flow) {
    return strcmp(flow->func->module->symbols.items[flow->func->symbol].name, "main") == 0;
}

Flow *flow_walk(const IrAnalysis *analysis, const Models *models) {
    Flow *flow = flow_new(analysis, models);
    Walker walker = walker_new(flow);
    VECTOR_PUSH(flow->arena, walker.pending[0], (Edge){.state.path = path_root(flow->terms)});
    walker_run(&walker, 0, walker.cfg->order.count);

    bool has_result = walker.returns.count > 0 && walker.returns.items[0].values;
    Edge exit = state_merge(flow, &walker.returns, has_result);
    flow->exit = exit.state;
    flow->result = has_result ? exit.values[0] : NULL;
    flow->is_over_budget |= walker.steps_left < 0 || flow->fuel < 0 || flow->join_fuel < 0;
    flow->fuel = MAX(flow->fuel, FREE_FUEL);
    flow->site = NULL;
    mark_reference_counts(flow);
    return flow;
}
