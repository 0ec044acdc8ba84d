/* What an unknown number of skipped iterations does to a loop's variables and to memory. */
#include "ir/flow/terms/linear.h"
#include "ir/flow/walk/loop.h"

enum {
    MAX_FLAG_VALUES = 2,
    MAX_SUM_DEPTH = 6,
    MAX_COMPUTATION_DEPTH = 5,
    MAX_SOURCES = 200,
    MAX_WRITES_BLURRED = 96
};

/* How a variable gets from one iteration to the next. */
typedef struct {
    bool grows, shrinks, is_computed, is_loaded;
    unsigned constants, budget;
} Recurrence;

static IrValueId phi_at(const Loop *loop, uint32_t n) {
    return ir_block(loop->walker->func, loop->visit.loop->header)->values.items[n];
}

bool loop_derives(const Loop *loop, IrValueId value, IrValueId phi, unsigned depth) {
    const IrFunc *func = loop->walker->func;
    value = ir_skip_copies(func, value);
    const IrValue *definition = ir_value(func, value);
    if (definition->op == IR_PHI &&
        (phi.index ? value.index == phi.index : ir_induction(loop->flow->analysis->facts, value) != NULL))
        return true;
    bool is_followed = ir_op_has(definition->op, IR_PURE) || (phi.index && definition->op == IR_PHI);
    for (uint32_t n = 0; is_followed && depth > 0 && n < MIN(definition->operand_count, 3); n++)
        if (loop_derives(loop, ir_operand(func, value, n), phi, depth - 1))
            return true;
    return false;
}

static void note_sum(Recurrence *recurrence, const IrFunc *func, IrValueId sum) {
    const IrValue *step = ir_value(func, ir_skip_copies(func, ir_operand(func, sum, 1)));
    bool is_negative = step->op == IR_CONSTANT &&
                       ir_sign_extend(step->immediate, ir_type_bits(func->module, step->type)) < 0;
    *(is_negative != (ir_value(func, sum)->op == IR_SUB) ? &recurrence->shrinks : &recurrence->grows) = true;
    recurrence->is_computed |= step->op != IR_CONSTANT && ir_value(func, sum)->op != IR_INDEX;
}

static void trace(const Loop *loop, IrValueId phi, IrValueId value, Recurrence *recurrence, Table *seen) {
    const IrFunc *func = loop->walker->func;
    value = ir_skip_copies(func, value);
    const IrValue *definition = ir_value(func, value);
    if (value.index == phi.index || table_get(seen, (TableKey){.third = value.index}) ||
        !ir_loop_holds(loop->walker->cfg, loop->visit.loop, definition->block))
        return;
    table_put(seen, (TableKey){.third = value.index}, recurrence);
    IrOp op = definition->op;
    bool is_sum = op == IR_ADD || op == IR_SUB || op == IR_INDEX;
    if (++recurrence->budget > MAX_SOURCES) {
        recurrence->is_computed = true;
    } else if (op == IR_PHI || (op >= IR_SEXT && op <= IR_TRUNC)) {
        for (uint32_t n = 0; n < definition->operand_count; n++)
            trace(loop, phi, ir_operand(func, value, n), recurrence, seen);
    } else if (is_sum && loop_derives(loop, ir_operand(func, value, 0), phi, MAX_SUM_DEPTH)) {
        note_sum(recurrence, func, value);
        trace(loop, phi, ir_operand(func, value, 0), recurrence, seen);
    } else {
        recurrence->constants += op == IR_CONSTANT;
        recurrence->is_loaded |= op != IR_CONSTANT;
        recurrence->is_computed |=
            definition->type != IR_POINTER && loop_derives(loop, value, phi, MAX_COMPUTATION_DEPTH);
    }
}

/* An unknown that has moved from `start` in one direction; a pointer stays in its object. */
static Term *moved(Terms *terms, Term *start, bool grows, const IrRange *range) {
    IrSignedBits room = grows ? (IrSignedBits)range->signed_max - start->range.signed_min
                              : (IrSignedBits)start->range.signed_max - range->signed_min;
    bool is_bounded = !(start->traits & TERM_IS_POINTER) && range->bits && !range->is_empty && room >= 0 &&
                      room < MAX_SKIPPED;
    Term *distance = term_between(
        terms, terms->zero, term_number(terms, is_bounded ? (int64_t)room : MAX_SKIPPED), TERM_ON_LOSS, NULL);
    return term_apply(terms, grows ? IR_ADD : IR_SUB, start,
                      term_resize(terms, distance, start->bits, false));
}

static Recurrence recurrence_of(const Loop *loop, IrValueId phi) {
    Recurrence recurrence = {0};
    Table seen = {.arena = loop->flow->arena};
    for (uint32_t n = 0; n < ir_value(loop->walker->func, phi)->operand_count; n++)
        trace(loop, phi, ir_operand(loop->walker->func, phi, n), &recurrence, &seen);
    return recurrence;
}

static Term *lost_variable(const Loop *loop, IrValueId phi, Term *value, const IrRange *range) {
    IrType type = ir_value(loop->walker->func, phi)->type;
    escape_keep(loop->flow, value);
    Term *unknown = walker_unknown(loop->walker, type);
    unknown->traits |= TERM_ON_LOSS;
    if (type != IR_POINTER && range->bits == unknown->bits && !range->is_empty)
        unknown->range = *range;
    return unknown;
}

/* What a variable that is no induction variable holds once iterations have been skipped. A flag, a handle or
 * a pointer that is only replaced stays as the first iteration has left it. */
static Term *after_skipping(const Loop *loop, IrValueId phi, Term *value) {
    Terms *terms = loop->flow->terms;
    IrRange range = ir_range_of(loop->flow->analysis->facts, phi);
    Recurrence recurrence = recurrence_of(loop, phi);
    bool is_pointer = ir_value(loop->walker->func, phi)->type == IR_POINTER;
    bool moves = recurrence.grows || recurrence.shrinks;
    if (value->traits & TERM_HAS_UNDEFINED && moves)
        return term_forget(terms, value);
    bool is_cursor = moves && is_pointer && !(value->traits & TERM_HAS_CONSTANT);
    bool is_count = recurrence.grows != recurrence.shrinks && !recurrence.is_computed &&
                    !recurrence.is_loaded && !recurrence.constants;
    if (is_cursor || is_count)
        return moved(terms, value, recurrence.grows, &range);
    bool is_data = !is_pointer && (recurrence.constants > MAX_FLAG_VALUES ||
                                   (recurrence.is_loaded && !(value->traits & TERM_HAS_OBJECT)));
    if (moves || recurrence.is_computed || is_data)
        return lost_variable(loop, phi, value, &range);
    return loop->is_counter_tested ? term_stale(terms, value) : value;
}

void skip_in_variables(const Loop *loop, Term **values, Term *counter) {
    Terms *terms = loop->flow->terms;
    for (uint32_t n = 0; n < loop->phi_count; n++) {
        IrValueId phi = phi_at(loop, n);
        if (ir_value(loop->walker->func, phi)->immediate == IR_NO_INDEX)
            continue;
        const IrInduction *induction = ir_induction(loop->flow->analysis->facts, phi);
        if (!induction) {
            values[n] = term_choice(terms, term_is_zero(terms, counter), values[n],
                                    after_skipping(loop, phi, values[n]));
            continue;
        }
        Term *count = term_resize(terms, counter, values[n]->bits, false);
        Term *distance = term_apply(terms, IR_MUL, count, term_constant(terms, count->bits, induction->step));
        bool is_pointer = ir_value(loop->walker->func, phi)->type == IR_POINTER;
        values[n] = is_pointer ? term_offset(terms, values[n], distance)
                               : term_apply(terms, IR_ADD, values[n], distance);
    }
}

/* The next iteration gets to another node, even if the walk has not seen the list's head move on. */
static bool unlinks_node(const Write *write) {
    return write->kind == WRITE_VALUE && write->value->bits == TERM_POINTER_BITS &&
           term_equals(write->value, 0) && write->object->term->kind == TERM_ENTRY;
}

/* A pointer that was stored stays what it was, as if the skipped iterations took the way that leaves it
 * alone. */
static bool is_changed_by_skipping(const Loop *loop, const Write *write) {
    if (unlinks_node(write))
        return true;
    if (write->is_implied || write->kind == WRITE_UNDEFINED || write->kind == WRITE_CHANGED)
        return false;
    if (write->is_varying || loop->is_counter_tested || !term_is_constant(write->offset))
        return true;
    if (write->kind != WRITE_VALUE || ir_value(loop->walker->func, write->site->value)->flags & IR_UPDATE)
        return write->kind == WRITE_VALUE || write->kind == WRITE_COPY;
    bool is_handle =
        write->value->traits & (TERM_IS_POINTER | TERM_HAS_OBJECT) && write->value->kind != TERM_OFFSET;
    return !is_handle && !(term_is_constant(write->value) && !write->site->callee);
}

/* An inner loop writes one row of a local matrix, and the skipped iterations go on to the others. */
static bool fills_rows(const Loop *loop, const Write *write) {
    if (!write->site || write->object->kind != OBJECT_LOCAL)
        return false;
    IrBlockId block = ir_value(loop->walker->func, write->site->value)->block;
    return loop->walker->cfg->nodes[block.index].loop != loop->visit.loop;
}

static Write *skip_in_write(const Loop *loop, const Write *write, Term *skips) {
    Write blur = *write;
    blur.kind = WRITE_UNKNOWN;
    blur.value = NULL;
    if (write->is_varying || !term_is_constant(write->offset)) {
        blur.size = blur.offset = NULL;
        blur.extent =
            fills_rows(loop, write) ? write_of_whole(write->object, blur.kind).extent : write->reach;
        return memory_add_write(loop->flow, blur, loop->flow->terms->yes);
    }
    if (write->kind == WRITE_VALUE)
        escape_keep(loop->flow, write->value);
    return memory_add_write(loop->flow, blur, unlinks_node(write) ? loop->flow->terms->yes : skips);
}

Write **skip_in_memory(const Loop *loop, uint32_t first, uint32_t end, Term *counter) {
    Flow *flow = loop->flow;
    Write **blurs = ARENA_ARRAY(flow->arena, Write *, end - first);
    Term *skips = term_not(flow->terms, term_is_zero(flow->terms, counter));
    Table done = {.arena = flow->arena};
    for (uint32_t n = first; n < end; n++) {
        const Write *write = flow->writes.items[n];
        if (!is_changed_by_skipping(loop, write))
            continue;
        Write whole = write_of_whole(write->object, WRITE_UNKNOWN);
        write = done.count > MAX_WRITES_BLURRED ? &whole : write;
        TableKey key = {write->object, write->offset,
                        write->is_varying ? (uintptr_t)write->site : (uintptr_t)write->size};
        whole.reach = whole.extent;
        if (!table_get(&done, key))
            table_put(&done, key, blurs[n - first] = skip_in_write(loop, write, skips));
    }
    return blurs;
}

void skip_fit_blur(const Loop *loop, const Write *first, Write *blur, uint32_t later) {
    Flow *flow = loop->flow;
    for (uint32_t n = later; n < flow->writes.count && n < later + MAX_WRITES_BLURRED; n++) {
        const Write *write = flow->writes.items[n];
        if (!site_is_same_place(write->site, first->site) || write->object != first->object)
            continue;
        /* The array that the first write was confined to may be only one row of many. */
        blur->extent =
            (Extent){MIN(blur->extent.low, write->reach.low), MAX(blur->extent.high, write->reach.high)};
        if (!write->size || !first->offset)
            continue;
        Linear stride = linear_difference(write->offset, first->offset);
        int64_t factor = linear_factor(&stride, loop->visit.counter);
        if (stride.count == 1 && factor > 0 && stride.constant == factor && term_is_constant(first->offset)) {
            blur->offset = first->offset;
            blur->size = term_apply(flow->terms, IR_SUB, write->offset, first->offset);
            blur->extent.low = term_signed(first->offset);
            blur->extent.high = write->reach.high;
        }
        return;
    }
}

static void forget_heads(Flow *flow, const Use *release) {
    Targets nodes;
    targets_of(flow, &release->state, release->pointer, &nodes);
    for (unsigned n = 0; n < nodes.count; n++)
        resource_forget_head(flow, nodes.items[n].pointer, flow->terms->yes);
}

void skip_released_heads(const Loop *loop, uint32_t first_use) {
    Flow *flow = loop->flow;
    for (uint32_t n = first_use, end = flow->uses.count; n < end; n++)
        if (flow->uses.items[n].kind == USE_RELEASE)
            forget_heads(flow, &flow->uses.items[n]);
}

static bool is_invariant(const Linear *linear, const Term *counter) {
    for (unsigned n = 0; n < linear->count; n++)
        if (linear->parts[n].atom->id > counter->id)
            return false;
    return true;
}

static bool runs_every_iteration(const Walker *walker) {
    const IrLoop *loop = walker->visit->loop;
    const IrBlockList *sources = &ir_block(walker->func, loop->header)->predecessors;
    for (uint32_t n = 0; n < sources->count; n++)
        if (ir_loop_holds(walker->cfg, loop, sources->items[n]) &&
            !ir_cfg_dominates(walker->cfg, walker->block, sources->items[n]))
            return false;
    return true;
}

static Term *one_iteration_ago(Terms *terms, Term *term, const Term *counter) {
    Linear linear = linear_of(term);
    return term_apply(terms, IR_SUB, term, term_constant(terms, term->bits, linear_factor(&linear, counter)));
}

/* An amount that is used up block by block stops before it would pass zero. */
static Term *has_not_wrapped(Terms *terms, Term *amount, Term *counter) {
    Linear linear = linear_of(amount);
    int64_t step = -linear_factor(&linear, counter);
    if (step <= 1)
        return terms->yes;
    Term *used = term_apply(terms, IR_MUL, term_resize(terms, counter, amount->bits, false),
                            term_constant(terms, amount->bits, step));
    Term *start = term_apply(terms, IR_ADD, amount, used);
    return term_compare(terms, IR_ULE, amount, start);
}

void loop_bound_counter(Walker *walker, Term *stays) {
    Terms *terms = walker->flow->terms;
    Term *counter = walker->visit->counter;
    Term *comparison = term_atom(stays);
    if (comparison->kind != TERM_APPLY || (comparison->op == IR_EQ && stays == comparison))
        return;
    Linear difference = linear_difference(comparison->a, comparison->b);
    int64_t factor = linear_factor(&difference, counter);
    if (factor == 0 || !is_invariant(&difference, counter) || !runs_every_iteration(walker))
        return;
    Term *bound;
    if (comparison->op == IR_EQ) {
        Term *last = linear_solve(terms, &difference, counter, false);
        if (!last)
            return;
        bound = term_compare(terms, IR_SLE, counter, last);
    } else {
        bound =
            term_compare(terms, stays == comparison ? comparison->op : ir_comparison_negated(comparison->op),
                         one_iteration_ago(terms, comparison->a, counter),
                         one_iteration_ago(terms, comparison->b, counter));
    }
    Table *bounds = &walker->flow->counter_bounds;
    CounterBound entry = {bound, table_get(bounds, (TableKey){.first = counter})};
    table_put(bounds, (TableKey){.first = counter}, arena_copy(terms->arena, &entry, sizeof entry));
    term_mark(terms, bound, MARK_LOOP_TEST);
    if (comparison->op == IR_ULT && stays != comparison)
        bound = term_and(terms, bound, has_not_wrapped(terms, comparison->a, counter));
    counter->axiom = term_and(terms, counter->axiom, term_or(terms, term_is_zero(terms, counter), bound));
}
