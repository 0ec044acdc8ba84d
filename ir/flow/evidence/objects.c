/* Evidence about the object that a pointer leads to: what kind it is, and whether it is still alive. */
#include "ir/flow/evidence/evidence.h"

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

Evidence evidence_of_object(Flow *flow, const Use *use, Term *pointer, CauseKind kind, ObjectTest *test) {
    Cases cases;
    path_cases(flow->terms, use->state.path, pointer, &cases);
    for (unsigned n = 0; n < cases.count; n++) {
        const Object *object = flow_object(flow, cases.items[n].leaf);
        Term *condition = object ? test(flow, use, object, cases.items[n].leaf) : flow->terms->no;
        if (condition == flow->terms->no || cause_is_claimed(flow, cause_of_object(kind, object)))
            continue;
        Term *points_there = evidence_trusted_part(
            flow, use, any_leaf_into(flow, &cases, object),
            kind == CAUSE_RELEASE
                ? TRUST_DERIVED | TRUST_LOSS | (object->kind == OBJECT_SYMBOLIC ? TRUST_NO_POINTER : 0)
                : TRUST_DERIVED);
        /* The very pointer that was released is bad whatever it points to. */
        const Path *there =
            kind == CAUSE_RELEASE && cases.count > 1 && flow_was_released_through(flow, object, use)
                ? path_extend(flow->terms, use->state.path, cases.items[n].guard)
                : NULL;
        if (there) {
            condition = path_simplify(flow->terms, there, condition);
            points_there = cases.items[n].guard;
        }
        Evidence evidence = evidence_confirm(flow, use, condition, points_there,
                                             TRUST_DERIVED | TRUST_INTERNAL | TRUST_SEARCH | TRUST_LOSS);
        if (!evidence.use)
            continue;
        cause_claim(flow, cause_of_object(kind, object));
        evidence.object = object;
        evidence.cause = object->site;
        return evidence;
    }
    return (Evidence){0};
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

Evidence evidence_of_release(Flow *flow, const Use *use, bool is_memory) {
    if (!flow->has_releases)
        return (Evidence){0};
    Evidence evidence =
        evidence_of_object(flow, use, use->pointer, CAUSE_RELEASE, is_memory ? is_freed : is_closed);
    if (evidence.use)
        evidence.cause = evidence_event(flow, evidence.object, STATUS_RELEASED);
    return evidence;
}

static Term *is_out_of_scope(Flow *flow, const Use *use, const Object *object, Term *pointer G_GNUC_UNUSED) {
    if (object->kind != OBJECT_LOCAL || !flow_slot(&use->state, object, SLOT_LIFE))
        return flow->terms->no;
    return flow_has_status(flow, &use->state, object, SLOT_LIFE, STATUS_OUT_OF_SCOPE);
}

Evidence evidence_of_ended_scope(Flow *flow, const Use *use) {
    if (!(use->pointer->traits & TERM_HAS_OBJECT))
        return (Evidence){0};
    Evidence evidence = evidence_of_object(flow, use, use->pointer, CAUSE_ADDRESS, is_out_of_scope);
    if (evidence.use)
        evidence.cause = evidence_event(flow, evidence.object, STATUS_OUT_OF_SCOPE);
    return evidence;
}

static Term *outlives(Flow *flow, const Use *exit, const Object *holder) {
    Terms *terms = flow->terms;
    if (holder->kind == OBJECT_LOCAL || holder->is_own_copy ||
        (holder->kind == OBJECT_SYMBOLIC && holder->term->kind != TERM_INPUT))
        return terms->no;
    Term *is_alive = term_not(terms, flow_has_status(flow, &exit->state, holder, SLOT_LIFE, STATUS_RELEASED));
    return holder->kind == OBJECT_FRESH
               ? term_and(terms, is_alive, flow_is_retained(flow, &exit->state, exit->value, holder))
               : is_alive;
}

static bool is_stale_address(Term *pointer, const Object *object) {
    return term_base(pointer)->kind == TERM_STALE && term_base(pointer)->a == object->term;
}

/* What a callee has stored, unknown code may have removed; what this function has put in its caller's struct,
 * hardly. */
static Term *surely_holds(Flow *flow, const Use *exit, const Hold *hold) {
    bool is_own_store = !hold->site->callee && hold->holder->term->kind == TERM_INPUT;
    Cases cases;
    path_cases(flow->terms, exit->state.path, flow_held_value(flow, &exit->state, hold), &cases);
    Term *condition = flow->terms->no;
    for (unsigned n = 0; n < cases.count; n++)
        if (term_base(cases.items[n].leaf) == hold->held->term ||
            (is_own_store && is_stale_address(cases.items[n].leaf, hold->held)))
            condition = term_or(flow->terms, condition, cases.items[n].guard);
    return condition;
}

static Evidence left_in_holder(Flow *flow, const Use *exit, const Object *local) {
    for (uint32_t n = 0; n < local->holders.count; n++) {
        Hold hold = local->holders.items[n];
        Term *condition = outlives(flow, exit, hold.holder);
        if (condition != flow->terms->no)
            condition = term_and(flow->terms, condition, surely_holds(flow, exit, &hold));
        Evidence evidence = evidence_confirm(flow, exit, condition, flow->terms->yes,
                                             TRUST_DERIVED | TRUST_INTERNAL | TRUST_SEARCH);
        if (evidence.use) {
            cause_claim(flow, cause_of_object(CAUSE_ADDRESS, local));
            evidence.object = local;
            evidence.cause = hold.site;
            return evidence;
        }
    }
    return (Evidence){0};
}

Evidence evidence_of_left_address(Flow *flow, const Use *exit) {
    Evidence evidence = {0};
    for (uint32_t n = 0; n < flow->held_locals.count && !evidence.use; n++)
        if (!cause_is_claimed(flow, cause_of_object(CAUSE_ADDRESS, flow->held_locals.items[n])))
            evidence = left_in_holder(flow, exit, flow->held_locals.items[n]);
    return evidence;
}
