/* Where the exact conditions of its effects are too large to tell, a summary still tells one way in which the
 * function puts a new resource into its caller's memory. That is a symbol which callers may assume, and under
 * which the effects agree with each other and with the result. */
#include "ir/flow/evidence/evidence.h"
#include "ir/flow/export/exporter.h"

enum { MAX_PROPOSALS = 4, MAX_PREMISES = 4, MAX_PREMISE_WEIGHT = 12, MAX_STORE_HOPS = 1 };

/* The plain conditions on the arguments that are part of the condition. */
static Term *premise_of(Terms *terms, Term *condition) {
    TermList parts = {0};
    term_conjuncts(terms, condition, &parts);
    Term *premise = terms->yes;
    for (uint32_t n = 0, taken = 0; n < parts.count && taken < MAX_PREMISES; n++)
        if (term_is_of_interface(parts.items[n]) && parts.items[n]->weight <= MAX_PREMISE_WEIGHT) {
            premise = term_and(terms, premise, parts.items[n]);
            taken++;
        }
    return premise;
}

static void set_scenario(Exporter *exporter, const Outcome *outcome, Term *condition) {
    Terms *terms = exporter->flow->terms;
    Term *symbol = term_unknown(terms, 1, 0, NULL);
    symbol->op = UNKNOWN_SCENARIO;
    condition = term_and(terms, outcome->condition, condition);
    exporter->premise = term_or(terms, term_not(terms, symbol), premise_of(terms, condition));
    exporter->scenario.condition = condition;
    exporter->scenario.selector =
        term_and(terms, term_and(terms, symbol, outcome->selector), export_needed_flags(exporter, condition));
}

/* The scenario ends in the first outcome that it can have and that does not look like a failure. */
static void propose(Exporter *exporter, Term *condition) {
    Flow *flow = exporter->flow;
    Term *trusted =
        evidence_trusted_part(flow, &exporter->exit, condition,
                              TRUST_DERIVED | TRUST_SEARCH | TRUST_INTERNAL | TRUST_UNEQUAL | TRUST_LOSS);
    for (unsigned n = 0; n < exporter->outcome_count && !exporter->scenario.condition; n++) {
        const Outcome *outcome = &exporter->outcomes[n];
        Term *ends_so = term_and(flow->terms, outcome->condition, trusted);
        if (!outcome->is_negative && evidence_estimate(flow, &exporter->exit, ends_so) == VERDICT_POSSIBLE)
            set_scenario(exporter, outcome, condition);
    }
}

/* What a distant callee has stored is part of a structure that looks after it. */
static Term *is_handed_to_caller(Flow *flow, const Object *object) {
    const Hold *hold =
        object->kind == OBJECT_FRESH && object->resource ? export_hold_of_caller(flow, object) : NULL;
    if (!hold || hold->holder->global || site_hops(hold->site) > MAX_STORE_HOPS ||
        object_is_lost(object, UINT32_MAX))
        return flow->terms->no;
    Term *condition = term_and(flow->terms, flow_surely_holds(flow, &flow->exit, hold),
                               flow_has_status(flow, &flow->exit, object, SLOT_LIFE, STATUS_LIVE));
    return path_simplify(flow->terms, flow->exit.path, condition);
}

void export_choose_scenario(Exporter *exporter) {
    Flow *flow = exporter->flow;
    for (uint32_t n = 0, proposals = 0;
         n < flow->objects.count && proposals < MAX_PROPOSALS && !exporter->scenario.condition; n++) {
        Term *condition = is_handed_to_caller(flow, flow->objects.items[n]);
        if (!export_is_exact(exporter, condition)) {
            propose(exporter, condition);
            proposals++;
        }
    }
}
