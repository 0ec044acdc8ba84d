/* The text of --stats. */
#include "analyzer/cli/statistics.h"

#include "analyzer/cli/command.h"
#include "analyzer/project/paths.h"

enum { MAX_CALLEES_NAMED = 15 };

static int compare_keys(const void *a, const void *b, void *unused) {
    (void)unused;
    return g_strcmp0(a, b);
}

static void count_guess(GTree *counts, const char *guess, const char *root) {
    GString *text = g_string_new(guess);
    g_autofree char *below = g_strconcat(" ", root, "/", NULL);
    g_string_append_c(text, '/');
    g_string_replace(text, below, " ./", 1);
    g_string_truncate(text, text->len - 1);
    unsigned count = GPOINTER_TO_UINT(g_tree_lookup(counts, text->str));
    g_tree_insert(counts, g_string_free(text, false), GUINT_TO_POINTER(count + 1));
}

static void print_guesses(const Lint *lint, const Project *project) {
    g_autoptr(GTree) counts = g_tree_new_full(compare_keys, NULL, g_free, NULL);
    for (unsigned i = 0; i < lint->units->len; i++) {
        const Unit *unit = lint->units->pdata[i];
        for (unsigned j = 0; j < unit->guesses->len; j++)
            count_guess(counts, unit->guesses->pdata[j], project->root);
        if (lint->outcome->units[i].used_retries & RETRY_WITH_GNU_SOURCE)
            count_guess(counts, "-D_GNU_SOURCE, on a second try", project->root);
        if (lint->outcome->units[i].used_retries & RETRY_WITHOUT_CONFIG)
            count_guess(counts, "-UHAVE_CONFIG_H, on a second try", project->root);
    }
    tell("Guessed flags, by the files that got them:%s", g_tree_nnodes(counts) ? "" : " none");
    for (GTreeNode *node = g_tree_node_first(counts); node; node = g_tree_node_next(node))
        tell("%8u  %s", GPOINTER_TO_UINT(g_tree_node_value(node)), (const char *)g_tree_node_key(node));
}

static void print_work(const Lint *lint) {
#define COUNTER_TEXT(name, text) text,
    static const char *const counter_texts[] = {ANALYSIS_COUNTERS(COUNTER_TEXT)};
#undef COUNTER_TEXT
    const ScheduleStatistics *statistics = &lint->outcome->statistics;
    unsigned skipped = 0;
    for (unsigned i = 0; i < lint->units->len; i++)
        skipped += lint->outcome->units[i].skipped.count;
    tell("Work: %.2f s parsing, %.2f s linking, %.2f s analysing", statistics->parse_seconds,
         statistics->link_seconds, statistics->analysis_seconds);
    tell("%8u  files parsed", statistics->units_parsed);
    tell("%8u  files from the cache", statistics->units_cached);
    tell("%8u  functions", statistics->functions);
    tell("%8u  functions analysed", statistics->functions_analysed);
    tell("%8u  functions from the cache", statistics->functions_cached);
    tell("%8u  functions skipped", skipped);
    for (unsigned i = 0; i < COUNTER_COUNT; i++)
        tell("%8" G_GUINT64_FORMAT "  %s", statistics->counters[i], counter_texts[i]);
}

static void print_unmodelled(const ScheduleStatistics *statistics) {
    uint32_t count = statistics->unmodelled.count;
    tell("Functions with no body and no model, by their callers:%s", count ? "" : " none");
    for (uint32_t i = 0; i < MIN(count, MAX_CALLEES_NAMED); i++)
        tell("%8u  %s", statistics->unmodelled.items[i].callers, statistics->unmodelled.items[i].name);
    if (count > MAX_CALLEES_NAMED)
        tell("          and %u more", count - MAX_CALLEES_NAMED);
}

void print_statistics(const Lint *lint, const Project *project) {
    tell("Root: %s", project->root);
    tell("Configuration: %s", folder_has(project->root, CONFIG_NAME) ? CONFIG_NAME : "none");
    tell("Compilation database: %s", project->database ? database_path(project->database) : "none");
    print_guesses(lint, project);
    print_work(lint);
    print_unmodelled(&lint->outcome->statistics);
}
