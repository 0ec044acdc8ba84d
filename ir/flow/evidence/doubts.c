/* Where numbers that reach a goal are still no evidence, because the code probably knows more than the walk.
 */
#include "ir/flow/evidence/search.h"

enum { LARGE_NUMBER = UINT16_MAX, FAR_BEYOND = 256, MANY_CASES = 3 };

static bool is_at_least(const Term *larger, const Term *smaller) {
    Goal exceeds = {.op = IR_SGT, (Term *)smaller, (Term *)larger};
    return goal_decide(&exceeds) == IR_NEVER;
}

/* An object's size was chosen for the use that it gets: by an earlier pass over the data, or by the state of
 * the program. */
static bool is_sized_to_fit(const Attempt *attempt, const Term *choice, bool is_then) {
    const Term *gate = choice->a;
    const Term *size = is_then ? choice->b : choice->c;
    bool is_least_of_callee = choice == attempt->goal.right && is_then && term_applies(gate, IR_EQ) &&
                              term_is_constant(size) && size->site && site_is_inherited(size->site);
    if (is_least_of_callee)
        return true;
    bool is_free = !(gate->traits & TERM_DEPENDENCIES & ~(TERM_ON_INPUT | TERM_ON_UNKNOWN));
    return !is_free && !(gate->symbols & attempt->goal.left->symbols) &&
           !is_at_least(size, is_then ? choice->c : choice->b);
}

/* The smaller of two variables is large only if both are. */
static bool is_minimum(const Attempt *attempt, const Term *choice) {
    const Term *gate = choice->a;
    bool is_order = term_applies(gate, IR_SLT) || term_applies(gate, IR_ULT);
    bool is_own_clamp = choice->traits & TERM_HAS_CONSTANT && gate->marks & MARK_OWN;
    return is_order && gate->a == term_plain(choice->b) && gate->b == term_plain(choice->c) &&
           !is_own_clamp && !(choice->symbols & attempt->goal.right->symbols);
}

bool search_doubts_arm(const Search *search, const Attempt *attempt, const Term *choice, bool is_then) {
    if (!search->goal.is_limit_right ||
        path_knows(search->use->state.path, choice->a) == (is_then ? IR_ALWAYS : IR_NEVER))
        return false;
    return is_minimum(attempt, choice) ||
           (choice->symbols & attempt->goal.right->symbols && is_sized_to_fit(attempt, choice, is_then));
}

static bool has_variable_limit(const Flow *flow, const Term *counter) {
    for (const CounterBound *bound = table_get(&flow->counter_bounds, (TableKey){.first = counter}); bound;
         bound = bound->older)
        if (bound->condition->traits & (TERM_ON_ENTRY | TERM_ON_STALE | TERM_ON_UNKNOWN))
            return true;
    return false;
}

static bool is_off_by_one(const Goal *goal, int64_t element) {
    int64_t excess;
    return linear_distance(goal->left, goal->right, &excess) && excess <= element;
}

/* Where only its data ends a loop, nothing says how far it gets. Where a stored length does, that length fits
 * the object, unless it names a bad value or another exit is off by one. */
static bool runs_too_far(const Search *search, const Attempt *attempt) {
    Linear end = search->goal.is_limit_right ? linear_of(search->goal.left) : (Linear){0};
    for (unsigned n = 0; n < end.count; n++) {
        const Term *counter = end.parts[n].atom;
        if (counter->kind != TERM_UNKNOWN)
            continue;
        bool is_bounded_elsewhere = counter->marks & MARK_SEARCH || !attempt->namings;
        if (counter->marks & MARK_GUESS ||
            (is_bounded_elsewhere && has_variable_limit(search->flow, counter) &&
             !is_off_by_one(&attempt->goal, end.parts[n].factor)))
            return true;
    }
    return false;
}

/* The first iterations are walked one by one, but the code does not say that a loop ends after them. It only
 * matters whether a count can stay at zero, or can leave it. */
static bool is_early_total(const Search *search, const Attempt *attempt) {
    const Goal *goal = &search->goal;
    return attempt->ends_loop && !attempt->namings && ir_compares_integers(goal->op) &&
           !term_equals(goal->right, 0);
}

static bool is_first_bad_value(const Goal *goal) {
    int64_t distance;
    return goal->op == IR_EQ ||
           (linear_distance(goal->left, goal->right, &distance) && distance <= (int64_t)sizeof(int64_t));
}

/* A guard that admits far more than the object holds is there for something else: overflow, or a sentinel. */
static bool is_guard_of_other(const Search *search, const Attempt *attempt) {
    const Goal *goal = &attempt->goal;
    int64_t end = goal->left->range.signed_min;
    return search->goal.is_limit_right && attempt->namings & NAMED_BY_GUARD && end >= LARGE_NUMBER &&
           end / FAR_BEYOND > goal->right->range.signed_min;
}

/* Counts a callee's comparisons of the program's state with the codes that it knows. */
static unsigned count_cases(Term *condition, uint32_t visit) {
    if (!condition || condition->visit == visit)
        return 0;
    condition->visit = visit;
    if (condition->kind == TERM_AND || condition->kind == TERM_NOT)
        return count_cases(condition->a, visit) + count_cases(condition->b, visit);
    return term_applies(condition, IR_EQ) && term_is_constant(condition->b) && condition->b->value != 0 &&
           !(condition->marks & (MARK_OWN | MARK_LOOP_TEST)) &&
           condition->traits & (TERM_ON_ENTRY | TERM_ON_STALE | TERM_ON_UNKNOWN);
}

/* A program stores only the codes that its switches have a case for. */
static bool needs_unknown_code(const Search *search, const Attempt *attempt) {
    return attempt->cause && site_is_inherited(attempt->cause) &&
           count_cases(attempt->gates, terms_new_visit(search->flow->terms)) >= MANY_CASES;
}

bool search_doubts(const Search *search, const Attempt *attempt) {
    bool is_blurred = attempt->replacements > 0 && attempt->goal.left->traits & TERM_ON_LOSS;
    return is_blurred || runs_too_far(search, attempt) || is_early_total(search, attempt) ||
           needs_unknown_code(search, attempt) || is_guard_of_other(search, attempt) ||
           (attempt->test && !is_first_bad_value(&attempt->goal));
}
