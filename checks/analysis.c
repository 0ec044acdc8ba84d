/* Takes one function through the walk, its summary and the checks. */
#include "checks/analysis.h"

#include "checks/check.h"
#include "checks/registry.h"
#include "ir/flow/export/export.h"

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

/* In the order of the walk, so that a cause is claimed by the first use that it spoils. */
static void visit_uses(CheckContext *cx, uint64_t checks) {
    uint64_t visitors[USE_KIND_COUNT] = {0};
    for (unsigned index = 0; index < registry_count(); index++) {
        const Check *check = registry_check(index);
        for (unsigned kind = 0; kind < USE_KIND_COUNT; kind++)
            visitors[kind] |= check->visit_use[kind] ? checks & UINT64_C(1) << index : 0;
    }
    for (uint32_t n = 0; n < cx->flow->uses.count; n++) {
        const Use *use = &cx->flow->uses.items[n];
        for (uint64_t left = visitors[use->kind]; left; left &= left - 1) {
            cx->check = registry_check(__builtin_ctzll(left));
            cx->check->visit_use[use->kind](cx, use);
        }
    }
}

static GString *summarize(const CheckContext *cx) {
    IrEffects effects = ir_function_effects(cx->analysis);
    GString *bytes = g_string_new_len((const char *)&effects, sizeof effects);
    flow_export(cx->flow, bytes);
    return bytes;
}

static void count_work(const Flow *flow, AnalysisResult *result) {
    SolverCounts counts = solver_counts(flow->solver);
    result->counters[COUNT_CANDIDATES] = flow->candidates;
    result->counters[COUNT_SOLVER_QUERIES] = counts.z3_queries;
    result->counters[COUNT_UNDECIDED] = counts.undecided;
    result->counters[COUNT_OVER_BUDGET] = flow->is_over_budget;
    result->counters[COUNT_UNRESOLVED_CALLS] = flow->unresolved_calls;
    g_array_append_vals(result->unmodelled, flow->unmodelled.items, flow->unmodelled.count);
}

AnalysisResult *analyse_function(IrFunc *func, ProgramView *view, const AnalysisSettings *settings) {
    AnalysisResult *result = analysis_result_new();
    CheckContext cx = {
        .func = func, .analysis = ir_analyse(func, view, IR_STAGE_FACTS), .view = view, .result = result};
    cx.flow = flow_walk(cx.analysis, settings->models);
    cx.needs = needs_begin(cx.flow);
    g_autoptr(GString) summary = summarize(&cx);
    solver_refuel(cx.flow->solver);
    visit_uses(&cx, settings->checks);
    for (unsigned index = 0; index < registry_count(); index++)
        if (settings->checks >> index & 1)
            run_check(&cx, registry_check(index));
    check_cast_votes(&cx);
    needs_write(cx.needs, summary);
    result->summary = g_bytes_new(summary->str, summary->len);
    count_work(cx.flow, result);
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
