/* Evidence that a resource is lost: at an exit it is alive, nobody has taken it, and nothing leads to it. */
#include "ir/flow/evidence/evidence.h"
#include "ir/flow/walk/memory.h"

#include <string.h>

enum { MAX_EXITS_CONFIRMED = 8 };

static const Use *exit_at(const Flow *flow, uint32_t index) {
    return &flow->uses.items[flow->exits.items[index]];
}

Term *evidence_exit_fails(Flow *flow, const Use *exit) {
    if (!exit->value || exit->value->bits < 8)
        return flow->terms->no;
    bool is_pointer = ir_func_signature(flow->func)->result.type == IR_POINTER;
    return is_pointer ? term_is_zero(flow->terms, exit->value)
                      : term_compare(flow->terms, IR_SLT, exit->value,
                                     term_constant(flow->terms, exit->value->bits, 0));
}

/* An unknown function has only borrowed what its caller releases on the main way out. */
static bool is_released_on_success(Flow *flow, const Object *object) {
    Terms *terms = flow->terms;
    const Use *last = exit_at(flow, flow->exits.count - 1);
    Term *succeeds = term_not(terms, evidence_exit_fails(flow, last));
    Term *is_probable = flow_has_status(flow, &last->state, object, SLOT_OWNER, STATUS_PROBABLY_RELEASED);
    Term *is_released =
        term_or(terms, is_probable, flow_has_status(flow, &last->state, object, SLOT_LIFE, STATUS_RELEASED));
    if (last->value && object->holders.count > 0 && object->holders.items[0].holder->kind == OBJECT_LOCAL)
        is_released = term_or(terms, is_released, flow_points_to(flow, &last->state, last->value, object));
    Term *is_live = term_and(terms, term_not(terms, is_released),
                             flow_has_status(flow, &last->state, object, SLOT_LIFE, STATUS_LIVE));
    Term *was_lent = term_and(
        terms, succeeds,
        term_or(terms, is_probable, flow_has_status(flow, &last->state, object, SLOT_OWNER, STATUS_LENT)));
    return is_released != terms->no &&
           !evidence_refutes(flow, last, term_and(terms, was_lent, is_released)) &&
           evidence_refutes(flow, last, term_and(terms, was_lent, is_live));
}

static Term *is_taken(Flow *flow, const Use *exit, const Object *object, IrTruth *is_borrowed) {
    Terms *terms = flow->terms;
    Term *is_lent = flow_has_status(flow, &exit->state, object, SLOT_OWNER, STATUS_LENT);
    if (is_lent != terms->no && *is_borrowed == IR_SOMETIMES)
        *is_borrowed = is_released_on_success(flow, object) ? IR_ALWAYS : IR_NEVER;
    if (*is_borrowed == IR_ALWAYS) {
        bool may_say_taken =
            object->loan_result && object->loan_result->symbols & exit->state.path->literal->symbols;
        is_lent = may_say_taken ? term_and(terms, is_lent, term_not(terms, evidence_exit_fails(flow, exit)))
                                : terms->no;
    }
    return term_or(terms, is_lent, flow_is_kept(flow, &exit->state, object));
}

/* When `main` returns, only what a later iteration has replaced is out of reach. */
static Term *is_replaced(Flow *flow, const Use *exit, const Object *object) {
    Term *condition = flow->terms->no;
    for (uint32_t n = object->term->value + 1; object->kind == OBJECT_FRESH && n < flow->objects.count; n++) {
        const Object *later = flow->objects.items[n];
        if (later->kind == OBJECT_FRESH && later->site->value.index == object->site->value.index &&
            later->site->index == object->site->index && later->site != object->site)
            return term_not(flow->terms,
                            flow_has_status(flow, &exit->state, later, SLOT_LIFE, STATUS_INITIAL));
    }
    return condition;
}

/* The condition under which nothing has been done about the object, whether or not it exists. */
static Term *is_neglected(Flow *flow, const Use *exit, const Object *object, IrTruth *is_borrowed) {
    Terms *terms = flow->terms;
    Term *is_released = flow_has_status(flow, &exit->state, object, SLOT_LIFE, STATUS_RELEASED);
    Term *condition = term_not(terms, term_or(terms, is_released, is_taken(flow, exit, object, is_borrowed)));
    if (condition != terms->no && flow_is_main(flow))
        condition = term_and(terms, condition, is_replaced(flow, exit, object));
    if (condition == terms->no)
        return condition;
    return term_and(terms, condition,
                    term_not(terms, flow_is_retained(flow, &exit->state, exit->value, object)));
}

Evidence evidence_of_leak(Flow *flow, const Object *object, const Use *after) {
    TableKey cause = cause_of_site(CAUSE_LEAK, object->site);
    IrTruth is_borrowed = IR_SOMETIMES;
    unsigned tried = 0;
    for (uint32_t n = 0; n < flow->exits.count && tried < MAX_EXITS_CONFIRMED && (flow->fuel -= 2) > 0; n++) {
        const Use *exit = exit_at(flow, n);
        if (!flow_slot(&exit->state, object, SLOT_LIFE) || (after && exit <= after))
            continue;
        if ((!after && cause_is_claimed(flow, cause)) || object_is_lost(object, exit->time))
            break;
        Term *is_live = flow_has_status(flow, &exit->state, object, SLOT_LIFE, STATUS_LIVE);
        if (path_knows(exit->state.path, is_live) == IR_NEVER)
            continue;
        Term *condition = is_neglected(flow, exit, object, &is_borrowed);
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

static const Site *overwrite_of(Flow *flow, const Hold *hold) {
    const Site *site = NULL;
    bool was_stored = !hold->site;
    for (uint32_t n = 0; n < hold->holder->writes.count && !site; n++) {
        const Write *write = hold->holder->writes.items[n];
        bool covers = write->extent.low <= hold->offset && hold->offset < write->extent.high && write->site;
        if (was_stored && covers && write->site != hold->site && write->kind != WRITE_UNKNOWN &&
            write->kind != WRITE_CHANGED && write->kind != WRITE_BLURRED &&
            solver_value(flow->solver, write->guard) && evidence_takes(flow, write->path))
            site = write->site;
        was_stored |= write->site == hold->site;
    }
    return site;
}

/* The assignment after which no variable has the object any more. */
static const Site *overwrite_of_variable(Flow *flow, const Evidence *leak) {
    g_autoptr(GHashTable) holding = g_hash_table_new(NULL, NULL);
    for (uint32_t n = 0; n < flow->assignments.count; n++) {
        const Assignment *assignment = &flow->assignments.items[n];
        if (assignment->path->id > leak->use->time || !evidence_takes(flow, assignment->path))
            continue;
        IrVariable *variable =
            &flow->func->variables.items[ir_value(flow->func, assignment->site->value)->immediate];
        if (solver_value(flow->solver, flow_points_to(flow, &(State){.path = assignment->path},
                                                      assignment->value, leak->object)))
            g_hash_table_add(holding, variable);
        else if (g_hash_table_remove(holding, variable) && g_hash_table_size(holding) == 0)
            return assignment->site;
    }
    return NULL;
}

Loss evidence_loss(Flow *flow, const Evidence *leak) {
    const Object *object = leak->object;
    for (uint32_t n = 0; n < object->holders.count; n++) {
        const Hold *hold = &object->holders.items[n];
        const Site *site = overwrite_of(flow, hold);
        if (site)
            return (Loss){LOSS_OVERWRITTEN, site};
        if (solver_value(flow->solver,
                         flow_has_status(flow, &leak->use->state, hold->holder, SLOT_LIFE, STATUS_RELEASED)))
            return (Loss){LOSS_HOLDER_FREED, evidence_event(flow, hold->holder, STATUS_RELEASED)};
    }
    const Site *overwrite = object->holders.count == 0 ? overwrite_of_variable(flow, leak) : NULL;
    if (overwrite && ir_value(flow->func, overwrite->value)->span.line !=
                         ir_value(flow->func, object->site->value)->span.line)
        return (Loss){LOSS_OVERWRITTEN, overwrite};
    bool is_repeated =
        object->holders.count == 0 && solver_value(flow->solver, is_replaced(flow, leak->use, object));
    return is_repeated ? (Loss){LOSS_REPLACED, object->site} : (Loss){LOSS_AT_EXIT, leak->use->site};
}
