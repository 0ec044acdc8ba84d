/* Sends states along the edges that leave a block. */
#include "ir/flow/walk/walker.h"

enum { MAX_CASES_TESTED = 32 };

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

static void walk_branch(Walker *walker, IrValueId branch) {
    Terms *terms = walker->flow->terms;
    Term *condition = walker_operand(walker, branch, 0);
    Term *stays = stay_condition(walker, condition);
    branch_record(walker, branch, condition, stays);
    if (stays && walker->visit->counter)
        loop_bound_counter(walker, stays);
    const Path *path = walker->flow->state.path;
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

/* Returns, for each successor, the condition of its cases; NULL if it has none. */
static Term **case_conditions(const Walker *walker, const IrValue *instruction, Term *value) {
    Flow *flow = walker->flow;
    Terms *terms = flow->terms;
    const IrSwitch *table = &walker->func->switches.items[instruction->immediate];
    bool is_of_argument = (term_is_extension(value) ? value->a : value)->kind == TERM_INPUT;
    Term **conditions =
        ARENA_ARRAY(flow->arena, Term *, ir_block(walker->func, walker->block)->successors.count);
    for (uint32_t n = 0; n < table->cases.count; n++) {
        const IrCase *entry = &table->cases.items[n];
        Term *matches = case_condition(terms, value, entry, instruction->flags & IR_SIGNED);
        Term **sum = &conditions[entry->successor];
        term_mark(terms, matches,
                  MARK_OWN | MARK_TESTED | (is_of_argument && !table->has_default ? MARK_SEARCH : 0));
        *sum = *sum ? term_or(terms, *sum, matches) : matches;
        if (table->cases.count <= MAX_CASES_TESTED)
            case_record(flow, value, term_constant(terms, value->bits, (uint64_t)entry->low));
    }
    return conditions;
}

/* A switch is walked as a chain of tests, which merges back into nothing where its arms join. */
static void walk_switch(Walker *walker, IrValueId id) {
    Flow *flow = walker->flow;
    Terms *terms = flow->terms;
    const IrValue *instruction = ir_value(walker->func, id);
    const IrSwitch *table = &walker->func->switches.items[instruction->immediate];
    uint32_t count = ir_block(walker->func, walker->block)->successors.count;
    Term *value = walker_operand(walker, id, 0);
    Term **conditions = case_conditions(walker, instruction, value);
    if (!term_is_constant(value) && !(instruction->flags & IR_SYNTHETIC))
        VECTOR_PUSH(flow->arena, flow->branches, (Branch){flow->site, flow->state.path, value, value});

    /* An enumeration whose every member has a case is taken to have no other value. */
    if (table->covers_enum && !table->has_default && !term_is_constant(value) && !conditions[0])
        conditions[count - 1] = terms->yes;
    const Path *rest = flow->state.path;
    for (uint32_t successor = 1; successor < count && rest; successor++) {
        Term *condition = conditions[successor] ? conditions[successor] : terms->no;
        const Path *taken = path_extend(terms, rest, condition);
        send(walker, successor, taken);
        rest = taken == rest ? NULL : path_extend(terms, rest, term_not(terms, condition));
    }
    send(walker, 0, rest);
}

/* An aggregate result is written through one more argument. */
static void return_aggregate(Flow *flow, const IrSignature *signature, Term *address) {
    Term *result = term_input(flow->terms, signature->parameter_count, TERM_POINTER_BITS, true);
    State before = flow->state;
    memory_copy(flow, &before, result, address,
                term_constant(flow->terms, TERM_POINTER_BITS, signature->result.size), true);
}

/* An argument that is known to be null is no object for the caller to release or to follow. */
static Term *returned_value(const Walker *walker, IrValueId operand, IrType type) {
    Flow *flow = walker->flow;
    Term *value = operand.index ? walker_value(walker, operand) : walker_unknown(walker, type);
    bool is_null = type == IR_POINTER && value->kind == TERM_INPUT &&
                   path_knows(flow->state.path, term_is_zero(flow->terms, value)) == IR_ALWAYS;
    return is_null ? term_sited(flow->terms, flow->terms->zero, flow->site) : value;
}

/* Callers may get a pointer as one to another type, which need not fit in its array. */
static Term *as_result(const Walker *walker, Term *value, IrType type) {
    Terms *terms = walker->flow->terms;
    Term *result = value->traits & TERM_HAS_UNDEFINED ? term_forget(terms, value) : value;
    result = term_resize(terms, result, walker_bits(walker, type), false);
    return result->traits & TERM_IS_POINTER ? term_confine(terms, result, 0) : result;
}

static bool packs_number(const Term *value) {
    return (value->kind == TERM_OFFSET && !(value->traits & TERM_IS_POINTER)) ||
           term_applies(value, IR_ADD) || term_applies(value, IR_OR);
}

static void keep_operand(Flow *flow, Term *value) {
    enum { MAX_DEPTH = 6 };
    for (unsigned depth = 1; depth < MAX_DEPTH; depth++) {
        if (!packs_number(value) && (value->kind != TERM_APPLY || value->bits == 1))
            break;
        value = value->a;
    }
    if (value->traits & TERM_HAS_OBJECT && !(value->traits & TERM_IS_POINTER))
        escape_keep(flow, value);
}

/* A descriptor that is returned with a tag or a bias is handed over, though callers cannot follow it. */
static void keep_packed(Flow *flow, Term *value) {
    enum { MAX_LEAVES = 8 };
    if (packs_number(value)) {
        keep_operand(flow, value->a);
    } else if (value->kind == TERM_CHOICE && value->leaves <= MAX_LEAVES) {
        keep_packed(flow, value->b);
        keep_packed(flow, value->c);
    }
}

static void walk_return(Walker *walker, IrValueId id) {
    Flow *flow = walker->flow;
    const IrSignature *signature = ir_func_signature(walker->func);
    IrType type = signature->result.type;
    bool has_operand = ir_value(walker->func, id)->operand_count > 0;
    Use use = {.kind = USE_EXIT, .subject = has_operand ? ir_operand(walker->func, id, 0) : IR_NO_VALUE};
    Edge edge = {0};
    if (signature->result.is_aggregate && has_operand) {
        Term *address = walker_operand(walker, id, 0);
        use.value = address->kind == TERM_UNDEFINED ? address : NULL;
        return_aggregate(flow, signature, address);
    } else if (type != IR_VOID && !signature->result.is_aggregate) {
        use.value = returned_value(walker, use.subject, type);
        keep_packed(flow, use.value);
        Term *result = as_result(walker, use.value, type);
        edge.values = arena_copy(flow->arena, &result, sizeof(Term *));
        if (type == IR_POINTER)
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
