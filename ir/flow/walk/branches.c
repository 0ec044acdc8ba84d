/* Sends states along edges, and records which comparisons the function makes: those are its beliefs about its
 * values. */
#include "ir/flow/terms/linear.h"
#include "ir/flow/walk/walker.h"

enum { MAX_CASES_TESTED = 32 };

/* Where the function has put a null of its own, that is the one that it tests for. */
static void mark_nulls(Flow *flow, Term *pointer) {
    Cases cases;
    path_cases(flow->terms, flow->state.path, pointer, &cases);
    for (unsigned n = 0; n < cases.count; n++)
        if (term_equals(cases.items[n].leaf, 0) &&
            !(cases.items[n].leaf->site && cases.items[n].leaf->site->callee))
            return;
    for (unsigned n = 0; n < cases.count; n++)
        if (term_equals(cases.items[n].leaf, 0))
            cases.items[n].leaf->marks |= MARK_ZERO_TESTED;
}

static void record_null_test(Flow *flow, Test test, IrValueId subject, bool is_belief) {
    flow_use(flow,
             (Use){.kind = USE_NULL_TEST, .pointer = test.left, .subject = subject, .number = is_belief});
    if (is_belief && test.left->traits & TERM_HAS_CONSTANT)
        mark_nulls(flow, test.left);
    if (!is_belief || test.left->traits & TERM_HAS_CONSTANT)
        return;
    term_mark(flow->terms, term_is_zero(flow->terms, test.left), MARK_OWN);
    Targets targets;
    targets_of(flow, &flow->state, test.left, &targets);
    for (unsigned n = 0; n < targets.count; n++) {
        TableKey key = {.first = targets.items[n].pointer};
        NullTest entry = {test, table_get(&flow->null_tests, key)};
        entry.test.guard = targets.items[n].guard;
        table_put(&flow->null_tests, key, arena_copy(flow->arena, &entry, sizeof entry));
    }
}

static bool feeds_branch(const Walker *walker, IrValueId comparison, unsigned flags) {
    IrUseList uses = ir_uses_of(walker->uses, comparison);
    return uses.count > 0 && ir_value(walker->func, uses.items[0].user)->flags & flags;
}

static bool only_leads_to(const IrFunc *func, IrBlockId from, IrBlockId to) {
    const IrBlock *block = ir_block(func, from);
    for (uint32_t n = 0; n + 1 < block->values.count; n++)
        if (ir_value(func, block->values.items[n])->op != IR_CONSTANT)
            return false;
    return block->successors.count == 1 && block->successors.items[0].index == to.index;
}

/* Such as `if (!p) ASSERT(n == 0);` where the macro is empty in this build. */
static bool guards_nothing(const Walker *walker, IrValueId comparison) {
    const IrBlockList *arms = &ir_block(walker->func, ir_value(walker->func, comparison)->block)->successors;
    return arms->count == 2 &&
           walker_phi_count(walker, arms->items[0]) + walker_phi_count(walker, arms->items[1]) == 0 &&
           (only_leads_to(walker->func, arms->items[0], arms->items[1]) ||
            only_leads_to(walker->func, arms->items[1], arms->items[0]));
}

static void note_zero_test(Terms *terms, const Test *test) {
    Linear linear = linear_of(test->left);
    if (linear.count != 1 || linear.constant != 0 || !term_is_constant(test->right))
        return;
    unsigned bits = test->left->bits;
    if (term_compare(terms, test->op, term_constant(terms, bits, 0), test->right) !=
        term_compare(terms, test->op, term_constant(terms, bits, 1), test->right))
        linear.parts[0].atom->marks |= MARK_ZERO_TESTED;
}

void comparison_record(Walker *walker, IrValueId comparison, Term *left, Term *right) {
    Flow *flow = walker->flow;
    const IrValue *value = ir_value(walker->func, comparison);
    bool is_swapped = term_is_constant(left) && !term_is_constant(right);
    Test test = {is_swapped ? ir_comparison_swapped(value->op) : value->op,
                 path_restrict(flow->state.path, is_swapped ? right : left),
                 term_plain(is_swapped ? left : right),
                 flow->site,
                 flow->state.path,
                 flow->terms->yes,
                 terms_now(flow->terms)};
    IrValueId subject = ir_operand(walker->func, comparison, is_swapped);
    if (ir_value(walker->func, subject)->type == IR_POINTER) {
        IrValueId other = ir_operand(walker->func, comparison, !is_swapped);
        if (term_equals(test.right, 0) && ir_value(walker->func, other)->op != IR_READ &&
            (value->op == IR_EQ || value->op == IR_NE))
            record_null_test(flow, test, subject,
                             !(value->flags & (IR_MACRO | IR_ASSERTION)) &&
                                 !guards_nothing(walker, comparison));
    } else if (!(value->flags & IR_ASSERTION) && !feeds_branch(walker, comparison, IR_LOOP_TEST) &&
               left->bits > 1) {
        if (!(value->flags & IR_MACRO))
            note_zero_test(flow->terms, &test);
        VECTOR_PUSH(flow->arena, flow->tests, test);
    }
}

static bool is_cut(const Walker *walker, IrBlockId to, const LoopVisit **by) {
    uint32_t position = walker->cfg->nodes[to.index].position;
    for (*by = walker->visit; *by; *by = (*by)->outer) {
        if (ir_loop_holds(walker->cfg, (*by)->loop, to))
            return position >= (*by)->end;
        VECTOR_PUSH(walker->flow->arena, *(*by)->exits, to);
    }
    return false;
}

static void send(Walker *walker, uint32_t successor, const Path *path) {
    Flow *flow = walker->flow;
    if (!path || !ir_edge_is_live(flow->analysis->facts, walker->block, successor))
        return;
    IrBlockId to = ir_block(walker->func, walker->block)->successors.items[successor];
    Edge edge = {.state = {path, flow->state.slots, flow->state.reach}};
    const LoopVisit *visit;
    if (is_cut(walker, to, &visit)) {
        VECTOR_PUSH(flow->arena, *visit->cut, edge);
        return;
    }
    uint32_t phi_count = walker_phi_count(walker, to);
    if (phi_count > 0) {
        uint32_t operand = walker->incoming[walker->block.index][successor];
        edge.values = ARENA_ARRAY(flow->arena, Term *, phi_count);
        for (uint32_t n = 0; n < phi_count; n++) {
            IrValueId phi = ir_block(walker->func, to)->values.items[n];
            bool is_used = ir_value(walker->func, phi)->immediate != IR_NO_INDEX;
            edge.values[n] = is_used ? walker_operand(walker, phi, operand) : flow->terms->zero;
        }
    }
    VECTOR_PUSH(flow->arena, walker->pending[to.index], edge);
}

/* Returns the condition under which a branch stays in its loop, or NULL if it cannot leave. */
static Term *stay_condition(const Walker *walker, Term *condition) {
    const IrBlockId *successors = ir_block(walker->func, walker->block)->successors.items;
    if (!walker->visit)
        return NULL;
    bool stays_if_true = ir_loop_holds(walker->cfg, walker->visit->loop, successors[0]);
    if (stays_if_true == ir_loop_holds(walker->cfg, walker->visit->loop, successors[1]))
        return NULL;
    return stays_if_true ? condition : term_not(walker->flow->terms, condition);
}

static Term *compared_integer(const Walker *walker, IrValueId branch) {
    IrValueId condition = ir_operand(walker->func, branch, 0);
    if (!ir_compares_integers(ir_value(walker->func, condition)->op))
        return NULL;
    Term *left = walker_operand(walker, condition, 0);
    return left->traits & TERM_IS_POINTER ? NULL : left;
}

/* A macro that tests `n > 0` does so for all of its users, and says nothing of this `n`. */
static bool provides_for_nothing(const Walker *walker, IrValueId branch, const Term *condition) {
    const IrValue *test = ir_value(walker->func, ir_operand(walker->func, branch, 0));
    return test->flags & IR_MACRO && (test->op == IR_UGT || test->op == IR_SGT) &&
           condition->kind == TERM_NOT &&
           term_equals(walker_operand(walker, ir_operand(walker->func, branch, 0), 1), 0);
}

/* A count that the walk has lost track of is tested for zero. */
static void note_emptiness(const Walker *walker, IrValueId branch) {
    Flow *flow = walker->flow;
    Term *count = compared_integer(walker, branch);
    if (!count || !(count->traits & TERM_ON_LOSS))
        return;
    IrValueId test = ir_operand(walker->func, branch, 0);
    IrValueId load = ir_skip_copies(walker->func, ir_operand(walker->func, test, 0));
    if (ir_value(walker->func, load)->op != IR_LOAD || !term_equals(walker_operand(walker, test, 1), 0))
        return;
    Term *address = walker_operand(walker, load, 0);
    const Object *container = address->kind == TERM_CHOICE ? NULL : flow_object(flow, address);
    if (container)
        escape_empty(flow, container, term_is_zero(flow->terms, count));
}

static void walk_branch(Walker *walker, IrValueId branch) {
    Flow *flow = walker->flow;
    Terms *terms = flow->terms;
    unsigned flags = ir_value(walker->func, branch)->flags;
    Term *condition = walker_operand(walker, branch, 0);
    Term *stays = stay_condition(walker, condition);
    bool is_loop_test = stays && flags & IR_LOOP_TEST;
    unsigned mark = flags & IR_ASSERTION ? MARK_ASSERTED : MARK_TESTED;
    if (provides_for_nothing(walker, branch, condition)) {
        term_mark(terms, term_not(terms, condition), MARK_GUESS);
        mark = 0;
    }
    term_mark(terms, condition,
              MARK_OWN | (is_loop_test ? MARK_LOOP_TEST : mark) | (stays ? MARK_SEARCH : 0));
    if (is_loop_test && walker->visit->pass == 0 && !term_is_constant(stays) &&
        walker->block.index == walker->visit->loop->header.index)
        term_mark(terms, term_not(terms, stays), MARK_GUESS);
    if (stays && walker->visit->counter)
        loop_bound_counter(walker, stays);
    note_emptiness(walker, branch);

    const Path *path = flow->state.path;
    if (!term_is_constant(condition) && !(flags & IR_ASSERTION))
        VECTOR_PUSH(flow->arena, flow->branches,
                    (Branch){flow->site, path, condition, compared_integer(walker, branch)});
    const Path *then = path_extend(terms, path, condition);
    const Path *otherwise = then == path ? NULL : path_extend(terms, path, term_not(terms, condition));
    send(walker, 0, then);
    send(walker, 1, otherwise);
}

static Term *case_condition(Terms *terms, Term *value, const IrCase *entry, bool is_signed) {
    Term *low = term_constant(terms, value->bits, (uint64_t)entry->low);
    if (entry->low == entry->high)
        return term_compare(terms, IR_EQ, value, low);
    Term *high = term_constant(terms, value->bits, (uint64_t)entry->high);
    IrOp at_most = is_signed ? IR_SLE : IR_ULE;
    return term_and(terms, term_compare(terms, at_most, low, value),
                    term_compare(terms, at_most, value, high));
}

/* A switch is walked as a chain of tests, which merges back into nothing where its arms join. */
static void walk_switch(Walker *walker, IrValueId id) {
    Flow *flow = walker->flow;
    Terms *terms = flow->terms;
    const IrValue *instruction = ir_value(walker->func, id);
    const IrSwitch *table = &walker->func->switches.items[instruction->immediate];
    uint32_t count = ir_block(walker->func, walker->block)->successors.count;
    Term *value = walker_operand(walker, id, 0);
    Term **conditions = ARENA_ARRAY(flow->arena, Term *, count);
    for (uint32_t n = 0; n < table->cases.count; n++) {
        const IrCase *entry = &table->cases.items[n];
        Term *matches = case_condition(terms, value, entry, instruction->flags & IR_SIGNED);
        Term **sum = &conditions[entry->successor];
        term_mark(terms, matches,
                  MARK_OWN | MARK_TESTED |
                      (table->has_default || (term_is_extension(value) ? value->a : value)->kind != TERM_INPUT
                           ? 0
                           : MARK_SEARCH));
        *sum = *sum ? term_or(terms, *sum, matches) : matches;
        Test test = {IR_EQ,
                     value,
                     term_constant(terms, value->bits, (uint64_t)entry->low),
                     flow->site,
                     flow->state.path,
                     terms->yes,
                     terms_now(flow->terms)};
        if (table->cases.count <= MAX_CASES_TESTED)
            VECTOR_PUSH(flow->arena, flow->tests, test);
    }
    if (!term_is_constant(value) && !(instruction->flags & IR_SYNTHETIC))
        VECTOR_PUSH(flow->arena, flow->branches, (Branch){flow->site, flow->state.path, value, value});

    /* An enumeration whose every member has a case is taken to have no other value. */
    bool is_complete = table->covers_enum && !table->has_default && !term_is_constant(value);
    const Path *rest = flow->state.path;
    for (uint32_t successor = 1; successor < count && rest; successor++) {
        Term *condition = conditions[successor] ? conditions[successor] : terms->no;
        if (is_complete && !conditions[0] && successor + 1 == count)
            condition = terms->yes;
        const Path *taken = path_extend(terms, rest, condition);
        send(walker, successor, taken);
        rest = taken == rest ? NULL : path_extend(terms, rest, term_not(terms, condition));
    }
    send(walker, 0, rest);
}

/* An aggregate result is written through one more argument. */
static void return_aggregate(Flow *flow, const IrSignature *signature, Term *address) {
    Term shape = {.kind = TERM_INPUT,
                  .bits = TERM_POINTER_BITS,
                  .traits = TERM_IS_POINTER,
                  .value = signature->parameter_count};
    State before = flow->state;
    memory_copy(flow, &before, term_node(flow->terms, &shape), address,
                term_constant(flow->terms, TERM_POINTER_BITS, signature->result.size), true);
}

static void walk_return(Walker *walker, IrValueId id) {
    Flow *flow = walker->flow;
    const IrSignature *signature = ir_func_signature(walker->func);
    bool has_operand = ir_value(walker->func, id)->operand_count > 0;
    Use use = {.kind = USE_EXIT, .subject = has_operand ? ir_operand(walker->func, id, 0) : IR_NO_VALUE};
    Edge edge = {0};
    if (signature->result.is_aggregate && has_operand) {
        Term *address = walker_operand(walker, id, 0);
        use.value = address->kind == TERM_UNDEFINED ? address : NULL;
        return_aggregate(flow, signature, address);
    } else if (signature->result.type != IR_VOID && !signature->result.is_aggregate) {
        use.value =
            has_operand ? walker_operand(walker, id, 0) : walker_unknown(walker, signature->result.type);
        if (signature->result.type == IR_POINTER &&
            path_knows(flow->state.path, term_is_zero(flow->terms, use.value)) == IR_ALWAYS &&
            use.value->kind == TERM_INPUT)
            use.value = term_sited(flow->terms, flow->terms->zero, flow->site);
        Term *result =
            use.value->traits & TERM_HAS_UNDEFINED ? term_forget(flow->terms, use.value) : use.value;
        result = term_resize(flow->terms, result, walker_bits(walker, signature->result.type), false);
        /* Callers may get it as a pointer to another type, which need not fit in the array. */
        result = result->traits & TERM_IS_POINTER ? term_confine(flow->terms, result, 0) : result;
        edge.values = arena_copy(flow->arena, &result, sizeof(Term *));
        if (signature->result.type == IR_POINTER)
            flow_use(flow,
                     (Use){.kind = USE_PASS, .op = IR_RETURN, .pointer = use.value, .subject = use.subject});
    }
    VECTOR_PUSH(flow->arena, flow->exits, flow->uses.count);
    flow_use(flow, use);
    edge.state = flow->state;
    VECTOR_PUSH(flow->arena, walker->returns, edge);
}

void terminator_walk(Walker *walker, IrValueId terminator) {
    walker->flow->is_address_varying = false;
    switch (ir_value(walker->func, terminator)->op) {
    case IR_JUMP: send(walker, 0, walker->flow->state.path); break;
    case IR_BRANCH: walk_branch(walker, terminator); break;
    case IR_SWITCH: walk_switch(walker, terminator); break;
    case IR_RETURN: walk_return(walker, terminator); break;
    default: break;
    }
}
