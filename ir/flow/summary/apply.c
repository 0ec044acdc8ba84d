/* Gives a call the effects and the result of a summary or a model. */
#include "ir/flow/evidence/evidence.h"
#include "ir/flow/summary/application.h"

static void require(Application *application, const SummaryEffect *effect) {
    Use use = {.kind = effect->detail, .flags = effect->flags, .op = effect->op, .number = effect->number};
    use.subject = subject_at(application, effect->operands[use_subject_operand(use.kind)]);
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
        size = term_number(terms, flow_pointer_size(flow));
    if (effect->detail == WRITE_TEXT && !value)
        value = format_cut_length(terms, size);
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

static void make_recursive(Flow *flow, Term *pointer) {
    Targets targets;
    targets_of(flow, &flow->state, pointer, &targets);
    for (unsigned n = 0; n < targets.count; n++)
        resource_make_recursive(flow, targets.items[n].pointer);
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
    Call call = {.flow = flow,
                 .site = application->call->site,
                 .callee = callee->object->global,
                 .arguments = arguments,
                 .count = G_N_ELEMENTS(arguments)};
    const Summary *summary = application->call->signature ? summary_of(flow, call.callee) : NULL;
    const Path *path = flow->state.path;
    if (summary)
        summary_apply(&call, summary);
    flow->state.path = path;
}

static void resize(Application *application, const SummaryEffect *effect) {
    Term *old = term_at(application, effect->operands[0]);
    Term *fresh = term_at(application, effect->operands[1]);
    resource_resize(application->flow, old, fresh, term_at(application, effect->operands[2]),
                    subject_at(application, effect->operands[0]));
}

static void print(Application *application, const SummaryEffect *effect) {
    Term *buffer = term_at(application, effect->operands[0]);
    format_print(application->call, effect->number, buffer, term_at(application, effect->operands[1]));
}

static void assume(Flow *flow, Term *condition) {
    VECTOR_PUSH(flow->arena, flow->assumptions, (Assumption){flow->state.path, condition});
}

static void apply_effect(Application *application, const SummaryEffect *effect) {
    Flow *flow = application->flow;
    SummaryIndex first = effect->operands[0];
    switch ((EffectKind)effect->kind) {
    case EFFECT_USE: require(application, effect); break;
    case EFFECT_WRITE: write_memory(application, effect); break;
    case EFFECT_COPY:
    case EFFECT_COPY_STRING: copy_memory(application, effect); break;
    case EFFECT_ACQUIRE: acquire(application, effect); break;
    case EFFECT_RELEASE: release(application, effect); break;
    case EFFECT_RESIZE: resize(application, effect); break;
    case EFFECT_HOLD: hold(application, effect); break;
    case EFFECT_KEEP: keep(application, effect); break;
    case EFFECT_KEEP_CONTENTS: unknown_keep_contents(flow, term_at(application, first)); break;
    case EFFECT_MAKE_RECURSIVE: make_recursive(flow, term_at(application, first)); break;
    case EFFECT_CHANGE: escape_change(flow, term_at(application, first)); break;
    case EFFECT_REACH: escape_reach(flow, effect->detail); break;
    case EFFECT_LOCK: resource_set_lock(flow, term_at(application, first), effect->detail); break;
    case EFFECT_PRINT: print(application, effect); break;
    case EFFECT_SCAN: format_scan(application->call, effect->number); break;
    case EFFECT_CALL: call_back(application, effect); break;
    case EFFECT_ASSUME: assume(flow, term_at(application, first)); break;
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

/* A model's plain unknown says less than the declaration does. */
static bool tells_result(const Summary *summary) {
    if (!summary->result)
        return false;
    const SummaryNode *node = summary_node(summary, summary->result);
    return !summary->is_model || node->kind != TERM_UNKNOWN || node->operands[0] || node->op;
}

/* The last branch has found that a call has failed. */
static bool is_failure_path(const Path *path) {
    return path->literal->traits & TERM_ON_FAILURE && !path->is_merged &&
           evidence_needs_failure(path->literal);
}

Term *summary_apply(const Call *call, const Summary *summary) {
    Flow *flow = call->flow;
    Application application = application_new(call, summary);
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
    if (summary->is_fatal_by_default && flow->state.path &&
        (is_failure_path(flow->state.path) || is_named_fatal(call->callee->symbol)))
        flow->state.path = NULL;
    if (!call->result_bits || !flow->state.path)
        return NULL;
    if (!tells_result(summary))
        return unknown_result(call);
    return path_restrict(flow->state.path, term_resize(flow->terms, term_at(&application, summary->result),
                                                       call->result_bits, true));
}
