/* Evidence that a local's address outlives it. */
#include "ir/flow/evidence/evidence.h"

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

/* What a callee has stored, unknown code may have removed; what this function has put in its caller's struct,
 * hardly. */
static Term *still_holds(Flow *flow, const Use *exit, const Hold *hold) {
    if (hold->site->callee || hold->holder->term->kind != TERM_INPUT)
        return flow_surely_holds(flow, &exit->state, hold);
    return flow_points_to(flow, &exit->state, flow_held_value(flow, &exit->state, hold), hold->held);
}

static Evidence left_in_holder(Flow *flow, const Use *exit, const Object *local) {
    for (uint32_t n = 0; n < local->holders.count; n++) {
        Hold hold = local->holders.items[n];
        Term *condition = outlives(flow, exit, hold.holder);
        if (condition != flow->terms->no)
            condition = term_and(flow->terms, condition, still_holds(flow, exit, &hold));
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
    for (uint32_t n = 0; n < flow->held_locals.count && !evidence.use && flow->fuel-- > 0; n++)
        if (!cause_is_claimed(flow, cause_of_object(CAUSE_ADDRESS, flow->held_locals.items[n])))
            evidence = left_in_holder(flow, exit, flow->held_locals.items[n]);
    return evidence;
}
