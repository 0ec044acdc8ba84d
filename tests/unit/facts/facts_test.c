/* Constants, ranges, relations and loops. */
#include "tests/unit/facts/probe.h"

TestSuite(facts, .fini = probe_finish);

static const IrAnalysis *analyse_body(const char *body) {
    g_autofree char *text = g_strconcat("function @f(a: i32, b: i32, p: ptr) -> void {\n"
                                        "entry:\n %a = parameter 0\n %b = parameter 1\n %p = parameter 2\n",
                                        body, "\n return\n}", NULL);
    return probe_analyse(text);
}

Test(facts, a_constant_survives_a_dead_edge_of_a_loop) {
    analyse_body(
        "jump head\nhead:\n %x = phi i32 1, %y\n %same = eq %x, 1\n branch %same, latch, change\n"
        "change:\n %0 = hide %a\n jump latch\n"
        "latch:\n %y = phi %x, 2\n %more = ne %a, 0\n branch %more, head, done\ndone:\n %1 = hide %y");
    cr_assert_str_eq(probe_words(0), "dead");
    cr_assert_str_eq(probe_words(1), "1");
}

Test(facts, branches_narrow_only_what_they_dominate) {
    analyse_body("%low = sgt %a, 0\n branch %low, second, join\nsecond:\n %high = slt %a, 64\n branch %high, "
                 "inside, join\n"
                 "inside:\n %0 = hide %a\n jump join\njoin:\n %1 = hide %a");
    cr_assert_str_eq(probe_words(0), "1..63");
    cr_assert_str_eq(probe_words(1), "");
}

Test(facts, a_clamp_narrows_along_a_critical_edge) {
    analyse_body("%big = ugt %a, 9\n branch %big, clamp, join\nclamp:\n jump join\njoin:\n %x = phi %a, 9\n "
                 "%0 = hide %x");
    cr_assert_str_eq(probe_words(0), "0..9");
}

Test(facts, a_test_reaches_back_through_arithmetic_and_negation) {
    analyse_body("%d = sub %a, 48\n %digit = ult %d, 10\n %wide = zext i32 %digit\n %no = eq %wide, 0\n "
                 "branch %no, done, yes\n"
                 "yes:\n %0 = hide %a\n jump done\ndone:");
    cr_assert_str_eq(probe_words(0), "48..57");
}

Test(facts, a_mask_gives_known_bits) {
    analyse_body("%m = and %a, 4\n %set = ne %m, 0\n branch %set, yes, done\nyes:\n %x = and %a, 6\n %0 = "
                 "hide %x\n jump done\ndone:");
    cr_assert_str_eq(probe_words(0), "4..6, a multiple of 2");
}

Test(facts, a_dereference_says_nothing_of_its_pointer) {
    analyse_body("%v = load i32 %p\n %0 = hide %p\n %set = ne %p, null\n branch %set, yes, no\n"
                 "yes:\n %1 = hide %p\n jump no\nno:");
    cr_assert_str_eq(probe_words(0), "");
    cr_assert_str_eq(probe_words(1), "not null");
}

Test(facts, relations_hold_in_either_order_and_keep_their_sign) {
    analyse_body("%less = slt %a, %b\n branch %less, yes, done\nyes:\n"
                 "%greater = sgt %b, %a\n %equal = eq %a, %b\n %below = ult %a, %b\n"
                 "%0 = hide %greater\n %1 = hide %equal\n %2 = hide %below\n jump done\ndone:");
    cr_assert_str_eq(probe_words(0), "true");
    cr_assert_str_eq(probe_words(1), "false");
    cr_assert_str_eq(probe_words(2), "");
}

Test(facts, a_switch_that_covers_the_range_has_a_dead_default) {
    analyse_body("%x = and %a, 1\n switch %x, other, 0: zero, 1: one\n"
                 "other:\n %0 = hide %x\n jump zero\none:\n %1 = hide %x\n jump zero\nzero:");
    cr_assert_str_eq(probe_words(0), "dead");
    cr_assert_str_eq(probe_words(1), "1");
}

Test(facts, overflow_is_left_out_only_where_it_is_undefined) {
    analyse_body(
        "jump head\nhead:\n %i = phi i32 0, %i1\n %j = phi i32 0, %j1\n %0 = hide %i\n %1 = hide %j\n"
        " %i1 = add %i, 1 [signed]\n %j1 = add %j, 1\n %more = ne %a, 0\n branch %more, head, done\ndone:");
    cr_assert_str_eq(probe_words(0), "0..2147483647");
    cr_assert_str_eq(probe_words(1), "");
}

enum { MOST_BYTE_TRIPS = 256 };

static uint64_t run_byte_loop(IrOp comparison, unsigned start, unsigned step, unsigned bound) {
    IrBits goes_on;
    for (uint64_t trips = 0; trips <= MOST_BYTE_TRIPS; trips++, start = (start + step) & UINT8_MAX)
        if (ir_fold_integer(comparison, 8, 1, start, bound, &goes_on) && !goes_on)
            return trips;
    return IR_UNBOUNDED;
}

Test(facts, trip_counts_match_runs_of_8_bit_loops) {
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    unsigned counted = 0;
    for (unsigned round = 0; round < 1000; round++) {
        IrOp comparison = (IrOp)g_rand_int_range(random, IR_EQ, IR_UGE + 1);
        unsigned start = g_rand_int(random) & UINT8_MAX;
        unsigned bound = g_rand_int(random) & UINT8_MAX;
        unsigned step = (unsigned)(g_rand_int_range(random, 1, 8) * (round % 2 ? 1 : -1)) & UINT8_MAX;
        g_autofree char *body = g_strdup_printf(
            "jump head\nhead:\n %%i = phi i8 %u, %%next\n %%more = %s %%i, %u\n branch %%more, body, done\n"
            "body:\n %%next = add %%i, %u\n jump head\ndone:\n %%0 = hide %%i",
            start, ir_op_info[comparison].text, bound, step);
        const IrAnalysis *analysis = analyse_body(body);
        const IrLoopFacts *loop = ir_loop_facts(analysis->facts, analysis->cfg->loops.items[0]);
        uint64_t trips = run_byte_loop(comparison, start, step, bound);
        IrRange last = ir_range_at(analysis->facts, probe_value(0), probe_block(0));
        cr_assert(loop->is_exact ? loop->max_trips == trips : loop->max_trips >= trips, "%s", body);
        cr_assert(trips == IR_UNBOUNDED || ir_range_holds(&last, start + trips * step), "%s", body);
        counted += loop->is_exact;
    }
    cr_assert_gt(counted, 500);
}

Test(facts, the_trips_of_a_nest_bound_all_its_counters) {
    const IrAnalysis *analysis =
        analyse_body("jump outer\nouter:\n %i = phi i32 0, %i1\n %k = phi i32 100, %k1\n %more = ne %i, 10\n "
                     "branch %more, inner, done\n"
                     "inner:\n %j = phi i32 0, %j1\n %less = slt %j, %i\n branch %less, body, latch\n"
                     "body:\n %0 = hide %j\n %1 = hide %k\n %j1 = add %j, 1\n jump inner\n"
                     "latch:\n %i1 = add %i, 1\n %k1 = sub %k, 3\n jump outer\ndone:");
    cr_assert_str_eq(probe_words(0), "0..8");
    cr_assert_str_eq(probe_words(1), "70..100");
    cr_assert_eq(ir_induction(analysis->facts, probe_value(1))->step, -3);
    const IrLoopFacts *outer = ir_loop_facts(analysis->facts, analysis->cfg->loops.items[0]);
    const IrLoopFacts *inner = ir_loop_facts(analysis->facts, analysis->cfg->loops.items[1]);
    cr_assert(outer->is_exact && outer->max_trips == 10);
    cr_assert(!inner->is_exact && inner->max_trips == 9);
}

/* Each sweep moves the 1 on by one phi, so the solver must give up. */
Test(facts, giving_up_on_a_loop_is_sound) {
    g_autoptr(GString) body = g_string_new("jump head\nhead:\n %x0 = phi i32 0, 1\n");
    for (unsigned i = 1; i <= 40; i++)
        g_string_append_printf(body, " %%x%u = phi i32 0, %%x%u\n", i, i - 1);
    g_string_append(body, " %more = ne %a, 0\n branch %more, head, done\ndone:\n %0 = hide %x40");
    const IrFacts *facts = analyse_body(body->str)->facts;
    IrRange range = ir_range_of(facts, probe_value(0));
    cr_assert(ir_range_holds(&range, 0) && ir_range_holds(&range, 1));
}
