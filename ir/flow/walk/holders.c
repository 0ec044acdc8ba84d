/* Who still has an object's address when the function ends. */
#include "ir/flow/walk/memory.h"

enum { MAX_HOLDERS = 24 };

static bool is_by(uint32_t moment, uint32_t time) {
    return moment != 0 && moment <= time;
}

bool object_is_lost(const Object *object, uint32_t time) {
    if (is_by(object->term->lost_at, time) || object->holders.count > MAX_HOLDERS)
        return true;
    for (uint32_t n = 0; n < object->holders.count; n++) {
        const Hold *hold = &object->holders.items[n];
        bool is_taken =
            is_by(hold->holder->contents_kept_at, time) || is_by(hold->holder->term->lost_at, time);
        if ((hold->site || object->resource) && is_taken && hold->time <= time)
            return true;
    }
    return false;
}

bool object_is_heir(const Object *value, const Object *object) {
    if (value->term->kind != TERM_UNKNOWN || value->holders.count == 0)
        return false;
    const Hold *origin = &value->holders.items[0];
    for (uint32_t n = 0; n < MIN(object->holders.count, MAX_HOLDERS); n++) {
        const Hold *hold = &object->holders.items[n];
        if (hold->holder == origin->holder && hold->offset == origin->offset && hold->time < origin->time)
            return origin->site && origin->site->callee;
    }
    return false;
}

void object_lose_contents(Flow *flow, Object *object) {
    if (!object->contents_kept_at)
        object->contents_kept_at = terms_now(flow->terms);
}

Term *flow_held_value(Flow *flow, const State *state, const Hold *hold) {
    Cell cell = {hold->offset, hold->size, hold->bits, hold->held->term->traits & TERM_IS_POINTER, NULL};
    return flow_read_cell(flow, state, hold->holder, cell);
}

Term *flow_surely_holds(Flow *flow, const State *state, const Hold *hold) {
    Cases cases;
    path_cases(flow->terms, state->path, flow_held_value(flow, state, hold), &cases);
    Term *condition = flow->terms->no;
    for (unsigned n = 0; n < cases.count; n++)
        if (term_base(cases.items[n].leaf) == hold->held->term)
            condition = term_or(flow->terms, condition, cases.items[n].guard);
    return condition;
}

/* A summary does not say where a distant callee has moved what it replaced. */
static bool is_overwritten_remotely(const Hold *hold) {
    for (uint32_t n = 0; n < hold->holder->cells.count; n++) {
        const Cell *cell = &hold->holder->cells.items[n];
        if (cell->offset == hold->offset && cell->site && cell->site != hold->site &&
            site_is_distant(cell->site))
            return true;
    }
    return false;
}

/* A value that the walk could not work out may be the one that was stored. */
Term *flow_may_still_hold(Flow *flow, const State *state, const Hold *hold) {
    if (hold->path && path_relative(flow->terms, hold->path, state->path) == flow->terms->no)
        return flow->terms->no;
    Term *value = flow_held_value(flow, state, hold);
    Term *condition = flow_points_to(flow, state, value, hold->held);
    bool is_remote = is_overwritten_remotely(hold);
    Cases cases;
    path_cases(flow->terms, state->path, value, &cases);
    for (unsigned n = 0; n < cases.count; n++) {
        const Term *base = term_probable(term_base(cases.items[n].leaf));
        if (base->traits & TERM_ON_LOSS || (base->kind == TERM_UNKNOWN && !base->site) ||
            (is_remote && !term_is_constant(base)))
            condition = term_or(flow->terms, condition, cases.items[n].guard);
    }
    return condition;
}

/* A distant callee has reset the cell, to null or to a placeholder. */
static Term *is_moved_remotely(Flow *flow, const State *state, const Hold *hold) {
    if (!is_overwritten_remotely(hold))
        return flow->terms->no;
    Cases cases;
    path_cases(flow->terms, state->path, flow_held_value(flow, state, hold), &cases);
    Term *condition = flow->terms->no;
    for (unsigned n = 0; n < cases.count; n++) {
        const Object *value = flow_object(flow, cases.items[n].leaf);
        if (!value || value->storage->kind == OBJECT_GLOBAL)
            condition = term_or(flow->terms, condition, cases.items[n].guard);
    }
    return condition;
}

/* A holder that a later call was to make for the object holds nothing where that call has failed. */
static Term *is_holder_gone(Flow *flow, const State *state, const Hold *hold) {
    const Object *holder = hold->holder;
    Term *is_released = flow_has_status(flow, state, holder, SLOT_LIFE, STATUS_RELEASED);
    bool is_made_for_it = holder->kind == OBJECT_FRESH && holder->resource && hold->held->site &&
                          hold->held->term->id < holder->term->id &&
                          hold->held->site->value.index != holder->site->value.index;
    return is_made_for_it ? term_or(flow->terms, is_released,
                                    flow_has_status(flow, state, holder, SLOT_LIFE, STATUS_INITIAL))
                          : is_released;
}

static Term *is_retained_by(Flow *flow, const State *state, const Hold *hold) {
    if (hold->holder->kind == OBJECT_LOCAL || hold->holder->is_own_copy)
        return is_moved_remotely(flow, state, hold);
    Term *is_there = term_not(flow->terms, is_holder_gone(flow, state, hold));
    return term_and(flow->terms, is_there, flow_may_still_hold(flow, state, hold));
}

Term *flow_is_retained(Flow *flow, const State *state, Term *result, const Object *object) {
    Terms *terms = flow->terms;
    Term *condition = result ? flow_points_to(flow, state, result, object) : terms->no;
    for (uint32_t n = 0; n < MIN(object->holders.count, MAX_HOLDERS) && condition != terms->yes; n++)
        condition = term_or(terms, condition, is_retained_by(flow, state, &object->holders.items[n]));
    return condition;
}

Term *flow_is_kept(Flow *flow, const State *state, const Object *object) {
    Term *is_kept = flow_has_status(flow, state, object, SLOT_OWNER, STATUS_KEPT);
    return term_or(flow->terms, is_kept,
                   flow_has_status(flow, state, object, SLOT_OWNER, STATUS_PROBABLY_RELEASED));
}
