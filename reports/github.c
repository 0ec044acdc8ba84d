/* Workflow commands, which GitHub Actions turns into annotations on the changed lines. */
#include "reports/escape.h"
#include "reports/formats.h"

#include <string.h>

#define MESSAGE_SPECIALS "%"
#define PROPERTY_SPECIALS "%:,"
#define LINE_BREAK "%0A"

static void append_encoded(GString *out, const char *text, const char *specials) {
    g_autofree char *escaped = escape_string(text);
    for (const char *next = escaped; *next; next++) {
        if (strchr(specials, *next))
            g_string_append_printf(out, "%%%02X", (unsigned)*next);
        else
            g_string_append_c(out, *next);
    }
}

static void append_file(GString *out, const Report *report, const char *path) {
    g_string_append(out, ",file=");
    append_encoded(out, report_repository_path(report, path), PROPERTY_SPECIALS);
}

static void append_finding(GString *out, const Report *report, const Finding *finding) {
    Place place = sources_utf16_place(report->sources, finding->place);
    const char *level = finding->severity == SEVERITY_NOTE ? "notice" : severity_name(finding->severity);
    g_string_append_printf(out, "::%s title=%s", level, finding->rule->id);
    append_file(out, report, place.path);
    g_string_append_printf(out, ",line=%u,endLine=%u", place.line, place.end_line);
    if (place.line == place.end_line)
        g_string_append_printf(out, ",col=%u,endColumn=%u", place.column, place.end_column);
    g_string_append(out, "::");
    append_encoded(out, finding->message, MESSAGE_SPECIALS);
    for (unsigned i = 0; i < finding->steps->len; i++) {
        const Step *step = &g_array_index(finding->steps, Step, i);
        g_string_append(out, LINE_BREAK);
        append_encoded(out, report_repository_path(report, step->place.path), MESSAGE_SPECIALS);
        g_string_append_printf(out, ":%u: ", step->place.line);
        append_encoded(out, step->message, MESSAGE_SPECIALS);
    }
    g_string_append_c(out, '\n');
}

static void append_notification(GString *out, const Report *report, const Notification *notification) {
    g_string_append(out, "::error title=" FORMAT_NOT_ANALYSED);
    if (notification->path)
        append_file(out, report, notification->path);
    if (notification->path && notification->line)
        g_string_append_printf(out, ",line=%u", notification->line);
    g_string_append(out, "::");
    append_encoded(out, notification->message, MESSAGE_SPECIALS);
    g_string_append_c(out, '\n');
}

/* GitHub shows the first ten annotations of each level, so unanalysed code comes first. */
void format_github(GString *out, const Report *report, G_GNUC_UNUSED const FormatOptions *options) {
    for (unsigned i = 0; i < report->notifications->len; i++)
        append_notification(out, report, &g_array_index(report->notifications, Notification, i));
    for (unsigned i = 0; i < report->findings->len; i++)
        append_finding(out, report, report->findings->pdata[i]);
}
