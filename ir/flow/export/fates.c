/* What has become of an object that callers can see: released, kept, lent or locked. */
#include "ir/flow/evidence/evidence.h"
#include "ir/flow/export/exporter.h"

enum { MAX_HOLDERS_SEARCHED = 4 };

Term *export_status(Exporter *exporter, const Object *object, SlotKind kind, Status status) {
    Flow *flow = exporter->flow;
    return export_condition(exporter, flow->exit.path,
                            flow_has_status(flow, &flow->exit, object, kind, status));
}

Term *export_is_acquired(Exporter *exporter, const Object *object) {
    Flow *flow = exporter->flow;
    Term *is_live = flow_has_status(flow, &flow->exit, object, SLOT_LIFE, STATUS_LIVE);
    return term_and(flow->terms, is_live, flow_is_retained(flow, &flow->exit, flow->result, object));
}

const Hold *export_hold_of_caller(const Flow *flow, const Object *object) {
    for (uint32_t n = 0; n < MIN(object->holders.count, MAX_HOLDERS_SEARCHED); n++) {
        const Hold *hold = &object->holders.items[n];
        bool is_callers = hold->holder->term->kind == TERM_INPUT || hold->holder->kind == OBJECT_GLOBAL;
        if (is_callers && !hold->holder->is_own_copy && !flow_slot(&flow->exit, hold->holder, SLOT_LIFE))
            return hold;
    }
    return NULL;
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
    const Use *last = flow_exit(flow, flow->exits.count - 1);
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

static void export_release(Exporter *exporter, Object *object, const Term *status, Term *guard,
                           bool is_seen) {
    SummaryEffect effect = {.kind = EFFECT_RELEASE, .number = status->value};
    if (!is_seen)
        effect = (SummaryEffect){EFFECT_USE, USE_RELEASE, USE_IS_UNSEEN, .number = status->value};
    effect.site = export_site(exporter, object_first_event(object, STATUS_RELEASED), NULL);
    export_effect(exporter, effect, guard, term_is_extension(status->a) ? status->a->a : status->a, NULL,
                  NULL);
}

/* A release that callers cannot follow still requires that nobody has released it before. */
void export_releases(Exporter *exporter, Object *object) {
    Flow *flow = exporter->flow;
    Term *is_first = flow->terms->yes;
    Cases cases;
    path_cases(flow->terms, flow->exit.path, flow_slot(&flow->exit, object, SLOT_LIFE), &cases);
    for (unsigned n = 0; n < cases.count; n++) {
        const Term *status = cases.items[n].leaf;
        if (term_status(status) != STATUS_RELEASED && term_status(status) != STATUS_UNSURE)
            continue;
        bool fits = status->a && export_fits(exporter, status->a, MAX_ADDRESS_NODES);
        bool is_seen = fits && !is_replaced_unseen(exporter, object, cases.items[n].guard);
        if (!is_seen) {
            term_lose(flow->terms, object->term);
            object->may_be_released = true;
        }
        if (is_seen || (fits && export_is_exact(exporter, cases.items[n].guard))) {
            Term *guard = release_guard(exporter, object, cases.items[n].guard);
            export_release(exporter, object, status, term_and(flow->terms, is_first, guard), is_seen);
            is_first = term_and(flow->terms, is_first, term_not(flow->terms, guard));
        }
    }
}

/* That a new object has been released only matters where its address is left behind. */
void export_dangling(Exporter *exporter, const Object *object) {
    Flow *flow = exporter->flow;
    const Hold *hold = export_hold_of_caller(flow, object);
    if (!hold || !object->resource || !object_first_event(object, STATUS_RELEASED))
        return;
    Term *dangles = term_and(flow->terms, flow_surely_holds(flow, &flow->exit, hold),
                             flow_has_status(flow, &flow->exit, object, SLOT_LIFE, STATUS_RELEASED));
    if (evidence_refutes(flow, &exporter->exit, dangles))
        return;
    SummaryEffect effect = {.kind = EFFECT_RELEASE, .number = object->resource->index};
    effect.site = export_site(exporter, object_first_event(object, STATUS_RELEASED), NULL);
    export_effect(exporter, effect, export_condition(exporter, flow->exit.path, dangles), object->term, NULL,
                  NULL);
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

/* A destructor that returns an error for a damaged object leaves its caller nothing more to try. */
static Term *is_refused(Exporter *exporter, const Object *object) {
    Flow *flow = exporter->flow;
    Terms *terms = flow->terms;
    if (object->term->kind != TERM_INPUT || ir_func_signature(flow->func)->parameter_count != 1 ||
        !flow->result || flow->result->bits < 32 || flow->result->traits & TERM_IS_POINTER ||
        !object_first_event(object, STATUS_RELEASED))
        return terms->no;
    Term *remains = term_not(terms, flow_has_status(flow, &flow->exit, object, SLOT_LIFE, STATUS_RELEASED));
    Term *fails = term_compare(terms, IR_SLT, flow->result, term_constant(terms, flow->result->bits, 0));
    return evidence_refutes(flow, &exporter->exit, term_and(terms, remains, term_not(terms, fails)))
               ? remains
               : terms->no;
}

void export_owner(Exporter *exporter, const Object *object) {
    Flow *flow = exporter->flow;
    Term *yes = flow->terms->yes;
    bool is_gone = export_is_lost(exporter, object);
    Status status = object->may_be_released ? STATUS_PROBABLY_RELEASED : STATUS_KEPT;
    Term *is_kept =
        is_gone ? yes
                : term_or(flow->terms, flow_is_kept(flow, &flow->exit, object), is_refused(exporter, object));
    export_effect(exporter, (SummaryEffect){.kind = EFFECT_KEEP, .detail = status},
                  is_gone ? yes : export_condition(exporter, flow->exit.path, is_kept), object->term, NULL,
                  NULL);
    if (!is_gone)
        export_effect(exporter, (SummaryEffect){.kind = EFFECT_KEEP, .detail = STATUS_LENT},
                      export_status(exporter, object, SLOT_OWNER, STATUS_LENT), object->term, NULL, NULL);
    if (object->contents_kept_at)
        export_effect(exporter, (SummaryEffect){.kind = EFFECT_KEEP_CONTENTS}, yes, object->term, NULL, NULL);
}
