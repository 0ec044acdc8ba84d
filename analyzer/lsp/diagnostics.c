/* From a lint of each project that has an open document to diagnostics. */
#include "analyzer/lsp/diagnostics.h"

#include "analyzer/lsp/protocol.h"
#include "analyzer/project/known.h"
#include "analyzer/project/problems.h"

enum { LSP_ERROR = 1, LSP_WARNING, LSP_INFORMATION };

static cJSON *add_diagnostic(cJSON *diagnostics, Place utf16_place, Severity severity, const char *message) {
    static const int levels[] = {
        [SEVERITY_NOTE] = LSP_INFORMATION, [SEVERITY_WARNING] = LSP_WARNING, [SEVERITY_ERROR] = LSP_ERROR};
    cJSON *diagnostic = json_push_object(diagnostics);
    cJSON_AddItemToObject(diagnostic, "range", json_range(utf16_place));
    cJSON_AddNumberToObject(diagnostic, "severity", levels[severity]);
    cJSON_AddStringToObject(diagnostic, "source", DIAGNOSTIC_SOURCE);
    json_add_text(diagnostic, "message", message);
    return diagnostic;
}

static void add_finding(cJSON *diagnostics, const Workspace *workspace, Sources *sources,
                        const Finding *finding) {
    Place place = sources_utf16_place(sources, finding->place);
    cJSON *diagnostic = add_diagnostic(diagnostics, place, finding->severity, finding->message);
    cJSON_AddStringToObject(diagnostic, "code", finding->rule->id);
    cJSON *steps = cJSON_AddArrayToObject(diagnostic, "relatedInformation");
    for (unsigned i = 0; i < finding->steps->len; i++) {
        const Step *step = &g_array_index(finding->steps, Step, i);
        g_autofree char *uri = workspace_uri(workspace, step->place.path);
        cJSON *related = json_push_object(steps);
        cJSON *location = cJSON_AddObjectToObject(related, "location");
        cJSON_AddStringToObject(location, "uri", uri);
        cJSON_AddItemToObject(location, "range", json_range(sources_utf16_place(sources, step->place)));
        json_add_text(related, "message", step->message);
    }
}

/* An error in another file, such as a header, is shown at the document's top. Half-typed code is the usual
 * cause of a compile error, so that is a mere note and gets no advice. */
static void add_casualty(cJSON *diagnostics, const Report *report, const Problem *problem,
                         const Casualty *casualty, bool is_here) {
    Place place = casualty->place;
    place.end_line = place.line;
    place.end_column = place.column + 1;
    g_autoptr(GString) message = g_string_new("not fully analysed: ");
    if (!is_here)
        g_string_append_printf(message, "%s:%u: ", report_relative_path(report, place.path), place.line);
    g_string_append(message, casualty->message);
    bool is_compile_error = problem->cause == FAILURE_COMPILE_ERROR;
    if (!is_compile_error)
        g_string_append_printf(message, ". %s", problem->advice);
    add_diagnostic(diagnostics,
                   is_here && place.line ? sources_utf16_place(report->sources, place) : (Place){0},
                   is_compile_error ? SEVERITY_NOTE : SEVERITY_WARNING, message->str);
}

static void add_problem(cJSON *diagnostics, const Report *report, const Problem *problem, const char *path) {
    for (unsigned i = 0; i < problem->casualties->len; i++) {
        const Casualty *casualty = &g_array_index(problem->casualties, Casualty, i);
        if (casualty->source == path || casualty->place.path == path) {
            add_casualty(diagnostics, report, problem, casualty, casualty->place.path == path);
            return;
        }
    }
}

static void add_lint(cJSON *by_uri, const Workspace *workspace, const Document *document, const Lint *lint) {
    cJSON *diagnostics = cJSON_AddArrayToObject(by_uri, document->uri);
    for (unsigned i = 0; i < lint->report->findings->len; i++) {
        const Finding *finding = lint->report->findings->pdata[i];
        if (finding->place.path == document->path)
            add_finding(diagnostics, workspace, lint->report->sources, finding);
    }
    for (unsigned i = 0; i < lint->problems->len; i++)
        add_problem(diagnostics, lint->report, lint->problems->pdata[i], document->path);
}

void diagnose_failure(cJSON *by_uri, const GPtrArray *documents, const char *reason) {
    g_autofree char *message = g_strconcat("not analysed: ", reason, NULL);
    for (unsigned i = 0; i < documents->len; i++) {
        const char *uri = ((const Document *)documents->pdata[i])->uri;
        cJSON *earlier = cJSON_GetObjectItemCaseSensitive(by_uri, uri);
        add_diagnostic(earlier ? earlier : cJSON_AddArrayToObject(by_uri, uri), (Place){0}, SEVERITY_WARNING,
                       message);
    }
}

static Lint *lint_documents(const Workspace *workspace, Project *project, const GPtrArray *documents,
                            Extent extent) {
    g_autoptr(GPtrArray) focus = g_ptr_array_new();
    for (unsigned i = 0; i < documents->len; i++)
        g_ptr_array_add(focus, (char *)((const Document *)documents->pdata[i])->path);
    g_autoptr(GPtrArray) sources =
        extent == EXTENT_PROJECT ? project_sources_around(project, focus) : g_ptr_array_ref(focus);
    g_autoptr(GHashTable) texts = workspace_texts(workspace);
    return lint_run(project, &(LintRequest){
                                 .sources = sources,
                                 .focus = focus,
                                 .has_all_sources = extent == EXTENT_PROJECT,
                                 .texts = texts,
                                 .cache_folder = workspace->cache_folder,
                                 .jobs = workspace->jobs,
                             });
}

static void diagnose_project(cJSON *by_uri, const Workspace *workspace, const char *root,
                             const GPtrArray *documents, Extent extent) {
    g_autoptr(GError) error = NULL;
    g_autoptr(Project) project = workspace_project(workspace, root, &error);
    g_autoptr(Baseline) baseline = project ? read_baseline(project->config->baseline, &error) : NULL;
    if (!baseline) {
        diagnose_failure(by_uri, documents, error->message);
        return;
    }
    g_autoptr(Lint) lint = lint_documents(workspace, project, documents, extent);
    baseline_apply(baseline, lint->report);
    for (unsigned i = 0; i < documents->len; i++)
        add_lint(by_uri, workspace, documents->pdata[i], lint);
}

cJSON *diagnose(const Workspace *workspace, Extent extent) {
    g_autoptr(GHashTable) by_root =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_ptr_array_unref);
    for (unsigned i = 0; i < workspace->documents->len; i++) {
        Document *document = workspace->documents->pdata[i];
        if (extent == EXTENT_DOCUMENTS && !g_str_has_suffix(document->path, ".c"))
            continue; /* A header means little without the files that include it. */
        g_autofree char *root = workspace_root(workspace, document);
        if (!g_hash_table_contains(by_root, root))
            g_hash_table_insert(by_root, g_strdup(root), g_ptr_array_new());
        g_ptr_array_add(g_hash_table_lookup(by_root, root), document);
    }
    cJSON *by_uri = cJSON_CreateObject();
    GHashTableIter iterator;
    g_hash_table_iter_init(&iterator, by_root);
    for (void *root, *documents; g_hash_table_iter_next(&iterator, &root, &documents);)
        diagnose_project(by_uri, workspace, root, documents, extent);
    return by_uri;
}
