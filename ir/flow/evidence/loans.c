/* Tells loans from gifts. Code that the walk cannot see through may keep whatever it gets; but if the
 * function goes on to release the resource on its way to success, that code has only borrowed it. */
#include "ir/flow/evidence/owners.h"
#include "ir/flow/walk/state.h"

enum { MAX_EXITS_SEARCHED = 8 };

typedef enum {
    LOAN_NEVER = 1,
    LOAN_ON_FAILURE, /* Only the exits that fail are known to have it back. */
    LOAN_ALWAYS,
} Loan;

static Term *has_happened(Flow *flow, const Use *exit, const Escape *escape) {
    if (escape->time > exit->time)
        return flow->terms->no;
    return term_and(flow->terms, escape->guard, path_relative(flow->terms, escape->path, exit->state.path));
}

static Term *is_probably_released(Flow *flow, const Use *exit, const Object *object) {
    Term *condition = flow_has_status(flow, &exit->state, object, SLOT_OWNER, STATUS_PROBABLY_RELEASED);
    for (uint32_t n = 0; n < object->escapes.count; n++)
        if (object->escapes.items[n].status == STATUS_PROBABLY_RELEASED)
            condition = term_or(flow->terms, condition, has_happened(flow, exit, &object->escapes.items[n]));
    return condition;
}

/* A buffer that was built in a local struct goes to the caller, so nobody else has it. */
static Term *is_handed_on(Flow *flow, const Use *exit, const Object *object) {
    Term *condition = flow->terms->no;
    if (!exit->value || object->holders.count == 0 || object->holders.items[0].holder->kind != OBJECT_LOCAL)
        return condition;
    Targets targets;
    targets_of(flow, &exit->state, exit->value, &targets);
    for (unsigned n = 0; n < targets.count; n++) {
        const Object *value = targets.items[n].object->storage;
        if (value == object || object_is_heir(value, object))
            condition = term_or(flow->terms, condition, targets.items[n].guard);
    }
    return condition;
}

/* Whether the runs that leave by the exit, among those that meet the condition, have all disposed of it. */
static bool disposes_of(Flow *flow, const Use *exit, const Object *object, Term *condition) {
    Terms *terms = flow->terms;
    Term *is_released = flow_has_status(flow, &exit->state, object, SLOT_LIFE, STATUS_RELEASED);
    Term *is_disposed = term_or(terms, term_or(terms, is_released, is_handed_on(flow, exit, object)),
                                is_probably_released(flow, exit, object));
    Term *is_live = term_and(terms, term_not(terms, is_disposed),
                             flow_has_status(flow, &exit->state, object, SLOT_LIFE, STATUS_LIVE));
    return is_disposed != terms->no &&
           !evidence_refutes(flow, exit, term_and(terms, condition, is_disposed)) &&
           evidence_refutes(flow, exit, term_and(terms, condition, is_live));
}

static Term *was_surely_acquired(Flow *flow, const Use *exit, const Object *object) {
    Term *is_absent = flow_has_status(flow, &exit->state, object, SLOT_LIFE, STATUS_INITIAL);
    return evidence_trusted_part(flow, exit, term_not(flow->terms, is_absent), TRUST_ALL | TRUST_LOSS);
}

static bool ends_function(const Flow *flow, const Use *exit) {
    uint32_t count = flow->exits.count;
    for (uint32_t n = start_of_last(MAX_EXITS_SEARCHED, count); n < count; n++)
        if (flow_exit(flow, n)->site->value.index > exit->site->value.index)
            return false;
    return true;
}

/* The way to success is the last exit, in the walk or in the text; where the escape does not lead there, the
 * last that returns 0. */
static Loan judge(Flow *flow, const Object *object, const Escape *escape) {
    Terms *terms = flow->terms;
    uint32_t count = flow->exits.count;
    if (!flow->result && count > 1 && escape->status == STATUS_KEPT)
        return LOAN_NEVER;
    for (uint32_t n = count; n-- > start_of_last(MAX_EXITS_SEARCHED, count);) {
        const Use *exit = flow_exit(flow, n);
        bool is_last = n + 1 == count || ends_function(flow, exit);
        Term *succeeds = term_and(terms, has_happened(flow, exit, escape),
                                  term_not(terms, evidence_exit_fails(flow, exit)));
        if ((!is_last && !term_equals(exit->value, 0)) || path_knows(exit->state.path, succeeds) == IR_NEVER)
            continue;
        succeeds = term_and(terms, succeeds, was_surely_acquired(flow, exit, object));
        if (evidence_refutes(flow, exit, succeeds))
            continue;
        if (!disposes_of(flow, exit, object, succeeds))
            break;
        return is_last ? LOAN_ALWAYS : LOAN_ON_FAILURE;
    }
    return LOAN_NEVER;
}

static Loan loan_of(Flow *flow, const Object *object, const Escape *escape) {
    TableKey key = {.first = escape};
    void *known = table_get(&flow->memos[MEMO_LOANS], key);
    return GPOINTER_TO_UINT(
        known ? known
              : table_put(&flow->memos[MEMO_LOANS], key, GUINT_TO_POINTER(judge(flow, object, escape))));
}

static Term *is_taken_by(Flow *flow, const Use *exit, const Object *object, const Escape *escape) {
    Terms *terms = flow->terms;
    Term *happened = has_happened(flow, exit, escape);
    Loan loan = happened == terms->no ? LOAN_NEVER : loan_of(flow, object, escape);
    bool result_may_say_taken =
        escape->result && escape->result->symbols & exit->state.path->literal->symbols;
    if (loan == LOAN_NEVER)
        return happened;
    return loan == LOAN_ON_FAILURE || result_may_say_taken
               ? term_and(terms, happened, term_not(terms, evidence_exit_fails(flow, exit)))
               : terms->no;
}

static bool has_loans(Flow *flow, const Object *object) {
    for (uint32_t n = 0; n < object->escapes.count && !object->has_more_escapes; n++) {
        const Escape *escape = &object->escapes.items[n];
        if (escape->status != STATUS_PROBABLY_RELEASED && loan_of(flow, object, escape) != LOAN_NEVER)
            return true;
    }
    return false;
}

Term *object_is_taken(Flow *flow, const Use *exit, const Object *object) {
    Terms *terms = flow->terms;
    Term *has_escaped = term_or(terms, flow_has_status(flow, &exit->state, object, SLOT_OWNER, STATUS_KEPT),
                                flow_has_status(flow, &exit->state, object, SLOT_OWNER, STATUS_LENT));
    if (has_escaped != terms->no && has_loans(flow, object)) {
        has_escaped = terms->no;
        for (uint32_t n = 0; n < object->escapes.count; n++)
            if (object->escapes.items[n].status != STATUS_PROBABLY_RELEASED)
                has_escaped =
                    term_or(terms, has_escaped, is_taken_by(flow, exit, object, &object->escapes.items[n]));
    }
    return has_escaped == terms->yes ? has_escaped
                                     : term_or(terms, has_escaped, is_probably_released(flow, exit, object));
}
