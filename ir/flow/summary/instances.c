/* Builds a summary's terms at a call, on demand, from the state before it. */
#include "ir/flow/summary/application.h"

Application application_new(const Call *call, const Summary *summary) {
    Flow *flow = call->flow;
    return (Application){.flow = flow,
                         .call = call,
                         .summary = summary,
                         .before = flow->state,
                         .guard = flow->guard,
                         .terms = ARENA_ARRAY(flow->arena, Term *, summary->node_count + 1),
                         .sites = ARENA_ARRAY(flow->arena, const Site *, summary->site_count + 1)};
}

const Site *site_at(Application *application, SummaryIndex index) {
    if (!application->sites[index]) {
        Site site = {application->call->site->value, application->summary, index, application->call->callee};
        application->sites[index] = arena_copy(application->flow->arena, &site, sizeof site);
    }
    return application->sites[index];
}

static Term *build_input(const Application *application, const SummaryNode *node) {
    const Call *call = application->call;
    Terms *terms = application->flow->terms;
    const IrPassing *passing = call_passing(call, node->value);
    if (node->op == INPUT_WIDE_SIZE)
        return term_number(terms, flow_wide_size(application->flow));
    if (node->op == INPUT_POINTEE_SIZE)
        return passing && passing->size > 1 ? term_number(terms, (int64_t)passing->size) : NULL;
    if (node->value >= call->count || !call->arguments[node->value])
        return term_unknown(terms, node->bits, node->traits & TERM_IS_POINTER, NULL);
    return term_resize(terms, call->arguments[node->value], node->bits, passing && passing->is_signed);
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
    if (node->op == UNKNOWN_COUNT || node->op == UNKNOWN_SCENARIO)
        term->op = node->op;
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
    bool can_mean_failure = node->value == 0 || node->value == UINT64_MAX;
    bool may_be_bad = node->site || (application->summary->is_model && can_mean_failure);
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
    return term_limited(application->flow->terms, term_node(application->flow->terms, &shape));
}

static Term *build_load(Application *application, const SummaryNode *node) {
    Flow *flow = application->flow;
    Cell cell = {.size = node->value ? (int64_t)node->value : flow_pointer_size(flow),
                 .bits = node->bits,
                 .is_pointer = node->traits & TERM_IS_POINTER};
    return memory_load(flow, &application->before, term_at(application, node->operands[0]), cell);
}

static Term *build_length(Application *application, const SummaryNode *node) {
    Flow *flow = application->flow;
    unsigned character = node->value ? node->value : flow_wide_size(flow);
    Term *bytes = string_length_or_unknown(flow, &application->before,
                                           term_at(application, node->operands[0]), character);
    return term_apply(flow->terms, IR_SDIV, bytes, term_number(flow->terms, character));
}

static Term *build(Application *application, const SummaryNode *node) {
    Flow *flow = application->flow;
    switch (node->kind) {
    case TERM_CONSTANT: return build_constant(application, node);
    case TERM_INPUT: return build_input(application, node);
    case TERM_ENTRY: return build_load(application, node);
    case TERM_LENGTH: return build_length(application, node);
    case TERM_UNKNOWN: return build_unknown(application, node);
    case TERM_FUNCTION: return build_function(application, node);
    case TERM_STALE: return term_stale(flow->terms, term_at(application, node->operands[0]));
    case TERM_UNDEFINED: return term_undefined(flow->terms, node->bits, site_at(application, node->site));
    case TERM_OBJECT: return build_object(application, node);
    default: return build_computed(application, node);
    }
}

Term *term_at(Application *application, SummaryIndex index) {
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
Term *handle_at(Application *application, SummaryIndex index) {
    const SummaryNode *node = summary_node(application->summary, index);
    bool is_argument = node->kind == TERM_INPUT && node->value < application->call->count;
    Term *argument = is_argument ? application->call->arguments[node->value] : NULL;
    return argument ? argument : term_at(application, index);
}

/* The argument that an operand is, or is at a constant distance from. */
IrValueId subject_at(const Application *application, SummaryIndex index) {
    for (const SummaryNode *node; index; index = node->operands[0]) {
        node = summary_node(application->summary, index);
        if (node->kind == TERM_INPUT)
            return call_subject(application->call, node->value);
        if (node->kind != TERM_OFFSET && (node->kind != TERM_APPLY || node->operands[1]))
            break;
    }
    return IR_NO_VALUE;
}
