/* Walks a loop in up to three passes, whose exits are merged:
 *
 *   1. the first iteration, exactly;
 *   2. any later one: induction variables jump ahead by an unknown count, and what else the skipped
 * iterations could have changed is exact only where that count is 0;
 *   3. the loop's test once more, to leave it.
 *
 * A short loop with a known number of iterations is simply unrolled. */
#include "ir/flow/terms/linear.h"
#include "ir/flow/walk/loop.h"

enum {
    MAX_UNROLLED_TRIPS = 20,
    MAX_UNROLLED_SEARCH = 8,
    MAX_UNROLLED_VALUES = 500,
    MAX_REPEATED_DEPTH = 3,
    MAX_DERIVATION_DEPTH = 4,
    MAX_EXITS_COMPARED = 7,
    INNER_LOOP_WEIGHT = 8,
};

static const IrValue *terminator_at(const Loop *loop, uint32_t position) {
    return ir_value(loop->walker->func,
                    ir_terminator(loop->walker->func, loop->walker->cfg->order.items[position]));
}

static bool can_leave(const Loop *loop, uint32_t position) {
    const IrBlockList *successors =
        &ir_block(loop->walker->func, loop->walker->cfg->order.items[position])->successors;
    for (uint32_t n = 0; n < successors->count; n++)
        if (!ir_loop_holds(loop->walker->cfg, loop->visit.loop, successors->items[n]))
            return true;
    return false;
}

/* Whether some iterations do other things than the first, because of their number. */
static bool tests_its_counter(const Loop *loop) {
    const IrFunc *func = loop->walker->func;
    for (uint32_t position = loop->visit.loop->first; position < loop->visit.loop->end; position++) {
        const IrValue *terminator = terminator_at(loop, position);
        if (terminator->operand_count > 0 && !(terminator->flags & IR_LOOP_TEST) &&
            !can_leave(loop, position) &&
            loop_derives(loop, func->operands.items[terminator->first_operand], IR_NO_VALUE,
                         MAX_DERIVATION_DEPTH))
            return true;
    }
    return false;
}

/* The position after the test at the top of a `while` or a `for`; for other loops, that of the header. */
static uint32_t end_of_test(const Loop *loop) {
    const IrLoop *shape = loop->visit.loop;
    uint32_t end = shape->first;
    for (uint32_t position = shape->first; position + 1 < shape->end; position++) {
        if (!(terminator_at(loop, position)->flags & IR_LOOP_TEST))
            break;
        end = can_leave(loop, position) ? position + 1 : end;
    }
    return end;
}

static bool has_fixed_bound(const Loop *loop, const IrLoopFacts *facts) {
    for (uint32_t n = 0; n < facts->tests.count; n++) {
        IrRange bound = ir_range_of(loop->flow->analysis->facts, facts->tests.items[n].bound);
        if (ir_range_is_constant(&bound))
            return true;
    }
    return false;
}

static bool is_short(const Loop *loop) {
    const IrLoop *shape = loop->visit.loop;
    const IrLoopFacts *facts = ir_loop_facts(loop->flow->analysis->facts, shape);
    uint64_t trips = facts->max_trips;
    uint64_t size = 0;
    if (!facts->is_exact && (trips > MAX_UNROLLED_SEARCH || !has_fixed_bound(loop, facts)))
        return false;
    for (uint32_t position = shape->first; position < shape->end && trips <= MAX_UNROLLED_TRIPS; position++) {
        IrBlockId block = loop->walker->cfg->order.items[position];
        size += (uint64_t)ir_block(loop->walker->func, block)->values.count *
                (loop->walker->cfg->nodes[block.index].loop == shape ? 1 : INNER_LOOP_WEIGHT);
    }
    return trips <= MAX_UNROLLED_TRIPS && size * trips <= MAX_UNROLLED_VALUES && loop->walker->steps_left > 0;
}

/* Walks the blocks before `end`, and returns what comes back to the header. */
static Edge run_pass(Loop *loop, Edge arrival, uint32_t end) {
    Walker *walker = loop->walker;
    const IrLoop *shape = loop->visit.loop;
    loop->visit.end = end;
    if (arrival.state.path)
        walker_run_block(walker, shape->header, arrival);
    walker_run(walker, shape->first + 1, end);
    loop->visit.pass++;
    return state_merge(loop->flow, &walker->pending[shape->header.index], loop->phi_count);
}

static Edge *nearest_exit(const Loop *loop, const Path *path) {
    Edge *nearest = NULL;
    for (uint32_t n = loop->exits.count; n-- > start_of_last(MAX_EXITS_COMPARED, loop->exits.count);) {
        EdgeList *edges = &loop->walker->pending[loop->exits.items[n].index];
        Edge *edge = edges->count ? &edges->items[edges->count - 1] : NULL;
        if (edge && (!nearest || path_common(edge->state.path, path)->depth >
                                     path_common(nearest->state.path, path)->depth))
            nearest = edge;
    }
    return nearest;
}

/* The ways that are not followed further join the nearest exit, so the code after the loop is not seen as
 * conditional. That they were not taken becomes an assumption, unless unknown code may have ended the loop.
 */
static void close_cut_edges(Loop *loop) {
    Flow *flow = loop->flow;
    for (uint32_t n = 0; n < loop->cut.count; n++) {
        const Path *cut = loop->cut.items[n].state.path;
        Edge *exit = nearest_exit(loop, cut);
        if (!exit || path_common(exit->state.path, cut)->depth < loop->entry.path->depth)
            continue;
        Term *gate;
        Term *taken = path_relative(flow->terms, cut, loop->entry.path);
        exit->state.path = path_merge(flow->terms, exit->state.path, cut, &gate);
        if (!(cut->literal->traits & TERM_ON_STALE) || cut->literal->traits & TERM_ON_COUNTER)
            VECTOR_PUSH(flow->arena, flow->assumptions,
                        (Assumption){loop->entry.path, term_not(flow->terms, taken)});
    }
}

/* The nodes of a list that were not visited have fared like those that were. */
static void keep_unvisited(const Loop *loop, const Edge *edge, uint32_t first_use) {
    Flow *flow = loop->flow;
    bool releases = false;
    for (uint32_t n = first_use; n < flow->uses.count; n++)
        releases |= flow->uses.items[n].kind == USE_RELEASE || flow->uses.items[n].kind == USE_PASS;
    for (uint32_t n = 0; releases && n < loop->phi_count; n++)
        if (edge->values[n]->traits & TERM_ON_ENTRY || edge->values[n]->kind == TERM_OBJECT)
            if (edge->values[n]->traits & TERM_IS_POINTER && edge->values[n] != loop->initial[n])
                escape_keep(flow, edge->values[n]);
}

static Write **skip_iterations(Loop *loop, Edge *edge, uint32_t first_write, Term *counter) {
    Flow *flow = loop->flow;
    flow->state = edge->state;
    flow->is_address_varying = false;
    Write **blurs = skip_in_memory(loop, first_write, flow->writes.count, counter);
    edge->state = flow->state;
    return blurs;
}

static Edge run_later_iteration(Loop *loop, Edge edge, uint32_t first_write, uint32_t first_use) {
    Flow *flow = loop->flow;
    Term *counter = term_between(flow->terms, flow->terms->zero, term_number(flow->terms, MAX_SKIPPED),
                                 TERM_ON_COUNTER, NULL);
    uint32_t end_write = flow->writes.count;
    counter->marks = ir_loop_facts(flow->analysis->facts, loop->visit.loop)->exit_count > 1 ? MARK_SEARCH : 0;
    term_mark(flow->terms, term_is_zero(flow->terms, counter), MARK_OWN);
    loop->is_counter_tested = tests_its_counter(loop);
    Write **blurs = skip_iterations(loop, &edge, first_write, counter);
    skip_in_variables(loop, edge.values, counter);
    skip_released_heads(loop, first_use);
    edge.state = flow->state;
    bool is_affordable = loop->walker->steps_left > 0 && loop->visit.loop->depth <= MAX_REPEATED_DEPTH;
    if (!is_affordable && end_of_test(loop) > loop->visit.loop->first)
        return edge;

    uint32_t later_write = flow->writes.count;
    loop->visit.counter = counter;
    edge = run_pass(loop, edge, loop->visit.loop->end);
    for (uint32_t n = first_write; n < end_write; n++)
        if (blurs[n - first_write] && flow->writes.items[n]->is_varying)
            skip_fit_blur(loop, flow->writes.items[n], blurs[n - first_write], later_write);
    loop->visit.counter = NULL;
    if (!table_get(&flow->counter_bounds, (TableKey){.first = counter}))
        counter->marks |= MARK_SEARCH | MARK_GUESS;
    if (edge.state.path && loop->is_counter_tested)
        skip_iterations(loop, &edge, later_write, counter);
    return edge;
}

static void record_lap(const Loop *loop, const Edge *edge, uint32_t start) {
    Flow *flow = loop->flow;
    flow->state = edge->state;
    Lap lap = {flow_place_use(flow, (Use){.kind = USE_EXIT}), start,
               loop->phi_count ? arena_copy(flow->arena, edge->values, loop->phi_count * sizeof(Term *))
                               : NULL,
               loop->phi_count};
    VECTOR_PUSH(flow->arena, flow->laps, lap);
}

static void run_passes(Loop *loop, Edge edge, bool is_unrolled) {
    Flow *flow = loop->flow;
    const IrLoop *shape = loop->visit.loop;
    uint32_t first_write = flow->writes.count;
    uint32_t first_use = flow->uses.count;
    uint32_t start = terms_now(flow->terms);
    do
        edge = run_pass(loop, edge, shape->end);
    while (is_unrolled && edge.state.path && loop->visit.pass <= MAX_UNROLLED_TRIPS);

    if (edge.state.path && ir_loop_facts(flow->analysis->facts, shape)->tests.count == 0)
        record_lap(loop, &edge, start);

    /* Nested loops that are walked twice each would take exponential time. */
    bool can_repeat = loop->walker->steps_left > 0 || end_of_test(loop) > shape->first;
    if (edge.state.path && !is_unrolled && can_repeat)
        edge = run_later_iteration(loop, edge, first_write, first_use);
    if (edge.state.path && end_of_test(loop) > shape->first) {
        flow->state = edge.state;
        keep_unvisited(loop, &edge, first_use);
        edge.state = flow->state;
        edge = run_pass(loop, edge, end_of_test(loop));
    }
    if (edge.state.path)
        VECTOR_PUSH(flow->arena, loop->cut, edge);
}

/* The array that the value is loaded from, at an index that the loop counts; or NULL. */
static const Object *array_behind(const Loop *loop, IrValueId value) {
    const IrFunc *func = loop->walker->func;
    IrValueId load = value.index ? ir_skip_copies(func, value) : value;
    if (!load.index || ir_value(func, load)->op != IR_LOAD ||
        !loop_derives(loop, ir_operand(func, load, 0), IR_NO_VALUE, MAX_DERIVATION_DEPTH))
        return NULL;
    Targets targets;
    targets_of(loop->flow, &loop->entry, loop->walker->values[ir_operand(func, load, 0).index], &targets);
    return targets.count > 0 ? targets.items[0].object->storage : NULL;
}

/* A loop that releases the elements of an array is taken to get to all of them. */
static void release_elements(const Loop *loop, uint32_t first_use) {
    Flow *flow = loop->flow;
    flow->state = loop->entry;
    for (uint32_t n = first_use; n < flow->uses.count; n++) {
        const Use *use = &flow->uses.items[n];
        const Object *array = use->kind == USE_RELEASE ? array_behind(loop, use->subject) : NULL;
        for (uint32_t k = 0; array && k < array->holds.count && flow->fuel-- > 0; k++)
            escape_record(flow, array->holds.items[k].held,
                          (Escape){STATUS_PROBABLY_RELEASED, .guard = flow->terms->yes});
    }
}

void loop_walk(Walker *walker, const IrLoop *shape) {
    Flow *flow = walker->flow;
    Loop loop = {.walker = walker, .flow = flow, .phi_count = walker_phi_count(walker, shape->header)};
    loop.visit = (LoopVisit){.loop = shape, .outer = walker->visit, .cut = &loop.cut, .exits = &loop.exits};
    Edge edge = state_merge(flow, &walker->pending[shape->header.index], loop.phi_count);
    if (!edge.state.path && !shape->is_irreducible)
        return;
    loop.entry = edge.state;
    loop.initial = edge.values ? edge.values : ARENA_ARRAY(flow->arena, Term *, loop.phi_count);
    walker->visit = &loop.visit;
    uint32_t first_use = flow->uses.count;
    bool is_unrolled = is_short(&loop);
    run_passes(&loop, edge, is_unrolled);
    walker->visit = loop.visit.outer;
    if (!loop.entry.path)
        return;
    close_cut_edges(&loop);
    if (!is_unrolled)
        release_elements(&loop, first_use);
}
