/* Lays a query out for the deciders, and reads their example. */
#include "ir/flow/solver/problem.h"

#include <glib.h>

enum {
    MAX_NODES = 6000,
    MAX_Z3_NODES = 120,
    Z3_QUERIES_PER_FUNCTION = 3,
    FUEL_PER_FUNCTION = 150000,
    FUEL_PER_RATION = 2000,
    MAX_RATIONS = 64,
    NODES_LAID_OUT_PER_FUEL = 4
};

struct Solver {
    Terms *terms;
    Problem problem;
    TermList axioms;
    uint32_t visit, rations;
    Table example; /* From a term to its value. */
    SolverCounts counts;
};

Solver *solver_new(Terms *terms) {
    Solver *solver = ARENA_NEW(terms->arena, Solver);
    solver->terms = terms;
    solver->problem.arena = terms->arena;
    solver_refuel(solver);
    return solver;
}

bool solver_has_fuel(const Solver *solver) {
    return solver->problem.fuel > 0;
}

void solver_refuel(Solver *solver) {
    solver->problem.fuel = FUEL_PER_FUNCTION;
}

SolverCounts solver_counts(const Solver *solver) {
    return solver->counts;
}

static uint32_t add_node(Solver *solver, Term *term) {
    while (term->kind == TERM_STALE)
        term = term->a;
    if (term->visit == solver->visit)
        return term->number;
    Node node = {.term = term, .operands = {NO_NODE, NO_NODE, NO_NODE}, .range = term->range};
    if (term_is_computed(term)) {
        node.operands[0] = add_node(solver, term->a);
        node.operands[1] = term->b ? add_node(solver, term->b) : NO_NODE;
        node.operands[2] = term->kind == TERM_CHOICE ? add_node(solver, term->c) : NO_NODE;
    } else if (term->kind == TERM_UNKNOWN && term->bits > 1 && term->axiom) {
        VECTOR_PUSH(solver->terms->arena, solver->axioms, term->axiom);
    }
    term->visit = solver->visit;
    term->number = solver->problem.nodes.count;
    VECTOR_PUSH(solver->terms->arena, solver->problem.nodes, node);
    return term->number;
}

static void add_root(Solver *solver, Term *condition) {
    uint32_t node = add_node(solver, condition);
    VECTOR_PUSH(solver->terms->arena, solver->problem.roots, node);
}

static bool lay_out(Solver *solver, const TermList *conditions) {
    Problem *problem = &solver->problem;
    problem->nodes.count = problem->roots.count = solver->axioms.count = 0;
    solver->visit = terms_new_visit(solver->terms);
    if (problem->fuel <= 0)
        return false;
    for (uint32_t n = 0; n < conditions->count && problem->nodes.count <= MAX_NODES; n++)
        add_root(solver, conditions->items[n]);
    for (uint32_t n = 0; n < solver->axioms.count && problem->nodes.count <= MAX_NODES; n++)
        add_root(solver, solver->axioms.items[n]);
    problem->fuel -= problem->nodes.count / NODES_LAID_OUT_PER_FUEL;
    return problem->nodes.count <= MAX_NODES;
}

static uint64_t remember(Solver *solver, const Term *term, uint64_t value) {
    table_put(&solver->example, (TableKey){.first = term},
              arena_copy(solver->terms->arena, &value, sizeof value));
    return value;
}

static void keep_example(Solver *solver) {
    solver->example = (Table){.arena = solver->terms->arena};
    for (uint32_t n = 0; n < solver->problem.nodes.count; n++) {
        const Node *node = &solver->problem.nodes.items[n];
        if (!term_is_computed(node->term) && !term_is_constant(node->term))
            remember(solver, node->term, range_pick(&node->range));
    }
}

static bool mentions_node(const Solver *solver, Term *term, uint32_t visit, uint64_t symbols) {
    if (!term || !(term->symbols & symbols) || term->visit == visit)
        return false;
    if (term->visit == solver->visit)
        return true;
    term->visit = visit;
    if (term->kind == TERM_STALE)
        return mentions_node(solver, term->a, visit, symbols);
    return term_is_computed(term) &&
           (mentions_node(solver, term->a, visit, symbols) ||
            mentions_node(solver, term->b, visit, symbols) ||
            (term->kind == TERM_CHOICE && mentions_node(solver, term->c, visit, symbols)));
}

/* The question, and the conditions that share a symbol with what is laid out. */
static TermList neighbours(Solver *solver, const TermList *conditions, uint64_t symbols) {
    TermList slice = {0};
    for (uint32_t n = 0; n < conditions->count; n++)
        if (n == 0 || mentions_node(solver, conditions->items[n], terms_new_visit(solver->terms), symbols))
            VECTOR_PUSH(solver->terms->arena, slice, conditions->items[n]);
    return slice;
}

/* Takes the question's neighbours, and theirs for as long as Z3 can still be asked. */
static bool lay_out_slice(Solver *solver, const TermList *conditions) {
    TermList slice = {conditions->items, 1, 1};
    bool fits = lay_out(solver, &slice);
    for (bool is_first = true; fits; is_first = false) {
        TermList wider =
            neighbours(solver, conditions, is_first ? conditions->items[0]->symbols : UINT64_MAX);
        if (wider.count <= slice.count)
            break;
        fits = lay_out(solver, &wider);
        if (!is_first && (!fits || solver->problem.nodes.count > MAX_Z3_NODES))
            return lay_out(solver, &slice);
        slice = wider;
    }
    return fits;
}

static Verdict decide(Solver *solver, bool may_ask_z3) {
    Problem *problem = &solver->problem;
    Verdict verdict = search_decide(problem, true);
    if (verdict != VERDICT_UNDECIDED || !may_ask_z3 || problem->nodes.count > MAX_Z3_NODES ||
        solver->counts.z3_queries >= Z3_QUERIES_PER_FUNCTION)
        return verdict;
    solver->counts.z3_queries++;
    return z3_decide(problem);
}

Verdict solver_check(Solver *solver, const TermList *conditions) {
    /* A few hard questions must not starve the easy ones after them. */
    if (solver->problem.fuel < FUEL_PER_RATION && solver->rations++ < MAX_RATIONS)
        solver->problem.fuel = FUEL_PER_RATION;
    bool is_certain = conditions->items[0] == solver->terms->yes;
    unsigned z3_queries_before = solver->counts.z3_queries;
    Verdict verdict = lay_out(solver, conditions) ? decide(solver, !is_certain) : VERDICT_UNDECIDED;
    if (verdict == VERDICT_UNDECIDED && is_certain) {
        solver->problem.nodes.count = 0; /* The example is then the plainest value of each symbol. */
        verdict = VERDICT_POSSIBLE;
    } else if (verdict == VERDICT_UNDECIDED && lay_out_slice(solver, conditions)) {
        verdict = decide(solver, solver->counts.z3_queries == z3_queries_before);
    }
    if (verdict == VERDICT_POSSIBLE)
        keep_example(solver);
    solver->counts.undecided += verdict == VERDICT_UNDECIDED;
    return verdict;
}

Verdict solver_estimate(Solver *solver, const TermList *conditions) {
    return lay_out(solver, conditions) ? search_decide(&solver->problem, false) : VERDICT_UNDECIDED;
}

static uint64_t compute(Solver *solver, const Term *term) {
    uint64_t first = solver_value(solver, term->a);
    switch (term->kind) {
    case TERM_NOT: return !first;
    case TERM_AND: return first && solver_value(solver, term->b);
    case TERM_CHOICE: return solver_value(solver, first ? term->b : term->c);
    case TERM_OFFSET: return first + solver_value(solver, term->b);
    default: break;
    }
    IrBits result = 0;
    ir_fold_integer(term->op, term->a->bits, term->bits, first, term->b ? solver_value(solver, term->b) : 0,
                    &result);
    return (uint64_t)result;
}

uint64_t solver_value(Solver *solver, Term *term) {
    if (term->kind == TERM_STALE)
        return solver_value(solver, term->a);
    const uint64_t *known = table_get(&solver->example, (TableKey){.first = term});
    if (known)
        return *known;
    return term_is_computed(term) ? remember(solver, term, compute(solver, term)) : range_pick(&term->range);
}
