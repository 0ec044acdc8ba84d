/* Sorts the units' failures into problems. A missing header hides the errors that follow from it, and the
 * other missing headers too: they tend to come from one package or platform. */
#include "analyzer/project/problems.h"

#include "analyzer/project/advice.h"

#include <string.h>

enum { MAX_FUNCTIONS_NAMED = 3 };

typedef struct {
    Project *project;
    GPtrArray *problems;
    GHashTable *by_title;
} Collector;

static void casualty_clear(void *data) {
    g_free(((Casualty *)data)->message);
}

static void problem_free(void *data) {
    Problem *problem = data;
    g_free(problem->title);
    g_free(problem->advice);
    g_array_unref(problem->casualties);
    g_free(problem);
}

static Problem *find_problem(Collector *collector, const Unit *unit, const Failure *failure) {
    g_autofree char *title = failure_title(failure);
    Problem *problem = g_hash_table_lookup(collector->by_title, title);
    if (problem)
        return problem;
    problem = g_new(Problem, 1);
    problem->cause = failure->cause;
    problem->title = g_steal_pointer(&title);
    problem->advice = failure_advice(collector->project, unit, failure);
    problem->awaits_configure = failure_awaits_configure(collector->project, unit, failure);
    problem->casualties = g_array_new(false, false, sizeof(Casualty));
    g_array_set_clear_func(problem->casualties, casualty_clear);
    g_ptr_array_add(collector->problems, problem);
    g_hash_table_insert(collector->by_title, problem->title, problem);
    return problem;
}

static void add_casualty(Collector *collector, const Unit *unit, const Failure *failure, const char *cost) {
    GArray *casualties = find_problem(collector, unit, failure)->casualties;
    const char *source = g_ref_string_new_intern(unit->path);
    if (casualties->len > 0 && g_array_index(casualties, Casualty, casualties->len - 1).source == source)
        return;
    Casualty casualty = {source, failure->place, g_strconcat(failure->message, cost, NULL)};
    g_array_append_val(casualties, casualty);
}

static char *describe_cost(const UnitOutcome *outcome) {
    GString *cost = g_string_new(NULL);
    for (uint32_t i = 0; i < MIN(outcome->skipped.count, MAX_FUNCTIONS_NAMED); i++)
        g_string_append_printf(cost, "%s%s", i ? ", " : " (not analysed: ", outcome->skipped.items[i].name);
    if (outcome->skipped.count > MAX_FUNCTIONS_NAMED)
        g_string_append_printf(cost, " and %u more", outcome->skipped.count - MAX_FUNCTIONS_NAMED);
    if (outcome->skipped.count > 0)
        g_string_append_c(cost, ')');
    return g_string_free(cost, false);
}

/* Returns the first missing header that configure would make, or else the first, or NULL. */
static const Failure *find_missing_header(Project *project, const Unit *unit, const UnitOutcome *outcome) {
    const Failure *first = NULL;
    for (uint32_t i = 0; i < outcome->failures.count; i++) {
        const Failure *failure = &outcome->failures.items[i];
        if (failure->header && failure_awaits_configure(project, unit, failure))
            return failure;
        if (failure->header && !first)
            first = failure;
    }
    return first;
}

static void add_unit(Collector *collector, const Unit *unit, const UnitOutcome *outcome) {
    const Failure *missing = find_missing_header(collector->project, unit, outcome);
    g_autofree char *cost = describe_cost(outcome);
    for (uint32_t i = 0; i < outcome->failures.count; i++) {
        const Failure *failure = &outcome->failures.items[i];
        bool is_hidden =
            missing && failure != missing && (failure->header || failure->cause == FAILURE_COMPILE_ERROR);
        if (!is_hidden)
            add_casualty(collector, unit, failure, cost);
    }
}

/* Returns the set of files that a unit without failures includes. */
static GHashTable *find_fragments(const GPtrArray *units, const UnitOutcome *outcomes) {
    GHashTable *fragments = g_hash_table_new(g_str_hash, g_str_equal);
    for (unsigned i = 0; i < units->len; i++) {
        const Unit *unit = units->pdata[i];
        for (uint32_t j = 0; outcomes[i].failures.count == 0 && j < outcomes[i].inputs.count; j++)
            if (!g_str_equal(outcomes[i].inputs.items[j], unit->path))
                g_hash_table_add(fragments, (char *)outcomes[i].inputs.items[j]);
    }
    return fragments;
}

/* Missing headers come first, configure's and then the costliest on top: mending them tends to mend the
 * rest. */
static int compare_problems(const void *a, const void *b) {
    const Problem *first = *(const Problem *const *)a;
    const Problem *second = *(const Problem *const *)b;
    if (first->cause != second->cause)
        return (int)first->cause - (int)second->cause;
    if (first->awaits_configure != second->awaits_configure)
        return first->awaits_configure ? -1 : 1;
    if (first->casualties->len != second->casualties->len)
        return first->casualties->len > second->casualties->len ? -1 : 1;
    return strcmp(first->title, second->title);
}

GPtrArray *problems_collect(Project *project, const GPtrArray *units, const UnitOutcome *outcomes,
                            const GPtrArray *broken_units) {
    g_autoptr(GHashTable) by_title = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GHashTable) fragments = find_fragments(units, outcomes);
    Collector collector = {project, g_ptr_array_new_with_free_func(problem_free), by_title};
    for (unsigned i = 0; i < units->len; i++) {
        const Unit *unit = units->pdata[i];
        if (outcomes[i].failures.count > 0 && outcomes[i].is_in_focus &&
            !project_excludes(project, unit->path) && !g_hash_table_contains(fragments, unit->path))
            add_unit(&collector, unit, &outcomes[i]);
    }
    for (unsigned i = 0; i < broken_units->len; i++) {
        const Unit *unit = broken_units->pdata[i];
        Failure failure = {FAILURE_BAD_FLAGS, unit->error->message,
                           .place.path = g_ref_string_new_intern(unit->path)};
        if (!project_excludes(project, unit->path))
            add_casualty(&collector, unit, &failure, "");
    }
    g_ptr_array_sort(collector.problems, compare_problems);
    return collector.problems;
}

GHashTable *problems_sources(const GPtrArray *problems) {
    GHashTable *sources = g_hash_table_new(g_str_hash, g_str_equal);
    for (unsigned i = 0; i < problems->len; i++) {
        const GArray *casualties = ((const Problem *)problems->pdata[i])->casualties;
        for (unsigned j = 0; j < casualties->len; j++)
            g_hash_table_add(sources, (char *)g_array_index(casualties, Casualty, j).source);
    }
    return sources;
}

void problems_notify(const GPtrArray *problems, Report *report) {
    for (unsigned i = 0; i < problems->len; i++) {
        const Problem *problem = problems->pdata[i];
        for (unsigned j = 0; j < problem->casualties->len; j++) {
            const Casualty *casualty = &g_array_index(problem->casualties, Casualty, j);
            g_autofree char *message = g_strdup_printf("%s is not fully analysed: %s: %s. %s",
                                                       report_relative_path(report, casualty->source),
                                                       problem->title, casualty->message, problem->advice);
            report_notify(report, casualty->place.path, casualty->place.line, message);
        }
    }
}
