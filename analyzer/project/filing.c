/* Gives findings their paths and levels, and tells the report of which files it holds every finding. */
#include "analyzer/project/filing.h"

#include "analyzer/project/paths.h"
#include "analyzer/project/problems.h"
#include "reports/suppressions.h"

/* A file that links also lead to has its findings once, under its own name. A link stays if it is how the
 * editor knows the file, or how a file from elsewhere is part of the project. */
static const char *own_name(const Project *project, const LintRequest *request, const char *path) {
    if (!g_file_test(path, G_FILE_TEST_IS_SYMLINK) ||
        (request->texts && g_hash_table_contains(request->texts, path)))
        return path;
    g_autofree char *target = path_resolve(path, NULL);
    return path_inside(target, project->root) ? g_ref_string_new_intern(target) : path;
}

static Finding *with_own_names(const Project *project, const LintRequest *request, Finding *finding) {
    finding->place.path = own_name(project, request, finding->place.path);
    for (unsigned i = 0; i < finding->steps->len; i++) {
        Place *place = &g_array_index(finding->steps, Step, i).place;
        place->path = own_name(project, request, place->path);
    }
    return finding;
}

/* Gives each finding its level, and drops those that the configuration turns off. */
static bool is_silenced(const Finding *finding, void *context) {
    const Project *project = context;
    int rule = find_rule(finding->rule->id, NULL);
    Severity level = config_level(project->config, (unsigned)rule, finding->place.path);
    ((Finding *)finding)->severity = level;
    return level == SEVERITY_OFF || project_excludes(project, finding->place.path);
}

/* A file is covered if every unit that reads it is in focus and was wholly understood. A header's functions
 * are analysed only for the files that use them, so all of those must be known. */
static void cover_files(Report *report, const Lint *lint, const Project *project,
                        const LintRequest *request) {
    g_autoptr(GHashTable) files = g_hash_table_new(g_str_hash, g_str_equal);
    for (unsigned i = 0; i < lint->units->len; i++) {
        const UnitOutcome *outcome = &lint->outcome->units[i];
        bool is_whole = outcome->is_in_focus && outcome->failures.count == 0;
        for (uint32_t j = 0; j < outcome->inputs.count; j++) {
            char *path = (char *)outcome->inputs.items[j];
            if (!request->has_all_sources && !g_str_equal(path, ((const Unit *)lint->units->pdata[i])->path))
                continue;
            if (!is_whole || !g_hash_table_contains(files, path))
                g_hash_table_insert(files, path, is_whole ? path : NULL);
        }
    }
    GHashTableIter iterator;
    g_hash_table_iter_init(&iterator, files);
    for (void *read; g_hash_table_iter_next(&iterator, NULL, &read);) {
        const char *path = read ? own_name(project, request, read) : NULL;
        if (path && !project_excludes(project, path))
            report_cover(report, path, config_rules(project->config, path));
    }
}

static void set_source_text(void *path, void *bytes, void *sources) {
    sources_set(sources, path, bytes);
}

static Report *empty_report(const Project *project, GHashTable *texts) {
    Report *report = report_new(project->root);
    char *repository = folder_find_upward(project->root, (const char *[]){".git", NULL});
    if (repository) {
        g_free(report->repository);
        report->repository = repository;
    }
    if (texts)
        g_hash_table_foreach(texts, set_source_text, report->sources);
    for (unsigned i = 0; i < rules_count(); i++)
        report_add_rule(report, rules_at(i));
    return report;
}

Report *file_findings(const Lint *lint, Project *project, const LintRequest *request) {
    Report *report = empty_report(project, request->texts);
    size_t count = 0;
    g_autofree void **findings = g_ptr_array_steal(lint->outcome->findings, &count);
    for (size_t i = 0; i < count; i++)
        report_add(report, with_own_names(project, request, findings[i]));
    problems_notify(lint->problems, report);
    cover_files(report, lint, project, request);
    report_drop(report, is_silenced, project);
    suppressions_apply(report);
    report_drop(report, is_silenced, project); /* The findings about the comments have levels too. */
    report_finish(report);
    return report;
}
