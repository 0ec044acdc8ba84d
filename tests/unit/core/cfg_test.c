/* Dominators, loops and the order of blocks, against their definitions on random graphs; and def-use chains.
 */
#include "tests/unit/core/text.h"

#include "ir/core/cfg.h"
#include "ir/core/uses.h"

enum { SEEDS = 1500, MOST_BLOCKS = 14, CHAIN_BLOCKS = 200000 };

static bool has_edge(const IrFunc *func, IrBlockId from, IrBlockId to) {
    const IrBlockList *successors = &ir_block(func, from)->successors;
    for (uint32_t n = 0; n < successors->count; n++)
        if (successors->items[n].index == to.index)
            return true;
    return false;
}

static IrFunc *random_graph(Arena *arena, uint32_t seed) {
    g_autoptr(GRand) random = g_rand_new_with_seed(seed);
    IrFunc *func = ir_func_new(arena, NULL, 0);
    int count = g_rand_int_range(random, 2, MOST_BLOCKS);
    for (int i = 1; i < count; i++)
        ir_add_block(func);
    for (int left = g_rand_int_range(random, count, 3 * count); left > 0; left--) {
        IrBlockId from = {(uint32_t)g_rand_int_range(random, 0, count)};
        IrBlockId to = {(uint32_t)g_rand_int_range(random, 1, count)};
        if (!has_edge(func, from, to))
            ir_add_edge(func, from, to);
    }
    return func;
}

/* As bits: the blocks that `start` reaches through the `allowed` ones. */
static uint32_t reachable(const IrFunc *func, uint32_t start, uint32_t allowed) {
    uint32_t found = 1U << start & allowed;
    for (uint32_t round = 0; round < func->blocks.count; round++)
        for (uint32_t block = 0; block < func->blocks.count; block++)
            for (uint32_t i = 0; found >> block & 1 && i < func->blocks.items[block].successors.count; i++)
                found |= 1U << func->blocks.items[block].successors.items[i].index & allowed;
    return found;
}

static bool dominance_is_right(const IrCfg *cfg) {
    uint32_t live = reachable(cfg->func, 0, UINT32_MAX);
    bool is_right = (int)cfg->order.count == __builtin_popcount(live);
    for (uint32_t i = 0; i < cfg->order.count; i++) {
        IrBlockId above = cfg->order.items[i];
        uint32_t without = reachable(cfg->func, 0, ~(1U << above.index));
        for (uint32_t k = 0; k < cfg->order.count; k++)
            is_right &= ir_cfg_dominates(cfg, above, cfg->order.items[k]) ==
                        !(without >> cfg->order.items[k].index & 1);
    }
    return is_right;
}

static bool only_loops_lead_back(const IrCfg *cfg) {
    for (uint32_t position = 0; position < cfg->order.count; position++) {
        IrBlockId block = cfg->order.items[position];
        const IrBlockList *successors = &ir_block(cfg->func, block)->successors;
        for (uint32_t i = 0; i < successors->count; i++) {
            const IrCfgNode *target = &cfg->nodes[successors->items[i].index];
            bool is_back_edge = target->loop && target->loop->first == target->position &&
                                ir_loop_holds(cfg, target->loop, block);
            if (target->position <= position && !is_back_edge)
                return false;
        }
    }
    return true;
}

static bool loop_is_right(const IrCfg *cfg, const IrLoop *loop) {
    uint32_t members = 0;
    bool has_side_entry = false, is_connected = true;
    for (uint32_t position = loop->first; position < loop->end; position++)
        members |= 1U << cfg->order.items[position].index;
    for (uint32_t position = loop->first; position < loop->end; position++) {
        const IrBlockList *sources = &ir_block(cfg->func, cfg->order.items[position])->predecessors;
        is_connected &= reachable(cfg->func, cfg->order.items[position].index, members) == members;
        for (uint32_t i = 0; position > loop->first && i < sources->count; i++)
            has_side_entry |=
                ir_cfg_reaches(cfg, sources->items[i]) && !ir_loop_holds(cfg, loop, sources->items[i]);
    }
    bool is_nested = !loop->parent || (loop->parent->first < loop->first && loop->end <= loop->parent->end);
    return is_connected && is_nested && has_side_entry == loop->is_irreducible;
}

Test(cfg, random_graphs_meet_the_definitions) {
    uint32_t irreducible = 0;
    for (uint32_t seed = 0; seed < SEEDS; seed++) {
        Arena *arena = arena_new();
        const IrCfg *cfg = ir_cfg_build(random_graph(arena, seed));
        bool is_right = dominance_is_right(cfg) && only_loops_lead_back(cfg);
        for (uint32_t i = 0; i < cfg->loops.count; i++) {
            is_right &= loop_is_right(cfg, cfg->loops.items[i]);
            irreducible += cfg->loops.items[i]->is_irreducible;
        }
        arena_free(arena);
        cr_assert(is_right, "seed %u", seed);
    }
    cr_assert_gt(irreducible, 100);
}

Test(cfg, deep_nests_need_no_recursion) {
    Arena *arena = arena_new();
    IrFunc *func = ir_func_new(arena, NULL, 0);
    for (IrBlockId block = {0}; block.index < CHAIN_BLOCKS; block.index++)
        ir_add_edge(func, block, ir_add_block(func));
    for (uint32_t header = 1; header <= CHAIN_BLOCKS / 2; header++)
        ir_add_edge(func, (IrBlockId){CHAIN_BLOCKS + 1 - header}, (IrBlockId){header});
    const IrCfg *cfg = ir_cfg_build(func);
    cr_assert_eq(cfg->nodes[CHAIN_BLOCKS / 2].loop->depth, CHAIN_BLOCKS / 2);
    arena_free(arena);
}

Test(uses, list_each_operand_in_order) {
    g_autoptr(IrModule) module = module_of(
        "function @f(n: i32) -> i32 {\n%a = neg %n\n%b = mul %a, %a\n%c = sub %b, %a\nreturn %b\n}");
    const IrFunc *func = ir_module_open(module, 0, module->arena);
    const IrUses *uses = ir_uses_build(func);
    IrUseList of_a = ir_uses_of(uses, (IrValueId){1});
    cr_assert_eq(of_a.count, 3);
    cr_assert(of_a.items[0].user.index == 2 && of_a.items[0].operand == 0 && of_a.items[1].operand == 1);
    cr_assert(of_a.items[2].user.index == 3 && of_a.items[2].operand == 1);
    cr_assert_eq(ir_uses_of(uses, (IrValueId){3}).count, 0);
}
