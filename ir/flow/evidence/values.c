/* Evidence of bad values: null, a failed open's -1, and what was never written. */
#include "ir/flow/evidence/evidence.h"

enum {
    MAX_NULL_TESTS = 4,
    MAX_GUESSES = 1,
    MAX_PLAIN_WEIGHT = 16,
    MAX_OTHER_GUARDS = 1,
    MAX_TESTS_SEARCHED = 16
};

static Term *touches(Flow *flow, const Use *use) {
    bool may_be_empty = use->flags & USE_MAY_BE_EMPTY && use->size;
    return may_be_empty ? term_not(flow->terms, term_is_zero(flow->terms, use->size)) : flow->terms->yes;
}

static Evidence confirm_exactly(Flow *flow, const Use *use, const Site *cause, Term *condition, Term *exact,
                                Trust trust) {
    TableKey key = cause_of_site(CAUSE_VALUE, cause ? cause : use->site);
    if (cause_is_claimed(flow, key))
        return (Evidence){0};
    Evidence evidence =
        evidence_confirm(flow, use, condition, term_and(flow->terms, exact, touches(flow, use)), trust);
    evidence.cause = cause;
    if (evidence.use)
        cause_claim(flow, key);
    return evidence;
}

static Evidence confirm_cause(Flow *flow, const Use *use, const Site *cause, Term *condition, Trust trust) {
    return confirm_exactly(flow, use, cause, condition, flow->terms->yes, trust);
}

/* Whether the use is under tests of the program's state, made since that time, that have nothing to do with
 * the condition. They may be how the code knows that the condition is false. */
static bool has_other_guards(const Use *use, uint32_t since, const Term *condition, int allowed) {
    for (const Path *path = use->state.path; path->id > since && allowed >= 0; path = path->parent)
        allowed -= !path->is_merged && !(path->literal->symbols & condition->symbols) &&
                   path->literal->traits & (TERM_ON_INTERFACE | TERM_ON_STALE) &&
                   !(term_atom(path->literal)->marks & MARK_ASSERTED);
    return allowed < 0;
}

static bool is_from_callee(const Term *constant) {
    return constant->site && constant->site->callee;
}

/* The arm of a macro's `?:`, which provides for all of its users as a callee does. */
static bool is_from_macro(const Flow *flow, const Term *constant) {
    const IrValue *value = constant->site ? ir_value(flow->func, constant->site->value) : NULL;
    if (!value || value->op != IR_CONSTANT)
        return false;
    const IrBlockList *sources = &ir_block(flow->func, value->block)->predecessors;
    return sources->count > 0 &&
           ir_value(flow->func, ir_terminator(flow->func, sources->items[0]))->flags & IR_MACRO;
}

/* A caller that tests a call's status takes its outputs to be good on every way that passes the test. */
static bool is_status_tested(const Flow *flow, const Use *use, const Site *call) {
    if (ir_value(flow->func, call->value)->type == IR_POINTER)
        return false;
    for (uint32_t n = use->test_count; n-- > start_of_last(MAX_TESTS_SEARCHED, use->test_count);) {
        IrValueId test = flow->tests.items[n].site->value;
        if (ir_skip_copies(flow->func, ir_operand(flow->func, test, 0)).index == call->value.index)
            return true;
    }
    return false;
}

/* Who looks up a literal name knows that it is there. */
static bool names_its_key(const Flow *flow, const Site *call) {
    const IrValue *value = ir_value(flow->func, call->value);
    for (uint32_t n = 1; value->type == IR_POINTER && n < value->operand_count; n++) {
        const IrValue *argument =
            ir_value(flow->func, ir_skip_copies(flow->func, ir_operand(flow->func, call->value, n)));
        if (argument->op == IR_GLOBAL &&
            flow->func->module->symbols.items[argument->immediate].flags & IR_SYMBOL_STRING)
            return true;
    }
    return false;
}

/* A failure must make the pointer null by itself, whatever else the callee tests on the way. */
static Evidence failure_null(Flow *flow, const Use *use, const Term *null, Term *guard) {
    Term *is_null = term_is_zero(flow->terms, use->pointer);
    Trust trust = TRUST_DERIVED | TRUST_SEARCH | TRUST_INTERNAL | TRUST_UNEQUAL;
    if (evidence_trusted_part(flow, use, guard, trust) == flow->terms->no &&
        evidence_needs_failure(evidence_trusted_part(flow, use, is_null, trust)))
        return confirm_exactly(flow, use, null->site, is_null, guard, trust);
    return confirm_cause(flow, use, null->site, guard, trust);
}

static Evidence null_constant(Flow *flow, const Use *use, const Term *null, Term *guard, NullOrigin origin) {
    bool is_failure = is_from_callee(null) && evidence_needs_failure_of(guard, null->site);
    if (is_failure != (origin == NULL_FROM_FAILURE))
        return (Evidence){0};
    if (is_failure)
        return failure_null(flow, use, null, guard);

    /* Null with a size that is not known is how code passes an empty buffer. */
    if (guard != flow->terms->yes &&
        (evidence_is_clouded(use, null->id) || has_other_guards(use, null->id, guard, MAX_OTHER_GUARDS) ||
         evidence_count_guesses(use, guard) > MAX_GUESSES))
        return (Evidence){0};
    guard = term_and(flow->terms, guard, touches(flow, use));
    if (is_from_macro(flow, null) && !(null->marks & MARK_ZERO_TESTED))
        return confirm_cause(flow, use, null->site, guard, TRUST_AS_CALLER);
    bool is_expected = !is_from_callee(null) || null->marks & MARK_ZERO_TESTED;
    /* The more a callee's null depends on, the likelier is it that the caller knows something that rules it
     * out. */
    bool is_plain = !is_from_callee(null) ||
                    path_simplify(flow->terms, use->state.path, guard)->weight <= MAX_PLAIN_WEIGHT;
    Evidence evidence = is_plain
                            ? confirm_cause(flow, use, null->site, guard, is_expected ? TRUST_DERIVED : 0)
                            : (Evidence){0};
    if (evidence.use || !is_from_callee(null) || !null->site->summary || null->site->summary->is_model)
        return evidence;
    if (use->op == (IrOp)USE_PRINTS || names_its_key(flow, null->site) || null->marks & MARK_ZERO_TESTED)
        return evidence;
    if (is_status_tested(flow, use, null->site))
        return is_plain ? confirm_cause(flow, use, null->site, guard, TRUST_ALL) : evidence;
    if (!(guard->traits & (TERM_ON_INTERFACE | TERM_ON_STALE)))
        return evidence;
    evidence = confirm_cause(flow, use, null->site, guard, TRUST_ALL);
    evidence.premise = null->site->callee;
    return evidence;
}

/* A function that has tested a pointer believes that it can be null. */
static Evidence tested_pointer(Flow *flow, const Use *use, Term *pointer, Term *guard) {
    Terms *terms = flow->terms;
    uint32_t tried = 0;
    for (const NullTest *entry = table_get(&flow->null_tests, (TableKey){.first = pointer}); entry;
         entry = entry->older) {
        const Test *test = &entry->test;
        bool is_in_later_loop = use->state.path->literal->traits & TERM_ON_COUNTER &&
                                !(pointer->traits & TERM_ON_COUNTER) &&
                                path_common(test->path, use->state.path)->depth + 1 < use->state.path->depth;
        bool is_hedged = path_knows(use->state.path, term_is_zero(terms, pointer)) != IR_ALWAYS &&
                         (use->guard != terms->yes || has_other_guards(use, test->time, pointer, 0));
        if (test->time > use->time || is_in_later_loop || is_hedged || evidence_is_clouded(use, test->time))
            continue;
        Term *is_null = term_is_zero(terms, pointer);
        if (path_knows(use->state.path, is_null) == IR_NEVER || tried++ >= MAX_NULL_TESTS)
            break;
        Term *was_tested = term_and(terms, test->guard, path_relative(terms, test->path, use->state.path));
        Term *condition =
            term_and(terms, term_and(terms, guard, touches(flow, use)), term_and(terms, was_tested, is_null));
        if (evidence_count_guesses(use, condition) > MAX_GUESSES)
            continue;
        Evidence evidence = confirm_cause(flow, use, test->site, condition, 0);
        if (evidence.use)
            return evidence;
    }
    return (Evidence){0};
}

Evidence evidence_of_null(Flow *flow, const Use *use, NullOrigin origin) {
    bool has_tests = origin == NULL_FROM_CODE && flow->null_tests.count > 0;
    bool is_pointer = use->pointer->bits == TERM_POINTER_BITS;
    if (!is_pointer || (!(use->pointer->traits & TERM_HAS_CONSTANT) && !has_tests))
        return (Evidence){0};
    Cases cases;
    path_cases(flow->terms, use->state.path, use->pointer, &cases);
    Evidence evidence = {0};
    for (unsigned n = 0; n < cases.count && !evidence.use; n++) {
        Term *base = term_base(cases.items[n].leaf);
        if (term_equals(base, 0))
            evidence = null_constant(flow, use, base, cases.items[n].guard, origin);
        else if (has_tests && !flow_has_dereferenced(&use->state, base))
            evidence = tested_pointer(flow, use, base, cases.items[n].guard);
    }
    return evidence;
}

Evidence evidence_of_failed_handle(Flow *flow, const Use *use) {
    if (!(use->pointer->traits & TERM_HAS_CONSTANT))
        return (Evidence){0};
    Cases cases;
    path_cases(flow->terms, use->state.path, use->pointer, &cases);
    Evidence evidence = {0};
    for (unsigned n = 0; n < cases.count && !evidence.use; n++) {
        const Term *base = term_base(cases.items[n].leaf);
        if (!term_is_constant(base) || term_signed(base) != -1)
            continue;
        bool is_failure = is_from_callee(base) && evidence_needs_failure(cases.items[n].guard);
        bool is_direct = cases.count == 1 && use->guard == flow->terms->yes;
        if (use->kind == USE_RELEASE ? is_direct : is_failure || (use->kind == USE_HANDLE && base->bits < 64))
            evidence = confirm_cause(flow, use, base->site, cases.items[n].guard, TRUST_DERIVED);
    }
    return evidence;
}

Evidence evidence_of_undefined(Flow *flow, const Use *use, unsigned kind) {
    if (!use->value || !(use->value->traits & TERM_HAS_UNDEFINED) ||
        (use->kind == USE_ACCESS && !(use->flags & USE_READS)))
        return (Evidence){0};
    Cases cases;
    path_cases(flow->terms, use->state.path, use->value, &cases);
    Evidence evidence = {0};
    for (unsigned n = 0; n < cases.count && !evidence.use; n++) {
        const Term *leaf = cases.items[n].leaf;
        if (leaf->kind == TERM_UNDEFINED && leaf->value == kind &&
            (cases.count == 1 || !(evidence_is_clouded(use, leaf->id) ||
                                   has_other_guards(use, leaf->id, cases.items[n].guard, MAX_OTHER_GUARDS))))
            evidence = confirm_cause(flow, use, leaf->site, cases.items[n].guard, TRUST_DERIVED);
    }
    return evidence;
}

static const Site *earlier_dereference(Flow *flow, const Use *test) {
    bool is_plain = test->pointer->kind != TERM_CHOICE && test->pointer->kind != TERM_OFFSET;
    const Object *object = is_plain ? flow_object(flow, test->pointer) : NULL;
    const Term *mark = object ? flow_slot(&test->state, object, SLOT_DEREFERENCED) : NULL;
    return mark ? mark->site : NULL;
}

Evidence evidence_of_late_test(Flow *flow, const Use *use) {
    bool is_of_result = ir_value(flow->func, use->subject)->op == IR_CALL;
    const Site *dereference = use->number && !is_of_result ? earlier_dereference(flow, use) : NULL;
    if (!dereference || cause_is_claimed(flow, cause_of_site(CAUSE_ADDRESS, dereference)))
        return (Evidence){0};
    cause_claim(flow, cause_of_site(CAUSE_ADDRESS, dereference));
    bool repeats = flow->analysis->cfg->nodes[ir_value(flow->func, use->site->value)->block.index].loop;
    for (uint32_t n = 0; repeats && n < flow->uses.count; n++)
        if (flow->uses.items[n].site == use->site && !earlier_dereference(flow, &flow->uses.items[n]))
            return (Evidence){0};
    Evidence evidence = evidence_confirm(flow, use, flow->terms->yes, flow->terms->yes, TRUST_ALL);
    evidence.cause = dereference;
    return evidence;
}
