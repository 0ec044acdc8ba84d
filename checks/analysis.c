#include "checks/analysis.h"

#include "checks/check.h"
#include "checks/registry.h"

static void visit_values(CheckContext *cx) {
    const IrBlockList *order = &cx->analysis->cfg->order;
    for (uint32_t position = 0; position < order->count; position++) {
        const IrValueList *values = &ir_block(cx->func, order->items[position])->values;
        for (uint32_t n = 0; n < values->count; n++) {
            IrOp op = ir_value(cx->func, values->items[n])->op;
            if (cx->check->visit_value[op])
                cx->check->visit_value[op](cx, values->items[n]);
        }
    }
}

static bool visits_values(const Check *check) {
    for (unsigned op = 0; op < IR_OP_COUNT; op++)
        if (check->visit_value[op])
            return true;
    return false;
}

static void run_check(CheckContext *cx, const Check *check) {
    cx->check = check;
    if (check->visit_function)
        check->visit_function(cx);
    if (visits_values(check))
        visit_values(cx);
}

AnalysisResult *analysis_result_new(void) {
    AnalysisResult *result = g_new0(AnalysisResult, 1);
    result->claims = g_array_new(false, false, sizeof(Claim));
    result->votes = g_array_new(false, false, sizeof(Vote));
    result->unmodelled = g_array_new(false, false, sizeof(SymbolKey));
    return result;
}

AnalysisResult *analyse_function(IrFunc *func, ProgramView *view, const AnalysisSettings *settings) {
    AnalysisResult *result = analysis_result_new();
    CheckContext cx = {
        .func = func, .analysis = ir_analyse(func, view, IR_STAGE_FACTS), .view = view, .result = result};
    for (unsigned index = 0; index < registry_count(); index++)
        if (settings->checks >> index & 1)
            run_check(&cx, registry_check(index));
    IrEffects effects = ir_function_effects(cx.analysis);
    result->summary = g_bytes_new(&effects, sizeof effects);
    return result;
}

void analysis_result_free(AnalysisResult *result) {
    for (guint n = 0; n < result->claims->len; n++)
        finding_free(g_array_index(result->claims, Claim, n).finding);
    g_array_unref(result->claims);
    g_array_unref(result->votes);
    g_array_unref(result->unmodelled);
    g_bytes_unref(result->summary);
    g_free(result);
}
