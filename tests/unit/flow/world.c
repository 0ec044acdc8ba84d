#include "tests/unit/flow/world.h"

#include <criterion/criterion.h>

enum { BYTE_VALUES = 256, NARROW_VALUES = 4, SAMPLED_POINTS = 128, STEPS = 40, RECENT = 5 };

unsigned world_below(World *world, unsigned limit) {
    return (unsigned)g_rand_int_range(world->random, 0, (int)limit);
}

/* Recent formulas are favoured, since most simplifications need operands that share a part. */
Formula world_pick(World *world, const FormulaList *list) {
    unsigned reach = world_below(world, 2) ? MIN(RECENT, list->count) : list->count;
    return list->items[list->count - 1 - world_below(world, reach)];
}

static uint16_t *new_values(World *world) {
    return ARENA_ARRAY(world->terms.arena, uint16_t, world->point_count);
}

static const uint16_t *repeated(World *world, uint64_t value) {
    uint16_t *values = new_values(world);
    for (unsigned n = 0; n < world->point_count; n++)
        values[n] = value;
    return values;
}

static const uint16_t *folded(World *world, IrOp op, unsigned bits, unsigned result_bits,
                              const uint16_t *left, const uint16_t *right) {
    uint16_t *values = new_values(world);
    for (unsigned n = 0; n < world->point_count; n++) {
        IrBits result = 0;
        if (!ir_fold_integer(op, bits, result_bits, left[n], right[n], &result))
            cr_assert_fail("seed %u: %s has no result", world->seed, ir_op_info[op].text);
        values[n] = result;
    }
    return values;
}

static const uint16_t *chosen(World *world, const uint16_t *condition, const uint16_t *then,
                              const uint16_t *otherwise) {
    uint16_t *values = new_values(world);
    for (unsigned n = 0; n < world->point_count; n++)
        values[n] = condition[n] ? then[n] : otherwise[n];
    return values;
}

static const uint16_t *compute(World *world, const Term *term) {
    if (term_is_constant(term))
        return repeated(world, term->value);
    if (!term_is_computed(term))
        cr_assert_fail("seed %u: a term was cut off", world->seed);
    const uint16_t *first = world_evaluate(world, term->a);
    const uint16_t *second = term->b ? world_evaluate(world, term->b) : first;
    switch (term->kind) {
    case TERM_NOT: return folded(world, IR_NOT, 1, 1, first, first);
    case TERM_AND: return folded(world, IR_AND, 1, 1, first, second);
    case TERM_CHOICE: return chosen(world, first, second, world_evaluate(world, term->c));
    default: return folded(world, term->op, term->a->bits, term->bits, first, second);
    }
}

const uint16_t *world_evaluate(World *world, const Term *term) {
    const uint16_t *values = g_hash_table_lookup(world->evaluated, term);
    if (!values) {
        values = compute(world, term);
        g_hash_table_insert(world->evaluated, (void *)term, (void *)values);
    }
    return values;
}

void world_expect(World *world, const Term *term, Formula formula, const uint16_t *where) {
    const uint16_t *values = world_evaluate(world, term);
    for (unsigned n = 0; n < world->point_count; n++)
        if ((!where || where[n]) && values[n] != formula.values[n])
            cr_assert_fail("seed %u: term %u is %u, not %u, at point %u", world->seed, term->id, values[n],
                           formula.values[n], n);
}

/* Mostly near zero or near the sign's boundary. */
static uint64_t random_value(World *world, unsigned bits) {
    uint64_t mask = ir_word_mask(bits);
    uint64_t near = (uint64_t)world_below(world, 7) - 3;
    switch (world_below(world, 5)) {
    case 0: return world_below(world, mask + 1);
    case 1: return (near + (mask >> 1)) & mask;
    case 2: return (near + (world_below(world, 2) ? INT8_MAX : UINT8_MAX)) & mask;
    default: return near & mask;
    }
}

/* A conversion of a conversion takes three widths. */
static unsigned random_width(World *world) {
    static const unsigned widths[] = {8, 8, 8, 8, 12, 16};
    return widths[world_below(world, G_N_ELEMENTS(widths))];
}

static Formula constant(World *world, unsigned bits, uint64_t value) {
    return (Formula){term_constant(&world->terms, bits, value), repeated(world, value)};
}

static Formula resized(World *world, Formula formula, unsigned to) {
    unsigned from = formula.term->bits;
    if (from == to)
        return formula;
    bool is_signed = world_below(world, 2);
    IrOp extension = is_signed && from > 1 ? IR_SEXT : IR_ZEXT;
    return (Formula){
        term_resize(&world->terms, formula.term, to, is_signed),
        folded(world, to < from ? IR_TRUNC : extension, from, to, formula.values, formula.values)};
}

Formula world_apply(World *world, IrOp op, Formula left, Formula right) {
    bool compares = ir_compares_integers(op), is_unary = !compares && op >= IR_NEG;
    Term *term = compares ? term_compare(&world->terms, op, left.term, right.term)
                          : term_apply(&world->terms, op, left.term, is_unary ? NULL : right.term);
    unsigned bits = left.term->bits;
    return (Formula){term, folded(world, op, bits, compares ? 1 : bits, left.values, right.values)};
}

static Formula random_operand(World *world, unsigned bits) {
    if (world_below(world, 3) == 0)
        return constant(world, bits, random_value(world, bits));
    return resized(world, world_pick(world, &world->numbers), bits);
}

static Formula random_choice(World *world, Formula then, Formula otherwise) {
    Formula condition = world_pick(world, &world->conditions);
    return (Formula){term_choice(&world->terms, condition.term, then.term, otherwise.term),
                     chosen(world, condition.values, then.values, otherwise.values)};
}

/* One with which the operation has a result at every point. */
static Formula random_right_operand(World *world, IrOp op, unsigned bits) {
    bool divides = op >= IR_SDIV && op <= IR_UREM;
    if (world->kind == WORLD_LINEAR && (divides || op == IR_MUL))
        return constant(world, bits, 1 + world_below(world, 9));
    Formula right = random_operand(world, bits);
    if (!divides && (op < IR_SHL || op > IR_ASHR))
        return right;
    right = world_apply(world, IR_AND, right, constant(world, bits, bits - 1));
    return divides ? world_apply(world, IR_ADD, right, constant(world, bits, 1)) : right;
}

static Formula random_number(World *world) {
    static const IrOp favourites[] = {IR_ADD, IR_SUB, IR_AND, IR_OR};
    unsigned bits = random_width(world);
    unsigned form = world_below(world, 10);
    if (form == 0)
        return resized(world, world_pick(world, &world->conditions), bits);
    Formula left = random_operand(world, bits);
    if (form <= 2)
        return random_choice(world, left, random_operand(world, bits));
    IrOp last = world->kind == WORLD_LINEAR ? IR_NOT : IR_POPCOUNT;
    IrOp op = form <= 6 ? favourites[form - 3] : IR_ADD + world_below(world, last - IR_ADD + 1);
    return world_apply(world, op, left, op >= IR_NEG ? left : random_right_operand(world, op, bits));
}

static Formula random_comparison(World *world) {
    unsigned bits = random_width(world);
    IrOp op = IR_EQ + world_below(world, IR_UGE - IR_EQ + 1);
    Formula left = random_operand(world, bits);
    return world_apply(world, op, left, random_operand(world, bits));
}

static Formula random_condition(World *world) {
    static const IrOp connectives[] = {IR_AND, IR_OR, IR_XOR, IR_NOT};
    unsigned form = world_below(world, 10);
    if (form > G_N_ELEMENTS(connectives))
        return random_comparison(world);
    Formula left = world_pick(world, &world->conditions);
    Formula right = world_pick(world, &world->conditions);
    return form < G_N_ELEMENTS(connectives) ? world_apply(world, connectives[form], left, right)
                                            : random_choice(world, left, right);
}

static void add_symbol(World *world, Term *term, const uint16_t *values) {
    g_hash_table_insert(world->evaluated, term, (void *)values);
    VECTOR_PUSH(world->terms.arena, world->numbers, (Formula){term, values});
}

static void add_sampled_symbol(World *world) {
    uint16_t *values = new_values(world);
    for (unsigned n = 0; n < world->point_count; n++)
        values[n] = random_value(world, 8);
    add_symbol(world, term_unknown(&world->terms, 8, 0, NULL), values);
}

/* It takes `count` values from `lowest` on, and changes every `stride` points. */
static void add_enumerated_symbol(World *world, int lowest, unsigned count, unsigned stride) {
    Terms *terms = &world->terms;
    uint16_t *values = new_values(world);
    for (unsigned n = 0; n < world->point_count; n++)
        values[n] = (lowest + n / stride % count) & UINT8_MAX;
    Term *low = term_constant(terms, 8, lowest);
    Term *high = term_constant(terms, 8, lowest + count - 1);
    add_symbol(world, term_between(terms, low, high, 0, NULL), values);
}

static void add_symbols(World *world) {
    if (world->kind == WORLD_SAMPLED) {
        world->point_count = SAMPLED_POINTS;
        for (unsigned n = 0; n < WORLD_SYMBOLS; n++)
            add_sampled_symbol(world);
        return;
    }
    world->point_count = BYTE_VALUES * NARROW_VALUES * NARROW_VALUES;
    add_enumerated_symbol(world, INT8_MIN, BYTE_VALUES, 1);
    add_enumerated_symbol(world, -2, NARROW_VALUES, BYTE_VALUES);
    add_enumerated_symbol(world, 0, NARROW_VALUES, BYTE_VALUES * NARROW_VALUES);
}

World *world_new(WorldKind kind, uint32_t seed) {
    World *world = g_new(World, 1);
    *world = (World){kind, seed, g_rand_new_with_seed(seed), .evaluated = g_hash_table_new(NULL, NULL)};
    terms_init(&world->terms, arena_new());
    add_symbols(world);
    for (unsigned step = 0; step < STEPS; step++) {
        Formula condition = step == 0 ? random_comparison(world) : random_condition(world);
        VECTOR_PUSH(world->terms.arena, world->conditions, condition);
        Formula number = random_number(world);
        VECTOR_PUSH(world->terms.arena, world->numbers, number);
    }
    return world;
}

void world_free(World *world) {
    g_hash_table_unref(world->evaluated);
    g_rand_free(world->random);
    arena_free(world->terms.arena);
    g_free(world);
}
