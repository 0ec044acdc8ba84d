/* Construction of SSA. */
#include "ir/ssa/frontier.h"
#include "tests/unit/facts/probe.h"

TestSuite(promote, .fini = probe_finish);

static const IrValue *definition(const IrAnalysis *analysis, unsigned probe) {
    cr_assert_eq(ir_value(analysis->func, probe_value(probe))->op, IR_READ);
    return ir_value(analysis->func, ir_operand(analysis->func, probe_value(probe), 0));
}

Test(promote, only_a_variable_that_is_read_gets_a_phi) {
    const IrAnalysis *analysis =
        probe_analyse("function @f(c: i32) -> void {\n var x: i32\n var y: i32\n"
                      "entry:\n %x = local x\n %y = local y\n declare %x\n declare %y\n %c = parameter 0\n "
                      "%t = ne %c, 0\n branch %t, set, join\n"
                      "set:\n store %x, i32 1\n store %y, i32 2\n jump join\n"
                      "join:\n %v = load i32 %x\n %0 = hide %v\n return\n}");
    cr_assert_eq(probe_count_op(IR_PHI), 1);
    cr_assert_eq(probe_count_op(IR_ASSIGN), 2);
    cr_assert_eq(probe_count_op(IR_UNDEFINED), 2);
    cr_assert_eq(definition(analysis, 0)->op, IR_PHI);
    cr_assert_str_eq(probe_words(0), "", "a phi of an undefined value and 1 is not 1");
}

Test(promote, volatile_addressed_and_punned_variables_stay_in_memory) {
    const IrAnalysis *analysis = probe_analyse(
        "function @use(ptr) -> void\n"
        "function @f() -> void {\n var a: i32 [volatile]\n var b: i32\n var c: i32\n var d: i32\n"
        "entry:\n %a = local a\n %b = local b\n %c = local c\n %d = local d\n store %a, i32 1\n call @use, "
        "%b\n"
        " store %c, i8 1\n store %d, i32 1\n return\n}");
    cr_assert_arr_eq(analysis->is_promoted, ((bool[]){false, false, false, true}), 4);
}

Test(promote, setjmp_may_bring_back_a_later_value) {
    probe_analyse(
        "function @setjmp() -> i32 [returnstwice]\n"
        "function @f() -> void {\n var x: i32\n"
        "entry:\n %x = local x\n store %x, i32 1\n %r = call @setjmp\n %v = load i32 %x\n %0 = hide %v\n"
        " store %x, i32 2\n return\n}");
    cr_assert_str_eq(probe_words(0), "");
}

Test(promote, nothing_flows_out_of_a_call_that_never_returns) {
    const IrAnalysis *analysis = probe_analyse(
        "function @exit() -> void [noreturn]\n"
        "function @die() -> void {\nentry:\n call @exit\n return\n}\n"
        "function @f(c: i32) -> void {\n var x: i32\n"
        "entry:\n %x = local x\n store %x, i32 1\n %c = parameter 0\n %t = ne %c, 0\n branch %t, fail, join\n"
        "fail:\n store %x, i32 2\n call @die\n %late = load i32 %x\n %0 = hide %late\n jump join\n"
        "join:\n %v = load i32 %x\n %1 = hide %v\n return\n}");
    cr_assert_not(ir_cfg_reaches(analysis->cfg, probe_block(0)));
    cr_assert_eq(definition(analysis, 0)->op, IR_UNDEFINED);
    cr_assert_str_eq(probe_words(1), "1");
}

enum { BLOCKS = 24, GRAPHS = 60 };

static IrCfg *random_graph(GRand *random, Arena *arena) {
    IrFunc *func = ir_func_new(arena, NULL, 0);
    for (unsigned i = 1; i < BLOCKS; i++)
        ir_add_block(func);
    for (uint32_t from = 0; from < BLOCKS - 1; from++) {
        uint32_t other = (uint32_t)g_rand_int_range(random, 1, BLOCKS);
        ir_add_edge(func, (IrBlockId){from}, (IrBlockId){from + 1});
        if (other != from + 1 && g_rand_boolean(random))
            ir_add_edge(func, (IrBlockId){from}, (IrBlockId){other});
    }
    return ir_cfg_build(func);
}

/* Straight from the definition, on sets of blocks as bits. */
static uint32_t frontier_of(const IrCfg *cfg, uint32_t blocks) {
    uint32_t frontier = 0;
    for (IrBlockId above = {0}; above.index < BLOCKS; above.index++) {
        for (IrBlockId from = {0}; blocks >> above.index & 1 && from.index < BLOCKS; from.index++) {
            const IrBlockList *targets = &ir_block(cfg->func, from)->successors;
            for (uint32_t n = 0; n < targets->count && ir_cfg_dominates(cfg, above, from); n++)
                if (targets->items[n].index == above.index ||
                    !ir_cfg_dominates(cfg, above, targets->items[n]))
                    frontier |= 1U << targets->items[n].index;
        }
    }
    return frontier;
}

Test(promote, iterated_frontiers_match_their_definition) {
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    for (unsigned graph = 0; graph < GRAPHS; graph++) {
        Arena *arena = arena_new();
        const IrCfg *cfg = random_graph(random, arena);
        IrFrontiers *frontiers = ir_frontiers_new(ir_shape_build(cfg));
        for (uint32_t first = 0; first < BLOCKS; first++) {
            IrBlockId pair[] = {{first}, {(uint32_t)g_rand_int_range(random, 0, BLOCKS)}};
            uint32_t expected = 0;
            uint32_t found = 0;
            for (unsigned round = 0; round < BLOCKS; round++)
                expected = frontier_of(cfg, expected | 1U << pair[0].index | 1U << pair[1].index);
            IrBlockList result = ir_iterated_frontier(frontiers, &(IrBlockList){pair, 2, 2}, (IrBlockId){0});
            for (uint32_t i = 0; i < result.count; i++)
                found |= 1U << result.items[i].index;
            cr_assert_eq(found, expected, "graph %u, block %u", graph, first);
        }
        arena_free(arena);
    }
}
