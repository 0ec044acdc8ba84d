/* Evidence that an access leaves its object, or its array within one. */
#include "ir/flow/evidence/extents.h"

enum { LARGEST_PLACEHOLDER = 8, FAR_LONGER = 16 };

static Bounds bounds_in_array(Terms *terms, Term *pointer, Term *guard) {
    if (pointer->kind != TERM_OFFSET || !pointer->c)
        return (Bounds){0};
    return (Bounds){term_apply(terms, IR_SUB, pointer->b, pointer->c),
                    term_constant(terms, 64, pointer->value), guard, true};
}

static Bounds bounds_in_object(Terms *terms, Term *pointer, Term *guard) {
    const Term *base = term_base(pointer);
    return (Bounds){term_displacement(terms, pointer), base->kind == TERM_OBJECT ? base->object->size : NULL,
                    guard, false};
}

static bool is_plainly_inside(Bounds bounds, const Term *size) {
    return term_is_constant(size) && term_is_constant(bounds.limit) && bounds.offset->range.signed_min >= 0 &&
           (IrBits)bounds.offset->range.unsigned_max + size->value <= bounds.limit->value;
}

static Overrun overrun_by_code(Flow *flow, const Use *use, Bounds bounds, Term *end) {
    Goal is_past = {.op = IR_SGT, end, bounds.limit, .is_limit_right = true};
    Goal is_before = {.op = IR_SGT, flow->terms->zero, bounds.offset};
    Overrun overrun = {.evidence = evidence_of_goal(flow, use, is_past, bounds.guard)};
    if (!overrun.evidence.use)
        overrun.evidence = evidence_of_goal(flow, use, is_before, bounds.guard);
    else if (!overrun.evidence.is_certain && has_argument_length(end))
        overrun.reason = OVERRUN_ARGUMENT;
    return overrun;
}

static Overrun overrun_by_input(Flow *flow, const Use *use, Bounds bounds, Term *end) {
    Terms *terms = flow->terms;
    Overrun overrun = {.reason = access_input(flow, use, bounds)};
    if (overrun.reason == OVERRUN_NAMED || cause_is_claimed(flow, cause_of_site(CAUSE_EXTENT, use->site)))
        return overrun;
    Term *is_outside = overrun.reason == OVERRUN_CHARACTER
                           ? term_compare(terms, IR_SLT, bounds.offset, terms->zero)
                           : term_compare(terms, IR_SGT, end, bounds.limit);
    overrun.evidence = evidence_confirm(flow, use, bounds.guard, is_outside, 0);
    overrun.evidence.needs_values = true;
    return overrun;
}

/* The destination of a copy is an access too, which is where the values that the code names are tried. */
static Overrun find_overrun(Flow *flow, const Use *use, Bounds bounds, Term *end) {
    Overrun overrun = use->kind == USE_ACCESS ? overrun_by_code(flow, use, bounds, end) : (Overrun){0};
    if (!overrun.evidence.use)
        return overrun_by_input(flow, use, bounds, end);
    /* A failure that has become a size is a lossy conversion. */
    bool is_size_of_failure =
        bounds.limit->traits & TERM_ON_FAILURE && evidence_needs_failure(overrun.evidence.condition);
    return is_size_of_failure ? (Overrun){0} : overrun;
}

static Overrun leaves_bounds(Flow *flow, const Use *use, Bounds bounds) {
    Terms *terms = flow->terms;
    Term *size = use->size && !(use->flags & USE_STRING) ? term_plain(use->size) : term_number(terms, 1);
    if (!bounds.limit || is_plainly_inside(bounds, size))
        return (Overrun){0};
    Term *end = term_apply(terms, IR_ADD, bounds.offset, size);
    Overrun overrun = find_overrun(flow, use, bounds, end);
    if (!overrun.evidence.use)
        return overrun;
    overrun.offset = evidence_value(flow, bounds.offset);
    overrun.size = evidence_value(flow, size);
    overrun.limit = evidence_value(flow, bounds.limit);
    overrun.is_in_array = bounds.is_in_array;
    int64_t excess;
    overrun.is_for_any_size = !term_is_constant(bounds.limit) && linear_distance(end, bounds.limit, &excess);
    bool is_outside = overrun.offset < 0 || (IrSignedBits)overrun.offset + overrun.size > overrun.limit;
    bool is_empty = use->size && evidence_value(flow, use->size) == 0;
    return is_outside && !is_empty && overrun.limit >= 0 ? overrun : (Overrun){0};
}

/* A tiny member marks where a range of members starts, or where data of any length follows. */
static bool starts_at_placeholder(Flow *flow, const Overrun *overrun, Bounds whole) {
    bool is_tiny = overrun->limit <= LARGEST_PLACEHOLDER && overrun->size >= FAR_LONGER * overrun->limit;
    if (!is_tiny || overrun->offset != 0 || overrun->reason != OVERRUN_NAMED || overrun->evidence.cause)
        return false;
    return !whole.limit ||
           overrun->size <= evidence_value(flow, whole.limit) - evidence_value(flow, whole.offset);
}

static Overrun overrun_of_leaf(Flow *flow, const Use *use, Term *pointer, Term *guard) {
    Bounds array = bounds_in_array(flow->terms, pointer, guard);
    Bounds whole = bounds_in_object(flow->terms, pointer, guard);
    const Object *object = array.limit || whole.limit ? flow_object(flow, pointer) : NULL;
    if (!object || cause_is_claimed(flow, cause_of_object(CAUSE_EXTENT, object)) ||
        access_is_doubted(flow, use, object, (Case){guard, pointer}))
        return (Overrun){0};
    Overrun overrun = leaves_bounds(flow, use, array);
    if (!overrun.evidence.use)
        overrun = leaves_bounds(flow, use, whole);
    else if (starts_at_placeholder(flow, &overrun, whole))
        return (Overrun){0};
    if (!overrun.evidence.use || access_pops_stack(flow, &overrun))
        return (Overrun){0};
    cause_claim(flow, cause_of_object(CAUSE_EXTENT, object));
    overrun.evidence.object = object;
    return overrun;
}

Overrun evidence_of_overrun(Flow *flow, const Use *use) {
    if (use->pointer->kind != TERM_CHOICE)
        return overrun_of_leaf(flow, use, use->pointer, flow->terms->yes);
    Cases cases;
    path_cases(flow->terms, use->state.path, use->pointer, &cases);
    Overrun overrun = {0};
    for (unsigned n = 0; n < cases.count && !overrun.evidence.use; n++)
        overrun = overrun_of_leaf(flow, use, cases.items[n].leaf, cases.items[n].guard);
    return overrun;
}

bool evidence_stops_in_time(Flow *flow, const Use *use) {
    if (!use->size)
        return false;
    Bounds bounds = bounds_in_array(flow->terms, use->pointer, use->guard);
    bounds = bounds.limit ? bounds : bounds_in_object(flow->terms, use->pointer, use->guard);
    if (!bounds.limit)
        return true;
    Term *end = term_apply(flow->terms, IR_ADD, bounds.offset, use->size);
    return linear_decide(term_compare(flow->terms, IR_SGT, end, bounds.limit)) != IR_ALWAYS;
}
