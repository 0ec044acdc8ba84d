/* Evidence that a resource is lost: at an exit it is alive, nobody has taken it, and nothing leads to it. */
#include "ir/flow/evidence/owners.h"

#include <string.h>

enum { MAX_EXITS_CONFIRMED = 8 };

Term *evidence_exit_fails(Flow *flow, const Use *exit) {
    if (!exit->value || exit->value->bits < 8)
        return flow->terms->no;
    Term *is_zero = term_is_zero(flow->terms, exit->value);
    if (ir_func_signature(flow->func)->result.type == IR_POINTER)
        return is_zero;
    bool passes_on_status = !term_is_constant(is_zero) && path_knows(exit->state.path, is_zero) == IR_NEVER;
    return passes_on_status ? flow->terms->yes
                            : term_compare(flow->terms, IR_SLT, exit->value,
                                           term_constant(flow->terms, exit->value->bits, 0));
}

static Term *is_unclaimed(Flow *flow, const Use *exit, const Object *object) {
    Term *is_released = flow_has_status(flow, &exit->state, object, SLOT_LIFE, STATUS_RELEASED);
    return term_not(flow->terms, term_or(flow->terms, is_released, object_is_taken(flow, exit, object)));
}

/* The condition under which nothing has been done about the object, whether or not it exists. */
static Term *is_neglected(Flow *flow, const Use *exit, const Object *object) {
    Terms *terms = flow->terms;
    Term *condition = is_unclaimed(flow, exit, object);
    /* When `main` returns, only what a later iteration has replaced is out of reach. */
    if (condition != terms->no && flow_is_main(flow))
        condition = term_and(terms, condition, object_is_replaced(flow, exit, object));
    if (condition == terms->no)
        return condition;
    return term_and(terms, condition,
                    term_not(terms, flow_is_retained(flow, &exit->state, exit->value, object)));
}

static Evidence confirm_leak(Flow *flow, const Use *exit, const Object *object, Term *condition) {
    bool is_from_model = object->site->summary && object->site->summary->is_model;
    Term *exists = evidence_trusted_part(
        flow, exit, flow_has_status(flow, &exit->state, object, SLOT_LIFE, STATUS_LIVE),
        TRUST_LOSS | (is_from_model ? TRUST_DERIVED | TRUST_INTERNAL | TRUST_UNEQUAL : TRUST_ALL));
    Evidence evidence =
        evidence_confirm(flow, exit, condition, exists, TRUST_DERIVED | TRUST_SEARCH | TRUST_LOSS);
    if (evidence.use && object_is_reset_by_callee(flow, object))
        return (Evidence){0};
    if (evidence.use)
        cause_claim(flow, cause_of_site(CAUSE_LEAK, object->site));
    evidence.object = object;
    evidence.cause = object->site;
    return evidence;
}

static Evidence leak_at_exit(Flow *flow, const Object *object, const Use *after) {
    Evidence evidence = {0};
    unsigned tried = 0;
    for (uint32_t n = 0; n < flow->exits.count && tried < MAX_EXITS_CONFIRMED && !evidence.use; n++) {
        const Use *exit = flow_exit(flow, n);
        flow->fuel -= 2;
        if (flow->fuel <= 0 || object_is_lost(object, exit->time))
            break;
        Term *is_live = flow_has_status(flow, &exit->state, object, SLOT_LIFE, STATUS_LIVE);
        if ((after && exit <= after) || path_knows(exit->state.path, is_live) == IR_NEVER)
            continue;
        Term *condition = is_neglected(flow, exit, object);
        IrTruth known = path_knows(exit->state.path, term_and(flow->terms, condition, is_live));
        if (known == IR_NEVER || (after && known != IR_ALWAYS))
            continue;
        tried++;
        evidence = confirm_leak(flow, exit, object, condition);
    }
    return evidence;
}

static bool reaches_exit(const Flow *flow, const Object *object) {
    return flow->exit.path && flow_slot(&flow->exit, object, SLOT_LIFE);
}

/* The condition under which a variable takes the object into the next iteration. */
static Term *is_carried(Flow *flow, const Lap *lap, const Object *object) {
    const State *state = &lap->end.state;
    Term *condition = flow->terms->no;
    for (uint32_t n = 0; n < lap->carried_count; n++)
        condition = term_or(flow->terms, condition, flow_points_to(flow, state, lap->carried[n], object));
    for (uint32_t n = 0; n < object->holders.count; n++)
        condition =
            term_or(flow->terms, condition, flow_may_still_hold(flow, state, &object->holders.items[n]));
    return condition;
}

/* A loop that serves until the program ends has no exit to judge by, but each iteration must clean up. */
static Evidence leak_in_lap(Flow *flow, const Object *object) {
    for (uint32_t n = 0; n < flow->laps.count && flow->fuel-- > 0; n++) {
        const Lap *lap = &flow->laps.items[n];
        if (object->term->id < lap->start || object->term->id > lap->end.time)
            continue;
        if (object_is_lost(object, lap->end.time))
            break;
        Term *condition = term_and(flow->terms, is_unclaimed(flow, &lap->end, object),
                                   term_not(flow->terms, is_carried(flow, lap, object)));
        return confirm_leak(flow, &lap->end, object, condition);
    }
    return (Evidence){0};
}

/* A failure to resize that goes unchecked is a defect of its own, and ends the run before anything leaks. */
static bool is_lost_in_crash(const Flow *flow, const Object *object) {
    return object->kind != OBJECT_FRESH && cause_is_claimed(flow, cause_of_site(CAUSE_VALUE, object->site));
}

Evidence evidence_of_leak(Flow *flow, const Object *object, const Use *after) {
    if ((!after && cause_is_claimed(flow, cause_of_site(CAUSE_LEAK, object->site))) ||
        is_lost_in_crash(flow, object))
        return (Evidence){0};
    return reaches_exit(flow, object) ? leak_at_exit(flow, object, after) : leak_in_lap(flow, object);
}
