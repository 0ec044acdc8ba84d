/* Matches suppression comments with findings, and reports the comments that do nothing. */
#include "reports/suppressions.h"

#include "reports/directives.h"

const Rule rule_unused_suppression = {
    .id = "unused-suppression",
    .severity = SEVERITY_WARNING,
    .summary = "A suppression comment silences nothing.",
    .rationale = "It names no check, or the finding that it was written for is gone. Left in place, it would "
                 "hide the next defect on its line.",
    .bad = "int half(int n) {\n"
           "    return n / 2; // " DIRECTIVE_KEYWORD " division-by-zero: the caller tests it\n"
           "}\n",
    .good = "int half(int n) {\n"
            "    return n / 2;\n"
            "}\n",
};

enum { WHOLE_FILE = 0 };

typedef struct {
    Report *report;
    GHashTable *directives; /* From a path to its array of Directive. */
    GHashTable *is_used;    /* From the key of each directive to whether it has silenced a finding. */
} Suppressions;

static char *make_key(const char *path, uint32_t line, Text check) {
    return g_strdup_printf("%u %.*s %s", line, (int)check.length, check.bytes, path);
}

/* Returns NULL if the directive can cover nothing. */
static char *directive_key(Sources *sources, const char *path, const Directive *directive) {
    if (directive->kind == DIRECTIVE_FILE)
        return make_key(path, WHOLE_FILE, directive->name);
    if (directive->kind == DIRECTIVE_MALFORMED || !directive->target)
        return NULL;
    return make_key(path, sources_place(sources, path, (Text){directive->target, 0}).line, directive->name);
}

static const GArray *read_file(Suppressions *suppressions, const char *path) {
    GArray *directives = g_hash_table_lookup(suppressions->directives, path);
    if (directives)
        return directives;
    Sources *sources = suppressions->report->sources;
    directives = directives_read(sources_text(sources, path));
    g_hash_table_insert(suppressions->directives, (char *)path, directives);
    for (unsigned i = 0; i < directives->len; i++) {
        char *key = directive_key(sources, path, &g_array_index(directives, Directive, i));
        if (key)
            g_hash_table_insert(suppressions->is_used, key, GINT_TO_POINTER(false));
    }
    return directives;
}

static bool use_directive(Suppressions *suppressions, const Finding *finding, uint32_t line) {
    g_autofree char *key = make_key(finding->place.path, line, text_of(finding->rule->id));
    if (!g_hash_table_contains(suppressions->is_used, key))
        return false;
    g_hash_table_insert(suppressions->is_used, g_steal_pointer(&key), GINT_TO_POINTER(true));
    return true;
}

static bool is_suppressed(const Finding *finding, void *context) {
    Suppressions *suppressions = context;
    if (read_file(suppressions, finding->place.path)->len == 0)
        return false;
    bool by_line = use_directive(suppressions, finding, finding->place.line);
    bool by_file = use_directive(suppressions, finding, WHOLE_FILE);
    return by_line || by_file;
}

/* Returns what is wrong with the directive, or NULL. */
static char *complaint(const Suppressions *suppressions, const char *path, const Directive *directive) {
    const Report *report = suppressions->report;
    g_autofree char *name = g_strndup(directive->name.bytes, directive->name.length);
    if (directive->kind == DIRECTIVE_MALFORMED)
        return g_strdup_printf("'%s' silences nothing here; write '" DIRECTIVE_KEYWORD " CHECK: reason'",
                               name);
    if (!report_rule(report, name))
        return g_strdup_printf("there is no check named '%s'", name);
    g_autofree char *key = directive_key(report->sources, path, directive);
    bool is_used = key && g_hash_table_lookup(suppressions->is_used, key);
    if (is_used || directive->is_conditional || !report_covers(report, path, name))
        return NULL;
    if (!key)
        return g_strdup_printf("this suppression of '%s' is not on or just above a line of code", name);
    return g_strdup_printf("there is no '%s' finding to silence %s", name,
                           directive->kind == DIRECTIVE_FILE ? "in this file" : "on this line");
}

static void report_unused(Suppressions *suppressions, const char *path) {
    Report *report = suppressions->report;
    const GArray *directives = read_file(suppressions, path);
    for (unsigned i = 0; i < directives->len; i++) {
        const Directive *directive = &g_array_index(directives, Directive, i);
        g_autofree char *message = complaint(suppressions, path, directive);
        if (!message)
            continue;
        Place place = sources_place(report->sources, path, directive->name);
        report_add(report, finding_new(&rule_unused_suppression, place, NULL, message));
    }
}

static void free_directives(void *directives) {
    g_array_unref(directives);
}

void suppressions_apply(Report *report) {
    g_autoptr(GHashTable) directives = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, free_directives);
    g_autoptr(GHashTable) is_used = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    Suppressions suppressions = {report, directives, is_used};
    report_add_rule(report, &rule_unused_suppression);
    report->suppressed += report_drop(report, is_suppressed, &suppressions);

    GHashTableIter files;
    g_hash_table_iter_init(&files, report->covered);
    for (void *path = NULL; g_hash_table_iter_next(&files, &path, NULL);)
        report_unused(&suppressions, path);
    /* A comment that only some builds need can name `unused-suppression` too. */
    report_drop(report, is_suppressed, &suppressions);
}

char *suppression_line(Sources *sources, const char *path, uint32_t line, const char *check) {
    Text code = sources_line(sources, path, line);
    Text above = sources_line(sources, path, line - 1);
    Text file = sources_text(sources, path);
    Text first = sources_line(sources, path, 1);
    const char *line_end = first.length < file.length && file.bytes[first.length] == '\r' ? "\r\n" : "\n";
    bool is_in_macro = above.length > 0 && above.bytes[above.length - 1] == '\\';
    size_t indentation = 0;
    while (indentation < code.length && g_ascii_isspace(code.bytes[indentation]))
        indentation++;
    return g_strdup_printf("%.*s%s " DIRECTIVE_KEYWORD " %s: reason%s%s", (int)indentation, code.bytes,
                           is_in_macro ? "/*" : "//", check, is_in_macro ? " */ \\" : "", line_end);
}
