/* The passes, in order. */
#include "ir/facts/stages.h"

#include "ir/facts/facts.h"
#include "ir/ssa/numbering.h"
#include "ir/ssa/promote.h"

static void cut_final_calls(IrAnalysis *analysis) {
    ir_cut_after_final_calls(analysis->func, analysis->view);
}

static void order_blocks(IrAnalysis *analysis) {
    analysis->cfg = ir_cfg_build(analysis->func);
    analysis->shape = ir_shape_build(analysis->cfg);
}

static void promote_variables(IrAnalysis *analysis) {
    analysis->is_promoted = ir_promote(analysis->func, analysis->shape);
}

static void find_aliases(IrAnalysis *analysis) {
    analysis->aliases = ir_find_aliases(analysis->cfg, analysis->view, analysis->is_promoted);
}

static void propagate_copies(IrAnalysis *analysis) {
    analysis->leaders = ir_leaders_of_copies(analysis->cfg);
}

static void chain_memory(IrAnalysis *analysis) {
    analysis->memory = ir_memory_new(analysis->shape, analysis->aliases, analysis->leaders);
}

static void number_values(IrAnalysis *analysis) {
    ir_number_values(analysis->func, analysis->memory, analysis->leaders);
}

static void find_facts(IrAnalysis *analysis) {
    analysis->facts = ir_find_facts(analysis);
}

static const struct {
    IrStage stage;
    void (*run)(IrAnalysis *analysis);
} passes[] = {
    {IR_STAGE_SSA, cut_final_calls},  {IR_STAGE_SSA, order_blocks},        {IR_STAGE_SSA, promote_variables},
    {IR_STAGE_MEMORY, find_aliases},  {IR_STAGE_MEMORY, propagate_copies}, {IR_STAGE_MEMORY, chain_memory},
    {IR_STAGE_MEMORY, number_values}, {IR_STAGE_FACTS, find_facts},
};

IrAnalysis *ir_analyse(IrFunc *func, ProgramView *view, IrStage last) {
    IrAnalysis *analysis = ARENA_NEW(func->arena, IrAnalysis);
    *analysis = (IrAnalysis){.func = func, .view = view, .stage = last};
    for (size_t i = 0; i < G_N_ELEMENTS(passes) && passes[i].stage <= last; i++)
        passes[i].run(analysis);
    return analysis;
}

const char *ir_stage_name(IrStage stage) {
    static const char *const names[IR_STAGE_COUNT] = {"lowered", "ssa", "memory", "facts"};
    return names[stage];
}
