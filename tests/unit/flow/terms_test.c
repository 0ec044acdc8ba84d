/* The constructors of terms simplify without changing any value, and give one node to equal things. */
#include "tests/unit/flow/world.h"

#include <criterion/criterion.h>

enum { SAMPLED_WORLDS = 500, SMALL_WORLDS = 10 };

static void check_formulas(World *world, const FormulaList *list) {
    for (uint32_t n = 0; n < list->count; n++) {
        Formula formula = list->items[n];
        world_expect(world, formula.term, formula, NULL);
        for (unsigned point = 0; point < world->point_count; point++)
            if (!ir_range_holds(&formula.term->range, formula.values[point]))
                cr_assert_fail("seed %u: the range of term %u lacks %u", world->seed, formula.term->id,
                               formula.values[point]);
    }
}

static void check_worlds(WorldKind kind, unsigned count) {
    for (uint32_t seed = 0; seed < count; seed++) {
        g_autoptr(World) world = world_new(kind, seed);
        check_formulas(world, &world->numbers);
        check_formulas(world, &world->conditions);
    }
}

Test(terms, keep_their_values_at_sampled_points) {
    check_worlds(WORLD_SAMPLED, SAMPLED_WORLDS);
}

Test(terms, keep_their_values_at_every_point_of_bounded_symbols) {
    check_worlds(WORLD_SMALL, SMALL_WORLDS);
}

Test(terms, spellings_of_one_value_are_one_node) {
    Terms table;
    Terms *terms = &table;
    terms_init(terms, arena_new());
    Term *x = term_unknown(terms, 8, 0, NULL);
    Term *y = term_unknown(terms, 8, 0, NULL);
    Term *one = term_constant(terms, 8, 1);
    Term *two = term_constant(terms, 8, 2);
    Term *sum = term_apply(terms, IR_ADD, x, y);
    Term *less = term_compare(terms, IR_SLT, x, y);

    cr_expect_eq(term_apply(terms, IR_ADD, y, x), sum);
    cr_expect_eq(term_apply(terms, IR_SUB, sum, y), x);
    cr_expect_eq(term_compare(terms, IR_SGT, y, x), less);
    cr_expect_eq(term_compare(terms, IR_SGE, x, y), term_not(terms, less));
    cr_expect_eq(term_compare(terms, IR_ULT, x, one), term_is_zero(terms, x));
    cr_expect_eq(term_is_zero(terms, term_resize(terms, x, 32, true)), term_is_zero(terms, x));
    cr_expect_eq(term_compare(terms, IR_EQ, term_choice(terms, less, one, two), one), less);
    cr_expect_eq(term_or(terms, less, term_not(terms, less)), terms->yes);
    arena_free(terms->arena);
}

Test(terms, long_chains_are_cut_off) {
    Terms table;
    Terms *terms = &table;
    terms_init(terms, arena_new());
    Term *chain = term_unknown(terms, 32, 0, NULL);
    Term *tree = chain;
    for (unsigned n = 0; n < 4 * TERM_MAX_DEPTH; n++) {
        Term *fresh = term_unknown(terms, 32, 0, NULL);
        chain = term_apply(terms, IR_XOR, chain, fresh);
        tree = term_choice(terms, term_is_zero(terms, fresh), fresh, tree);
        cr_assert_leq(chain->depth, TERM_MAX_DEPTH);
        cr_assert_leq(tree->leaves, TERM_MAX_LEAVES);
    }
    arena_free(terms->arena);
}
