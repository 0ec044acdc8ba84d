/* The arms of a choice as values that the code names, and those that it does not mean to occur. */
#include "ir/flow/evidence/search.h"

enum { MAX_GATE_WEIGHT = 200 };

static bool is_at_least(Term *larger, Term *smaller) {
    return goal_decide(&(Goal){.op = IR_SGT, smaller, larger}) == IR_NEVER;
}

/* An object's size was chosen for the use that it gets: by an earlier pass over the data, or by the state of
 * the program. */
static bool is_sized_to_fit(const Attempt *attempt, const Term *choice, bool is_then) {
    const Term *gate = choice->a;
    Term *size = is_then ? choice->b : choice->c;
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

/* A macro provides for the empty case of all its users. */
static bool is_zero_of_macro(const Flow *flow, const Term *value) {
    const IrValue *source =
        term_equals(value, 0) && value->site ? ir_value(flow->func, value->site->value) : NULL;
    return source && source->op == IR_CONSTANT && source->flags & IR_MACRO && !source->name;
}

static bool is_doubted(const Search *search, const Attempt *attempt, const Term *choice, bool is_then) {
    if (path_knows(search->use->state.path, choice->a) != IR_SOMETIMES)
        return false;
    bool is_lost = choice->a->kind != TERM_AND && choice->a->traits & TERM_ON_LOSS;
    if (is_lost && !(search->goal.trust & TRUST_LOSS))
        return true;
    if (!search->goal.is_limit_right)
        return is_zero_of_macro(search->flow, is_then ? choice->b : choice->c);
    return is_minimum(attempt, choice) ||
           (choice->symbols & attempt->goal.right->symbols && is_sized_to_fit(attempt, choice, is_then));
}

static bool is_about_loop(const Term *condition) {
    if (condition->kind == TERM_NOT || condition->kind == TERM_AND)
        return condition->weight > MAX_GATE_WEIGHT || is_about_loop(condition->a) ||
               (condition->b && is_about_loop(condition->b));
    return condition->marks & (MARK_LOOP_TEST | MARK_SEARCH) || condition->traits & TERM_ON_COUNTER;
}

/* Whether the code writes the constant to stand for something, such as "not found". A total that starts from
 * a constant has its site too. */
static bool is_sentinel(const Flow *flow, const Term *value) {
    if (!term_is_constant(value) || !value->site || value->value == 0)
        return false;
    const IrValue *source = ir_value(flow->func, value->site->value);
    return term_signed(value) < 0 || (source->op == IR_CONSTANT && source->immediate == value->value);
}

/* Who tells a library function to copy at most so much of a text expects that it can be so long. */
static bool is_limit_of_text(const Use *use, const Term *choice) {
    return use->site->summary && use->site->summary->is_model && use->flags & USE_WRITES &&
           term_applies(choice->a, IR_ULT) && choice->b->kind == TERM_LENGTH && choice->a->a == choice->b &&
           !(choice->a->marks & MARK_OWN);
}

bool search_try_arm(Search *search, const Attempt *attempt, Term *choice, bool is_then) {
    Terms *terms = search->flow->terms;
    Term *gate = is_then ? choice->a : term_not(terms, choice->a);
    Term *value = is_then ? choice->b : choice->c;
    IrTruth known = path_knows(search->use->state.path, gate);
    bool is_limit = !is_then && is_limit_of_text(search->use, choice);
    if (known == IR_NEVER || (!is_limit && is_doubted(search, attempt, choice, is_then)))
        return false;
    Attempt next = search_replace(search, attempt, choice->a, is_then ? terms->yes : terms->no);
    Term **conditions = is_limit ? &next.pins : &next.gates;
    *conditions = term_and(terms, *conditions, gate);
    next.cause = term_is_constant(value) && value->site ? value->site : attempt->cause;
    next.namings |= is_sentinel(search->flow, value) ? NAMED_AS_ARM : 0;
    next.ends_loop |= known == IR_SOMETIMES && is_about_loop(gate);
    return next.gates != terms->no && search_pursue(search, &next);
}
