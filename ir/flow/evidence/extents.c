/* Evidence about ranges of bytes: an access that leaves its object, and a pointer that is not at its start.
 */
#include "ir/flow/evidence/search.h"

enum { LONGEST_PREFIX = 4, LARGEST_PLACEHOLDER = 8, FAR_LONGER = 16 };

/* Where a pointer is in an array or an object, when `guard` holds. Without a limit, nothing is known. */
typedef struct {
    Term *offset, *limit, *guard;
    bool is_in_array;
} Bounds;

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

/* The one byte of unknown data that the sum depends on, or NULL. */
static const Term *only_byte(Flow *flow, const Use *use, const Linear *sum) {
    const Term *byte = sum->count == 1 && !sum->is_too_complex ? sum->parts[0].atom : NULL;
    if (!byte || byte->bits != 8 || byte->kind == TERM_CHOICE || evidence_is_clouded(use, byte->id))
        return NULL;
    const Object *holder = byte->kind == TERM_ENTRY ? flow_object(flow, byte->a) : NULL;
    return holder && holder->global ? NULL : byte;
}

/* A table with a row for each byte expects all of them, and a char makes half of them negative. */
static bool has_character_index(Flow *flow, const Use *use, Bounds bounds) {
    if (bounds.offset->range.signed_min >= 0 || !term_is_constant(bounds.limit))
        return false;
    Linear offset = linear_of(bounds.offset);
    int64_t row = offset.parts[0].factor;
    return term_signed(bounds.limit) == row * (UINT8_MAX + 1) && offset.constant >= 0 &&
           offset.constant < row && only_byte(flow, use, &offset);
}

/* Data that comes with its length can have any length. */
static bool has_length_prefix(Flow *flow, const Use *use, Bounds bounds) {
    if (use->kind != USE_COPY || !term_is_constant(bounds.limit) || !term_is_constant(bounds.offset))
        return false;
    Linear size = linear_of(use->size);
    const Term *byte = only_byte(flow, use, &size);
    int64_t distance;
    return byte && byte->kind == TERM_ENTRY && !(use->value->kind == TERM_OFFSET && use->value->c) &&
           linear_distance(use->value, byte->a, &distance) && distance > 0 && distance <= LONGEST_PREFIX;
}

/* A length that was read from a file can be any, if the code has compared it with nothing but constants. */
static bool has_input_length(const Use *use, Bounds bounds) {
    if (!use->size || !(use->flags & USE_WRITES) || !term_is_constant(bounds.limit) ||
        !term_is_constant(bounds.offset) || !(use->size->traits & TERM_ON_UNKNOWN))
        return false;
    Linear size = linear_of(use->size);
    const Term *length = size.count == 1 ? size.parts[0].atom : NULL;
    if (!term_is(length, TERM_UNKNOWN) || length->op != UNKNOWN_INPUT || evidence_is_clouded(use, length->id))
        return false;
    for (const Path *path = use->state.path; path->id > length->id; path = path->parent)
        if (path->literal->symbols & length->symbols && path->literal->symbols != length->symbols)
            return false;
    return true;
}

static bool has_argument_length(Term *end) {
    Linear linear = linear_of(end);
    for (unsigned n = 0; n < linear.count; n++)
        if (linear.parts[n].atom->kind == TERM_LENGTH && linear.parts[n].atom->marks & MARK_BOUNDED)
            return true;
    return false;
}

/* Confirms a goal that the data can reach, whatever the code names. */
static Overrun confirm_data(Flow *flow, const Use *use, Goal goal, Term *guard, OverrunReason reason) {
    TableKey cause = cause_of_site(CAUSE_EXTENT, use->site);
    Overrun overrun = {.reason = reason};
    if (!cause_is_claimed(flow, cause))
        overrun.evidence =
            evidence_confirm(flow, use, guard, term_compare(flow->terms, goal.op, goal.left, goal.right), 0);
    overrun.evidence.needs_values = true;
    return overrun;
}

static Overrun find_overrun(Flow *flow, const Use *use, Bounds bounds, Term *end) {
    Goal is_past = {.op = IR_SGT, end, bounds.limit, .is_limit_right = true};
    Goal is_before = {.op = IR_SGT, flow->terms->zero, bounds.offset};
    if (use->kind == USE_COPY)
        return has_length_prefix(flow, use, bounds)
                   ? confirm_data(flow, use, is_past, bounds.guard, OVERRUN_LENGTH_PREFIX)
                   : (Overrun){0};
    Evidence evidence = evidence_of_goal(flow, use, is_past, bounds.guard);
    if (evidence.use)
        return (Overrun){evidence, .reason = !evidence.is_certain && has_argument_length(end)
                                                 ? OVERRUN_ARGUMENT
                                                 : OVERRUN_NAMED};
    if (has_input_length(use, bounds))
        return confirm_data(flow, use, is_past, bounds.guard, OVERRUN_LENGTH_PREFIX);
    evidence = evidence_of_goal(flow, use, is_before, bounds.guard);
    if (evidence.use || !has_character_index(flow, use, bounds))
        return (Overrun){.evidence = evidence};
    return confirm_data(flow, use, is_before, bounds.guard, OVERRUN_CHARACTER);
}

static Overrun leaves_bounds(Flow *flow, const Use *use, Bounds bounds) {
    Terms *terms = flow->terms;
    Term *size = use->size && !(use->flags & USE_STRING) ? term_plain(use->size) : term_number(terms, 1);
    if (!bounds.limit || is_plainly_inside(bounds, size))
        return (Overrun){0};
    Term *end = term_apply(terms, IR_ADD, bounds.offset, size);
    Overrun overrun = find_overrun(flow, use, bounds, end);
    /* A failure that has become a size is a lossy conversion. */
    if (!overrun.evidence.use ||
        (bounds.limit->traits & TERM_ON_FAILURE && evidence_needs_failure(overrun.evidence.condition)))
        return (Overrun){0};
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
static bool starts_at_placeholder(const Overrun *overrun) {
    return overrun->offset == 0 && overrun->limit <= LARGEST_PLACEHOLDER &&
           overrun->size >= FAR_LONGER * overrun->limit && overrun->reason == OVERRUN_NAMED &&
           !overrun->evidence.cause;
}

static Overrun overrun_of_leaf(Flow *flow, const Use *use, Term *pointer, Term *guard) {
    Bounds array = bounds_in_array(flow->terms, pointer, guard);
    Bounds whole = bounds_in_object(flow->terms, pointer, guard);
    const Object *object = array.limit || whole.limit ? flow_object(flow, pointer) : NULL;
    if (!object || cause_is_claimed(flow, cause_of_object(CAUSE_EXTENT, object)) ||
        access_is_doubted(flow, use, object, (Case){guard, pointer}))
        return (Overrun){0};
    Overrun overrun = leaves_bounds(flow, use, array);
    if (!overrun.evidence.use || starts_at_placeholder(&overrun))
        overrun = leaves_bounds(flow, use, whole);
    if (overrun.evidence.use)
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

/* No allocation starts in the middle of a struct. */
static bool is_member(const Flow *flow, const Use *use, const Term *pointer) {
    if (!use->subject.index || !use->site->summary->is_model || !term_is_constant(pointer->b) ||
        term_signed(pointer->b) <= 0)
        return false;
    const IrValue *address = ir_value(flow->func, ir_skip_copies(flow->func, use->subject));
    return address->op == IR_FIELD &&
           flow->func->module->fields.items[address->immediate].offset == pointer->b->value;
}

Evidence evidence_of_interior(Flow *flow, const Use *use) {
    Terms *terms = flow->terms;
    Cases cases;
    path_cases(terms, use->state.path, use->pointer, &cases);
    for (unsigned n = 0; n < cases.count; n++) {
        Term *leaf = cases.items[n].leaf;
        const Object *object = leaf->kind == TERM_OFFSET ? flow_object(flow, leaf) : NULL;
        if (object && object->kind == OBJECT_SYMBOLIC && is_member(flow, use, leaf)) {
            cause_claim(flow, cause_of_object(CAUSE_RELEASE, object));
            return evidence_confirm(flow, use, cases.items[n].guard, terms->yes, 0);
        }
        if (!object || object->kind != OBJECT_FRESH || !object->resource ||
            object->resource->index != RESOURCE_MEMORY)
            continue;
        Evidence evidence = evidence_of_goal(
            flow, use, (Goal){.op = IR_SGT, leaf->b, terms->zero, TRUST_DEMANDS | TRUST_LOSS},
            cases.items[n].guard);
        evidence = evidence.use ? evidence
                                : evidence_of_goal(flow, use, (Goal){.op = IR_SGT, terms->zero, leaf->b},
                                                   cases.items[n].guard);
        evidence.cause = object->site;
        if (evidence.use)
            return evidence;
    }
    return (Evidence){0};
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
