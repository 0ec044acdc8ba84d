/* Which conditions evidence may assume. Any other counts as false, unless the path implies it. */
#include "ir/flow/evidence/evidence.h"

enum { MAX_IMPLICATIONS = 4, MAX_FAILURE_WEIGHT = 2000 };

typedef struct {
    Flow *flow;
    const Use *use;
    Trust trust;
    uint64_t path_symbols;
    unsigned implications;
    Table done;
} Support;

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

/* Looks among the parts that give the condition its value. */
static const Site *find_failure(Solver *solver, Term *condition) {
    bool holds = solver_value(solver, condition);
    if (!(condition->traits & TERM_ON_FAILURE) ||
        (condition->kind != TERM_NOT && condition->kind != TERM_AND))
        return holds && is_failure(condition) ? condition->site : NULL;
    if (condition->kind == TERM_NOT)
        return find_failure(solver, condition->a);
    if (!holds)
        return find_failure(solver, solver_value(solver, condition->a) ? condition->b : condition->a);
    const Site *first = find_failure(solver, condition->a);
    return first ? first : find_failure(solver, condition->b);
}

const Site *evidence_failure(Flow *flow, const Evidence *evidence) {
    Term *condition = path_simplify(flow->terms, evidence->use->state.path, evidence->condition);
    return evidence_needs_failure(condition) ? find_failure(flow->solver, condition) : NULL;
}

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

/* A pointer, or a size that has been computed and perhaps rounded up; not a flag. */
static bool is_seldom_zero(const Term *value, Trust trust) {
    if (value->traits & TERM_IS_POINTER)
        return !(trust & TRUST_NO_POINTER);
    const Term *size = term_applies(value, IR_AND) ? value->a : value;
    return trust & TRUST_LOSS &&
           (term_applies(size, IR_MUL) || (term_applies(size, IR_ADD) && size->b->range.signed_max > 0));
}

/* A callee's test may also end up within an assertion of its result, which says nothing for either outcome.
 */
static bool is_only_asserted(const Term *atom) {
    return (atom->marks & (MARK_ASSERTED | MARK_DEMANDED)) == MARK_ASSERTED;
}

static bool is_trusted_of_callee(Term *literal, Trust trust) {
    const Term *atom = term_atom(literal);
    if (is_only_asserted(atom) || is_failure(atom) || trust & TRUST_DEMANDS)
        return true;
    if (seeks_end_mark(atom))
        return trust & TRUST_INTERNAL;
    if (says_unequal(literal) &&
        (trust & TRUST_UNEQUAL || (term_equals(atom->b, 0) && is_seldom_zero(atom->a, trust))))
        return true;
    if (atom->marks & (MARK_SEARCH | MARK_LOOP_TEST) ||
        (atom->traits & TERM_ON_COUNTER && !(atom->marks & MARK_DEMANDED)))
        return trust & TRUST_SEARCH;
    return trust & TRUST_INTERNAL && !(atom->marks & MARK_DEMANDED) &&
           !(atom->traits & (TERM_ON_INTERFACE | TERM_ON_STALE));
}

static bool is_scenario_symbol(const Term *term) {
    return term->kind == TERM_UNKNOWN && term->op == UNKNOWN_SCENARIO;
}

/* A way that a callee has been shown to have, perhaps with the outcome that it ends in. */
static bool is_scenario(const Term *atom) {
    if (atom->kind != TERM_AND)
        return is_scenario_symbol(atom);
    return is_scenario_symbol(atom->a) ? term_atom(atom->b)->kind != TERM_AND
                                       : is_scenario_symbol(atom->b) && term_atom(atom->a)->kind != TERM_AND;
}

/* Even where lost values are trusted, a test of one may be how the code knows what it holds. */
static bool is_blurred(const Term *literal, const Term *atom, Trust trust) {
    if (!(trust & TRUST_LOSS))
        return atom->traits & TERM_ON_LOSS;
    if (trust & TRUST_DEMANDS)
        return false;
    return is_computed_zero(literal) ||
           (atom->traits & TERM_ON_LOSS && (!is_own(atom, trust) || is_amount(atom)));
}

/* A flag that a callee reads from a global, or from a structure that its caller is not about. */
static bool is_mode_of_callee(const Term *atom) {
    const Term *flag = term_applies(atom, IR_EQ) && term_equals(atom->b, 0) ? term_probable(atom->a) : NULL;
    return (atom->marks & (MARK_DEMANDED | MARK_OWN | MARK_SEARCH)) == MARK_DEMANDED && flag &&
           flag->kind == TERM_ENTRY && term_base(flag->a)->kind != TERM_INPUT;
}

static bool is_trusted(Term *literal, Trust trust) {
    const Term *atom = term_atom(literal);
    if (is_scenario(atom))
        return literal == atom && trust & (TRUST_INTERNAL | TRUST_LOSS);
    if (is_blurred(literal, atom, trust) || (trust & TRUST_NO_MODE && is_mode_of_callee(atom)))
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
