/* Evidence of null: one that the code or a callee supplies, and one that the code has tested for. */
#include "ir/facts/source.h"
#include "ir/flow/evidence/values.h"

enum { MAX_NULL_TESTS = 4, MAX_PLAIN_WEIGHT = 16 };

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
    if (evidence_needs_coincidence(use, is_null))
        return (Evidence){0};
    if (evidence_trusted_part(flow, use, guard, trust) == flow->terms->no &&
        evidence_needs_failure(evidence_trusted_part(flow, use, is_null, trust)))
        return value_confirm_exactly(flow, use, null->site, is_null, guard, trust);
    return value_confirm(flow, use, null->site, guard, trust);
}

/* The more a callee's null depends on, the likelier is it that the caller knows something that rules it out.
 */
static bool is_plain(Flow *flow, const Use *use, Term *guard) {
    return path_simplify(flow->terms, use->state.path, guard)->weight <= MAX_PLAIN_WEIGHT;
}

/* A null that depends on what the callee is given counts if the caller shows that it expects any outcome, or
 * if the other callers do. */
static Evidence unexpected_null(Flow *flow, const Use *use, const Site *call, Term *guard) {
    if (!call->summary || call->summary->is_model || use->op == (IrOp)USE_PRINTS || names_its_key(flow, call))
        return (Evidence){0};
    bool is_output = is_status_tested(flow, use, call);
    if (is_output ? !is_plain(flow, use, guard) : !(guard->traits & (TERM_ON_INTERFACE | TERM_ON_STALE)))
        return (Evidence){0};
    Evidence evidence = value_confirm(flow, use, call, guard, TRUST_ALL);
    evidence.premise = is_output ? NULL : call->callee;
    return evidence;
}

static Evidence callee_null(Flow *flow, const Use *use, const Term *null, Term *guard) {
    bool is_expected = null->marks & MARK_ZERO_TESTED;
    Evidence evidence = {0};
    if (!is_expected && null->site->summary && null->site->summary->is_model &&
        guard->traits & TERM_ON_UNKNOWN)
        return evidence;
    if (is_plain(flow, use, guard))
        evidence = value_confirm(flow, use, null->site, guard, is_expected ? TRUST_DERIVED : 0);
    return evidence.use || is_expected ? evidence : unexpected_null(flow, use, null->site, guard);
}

static bool is_hedged(Flow *flow, const Use *use, const Term *null, Term *guard) {
    int allowed = term_atom(path_simplify(flow->terms, use->state.path, guard))->kind == TERM_AND
                      ? 0
                      : MAX_OTHER_GUARDS;
    return !term_is_constant(guard) &&
           (evidence_is_clouded(use, null->id) || evidence_has_other_guards(use, null->id, guard, allowed) ||
            evidence_needs_coincidence(use, guard) || evidence_is_intricate(flow, use, guard));
}

static Evidence null_constant(Flow *flow, const Use *use, const Term *null, Term *guard, NullOrigin origin) {
    bool is_failure = value_is_from_callee(null) && evidence_needs_failure_of(guard, null->site);
    if (origin == NULL_FROM_FAILURE)
        return is_failure && use_trips_over(use, null) ? failure_null(flow, use, null, guard) : (Evidence){0};
    if (is_failure || is_hedged(flow, use, null, guard))
        return (Evidence){0};

    /* Null with a size that is not known is how code passes an empty buffer. */
    guard = term_and(flow->terms, guard, use_touches(flow, use));
    if (value_is_from_callee(null))
        return callee_null(flow, use, null, guard);
    bool is_general = is_from_macro(flow, null) && !(null->marks & MARK_ZERO_TESTED);
    return value_confirm(flow, use, null->site, guard, is_general ? TRUST_AS_CALLER : TRUST_DERIVED);
}

/* The test was in an earlier iteration, and unknown code may have set the pointer anew, as getopt does. */
static bool is_outdated(const Flow *flow, const Test *test, const Use *use, const Term *pointer) {
    const IrCfg *cfg = flow->analysis->cfg;
    IrBlockId tested = ir_value(flow->func, test->site->value)->block;
    return pointer->kind == TERM_STALE && cfg->nodes[tested.index].loop &&
           (test->site->value.index > use->site->value.index ||
            !ir_cfg_dominates(cfg, tested, ir_value(flow->func, use->site->value)->block));
}

/* Whether the test ends a loop, or by itself decides on some work that the use is no part of. Where it is one
 * of several conditions, a stored pointer often goes together with the others. */
static bool stands_alone(const Flow *flow, const Test *test, const Use *use) {
    const IrFunc *func = flow->func;
    IrBlockId block = ir_value(func, test->site->value)->block;
    const IrBlockList *arms = &ir_block(func, block)->successors;
    for (uint32_t n = 0; n < arms->count; n++)
        if (ir_first_work(func, arms->items[n]).index &&
            ir_block(func, arms->items[n])->predecessors.count == 1 &&
            !ir_cfg_dominates(flow->analysis->cfg, arms->items[n], ir_value(func, use->site->value)->block))
            return true;
    return ir_value(func, ir_terminator(func, block))->flags & IR_LOOP_TEST;
}

/* Whether a test for null comes before the use, with nothing between them that may stand in for it. */
static bool bears_on(Flow *flow, const Test *test, const Use *use, Term *pointer) {
    Terms *terms = flow->terms;
    const Path *path = use->state.path;
    bool is_in_later_loop = path->literal->traits & TERM_ON_COUNTER && !(pointer->traits & TERM_ON_COUNTER) &&
                            path_common(test->path, path)->depth + 1 < path->depth;
    if (test->time > use->time || is_in_later_loop || is_outdated(flow, test, use, pointer))
        return false;
    bool is_stored =
        pointer->traits & (TERM_ON_ENTRY | TERM_ON_STALE) && term_probable(pointer)->kind != TERM_INPUT;
    return path_knows(path, term_is_zero(terms, pointer)) == IR_ALWAYS ||
           ((!is_stored || stands_alone(flow, test, use)) && use->guard == terms->yes &&
            !evidence_is_clouded(use, test->time) && !evidence_has_other_guards(use, test->time, pointer, 0));
}

/* A function that has tested a pointer believes that it can be null. */
static Evidence tested_pointer(Flow *flow, const Use *use, Term *pointer, Term *guard) {
    Terms *terms = flow->terms;
    Evidence evidence = {0};
    const NullTest *entry = table_get(&flow->null_tests, (TableKey){.first = pointer});
    if (!entry || path_knows(use->state.path, term_is_zero(terms, pointer)) == IR_NEVER)
        return evidence;
    Term *crashes =
        term_and(terms, term_and(terms, guard, use_touches(flow, use)), term_is_zero(terms, pointer));
    for (unsigned tried = 0; entry && tried < MAX_NULL_TESTS && !evidence.use; entry = entry->older) {
        const Test *test = &entry->test;
        if (!bears_on(flow, test, use, pointer))
            continue;
        tried++;
        Term *was_tested = term_and(terms, test->guard, path_relative(terms, test->path, use->state.path));
        Term *condition = term_and(terms, crashes, was_tested);
        if (!evidence_needs_coincidence(use, condition) && !evidence_is_intricate(flow, use, condition))
            evidence = value_confirm(flow, use, test->site, condition, 0);
    }
    return evidence;
}

Evidence evidence_of_null(Flow *flow, const Use *use, NullOrigin origin) {
    bool has_tests = origin == NULL_FROM_CODE && flow->null_tests.count > 0;
    bool is_pointer = use->pointer->bits == TERM_POINTER_BITS;
    bool is_device = ir_value(flow->func, use->site->value)->flags & IR_VOLATILE &&
                     term_is_constant(term_base(use->pointer));
    if (!is_pointer || is_device || (!(use->pointer->traits & TERM_HAS_CONSTANT) && !has_tests))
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

static const Site *earlier_dereference(Flow *flow, const Use *test) {
    bool is_plain = test->pointer->kind != TERM_CHOICE && test->pointer->kind != TERM_OFFSET;
    const Object *object = is_plain ? flow_object(flow, test->pointer) : NULL;
    const Term *mark = object ? flow_slot(&test->state, object, SLOT_DEREFERENCED) : NULL;
    return mark ? mark->site : NULL;
}

Evidence evidence_of_late_test(Flow *flow, const Use *use) {
    bool is_of_result = ir_value(flow->func, use->subject)->op == IR_CALL;
    bool is_repeated = path_knows(use->state.path, term_is_zero(flow->terms, use->pointer)) == IR_NEVER;
    const Site *dereference =
        use->number && !is_of_result && !is_repeated ? earlier_dereference(flow, use) : NULL;
    if (!dereference || cause_is_claimed(flow, cause_of_site(CAUSE_LATE_TEST, dereference)))
        return (Evidence){0};
    cause_claim(flow, cause_of_site(CAUSE_LATE_TEST, dereference));
    bool repeats = flow->analysis->cfg->nodes[ir_value(flow->func, use->site->value)->block.index].loop;
    for (uint32_t n = 0; repeats && n < flow->uses.count; n++)
        if (flow->uses.items[n].site == use->site && !earlier_dereference(flow, &flow->uses.items[n]))
            return (Evidence){0};
    Evidence evidence = evidence_confirm(flow, use, flow->terms->yes, flow->terms->yes, TRUST_ALL);
    evidence.cause = dereference;
    return evidence;
}
