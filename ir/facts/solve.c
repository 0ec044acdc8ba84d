/* Conditional propagation of ranges, of which constants are a special case.
 *
 * Blocks start dead and ranges empty. Code outside loops is visited once. A loop nest is swept until nothing
 * grows, with widening at its headers, and then swept again to win back what widening gave away. */
#include "ir/facts/graph.h"

enum { MAX_GROWING_SWEEPS = 16, NARROWING_SWEEPS = 2 };

typedef enum { GROWING, GIVING_UP, NARROWING } Phase;

typedef struct {
    IrFacts *facts;
    const IrFunc *func;
    const IrShape *shape;
    Phase phase;
    uint32_t clock; /* It ticks at each change. */
} Solver;

static IrRange compute_operation(const Solver *solver, const Node *node) {
    const Node *nodes = solver->facts->nodes.items;
    const IrRange *left = &nodes[node->left].range;
    IrTruth truth =
        node->outcomes == ANY_OUTCOME ? IR_SOMETIMES : ir_decide_by_outcomes(node->op, node->outcomes);
    IrRange range = *left;
    if (truth != IR_SOMETIMES)
        range = ir_range_constant(1, truth == IR_ALWAYS);
    else if (node->op != IR_REINTERPRET)
        range = ir_range_apply(node->op, ir_value(solver->func, node->source)->flags & IR_SIGNED,
                               node->range.bits, left, &nodes[node->right].range);
    return node->previous ? ir_range_meet(&nodes[node->previous].range, &range) : range;
}

/* Trims the cases off the ends of the range, going through them once each way. */
static IrRange compute_default(const Solver *solver, const Node *node) {
    const IrSwitch *table = &solver->func->switches.items[ir_value(solver->func, node->source)->immediate];
    IrRange range = solver->facts->nodes.items[node->previous].range;
    uint32_t count = table->cases.count;
    for (uint32_t i = 0; i < 2 * count; i++) {
        const IrCase *label = &table->cases.items[i < count ? i : 2 * count - 1 - i];
        IrRange excluded = ir_range_constant(range.bits, (uint64_t)label->low);
        if (label->successor != 0)
            range = ir_range_assume(IR_NE, &range, &excluded);
    }
    return range;
}

static IrRange compute(const Solver *solver, const Node *node) {
    const Node *nodes = solver->facts->nodes.items;
    const IrRange *previous = &nodes[node->previous].range;
    const IrRange *right = &nodes[node->right].range;
    switch (node->kind) {
    case NODE_OPERATION: return compute_operation(solver, node);
    case NODE_ASSUMED: return ir_range_assume(node->op, previous, right);
    case NODE_INVERTED: return ir_range_invert(node->op, &nodes[node->left].range, previous, right);
    default: return compute_default(solver, node);
    }
}

static void set_range(Solver *solver, Node *node, IrRange range) {
    if (ir_range_equals(&node->range, &range))
        return;
    node->range = range;
    node->changed_at = ++solver->clock;
}

static void update_node(Solver *solver, Node *node) {
    const Node *nodes = solver->facts->nodes.items;
    if (nodes[node->left].changed_at < node->evaluated_at &&
        nodes[node->right].changed_at < node->evaluated_at &&
        nodes[node->previous].changed_at < node->evaluated_at)
        return;
    node->evaluated_at = solver->clock + 1;
    set_range(solver, node, compute(solver, node));
}

/* The join of what comes to a phi along its live forward edges, or along its live back edges. */
static IrRange join_operands(const Solver *solver, IrValueId phi, bool of_back_edges) {
    const IrFacts *facts = solver->facts;
    const IrValue *value = ir_value(solver->func, phi);
    const IrCfgNode *places = solver->shape->cfg->nodes;
    const IrBlockId *predecessors = ir_block(solver->func, value->block)->predecessors.items;
    IrRange range = ir_range_empty(ir_tracked_bits(solver->func, value->type));
    for (uint32_t n = 0; n < value->operand_count; n++)
        if (ir_incoming_edge_is_live(facts, value->block, n) &&
            (places[predecessors[n].index].position >= places[value->block.index].position) == of_back_edges)
            range = ir_range_join(&range,
                                  &facts->nodes.items[facts->phi_operands[value->first_operand + n]].range);
    return range;
}

static void count_trips(const Solver *solver, const IrLoop *loop) {
    IrLoopFacts *found = &solver->facts->loops[loop->index];
    found->max_trips = IR_UNBOUNDED;
    found->is_exact = false;
    for (uint32_t i = 0; i < found->tests.count; i++) {
        const IrLoopTest *test = &found->tests.items[i];
        IrRange start = join_operands(solver, test->counter.phi, false);
        uint32_t node =
            ir_node_at(solver->facts, test->bound.index, ir_value(solver->func, test->branch)->block);
        const IrRange *bound = &solver->facts->nodes.items[node].range;
        uint64_t trips = ir_count_trips(test, &start, bound);
        found->max_trips = MIN(found->max_trips, trips);
        found->is_exact = trips != IR_UNBOUNDED && found->exit_count == 1 && ir_range_is_constant(&start) &&
                          ir_range_is_constant(bound);
    }
}

/* Where an induction variable can get within the loop's trips. */
static IrRange reach_of(const IrInduction *induction, const IrRange *start, uint64_t trips) {
    if (trips > ir_word_mask(start->bits))
        return ir_range_full(start->bits);
    IrRange count = ir_range_unsigned(start->bits, 0, trips);
    IrRange stride = ir_range_constant(start->bits, induction->step < 0 ? -(uint64_t)induction->step
                                                                        : (uint64_t)induction->step);
    IrRange distance = ir_range_apply(IR_MUL, false, start->bits, &count, &stride);
    return ir_range_apply(induction->step < 0 ? IR_SUB : IR_ADD, false, start->bits, start, &distance);
}

static IrRange compute_header_phi(const Solver *solver, Node *node, const IrLoop *loop) {
    if (solver->phase == GIVING_UP)
        return ir_range_full(node->range.bits);
    IrRange start = join_operands(solver, node->source, false);
    IrRange again = join_operands(solver, node->source, true);
    const IrInduction *induction = ir_induction(solver->facts, node->source);
    IrRange range;
    if (solver->phase == NARROWING) {
        range = ir_range_join(&start, &again);
        range = ir_range_meet(&node->range, &range);
    } else {
        /* What an outer loop brings in is not widened, nor is a flag that changes once. */
        IrRange entered = ir_range_join(&node->range, &start);
        range = ir_range_join(&entered, &again);
        if (!ir_range_equals(&range, &entered) && (node->growths++ > 0 || induction))
            range = ir_range_widen(&entered, &range);
    }
    if (!induction)
        return range;
    IrRange reach = reach_of(induction, &start, solver->facts->loops[loop->index].max_trips);
    return ir_range_meet(&range, &reach);
}

/* `loop` is the one that the block heads, or NULL. Returns false if some node is empty. */
static bool update_region(Solver *solver, const Region *region, const IrLoop *loop) {
    bool is_possible = true;
    for (uint32_t i = region->first; i < region->end; i++) {
        Node *node = &solver->facts->nodes.items[i];
        if (node->kind == NODE_PHI)
            set_range(solver, node,
                      loop ? compute_header_phi(solver, node, loop)
                           : join_operands(solver, node->source, false));
        else if (node->kind != NODE_FIXED && node->kind != NODE_RELATION)
            update_node(solver, node);
        is_possible &= !node->range.is_empty;
    }
    return is_possible;
}

static bool is_entered(const Solver *solver, IrBlockId block) {
    uint32_t count = ir_block(solver->func, block)->predecessors.count;
    for (uint32_t n = 0; n < count; n++)
        if (ir_incoming_edge_is_live(solver->facts, block, n))
            return true;
    return block.index == 0;
}

static void update_block(Solver *solver, IrBlockId block) {
    Region *region = &solver->facts->blocks[block.index];
    const IrLoop *loop = ir_loop_headed_by(solver->shape->cfg, block);
    region->is_live = solver->phase == GIVING_UP || is_entered(solver, block);
    if (region->is_live && loop)
        count_trips(solver, loop);
    if (region->is_live)
        update_region(solver, region, loop);
    for (uint32_t n = 0; n < ir_block(solver->func, block)->successors.count; n++) {
        Region *edge = &solver->facts->edges[ir_outgoing_edge(solver->shape, block, n)];
        bool is_live = (region->is_live && update_region(solver, edge, NULL)) || solver->phase == GIVING_UP ||
                       (solver->phase == GROWING && edge->is_live);
        solver->clock += is_live != edge->is_live;
        edge->is_live = is_live;
    }
}

/* Returns whether anything changed. */
static bool sweep(Solver *solver, const IrLoop *loop, Phase phase) {
    uint32_t before = solver->clock;
    solver->phase = phase;
    for (uint32_t position = loop->first; position < loop->end; position++)
        update_block(solver, solver->shape->cfg->order.items[position]);
    return solver->clock != before;
}

static void solve_nest(Solver *solver, const IrLoop *loop) {
    unsigned sweeps = 0;
    while (sweeps < MAX_GROWING_SWEEPS && sweep(solver, loop, GROWING))
        sweeps++;
    if (sweeps == MAX_GROWING_SWEEPS)
        sweep(solver, loop, GIVING_UP);
    sweeps = 0;
    while (sweeps < NARROWING_SWEEPS && sweep(solver, loop, NARROWING))
        sweeps++;
}

void ir_solve_graph(IrFacts *facts) {
    const IrCfg *cfg = facts->analysis->cfg;
    Solver solver = {.facts = facts, .func = cfg->func, .shape = facts->analysis->shape};
    for (uint32_t position = 0; position < cfg->order.count;) {
        const IrLoop *loop = cfg->nodes[cfg->order.items[position].index].loop;
        if (loop) {
            solve_nest(&solver, loop);
            position = loop->end;
        } else {
            solver.phase = GROWING;
            update_block(&solver, cfg->order.items[position++]);
        }
    }
}
