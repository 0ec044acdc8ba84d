/* Each decider, and the solver that combines them, against the enumeration of all points. */
#include "ir/flow/solver/problem.h"
#include "tests/unit/flow/world.h"

#include <criterion/criterion.h>

enum { CONDITIONS_IN_A_QUERY = 3, FUEL = 100000 };

typedef struct {
    TermList conditions;
    Formula all;
} Query;

/* After VERDICT_POSSIBLE, `example` has each symbol's value. */
typedef Verdict Decider(World *world, const TermList *conditions, uint64_t example[WORLD_SYMBOLS]);

typedef struct {
    unsigned verdicts[VERDICT_UNDECIDED + 1];
} Tally;

static uint32_t add_node(Problem *problem, Term *term) {
    for (uint32_t n = 0; n < problem->nodes.count; n++)
        if (problem->nodes.items[n].term == term)
            return n;
    Node node = {.term = term, .range = term->range};
    Term *const operands[] = {term->a, term->b, term->c};
    for (unsigned n = 0; n < G_N_ELEMENTS(operands); n++)
        node.operands[n] = term_is_computed(term) && operands[n] ? add_node(problem, operands[n]) : NO_NODE;
    VECTOR_PUSH(problem->arena, problem->nodes, node);
    return problem->nodes.count - 1;
}

/* The symbols are its first nodes. */
static Problem lay_out(World *world, const TermList *conditions) {
    Problem problem = {.arena = world->terms.arena, .fuel = FUEL};
    for (unsigned n = 0; n < WORLD_SYMBOLS; n++)
        add_node(&problem, world->numbers.items[n].term);
    for (uint32_t n = 0; n < conditions->count; n++)
        VECTOR_PUSH(problem.arena, problem.roots, add_node(&problem, conditions->items[n]));
    return problem;
}

static Verdict with_example(Verdict verdict, const Problem *problem, uint64_t example[WORLD_SYMBOLS]) {
    for (unsigned n = 0; n < WORLD_SYMBOLS; n++)
        example[n] = range_pick(&problem->nodes.items[n].range);
    return verdict;
}

static Verdict ask_search(World *world, const TermList *conditions, uint64_t example[WORLD_SYMBOLS]) {
    Problem problem = lay_out(world, conditions);
    return with_example(search_decide(&problem, true), &problem, example);
}

static Verdict ask_z3(World *world, const TermList *conditions, uint64_t example[WORLD_SYMBOLS]) {
    Problem problem = lay_out(world, conditions);
    return with_example(z3_decide(&problem), &problem, example);
}

/* An example is promised for the question and not for all of its context, so the question is the whole. */
static Verdict ask_solver(World *world, const TermList *conditions, uint64_t example[WORLD_SYMBOLS]) {
    Solver *solver = solver_new(&world->terms);
    Verdict verdict = solver_check(solver, conditions);
    for (unsigned n = 0; n < WORLD_SYMBOLS && verdict == VERDICT_POSSIBLE; n++)
        example[n] = solver_value(solver, world->numbers.items[n].term);
    return verdict;
}

/* Constant conditions are left out, as they would decide most queries. */
static Query random_query(World *world) {
    Query query = {.all = {world->terms.yes, world_evaluate(world, world->terms.yes)}};
    for (unsigned n = 0; n < world->conditions.count && query.conditions.count < CONDITIONS_IN_A_QUERY; n++) {
        Formula condition = world->conditions.items[world_below(world, world->conditions.count)];
        if (term_is_constant(condition.term))
            continue;
        VECTOR_PUSH(world->terms.arena, query.conditions, condition.term);
        query.all = world_apply(world, IR_AND, query.all, condition);
    }
    return query;
}

static bool holds_for(const World *world, Formula condition, const uint64_t example[WORLD_SYMBOLS]) {
    for (unsigned point = 0; point < world->point_count; point++) {
        unsigned n = 0;
        while (n < WORLD_SYMBOLS && world->numbers.items[n].values[point] == example[n])
            n++;
        if (n == WORLD_SYMBOLS)
            return condition.values[point];
    }
    return false;
}

static Tally check_decider(Decider *decide, WorldKind kind, unsigned worlds, unsigned queries_in_each) {
    Tally tally = {0};
    for (uint32_t seed = 0; seed < worlds; seed++) {
        g_autoptr(World) world = world_new(kind, seed);
        for (unsigned n = 0; n < queries_in_each; n++) {
            Query query = random_query(world);
            uint64_t example[WORLD_SYMBOLS] = {0};
            Verdict verdict = decide(world, &query.conditions, example);
            if (verdict == VERDICT_IMPOSSIBLE)
                world_expect(world, world->terms.no, query.all, NULL);
            if (verdict == VERDICT_POSSIBLE && !holds_for(world, query.all, example))
                cr_assert_fail("seed %u: the example for query %u is wrong", seed, n);
            tally.verdicts[verdict]++;
        }
    }
    cr_assert_gt(tally.verdicts[VERDICT_POSSIBLE], worlds * queries_in_each / 10);
    cr_assert_gt(tally.verdicts[VERDICT_IMPOSSIBLE], worlds * queries_in_each / 10);
    return tally;
}

Test(solver, the_search_is_right_and_decides_most) {
    enum { WORLDS = 30, QUERIES = 40 };
    Tally tally = check_decider(ask_search, WORLD_SMALL, WORLDS, QUERIES);
    cr_assert_lt(tally.verdicts[VERDICT_UNDECIDED], WORLDS * QUERIES / 5);
}

Test(solver, z3_is_right_and_decides_all) {
    cr_assert_eq(check_decider(ask_z3, WORLD_LINEAR, 12, 6).verdicts[VERDICT_UNDECIDED], 0);
}

Test(solver, together_they_are_right_and_decide_all) {
    cr_assert_eq(check_decider(ask_solver, WORLD_LINEAR, 12, 25).verdicts[VERDICT_UNDECIDED], 0);
}

Test(solver, a_cycle_of_wide_comparisons_takes_z3) {
    Terms table;
    Terms *terms = &table;
    terms_init(terms, arena_new());
    Term *x = term_unknown(terms, 64, 0, NULL);
    Term *y = term_unknown(terms, 64, 0, NULL);
    TermList cycle = {0};
    VECTOR_PUSH(terms->arena, cycle, term_compare(terms, IR_SLT, x, y));
    VECTOR_PUSH(terms->arena, cycle, term_compare(terms, IR_SLT, y, x));
    Solver *solver = solver_new(terms);

    cr_expect_eq(solver_check(solver, &cycle), VERDICT_IMPOSSIBLE);
    cr_expect_eq(solver_counts(solver).z3_queries, 1);
    arena_free(terms->arena);
}
