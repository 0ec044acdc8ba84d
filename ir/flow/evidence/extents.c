/* Evidence about ranges of bytes: an access that leaves its object, and a copy that overlaps itself. */
#include "ir/flow/evidence/evidence.h"
#include "ir/flow/terms/linear.h"
#include "ir/flow/walk/memory.h"

/* An offset, and the size of what it is an offset into. */
typedef struct {
    Term *offset, *limit;
} Bounds;

static Bounds bounds_in_array(Terms *terms, Term *pointer) {
    if (pointer->kind != TERM_OFFSET || !pointer->c)
        return (Bounds){0};
    return (Bounds){term_apply(terms, IR_SUB, pointer->b, pointer->c),
                    term_constant(terms, 64, pointer->value)};
}

static Bounds bounds_in_object(Terms *terms, Term *pointer) {
    const Term *base = term_base(pointer);
    return (Bounds){term_displacement(terms, pointer), base->kind == TERM_OBJECT ? base->object->size : NULL};
}

static Overrun leaves_bounds(Flow *flow, const Use *use, Bounds bounds, Term *guard) {
    Terms *terms = flow->terms;
    if (!bounds.limit)
        return (Overrun){0};
    Term *size = use->size && !(use->flags & USE_STRING) ? term_plain(use->size) : term_number(terms, 1);
    if (term_is_constant(size) && term_is_constant(bounds.limit) && bounds.offset->range.signed_min >= 0 &&
        (IrBits)bounds.offset->range.unsigned_max + size->value <= bounds.limit->value)
        return (Overrun){0};

    Goal goal = {
        .op = IR_SGT, term_apply(terms, IR_ADD, bounds.offset, size), bounds.limit, .is_limit_right = true};
    Evidence evidence = evidence_of_goal(flow, use, goal, guard);
    if (!evidence.use)
        evidence = evidence_of_goal(flow, use, (Goal){.op = IR_SGT, terms->zero, bounds.offset}, guard);
    if (!evidence.use || (use->size && evidence_value(flow, use->size) == 0) ||
        evidence_value(flow, bounds.limit) < 0)
        return (Overrun){0};
    Overrun overrun = {evidence, evidence_value(flow, bounds.offset), evidence_value(flow, size),
                       evidence_value(flow, bounds.limit), false};
    return overrun.offset < 0 || (IrSignedBits)overrun.offset + overrun.size > overrun.limit ? overrun
                                                                                             : (Overrun){0};
}

/* The variable of a loop that an index is at a fixed distance from, or no value. */
static IrValueId index_variable(const IrFunc *func, IrValueId address) {
    while (ir_value(func, address)->op == IR_FIELD)
        address = ir_operand(func, address, 0);
    if (ir_value(func, address)->op != IR_INDEX)
        return IR_NO_VALUE;
    IrValueId index = ir_operand(func, address, 1);
    for (IrOp op; op = ir_value(func, index)->op, op != IR_PHI; index = ir_operand(func, index, 0))
        if (!ir_op_has(op, IR_IS_COPY) && op != IR_SEXT && op != IR_ZEXT && op != IR_ADD && op != IR_SUB)
            return IR_NO_VALUE;
    return index;
}

/* A stack is empty in a loop's first iteration, but the code pops only what it has pushed. */
static bool pops_empty_stack(const Flow *flow, const Use *use, const Term *offset) {
    bool is_below = offset->range.unsigned_min > INT32_MAX;
    IrValueId phi = is_below && !use->site->callee ? index_variable(flow->func, use->subject) : IR_NO_VALUE;
    const IrCfgNode *nodes = flow->analysis->cfg->nodes;
    return phi.index && nodes[ir_value(flow->func, phi)->block.index].loop &&
           nodes[ir_value(flow->func, use->site->value)->block.index].loop &&
           !ir_induction(flow->analysis->facts, phi);
}

/* A search through a terminated text stops at its end. */
static bool scans_text(const Use *use, const Object *object, Term *offset) {
    if (use->flags & USE_WRITES || !term_equals(use->size, 1) || !(offset->traits & TERM_ON_COUNTER))
        return false;
    Linear linear = linear_of(offset);
    if (linear.count != 1 || linear.parts[0].factor != 1 || !(linear.parts[0].atom->marks & MARK_SEARCH))
        return false;
    for (uint32_t n = 0; n < object->writes.count; n++)
        if (object->writes.items[n]->kind == WRITE_TEXT)
            return true;
    return false;
}

static Overrun overrun_of_leaf(Flow *flow, const Use *use, Term *pointer, Term *guard) {
    Bounds array = bounds_in_array(flow->terms, pointer);
    Bounds whole = bounds_in_object(flow->terms, pointer);
    const Object *object = array.limit || whole.limit ? flow_object(flow, pointer) : NULL;
    if (!object || cause_is_claimed(flow, cause_of_object(CAUSE_EXTENT, object)))
        return (Overrun){0};
    /* Code that reads far into one of several texts has found out which it is, in ways that are not followed.
     */
    if (guard != flow->terms->yes && object->global && object->global->symbol->flags & IR_SYMBOL_STRING)
        return (Overrun){0};
    if (pops_empty_stack(flow, use, whole.offset) || scans_text(use, object, whole.offset))
        return (Overrun){0};
    Overrun overrun = leaves_bounds(flow, use, array, guard);
    overrun.is_in_array = true;
    if (!overrun.evidence.use)
        overrun = leaves_bounds(flow, use, whole, guard);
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
    Bounds bounds = bounds_in_array(flow->terms, use->pointer);
    bounds = bounds.limit ? bounds : bounds_in_object(flow->terms, use->pointer);
    if (!bounds.limit)
        return true;
    Term *end = term_apply(flow->terms, IR_ADD, bounds.offset, use->size);
    return linear_decide(term_compare(flow->terms, IR_SGT, end, bounds.limit)) != IR_ALWAYS;
}

static const Term *array_start(const Term *pointer) {
    return pointer->kind == TERM_OFFSET ? pointer->c : NULL;
}

static bool is_whole_string(Term *size) {
    Linear linear = linear_of(size);
    return linear.count == 1 && linear.constant == 1 && linear.parts[0].atom->kind == TERM_LENGTH;
}

/* Whether the distance is a few of the elements that the size counts, or is what the size leaves out. */
static bool is_few_places(int64_t distance, Term *size) {
    enum { FEW = 8 };
    Linear linear = linear_of(size);
    int64_t element = linear.count > 0 ? ABS(linear.parts[0].factor) : 1;
    return distance <= FEW * element || ABS(linear.constant + distance) <= element;
}

static Evidence overlap_of_leaves(Flow *flow, const Use *use, Term *to, Term *from, Term *guard) {
    Terms *terms = flow->terms;
    if (term_is_constant(term_base(to)) || array_start(to) != array_start(from))
        return (Evidence){0};
    Term *distance = term_apply(terms, IR_SUB, term_displacement(terms, to), term_displacement(terms, from));
    int64_t bytes;
    bool is_fixed = linear_distance(distance, terms->zero, &bytes);
    distance = is_fixed ? term_number(terms, ABS(bytes)) : distance;

    /* Text or elements that move by a few places within their buffer are not meant to be fewer than that. */
    if (is_fixed ? is_few_places(ABS(bytes), use->size)
                 : is_whole_string(use->size) && term_is_constant(term_displacement(terms, to))) {
        Term *ahead = term_compare(terms, IR_SGT, use->size, distance);
        Term *behind = term_compare(terms, IR_SGT, use->size, term_apply(terms, IR_NEG, distance, NULL));
        return evidence_confirm(flow, use, guard, term_and(terms, ahead, behind), TRUST_DERIVED);
    }
    return is_fixed ? evidence_of_goal(flow, use, (Goal){.op = IR_SGT, use->size, distance}, guard)
                    : (Evidence){0};
}

Evidence evidence_of_overlap(Flow *flow, const Use *use) {
    Cases to;
    Cases from;
    path_cases(flow->terms, use->state.path, use->pointer, &to);
    path_cases(flow->terms, use->state.path, use->value, &from);
    Evidence evidence = {0};
    for (unsigned n = 0; n < to.count * from.count && !evidence.use; n++) {
        const Case *target = &to.items[n / from.count];
        const Case *source = &from.items[n % from.count];
        if (term_base(target->leaf) == term_base(source->leaf))
            evidence = overlap_of_leaves(flow, use, target->leaf, source->leaf,
                                         term_and(flow->terms, target->guard, source->guard));
    }
    return evidence;
}
