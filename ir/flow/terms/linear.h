/* Terms as sums of multiples, so that `n + 1` and `(size_t)n` can be seen to differ by one.
 *
 * It assumes that nothing wraps, as the programmer did. That may propose evidence; only the solver confirms
 * it. */
#pragma once

#include "ir/flow/terms/term.h"

enum { LINEAR_MAX_PARTS = 6 };

typedef struct {
    Term *atom;
    int64_t factor;
} LinearPart;

typedef struct {
    int64_t constant;
    unsigned count;
    bool is_too_complex;
    LinearPart parts[LINEAR_MAX_PARTS];
} Linear;

Linear linear_of(Term *term);
Linear linear_difference(Term *left, Term *right);

/* 0 if the atom is no part. */
int64_t linear_factor(const Linear *linear, const Term *atom);

/* Whether `left - right` is a constant, which goes to `distance`. */
bool linear_distance(Term *left, Term *right, int64_t *distance);

/* The value of `atom` at which the sum is 0, or NULL if that cannot be written. If it is a fraction, the
 * value is rounded so that the sum is just above 0 with `upwards`, else just below. */
Term *linear_solve(Terms *terms, const Linear *linear, Term *atom, bool upwards);

/* Decides a condition whose comparisons are between sums that cancel. */
IrTruth linear_decide(Term *condition);
