/* Path conditions, as a tree: a path is its parent and one more condition.
 *
 * Where control flow joins, two paths become their common ancestor and the disjunction of the rest, which is
 * mostly just the ancestor. So one path stands for all the ways to reach a point, and none is ever
 * enumerated. */
#pragma once

#include "ir/flow/terms/term.h"

typedef struct Path Path;
struct Path {
    const Path *parent;
    const Path *jump; /* A farther ancestor, which makes finding any ancestor take logarithmic time. */
    Term *literal;
    uint32_t depth, id;
    bool is_merged;   /* No branch states its literal. */
    uint64_t symbols; /* Of all its literals. */
};

const Path *path_root(Terms *terms);

/* Returns NULL if the path is known to contradict the condition. */
const Path *path_extend(Terms *terms, const Path *path, Term *condition);

/* Whether the path states the condition, or its opposite, in so many words. */
IrTruth path_knows(const Path *path, const Term *condition);

const Path *path_common(const Path *left, const Path *right);

/* A time at which the two had already parted. */
uint32_t path_fork_time(const Path *left, const Path *right);

/* What else must hold, on path `now`, for the run to have gone along `earlier`. */
Term *path_relative(Terms *terms, const Path *earlier, const Path *now);

/* The union of two paths that exclude each other. Within it, `gate` is true on `left` and false on `right`.
 */
const Path *path_merge(Terms *terms, const Path *left, const Path *right, Term **gate);

/* The order of a walk through the tree, in which the paths that merge best are neighbours. */
int path_compare(const Path *left, const Path *right);

/* The term without the outer choices that the path decides. */
Term *path_restrict(const Path *path, Term *term);

/* The condition without the parts that the path decides. */
Term *path_simplify(Terms *terms, const Path *path, Term *condition);

/* One leaf of a tree of choices, and when it is chosen. */
typedef struct {
    Term *guard, *leaf;
} Case;

typedef struct {
    unsigned count;
    Case items[TERM_MAX_LEAVES];
} Cases;

/* Lists the distinct leaves that the path does not rule out. */
void path_cases(Terms *terms, const Path *path, Term *term, Cases *cases);
