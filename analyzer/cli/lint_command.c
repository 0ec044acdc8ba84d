/* The main command: chooses the files, lints them, leaves out what is known, and writes the reports. */
#include "analyzer/cli/options.h"
#include "analyzer/cli/output.h"
#include "analyzer/cli/progress.h"
#include "analyzer/cli/statistics.h"
#include "analyzer/cli/summary.h"
#include "analyzer/project/files.h"
#include "analyzer/project/known.h"
#include "analyzer/project/paths.h"

#include <unistd.h>

static bool add_operand(Project *project, const char *operand, GPtrArray *paths, GError **error) {
    if (!path_is_folder(operand)) {
        g_ptr_array_add(paths, path_resolve_folder(operand, NULL));
        return !path_is_other_language(operand) ||
               fail(error, "%s is not C, which is all that ssalint reads", operand);
    }
    g_autofree char *folder = path_resolve(operand, NULL);
    unsigned count = paths->len;
    project_list_sources(project, folder, paths);
    return paths->len > count || fail(error, "there are no .c files in %s", operand);
}

/* Sets the request's sources and focus, which the caller frees. */
static bool choose_files(Project *project, const Options *options, LintRequest *request, GError **error) {
    request->sources = g_ptr_array_new_with_free_func(g_free);
    request->has_all_sources = options->arguments.count == 0 || options->is_whole_project;
    if (options->arguments.count == 0) {
        project_list_sources(project, NULL, request->sources);
        return request->sources->len > 0 ||
               fail(error, "there are no .c files in %s; see 'ssalint --help'", project->root);
    }
    for (char **operand = options->arguments.operands; *operand; operand++)
        if (!add_operand(project, *operand, request->sources, error))
            return false;
    if (options->is_whole_project) {
        request->focus = request->sources;
        request->sources = project_sources_around(project, request->focus);
    }
    return true;
}

/* A baseline that is being written starts from its file, so that other sources keep their entries. */
static Baseline *first_baseline(const Project *project, const Options *options, GError **error) {
    if (options->new_baseline)
        return read_baseline(path_is_file(options->new_baseline) ? options->new_baseline : NULL, error);
    return read_baseline(project->config->baseline, error);
}

static bool write_baseline(Baseline *baseline, const Report *report, const char *path) {
    g_autoptr(GString) text = g_string_new(NULL);
    baseline_update(baseline, report);
    baseline_print(text, baseline);
    return output_write(path, text->str, text->len);
}

static bool write_reports(const Report *report, const GArray *destinations) {
    g_autofree char *here = path_resolve(".", NULL);
    const char *no_colour = g_getenv("NO_COLOR");
    bool is_written = true;
    for (unsigned i = 0; i < destinations->len; i++) {
        const Destination *destination = &g_array_index(destinations, Destination, i);
        bool colour = !destination->path && is_terminal(STDOUT_FILENO) && !(no_colour && *no_colour);
        g_autoptr(GString) text = g_string_new(NULL);
        destination->format->write(text, report, &(FormatOptions){.directory = here, .colour = colour});
        is_written &= output_write(destination->path, text->str, text->len);
    }
    return is_written;
}

static ExitStatus status_of(const Lint *lint, Severity fail_on) {
    if (lint->problems->len > 0)
        return STATUS_TROUBLE;
    for (unsigned i = 0; fail_on != SEVERITY_OFF && i < lint->report->findings->len; i++)
        if (((const Finding *)lint->report->findings->pdata[i])->severity >= fail_on)
            return STATUS_FINDINGS;
    return STATUS_CLEAN;
}

static ExitStatus conclude(const Lint *lint, const Project *project, const Options *options,
                           Baseline *baseline, const Baseline *revision) {
    bool is_written = !options->new_baseline || write_baseline(baseline, lint->report, options->new_baseline);
    unsigned earlier = baseline_apply_both(revision, baseline, lint->report);
    is_written &= write_reports(lint->report, options->destinations);
    if (options->shows_statistics)
        print_statistics(lint, project);
    print_problems(lint->problems, options->shows_statistics);
    if (options->arguments.count == 0)
        print_exclusions(lint, project);
    print_summary(lint, project, earlier);
    return is_written ? status_of(lint, project->config->fail_on) : STATUS_TROUBLE;
}

static ExitStatus lint_files(Project *project, const Options *options, LintRequest request, GError **error) {
    Progress progress = progress_start();
    request.progress = progress_show;
    request.progress_context = &progress;
    g_autoptr(Baseline) baseline = first_baseline(project, options, error);
    if (!baseline)
        return STATUS_TROUBLE;
    g_autoptr(Baseline) revision =
        options->revision ? lint_revision(project, &request, options->revision, error) : baseline_new();
    if (!revision)
        return STATUS_TROUBLE;
    g_autoptr(Lint) lint = lint_run(project, &request);
    progress_erase(&progress);
    return conclude(lint, project, options, baseline, revision);
}

static ExitStatus lint_project(const Options *options, GError **error) {
    ProjectOptions choices = {
        .build_folder = options->build_folder,
        .flags = options->arguments.flags,
        .excluded = (const char *const *)options->excluded,
    };
    g_autoptr(Project) project = project_open(&choices, error);
    if (!project || !options_configure(options, project->config, error))
        return STATUS_TROUBLE;
    LintRequest request = {.cache_folder = options->cache_folder, .jobs = (unsigned)options->jobs};
    ExitStatus status = choose_files(project, options, &request, error)
                            ? lint_files(project, options, request, error)
                            : STATUS_TROUBLE;
    g_ptr_array_unref(request.sources);
    g_clear_pointer(&request.focus, g_ptr_array_unref);
    return status;
}

static ExitStatus print_version(void) {
    g_autofree char *clang = frontend_version();
    g_autofree char *text = g_strdup_printf("ssalint " SSALINT_VERSION "\nparsing with %s\n", clang);
    return output_write(NULL, text, strlen(text)) ? STATUS_CLEAN : STATUS_TROUBLE;
}

ExitStatus lint_command(char **argv) {
    g_auto(Options) options = {0};
    if (!options_parse(&options, argv))
        return STATUS_TROUBLE;
    if (options.shows_version)
        return print_version();
    if (options.lists_checks)
        return explain_command((char *[]){"explain", NULL});
    g_autoptr(GError) error = NULL;
    ExitStatus status = lint_project(&options, &error);
    return error ? complain("%s", error->message) : status;
}
