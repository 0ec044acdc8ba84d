/* Opens a project, and settles each file's flags: the database's, the configuration's, the command line's,
 * and guesses where the database says nothing. */
#include "analyzer/project/project.h"

#include "analyzer/project/files.h"
#include "analyzer/project/flags.h"
#include "analyzer/project/paths.h"
#include "analyzer/project/words.h"

char *project_find_root(const char *folder) {
    return folder_find_upward(folder, (const char *[]){CONFIG_NAME, ".git", NULL});
}

static bool load_config(Project *project, GError **error) {
    g_autofree char *path = g_build_filename(project->root, CONFIG_NAME, NULL);
    bool exists = folder_has(project->root, CONFIG_NAME);
    if (!exists && folder_has(project->root, ".ssalint.yml"))
        return fail(error, "%s/.ssalint.yml would be ignored; rename it to " CONFIG_NAME, project->root);
    g_autofree char *text = exists ? read_text(path, error) : g_strdup("");
    project->config = text ? config_parse(text, path, error) : NULL;
    return project->config;
}

static bool load_database(Project *project, const char *build_folder, GError **error) {
    const char *named = build_folder ? build_folder : project->config->build_folder;
    g_autofree char *path = named ? g_strdup(named) : database_find(project->root);
    project->database = path ? database_load(path, error) : NULL;
    return !path || project->database;
}

static bool add_options(Project *project, const ProjectOptions *options, GError **error) {
    g_autofree char *here = path_resolve(".", NULL);
    for (const char *const *pattern = options->excluded; pattern && *pattern; pattern++) {
        patterns_add(project->config->excluded, *pattern, here);
        patterns_add(project->config->excluded, *pattern, project->root);
    }
    return !options->flags ||
           flags_filter(config_add_scope(project->config)->flags, options->flags, here, error);
}

Project *project_open(const ProjectOptions *options, GError **error) {
    g_autoptr(Project) project = g_new0(Project, 1);
    g_autofree char *folder = path_resolve(options->folder ? options->folder : ".", NULL);
    char *root = project_find_root(folder);
    project->root = root ? root : g_steal_pointer(&folder);
    project->scans = scans_new();
    project->trees = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, (GDestroyNotify)tree_free);
    bool is_open = load_config(project, error) && load_database(project, options->build_folder, error) &&
                   add_options(project, options, error);
    return is_open ? g_steal_pointer(&project) : NULL;
}

void project_free(Project *project) {
    g_hash_table_unref(project->trees);
    scans_free(project->scans);
    g_clear_pointer(&project->database, database_free);
    g_clear_pointer(&project->config, config_free);
    g_free(project->root);
    g_free(project);
}

static Tree *tree_of_folder(Project *project, const char *folder) {
    Tree *tree = g_hash_table_lookup(project->trees, folder);
    if (!tree) {
        tree = tree_new(folder);
        g_hash_table_insert(project->trees, (char *)tree_folder(tree), tree);
    }
    return tree;
}

/* A source outside the root belongs to another project, or else to the outermost folder named. */
Tree *project_tree(Project *project, const char *path) {
    if (path_inside(path, project->root))
        return tree_of_folder(project, project->root);
    g_autofree char *folder = g_path_get_dirname(path);
    g_autofree char *root = project_find_root(folder);
    const char *outermost = root ? root : folder;
    GHashTableIter iterator;
    g_hash_table_iter_init(&iterator, project->trees);
    for (void *known; g_hash_table_iter_next(&iterator, &known, NULL);)
        if (path_inside(outermost, known))
            outermost = known;
    return tree_of_folder(project, outermost);
}

void project_list_sources(Project *project, const char *folder, GPtrArray *paths) {
    unsigned count = paths->len;
    if (project->database)
        database_list_sources(project->database, folder ? folder : "/", paths);
    if (paths->len == count)
        tree_list_sources(tree_of_folder(project, folder ? folder : project->root), paths);
}

GPtrArray *project_sources_around(Project *project, const GPtrArray *named) {
    GPtrArray *sources = g_ptr_array_new_with_free_func(g_free);
    project_list_sources(project, NULL, sources);
    for (unsigned i = 0; i < named->len; i++)
        if (g_str_has_suffix(named->pdata[i], ".c") || g_str_has_suffix(named->pdata[i], ".ssa"))
            g_ptr_array_add(sources, g_strdup(named->pdata[i]));
    return sources;
}

static void complete_unit(Project *project, Unit *unit) {
    for (unsigned i = 0; i < project->config->scopes->len; i++) {
        const Scope *scope = project->config->scopes->pdata[i];
        if (scope_applies(scope, unit->path))
            for (unsigned j = 0; j < scope->flags->len; j++)
                unit_add_flag(unit, "%s", (const char *)scope->flags->pdata[j]);
    }
    if (project->database && database_covers(project->database, unit->path))
        return;
    includes_guess(project->scans, project_tree(project, unit->path), unit);
    if (!flags_have_prefix(unit->flags, "-D_GNU_SOURCE") && !flags_have_prefix(unit->flags, "-U_GNU_SOURCE"))
        unit->retries |= RETRY_WITH_GNU_SOURCE;
}

static gboolean have_equal_flags(const void *a, const void *b) {
    g_autofree const char **first = string_list(((const Unit *)a)->flags);
    g_autofree const char **second = string_list(((const Unit *)b)->flags);
    return g_strv_equal(first, second);
}

void project_add_units(Project *project, const char *path, GPtrArray *units) {
    if (g_str_has_suffix(path, ".ssa")) {
        g_ptr_array_add(units, unit_new(path));
        return;
    }
    g_autoptr(GPtrArray) found = g_ptr_array_new();
    if (project->database)
        database_add_units(project->database, path, found);
    else
        g_ptr_array_add(found, unit_new(path));
    for (unsigned i = found->len; i-- > 0;) {
        Unit *unit = found->pdata[i];
        unsigned first = 0;
        g_ptr_array_find_with_equal_func(found, unit, have_equal_flags, &first);
        if (first < i) {
            unit_free(unit);
            continue;
        }
        complete_unit(project, unit);
        g_ptr_array_add(units, unit);
    }
}

Unit *project_first_unit(Project *project, const char *path) {
    g_autoptr(GPtrArray) units = g_ptr_array_new_with_free_func((GDestroyNotify)unit_free);
    project_add_units(project, path, units);
    return g_ptr_array_steal_index(units, 0);
}

bool project_excludes(const Project *project, const char *path) {
    return patterns_match(project->config->excluded, path);
}
