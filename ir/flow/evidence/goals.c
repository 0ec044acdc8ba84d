/* Evidence about numbers. A value that nothing constrains is no evidence, however bad it could be; so the
 * search replaces the parts of a goal by values that the code itself names, until the goal cannot be avoided.
 * Those are the arms of a choice, the ends of a mask, a remainder or a contract, and the boundaries of the
 * code's comparisons. */
#include "ir/flow/evidence/evidence.h"
#include "ir/flow/terms/linear.h"

enum {
    MAX_REPLACEMENTS = 3,
    MAX_TRIES = 60,
    MAX_CONFIRMATIONS = 3,
    MAX_PARTS = 8,
    MAX_PART_DEPTH = 8,
    MAX_LITERALS = 24,
    MAX_SEARCHED = 64,
    TYPICAL_SIZE = 64,
};

typedef struct {
    Flow *flow;
    const Use *use;
    Goal original;
    unsigned tries, confirmations;
    Evidence evidence;
} Search;

/* How far a search has come. */
typedef struct {
    Goal goal;
    Term *gates, *pins; /* The conditions of the arms that were taken, and the values that were put in. */
    const Site *cause;
    unsigned replacements;
    uint32_t since;   /* The age of the oldest part that was replaced. */
    const Test *test; /* One that does not guard the use counts only if it names the first bad value. */
} Attempt;

static bool pursue(Search *search, const Attempt *attempt);

static IrSignedBits compute(IrOp op, int64_t left, int64_t right) {
    switch (op) {
    case IR_ADD: return (IrSignedBits)left + right;
    case IR_SUB: return (IrSignedBits)left - right;
    case IR_MUL: return (IrSignedBits)left * right;
    default: return right == -1 ? -(IrSignedBits)left : 0;
    }
}

static IrTruth overflows(const Goal *goal) {
    const IrRange *left = &goal->left->range;
    const IrRange *right = &goal->right->range;
    if ((goal->op == IR_SDIV || goal->op == IR_SREM) && !ir_range_is_constant(right))
        return goal->right->kind == TERM_CHOICE && goal->left->traits & TERM_HAS_CONSTANT ? IR_SOMETIMES
                                                                                          : IR_NEVER;
    IrSignedBits most = (IrSignedBits)(ir_word_mask(goal->left->bits) >> 1);
    unsigned above = 0;
    unsigned below = 0;
    for (unsigned corner = 0; corner < 4; corner++) {
        IrSignedBits result = compute(goal->op, corner & 1 ? left->signed_max : left->signed_min,
                                      corner & 2 ? right->signed_max : right->signed_min);
        above += result > most;
        below += result < -most - 1;
    }
    if (above == 4 || below == 4)
        return IR_ALWAYS;
    return above + below > 0 ? IR_SOMETIMES : IR_NEVER;
}

static IrTruth decide(const Goal *goal) {
    if (!ir_compares_integers(goal->op))
        return overflows(goal);
    IrTruth truth = ir_range_compare(goal->op, &goal->left->range, &goal->right->range);
    if (truth != IR_SOMETIMES || (goal->left->traits | goal->right->traits) & TERM_ON_STALE)
        return truth;
    IrOp swapped = ir_comparison_swapped(goal->op);
    return linear_decide(
        &(Term){.kind = TERM_APPLY, .op = swapped, .bits = 1, .a = goal->right, .b = goal->left});
}

static bool is_exact(const Goal *goal) {
    int64_t distance;
    return goal->op == IR_EQ ||
           (ir_compares_integers(goal->op) && linear_distance(goal->left, goal->right, &distance) &&
            distance <= (int64_t)sizeof(int64_t));
}

static Term *substitute(Terms *terms, Term *term, const Term *from, Term *to, unsigned depth) {
    if (term == from)
        return to;
    if (!term || !(term->symbols & from->symbols) || depth == 0)
        return term;
    if (term->kind == TERM_CHOICE && term->a == from)
        return substitute(terms, to == terms->yes ? term->b : term->c, from, to, depth);
    if (term->kind != TERM_APPLY)
        return term;
    Term *left = substitute(terms, term->a, from, to, depth - 1);
    Term *right = substitute(terms, term->b, from, to, depth - 1);
    return left == term->a && right == term->b ? term : term_rebuild(terms, term, left, right, NULL);
}

static Attempt replace(const Search *search, const Attempt *attempt, const Term *from, Term *to) {
    Attempt next = *attempt;
    next.since = MIN(attempt->since, from->id);
    next.goal.left = substitute(search->flow->terms, attempt->goal.left, from, to, MAX_PART_DEPTH);
    next.goal.right = substitute(search->flow->terms, attempt->goal.right, from, to, MAX_PART_DEPTH);
    return next;
}

static bool try_arms(Search *search, const Attempt *attempt, Term *choice) {
    Terms *terms = search->flow->terms;
    for (unsigned arm = 0; arm < 2; arm++) {
        Term *gate = arm == 0 ? choice->a : term_not(terms, choice->a);
        Term *value = arm == 0 ? choice->b : choice->c;
        bool is_least_size = search->original.is_limit_right && choice == attempt->goal.right &&
                             term_is_constant(value) && value->site && site_is_inherited(value->site) &&
                             term_applies(gate, IR_EQ);
        if (is_least_size || path_knows(search->use->state.path, gate) == IR_NEVER)
            continue;
        Attempt next = replace(search, attempt, choice->a, arm == 0 ? terms->yes : terms->no);
        next.gates = term_and(terms, attempt->gates, gate);
        next.cause = term_is_constant(value) && value->site ? value->site : attempt->cause;
        if (next.gates != terms->no && pursue(search, &next))
            return true;
    }
    return false;
}

static bool contradicts(Terms *terms, Term *literal, const Term *part, Term *value) {
    Term *comparison = term_atom(literal);
    if (comparison->kind != TERM_APPLY || !(comparison->symbols & part->symbols))
        return false;
    IrTruth truth = linear_decide(substitute(terms, comparison, part, term_plain(value), MAX_PART_DEPTH));
    return truth == (comparison == literal ? IR_NEVER : IR_ALWAYS);
}

/* Most values that would be bad are plainly excluded by a nearby test, which a solver is slow to see. */
static bool is_ruled_out(const Search *search, const Term *part, Term *value) {
    if (term_applies(part, IR_AND))
        return false;
    unsigned searched = 0;
    for (const Path *path = search->use->state.path;
         path->symbols & part->symbols && searched++ < MAX_LITERALS; path = path->parent)
        if (contradicts(search->flow->terms, path->literal, part, value))
            return true;
    return false;
}

static bool try_value(Search *search, const Attempt *attempt, Term *part, Term *value) {
    Terms *terms = search->flow->terms;
    if (!value || value == part)
        return false;
    Term *pin = term_compare(terms, IR_EQ, part, value);
    if (pin == terms->no || is_ruled_out(search, part, value))
        return false;
    Attempt next = replace(search, attempt, part, term_plain(value));
    /* A mask that admits a bad value admits it also where its largest one is ruled out. */
    bool is_range = term_applies(part, IR_AND) && search->original.op == IR_SGT && term_is_constant(value);
    next.pins = is_range ? attempt->pins : term_and(terms, attempt->pins, pin);
    next.cause = part->kind == TERM_UNKNOWN && part->marks & MARK_BOUNDED ? part->site : attempt->cause;
    next.replacements++;
    return pursue(search, &next);
}

static bool try_ends(Search *search, const Attempt *attempt, Term *part) {
    Terms *terms = search->flow->terms;
    Term *zero = term_constant(terms, part->bits, 0);
    if (part->kind == TERM_UNKNOWN && part->marks & MARK_BOUNDED)
        return try_value(search, attempt, part, part->b) || try_value(search, attempt, part, part->a);
    if (part->kind == TERM_UNKNOWN && part->traits & TERM_ON_COUNTER)
        return !(part->marks & MARK_GUESS) && try_value(search, attempt, part, zero);
    if (!(part->marks & MARK_BOUNDED))
        return false;
    if (term_applies(part, IR_AND) && term_is_constant(part->b) && term_signed(part->b) > 0)
        return try_value(search, attempt, part, part->b) || try_value(search, attempt, part, zero);
    if (!term_applies(part, IR_SREM) && !term_applies(part, IR_UREM))
        return false;
    return try_value(search, attempt, part,
                     term_apply(terms, IR_SUB, part->b, term_constant(terms, part->bits, 1))) ||
           try_value(search, attempt, part, zero);
}

/* The last value of `part` for which the literal holds. */
static Term *boundary(Terms *terms, Term *literal, Term *part) {
    const Term *comparison = term_atom(literal);
    bool is_stale = part->kind == TERM_STALE, is_negated = comparison != literal;
    if (comparison->kind != TERM_APPLY || (comparison->op == IR_EQ && is_negated) ||
        (is_stale && !(comparison->traits & TERM_ON_STALE)))
        return NULL;
    Linear difference = linear_difference(comparison->a, comparison->b);
    difference.constant += comparison->op != IR_EQ && !is_negated;
    return linear_solve(terms, &difference, is_stale ? part->a : part, is_negated);
}

/* A loop's test bounds what the loop counts, but says nothing of the limit that it counts to. */
static bool speaks_of(Term *literal, const Term *part) {
    if (!(literal->symbols & part->symbols))
        return false;
    bool is_made_by_loop = part->kind == TERM_UNKNOWN && (part->traits & TERM_ON_COUNTER || !part->site);
    const Term *atom = term_atom(literal);
    return is_made_by_loop ||
           !(atom->marks & (MARK_LOOP_TEST | MARK_ASSERTED) || atom->traits & TERM_ON_COUNTER);
}

static bool try_literals(Search *search, const Attempt *attempt, Term *part, Term *condition,
                         unsigned *count) {
    if (!(condition->symbols & part->symbols) || ++*count > 4 * MAX_LITERALS)
        return false;
    if (condition->kind == TERM_AND)
        return try_literals(search, attempt, part, condition->a, count) ||
               try_literals(search, attempt, part, condition->b, count);
    return speaks_of(condition, part) &&
           try_value(search, attempt, part, boundary(search->flow->terms, condition, part));
}

static bool try_guards(Search *search, const Attempt *attempt, Term *part) {
    const Flow *flow = search->flow;
    unsigned count = 0;
    unsigned searched = 0;
    if (try_literals(search, attempt, part, attempt->gates, &count) ||
        try_literals(search, attempt, part, search->use->guard, &count))
        return true;
    for (const Path *path = search->use->state.path;
         path->symbols & part->symbols && searched++ < MAX_SEARCHED; path = path->parent)
        if (try_literals(search, attempt, part, path->literal, &count))
            return true;
    const CounterBound *bound =
        part->traits & TERM_ON_COUNTER ? table_get(&flow->counter_bounds, (TableKey){.first = part}) : NULL;
    for (; bound; bound = bound->older)
        if (try_literals(search, attempt, part, bound->condition, &count))
            return true;
    return false;
}

static bool try_test(Search *search, const Attempt *attempt, Term *part, const Test *test) {
    Terms *terms = search->flow->terms;
    Term *outcome = term_compare(terms, test->op, test->left, test->right);
    const Goal *goal = &attempt->goal;
    bool is_of_limit =
        term_is_constant(test->right) ||
        (test->left->symbols & goal->left->symbols && test->right->symbols & goal->right->symbols) ||
        (test->left->symbols & goal->right->symbols && test->right->symbols & goal->left->symbols);
    bool is_case = ir_value(search->flow->func, test->site->value)->op == IR_SWITCH;
    if (!is_of_limit || (is_case && goal->op != IR_EQ) ||
        path_knows(search->use->state.path, outcome) != IR_SOMETIMES)
        return false;
    Attempt next = *attempt;
    next.test = test;
    next.cause = test->site;

    Linear difference = linear_difference(test->left, test->right);
    if (try_value(search, &next, part, linear_solve(terms, &difference, part, false)))
        return true;
    if (test->op == IR_EQ || test->op == IR_NE)
        return false;
    bool is_below = test->op == IR_SLT || test->op == IR_ULT || test->op == IR_SGE || test->op == IR_UGE;
    difference.constant += is_below ? 1 : -1;
    return try_value(search, &next, part, linear_solve(terms, &difference, part, false));
}

static bool try_tests(Search *search, const Attempt *attempt, Term *part) {
    const Flow *flow = search->flow;
    uint32_t end = search->use->test_count;
    if (attempt->replacements > 0 || !ir_compares_integers(attempt->goal.op) ||
        part->traits & TERM_ON_COUNTER)
        return false;
    for (uint32_t n = end; n-- > start_of_last(MAX_SEARCHED, end);) {
        const Test *test = &flow->tests.items[n];
        if ((test->left->symbols | test->right->symbols) & part->symbols &&
            try_test(search, attempt, part, test))
            return true;
    }
    return false;
}

/* What sizes an object and also an access to it is meant to be any size at all. */
static bool try_typical(Search *search, const Attempt *attempt, Term *part) {
    if (!(part->symbols & attempt->goal.left->symbols & attempt->goal.right->symbols) ||
        attempt->goal.op != IR_SGT)
        return false;
    Linear left = linear_of(attempt->goal.left);
    Linear right = linear_of(attempt->goal.right);
    int64_t factor = linear_factor(&right, part);
    return factor > 0 && linear_factor(&left, part) > factor &&
           try_value(search, attempt, part, term_constant(search->flow->terms, part->bits, TYPICAL_SIZE));
}

typedef struct {
    Term *items[MAX_PARTS], *choice;
    unsigned count;
} Parts;

static void collect_parts(Term *term, Parts *parts, unsigned depth) {
    if (!term || term_is_constant(term) || depth == 0 || parts->choice)
        return;
    if (term->kind == TERM_CHOICE) {
        parts->choice = term;
        return;
    }
    bool is_operation = term->kind == TERM_APPLY;
    bool is_linear = is_operation && (term->op == IR_ADD || term->op == IR_SUB || term_is_extension(term) ||
                                      (term->op == IR_MUL && term_is_constant(term->b)));
    bool is_new = !is_linear && parts->count < MAX_PARTS;
    for (unsigned n = 0; n < parts->count; n++)
        is_new &= parts->items[n] != term;
    if (is_new)
        parts->items[parts->count++] = term;
    if (is_operation) {
        collect_parts(term->a, parts, depth - 1);
        collect_parts(term->b, parts, depth - 1);
    }
}

/* Where only its data ends a loop, nothing says how far it gets. */
static bool is_guessed(const Goal *goal) {
    Linear linear = goal->is_limit_right ? linear_of(goal->left) : (Linear){0};
    for (unsigned n = 0; n < linear.count; n++)
        if (linear.parts[n].atom->kind == TERM_UNKNOWN && linear.parts[n].atom->marks & MARK_GUESS)
            return true;
    return false;
}

static bool confirm(Search *search, const Attempt *attempt) {
    Flow *flow = search->flow;
    const Goal *goal = &search->original;
    if ((attempt->test && !is_exact(&attempt->goal)) || search->confirmations++ >= MAX_CONFIRMATIONS)
        return false;
    uint32_t since = term_is_constant(goal->left) ? goal->right->id : goal->left->id;
    bool is_certain = attempt->replacements == 0 && attempt->gates == flow->terms->yes;
    if (is_guessed(goal) || (!is_certain && evidence_is_clouded(search->use, MIN(since, attempt->since))))
        return false;
    Term *exact = attempt->pins;
    if (ir_compares_integers(goal->op))
        exact = term_and(flow->terms, exact, term_compare(flow->terms, goal->op, goal->left, goal->right));
    Term *gates = attempt->gates;
    if (attempt->test)
        gates = term_and(flow->terms, gates,
                         path_relative(flow->terms, attempt->test->path, search->use->state.path));
    search->evidence =
        evidence_confirm(flow, search->use, gates, exact, goal->trust | TRUST_SEARCH | TRUST_UNEQUAL);
    search->evidence.is_certain = is_certain;
    search->evidence.cause = attempt->cause;
    search->evidence.needs_values = true;
    return search->evidence.use != NULL;
}

static bool pursue(Search *search, const Attempt *attempt) {
    Goal goal = attempt->goal;
    IrTruth truth = decide(&goal);
    if (truth == IR_NEVER || (truth != IR_ALWAYS && --search->flow->fuel < 0) ||
        search->tries++ >= MAX_TRIES || search->confirmations >= MAX_CONFIRMATIONS)
        return false;
    if (truth == IR_ALWAYS)
        return confirm(search, attempt);
    Parts parts = {0};
    collect_parts(goal.left, &parts, MAX_PART_DEPTH);
    collect_parts(goal.right, &parts, MAX_PART_DEPTH);
    if (parts.choice)
        return try_arms(search, attempt, parts.choice);
    for (unsigned n = 0; n < parts.count && attempt->replacements < MAX_REPLACEMENTS && !attempt->test; n++) {
        Term *part = parts.items[n];
        if (search->original.is_limit_right && !(part->symbols & goal.left->symbols))
            continue;
        if (try_guards(search, attempt, part) || try_ends(search, attempt, part) ||
            try_tests(search, attempt, part) || try_typical(search, attempt, part))
            return true;
    }
    return false;
}

static Evidence search_for(Flow *flow, const Use *use, Goal goal, Term *guard) {
    Search search = {flow, use, goal, .tries = 0};
    const Term *constant = term_is_constant(goal.left) && goal.left->site ? goal.left : goal.right;
    pursue(&search,
           &(Attempt){goal, guard, flow->terms->yes,
                      .cause = term_is_constant(constant) ? constant->site : NULL, .since = UINT32_MAX});
    return search.evidence;
}

Evidence evidence_of_goal(Flow *flow, const Use *use, Goal goal, Term *guard) {
    TableKey cause = cause_of_site(CAUSE_EXTENT, use->site);
    Evidence evidence = cause_is_claimed(flow, cause) ? (Evidence){0} : search_for(flow, use, goal, guard);
    if (evidence.use)
        cause_claim(flow, cause);
    return evidence;
}

/* Zero is evident where the code names it, or names values on both sides of it. */
Evidence evidence_of_zero(Flow *flow, const Use *use, Term *value) {
    Term *zero = term_constant(flow->terms, value->bits, 0);
    Term *yes = flow->terms->yes;
    Goal is_zero = {.op = IR_EQ, value, zero};
    Goal is_above = {.op = IR_SGT, value, zero};
    Goal is_below = {.op = IR_SGT, zero, value};
    TableKey cause = {value, NULL, CAUSE_VALUE};
    if (cause_is_claimed(flow, cause))
        return (Evidence){0};
    Evidence evidence = evidence_of_goal(flow, use, is_zero, yes);
    if (!evidence.use && value->range.signed_min < 0 && !(value->traits & TERM_HAS_CONSTANT) &&
        !evidence_refutes(flow, use, term_is_zero(flow->terms, value)) &&
        search_for(flow, use, is_below, yes).use && search_for(flow, use, is_above, yes).use) {
        evidence = evidence_confirm(flow, use, yes, term_is_zero(flow->terms, value), 0);
        evidence.needs_values = true;
    }
    if (evidence.use && !term_is_constant(value))
        cause_claim(flow, cause);
    return evidence;
}
