/* Where a leaked resource lost its last reference. */
#include "ir/flow/evidence/owners.h"
#include "ir/flow/walk/memory.h"

Term *object_is_replaced(Flow *flow, const Use *exit, const Object *object) {
    Term *condition = flow->terms->no;
    for (uint32_t n = object->term->value + 1; object->kind == OBJECT_FRESH && n < flow->objects.count; n++) {
        const Object *later = flow->objects.items[n];
        if (later->kind == OBJECT_FRESH && site_is_same_place(later->site, object->site) &&
            later->site != object->site)
            return term_not(flow->terms,
                            flow_has_status(flow, &exit->state, later, SLOT_LIFE, STATUS_INITIAL));
    }
    return condition;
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

static const Site *repeated_store(Flow *flow, const Evidence *leak) {
    const Hold *hold = leak->object->holders.count == 1 ? &leak->object->holders.items[0] : NULL;
    if (!hold || !hold->site || hold->site->callee ||
        !solver_value(flow->solver, object_is_replaced(flow, leak->use, leak->object)))
        return NULL;
    unsigned stores = 0;
    for (uint32_t n = 0; n < hold->holder->writes.count; n++) {
        const Write *write = hold->holder->writes.items[n];
        stores += write->site == hold->site && term_equals(write->offset, (uint64_t)hold->offset) &&
                  evidence_takes(flow, write->path);
    }
    return stores > 1 ? hold->site : NULL;
}

bool object_is_reset_by_callee(Flow *flow, const Object *object) {
    for (uint32_t n = 0; n < object->holders.count; n++) {
        const Hold *hold = &object->holders.items[n];
        const Site *site = hold->holder->kind == OBJECT_LOCAL ? overwrite_of(flow, hold) : NULL;
        if (site && site_is_distant(site))
            return true;
    }
    return false;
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
            return (Loss){LOSS_OVERWRITTEN, .site = site};
        if (solver_value(flow->solver,
                         flow_has_status(flow, &leak->use->state, hold->holder, SLOT_LIFE, STATUS_RELEASED)))
            return (Loss){LOSS_HOLDER_FREED, .site = evidence_event(flow, hold->holder, STATUS_RELEASED)};
    }
    const Site *overwrite = object->holders.count == 0 ? overwrite_of_variable(flow, leak) : NULL;
    if (overwrite && ir_value(flow->func, overwrite->value)->span.line !=
                         ir_value(flow->func, object->site->value)->span.line)
        return (Loss){LOSS_OVERWRITTEN, .site = overwrite};
    bool is_repeated = ir_value(flow->func, leak->use->site->value)->op != IR_RETURN ||
                       (object->holders.count == 0 &&
                        solver_value(flow->solver, object_is_replaced(flow, leak->use, object)));
    return is_repeated ? (Loss){LOSS_REPLACED, .site = object->site}
                       : (Loss){LOSS_AT_EXIT, leak->use->site, repeated_store(flow, leak)};
}
