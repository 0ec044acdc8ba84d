/* Random terms over a few symbols of 8 bits, each with the values that it must have.
 *
 * A point gives every symbol a value. What is expected of a term comes from the operations that were asked
 * for, not from the term that the constructors made of them. */
#pragma once

#include "ir/flow/terms/term.h"

#include <glib.h>

enum { WORLD_SYMBOLS = 3 };

typedef enum {
    WORLD_SAMPLED, /* The symbols are free, and the points are a sample. */
    WORLD_SMALL,   /* All symbols but one have narrow bounds, and the points are all that there are. */
    WORLD_LINEAR,  /* The same, with only the operations that Z3 is given exactly. */
} WorldKind;

typedef struct {
    Term *term;
    const uint16_t *values; /* By point. */
} Formula;

typedef VECTOR(Formula) FormulaList;

typedef struct {
    WorldKind kind;
    uint32_t seed;
    GRand *random;
    Terms terms;
    unsigned point_count;
    FormulaList numbers; /* The symbols come first. */
    FormulaList conditions;
    GHashTable *evaluated;
} World;

/* Returns a world with some dozens of formulas, which are built from each other. */
World *world_new(WorldKind kind, uint32_t seed);
void world_free(World *world);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(World, world_free)

unsigned world_below(World *world, unsigned limit);
Formula world_pick(World *world, const FormulaList *list);

/* An operation or a comparison; a unary one is given `left` twice. */
Formula world_apply(World *world, IrOp op, Formula left, Formula right);

/* The values, by point, that the term has as it was built. */
const uint16_t *world_evaluate(World *world, const Term *term);

/* Fails the test unless `term` has the formula's values at each point where `where` holds; NULL is all. */
void world_expect(World *world, const Term *term, Formula formula, const uint16_t *where);
