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

/* The condition under which nothing has been done about the object, whether or not it exists. */
static Term *is_neglected(Flow *flow, const Use *exit, const Object *object) {
    Terms *terms = flow->terms;
    Term *is_released = flow_has_status(flow, &exit->state, object, SLOT_LIFE, STATUS_RELEASED);
    Term *condition = term_not(terms, term_or(terms, is_released, object_is_taken(flow, exit, object)));
    /* When `main` returns, only what a later iteration has replaced is out of reach. */
    if (condition != terms->no && flow_is_main(flow))
        condition = term_and(terms, condition, object_is_replaced(flow, exit, object));
    if (condition == terms->no)
        return condition;
    return term_and(terms, condition,
                    term_not(terms, flow_is_retained(flow, &exit->state, exit->value, object)));
}

Evidence evidence_of_leak(Flow *flow, const Object *object, const Use *after) {
    TableKey cause = cause_of_site(CAUSE_LEAK, object->site);
    unsigned tried = 0;
    for (uint32_t n = 0; n < flow->exits.count && tried < MAX_EXITS_CONFIRMED && (flow->fuel -= 2) > 0; n++) {
        const Use *exit = flow_exit(flow, n);
        if (!flow_slot(&exit->state, object, SLOT_LIFE) || (after && exit <= after))
            continue;
        if ((!after && cause_is_claimed(flow, cause)) || object_is_lost(object, exit->time))
            break;
        Term *is_live = flow_has_status(flow, &exit->state, object, SLOT_LIFE, STATUS_LIVE);
        if (path_knows(exit->state.path, is_live) == IR_NEVER)
            continue;
        Term *condition = is_neglected(flow, exit, object);
        IrTruth known = path_knows(exit->state.path, term_and(flow->terms, condition, is_live));
        if (known == IR_NEVER || (after && known != IR_ALWAYS))
            continue;
        tried++;
        bool is_from_model = object->site->summary && object->site->summary->is_model;
        Trust trust =
            TRUST_LOSS | (is_from_model ? TRUST_DERIVED | TRUST_INTERNAL | TRUST_UNEQUAL : TRUST_ALL);
        Evidence evidence =
            evidence_confirm(flow, exit, condition, evidence_trusted_part(flow, exit, is_live, trust),
                             TRUST_DERIVED | TRUST_SEARCH | TRUST_LOSS);
        if (evidence.use) {
            cause_claim(flow, cause);
            evidence.object = object;
            evidence.cause = object->site;
            return evidence;
        }
    }
    return (Evidence){0};
}
