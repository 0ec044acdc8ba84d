/* Where numbers that reach a goal are still no evidence, because the code probably knows more than the walk.
 */
#include "ir/flow/evidence/search.h"

enum { LARGE_NUMBER = UINT16_MAX, FAR_INDEX = 12, FAR_LENGTH = 256, MANY_CASES = 3 };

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

/* A table of the program's own has a last row that says so, and the loop's limit is only a safeguard; but not
 * a limit that counts the table's bytes. */
static bool ends_at_mark(const Search *search, const Attempt *attempt, LinearPart counter) {
    Term *table = search->use->pointer;
    table = term_base(table->kind == TERM_CHOICE ? table->b : table);
    bool counts_bytes =
        attempt->goal.left->range.signed_min / counter.factor + 1 >= attempt->goal.right->range.signed_min;
    return counter.atom->marks & MARK_SEARCH && search->use->flags & USE_READS &&
           table->kind == TERM_OBJECT && table->op == OBJECT_GLOBAL && !counts_bytes;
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
            (((is_bounded_elsewhere && has_variable_limit(search->flow, counter)) ||
              ends_at_mark(search, attempt, end.parts[n])) &&
             !is_off_by_one(&attempt->goal, end.parts[n].factor)))
            return true;
    }
    return false;
}

/* A search that is walked in full has found nothing, and has left its index at the table's length. */
static bool ends_search(const Search *search, const Attempt *attempt) {
    const Term *end = search->goal.left;
    return search->goal.is_limit_right && !(end->traits & TERM_DEPENDENCIES & TERM_ON_COUNTER) &&
           term_is_constant(search->goal.right) && !search->use->site->callee &&
           end->range.signed_max == attempt->goal.left->range.signed_max &&
           attempt->goal.left->range.signed_max < 2 * term_signed(search->goal.right);
}

/* The first iterations are walked one by one, but the code does not say that a loop ends after them. It only
 * matters whether a count can stay at zero, or can leave it. */
static bool is_early_total(const Search *search, const Attempt *attempt) {
    const Goal *goal = &search->goal;
    return attempt->ends_loop && !attempt->namings && ir_compares_integers(goal->op) &&
           !term_equals(goal->right, 0) && !ends_search(search, attempt);
}

/* A guard that admits far more than the object holds is there for something else: overflow, or a sentinel. */
static bool is_guard_of_other(const Search *search, const Attempt *attempt) {
    if ((!search->goal.is_limit_right && search->use->kind != USE_CONVERT) ||
        !(attempt->namings & NAMED_BY_GUARD))
        return false;
    int64_t end = attempt->goal.left->range.signed_min;
    int64_t limit = attempt->goal.right->range.signed_min;
    bool is_index = search->goal.is_limit_right && term_is_constant(search->use->size) &&
                    term_is_constant(search->goal.right) && !(search->goal.left->traits & TERM_ON_COUNTER);
    return is_index ? end / FAR_INDEX > limit : end >= LARGE_NUMBER && end / FAR_LENGTH > limit;
}

/* Input can be empty, but not once the code has found something in it. */
static bool has_looked_at_input(const Search *search, const Attempt *attempt) {
    if (attempt->namings != NAMED_AS_END || !term_equals(search->goal.left, 0))
        return false;
    for (const Path *path = search->use->state.path; path->id > attempt->since; path = path->parent)
        if (!path->is_merged && !(path->literal->symbols & attempt->pins->symbols) &&
            path->literal->traits & (TERM_ON_UNKNOWN | TERM_ON_LIBRARY) &&
            !(path->literal->traits & TERM_ON_FAILURE))
            return true;
    return false;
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

/* A test that does not guard the use says only where the good values end, and nothing of a callee's tables.
 */
static bool is_beyond_test(const Search *search, const Attempt *attempt) {
    return attempt->test && search->goal.op != IR_EQ &&
           (site_is_inherited(search->use->site) || !is_off_by_one(&attempt->goal, sizeof(int64_t)));
}

static bool is_blurred(const Attempt *attempt) {
    return attempt->replacements > 0 && attempt->goal.left->traits & TERM_ON_LOSS;
}

bool search_doubts(const Search *search, const Attempt *attempt) {
    return is_blurred(attempt) || is_beyond_test(search, attempt) || is_early_total(search, attempt) ||
           is_guard_of_other(search, attempt) || runs_too_far(search, attempt) ||
           has_looked_at_input(search, attempt) || needs_unknown_code(search, attempt);
}
