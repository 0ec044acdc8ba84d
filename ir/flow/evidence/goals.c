/* Evidence about numbers: puts values into a goal, part by part, and confirms the attempts that cannot avoid
 * the goal. */
#include "ir/flow/evidence/search.h"

enum { MAX_REPLACEMENTS = 3, MAX_TRIES = 60, MAX_CONFIRMATIONS = 3, MAX_LITERALS = 24 };

Attempt search_replace(const Search *search, const Attempt *attempt, const Term *from, Term *to) {
    Attempt next = *attempt;
    next.since = MIN(attempt->since, from->id);
    next.goal.left = goal_substitute(search->flow->terms, attempt->goal.left, from, to);
    next.goal.right = goal_substitute(search->flow->terms, attempt->goal.right, from, to);
    return next;
}

static bool contradicts(Terms *terms, Term *literal, const Term *part, Term *value) {
    Term *comparison = term_atom(literal);
    if (comparison->kind != TERM_APPLY || !(comparison->symbols & part->symbols))
        return false;
    IrTruth truth = linear_decide(goal_substitute(terms, comparison, part, term_plain(value)));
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

bool search_try(Search *search, const Attempt *attempt, Term *part, Term *value, Naming naming) {
    Terms *terms = search->flow->terms;
    if (!value || value == part)
        return false;
    Term *pin = term_compare(terms, IR_EQ, part, value);
    if (pin == terms->no || is_ruled_out(search, part, value))
        return false;
    Attempt next = search_replace(search, attempt, part, term_plain(value));
    /* A mask that admits a bad value admits it also where its largest one is ruled out. */
    bool is_range = term_applies(part, IR_AND) && search->goal.op == IR_SGT && term_is_constant(value);
    next.pins = is_range ? attempt->pins : term_and(terms, attempt->pins, pin);
    next.cause = part->kind == TERM_UNKNOWN && part->marks & MARK_BOUNDED ? part->site : attempt->cause;
    next.namings |= naming;
    next.replacements++;
    return search_pursue(search, &next);
}

static bool is_clouded(const Search *search, const Attempt *attempt) {
    const Goal *goal = &search->goal;
    uint32_t since = goal->left->kind == TERM_CONSTANT ? goal->right->id : goal->left->id;
    return evidence_is_clouded(search->use, MIN(since, attempt->since));
}

static bool confirm(Search *search, const Attempt *attempt) {
    Terms *terms = search->flow->terms;
    const Goal *goal = &search->goal;
    const Use *use = search->use;
    bool is_certain =
        attempt->replacements == 0 && attempt->gates == terms->yes && attempt->pins == terms->yes;
    if (search_doubts(search, attempt) || search->confirmations++ >= MAX_CONFIRMATIONS ||
        (!is_certain && is_clouded(search, attempt)))
        return false;
    /* One bad value is one finding, however many arrays it indexes. */
    TableKey value = cause_of_site(CAUSE_EXTENT, NULL);
    value.second = term_and(terms, attempt->pins, attempt->gates);
    bool is_shared = goal->is_limit_right && attempt->pins != terms->yes;
    if (is_shared && cause_is_claimed(search->flow, value))
        return false;
    Term *exact = attempt->pins;
    if (ir_compares_integers(goal->op))
        exact = term_and(terms, exact, term_compare(terms, goal->op, goal->left, goal->right));
    Term *gates = attempt->gates;
    if (attempt->test)
        gates = term_and(terms, gates, path_relative(terms, attempt->test->path, use->state.path));
    search->evidence =
        evidence_confirm(search->flow, use, gates, exact, goal->trust | TRUST_SEARCH | TRUST_UNEQUAL);
    search->evidence.is_certain = is_certain;
    search->evidence.cause = attempt->cause;
    search->evidence.needs_values = true;
    if (is_shared && search->evidence.use)
        cause_claim(search->flow, value);
    return search->evidence.use != NULL;
}

bool search_pursue(Search *search, const Attempt *attempt) {
    IrTruth truth = goal_decide(&attempt->goal);
    if (truth == IR_NEVER || (truth != IR_ALWAYS && --search->flow->fuel < 0) ||
        search->tries++ >= MAX_TRIES || search->confirmations >= MAX_CONFIRMATIONS)
        return false;
    if (truth == IR_ALWAYS)
        return confirm(search, attempt);
    if (is_clouded(search, attempt))
        return false;
    Parts parts = goal_parts(&attempt->goal);
    if (parts.choice)
        return search_try_arm(search, attempt, parts.choice, true) ||
               search_try_arm(search, attempt, parts.choice, false);
    for (unsigned n = 0; n < parts.count && attempt->replacements < MAX_REPLACEMENTS && !attempt->test; n++)
        if (search_try_named(search, attempt, parts.items[n]))
            return true;
    return false;
}

static Evidence search_for(Flow *flow, const Use *use, Goal goal, Term *guard) {
    Search search = {flow, use, goal, .tries = 0};
    const Term *constant = goal.left->kind == TERM_CONSTANT && goal.left->site ? goal.left : goal.right;
    search_pursue(&search, &(Attempt){goal, guard, flow->terms->yes,
                                      .cause = constant->kind == TERM_CONSTANT ? constant->site : NULL,
                                      .since = UINT32_MAX});
    return search.evidence;
}

/* One failed call is one finding of each kind. */
static bool repeats_failure(Flow *flow, const Evidence *evidence) {
    if (!evidence->cause || !evidence_needs_failure(evidence->condition))
        return false;
    TableKey failure = cause_of_site(CAUSE_FAILURE, evidence->cause);
    failure.third = failure.third * USE_KIND_COUNT + evidence->use->kind;
    bool is_repeated = cause_is_claimed(flow, failure);
    cause_claim(flow, failure);
    return is_repeated;
}

/* So is one value of a callee, however often it goes to the same place in another. */
static bool repeats_value(Flow *flow, const Evidence *evidence) {
    const Site *cause = evidence->cause;
    const Site *use = evidence->use->site;
    if (!cause || !site_is_inherited(cause) || !site_is_inherited(use))
        return false;
    TableKey key = {cause->summary, use->summary, (uint64_t)cause->index << 16 | use->index};
    bool is_repeated = cause_is_claimed(flow, key);
    cause_claim(flow, key);
    return is_repeated;
}

Evidence evidence_of_goal(Flow *flow, const Use *use, Goal goal, Term *guard) {
    TableKey cause = cause_of_site(CAUSE_EXTENT, use->site);
    Evidence evidence = cause_is_claimed(flow, cause) ? (Evidence){0} : search_for(flow, use, goal, guard);
    if (!evidence.use)
        return evidence;
    cause_claim(flow, cause);
    return repeats_failure(flow, &evidence) || repeats_value(flow, &evidence) ? (Evidence){0} : evidence;
}

/* Whether the code names values on both sides of zero, and does not rule it out. */
static bool crosses_zero(Flow *flow, const Use *use, Term *value, Term *zero) {
    Goal is_above = {.op = IR_SGT, value, zero};
    Goal is_below = {.op = IR_SGT, zero, value};
    return value->range.signed_min < 0 && !(value->traits & TERM_HAS_CONSTANT) &&
           !evidence_refutes(flow, use, term_is_zero(flow->terms, value)) &&
           search_for(flow, use, is_below, flow->terms->yes).use &&
           search_for(flow, use, is_above, flow->terms->yes).use;
}

Evidence evidence_of_zero(Flow *flow, const Use *use, Term *value) {
    Term *zero = term_constant(flow->terms, value->bits, 0);
    Term *yes = flow->terms->yes;
    TableKey cause = {value, NULL, CAUSE_VALUE};
    if (cause_is_claimed(flow, cause))
        return (Evidence){0};
    Evidence evidence = evidence_of_goal(flow, use, (Goal){.op = IR_EQ, value, zero}, yes);
    if (!evidence.use && crosses_zero(flow, use, value, zero)) {
        evidence = evidence_confirm(flow, use, yes, term_is_zero(flow->terms, value), 0);
        evidence.needs_values = true;
    }
    if (evidence.use && !term_is_constant(value))
        cause_claim(flow, cause);
    return evidence;
}
