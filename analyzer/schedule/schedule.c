/* The phases of a run, one after the other. */
#include "analyzer/schedule/schedule.h"

#include "analyzer/schedule/analysing.h"
#include "analyzer/schedule/gathering.h"
#include "analyzer/schedule/loading.h"
#include "ir/flow/models.h"

enum { CACHE_MEBIBYTES = 1024 };

typedef struct {
    const ScheduleRequest *request;
    ScheduleOutcome *outcome;
    Store *store;       /* NULL if the cache is off. */
    IrModule **modules; /* By unit. */
    Program *program;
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

static void analyse_program(const Run *run) {
    uint32_t count = program_task_count(run->program);
    g_autofree AnalysisResult **results = g_new0(AnalysisResult *, count);
    analyse_tasks(run->request, run->store, run->program, run->modules, results, run->outcome);
    gather_results(run->request, run->program, run->modules, results, run->outcome);
    for (uint32_t task = 0; task < count; task++)
        if (results[task])
            analysis_result_free(results[task]);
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
