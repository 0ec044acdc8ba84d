/* A worker's reply is the size of a trace, and then the trace and the result as the cache keeps them. It is
 * empty if the cache has the result. Both processes note each summary, since both go on to use it. */
#include "analyzer/schedule/analysing.h"

#include "analyzer/schedule/loading.h"
#include "analyzer/schedule/result_cache.h"
#include "analyzer/schedule/result_codec.h"
#include "analyzer/schedule/tasks.h"

enum { FUNCTION_SECONDS = 30, SECONDS_PER_MEBIBYTE = 60 };

typedef struct {
    const ScheduleRequest *request;
    ScheduleOutcome *outcome;
    Program *program;
    ResultCache *cache; /* NULL if it is off. */
    AnalysisResult **results;
    GHashTable *losses; /* From a function's final task to a Failure that has no place yet. */
    uint32_t done;
} Analyser;

static AnalysisResult *cached_result(const Analyser *analyser, uint32_t task) {
    if (!analyser->cache)
        return NULL;
    g_autoptr(ProgramView) view = program_view_new(analyser->program, task);
    return result_cache_get(analyser->cache, task, view);
}

static AnalysisResult *fresh_result(const Analyser *analyser, uint32_t index, GString *reply) {
    const ProgramTask *task = program_task(analyser->program, index);
    g_autoptr(ProgramView) view = program_view_new(analyser->program, index);
    Arena *arena = arena_new();
    AnalysisSettings settings = analyser->request->analysis;
    settings.checks = task->is_final ? settings.checks : 0;
    AnalysisResult *result =
        analyse_function(ir_module_open(task->module, task->symbol, arena), view, &settings);
    arena_free(arena);
    g_autoptr(GString) trace = g_string_new(NULL);
    if (analyser->cache)
        program_write_trace(view, trace);
    bytes_put_block(reply, trace->str, trace->len);
    result_write(result, view, reply);
    return result;
}

static void work(void *context, uint32_t task, GString *reply) {
    const Analyser *analyser = context;
    AnalysisResult *result = cached_result(analyser, task);
    if (!result)
        result = fresh_result(analyser, task, reply);
    program_set_summary(analyser->program, task, result->summary);
    analysis_result_free(result);
}

static void adopt(Analyser *analyser, uint32_t task, AnalysisResult *result, uint32_t *counter) {
    const ScheduleRequest *request = analyser->request;
    program_set_summary(analyser->program, task, result->summary);
    if (!program_task(analyser->program, task)->is_final) {
        analysis_result_free(result);
        return;
    }
    analyser->results[task] = result;
    ++*counter;
    if (request->progress)
        request->progress(request->progress_context, SCHEDULE_ANALYSING, ++analyser->done,
                          analyser->outcome->statistics.functions);
}

static bool adopt_cached(Analyser *analyser, uint32_t task) {
    AnalysisResult *result = cached_result(analyser, task);
    if (result)
        adopt(analyser, task, result, &analyser->outcome->statistics.functions_cached);
    return result != NULL;
}

static bool adopt_fresh(Analyser *analyser, uint32_t task, ByteReader reply) {
    g_autoptr(ProgramView) view = program_view_new(analyser->program, task);
    size_t trace_size;
    const uint8_t *record = bytes_get_block(&reply, &trace_size);
    AnalysisResult *result = result_read(&reply, view);
    if (!result)
        return false;
    if (analyser->cache)
        result_cache_put(analyser->cache, task, bytes_reader(record, (size_t)(reply.end - record)));
    adopt(analyser, task, result, &analyser->outcome->statistics.functions_analysed);
    return true;
}

static void lose(void *context, uint32_t index, WorkerLoss loss, const char *message) {
    const Analyser *analyser = context;
    const ProgramTask *task = program_task(analyser->program, index);
    Arena *arena = analyser->outcome->arena;
    Failure *failure = ARENA_NEW(arena, Failure);
    *failure = (Failure){.cause = failure_of_loss(loss), .message = arena_string(arena, message)};
    uint32_t final_task = program_final_task(analyser->program, task->module, task->symbol);
    g_hash_table_insert(analyser->losses, GUINT_TO_POINTER(final_task), failure);
}

static void receive(void *context, uint32_t task, ByteReader reply) {
    if (!(reply.next == reply.end ? adopt_cached(context, task) : adopt_fresh(context, task, reply)))
        lose(context, task, WORKER_CRASHED, "the result of analysing it is malformed");
}

static bool are_inputs_settled(const ProgramTask *task, const bool *is_settled) {
    for (uint32_t i = 0; i < task->inputs.count; i++)
        if (!is_settled[task->inputs.items[i]])
            return false;
    return true;
}

static unsigned allowed_seconds(const Program *program) {
    uint64_t largest = 0;
    for (uint32_t index = 0; index < program_task_count(program); index++) {
        const ProgramTask *task = program_task(program, index);
        largest = MAX(largest, task->module->symbols.items[task->symbol].body_size);
    }
    return FUNCTION_SECONDS + (unsigned)(SECONDS_PER_MEBIBYTE * largest >> 20);
}

/* What no change has touched needs no worker. */
static void settle_tasks(Analyser *analyser) {
    const Program *program = analyser->program;
    g_autofree bool *is_settled = g_new0(bool, program_task_count(program));
    for (uint32_t task = 0; task < program_task_count(program); task++)
        is_settled[task] =
            are_inputs_settled(program_task(program, task), is_settled) && adopt_cached(analyser, task);
    tasks_run(&(TaskPlan){.program = program,
                          .is_settled = is_settled,
                          .threads = analyser->request->jobs,
                          .limits = WORKER_LIMITS,
                          .allowed_seconds = allowed_seconds(program),
                          .is_in_process = g_getenv("SSALINT_ANALYSE_IN_PROCESS") != NULL,
                          .context = analyser,
                          .work = work,
                          .receive = receive,
                          .lose = lose});
}

static void report_losses(const Analyser *analyser, const IrModule *module, UnitOutcome *unit) {
    Arena *arena = analyser->outcome->arena;
    for (uint32_t index = 0; index < module->symbols.count; index++) {
        const IrSymbol *symbol = &module->symbols.items[index];
        void *task = GUINT_TO_POINTER(program_final_task(analyser->program, module, index));
        const Failure *loss = symbol->body ? g_hash_table_lookup(analyser->losses, task) : NULL;
        if (!loss)
            continue;
        IrSpan span = symbol->span;
        Failure failure = *loss;
        failure.place = (Place){g_ref_string_new_intern(module->files.items[span.line ? span.file : 0].path),
                                span.line, span.column, span.end_line, span.end_column};
        VECTOR_PUSH(
            arena, unit->skipped,
            (SkippedFunction){arena_string(arena, symbol->name), failure.place, unit->failures.count});
        VECTOR_PUSH(arena, unit->failures, failure);
    }
}

void analyse_tasks(const ScheduleRequest *request, Store *store, Program *program, IrModule *const *modules,
                   AnalysisResult **results, ScheduleOutcome *outcome) {
    g_autoptr(GHashTable) losses = g_hash_table_new(NULL, NULL);
    Analyser analyser = {.request = request,
                         .outcome = outcome,
                         .program = program,
                         .cache = store ? result_cache_open(request, program, store) : NULL,
                         .results = results,
                         .losses = losses};
    for (uint32_t task = 0; task < program_task_count(program); task++)
        outcome->statistics.functions += program_task(program, task)->is_final;
    settle_tasks(&analyser);
    if (analyser.cache)
        result_cache_close(analyser.cache);
    for (uint32_t unit = 0; g_hash_table_size(losses) > 0 && unit < request->unit_count; unit++)
        if (modules[unit])
            report_losses(&analyser, modules[unit], &outcome->units[unit]);
}
