/* What callers are told of the result. */
#include "ir/flow/evidence/evidence.h"
#include "ir/flow/export/exporter.h"

enum { MAX_RESULT_NODES = 48, MAX_ARMS_REFUTED = 4 };

/* The result without some of its leaves; NULL if none is left. */
static Term *prune(Exporter *exporter, Term *result, const Cases *dropped) {
    result = path_restrict(exporter->exit.state.path, result);
    if (result->kind != TERM_CHOICE) {
        for (unsigned n = 0; n < dropped->count; n++)
            if (dropped->items[n].leaf == result)
                return NULL;
        return result;
    }
    Term *then = prune(exporter, result->b, dropped);
    Term *otherwise = prune(exporter, result->c, dropped);
    if (!then || !otherwise)
        return then ? then : otherwise;
    Terms *terms = exporter->flow->terms;
    return term_choice(terms, path_simplify(terms, exporter->exit.state.path, result->a), then, otherwise);
}

static bool is_new_block(Term *leaf) {
    const Term *base = term_base(leaf);
    return base->kind == TERM_OBJECT && base->op == OBJECT_FRESH && base->object->resource &&
           base->object->holders.count == 0;
}

/* A second try, or a request for nothing. */
static bool is_special_case(const Term *guard) {
    return evidence_needs_failure(guard) ||
           (term_applies(guard, IR_EQ) && guard->a->kind == TERM_INPUT && term_equals(guard->b, 0) &&
            !(guard->a->traits & TERM_IS_POINTER));
}

static Term *replace_leaf(Terms *terms, Term *value, const Term *leaf, Term *other) {
    if (value->kind != TERM_CHOICE)
        return value == leaf ? other : value;
    Term *then = replace_leaf(terms, value->b, leaf, other);
    return term_choice(terms, value->a, then, replace_leaf(terms, value->c, leaf, other));
}

/* The block of a special case counts as the usual one, so that callers follow one block and not several. */
static Term *with_one_block(Exporter *exporter, Term *result) {
    Terms *terms = exporter->flow->terms;
    Cases cases;
    path_cases(terms, exporter->exit.state.path, result, &cases);
    Term *usual = NULL;
    for (unsigned n = 0; n < cases.count && !usual; n++)
        usual = is_new_block(cases.items[n].leaf) && !is_special_case(cases.items[n].guard)
                    ? cases.items[n].leaf
                    : NULL;
    for (unsigned n = 0; n < cases.count && usual; n++) {
        Case arm = cases.items[n];
        if (is_new_block(arm.leaf) && is_special_case(arm.guard) &&
            term_base(arm.leaf)->object->resource == term_base(usual)->object->resource)
            result = replace_leaf(terms, result, arm.leaf, usual);
    }
    return result;
}

/* Leaves out the failures that end the program. */
static Term *without_dead_arms(Exporter *exporter, Term *result) {
    Flow *flow = exporter->flow;
    Cases cases;
    path_cases(flow->terms, flow->exit.path, result, &cases);
    bool may_die = cases.count > 1 && (flow->assumptions.count > 0 || flow->exit.path->depth > 0);
    unsigned dead = 0;
    for (unsigned n = 0, tried = 0; may_die && n < cases.count; n++) {
        Case arm = cases.items[n];
        bool is_failure =
            term_is_constant(arm.leaf) &&
            (term_signed(arm.leaf) < 0 || (arm.leaf->value == 0 && arm.leaf->bits == TERM_POINTER_BITS));
        if (is_failure && tried++ < MAX_ARMS_REFUTED && evidence_refutes(flow, &exporter->exit, arm.guard))
            cases.items[dead++] = arm;
    }
    cases.count = dead;
    Term *pruned = prune(exporter, result, &cases);
    return pruned ? pruned : result;
}

static void add_outcomes(Exporter *exporter, Term *result, Term *seen) {
    Terms *terms = exporter->flow->terms;
    Term *zero = term_constant(terms, result->bits, 0);
    bool is_pointer = ir_func_signature(exporter->flow->func)->result.type == IR_POINTER;
    const IrOp ops[] = {IR_EQ, is_pointer ? IR_NE : IR_SLT, IR_SGT};
    for (unsigned n = 0; n < G_N_ELEMENTS(ops) - is_pointer; n++) {
        Outcome outcome = {term_compare(terms, ops[n], result, zero), term_compare(terms, ops[n], seen, zero),
                           ops[n] == IR_SLT};
        if (outcome.condition != terms->no)
            exporter->outcomes[exporter->outcome_count++] = outcome;
    }
}

/* The leaves of a pointer, sorted into null and the others. */
typedef struct {
    Term *null, *is_null; /* Of several nulls, the one that a failure gives. */
    bool is_failure;
    Term *other;
    unsigned other_count;
} PointerLeaves;

static bool can_fail(Exporter *exporter, Term *pointer) {
    Flow *flow = exporter->flow;
    Trust trust = TRUST_AS_CALLER | TRUST_SEARCH | TRUST_INTERNAL | TRUST_UNEQUAL;
    return pointer->traits & TERM_ON_FAILURE &&
           evidence_needs_failure(
               evidence_trusted_part(flow, &exporter->exit, term_is_zero(flow->terms, pointer), trust));
}

static PointerLeaves sort_leaves(Exporter *exporter, Term *pointer) {
    Terms *terms = exporter->flow->terms;
    Cases cases;
    path_cases(terms, exporter->exit.state.path, pointer, &cases);
    bool may_fail = can_fail(exporter, pointer);
    PointerLeaves leaves = {.is_null = terms->no};
    for (unsigned n = 0; n < cases.count; n++) {
        Case arm = cases.items[n];
        if (!term_equals(arm.leaf, 0)) {
            leaves.other = arm.leaf;
            leaves.other_count++;
            continue;
        }
        bool fails = may_fail && evidence_needs_failure(arm.guard);
        leaves.null = !leaves.null || fails ? arm.leaf : leaves.null;
        leaves.is_failure |= fails;
        leaves.is_null = term_or(terms, leaves.is_null, arm.guard);
    }
    return leaves;
}

static Term *abstract_pointer(Exporter *exporter, Term *result) {
    Terms *terms = exporter->flow->terms;
    PointerLeaves leaves = sort_leaves(exporter, result);
    Term *other = leaves.other;
    if (leaves.other_count != 1 || !export_fits(exporter, other, MAX_LEAF_NODES)) {
        other = term_forget(terms, result);
        other->range = leaves.null ? ir_range_unsigned(other->bits, 1, UINT64_MAX) : other->range;
    }
    if (!leaves.null)
        return other;
    Term *is_null = term_unknown(terms, 1, leaves.is_failure ? TERM_ON_LIBRARY | TERM_ON_FAILURE : 0, NULL);
    if (!leaves.is_failure) {
        bool is_meant =
            evidence_trusted_part(exporter->flow, &exporter->exit, leaves.is_null, TRUST_ALL) != terms->no;
        is_null->marks = MARK_DEMANDED | (is_meant ? 0 : MARK_VAGUE);
    }
    return term_choice(terms, term_and(terms, is_null, export_needed_flags(exporter, leaves.is_null)),
                       leaves.null, other);
}

/* Callers take all but the written nulls of an abstract pointer to be objects, and its outcomes must agree.
 */
static Term *as_null_or_not(Exporter *exporter, Term *result, const Term *seen) {
    Terms *terms = exporter->flow->terms;
    if (seen->kind != TERM_CHOICE || seen->c->range.unsigned_min == 0)
        return result;
    return term_choice(terms, sort_leaves(exporter, result).is_null, terms->zero, term_number(terms, 1));
}

/* A search for an index keeps the -1 that says that it has found nothing. */
static Term *abstract_number(Exporter *exporter, Term *result) {
    Terms *terms = exporter->flow->terms;
    Term *number = term_forget(terms, result);
    number->traits &= ~(unsigned)TERM_ON_LOSS;
    if (result->range.signed_min != -1 || result->range.signed_max <= 0 ||
        result->traits & (TERM_HAS_VARIABLE | TERM_ON_LIBRARY))
        return number;
    Cases cases;
    path_cases(terms, exporter->exit.state.path, result, &cases);
    for (unsigned n = 0; n < cases.count; n++) {
        Case arm = cases.items[n];
        if (term_signed(arm.leaf) != -1 || evidence_trusted_part(exporter->flow, &exporter->exit, arm.guard,
                                                                 TRUST_AS_CALLER | TRUST_SEARCH) == terms->no)
            continue;
        Term *is_absent = term_unknown(terms, 1, 0, NULL);
        is_absent->marks = MARK_SEARCH;
        number->range = ir_range_signed(number->bits, 0, result->range.signed_max);
        return term_choice(terms, is_absent, arm.leaf, number);
    }
    return number;
}

/* A function may die of a failure unless it was asked to be gentle, or asked for nothing. */
static Term *with_null_conditions(Exporter *exporter, Term *result) {
    Terms *terms = exporter->flow->terms;
    Cases cases;
    path_cases(terms, exporter->exit.state.path, result, &cases);
    for (unsigned n = 0; n < cases.count; n++) {
        Case arm = cases.items[n];
        Term *needed = term_equals(arm.leaf, 0) ? export_needed_flags(exporter, arm.guard) : terms->yes;
        Term *other = term_and(terms, needed, arm.guard) == arm.guard
                          ? NULL
                          : prune(exporter, result, &(Cases){1, {arm}});
        if (other)
            result = term_choice(terms, term_and(terms, needed, arm.guard), arm.leaf, other);
    }
    return result;
}

static uint64_t leaf_symbols(const Term *term) {
    return term->kind == TERM_CHOICE ? leaf_symbols(term->b) | leaf_symbols(term->c) : term->symbols;
}

Term *export_result(Exporter *exporter) {
    Flow *flow = exporter->flow;
    Term *result = flow->result;
    if (!result) {
        exporter->outcomes[exporter->outcome_count++] =
            (Outcome){flow->terms->yes, .selector = flow->terms->yes};
        return NULL;
    }
    bool is_pointer = ir_func_signature(flow->func)->result.type == IR_POINTER;
    result = with_one_block(exporter, without_dead_arms(exporter, result));
    if (is_pointer && result->traits & TERM_HAS_CONSTANT && flow->exit.path->depth > 0)
        result = with_null_conditions(exporter, result);
    exporter->result_symbols = leaf_symbols(result);
    exporter->is_abstract = !export_fits(exporter, result, MAX_RESULT_NODES);
    Term *seen = result;
    if (exporter->is_abstract)
        seen = is_pointer ? abstract_pointer(exporter, result) : abstract_number(exporter, result);
    exporter->result_symbols |= leaf_symbols(seen);
    export_hand_over(exporter, seen);
    exporter->result = seen;
    add_outcomes(exporter,
                 is_pointer && exporter->is_abstract ? as_null_or_not(exporter, result, seen) : result, seen);
    return seen;
}
