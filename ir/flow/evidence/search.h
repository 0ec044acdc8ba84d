/* The search for numbers that reach a goal. A value that nothing constrains is no evidence, however bad it
 * could be; so the search replaces the parts of a goal by values that the code itself names, until the goal
 * cannot be avoided. */
#pragma once

#include "ir/flow/evidence/evidence.h"
#include "ir/flow/terms/linear.h"

typedef struct {
    Flow *flow;
    const Use *use;
    Goal goal; /* As it was asked. */
    unsigned tries, confirmations;
    Evidence evidence;
} Search;

/* How the code names a value. */
typedef enum {
    NAMED_NOWHERE = 0,
    NAMED_AS_ARM = 1 << 0,   /* It is written as an arm of a choice. */
    NAMED_AS_END = 1 << 1,   /* Of a mask, a remainder or a contract. */
    NAMED_BY_GUARD = 1 << 2, /* The last one that a condition on the way to the use admits. */
    NAMED_BY_TEST = 1 << 3,  /* A comparison that does not guard the use singles it out. */
    NAMED_AS_SIZE = 1 << 4,  /* It sizes an object, which is meant to work for any size. */
} Naming;

/* How far a search has come. */
typedef struct {
    Goal goal;          /* What is left of it. */
    Term *gates, *pins; /* The conditions of the arms that were taken, and the values that were put in. */
    const Site *cause;
    const Test *test; /* With NAMED_BY_TEST. */
    unsigned namings; /* Of Naming. */
    unsigned replacements;
    uint32_t since; /* The age of the oldest part that was replaced. */
    bool ends_loop; /* A gate says when a loop ends. */
} Attempt;

/* goals.c: goes on from the attempt. This and the functions that try something return whether that gives
 * evidence. */
bool search_pursue(Search *search, const Attempt *attempt);

/* The attempt with `to` for `from` in its goal. */
Attempt search_replace(const Search *search, const Attempt *attempt, const Term *from, Term *to);

/* `value` may be NULL. */
bool search_try(Search *search, const Attempt *attempt, Term *part, Term *value, Naming naming);

/* arms.c */
bool search_try_arm(Search *search, const Attempt *attempt, Term *choice, bool is_then);

/* named.c: tries the values that the code names for the part. */
bool search_try_named(Search *search, const Attempt *attempt, Term *part);

/* doubts.c: whether an attempt that reaches the goal is still no evidence. */
bool search_doubts(const Search *search, const Attempt *attempt);

/* relations.c */
IrTruth goal_decide(const Goal *goal);

static inline uint64_t goal_symbols(const Goal *goal) {
    return goal->left->symbols | goal->right->symbols;
}

/* Puts `to` for `from` in the outer operations of a term. For a condition, that decides its choices. */
Term *goal_substitute(Terms *terms, Term *term, const Term *from, Term *to);

enum { GOAL_MAX_PARTS = 8 };

/* What a goal is computed from: its first choice, or else the operands of its sums. */
typedef struct {
    Term *choice, *items[GOAL_MAX_PARTS];
    unsigned count;
} Parts;

Parts goal_parts(const Goal *goal);
