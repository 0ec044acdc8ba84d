/* Decides candidates. A condition that evidence may not assume counts as false, unless the path implies it.
 */
#include "ir/flow/evidence/evidence.h"

enum {
    MAX_IMPLICATIONS = 4,
    MAX_CLOUDING_WEIGHT = 40,
    MAX_ASSUMPTIONS = 48,
    MAX_ASSUMPTIONS_SEARCHED = 256,
    MAX_FAILURE_WEIGHT = 2000
};

TableKey cause_of_site(CauseKind kind, const Site *site) {
    static const char causes[CAUSE_PLACE + 1];
    return (TableKey){&causes[kind], NULL, site ? (uint64_t)site->value.index << 16 | site->index : 0};
}

TableKey cause_of_object(CauseKind kind, const Object *object) {
    TableKey key = cause_of_site(kind, object->kind == OBJECT_SYMBOLIC ? NULL : object->site);
    key.second = key.third ? NULL : object;
    return key;
}

bool cause_is_claimed(const Flow *flow, TableKey cause) {
    return table_get(&flow->claims, cause) != NULL;
}

void cause_claim(Flow *flow, TableKey cause) {
    table_put(&flow->claims, cause, flow);
}

static bool is_failure(const Term *atom) {
    return atom->traits & TERM_ON_FAILURE && !term_is_computed(atom);
}

static bool asks_for_failure(const Term *condition, bool is_positive, const Site *call) {
    if (!(condition->traits & TERM_ON_FAILURE))
        return false;
    if (condition->kind == TERM_NOT)
        return asks_for_failure(condition->a, !is_positive, call);
    if (condition->kind == TERM_AND)
        return asks_for_failure(condition->a, is_positive, call) ||
               asks_for_failure(condition->b, is_positive, call);
    return is_positive && is_failure(condition) &&
           (!call || !condition->site || condition->site->value.index == call->value.index);
}

bool evidence_needs_failure_of(const Term *condition, const Site *call) {
    return condition->weight <= MAX_FAILURE_WEIGHT && asks_for_failure(condition, true, call);
}

bool evidence_is_clouded(const Use *use, uint32_t since) {
    for (const Path *path = use->state.path; path->id > since; path = path->parent)
        if (path->literal->traits & TERM_ON_LOSS &&
            (!path->is_merged || path->literal->weight <= MAX_CLOUDING_WEIGHT))
            return true;
    return false;
}

static unsigned count_guesses(const Path *path, const Term *atom, bool is_positive, unsigned *fuel) {
    enum { MANY = 100 };
    if (atom->kind == TERM_NOT)
        return count_guesses(path, atom->a, !is_positive, fuel);
    IrTruth known = path_knows(path, atom);
    if (known != IR_SOMETIMES)
        return (known == IR_ALWAYS) == is_positive ? 0 : MANY;
    if (atom->kind != TERM_AND)
        return atom->traits & (TERM_ON_ENTRY | TERM_ON_STALE) &&
               !(atom->marks & (MARK_ASSERTED | MARK_SEARCH));
    if (*fuel == 0)
        return MANY;
    --*fuel;
    unsigned first = count_guesses(path, atom->a, is_positive, fuel);
    unsigned second = count_guesses(path, atom->b, is_positive, fuel);
    return MIN(is_positive ? first + second : MIN(first, second), MANY);
}

unsigned evidence_count_guesses(const Use *use, Term *condition) {
    unsigned fuel = MAX_FAILURE_WEIGHT;
    return count_guesses(use->state.path, condition, true, &fuel);
}

/* The path, and those assumptions that have a symbol in common with it or with the conditions so far. */
static void add_context(Flow *flow, const Use *use, TermList *conditions) {
    if (!solver_has_fuel(flow->solver))
        return;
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
        Term *applies = path_relative(flow->terms, assumption->path, use->state.path);
        if (applies != flow->terms->no)
            VECTOR_PUSH(flow->arena, *conditions,
                        term_or(flow->terms, term_not(flow->terms, applies), assumption->condition));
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
    add_context(flow, use, start_query(flow, condition));
    return solver_estimate(flow->solver, &flow->query);
}

typedef struct {
    Flow *flow;
    const Use *use;
    Trust trust;
    uint64_t path_symbols;
    unsigned implications;
    Table done;
} Support;

static bool is_zero_tested(const Term *atom) {
    const Term *operand = atom->kind == TERM_APPLY ? atom->a : atom;
    operand = term_is_extension(operand) ? operand->a : operand;
    return operand->marks & MARK_ZERO_TESTED;
}

static bool says_unequal(const Term *literal) {
    return literal->kind == TERM_NOT && term_applies(literal->a, IR_EQ);
}

static bool is_own(const Term *atom, Trust trust) {
    return !(trust & TRUST_AS_CALLER) &&
           atom->marks & (trust & TRUST_DERIVED ? MARK_OWN | MARK_DERIVED : MARK_OWN);
}

/* Whether a buffer is empty, say, which goes together with whether it has been allocated. */
static bool is_amount(const Term *atom) {
    return atom->kind == TERM_APPLY && !(atom->marks & (MARK_SEARCH | MARK_LOOP_TEST)) &&
           term_equals(atom->b, 0) && !(atom->a->traits & TERM_IS_POINTER) &&
           (atom->a->bits == 64 || !(atom->marks & MARK_OWN) || atom->a->kind == TERM_CHOICE);
}

static bool is_computed_zero(const Term *literal) {
    return is_amount(literal) && literal->a->bits == 64 &&
           (literal->a->kind == TERM_APPLY || literal->a->kind == TERM_LENGTH);
}

/* A callee's loop over the caller's data, up to an end mark. */
static bool seeks_end_mark(const Term *atom) {
    return atom->marks & MARK_LOOP_TEST && atom->marks & MARK_DEMANDED && term_applies(atom, IR_EQ) &&
           !(atom->a->traits & TERM_IS_POINTER) && atom->a->kind != TERM_INPUT;
}

static bool is_trusted_of_callee(Term *literal, Trust trust) {
    const Term *atom = term_atom(literal);
    if (atom->marks & MARK_ASSERTED || is_failure(atom) || trust & TRUST_DEMANDS)
        return true;
    if (seeks_end_mark(atom))
        return trust & TRUST_INTERNAL;
    if (says_unequal(literal) &&
        (trust & TRUST_UNEQUAL ||
         (atom->a->traits & TERM_IS_POINTER && term_equals(atom->b, 0) && !(trust & TRUST_NO_POINTER))))
        return true;
    if (atom->marks & (MARK_SEARCH | MARK_LOOP_TEST) ||
        (atom->traits & TERM_ON_COUNTER && !(atom->marks & MARK_DEMANDED)))
        return trust & TRUST_SEARCH;
    return trust & TRUST_INTERNAL && !(atom->marks & MARK_DEMANDED) &&
           !(atom->traits & (TERM_ON_INTERFACE | TERM_ON_STALE));
}

/* A way that a callee has been shown to have, perhaps with the outcome that it ends in. */
static bool is_scenario(const Term *atom) {
    if (atom->kind == TERM_AND)
        return (atom->a->kind == TERM_UNKNOWN && is_scenario(atom->a) &&
                term_atom(atom->b)->kind != TERM_AND) ||
               (atom->b->kind == TERM_UNKNOWN && is_scenario(atom->b) &&
                term_atom(atom->a)->kind != TERM_AND);
    return atom->kind == TERM_UNKNOWN && atom->op == UNKNOWN_SCENARIO;
}

static bool is_trusted(Term *literal, Trust trust) {
    const Term *atom = term_atom(literal);
    if (is_scenario(atom))
        return literal == atom && trust & (TRUST_INTERNAL | TRUST_LOSS);
    if (atom->traits & TERM_ON_LOSS && !(trust & TRUST_LOSS))
        return false;
    if (trust & TRUST_LOSS && !(trust & TRUST_DEMANDS) &&
        (is_computed_zero(literal) ||
         (atom->traits & TERM_ON_LOSS && (!is_own(atom, trust) || is_amount(atom)))))
        return false;
    if (literal->marks & MARK_GUESS)
        return is_own(atom, trust) && !(atom->marks & MARK_VAGUE) &&
               (atom->marks & MARK_TESTED || is_zero_tested(atom));
    if (atom->marks & MARK_VAGUE)
        return is_own(atom, trust | TRUST_DERIVED) || (atom->marks & MARK_ASSERTED && literal != atom);
    return is_own(atom, trust) || is_trusted_of_callee(literal, trust);
}

static bool is_implied(Support *support, Term *literal) {
    IrTruth known = path_knows(support->use->state.path, literal);
    if (known != IR_SOMETIMES ||
        !(literal->symbols & support->path_symbols || literal->traits & TERM_ON_COUNTER) ||
        literal->marks & MARK_VAGUE || literal->traits & TERM_ON_LOSS)
        return known == IR_ALWAYS;
    return support->implications++ < MAX_IMPLICATIONS &&
           evidence_refutes(support->flow, support->use, term_not(support->flow->terms, literal));
}

static Term *supported(Support *support, Term *literal) {
    Terms *terms = support->flow->terms;
    Term *atom = term_atom(literal);
    bool is_whole = atom->kind != TERM_AND || is_scenario(literal);
    if (term_is_constant(literal) || (is_whole && is_trusted(literal, support->trust)))
        return literal;
    Term *result = table_get(&support->done, (TableKey){.first = literal});
    if (result)
        return result;
    if (atom->kind != TERM_AND) {
        result = is_implied(support, literal) ? literal : terms->no;
    } else if (atom == literal) {
        result = supported(support, atom->a);
        result = result == terms->no ? result : term_and(terms, result, supported(support, atom->b));
    } else {
        result = supported(support, term_not(terms, atom->a));
        result = term_or(terms, result, supported(support, term_not(terms, atom->b)));
    }
    return table_put(&support->done, (TableKey){.first = literal}, result);
}

Term *evidence_trusted_part(Flow *flow, const Use *use, Term *condition, Trust trust) {
    Support support = {flow, use, trust, use->state.path->symbols, .done.arena = flow->arena};
    return supported(&support, condition);
}

/* What could not hold on a path cannot hold further along it. */
static bool was_refuted(const Flow *flow, const Use *use, const Term *condition, Trust trust) {
    const Path *path = table_get(&flow->claims, (TableKey){condition, use->guard, trust});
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
    table_put(&flow->claims, (TableKey){whole, use->guard, trust}, (void *)use->state.path);
    return (Evidence){0};
}
