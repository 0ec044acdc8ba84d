/* Evidence about the object that a pointer leads to: what kind it is, and whether it is still alive. */
#include "ir/flow/evidence/evidence.h"

enum { MAX_BRANCHES_SEARCHED = 64 };

static Term *any_leaf_into(Flow *flow, const Cases *cases, const Object *object) {
    Term *condition = flow->terms->no;
    bool is_every = true;
    for (unsigned n = 0; n < cases->count; n++)
        if (flow_object(flow, cases->items[n].leaf) == object)
            condition = term_or(flow->terms, condition, cases->items[n].guard);
        else
            is_every = false;
    return is_every ? flow->terms->yes : condition;
}

/* The pointer leads into an object that fails a test. */
typedef struct {
    Term *leads_there, *fails;
} Suspicion;

static Suspicion suspect_release(Flow *flow, const Use *use, const Case *leaf, const Object *object,
                                 Suspicion suspicion) {
    /* The very pointer that was released is bad whatever it points to. */
    const Path *there = leaf->guard != flow->terms->yes && flow_was_released_through(flow, object, use)
                            ? path_extend(flow->terms, use->state.path, leaf->guard)
                            : NULL;
    if (there)
        return (Suspicion){leaf->guard, path_simplify(flow->terms, there, suspicion.fails)};
    Trust trust = TRUST_DERIVED | (object->kind == OBJECT_SYMBOLIC ? TRUST_NO_POINTER : 0);
    return (Suspicion){evidence_trusted_part(flow, use, suspicion.leads_there, trust), suspicion.fails};
}

Evidence evidence_of_object(Flow *flow, const Use *use, Term *pointer, CauseKind kind, ObjectTest *test) {
    Cases cases;
    path_cases(flow->terms, use->state.path, pointer, &cases);
    Evidence evidence = {0};
    for (unsigned n = 0; n < cases.count && !evidence.use; n++) {
        const Object *object = flow_object(flow, cases.items[n].leaf);
        Term *fails = object ? test(flow, use, object, cases.items[n].leaf) : flow->terms->no;
        if (fails == flow->terms->no || cause_is_claimed(flow, cause_of_object(kind, object)))
            continue;
        Suspicion suspicion = {any_leaf_into(flow, &cases, object), fails};
        if (kind == CAUSE_RELEASE)
            suspicion = suspect_release(flow, use, &cases.items[n], object, suspicion);
        else
            suspicion.leads_there = evidence_trusted_part(flow, use, suspicion.leads_there, TRUST_DERIVED);
        evidence = evidence_confirm(flow, use, suspicion.fails, suspicion.leads_there,
                                    TRUST_DERIVED | TRUST_INTERNAL | TRUST_SEARCH | TRUST_LOSS);
        evidence.object = object;
        evidence.cause = object->site;
    }
    if (evidence.use)
        cause_claim(flow, cause_of_object(kind, evidence.object));
    return evidence;
}

bool evidence_takes(Flow *flow, const Path *path) {
    for (; path->parent; path = path->parent)
        if (!solver_value(flow->solver, path->literal))
            return false;
    return true;
}

const Site *evidence_event(Flow *flow, const Object *object, Status status) {
    const Site *first = NULL;
    for (uint32_t n = 0; n < object->events.count; n++) {
        const Event *event = &object->events.items[n];
        if (event->status == status && solver_value(flow->solver, event->guard) &&
            evidence_takes(flow, event->path))
            return event->site;
        first = first || event->status != status ? first : event->site;
    }
    return first;
}

static Term *released_as(Flow *flow, const Use *use, const Object *object, bool is_memory) {
    Term *life = flow_slot(&use->state, object, SLOT_LIFE);
    Term *condition = flow->terms->no;
    if (!life || term_status(life) == STATUS_LIVE)
        return condition;
    Cases cases;
    path_cases(flow->terms, use->state.path, life, &cases);
    for (unsigned n = 0; n < cases.count; n++) {
        const Term *status = cases.items[n].leaf;
        if (term_status(status) == STATUS_RELEASED &&
            (models_resource(flow->models, status->value)->kind == RESOURCE_IS_MEMORY) == is_memory)
            condition = term_or(flow->terms, condition, cases.items[n].guard);
    }
    if (object->kind != OBJECT_SYMBOLIC || !(object->term->traits & TERM_IS_POINTER))
        return condition;
    return path_knows(use->state.path, term_is_zero(flow->terms, object->term)) == IR_ALWAYS ? flow->terms->no
                                                                                             : condition;
}

static Term *is_freed(Flow *flow, const Use *use, const Object *object, Term *pointer G_GNUC_UNUSED) {
    return released_as(flow, use, object, true);
}

static Term *is_closed(Flow *flow, const Use *use, const Object *object, Term *pointer G_GNUC_UNUSED) {
    return released_as(flow, use, object, false);
}

/* A loop that takes nodes from a list until it is empty does unlink them, though the walk may not see the
 * head move on; so the next iteration gets another node. */
static bool was_unlinked(const Flow *flow, const Use *use, const Evidence *freed) {
    const IrFunc *func = flow->func;
    if (!freed->cause || freed->cause->value.index < use->site->value.index)
        return false;
    for (uint32_t n = use->branch_count; n-- > start_of_last(MAX_BRANCHES_SEARCHED, use->branch_count);) {
        const Branch *branch = &flow->branches.items[n];
        if (!(ir_value(func, branch->site->value)->flags & IR_LOOP_TEST) ||
            !(branch->condition->symbols & freed->object->term->symbols))
            continue;
        IrValueId test = ir_operand(func, branch->site->value, 0);
        IrOp source = ir_value(func, test)->operand_count
                          ? ir_value(func, ir_skip_copies(func, ir_operand(func, test, 0)))->op
                          : IR_PHI;
        if (source == IR_LOAD || source == IR_CALL)
            return true;
    }
    return false;
}

Evidence evidence_of_release(Flow *flow, const Use *use, bool is_memory) {
    if (!flow->has_releases)
        return (Evidence){0};
    Evidence evidence =
        evidence_of_object(flow, use, use->pointer, CAUSE_RELEASE, is_memory ? is_freed : is_closed);
    if (evidence.use)
        evidence.cause = evidence_event(flow, evidence.object, STATUS_RELEASED);
    return evidence.use && was_unlinked(flow, use, &evidence) ? (Evidence){0} : evidence;
}
