/* Finds out what a call calls, and gives it that function's effects. */
#include "ir/flow/summary/call.h"
#include "ir/flow/walk/walker.h"

enum { MAX_TARGETS = 6, MAX_DEFERRED = 3 };

const Summary *summary_of(Flow *flow, const LinkedSymbol *function) {
    if (!(function->symbol->flags & IR_SYMBOL_FUNCTION))
        return NULL;
    const Summary *model = models_find(flow->models, function);
    if (model || !function->is_defined || function->symbol->flags & IR_SYMBOL_WEAK)
        return model;
    GBytes *bytes = program_summary(flow->view, function->key);
    if (!bytes || g_bytes_get_size(bytes) < sizeof(IrEffects) + sizeof(Summary))
        return NULL;
    return (const Summary *)((const char *)g_bytes_get_data(bytes, NULL) + sizeof(IrEffects));
}

void call_defer(Flow *flow, Term *callee, Term *const *arguments, uint32_t count) {
    if (callee->kind != TERM_INPUT || flow->deferred_calls.count >= MAX_DEFERRED)
        return;
    DeferredCall call = {callee,
                         {count > 0 ? arguments[0] : NULL, count > 1 ? arguments[1] : NULL},
                         flow->site,
                         path_extend(flow->terms, flow->state.path, flow->guard)};
    if (call.path)
        VECTOR_PUSH(flow->arena, flow->deferred_calls, call);
}

static void note_unmodelled(Flow *flow, const LinkedSymbol *callee) {
    TableKey key = {.first = callee};
    if (callee->is_defined || callee->never_returns || table_get(&flow->memos[MEMO_NOTED], key))
        return;
    table_put(&flow->memos[MEMO_NOTED], key, flow);
    VECTOR_PUSH(flow->arena, flow->unmodelled, callee->key);
}

static void write_aggregate_result(const Call *call) {
    if (call->signature->result.is_aggregate && call->flow->state.path)
        memory_write(call->flow, call->arguments[call->count - 1], WRITE_UNKNOWN,
                     term_number(call->flow->terms, (int64_t)call->signature->result.size), NULL);
}

static void note_optional_arguments(const Call *call, const Summary *summary) {
    Flow *flow = call->flow;
    for (unsigned n = 0; n < MIN(call->count, MAX_OPTIONAL_ARGUMENTS); n++)
        if (summary->optional_arguments >> n & 1)
            VECTOR_PUSH(flow->arena, flow->optional_arguments,
                        (OptionalArgument){call->callee->key, n, call->arguments[n], flow->state.path});
}

/* They follow the summary in the callee's bytes. */
static void note_needs(const Call *call, const Summary *summary) {
    Flow *flow = call->flow;
    const Summary *needs = summary->is_model ? NULL : (const Summary *)summary_end(summary);
    if (needs && needs->effect_count > 0)
        VECTOR_PUSH(flow->arena, flow->needy_calls,
                    (NeedyCall){arena_copy(flow->arena, call, sizeof *call),
                                needs,
                                {.site = flow->site,
                                 .state = flow->state,
                                 .guard = flow->guard,
                                 .assumption_count = flow->assumptions.count}});
}

/* Before setjmp returns again, any code after it may have run. */
static void change_locals(Flow *flow) {
    for (uint32_t n = 0, count = flow->objects.count; n < count && flow->state.path; n++)
        if (flow->objects.items[n]->kind == OBJECT_LOCAL)
            escape_change(flow, flow->objects.items[n]->term);
}

static Term *call_function(Call call, const LinkedSymbol *callee) {
    Flow *flow = call.flow;
    call.callee = callee;
    const Summary *summary = callee ? summary_of(flow, callee) : NULL;
    Term *result;
    if (summary) {
        if (!summary->is_model)
            unknown_arguments(&call, summary->parameter_count, NULL);
        note_optional_arguments(&call, summary);
        note_needs(&call, summary);
        result = summary_apply(&call, summary);
    } else {
        flow->site =
            arena_copy(flow->arena, &(Site){.value = call.site->value, .callee = callee}, sizeof(Site));
        result = unknown_call(&call);
        if (callee)
            note_unmodelled(flow, callee);
    }
    if (!summary || summary->is_model)
        write_aggregate_result(&call);
    if (callee && callee->symbol->flags & IR_SYMBOL_RETURNS_TWICE)
        change_locals(flow);
    if (callee && callee->never_returns)
        flow->state.path = NULL;
    flow->site = call.site;
    return result;
}

static bool allocates(const Summary *summary) {
    for (unsigned n = 1; summary && n <= summary->effect_count; n++)
        if (summary_effect(summary, n)->kind == EFFECT_ACQUIRE)
            return true;
    return false;
}

static bool calls_through_table(const IrFunc *func, IrValueId call) {
    IrValueId pointer = ir_skip_copies(func, ir_operand(func, call, 0));
    return ir_value(func, pointer)->op == IR_LOAD &&
           ir_symbol_behind(func, ir_operand(func, pointer, 0)) != IR_NO_INDEX;
}

/* An error handler that never returns: the default in a global hook, or all that a field is ever given. */
static const LinkedSymbol *fatal_handler(const Call *call, SymbolKeys targets, bool is_hook) {
    const LinkedSymbol *fatal = NULL;
    for (uint32_t n = 0; n < targets.count && !call->result_bits; n++) {
        const LinkedSymbol *target = program_symbol(call->flow->view, targets.keys[n]);
        if (!target->never_returns && !is_hook)
            return NULL;
        if (target->never_returns && !fatal)
            fatal = target;
    }
    return fatal;
}

/* A hook stands for the library function that the program stores there, whatever its users may put in its
 * place. A callback's one known target says little of the others, unless it is an allocator. */
static const LinkedSymbol *probable_callee(const Call *call, const Term *pointer) {
    Flow *flow = call->flow;
    SymbolKeys targets = program_call_targets(flow->view, flow->func, call->site->value);
    bool is_hook = pointer->kind == TERM_ENTRY && term_base(pointer->a)->kind == TERM_OBJECT;
    const LinkedSymbol *chosen = pointer->kind == TERM_INPUT ? NULL : fatal_handler(call, targets, is_hook);
    if (chosen)
        return chosen;
    const Summary *model = NULL;
    uint32_t modelled = 0;
    for (uint32_t n = 0; n < targets.count; n++) {
        const LinkedSymbol *target = program_symbol(flow->view, targets.keys[n]);
        const Summary *own = models_find(flow->models, target);
        if (own && model && own != model)
            return NULL;
        chosen = own || targets.count == 1 ? target : chosen;
        model = own ? own : model;
        modelled += own != NULL;
    }
    if (!chosen || chosen->never_returns)
        return NULL;
    bool is_global = is_hook || calls_through_table(flow->func, call->site->value);
    return is_global || modelled == targets.count ||
                   (call->returns_pointer && allocates(summary_of(flow, chosen)))
               ? chosen
               : NULL;
}

static Term *call_leaf(const Call *call, Term *callee) {
    Flow *flow = call->flow;
    Term *probable = term_probable(callee);
    if (probable->kind == TERM_OBJECT && probable->object->global)
        return call_function(*call, probable->object->global);
    const LinkedSymbol *target = probable_callee(call, probable);
    if (!target) {
        flow->unresolved_calls++;
        call_defer(flow, callee, call->arguments, call->count);
    }
    return call_function(*call, target);
}

/* A call through a choice of functions is a branch with one call in each arm. */
static Term *call_each(const Call *call, const Targets *targets) {
    Flow *flow = call->flow;
    State rest = flow->state;
    EdgeList edges = {0};
    for (unsigned n = 0; n < targets->count && rest.path; n++) {
        Term *guard = n + 1 < targets->count ? targets->items[n].guard : flow->terms->yes;
        flow->state = (State){path_extend(flow->terms, rest.path, guard), rest.slots, rest.reach};
        rest.path = flow->state.path == rest.path
                        ? NULL
                        : path_extend(flow->terms, rest.path, term_not(flow->terms, guard));
        Term *result = flow->state.path ? call_leaf(call, targets->items[n].pointer) : NULL;
        if (flow->state.path)
            VECTOR_PUSH(flow->arena, edges,
                        (Edge){flow->state, arena_copy(flow->arena, &result, sizeof(Term *))});
    }
    Edge merged = state_merge(flow, &edges, call->result_bits > 0);
    flow->state = merged.state;
    return merged.values ? merged.values[0] : NULL;
}

static Call call_of(const Walker *walker, IrValueId id, uint32_t first_argument) {
    Flow *flow = walker->flow;
    const IrValue *value = ir_value(walker->func, id);
    Call call = {.flow = flow, .site = flow->site, .count = value->operand_count - first_argument};
    call.arguments = ARENA_ARRAY(flow->arena, Term *, call.count);
    for (uint32_t n = 0; n < call.count; n++)
        call.arguments[n] = path_restrict(flow->state.path, walker_operand(walker, id, first_argument + n));
    call.result_bits = value->type == IR_VOID ? 0 : walker_bits(walker, value->type);
    call.returns_pointer = value->type == IR_POINTER;
    return call;
}

/* A defensive test of an argument is no outcome that a caller has to expect. */
static void accept_condition(Term *condition) {
    enum { MAX_WEIGHT = 400 };
    Term *atom = term_atom(condition);
    if (atom->kind == TERM_AND && atom->weight <= MAX_WEIGHT) {
        accept_condition(atom->a);
        accept_condition(atom->b);
    } else if (!(atom->marks & (MARK_DEMANDED | MARK_VAGUE)) || atom->marks & MARK_SEARCH) {
        atom->marks |= MARK_DERIVED;
    }
}

/* A caller that ignores a status goes on after each of the outcomes that it stands for. */
static void accept_outcomes(Term *status) {
    if (status->kind != TERM_CHOICE)
        return;
    accept_condition(status->a);
    accept_outcomes(status->b);
    accept_outcomes(status->c);
}

static bool is_presumed_fatal(Flow *flow, const Term *callee) {
    const LinkedSymbol *function = callee->kind == TERM_OBJECT ? callee->object->global : NULL;
    return function && function->is_presumed_fatal && !summary_of(flow, function);
}

Term *call_walk(Walker *walker, IrValueId id) {
    Flow *flow = walker->flow;
    Call call = call_of(walker, id, 1);
    call.signature = &walker->func->module->signatures.items[ir_value(walker->func, id)->immediate];
    Term *callee = path_restrict(flow->state.path, walker_operand(walker, id, 0));
    if (callee->kind != TERM_OBJECT)
        flow_use(flow, (Use){.kind = USE_ACCESS,
                             .flags = USE_CALLS,
                             .pointer = callee,
                             .subject = ir_operand(walker->func, id, 0)});
    if (callee->kind != TERM_OBJECT || !callee->object->global ||
        !(callee->object->global->symbol->flags & IR_SYMBOL_PURE))
        flow->error_number = NULL;
    if (callee->kind != TERM_CHOICE) {
        Term *result = call_leaf(&call, callee);
        bool is_ignored = ir_uses_of(walker->uses, id).count == 0;
        if (result && !call.returns_pointer && is_ignored)
            accept_outcomes(result);
        if (is_ignored && is_presumed_fatal(flow, callee))
            flow->state.path = NULL;
        return result;
    }
    Targets targets;
    targets_of(flow, &flow->state, callee, &targets);
    bool are_known = targets.count > 0 && targets.count <= MAX_TARGETS && callee->traits & TERM_HAS_OBJECT;
    return are_known ? call_each(&call, &targets) : call_leaf(&call, callee);
}

Term *opaque_walk(Walker *walker, IrValueId id) {
    Flow *flow = walker->flow;
    const IrValue *value = ir_value(walker->func, id);
    Call call = call_of(walker, id, 0);
    for (uint32_t n = 0; n < call.count; n++) {
        if (value->op != IR_HIDE && call.arguments[n]->traits & TERM_IS_POINTER)
            escape_change(flow, call.arguments[n]);
        escape_keep(flow, call.arguments[n]);
    }
    if (value->op == IR_OPAQUE && !(value->flags & IR_EMPTY))
        escape_reach(flow, REACH_ALL);
    /* What gives a pointer is a closure, and may be set to unlock at the end of the scope. */
    for (uint32_t n = 0; value->op == IR_OPAQUE && call.returns_pointer && n < flow->locks.count; n++)
        resource_set_status(flow, flow->locks.items[n], SLOT_LOCK, flow->terms->yes, STATUS_UNSURE);
    return unknown_result(&call);
}
