/* Decides which findings are reported: those in focus, outside system headers, and once each. */
#include "analyzer/schedule/gathering.h"

#include <stdlib.h>
#include <string.h>

typedef struct {
    const Program *program;
    GHashTable *focus;        /* Interned paths; NULL for all. */
    GHashTable *system_files; /* Interned paths. */
    bool *is_task_in_focus;
    GHashTable *task_of; /* From a finding. */
} Gatherer;

static bool unit_is_in_focus(const Gatherer *gatherer, const ScheduleUnit *unit, const UnitOutcome *outcome) {
    if (!gatherer->focus || g_hash_table_contains(gatherer->focus, g_ref_string_new_intern(unit->path)))
        return true;
    for (uint32_t i = 0; i < outcome->inputs.count; i++)
        if (g_hash_table_contains(gatherer->focus, outcome->inputs.items[i]))
            return true;
    return false;
}

static void note_module(Gatherer *gatherer, const IrModule *module, bool is_in_focus) {
    for (uint32_t i = 0; i < module->files.count; i++)
        if (module->files.items[i].is_system)
            g_hash_table_add(gatherer->system_files, g_ref_string_new_intern(module->files.items[i].path));
    for (uint32_t symbol = 0; is_in_focus && symbol < module->symbols.count; symbol++) {
        uint32_t task = module->symbols.items[symbol].body
                            ? program_final_task(gatherer->program, module, symbol)
                            : IR_NO_INDEX;
        if (task != IR_NO_INDEX)
            gatherer->is_task_in_focus[task] = true;
    }
}

static uint32_t task_of(const Gatherer *gatherer, const Finding *finding) {
    return GPOINTER_TO_UINT(g_hash_table_lookup(gatherer->task_of, finding));
}

/* A change to a function can put the defect in its callers, so a finding also concerns the files on its
 * path. */
static bool concerns_focus(const Gatherer *gatherer, const Finding *finding) {
    if (!gatherer->focus || gatherer->is_task_in_focus[task_of(gatherer, finding)])
        return true;
    for (unsigned i = 0; i < finding->steps->len; i++)
        if (g_hash_table_contains(gatherer->focus, g_array_index(finding->steps, Step, i).place.path))
            return true;
    return g_hash_table_contains(gatherer->focus, finding->place.path);
}

static int compare_defects(const Finding *a, const Finding *b) {
    int order = place_compare(a->place, b->place);
    return order ? order : strcmp(a->rule->id, b->rule->id);
}

static int compare_findings(const void *left, const void *right) {
    const Finding *a = *(Finding *const *)left;
    const Finding *b = *(Finding *const *)right;
    int order = compare_defects(a, b);
    return order ? order : strcmp(a->message, b->message);
}

/* One place may be in several variants of a function, and only one of them speaks. In a macro's use it may
 * also hold several defects of one kind, which their messages tell apart. */
static bool repeats(const Gatherer *gatherer, const Finding *finding, const Finding *before) {
    return compare_defects(before, finding) == 0 &&
           (task_of(gatherer, before) != task_of(gatherer, finding) ||
            strcmp(before->message, finding->message) == 0);
}

static void select_findings(const Gatherer *gatherer, GPtrArray *all, GPtrArray *kept) {
    g_ptr_array_sort(all, compare_findings);
    for (unsigned i = 0; i < all->len; i++) {
        Finding *finding = all->pdata[i];
        bool is_wanted = !g_hash_table_contains(gatherer->system_files, finding->place.path) &&
                         concerns_focus(gatherer, finding);
        if (is_wanted && (kept->len == 0 || !repeats(gatherer, finding, kept->pdata[kept->len - 1])))
            g_ptr_array_add(kept, finding);
        else
            finding_free(finding);
    }
    g_ptr_array_set_free_func(all, NULL);
}

static void settle(Gatherer *gatherer, AnalysisResult *const *results, GPtrArray *kept) {
    g_autoptr(GPtrArray) finals = g_ptr_array_new();
    for (uint32_t task = 0; task < program_task_count(gatherer->program); task++) {
        if (!results[task])
            continue;
        g_ptr_array_add(finals, results[task]);
        for (unsigned i = 0; i < results[task]->claims->len; i++)
            g_hash_table_insert(gatherer->task_of, g_array_index(results[task]->claims, Claim, i).finding,
                                GUINT_TO_POINTER(task));
    }
    g_autoptr(GPtrArray) all = analysis_settle(finals);
    select_findings(gatherer, all, kept);
}

static int compare_most_called_first(const void *left, const void *right) {
    const UnmodelledCallee *a = left;
    const UnmodelledCallee *b = right;
    return a->callers != b->callers ? (a->callers < b->callers) - (a->callers > b->callers)
                                    : strcmp(a->name, b->name);
}

static void count_unmodelled(const Program *program, const AnalysisResult *result, GHashTable *positions,
                             ScheduleOutcome *outcome) {
    ScheduleStatistics *statistics = &outcome->statistics;
    for (unsigned i = 0; i < result->unmodelled->len; i++) {
        const LinkedSymbol *callee = program_find(program, g_array_index(result->unmodelled, SymbolKey, i));
        if (!callee)
            continue;
        if (!g_hash_table_contains(positions, callee)) {
            g_hash_table_insert(positions, (void *)callee, GUINT_TO_POINTER(statistics->unmodelled.count));
            VECTOR_PUSH(outcome->arena, statistics->unmodelled,
                        (UnmodelledCallee){arena_string(outcome->arena, callee->symbol->name), 0});
        }
        statistics->unmodelled.items[GPOINTER_TO_UINT(g_hash_table_lookup(positions, callee))].callers++;
    }
}

static void add_statistics(const Program *program, AnalysisResult *const *results, ScheduleOutcome *outcome) {
    ScheduleStatistics *statistics = &outcome->statistics;
    g_autoptr(GHashTable) positions = g_hash_table_new(NULL, NULL);
    for (uint32_t task = 0; task < program_task_count(program); task++) {
        if (!results[task])
            continue;
        for (unsigned counter = 0; counter < COUNTER_COUNT; counter++)
            statistics->counters[counter] += results[task]->counters[counter];
        count_unmodelled(program, results[task], positions, outcome);
    }
    if (statistics->unmodelled.count > 1)
        qsort(statistics->unmodelled.items, statistics->unmodelled.count, sizeof(UnmodelledCallee),
              compare_most_called_first);
}

void gather_results(const ScheduleRequest *request, const Program *program, IrModule *const *modules,
                    AnalysisResult *const *results, ScheduleOutcome *outcome) {
    g_autoptr(GHashTable) focus = request->focus ? g_hash_table_new(NULL, NULL) : NULL;
    g_autoptr(GHashTable) system_files = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) tasks = g_hash_table_new(NULL, NULL);
    g_autofree bool *is_task_in_focus = g_new0(bool, program_task_count(program));
    Gatherer gatherer = {program, focus, system_files, is_task_in_focus, tasks};
    for (const char *const *path = request->focus; path && *path; path++)
        g_hash_table_add(focus, g_ref_string_new_intern(*path));
    for (uint32_t unit = 0; unit < request->unit_count; unit++) {
        outcome->units[unit].is_in_focus =
            unit_is_in_focus(&gatherer, &request->units[unit], &outcome->units[unit]);
        if (modules[unit])
            note_module(&gatherer, modules[unit], outcome->units[unit].is_in_focus);
    }
    settle(&gatherer, results, outcome->findings);
    add_statistics(program, results, outcome);
}
