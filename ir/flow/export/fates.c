/* What has become of an object that callers can see: released, kept, lent or locked. */
#include "ir/flow/export/exporter.h"

Term *export_status(Exporter *exporter, const Object *object, SlotKind kind, Status status) {
    Flow *flow = exporter->flow;
    return export_condition(exporter, flow->exit.path,
                            flow_has_status(flow, &flow->exit, object, kind, status));
}

static bool has_guess(const Term *condition) {
    if (condition->kind == TERM_AND || condition->kind == TERM_NOT)
        return has_guess(condition->a) || (condition->b && has_guess(condition->b));
    return condition->marks & MARK_GUESS && condition->negation && condition->negation->marks & MARK_GUESS &&
           !(condition->marks & MARK_VAGUE);
}

/* A destructor may put off its work in special cases, but callers have to expect it done; a reference count
 * is another matter. */
static Term *release_guard(Exporter *exporter, const Object *object, Term *condition) {
    enum { MAX_SEARCHED_WEIGHT = 2000 };
    Flow *flow = exporter->flow;
    Term *guard = export_condition(exporter, flow->exit.path, condition);
    const Use *last = &flow->uses.items[flow->exits.items[flow->exits.count - 1]];
    bool is_destructor =
        !flow->result && object->term->kind == TERM_INPUT && flow->exits.count > 1 &&
        term_status(path_restrict(last->state.path, flow_slot(&last->state, object, SLOT_LIFE))) ==
            STATUS_RELEASED;
    if (!is_destructor || !(term_atom(guard)->marks & MARK_VAGUE) ||
        condition->weight > MAX_SEARCHED_WEIGHT || has_guess(condition))
        return guard;
    Term *expected = term_unknown(flow->terms, 1, 0, NULL);
    term_not(flow->terms, expected)->marks = MARK_GUESS;
    return expected;
}

/* Callers would take the released pointer to be still in its cell, unless they are told exactly when it is
 * replaced. */
static bool is_replaced_unseen(Exporter *exporter, const Object *object, Term *is_released) {
    Flow *flow = exporter->flow;
    const Hold *origin =
        object->term->kind == TERM_ENTRY && object->holders.count > 0 ? &object->holders.items[0] : NULL;
    if (!origin || flow_slot(&flow->exit, origin->holder, SLOT_LIFE))
        return false;
    const Term *value = flow_held_value(flow, &flow->exit, origin);
    bool is_rough =
        value->kind == TERM_CHOICE &&
        (exporter->is_abstract || (value->traits | is_released->traits) & (TERM_ON_LOSS | TERM_ON_COUNTER));
    return value != object->term &&
           (is_rough || !table_get(&exporter->handed, (TableKey){origin->holder, NULL, origin->offset}));
}

void export_releases(Exporter *exporter, const Object *object) {
    Flow *flow = exporter->flow;
    Cases cases;
    path_cases(flow->terms, flow->exit.path, flow_slot(&flow->exit, object, SLOT_LIFE), &cases);
    for (unsigned n = 0; n < cases.count; n++) {
        const Term *status = cases.items[n].leaf;
        if (term_status(status) != STATUS_RELEASED && term_status(status) != STATUS_UNSURE)
            continue;
        if (!status->a || !export_fits(exporter, status->a, MAX_ADDRESS_NODES) ||
            is_replaced_unseen(exporter, object, cases.items[n].guard)) {
            term_lose(flow->terms, object->term);
            continue;
        }
        SummaryEffect effect = {.kind = EFFECT_RELEASE, .number = status->value};
        effect.site = export_site(exporter, object_first_event(object, STATUS_RELEASED), NULL);
        Term *pointer = term_is_extension(status->a) ? status->a->a : status->a;
        export_effect(exporter, effect, release_guard(exporter, object, cases.items[n].guard), pointer, NULL,
                      NULL);
    }
}

/* It was put into memory that outlives the call, and the summary does not say where. */
static bool is_stored_unseen(const Exporter *exporter, const Object *object) {
    Flow *flow = exporter->flow;
    for (uint32_t n = 0; n < object->holders.count; n++) {
        const Hold *hold = &object->holders.items[n];
        if (hold->site && hold->holder->kind != OBJECT_LOCAL && !hold->holder->is_own_copy &&
            !table_get(&exporter->handed, (TableKey){hold->holder, NULL, hold->offset}) &&
            term_status(flow_slot(&flow->exit, hold->holder, SLOT_LIFE)) != STATUS_RELEASED &&
            flow_may_still_hold(flow, &flow->exit, hold) != flow->terms->no)
            return true;
    }
    return false;
}

bool export_is_lost(const Exporter *exporter, const Object *object) {
    return object_is_lost(object, UINT32_MAX) || is_stored_unseen(exporter, object);
}

void export_owner(Exporter *exporter, const Object *object) {
    Flow *flow = exporter->flow;
    Term *yes = flow->terms->yes;
    bool is_gone = export_is_lost(exporter, object);
    export_effect(
        exporter, (SummaryEffect){.kind = EFFECT_KEEP, .detail = STATUS_KEPT},
        is_gone ? yes : export_condition(exporter, flow->exit.path, flow_is_kept(flow, &flow->exit, object)),
        object->term, NULL, NULL);
    if (!is_gone)
        export_effect(exporter, (SummaryEffect){.kind = EFFECT_KEEP, .detail = STATUS_LENT},
                      export_status(exporter, object, SLOT_OWNER, STATUS_LENT), object->term, NULL, NULL);
    if (object->contents_kept_at)
        export_effect(exporter, (SummaryEffect){.kind = EFFECT_KEEP_CONTENTS}, yes, object->term, NULL, NULL);
}
