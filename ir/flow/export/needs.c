/* Tells callers what a finding needs of them, and reads what callees have told. */
#include "ir/flow/export/needs.h"

#include "ir/flow/export/exporter.h"
#include "ir/flow/summary/application.h"

enum { MAX_NEEDS = 8, MAX_HOPS = 3, MAX_CONJUNCTS = 12, MAX_CONJUNCT_NODES = 32, MAX_LITERALS = 64 };

Exporter *needs_begin(Flow *flow) {
    Exporter exporter = export_begin(flow);
    exporter.keeps_failures = true;
    return arena_copy(flow->arena, &exporter, sizeof exporter);
}

static TermList conjuncts_of(Terms *terms, const Need *need) {
    TermList list = {0};
    term_conjuncts(terms, need->condition, &list);
    for (const Path *path = need->use->state.path; path->parent && list.count < MAX_LITERALS;
         path = path->parent)
        term_conjuncts(terms, path->literal, &list);
    return list;
}

/* The parts that are about the interface, and those that tie in with them. Leaving a part out only weakens
 * the need. */
static Term *callers_part(Exporter *exporter, const Need *need) {
    Terms *terms = exporter->flow->terms;
    TermList conjuncts = conjuncts_of(terms, need);
    Term *part = terms->yes;
    unsigned count = 0;
    for (unsigned pass = 0; pass < 2; pass++)
        for (uint32_t n = 0; n < conjuncts.count && count < MAX_CONJUNCTS; n++) {
            Term *conjunct = conjuncts.items[n];
            bool is_on_interface = conjunct->traits & TERM_ON_INTERFACE;
            bool is_due = pass == 0 ? is_on_interface : !is_on_interface && conjunct->symbols & part->symbols;
            if (is_due && export_fits(exporter, conjunct, MAX_CONJUNCT_NODES)) {
                part = term_and(terms, part, conjunct);
                count++;
            }
        }
    return part;
}

bool needs_defer(Exporter *exporter, Need need) {
    Flow *flow = exporter->flow;
    const LinkedSymbol *function =
        program_symbol(flow->view, program_key(flow->view, flow->func->module, flow->func->symbol));
    if (!function->has_known_callers || flow->join_fuel < 0 || need.hops >= MAX_HOPS ||
        exporter->builder.effects.count >= MAX_NEEDS)
        return false;
    Term *condition = callers_part(exporter, &need);
    if (term_is_constant(condition))
        return false;
    export_effect(exporter, (SummaryEffect){EFFECT_ASSUME, .number = need.hops + 1}, flow->terms->yes,
                  condition, term_constant(flow->terms, 64, need.topic), NULL);
    return true;
}

void needs_write(const Exporter *exporter, GString *out) {
    if (exporter->flow->join_fuel >= 0)
        summary_write(&exporter->builder, out);
}

NeedList needs_of_callees(Flow *flow) {
    NeedList needs = {0};
    for (uint32_t n = 0; n < flow->needy_calls.count; n++) {
        const NeedyCall *needy = &flow->needy_calls.items[n];
        flow->state = needy->use.state;
        flow->site = needy->use.site;
        Application application = application_new(needy->call, needy->needs);
        for (unsigned k = 1; k <= needy->needs->effect_count; k++) {
            const SummaryEffect *effect = summary_effect(needy->needs, k);
            VECTOR_PUSH(flow->arena, needs,
                        (Need){summary_node(needy->needs, effect->operands[1])->value, &needy->use,
                               term_at(&application, effect->operands[0]), effect->number});
        }
    }
    return needs;
}
