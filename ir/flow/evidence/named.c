/* The values that code names for a number: the boundaries of its comparisons, and the ends of a mask, a
 * remainder or a contract. */
#include "ir/facts/source.h"
#include "ir/flow/evidence/search.h"

enum { MAX_LITERALS = 96, MAX_SEARCHED = 64, TYPICAL_SIZE = 64, LONGEST_ARGUMENT = 4096 };

/* A search through the conditions that guard a use. */
typedef struct {
    Search *search;
    const Attempt *attempt;
    Term *part;
    unsigned literals;
} Guards;

static bool is_counter(const Term *part) {
    return part->kind == TERM_UNKNOWN && part->traits & TERM_ON_COUNTER;
}

static bool is_made_by_loop(const Term *part) {
    return is_counter(part) || (part->kind == TERM_UNKNOWN && !part->site);
}

/* A loop's test bounds what the loop counts, but says nothing of the limit that it counts to. */
static bool speaks_of(const Term *comparison, const Term *part) {
    return is_made_by_loop(part) ||
           !(comparison->marks & (MARK_LOOP_TEST | MARK_ASSERTED) || comparison->traits & TERM_ON_COUNTER);
}

/* The last value of `part` for which the literal holds. */
static Term *boundary(const Search *search, Term *literal, Term *part) {
    const Term *comparison = term_atom(literal);
    bool is_stale = part->kind == TERM_STALE;
    bool is_negated = comparison != literal;
    if (comparison->kind != TERM_APPLY || (comparison->op == IR_EQ && is_negated) ||
        (is_stale && !(comparison->traits & TERM_ON_STALE)))
        return NULL;
    Linear difference = linear_difference(comparison->a, comparison->b);
    difference.constant += comparison->op != IR_EQ && !is_negated;
    bool wraps = comparison->op == IR_SLT && part->bits == 32 && ABS(difference.constant) > INT32_MAX;
    Term *atom = is_stale ? part->a : part;
    bool is_rounded = search->goal.op == IR_EQ &&
                      ABS(linear_factor(&difference, atom)) > ABS(difference.constant) &&
                      difference.constant != 0;
    return wraps || is_rounded ? NULL : linear_solve(search->flow->terms, &difference, atom, is_negated);
}

/* A loop gets as far as its limit. But that one number is at most another does not bring it up to what the
 * other can be. */
static bool is_attained(const Goal *goal, const Term *part, const Term *value) {
    if (is_made_by_loop(part) || !(value->symbols & ~goal_symbols(goal)))
        return true;
    return goal->op == IR_EQ && !(value->traits & TERM_ON_LIBRARY);
}

static bool try_condition(Guards *guards, Term *condition) {
    Term *part = guards->part;
    if (!(condition->symbols & part->symbols) || ++guards->literals > MAX_LITERALS)
        return false;
    if (condition->kind == TERM_AND)
        return try_condition(guards, condition->a) || try_condition(guards, condition->b);
    if (!speaks_of(term_atom(condition), part))
        return false;
    Term *value = boundary(guards->search, condition, part);
    return value && is_attained(&guards->attempt->goal, part, value) &&
           search_try(guards->search, guards->attempt, part, value, NAMED_BY_GUARD);
}

static bool try_guards(Search *search, const Attempt *attempt, Term *part) {
    Guards guards = {search, attempt, part, 0};
    /* A callee's guard is for all of its callers, and says nothing of what this one passes. */
    if (try_condition(&guards, attempt->gates) ||
        (is_made_by_loop(part) && try_condition(&guards, search->use->guard)))
        return true;
    unsigned searched = 0;
    for (const Path *path = search->use->state.path;
         path->symbols & part->symbols && searched++ < MAX_SEARCHED; path = path->parent)
        if (try_condition(&guards, path->literal))
            return true;
    const CounterBound *bound =
        is_counter(part) ? table_get(&search->flow->counter_bounds, (TableKey){.first = part}) : NULL;
    for (; bound; bound = bound->older)
        if (try_condition(&guards, bound->condition))
            return true;
    return false;
}

/* The largest value of a mask, a remainder or a contract. */
static Term *upper_end(Terms *terms, const Term *part) {
    if (part->kind == TERM_LENGTH)
        return term_number(terms, LONGEST_ARGUMENT);
    if (term_applies(part, IR_SREM) || term_applies(part, IR_UREM))
        return term_apply(terms, IR_SUB, part->b, term_constant(terms, part->bits, 1));
    bool is_mask = term_applies(part, IR_AND) && term_is_constant(part->b) && term_signed(part->b) > 0;
    return is_mask || part->kind == TERM_UNKNOWN ? part->b : NULL;
}

/* Whether the second iteration is evidence. A loop that goes on has a limit that says there is more room. */
static bool can_stop_at_once(const Search *search, const Term *part) {
    return is_counter(part) && !(part->marks & MARK_GUESS) && !search->goal.is_limit_right;
}

static bool try_ends(Search *search, const Attempt *attempt, Term *part) {
    Terms *terms = search->flow->terms;
    Term *zero = term_constant(terms, part->bits, 0);
    if (!(part->marks & MARK_BOUNDED))
        return can_stop_at_once(search, part) && search_try(search, attempt, part, zero, NAMED_NOWHERE);
    Term *most = upper_end(terms, part);
    Term *least = part->kind == TERM_UNKNOWN ? part->a : zero;
    return most && (search_try(search, attempt, part, most, NAMED_AS_END) ||
                    search_try(search, attempt, part, least, NAMED_AS_END));
}

/* In a loop's first iteration, a variable is a constant too. */
static bool has_literal(const IrFunc *func, const Test *test) {
    if (ir_value(func, test->site->value)->op == IR_SWITCH)
        return true;
    for (uint32_t n = 0; n < 2; n++) {
        IrValueId operand = ir_skip_conversions(func, ir_operand(func, test->site->value, n));
        if (ir_value(func, operand)->op == IR_CONSTANT)
            return true;
    }
    return false;
}

static bool compares_sides(const Test *test, const Goal *goal) {
    return (test->left->symbols & goal->left->symbols && test->right->symbols & goal->right->symbols) ||
           (test->left->symbols & goal->right->symbols && test->right->symbols & goal->left->symbols);
}

static bool tests_sign(const Test *test) {
    return term_equals(test->right, 0) && (test->op == IR_SLT || test->op == IR_SGE);
}

/* Whether the test is about the goal's limit. One of two variables may be about the growth of a buffer. */
static bool is_about_goal(const Search *search, const Attempt *attempt, const Test *test) {
    const Flow *flow = search->flow;
    const Goal *goal = &attempt->goal;
    if (goal->op == IR_EQ ? tests_sign(test) : ir_value(flow->func, test->site->value)->op == IR_SWITCH)
        return false;
    if (term_is_constant(test->right))
        return has_literal(flow->func, test);
    return compares_sides(test, goal) && !(attempt->gates->symbols & goal->right->symbols);
}

/* Tries the values on both sides of the test. */
static bool try_test(Search *search, const Attempt *attempt, Term *part, const Test *test) {
    Terms *terms = search->flow->terms;
    if (!is_about_goal(search, attempt, test) ||
        path_knows(search->use->state.path, term_compare(terms, test->op, test->left, test->right)) !=
            IR_SOMETIMES)
        return false;
    Attempt next = *attempt;
    next.test = test;
    next.cause = test->site;

    Linear difference = linear_difference(test->left, test->right);
    if (search_try(search, &next, part, linear_solve(terms, &difference, part, false), NAMED_BY_TEST))
        return true;
    if (test->op == IR_EQ || test->op == IR_NE)
        return false;
    bool is_below = test->op == IR_SLT || test->op == IR_ULT || test->op == IR_SGE || test->op == IR_UGE;
    difference.constant += is_below ? 1 : -1;
    return search_try(search, &next, part, linear_solve(terms, &difference, part, false), NAMED_BY_TEST);
}

static bool try_tests(Search *search, const Attempt *attempt, Term *part) {
    if (attempt->replacements > 0 || !ir_compares_integers(attempt->goal.op) ||
        part->traits & TERM_ON_COUNTER)
        return false;
    uint32_t end = search->use->test_count;
    for (uint32_t n = end; n-- > start_of_last(MAX_SEARCHED, end);) {
        const Test *test = &search->flow->tests.items[n];
        if ((test->left->symbols | test->right->symbols) & part->symbols &&
            try_test(search, attempt, part, test))
            return true;
    }
    return false;
}

static bool try_size(Search *search, const Attempt *attempt, Term *part, uint64_t size) {
    return search_try(search, attempt, part, term_constant(search->flow->terms, part->bits, size),
                      NAMED_AS_SIZE);
}

/* Whether the limit is a sum of lengths that the access has used up. */
static bool has_no_room(const Linear *end, const Linear *limit) {
    for (unsigned n = 0; n < limit->count; n++)
        if (limit->parts[n].atom->kind != TERM_LENGTH ||
            linear_factor(end, limit->parts[n].atom) != limit->parts[n].factor)
            return false;
    return limit->count > 0 && !limit->is_too_complex && end->constant == limit->constant;
}

/* What sizes an object and also an access to it is meant to be any size at all. The lengths of two strings
 * have nothing to do with each other. */
static bool try_sizes(Search *search, const Attempt *attempt, Term *part) {
    if (attempt->goal.op != IR_SGT || !attempt->goal.right->symbols)
        return false;
    if (part->kind != TERM_LENGTH &&
        !(part->symbols & attempt->goal.left->symbols & attempt->goal.right->symbols))
        return false;
    Linear end = linear_of(attempt->goal.left);
    Linear limit = linear_of(attempt->goal.right);
    int64_t needed = linear_factor(&end, part);
    int64_t given = linear_factor(&limit, part);
    if (given > 0 && needed > given)
        return try_size(search, attempt, part, TYPICAL_SIZE);
    if (part->kind != TERM_LENGTH || !search->goal.is_limit_right)
        return false;
    bool is_left_out = given == 0 && needed > 0 && has_no_room(&end, &limit);
    return (is_left_out || (needed == 0 && attempt->namings == NAMED_AS_SIZE)) &&
           try_size(search, attempt, part, 1);
}

/* It is one of the table's entries, whatever else a test would admit. */
static bool is_from_table(const Term *part) {
    const Term *base = part->kind == TERM_ENTRY ? term_base(part->a) : NULL;
    return term_is(base, TERM_OBJECT) && object_is_constant(base->object);
}

bool search_try_named(Search *search, const Attempt *attempt, Term *part) {
    if (search->goal.is_limit_right && is_from_table(part))
        return false;
    if (search->goal.is_limit_right && !(part->symbols & attempt->goal.left->symbols))
        return attempt->namings & NAMED_AS_SIZE && try_sizes(search, attempt, part);
    return try_guards(search, attempt, part) || try_ends(search, attempt, part) ||
           try_tests(search, attempt, part) || try_sizes(search, attempt, part);
}
