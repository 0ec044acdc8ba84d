/* The failures and the closing line of a lint. */
#include "analyzer/cli/summary.h"

#include "analyzer/cli/command.h"
#include "analyzer/project/exclusions.h"

enum { MAX_FILES_NAMED = 10 };

static void print_casualty(const Casualty *casualty) {
    g_autofree char *source = display_path(casualty->source);
    g_autofree char *path = display_path(casualty->place.path);
    g_autoptr(GString) place = g_string_new(path);
    if (!g_str_equal(source, path))
        g_string_printf(place, "%s, in %s", source, path);
    if (casualty->place.line)
        g_string_append_printf(place, ":%u:%u", casualty->place.line, casualty->place.column);
    tell("  %s: %s", place->str, casualty->message);
}

void print_problems(const GPtrArray *problems, bool in_full) {
    for (unsigned i = 0; i < problems->len; i++) {
        const Problem *problem = problems->pdata[i];
        unsigned count = problem->casualties->len;
        unsigned shown = in_full ? count : MIN(count, MAX_FILES_NAMED);
        complain("%s (%u file%s)", problem->title, count, plural(count));
        for (unsigned j = 0; j < shown; j++)
            print_casualty(&g_array_index(problem->casualties, Casualty, j));
        if (shown < count)
            tell("  and %u more, which --stats lists", count - shown);
        if (i + 1 == problems->len ||
            !g_str_equal(((const Problem *)problems->pdata[i + 1])->advice, problem->advice))
            tell("%s", problem->advice);
    }
}

void print_exclusions(const Lint *lint, const Project *project) {
    g_autoptr(GPtrArray) patterns = propose_exclusions(lint, project);
    if (patterns->len == 0)
        return;
    tell("If these files are not built here, leave them out with --exclude, or in " CONFIG_NAME ":");
    tell("exclude:");
    for (unsigned i = 0; i < patterns->len; i++)
        tell("  - %s", (const char *)patterns->pdata[i]);
}

static unsigned count_reported_files(const Lint *lint, const Project *project) {
    g_autoptr(GHashTable) files = g_hash_table_new(g_str_hash, g_str_equal);
    for (unsigned i = 0; i < lint->units->len + lint->broken_units->len; i++) {
        bool is_broken = i >= lint->units->len;
        const Unit *unit =
            is_broken ? lint->broken_units->pdata[i - lint->units->len] : lint->units->pdata[i];
        if ((is_broken || lint->outcome->units[i].is_in_focus) && !project_excludes(project, unit->path))
            g_hash_table_add(files, unit->path);
    }
    return g_hash_table_size(files);
}

static void append_findings(GString *line, const GPtrArray *findings) {
    unsigned counts[SEVERITY_ERROR + 1] = {0};
    for (unsigned i = 0; i < findings->len; i++)
        counts[((const Finding *)findings->pdata[i])->severity]++;
    for (Severity level = SEVERITY_ERROR; level > SEVERITY_OFF; level--)
        if (counts[level])
            g_string_append_printf(line, "%s%u %s%s", line->len ? ", " : "", counts[level],
                                   severity_name(level), plural(counts[level]));
    if (findings->len == 0)
        g_string_append(line, "no findings");
}

static void append_count(GString *line, unsigned count, const char *what) {
    if (count)
        g_string_append_printf(line, "; %u %s", count, what);
}

void print_summary(const Lint *lint, const Project *project, unsigned earlier) {
    g_autoptr(GString) line = g_string_new(NULL);
    unsigned files = count_reported_files(lint, project);
    g_autoptr(GHashTable) failed_files = problems_sources(lint->problems);
    unsigned failed = g_hash_table_size(failed_files);
    append_findings(line, lint->report->findings);
    g_string_append_printf(line, " in %u file%s", files, plural(files));
    append_count(line, lint->report->suppressed, "suppressed");
    append_count(line, lint->report->known - earlier, "in the baseline");
    append_count(line, earlier, "already in the revision");
    append_count(line, failed, failed == 1 ? "file was not fully analysed" : "files were not fully analysed");
    tell("ssalint: %s", line->str);
}
