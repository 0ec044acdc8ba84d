/* A failed source is covered by its outermost folder in which no source compiles, or else by its own name. */
#include "analyzer/project/exclusions.h"

#include "analyzer/project/paths.h"
#include "analyzer/project/problems.h"

#include <string.h>

static bool may_be_foreign_code(const GPtrArray *problems) {
    for (unsigned i = 0; i < problems->len; i++) {
        const Problem *problem = problems->pdata[i];
        if (problem->awaits_configure ||
            (problem->cause != FAILURE_MISSING_HEADER && problem->cause != FAILURE_COMPILE_ERROR))
            return false;
    }
    return true;
}

/* Returns the set of the folders, from the root and with their slashes, above the sources that did not
 * fail. */
static GHashTable *find_sound_folders(const Lint *lint, const Project *project, GHashTable *failed) {
    GHashTable *folders = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (unsigned i = 0; i < lint->units->len; i++) {
        const char *source = ((const Unit *)lint->units->pdata[i])->path;
        const char *path = path_inside(source, project->root);
        if (!path || g_hash_table_contains(failed, source) || project_excludes(project, source))
            continue;
        for (const char *slash = strchr(path, '/'); slash; slash = strchr(slash + 1, '/'))
            g_hash_table_add(folders, g_strndup(path, (size_t)(slash + 1 - path)));
    }
    return folders;
}

static char *covering_pattern(const char *path, GHashTable *sound_folders) {
    for (const char *slash = strchr(path, '/'); slash; slash = strchr(slash + 1, '/')) {
        g_autofree char *folder = g_strndup(path, (size_t)(slash + 1 - path));
        if (!g_hash_table_contains(sound_folders, folder))
            return g_strconcat("./", folder, NULL);
    }
    return g_strconcat("./", path, NULL);
}

GPtrArray *propose_exclusions(const Lint *lint, const Project *project) {
    GPtrArray *patterns = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GHashTable) failed = problems_sources(lint->problems);
    if (2 * g_hash_table_size(failed) > lint->units->len || !may_be_foreign_code(lint->problems))
        return patterns;
    g_autoptr(GHashTable) sound_folders = find_sound_folders(lint, project, failed);
    for (unsigned i = 0; i < lint->units->len; i++) {
        const char *source = ((const Unit *)lint->units->pdata[i])->path;
        const char *path = path_inside(source, project->root);
        if (!path || !g_hash_table_contains(failed, source))
            continue;
        g_autofree char *pattern = covering_pattern(path, sound_folders);
        /* The units are sorted, so those of one folder follow each other. */
        if (patterns->len == 0 || !g_str_equal(pattern, patterns->pdata[patterns->len - 1]))
            g_ptr_array_add(patterns, g_steal_pointer(&pattern));
    }
    return patterns;
}
