/* Records the operations that checks examine. */
#include "ir/flow/walk/memory.h"

static bool is_scalar_size(const Term *size) {
    return term_is_constant(size) && size->value <= 8 && size->value != 0 &&
           (size->value & (size->value - 1)) == 0;
}

/* A read of many bytes is represented by its first. */
static Term *read_value(Flow *flow, const Use *use) {
    if (use->flags & USE_STRING)
        return string_length(flow, &flow->state, use->pointer,
                             use->flags & USE_WIDE ? flow_wide_size(flow) : 1);
    unsigned size = is_scalar_size(use->size) ? use->size->value : 1;
    return memory_load(flow, &flow->state, use->pointer, (Cell){.size = size, .bits = 8 * size});
}

/* A run that dereferences null ends there, so one null pointer is one defect, also for the callers. */
static void assume_survival(Flow *flow, const Use *use) {
    Terms *terms = flow->terms;
    Cases cases;
    path_cases(terms, flow->state.path, use->pointer, &cases);
    for (unsigned n = 0; n < cases.count; n++) {
        if (!term_equals(term_base(cases.items[n].leaf), 0))
            continue;
        Term *crashes = term_and(terms, use->guard, cases.items[n].guard);
        TableKey key = {.first = crashes};
        const Path *known = table_get(&flow->memos[MEMO_SURVIVALS], key);
        if (known && path_common(known, flow->state.path) == known)
            continue;
        table_put(&flow->memos[MEMO_SURVIVALS], key, (void *)flow->state.path);
        VECTOR_PUSH(flow->arena, flow->assumptions, (Assumption){flow->state.path, term_not(terms, crashes)});
    }
}

/* Whether a reader of this function sees the dereference. */
static bool is_evident(const Use *use) {
    if (use->flags & USE_CALLS && use->pointer->kind != TERM_INPUT)
        return false; /* A stored callback may unregister itself. */
    return !site_is_inherited(use->site) || (use->subject.index && !site_is_distant(use->site));
}

/* The mark has a site only if the dereference is evident. */
static void note_dereference(Flow *flow, const Use *use) {
    if (use->flags & USE_MAY_BE_EMPTY)
        return;
    if (use->pointer->traits & TERM_HAS_CONSTANT)
        assume_survival(flow, use);
    Object *object = use->pointer->kind == TERM_CHOICE ? NULL : flow_object(flow, use->pointer);
    if (!object || object->kind != OBJECT_SYMBOLIC || use->guard != flow->terms->yes)
        return;
    const Site *site = is_evident(use) ? use->site : NULL;
    const Term *old = flow_slot(&flow->state, object, SLOT_DEREFERENCED);
    if (!old || (site && !old->site))
        state_update(flow, object, SLOT_DEREFERENCED, flow->terms->yes,
                     term_node(flow->terms, &(Term){.kind = TERM_STATUS, .site = site}));
}

bool flow_has_dereferenced(const State *state, Term *pointer) {
    bool is_symbol = pointer->traits & TERM_IS_POINTER && !term_is_computed(pointer);
    const Object *object = is_symbol ? pointer->object : NULL;
    return object && (flow_slot(state, object, SLOT_DEREFERENCED) ||
                      flow_slot(state, object->storage, SLOT_DEREFERENCED));
}

Use flow_place_use(Flow *flow, Use use) {
    use.guard = flow->guard;
    use.site = flow->site;
    use.time = terms_now(flow->terms);
    use.state = flow->state;
    use.assumption_count = flow->assumptions.count;
    use.test_count = flow->tests.count;
    use.branch_count = flow->branches.count;
    return use;
}

Term *flow_use(Flow *flow, Use use) {
    Terms *terms = flow->terms;
    for (unsigned n = 0; n < G_N_ELEMENTS(use.operands); n++)
        use.operands[n] = path_restrict(flow->state.path, use.operands[n]);
    if (use.flags & USE_MAY_BE_EMPTY && use.size) {
        if (term_equals(use.size, 0))
            return NULL;
        if (use.size->range.unsigned_min > 0)
            use.flags &= ~(unsigned)USE_MAY_BE_EMPTY;
    }
    use = flow_place_use(flow, use);
    if (use.kind == USE_ACCESS && use.flags & USE_READS && !use.value)
        use.value = read_value(flow, &use);
    if (use.guard != terms->no)
        VECTOR_PUSH(flow->arena, flow->uses, use);
    if (use.kind == USE_ACCESS || (use.kind == USE_HANDLE && use.pointer->traits & TERM_IS_POINTER))
        note_dereference(flow, &use);
    return use.value;
}
