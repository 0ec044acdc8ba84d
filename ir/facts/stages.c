/* The passes, in order. */
#include "ir/facts/stages.h"

#include "ir/facts/facts.h"
#include "ir/ssa/cut.h"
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

static IrAnalysis *run_passes(IrAnalysis start, IrStage first) {
    IrAnalysis *analysis = arena_copy(start.func->arena, &start, sizeof start);
    for (size_t i = 0; i < G_N_ELEMENTS(passes); i++)
        if (passes[i].stage >= first && passes[i].stage <= start.stage)
            passes[i].run(analysis);
    return analysis;
}

IrAnalysis *ir_analyse(IrFunc *func, ProgramView *view, IrStage last) {
    return run_passes((IrAnalysis){.func = func, .view = view, .stage = last}, IR_STAGE_SSA);
}

IrAnalysis *ir_analyse_variant(const IrAnalysis *original, IrFunc *variant) {
    IrCfg *cfg = arena_copy(variant->arena, original->cfg, sizeof *cfg);
    IrShape *shape = arena_copy(variant->arena, original->shape, sizeof *shape);
    IrAnalysis start = *original;
    cfg->func = shape->func = start.func = variant;
    shape->cfg = start.cfg = cfg;
    start.shape = shape;
    return run_passes(start, IR_STAGE_MEMORY);
}

const char *ir_stage_name(IrStage stage) {
    static const char *const names[IR_STAGE_COUNT] = {"lowered", "ssa", "memory", "facts"};
    return names[stage];
}
