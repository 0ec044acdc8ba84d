/* The phases of a run, one after the other. */
#include "analyzer/schedule/schedule.h"

#include "analyzer/schedule/gathering.h"
#include "analyzer/schedule/loading.h"
#include "analyzer/schedule/result_cache.h"
#include "analyzer/schedule/threads.h"
#include "ir/flow/models.h"

enum { CACHE_MEBIBYTES = 1024 };

typedef struct {
    const ScheduleRequest *request;
    ScheduleOutcome *outcome;
    Store *store; /* NULL if the cache is off, and so is `cache`. */
    ResultCache *cache;
    IrModule **modules; /* By unit. */
    Program *program;
    AnalysisResult **results; /* By task; only the final ones are kept. */
    bool *was_cached;
    int64_t phase_start;
} Run;

static Run begin_run(const ScheduleRequest *request) {
    Arena *arena = arena_new();
    ScheduleOutcome *outcome = ARENA_NEW(arena, ScheduleOutcome);
    *outcome = (ScheduleOutcome){.arena = arena,
                                 .findings = g_ptr_array_new_with_free_func((GDestroyNotify)finding_free),
                                 .units = ARENA_ARRAY(arena, UnitOutcome, request->unit_count)};
    return (Run){.request = request,
                 .outcome = outcome,
                 .store = request->cache_folder
                              ? store_open(request->cache_folder, (uint64_t)CACHE_MEBIBYTES << 20)
                              : NULL,
                 .modules = ARENA_ARRAY(arena, IrModule *, request->unit_count),
                 .phase_start = g_get_monotonic_time()};
}

static ScheduleOutcome *end_run(Run *run) {
    for (uint32_t unit = 0; unit < run->request->unit_count; unit++)
        ir_module_free(run->modules[unit]);
    if (run->store)
        store_close(run->store);
    return run->outcome;
}

static double end_phase(Run *run) {
    int64_t start = run->phase_start;
    run->phase_start = g_get_monotonic_time();
    return (double)(run->phase_start - start) / G_USEC_PER_SEC;
}

static bool is_modelled_no_return(const void *models, const char *link_name) {
    return models_never_returns(models, link_name);
}

static Program *link_modules(const Run *run) {
    const ScheduleRequest *request = run->request;
    g_autofree LinkInput *inputs = g_new(LinkInput, request->unit_count);
    for (uint32_t unit = 0; unit < request->unit_count; unit++)
        inputs[unit] = (LinkInput){run->modules[unit], run->outcome->units[unit].failures.count > 0};
    return program_link(&(LinkRequest){inputs, request->unit_count, request->root, is_modelled_no_return,
                                       request->analysis.models});
}

static AnalysisResult *analyse_task(const Run *run, uint32_t index, ProgramView *view) {
    const ProgramTask *task = program_task(run->program, index);
    Arena *arena = arena_new();
    AnalysisResult *result =
        analyse_function(ir_module_open(task->module, task->symbol, arena), view, &run->request->analysis);
    arena_free(arena);
    if (run->cache)
        result_cache_put(run->cache, index, view, result);
    return result;
}

static void run_task(void *context, uint32_t task) {
    const Run *run = context;
    ProgramView *view = program_view_new(run->program, task);
    AnalysisResult *result = run->cache ? result_cache_get(run->cache, task, view) : NULL;
    run->was_cached[task] = result != NULL;
    if (!result)
        result = analyse_task(run, task, view);
    program_view_free(view);
    program_set_summary(run->program, task, result->summary);
    if (program_task(run->program, task)->is_final)
        run->results[task] = result;
    else
        analysis_result_free(result);
}

static void count_task(void *context, uint32_t task) {
    const Run *run = context;
    ScheduleStatistics *statistics = &run->outcome->statistics;
    if (!program_task(run->program, task)->is_final)
        return;
    ++*(run->was_cached[task] ? &statistics->functions_cached : &statistics->functions_analysed);
    if (run->request->progress)
        run->request->progress(run->request->progress_context, SCHEDULE_ANALYSING,
                               statistics->functions_cached + statistics->functions_analysed,
                               statistics->functions);
}

static void analyse_program(Run *run) {
    uint32_t count = program_task_count(run->program);
    run->results = ARENA_ARRAY(run->outcome->arena, AnalysisResult *, count);
    run->was_cached = ARENA_ARRAY(run->outcome->arena, bool, count);
    for (uint32_t task = 0; task < count; task++)
        run->outcome->statistics.functions += program_task(run->program, task)->is_final;
    run->cache = run->store ? result_cache_open(run->request, run->program, run->store) : NULL;
    threads_run(&(ThreadPlan){run->program, run->request->jobs, run, run_task, count_task});
    if (run->cache)
        result_cache_close(run->cache);
    gather_results(run->request, run->program, run->modules, run->results, run->outcome);
    for (uint32_t task = 0; task < count; task++)
        if (run->results[task])
            analysis_result_free(run->results[task]);
}

ScheduleOutcome *schedule_run(const ScheduleRequest *request) {
    Run run = begin_run(request);
    ScheduleStatistics *statistics = &run.outcome->statistics;
    load_units(request, run.store, run.outcome, run.modules, NULL);
    statistics->parse_seconds = end_phase(&run);
    run.program = link_modules(&run);
    statistics->link_seconds = end_phase(&run);
    analyse_program(&run);
    statistics->analysis_seconds = end_phase(&run);
    program_free(run.program);
    return end_run(&run);
}

ScheduleOutcome *schedule_compile(const ScheduleRequest *request, GBytes **module) {
    Run run = begin_run(request);
    *module = NULL;
    load_units(request, run.store, run.outcome, run.modules, module);
    run.outcome->units[0].is_in_focus = true;
    return end_run(&run);
}

void schedule_outcome_free(ScheduleOutcome *outcome) {
    g_ptr_array_unref(outcome->findings);
    arena_free(outcome->arena);
}
