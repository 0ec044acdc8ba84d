/* Sorts the units' failures into problems. A missing header hides the errors that follow from it, and the
 * other missing headers too: they tend to come from one package or platform. */
#include "analyzer/project/problems.h"

#include "analyzer/project/files.h"
#include "analyzer/project/paths.h"
#include "analyzer/project/system_headers.h"

#include <string.h>

#define RUN_CONFIGURE "run configure first (or CMake or Meson)."

enum { MAX_FUNCTIONS_NAMED = 3 };

static const struct {
    const char *title, *advice;
} causes[FAILURE_CAUSE_COUNT] = {
    [FAILURE_UNREADABLE] =
        {"cannot read the source",
         "Check the path. If a compilation database names it, let the build write the database again."},
    [FAILURE_ENCODING] = {"not C source text in UTF-8",
                          "Save the file as UTF-8, or leave it out with --exclude."},
    [FAILURE_BAD_FLAGS] = {"the compiler flags cannot be used",
                           "Mend the flags, or build the project so that the files that they name exist."},
    [FAILURE_MISSING_HEADER] =
        {"cannot find the header",
         "Install the package that has it, build the project if it is generated, or give its folder "
         "after '--', as in '-- -I FOLDER' or '-- $(pkg-config --cflags NAME)'."},
    [FAILURE_COMPILE_ERROR] = {"the code does not compile",
                               "If it does in your build, give the build's flags with -p BUILD_FOLDER or "
                               "after '--'."},
    [FAILURE_LIMIT] = {"the code is past a limit", "Split it up, or leave it out with --exclude."},
    [FAILURE_UNSUPPORTED] = {"the code uses C that ssalint cannot follow",
                             "Rewrite the construct, or leave the file out with --exclude."},
    [FAILURE_CRASH] =
        {"the analysis crashed or was killed",
         "Run again; if it repeats, please report it with the file, and leave the file out with --exclude."},
    [FAILURE_BAD_MODULE] = {"not a module of this version of ssalint",
                            "Write it again with 'ssalint compile'."},
};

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

static bool autoconf_makes(Tree *tree, const char *name) {
    const GPtrArray *scripts = tree_find(tree, "configure.ac");
    g_autofree char *script = scripts ? read_text(scripts->pdata[0], NULL) : NULL;
    g_autofree char *escaped = g_regex_escape_string(name, -1);
    g_autofree char *call = g_strconcat("_CONFIG_HEADERS?\\([^)]*\\b", escaped, NULL);
    return script && g_regex_match_simple(call, script, G_REGEX_RAW, 0);
}

/* Returns the name of a file from which a configure step would make the header, or NULL. */
static const char *find_template(Tree *tree, const char *header) {
    static const char *const endings[] = {".h.in",    ".h.cmake", ".h.cmake.in", ".h.cmakein",
                                          ".h.meson", ".hin",     ".in.h",       "_h.in"};
    const char *name = path_name(header);
    const char *dot = strrchr(name, '.');
    for (size_t i = 0; dot && i < G_N_ELEMENTS(endings); i++) {
        g_autofree char *template = g_strdup_printf("%.*s%s", (int)(dot - name), name, endings[i]);
        const GPtrArray *found = tree_find(tree, template);
        if (found)
            return path_name(found->pdata[0]);
    }
    return strstr(name, "conf") && autoconf_makes(tree, name) ? "configure.ac" : NULL;
}

/* Returns the template that explains the failure, or NULL. */
static const char *find_explaining_template(Project *project, const char *source, const Failure *failure) {
    if (failure->header)
        return find_template(project_tree(project, source), failure->header);
    if (failure->cause != FAILURE_COMPILE_ERROR || project->database)
        return NULL;
    Tree *tree = project_tree(project, source);
    return tree_find(tree, "config.h") ? NULL : find_template(tree, "config.h");
}

static char *header_advice(const Project *project, const Unit *unit, const char *header) {
    if (unit->lacking_toolchain && is_system_header(header))
        return g_strdup_printf(
            "The C library of %s was not found: put that compiler on PATH, or give '-- --sysroot=FOLDER'.",
            unit->lacking_toolchain);
    if (g_str_equal(header, "omp.h"))
        return g_strdup("Install Clang's OpenMP headers: libomp-N-dev, where N is Clang's version in "
                        "'ssalint --version'.");
    if (project->database && database_covers(project->database, unit->path))
        return g_strdup("Build the project if it is a generated header, or install the package that has it.");
    return g_strdup(causes[FAILURE_MISSING_HEADER].advice);
}

static char *advice_for(Project *project, const Unit *unit, const Failure *failure) {
    const char *template = find_explaining_template(project, unit->path, failure);
    if (template && failure->header)
        return g_strdup_printf("The build makes it from %s: " RUN_CONFIGURE, template);
    if (template)
        return g_strdup_printf("There is a %s but no config.h: " RUN_CONFIGURE, template);
    return failure->header ? header_advice(project, unit, failure->header)
                           : g_strdup(causes[failure->cause].advice);
}

static Problem *find_problem(Collector *collector, const Unit *unit, const Failure *failure) {
    const char *title_start = causes[failure->cause].title;
    g_autofree char *title =
        failure->header ? g_strdup_printf("%s '%s'", title_start, failure->header) : g_strdup(title_start);
    Problem *problem = g_hash_table_lookup(collector->by_title, title);
    if (problem)
        return problem;
    problem = g_new(Problem, 1);
    problem->cause = failure->cause;
    problem->title = g_steal_pointer(&title);
    problem->advice = advice_for(collector->project, unit, failure);
    problem->awaits_configure = find_explaining_template(collector->project, unit->path, failure);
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
        if (failure->header && find_explaining_template(project, unit->path, failure))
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

/* Missing headers come first, configure's and then the costliest on top: mending them tends to mend the rest.
 */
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
