/* Decides candidates: puts a condition, the path to its use and what else is known to the solver. */
#include "ir/flow/evidence/evidence.h"

enum { MAX_ASSUMPTIONS = 48, MAX_ASSUMPTIONS_SEARCHED = 256 };

/* The path, and those assumptions that have a symbol in common with it or with the conditions so far. */
static void add_context(Flow *flow, const Use *use, TermList *conditions) {
    for (const Path *path = use->state.path; path->parent; path = path->parent)
        VECTOR_PUSH(flow->arena, *conditions, path->literal);
    uint64_t symbols = 0;
    for (uint32_t n = 0; n < conditions->count; n++)
        symbols |= conditions->items[n]->symbols;
    uint32_t limit = conditions->count + MAX_ASSUMPTIONS;
    uint32_t end = use->assumption_count;
    for (uint32_t n = end; n-- > start_of_last(MAX_ASSUMPTIONS_SEARCHED, end) && conditions->count < limit;) {
        const Assumption *assumption = &flow->assumptions.items[n];
        if (!(assumption->condition->symbols & symbols))
            continue;
        Term *condition = assumption_on(flow->terms, assumption, use->state.path);
        if (condition != flow->terms->yes)
            VECTOR_PUSH(flow->arena, *conditions, condition);
    }
}

static TermList *start_query(Flow *flow, Term *first) {
    flow->query.count = 0;
    VECTOR_PUSH(flow->arena, flow->query, first);
    return &flow->query;
}

Verdict evidence_estimate(Flow *flow, const Use *use, Term *condition) {
    IrTruth known = path_knows(use->state.path, condition);
    if (known != IR_SOMETIMES)
        return known == IR_NEVER ? VERDICT_IMPOSSIBLE : VERDICT_POSSIBLE;
    if (!solver_has_fuel(flow->solver))
        return VERDICT_UNDECIDED;
    add_context(flow, use, start_query(flow, condition));
    return solver_estimate(flow->solver, &flow->query);
}

/* What could not hold on a path cannot hold further along it. */
static bool was_refuted(const Flow *flow, const Use *use, const Term *condition, Trust trust) {
    const Path *path = table_get(&flow->memos[MEMO_REFUTATIONS], (TableKey){condition, use->guard, trust});
    return path && path_common(path, use->state.path) == path;
}

Evidence evidence_confirm(Flow *flow, const Use *use, Term *condition, Term *exact, Trust trust) {
    Terms *terms = flow->terms;
    Term *whole = term_and(terms, condition, exact);
    IrTruth known = path_knows(use->state.path, whole);
    if (known == IR_NEVER || was_refuted(flow, use, whole, trust))
        return (Evidence){0};
    flow->candidates++;
    Term *trusted = evidence_trusted_part(flow, use, condition, trust);
    if (trusted != terms->no)
        trusted = term_and(terms, trusted,
                           evidence_trusted_part(flow, use, use->guard,
                                                 trust & (TRUST_SEARCH | TRUST_INTERNAL | TRUST_UNEQUAL)));
    if (trusted == terms->no)
        return (Evidence){0};

    bool is_unavoidable = known == IR_ALWAYS && use->guard == terms->yes;
    add_context(flow, use, start_query(flow, is_unavoidable ? terms->yes : term_and(terms, trusted, exact)));
    if (solver_check(flow->solver, &flow->query) == VERDICT_POSSIBLE)
        return (Evidence){use, term_and(terms, whole, use->guard), .is_certain = known == IR_ALWAYS};
    table_put(&flow->memos[MEMO_REFUTATIONS], (TableKey){whole, use->guard, trust}, (void *)use->state.path);
    return (Evidence){0};
}
