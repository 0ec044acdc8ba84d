/* A stand-in for the analysis, which finds its defects by their names. */
#include "tests/unit/reports/sample.h"

#include "reports/tokens.h"

#include <string.h>

static const Rule rules[] = {
    {"leak", {401}, SEVERITY_WARNING, "A leak.", "It grows.", "leak(p);", "free(p);"},
    {"crash", {0}, SEVERITY_ERROR, "A crash.", "It stops.", "crash(p);", "{}"},
};

Report *sample_report(void) {
    Report *report = report_new(SAMPLE_ROOT);
    for (size_t i = 0; i < G_N_ELEMENTS(rules); i++)
        report_add_rule(report, &rules[i]);
    return report;
}

static void add_finding(Report *report, const Rule *rule, Place place, const char *function, Text rest) {
    Token argument = {0};
    while (argument.kind != TOKEN_WORD)
        cr_assert(token_take(&rest, &argument));
    g_autofree char *message = g_strdup_printf("'%.*s' is lost on line %u", (int)argument.text.length,
                                               argument.text.bytes, place.line);
    report_add(report, finding_new(rule, place, function, message));
}

const char *sample_file(Report *report, const char *name, const char *text) {
    g_autofree char *absolute = g_canonicalize_filename(name, report->root);
    const char *path = g_ref_string_new_intern(absolute);
    g_autoptr(GBytes) contents = g_bytes_new(text, strlen(text));
    sources_set(report->sources, path, contents);
    report_cover(report, path, UINT64_MAX);
    g_autoptr(GString) function = g_string_new(NULL);
    Text rest = sources_text(report->sources, path);
    for (Token token; token_take(&rest, &token);) {
        g_autofree char *word = g_strndup(token.text.bytes, token.text.length);
        Place place = sources_place(report->sources, path, token.text);
        if (report_rule(report, word))
            add_finding(report, report_rule(report, word), place, function->str, rest);
        else if (token.kind == TOKEN_WORD &&
                 sources_offset(report->sources, path, place.line, place.column) == 0)
            g_string_assign(function, word);
    }
    return path;
}

char *sample_findings(Report *report) {
    GString *out = g_string_new(NULL);
    report_finish(report);
    for (unsigned i = 0; i < report->findings->len; i++) {
        const Finding *finding = report->findings->pdata[i];
        g_string_append_printf(out, "%s%s:%u %s", i > 0 ? ", " : "",
                               report_relative_path(report, finding->place.path), finding->place.line,
                               finding->rule->id);
    }
    return g_string_free(out, false);
}

char *sample_format(Report *report, const char *format) {
    GString *out = g_string_new(NULL);
    report_finish(report);
    const Format *named = report_formats;
    while (!g_str_equal(named->name, format))
        named++;
    named->write(out, report, &(FormatOptions){0});
    return g_string_free(out, false);
}
