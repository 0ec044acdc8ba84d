/* Applies a summary or a model at a call. Its terms are built on demand, from the state before the call. */
#include "ir/flow/summary/call.h"

typedef struct {
    Flow *flow;
    const Call *call;
    const Summary *summary;
    State before;
    Term *guard;        /* Of the call itself. */
    Term **terms;       /* By node. */
    const Site **sites; /* By site; 0 is the call itself. */
} Application;

static Term *term_at(Application *application, SummaryIndex index);

static const Site *site_at(Application *application, SummaryIndex index) {
    if (!application->sites[index]) {
        Site site = {application->call->site->value, application->summary, index, application->call->callee};
        application->sites[index] = arena_copy(application->flow->arena, &site, sizeof site);
    }
    return application->sites[index];
}

static uint64_t pointer_size(const Flow *flow) {
    return ir_type_size(flow->func->module, IR_POINTER);
}

static Term *build_input(const Application *application, const SummaryNode *node) {
    const Call *call = application->call;
    Terms *terms = application->flow->terms;
    bool is_declared = call->signature && node->value < call->signature->parameter_count;
    const IrPassing *passing = is_declared ? &call->signature->parameters[node->value] : &(IrPassing){0};
    if (node->op == INPUT_POINTEE_SIZE)
        return passing->size > 1 ? term_number(terms, (int64_t)passing->size) : NULL;
    if (node->value >= call->count || !call->arguments[node->value])
        return term_unknown(terms, node->bits, node->traits & TERM_IS_POINTER, NULL);
    return term_resize(terms, call->arguments[node->value], node->bits, passing->is_signed);
}

static Term *build_unknown(Application *application, const SummaryNode *node) {
    Terms *terms = application->flow->terms;
    const Site *site = node->traits & TERM_ON_LIBRARY || node->site ? site_at(application, node->site)
                                                                    : application->call->site;
    if (node->operands[0]) {
        Term *low = term_at(application, node->operands[0]);
        Term *high = term_at(application, node->operands[1]);
        return term_between(terms, term_plain(low), term_plain(high), node->traits, site);
    }
    Term *term = term_unknown(terms, node->bits, node->traits, site);
    if (node->op == UNKNOWN_SCENARIO)
        term->op = UNKNOWN_SCENARIO;
    if (node->op == UNKNOWN_NONZERO)
        term->range = ir_range_unsigned(node->bits, 1, UINT64_MAX);
    return term;
}

static Term *build_object(Application *application, const SummaryNode *node) {
    Flow *flow = application->flow;
    if (node->op == OBJECT_GLOBAL)
        return object_for_global(flow, node->value)->term;
    if (node->op == OBJECT_ERRNO)
        return object_for_errno(flow)->term;
    Term *size = term_at(application, node->operands[0]);
    const Site *outer_site = flow->site;
    flow->site = site_at(application, node->site);
    Object *object = object_new(flow, node->op, node->bits, term_plain(size));
    object->resource = models_resource(flow->models, node->value);
    flow->site = outer_site;
    return object->term;
}

static Term *build_constant(Application *application, const SummaryNode *node) {
    Term *constant = term_constant(application->flow->terms, node->bits, node->value);
    bool may_be_bad = node->site || (application->summary->is_model && node->value + 1 <= 1);
    return may_be_bad ? term_sited(application->flow->terms, constant, site_at(application, node->site))
                      : constant;
}

/* Builds only the operands that matter, which with constant arguments is a small part of the summary. */
static Term *build_computed(Application *application, const SummaryNode *node) {
    Terms *terms = application->flow->terms;
    Term *first = term_at(application, node->operands[0]);
    if (node->kind == TERM_CHOICE || node->kind == TERM_AND) {
        IrTruth known = path_knows(application->before.path, first);
        if (known == IR_ALWAYS)
            return term_at(application, node->operands[1]);
        if (known == IR_NEVER)
            return node->kind == TERM_AND ? terms->no : term_at(application, node->operands[2]);
    }
    Term *second = term_at(application, node->operands[1]);
    if (node->kind == TERM_APPLY && node->op == IR_EQ && term_equals(second, 0) &&
        flow_has_dereferenced(&application->before, first))
        return terms->no;
    Term *third = term_at(application, node->operands[2]);
    Term shape = {.kind = node->kind, .op = node->op, .bits = node->bits, .value = node->value};
    return term_rebuild(terms, &shape, first, second, third);
}

static Term *build_function(Application *application, const SummaryNode *node) {
    if (node->op == FUNCTION_COMPARE) {
        Term *left = term_at(application, node->operands[0]);
        return string_compare(application->flow, &application->before, left,
                              term_at(application, node->operands[1]));
    }
    Term shape = {.kind = TERM_FUNCTION, .bits = node->bits, .traits = node->traits, .value = node->value};
    shape.a = term_plain(term_at(application, node->operands[0]));
    shape.b = term_plain(term_at(application, node->operands[1]));
    Term *term = term_node(application->flow->terms, &shape);
    return term->depth > TERM_MAX_DEPTH ? term_forget(application->flow->terms, term) : term;
}

static Term *build(Application *application, const SummaryNode *node) {
    Flow *flow = application->flow;
    switch (node->kind) {
    case TERM_CONSTANT: return build_constant(application, node);
    case TERM_INPUT: return build_input(application, node);
    case TERM_ENTRY: {
        Cell cell = {.size = node->value ? node->value : pointer_size(flow),
                     .bits = node->bits,
                     .is_pointer = node->traits & TERM_IS_POINTER};
        return memory_load(flow, &application->before, term_at(application, node->operands[0]), cell);
    }
    case TERM_LENGTH: {
        Term *bytes = string_length_or_unknown(flow, &application->before,
                                               term_at(application, node->operands[0]), node->value);
        return term_apply(flow->terms, IR_SDIV, bytes, term_number(flow->terms, (int64_t)node->value));
    }
    case TERM_UNKNOWN: return build_unknown(application, node);
    case TERM_FUNCTION: return build_function(application, node);
    case TERM_STALE: return term_stale(flow->terms, term_at(application, node->operands[0]));
    case TERM_UNDEFINED:
        return term_node(
            flow->terms,
            &(Term){.kind = TERM_UNDEFINED, .bits = node->bits, .site = site_at(application, node->site)});
    case TERM_OBJECT: return build_object(application, node);
    default: return build_computed(application, node);
    }
}

static Term *term_at(Application *application, SummaryIndex index) {
    if (index == 0 || application->terms[index])
        return application->terms[index];
    const SummaryNode *node = summary_node(application->summary, index);
    Term *term = build(application, node);
    Terms *terms = application->flow->terms;
    if (node->marks & MARK_OPPOSITE_IS_GUESS)
        term_mark(terms, term_not(terms, term), MARK_GUESS);
    if (node->marks && node->bits == 1)
        term_mark(terms, term, node->marks & MARKS_FOR_CALLERS);
    else if (node->marks && node->kind == term->kind)
        term->marks |= node->marks;
    return application->terms[index] = term;
}

/* Models compute in 64 bits, but a descriptor is the same object in any width. */
static Term *handle_at(Application *application, SummaryIndex index) {
    const SummaryNode *node = summary_node(application->summary, index);
    bool is_argument = node->kind == TERM_INPUT && node->value < application->call->count;
    Term *argument = is_argument ? application->call->arguments[node->value] : NULL;
    return argument ? argument : term_at(application, index);
}

/* The argument that an operand is, or is at a constant distance from. */
static IrValueId subject_at(const Application *application, SummaryIndex index) {
    for (const SummaryNode *node; index; index = node->operands[0]) {
        node = summary_node(application->summary, index);
        if (node->kind == TERM_INPUT)
            return call_subject(application->call, node->value);
        if (node->kind != TERM_OFFSET && (node->kind != TERM_APPLY || node->operands[1]))
            break;
    }
    return IR_NO_VALUE;
}

static void require(Application *application, const SummaryEffect *effect) {
    Use use = {.kind = effect->detail, .flags = effect->flags, .op = effect->op, .number = effect->number};
    bool is_about_right = use.kind == USE_DIVIDE || use.kind == USE_SHIFT;
    use.subject = subject_at(application, effect->operands[is_about_right]);
    use.operands[0] = use.kind == USE_HANDLE ? handle_at(application, effect->operands[0])
                                             : term_at(application, effect->operands[0]);
    use.operands[1] = term_at(application, effect->operands[1]);
    use.operands[2] = term_at(application, effect->operands[2]);
    flow_use(application->flow, use);
}

static Term *handed_over(Application *application, const Object *object) {
    Flow *flow = application->flow;
    Term *result = term_at(application, application->summary->result);
    Term *condition = result ? flow_points_to(flow, &flow->state, result, object) : flow->terms->no;
    for (unsigned n = 1; n <= application->summary->effect_count; n++) {
        const SummaryEffect *effect = summary_effect(application->summary, n);
        if (effect->kind != EFFECT_WRITE || effect->detail != WRITE_VALUE)
            continue;
        Term *stored = flow_points_to(flow, &flow->state, term_at(application, effect->operands[2]), object);
        stored = effect->guard ? term_and(flow->terms, term_at(application, effect->guard), stored) : stored;
        condition = term_or(flow->terms, condition, stored);
    }
    return condition;
}

static void acquire(Application *application, const SummaryEffect *effect) {
    if (!application->call->signature)
        return; /* Its result goes to the callee, not here. */
    Object *object = term_at(application, effect->operands[0])->object;
    Term *exists = handed_over(application, object);
    resource_set_status(application->flow, object, SLOT_LIFE, exists, STATUS_LIVE);
}

/* Whether the result tells the caller if the effect has happened. */
static bool is_told(Application *application, const SummaryEffect *effect) {
    if (!effect->guard || application->summary->is_model)
        return true;
    const Term *guard = term_at(application, effect->guard);
    const Term *result = term_at(application, application->summary->result);
    return term_is_constant(guard) || (result && result->symbols & guard->symbols);
}

static void release(Application *application, const SummaryEffect *effect) {
    Flow *flow = application->flow;
    Term *pointer = handle_at(application, effect->operands[0]);
    resource_release(flow, pointer, effect->number, subject_at(application, effect->operands[0]));
    if (is_told(application, effect))
        return;
    flow->guard = application->guard;
    resource_attempt_release(flow, pointer);
}

static void keep(Application *application, const SummaryEffect *effect) {
    Flow *flow = application->flow;
    Term *pointer = handle_at(application, effect->operands[0]);
    if (effect->detail == STATUS_LENT) {
        escape_lend(flow, pointer, term_at(application, application->summary->result));
        return;
    }
    escape_keep(flow, pointer);
    if (effect->detail == STATUS_PROBABLY_RELEASED)
        resource_attempt_release(flow, pointer);
}

static void write_memory(Application *application, const SummaryEffect *effect) {
    Flow *flow = application->flow;
    Terms *terms = flow->terms;
    Term *pointer = term_at(application, effect->operands[0]);
    Term *size = term_at(application, effect->operands[1]);
    Term *value = term_at(application, effect->operands[2]);
    if (term_equals(size, 0))
        return;
    if (effect->detail == WRITE_VALUE && !size)
        size = term_number(terms, (int64_t)pointer_size(flow));
    if (effect->detail == WRITE_TEXT && !value)
        value =
            term_between(terms, terms->zero, term_apply(terms, IR_SUB, size, term_number(terms, 1)), 0, NULL);
    memory_write(flow, pointer, effect->detail, size, value);
}

/* strncpy pads a short text with terminators, and leaves a long one without. */
static void copy_string(Application *application, Term *to, Term *size, Term *from) {
    Flow *flow = application->flow;
    Term *length = string_length_or_unknown(flow, &application->before, from, 1);
    Term *outer_guard = flow->guard;
    Term *fits = term_compare(flow->terms, IR_ULT, length, size);
    IrTruth known = string_fits(flow, &application->before, from, fits);
    if (known == IR_SOMETIMES)
        term_mark(flow->terms, fits, MARK_OWN);
    else
        fits = known == IR_ALWAYS ? flow->terms->yes : flow->terms->no;
    flow->guard = term_and(flow->terms, outer_guard, term_not(flow->terms, fits));
    memory_write(flow, to, WRITE_RAW, size, NULL);
    flow->guard = term_and(flow->terms, outer_guard, fits);
    memory_write(flow, to, WRITE_TEXT, size, length);
    flow->guard = outer_guard;
}

static void copy_memory(Application *application, const SummaryEffect *effect) {
    Term *to = term_at(application, effect->operands[0]);
    Term *size = term_plain(term_at(application, effect->operands[1]));
    Term *from = term_at(application, effect->operands[2]);
    if (effect->kind == EFFECT_COPY_STRING)
        copy_string(application, to, size, from);
    else if (!term_equals(size, 0))
        memory_copy(application->flow, &application->before, to, from, size, effect->detail);
}

static void hold(Application *application, const SummaryEffect *effect) {
    Flow *flow = application->flow;
    Term *part = handle_at(application, effect->operands[1]);
    Object *owner = flow_object(flow, term_at(application, effect->operands[0]));
    Targets targets;
    targets_of(flow, &flow->state, part, &targets);
    if (owner && targets.count == 1 && targets.items[0].object->term->id < owner->term->id)
        owner->part = targets.items[0].object;
    escape_keep(flow, part);
}

static void apply_to_objects(Flow *flow, EffectKind kind, Term *pointer) {
    Targets targets;
    targets_of(flow, &flow->state, pointer, &targets);
    for (unsigned n = 0; n < targets.count; n++)
        if (kind == EFFECT_KEEP_CONTENTS)
            escape_keep_contents(flow, targets.items[n].object);
        else
            flow_lock(flow, targets.items[n].pointer)->is_recursive_lock = true;
}

/* The callee's own summary already treats the call as unknown; this adds what the named function is known to
 * do. */
static void call_back(Application *application, const SummaryEffect *effect) {
    Flow *flow = application->flow;
    Term *callee = term_at(application, effect->operands[0]);
    Term *arguments[] = {term_at(application, effect->operands[1]),
                         term_at(application, effect->operands[2])};
    if (callee->kind != TERM_OBJECT || !callee->object->global) {
        call_defer(flow, callee, arguments, G_N_ELEMENTS(arguments));
        return;
    }
    Call call = {
        flow, application->call->site, callee->object->global, NULL, arguments, G_N_ELEMENTS(arguments), 0,
        false};
    const Summary *summary = application->call->signature ? summary_of(flow, call.callee) : NULL;
    const Path *path = flow->state.path;
    if (summary)
        summary_apply(&call, summary);
    flow->state.path = path;
}

static void apply_effect(Application *application, const SummaryEffect *effect) {
    Flow *flow = application->flow;
    SummaryIndex first = effect->operands[0];
    switch (effect->kind) {
    case EFFECT_USE: require(application, effect); break;
    case EFFECT_WRITE: write_memory(application, effect); break;
    case EFFECT_COPY:
    case EFFECT_COPY_STRING: copy_memory(application, effect); break;
    case EFFECT_ACQUIRE: acquire(application, effect); break;
    case EFFECT_RELEASE: release(application, effect); break;
    case EFFECT_RESIZE: {
        Term *old = term_at(application, first);
        Term *fresh = term_at(application, effect->operands[1]);
        resource_resize(flow, old, fresh, term_at(application, effect->operands[2]),
                        subject_at(application, first));
        break;
    }
    case EFFECT_HOLD: hold(application, effect); break;
    case EFFECT_KEEP: keep(application, effect); break;
    case EFFECT_KEEP_CONTENTS:
    case EFFECT_MAKE_RECURSIVE: apply_to_objects(flow, effect->kind, term_at(application, first)); break;
    case EFFECT_CHANGE: escape_change(flow, term_at(application, first)); break;
    case EFFECT_REACH: escape_reach(flow, effect->detail); break;
    case EFFECT_LOCK: resource_set_lock(flow, term_at(application, first), effect->detail); break;
    case EFFECT_PRINT: {
        Term *buffer = term_at(application, first);
        format_print(application->call, effect->number, buffer, term_at(application, effect->operands[1]));
        break;
    }
    case EFFECT_SCAN: format_scan(application->call, effect->number); break;
    case EFFECT_CALL: call_back(application, effect); break;
    default:
        VECTOR_PUSH(flow->arena, flow->assumptions,
                    (Assumption){flow->state.path, term_at(application, first)});
    }
}

static void apply_effects(Application *application) {
    Flow *flow = application->flow;
    Term *outer_guard = application->guard;
    for (unsigned n = 1; n <= application->summary->effect_count; n++) {
        const SummaryEffect *effect = summary_effect(application->summary, n);
        flow->guard = outer_guard;
        Term *guard = effect->guard ? term_at(application, effect->guard) : flow->terms->yes;
        IrTruth known = path_knows(flow->state.path, guard);
        if (known == IR_NEVER)
            continue;
        flow->guard = known == IR_ALWAYS ? outer_guard : term_and(flow->terms, outer_guard, guard);
        flow->site = site_at(application, effect->site);
        apply_effect(application, effect);
    }
    flow->guard = outer_guard;
}

Term *summary_apply(const Call *call, const Summary *summary) {
    Flow *flow = call->flow;
    Application application = {flow,
                               call,
                               summary,
                               flow->state,
                               flow->guard,
                               ARENA_ARRAY(flow->arena, Term *, summary->node_count + 1),
                               ARENA_ARRAY(flow->arena, const Site *, summary->site_count + 1)};
    const Site *outer_site = flow->site;
    apply_effects(&application);
    flow->site = outer_site;
    if (summary->clears_errno)
        flow->error_number = memory_new_errno(flow, true);
    if (summary->returns) {
        Term *returns = term_at(&application, summary->returns);
        term_mark(flow->terms, returns, MARK_ASSERTED);
        flow->state.path = path_extend(flow->terms, flow->state.path, returns);
    }
    if (!call->result_bits || !flow->state.path)
        return NULL;
    const SummaryNode *node = summary->result ? summary_node(summary, summary->result) : NULL;
    if (!node || (node->kind == TERM_UNKNOWN && !node->operands[0] && !node->op && summary->is_model))
        return unknown_result(call);
    return path_restrict(flow->state.path, term_resize(flow->terms, term_at(&application, summary->result),
                                                       call->result_bits, true));
}
