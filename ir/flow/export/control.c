/* Where control goes: the functions that it calls back, and what holds when it returns. */
#include "ir/flow/export/exporter.h"

enum { MAX_RETURN_NODES = 20, MAX_SIMPLE_WEIGHT = 8, MAX_RETURN_CONDITIONS = 6 };

void export_calls(Exporter *exporter) {
    Flow *flow = exporter->flow;
    for (uint32_t n = 0; n < flow->deferred_calls.count; n++) {
        const DeferredCall *call = &flow->deferred_calls.items[n];
        Term *arguments[2];
        for (unsigned k = 0; k < 2; k++) {
            Term *argument = call->arguments[k];
            bool is_plain = argument && !(argument->traits & TERM_HAS_OBJECT) &&
                            export_fits(exporter, argument, MAX_ADDRESS_NODES);
            arguments[k] = is_plain ? argument : NULL;
        }
        Term *guard = export_condition(exporter, flow->exit.path,
                                       path_relative(flow->terms, call->path, flow->exit.path));
        export_effect(exporter, (SummaryEffect){EFFECT_CALL, .site = export_site(exporter, call->site, NULL)},
                      guard, call->callee, arguments[0], arguments[1]);
    }
}

static bool is_on_result(Exporter *exporter, Term *condition) {
    return exporter->result && !exporter->is_abstract && condition->symbols & exporter->result->symbols &&
           (exporter->result->kind == TERM_CHOICE || condition->weight <= MAX_SIMPLE_WEIGHT) &&
           export_fits(exporter, condition, MAX_RETURN_NODES);
}

static bool is_on_arguments(const Term *condition) {
    return condition->traits & TERM_ON_INPUT && term_is_of_interface(condition) &&
           condition->weight <= MAX_SIMPLE_WEIGHT;
}

/* How its last loops have ended, as far as that bears on the result. */
static Term *loop_endings(Exporter *exporter) {
    Flow *flow = exporter->flow;
    Terms *terms = flow->terms;
    Term *endings = terms->yes;
    for (uint32_t n = flow->assumptions.count;
         n-- > start_of_last(MAX_RETURN_CONDITIONS, flow->assumptions.count);) {
        const Assumption *assumption = &flow->assumptions.items[n];
        Term *condition = assumption_on(terms, assumption, flow->exit.path);
        if (is_on_result(exporter, condition))
            endings = term_and(terms, endings, condition);
    }
    return endings;
}

static bool is_fatal_by_default(Exporter *exporter) {
    Flow *flow = exporter->flow;
    for (uint32_t n = 0; n < flow->uses.count && !flow->result; n++) {
        const Use *use = &flow->uses.items[n];
        if (use->kind == USE_ACCESS && use->flags & USE_CALLS && use->pointer->kind == TERM_ENTRY &&
            path_knows(flow->exit.path, term_is_zero(flow->terms, use->pointer)) == IR_NEVER)
            return true;
    }
    return false;
}

/* What a return plainly says of the arguments goes on the caller's path; what it says of the result is an
 * assumption. */
void export_returning(Exporter *exporter) {
    Terms *terms = exporter->flow->terms;
    Term *returns = terms->yes;
    Term *assumed = exporter->premise;
    unsigned count = 0;
    for (const Path *path = exporter->flow->exit.path; path->parent && count < MAX_RETURN_CONDITIONS;
         path = path->parent) {
        Term **sum = is_on_arguments(path->literal) ? &returns : &assumed;
        if (sum == &returns || is_on_result(exporter, path->literal)) {
            *sum = term_and(terms, *sum, path->literal);
            count++;
        }
    }
    assumed = term_and(terms, assumed, loop_endings(exporter));
    exporter->builder.header.is_fatal_by_default = is_fatal_by_default(exporter);
    if (returns != terms->yes)
        exporter->builder.header.returns = export_term(exporter, returns);
    if (assumed != terms->yes)
        export_effect(exporter, (SummaryEffect){.kind = EFFECT_ASSUME}, terms->yes, assumed, NULL, NULL);
}
