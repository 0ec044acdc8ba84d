/* The conditions and values that depend on the way that the function took. */
#include "ir/flow/evidence/evidence.h"
#include "ir/flow/export/exporter.h"

enum {
    MAX_VALUE_CASES = 6,
    MAX_FLAGS = 4,
    MAX_ABSTRACTIONS = 8,
    MAX_REFINEMENTS = 16,
    MAX_ABSTRACTED_WEIGHT = 1500,
};

void export_hand_over(Exporter *exporter, Term *value) {
    if (value->kind == TERM_CHOICE) {
        export_hand_over(exporter, value->b);
        export_hand_over(exporter, value->c);
        return;
    }
    const Object *object = flow_object(exporter->flow, value);
    if (object)
        table_put(&exporter->handed, (TableKey){.first = object->storage->term}, value);
}

static Term *vague(Terms *terms) {
    Term *condition = term_unknown(terms, 1, 0, NULL);
    condition->marks = MARK_VAGUE | MARK_GUESS;
    term_not(terms, condition)->marks = MARK_GUESS;
    return condition;
}

/* What the outcome decides of the condition; `unsure` if nothing. */
static Term *in_outcome(Exporter *exporter, const Outcome *outcome, Term *condition, Term *unsure) {
    Flow *flow = exporter->flow;
    Terms *terms = flow->terms;
    if (evidence_refutes(flow, &exporter->exit, term_and(terms, outcome->condition, condition)))
        return terms->no;
    Term *fails = term_and(terms, outcome->condition, term_not(terms, condition));
    return evidence_refutes(flow, &exporter->exit, fails) ? terms->yes : unsure;
}

static Term *by_outcome(Exporter *exporter, Term *condition, Term *unsure) {
    Term *result = NULL;
    for (unsigned n = exporter->outcome_count; n-- > 0;) {
        const Outcome *outcome = &exporter->outcomes[n];
        Term *here = in_outcome(exporter, outcome, condition, unsure);
        result = result ? term_choice(exporter->flow->terms, outcome->selector, here, result) : here;
    }
    return result ? result : unsure;
}

/* What a scenario leaves open has no bearing on it for callers, unless they can work it out themselves. */
static Term *in_scenario(Exporter *exporter, const Outcome *scenario, Term *condition, Term *told) {
    TableKey key = {condition, scenario, 0};
    Term *known = table_get(&exporter->abstracts, key);
    if (known)
        return known;
    Term *unsure = term_is_of_interface(told) ? told : vague(exporter->flow->terms);
    bool is_affordable = exporter->refinements++ < MAX_REFINEMENTS;
    return table_put(&exporter->abstracts, key,
                     is_affordable ? in_outcome(exporter, scenario, condition, unsure) : unsure);
}

/* Adds what the scenario decides of the condition to what callers are told of it. */
static Term *by_scenario(Exporter *exporter, Term *condition, Term *told) {
    const Outcome *scenario = &exporter->scenario;
    if (!scenario->condition || term_is_constant(told) ||
        !(scenario->condition->symbols & condition->symbols))
        return told;
    return term_choice(exporter->flow->terms, scenario->selector,
                       in_scenario(exporter, scenario, condition, told), told);
}

static Term *abstract(Exporter *exporter, Term *condition, bool fits) {
    Terms *terms = exporter->flow->terms;
    if (condition->kind == TERM_NOT)
        return term_not(terms, abstract(exporter, condition->a, fits));
    Term *known = table_get(&exporter->abstracts, (TableKey){.first = condition});
    if (known)
        return known;
    bool is_affordable =
        condition->weight <= MAX_ABSTRACTED_WEIGHT && exporter->abstractions++ < MAX_ABSTRACTIONS;
    known = is_affordable ? by_outcome(exporter, condition, fits ? condition : vague(terms)) : vague(terms);
    return table_put(&exporter->abstracts, (TableKey){.first = condition}, known);
}

/* Whether the condition bears on a result of which callers only see the sign. */
static bool decides_abstract_result(const Exporter *exporter, const Term *condition) {
    return exporter->is_abstract && condition->symbols & exporter->flow->result->symbols;
}

bool export_is_exact(Exporter *exporter, Term *condition) {
    return term_is_constant(condition) || (export_fits(exporter, condition, MAX_CONDITION_NODES) &&
                                           !decides_abstract_result(exporter, condition));
}

static Term *tell(Exporter *exporter, Term *condition) {
    if (export_is_exact(exporter, condition))
        return condition;
    return abstract(exporter, condition, export_fits(exporter, condition, MAX_CONDITION_NODES));
}

Term *export_condition(Exporter *exporter, const Path *path, Term *condition) {
    condition = path_simplify(exporter->flow->terms, path, condition);
    return by_scenario(exporter, condition, tell(exporter, condition));
}

static Term *tell_of_write(Exporter *exporter, Term *condition) {
    const Flow *flow = exporter->flow;
    bool is_hidden = condition->traits & (TERM_ON_UNKNOWN | TERM_ON_STALE) &&
                     !(condition->traits & TERM_ON_FAILURE) &&
                     !(flow->result && flow->result->symbols & condition->symbols);
    if (!is_hidden)
        return decides_abstract_result(exporter, condition) ? abstract(exporter, condition, false)
                                                            : tell(exporter, condition);
    TableKey key = {term_atom(condition), NULL, 1};
    Term *known = table_get(&exporter->abstracts, key);
    known = known ? known : table_put(&exporter->abstracts, key, vague(flow->terms));
    return condition->kind == TERM_NOT ? term_not(flow->terms, known) : known;
}

Term *export_write_condition(Exporter *exporter, const Path *path, Term *condition) {
    return tell_of_write(exporter, path_simplify(exporter->flow->terms, path, condition));
}

Term *export_needed_flags(Exporter *exporter, Term *condition) {
    Flow *flow = exporter->flow;
    Terms *terms = flow->terms;
    Term *needed = terms->yes;
    const IrSignature *signature = ir_func_signature(flow->func);
    for (uint32_t n = 0, tried = 0; n < signature->parameter_count && tried < MAX_FLAGS; n++) {
        IrType type = signature->parameters[n].type;
        if (!ir_type_is_integer(type) || type == IR_I128)
            continue;
        Term *flag = term_input(terms, n, ir_type_bits(flow->func->module, type), false);
        if (!(flag->symbols & (condition->symbols | flow->exit.path->symbols)))
            continue;
        tried++;
        Term *is_clear = term_is_zero(terms, flag);
        if (evidence_refutes(flow, &exporter->exit, term_and(terms, condition, is_clear)))
            needed = term_and(terms, needed, term_not(terms, is_clear));
        else if (evidence_refutes(flow, &exporter->exit,
                                  term_and(terms, condition, term_not(terms, is_clear))))
            needed = term_and(terms, needed, is_clear);
    }
    return needed;
}

/* Such as the null that a buffer is set to just before it grows. */
static bool is_dead_null(Exporter *exporter, Case arm) {
    enum { MAX_WEIGHT = 60 };
    return arm.leaf->bits == TERM_POINTER_BITS && term_equals(arm.leaf, 0) && arm.guard->kind == TERM_AND &&
           arm.guard->weight <= MAX_WEIGHT && !(arm.guard->traits & TERM_ON_FAILURE) &&
           evidence_refutes(exporter->flow, &exporter->exit, arm.guard);
}

Term *export_value(Exporter *exporter, const Path *path, Term *value) {
    Terms *terms = exporter->flow->terms;
    Cases cases;
    path_cases(terms, path, value, &cases);
    if (cases.count > MAX_VALUE_CASES || cases.count == 0)
        return term_forget(terms, value);
    Term *result = NULL;
    for (unsigned n = cases.count; n-- > 0;) {
        Term *leaf = cases.items[n].leaf;
        if (is_dead_null(exporter, cases.items[n]) && (result || n > 0))
            continue;
        bool is_own_defect = leaf->kind == TERM_UNDEFINED && !(leaf->site && leaf->site->callee);
        bool is_telling =
            !is_own_defect && (!(leaf->traits & TERM_ON_STALE) || leaf->traits & TERM_IS_POINTER);
        leaf = is_telling && export_fits(exporter, leaf, MAX_LEAF_NODES) ? leaf : term_forget(terms, leaf);
        bool follows_resource = value->traits & TERM_HAS_OBJECT ||
                                (value->traits & TERM_IS_POINTER && exporter->flow->has_releases);
        result = result ? term_choice(terms,
                                      (follows_resource ? export_condition : export_write_condition)(
                                          exporter, path, cases.items[n].guard),
                                      leaf, result)
                        : leaf;
    }
    export_hand_over(exporter, result);
    return result;
}
