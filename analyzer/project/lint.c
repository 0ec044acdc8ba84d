/* Turns paths into units, runs the scheduler, and has its findings filed in a report. */
#include "analyzer/project/lint.h"

#include "analyzer/project/filing.h"
#include "analyzer/project/flags.h"
#include "analyzer/project/paths.h"
#include "analyzer/project/problems.h"
#include "analyzer/project/words.h"
#include "checks/registry.h"

static void add_source(Lint *lint, Project *project, const char *path) {
    g_autoptr(GPtrArray) units = g_ptr_array_new();
    project_add_units(project, path, units);
    for (unsigned i = 0; i < units->len; i++) {
        Unit *unit = units->pdata[i];
        g_ptr_array_add(unit->error ? lint->broken_units : lint->units, unit);
    }
}

static int compare_strings(const void *a, const void *b) {
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

/* A file that is named twice, or also through a link, is taken once. */
static void add_sources(Lint *lint, Project *project, GPtrArray *sources) {
    g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_ptr_array_sort(sources, compare_strings);
    for (unsigned i = 0; i < sources->len; i++)
        if (g_hash_table_add(seen, path_resolve(sources->pdata[i], NULL)))
            add_source(lint, project, sources->pdata[i]);
}

ScheduleUnit lint_schedule_unit(const Unit *unit) {
    return (ScheduleUnit){unit->path, unit->directory, string_list(unit->flags), unit->retries};
}

GArray *lint_buffers(GHashTable *texts) {
    GArray *buffers = g_array_new(false, false, sizeof(FrontendBuffer));
    if (!texts)
        return buffers;
    GHashTableIter iterator;
    g_hash_table_iter_init(&iterator, texts);
    for (void *path, *bytes; g_hash_table_iter_next(&iterator, &path, &bytes);) {
        size_t size = g_bytes_get_size(bytes);
        FrontendBuffer buffer = {path, size ? g_bytes_get_data(bytes, NULL) : "", size};
        g_array_append_val(buffers, buffer);
    }
    return buffers;
}

static ScheduleOutcome *schedule(const Lint *lint, const Project *project, const LintRequest *request,
                                 const GArray *buffers) {
    g_autofree ScheduleUnit *units = g_new(ScheduleUnit, lint->units->len);
    for (unsigned i = 0; i < lint->units->len; i++)
        units[i] = lint_schedule_unit(lint->units->pdata[i]);
    g_autofree const char **focus = request->focus ? string_list(request->focus) : NULL;
    uint64_t checks = config_rules(project->config, NULL) & ((UINT64_C(1) << registry_count()) - 1);
    ScheduleOutcome *outcome = schedule_run(&(ScheduleRequest){
        .units = units,
        .unit_count = lint->units->len,
        .focus = focus,
        .buffers = (const FrontendBuffer *)buffers->data,
        .buffer_count = buffers->len,
        .analysis = {.models = project->config->models, .checks = checks},
        .root = project->root,
        .cache_folder = request->cache_folder,
        .jobs = request->jobs,
        .progress = request->progress,
        .progress_context = request->progress_context,
    });
    for (unsigned i = 0; i < lint->units->len; i++)
        g_free((void *)units[i].flags);
    return outcome;
}

static bool has_bad_flags(const UnitOutcome *outcome) {
    for (uint32_t i = 0; i < outcome->failures.count; i++)
        if (outcome->failures.items[i].cause == FAILURE_BAD_FLAGS)
            return true;
    return false;
}

/* GCC knows processors that Clang does not. Returns whether a unit lost flags, and needs another try. */
static bool drop_rejected_processors(Lint *lint) {
    bool has_changed = false;
    for (unsigned i = 0; i < lint->units->len; i++) {
        Unit *unit = lint->units->pdata[i];
        for (unsigned j = has_bad_flags(&lint->outcome->units[i]) ? unit->flags->len : 0; j-- > 0;) {
            if (!flag_is_processor(unit->flags->pdata[j]))
                continue;
            unit_add_guess(unit, "no %s, since Clang rejects the processor flags",
                           (char *)unit->flags->pdata[j]);
            g_ptr_array_remove_index(unit->flags, j);
            has_changed = true;
        }
    }
    return has_changed;
}

/* A file in focus that no unit reads, such as a new header, becomes a unit. Returns whether there was one. */
static bool adopt_unread_focus(Lint *lint, Project *project, const GPtrArray *focus) {
    g_autoptr(GHashTable) read = g_hash_table_new(g_str_hash, g_str_equal);
    for (unsigned i = 0; i < lint->broken_units->len; i++)
        g_hash_table_add(read, ((Unit *)lint->broken_units->pdata[i])->path);
    for (unsigned i = 0; i < lint->units->len; i++) {
        const UnitOutcome *outcome = &lint->outcome->units[i];
        g_hash_table_add(read, ((Unit *)lint->units->pdata[i])->path);
        for (uint32_t j = 0; j < outcome->inputs.count; j++)
            g_hash_table_add(read, (char *)outcome->inputs.items[j]);
    }
    unsigned count = lint->units->len;
    for (unsigned i = 0; i < focus->len; i++)
        if (g_hash_table_add(read, focus->pdata[i]))
            add_source(lint, project, focus->pdata[i]);
    return lint->units->len > count;
}

static void forget_broken_units_outside(Lint *lint, GPtrArray *focus) {
    for (unsigned i = lint->broken_units->len; i-- > 0;)
        if (!g_ptr_array_find_with_equal_func(focus, ((const Unit *)lint->broken_units->pdata[i])->path,
                                              g_str_equal, NULL))
            g_ptr_array_remove_index(lint->broken_units, i);
}

static void analyse(Lint *lint, Project *project, const LintRequest *request, const GArray *buffers) {
    add_sources(lint, project, request->sources);
    if (request->focus)
        forget_broken_units_outside(lint, request->focus);
    lint->outcome = schedule(lint, project, request, buffers);
    bool has_fewer_flags = drop_rejected_processors(lint);
    bool has_more_units = request->focus && adopt_unread_focus(lint, project, request->focus);
    if (has_fewer_flags || has_more_units) {
        schedule_outcome_free(lint->outcome);
        lint->outcome = schedule(lint, project, request, buffers);
    }
}

Lint *lint_run(Project *project, const LintRequest *request) {
    Lint *lint = g_new0(Lint, 1);
    lint->units = g_ptr_array_new_with_free_func((GDestroyNotify)unit_free);
    lint->broken_units = g_ptr_array_new_with_free_func((GDestroyNotify)unit_free);
    g_autoptr(GArray) buffers = lint_buffers(request->texts);
    const FrontendBuffer *texts = (const FrontendBuffer *)buffers->data;
    for (unsigned i = 0; i < buffers->len; i++)
        scans_set_text(project->scans, texts[i].path, texts[i].text, texts[i].size);
    analyse(lint, project, request, buffers);
    for (unsigned i = 0; i < buffers->len; i++)
        scans_set_text(project->scans, texts[i].path, NULL, 0);
    lint->problems = problems_collect(project, lint->units, lint->outcome->units, lint->broken_units);
    lint->report = file_findings(lint, project, request);
    return lint;
}

void lint_free(Lint *lint) {
    report_free(lint->report);
    g_ptr_array_unref(lint->problems);
    schedule_outcome_free(lint->outcome);
    g_ptr_array_unref(lint->broken_units);
    g_ptr_array_unref(lint->units);
    g_free(lint);
}
