/* Evidence about locks. */
#include "ir/flow/evidence/evidence.h"

enum { MAX_EXITS_COMPARED = 64 };

Evidence evidence_of_lock_status(Flow *flow, const Use *use, Status status) {
    Cases cases;
    path_cases(flow->terms, use->state.path, use->pointer, &cases);
    for (unsigned n = 0; n < cases.count; n++) {
        const Object *lock = flow_lock(flow, cases.items[n].leaf);
        if (!lock || lock->is_recursive_lock || cause_is_claimed(flow, cause_of_object(CAUSE_LOCK, lock)))
            continue;
        Term *condition = term_and(flow->terms, cases.items[n].guard,
                                   flow_has_status(flow, &use->state, lock, SLOT_LOCK, status));
        Evidence evidence = evidence_confirm(flow, use, condition, flow->terms->yes, TRUST_DERIVED);
        if (evidence.use) {
            cause_claim(flow, cause_of_object(CAUSE_LOCK, lock));
            evidence.object = lock;
            evidence.cause = evidence_event(flow, lock, status);
            evidence.needs_plain_lock = true;
            return evidence;
        }
    }
    return (Evidence){0};
}

static const Event *first_event(const Object *lock) {
    for (uint32_t n = 0; n < lock->events.count; n++)
        if (lock->events.items[n].status == STATUS_LOCKED || lock->events.items[n].status == STATUS_UNLOCKED)
            return &lock->events.items[n];
    return NULL;
}

static bool starts_by_locking(const Object *lock) {
    const Event *first = first_event(lock);
    return first && first->status == STATUS_LOCKED;
}

/* What the exits that undo the locking say about the function's contract. */
typedef struct {
    bool any, any_later; /* Later in the source, and not as a failure. */
    Term *same_result;   /* That the held exit returns what one of them returns. */
} Unlocking;

static Unlocking survey_exits(Flow *flow, const Use *held, const Object *lock) {
    Terms *terms = flow->terms;
    const Path *locking = first_event(lock)->path;
    Unlocking unlocking = {.same_result = terms->no};
    for (uint32_t n = flow->exits.count, compared = 0; n-- > 0 && compared < MAX_EXITS_COMPARED; compared++) {
        const Use *exit = flow_exit(flow, n);
        Term *unlocks = flow_has_status(flow, &exit->state, lock, SLOT_LOCK, STATUS_UNLOCKED);
        if (evidence_refutes(flow, exit,
                             term_and(terms, unlocks, path_relative(terms, locking, exit->state.path))))
            continue;
        unlocking.any = true;
        unlocking.any_later |= ir_value(flow->func, exit->site->value)->span.line >
                                   ir_value(flow->func, held->site->value)->span.line &&
                               evidence_exit_fails(flow, exit) != terms->yes;
        if (exit != held && term_is_constant(exit->value) && held->value)
            unlocking.same_result =
                term_or(terms, unlocking.same_result, term_compare(terms, IR_EQ, held->value, exit->value));
    }
    return unlocking;
}

/* A function may promise to return with the lock held on success; then its result tells callers which it did.
 */
static Term *breaks_contract(Flow *flow, const Use *exit, const Object *lock) {
    Unlocking unlocking = survey_exits(flow, exit, lock);
    if (!unlocking.any)
        return flow->terms->no;
    if (!exit->value || unlocking.any_later)
        return flow->terms->yes;
    return term_or(flow->terms, evidence_exit_fails(flow, exit), unlocking.same_result);
}

/* A callee that is meant to unlock has declined to, which is not this function's slip. */
static bool has_tried_to_unlock(const Use *exit, const Object *lock) {
    bool has_tried = false;
    for (uint32_t n = 0; n < lock->events.count; n++) {
        const Event *event = &lock->events.items[n];
        if (path_common(event->path, exit->state.path) == event->path && event->guard->id < exit->time)
            has_tried = event->status == STATUS_UNLOCKED && site_is_inherited(event->site) &&
                        event->guard->traits & TERM_ON_UNKNOWN;
    }
    return has_tried;
}

/* The same member was unlocked through a pointer that had been loaded anew, and never locked through it. */
static bool was_unlocked_by_other_name(const Flow *flow, const Use *exit, const Object *lock) {
    for (uint32_t n = 0; n < flow->locks.count; n++) {
        const Object *other = flow->locks.items[n];
        const Event *first = first_event(other);
        if (first && first->status == STATUS_UNLOCKED && other->term->id > lock->term->id &&
            other->term->traits & TERM_ON_UNKNOWN &&
            term_displacement(flow->terms, other->term) == term_displacement(flow->terms, lock->term) &&
            path_common(first->path, exit->state.path) == first->path)
            return true;
    }
    return false;
}

Evidence evidence_of_held_lock(Flow *flow, const Use *exit) {
    for (uint32_t n = 0; n < flow->locks.count && flow->fuel-- > 0; n++) {
        const Object *lock = flow->locks.items[n];
        Term *is_held = flow_has_status(flow, &exit->state, lock, SLOT_LOCK, STATUS_LOCKED);
        if (!starts_by_locking(lock) || cause_is_claimed(flow, cause_of_object(CAUSE_LOCK, lock)) ||
            has_tried_to_unlock(exit, lock) || was_unlocked_by_other_name(flow, exit, lock) ||
            evidence_refutes(flow, exit, is_held))
            continue;
        Evidence evidence =
            evidence_confirm(flow, exit, is_held, breaks_contract(flow, exit, lock), TRUST_DERIVED);
        if (evidence.use) {
            evidence.object = lock;
            evidence.cause = evidence_event(flow, lock, STATUS_LOCKED);
            return evidence;
        }
    }
    return (Evidence){0};
}
