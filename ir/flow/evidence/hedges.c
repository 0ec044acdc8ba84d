/* Signs that the code knows something that the walk does not, which rules a feasible path out. */
#include "ir/flow/evidence/evidence.h"

enum { MAX_CLOUDING_WEIGHT = 40, MAX_PAIRS_COUNTED = 2000, MAX_GUESSES = 1, MAX_TESTS = 3 };

bool evidence_is_clouded(const Use *use, uint32_t since) {
    for (const Path *path = use->state.path; path->id > since; path = path->parent)
        if (path->literal->traits & TERM_ON_LOSS &&
            (!path->is_merged || path->literal->weight <= MAX_CLOUDING_WEIGHT))
            return true;
    return false;
}

bool evidence_has_other_guards(const Use *use, uint32_t since, const Term *condition, int allowed) {
    for (const Path *path = use->state.path; path->id > since && allowed >= 0; path = path->parent)
        allowed -= !path->is_merged && !(path->literal->symbols & condition->symbols) &&
                   path->literal->traits & (TERM_ON_INTERFACE | TERM_ON_STALE) &&
                   !(term_atom(path->literal)->marks & MARK_ASSERTED);
    return allowed < 0;
}

/* Of how many values in memory a run must be granted a test's outcome, at the least. */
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

bool evidence_needs_coincidence(const Use *use, const Term *condition) {
    unsigned fuel = MAX_PAIRS_COUNTED;
    return count_guesses(use->state.path, condition, true, &fuel) > MAX_GUESSES;
}

static unsigned count_tests(Term *condition, uint32_t visit) {
    if (condition->visit == visit || term_is_constant(condition))
        return 0;
    condition->visit = visit;
    if (condition->kind == TERM_NOT || condition->kind == TERM_AND)
        return count_tests(condition->a, visit) + (condition->b ? count_tests(condition->b, visit) : 0);
    return !(condition->traits & (TERM_ON_COUNTER | TERM_ON_FAILURE)) && !(condition->marks & MARK_SEARCH);
}

bool evidence_is_intricate(Flow *flow, const Use *use, Term *condition) {
    condition = path_simplify(flow->terms, use->state.path, condition);
    return count_tests(condition, terms_new_visit(flow->terms)) > MAX_TESTS;
}
