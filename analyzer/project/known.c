/* Reads baselines, and makes one from a revision. */
#include "analyzer/project/known.h"

#include "analyzer/project/files.h"
#include "analyzer/project/git.h"

#include <string.h>

Baseline *read_baseline(const char *path, GError **error) {
    if (!path)
        return baseline_new();
    if (!g_file_test(path, G_FILE_TEST_EXISTS)) {
        fail(error, "%s: no such baseline; make it with --write-baseline", path);
        return NULL;
    }
    g_autofree char *text = read_text(path, error);
    Baseline *baseline = text ? baseline_parse((Text){text, strlen(text)}, error) : NULL;
    if (text && !baseline)
        g_prefix_error(error, "%s: ", path);
    return baseline;
}

/* Returns the paths under their old names, without those that are new. */
static GPtrArray *old_paths(const GPtrArray *paths, const Revision *revision) {
    GPtrArray *old = g_ptr_array_new();
    for (unsigned i = 0; i < paths->len; i++) {
        void *path = paths->pdata[i];
        if (g_hash_table_contains(revision->old_names, path))
            path = g_hash_table_lookup(revision->old_names, path);
        if (path)
            g_ptr_array_add(old, path);
    }
    return old;
}

/* A deleted source is taken to have been part of the program if one beside it is. */
static void add_deleted_sources(GPtrArray *sources, const GPtrArray *current, const Revision *revision) {
    g_autoptr(GHashTable) folders = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (unsigned i = 0; i < current->len; i++)
        g_hash_table_add(folders, g_path_get_dirname(current->pdata[i]));
    for (unsigned i = 0; i < revision->deleted->len; i++) {
        char *path = revision->deleted->pdata[i];
        g_autofree char *folder = g_path_get_dirname(path);
        if (g_str_has_suffix(path, ".c") && g_hash_table_contains(folders, folder))
            g_ptr_array_add(sources, path);
    }
}

/* Moves the findings of renamed files to their new names, so that they are found there. */
static void follow_renames(Report *report, const Revision *revision) {
    g_autoptr(GHashTable) new_names = g_hash_table_new(g_str_hash, g_str_equal);
    GHashTableIter iterator;
    g_hash_table_iter_init(&iterator, revision->old_names);
    for (void *now, *before; g_hash_table_iter_next(&iterator, &now, &before);) {
        GBytes *text = before ? g_hash_table_lookup(revision->texts, before) : NULL;
        if (!text)
            continue;
        g_hash_table_insert(new_names, before, now);
        sources_set(report->sources, now, text);
    }
    for (unsigned i = 0; i < report->findings->len; i++) {
        Finding *finding = report->findings->pdata[i];
        const char *now = g_hash_table_lookup(new_names, finding->place.path);
        if (now)
            finding->place.path = g_ref_string_new_intern(now);
    }
}

Baseline *lint_revision(Project *project, const LintRequest *request, const char *name, GError **error) {
    Revision *revision = revision_read(project->root, name, error);
    if (!revision)
        return NULL;
    g_autoptr(GPtrArray) sources = old_paths(request->sources, revision);
    g_autoptr(GPtrArray) focus = request->focus ? old_paths(request->focus, revision) : NULL;
    add_deleted_sources(sources, request->sources, revision);
    LintRequest old = *request;
    old.sources = sources;
    old.focus = focus;
    old.texts = revision->texts;
    g_autoptr(Lint) lint = lint_run(project, &old);
    follow_renames(lint->report, revision);
    Baseline *baseline = baseline_new();
    baseline_update(baseline, lint->report);
    revision_free(revision);
    return baseline;
}
