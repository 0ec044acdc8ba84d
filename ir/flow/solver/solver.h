/* Decides whether some conditions can hold at once.
 *
 * A search over their Boolean structure, with ranges and known bits for the comparisons, refutes most and
 * finds concrete values for most of the rest. Z3 gets what is left. Both have budgets that do not depend on
 * time. */
#pragma once

#include "ir/flow/terms/term.h"

typedef enum { VERDICT_IMPOSSIBLE, VERDICT_POSSIBLE, VERDICT_UNDECIDED } Verdict;

typedef struct Solver Solver;

typedef struct {
    unsigned z3_queries, undecided;
} SolverCounts;

Solver *solver_new(Terms *terms);

/* Renews the budget of the search. */
void solver_refuel(Solver *solver);

/* Without fuel, only a question that is plainly true gets an answer, so it needs no context. */
bool solver_has_fuel(const Solver *solver);

/* The first condition is the question, and the others are its context. Where the whole is too hard, the
 * context that is far from the question only has to withstand the search. */
Verdict solver_check(Solver *solver, const TermList *conditions);

/* The search alone, with no example. What it calls possible may not be, if it relates several numbers. */
Verdict solver_estimate(Solver *solver, const TermList *conditions);

/* The value of any term in the example that solver_check last found. */
uint64_t solver_value(Solver *solver, Term *term);

SolverCounts solver_counts(const Solver *solver);
