/* One self-contained page. The findings travel as JSON, and html/page.js draws only the chosen one. */
#include "reports/escape.h"
#include "reports/excerpt.h"
#include "reports/formats.h"
#include "reports/json.h"

#include <string.h>

extern const char html_page[], html_style[], html_script[];

/* The lines shown around a step, and the distance up to which all code between two steps is shown. */
enum { CONTEXT_LINES = 3, BRIDGED_LINES = 12 };

/* The lines of one file that the page shows. */
typedef struct {
    unsigned index;
    cJSON *lines;      /* From a line's number to its text. */
    GHashTable *added; /* The numbers in `lines`. */
} PageFile;

typedef struct {
    const Report *report;
    cJSON *files;
    GHashTable *by_path; /* Of PageFile. */
} Page;

static void page_file_free(void *data) {
    PageFile *file = data;
    g_hash_table_unref(file->added);
    g_free(file);
}

static PageFile *find_file(Page *page, const char *path) {
    PageFile *file = g_hash_table_lookup(page->by_path, path);
    if (file)
        return file;
    cJSON *entry = json_push_object(page->files);
    json_add_text(entry, "path", report_relative_path(page->report, path));
    file = g_new(PageFile, 1);
    *file = (PageFile){g_hash_table_size(page->by_path), cJSON_AddObjectToObject(entry, "lines"),
                       g_hash_table_new(NULL, NULL)};
    g_hash_table_insert(page->by_path, (char *)path, file);
    return file;
}

static void add_part(cJSON *object, const char *key, bool starts_late, Text text, bool ends_early) {
    g_autoptr(GString) part = g_string_new(starts_late ? "…" : "");
    escape_append(part, text);
    g_string_append(part, ends_early ? "…" : "");
    cJSON_AddStringToObject(object, key, part->str);
}

static void add_lines(Page *page, const char *path, uint32_t first, uint32_t last) {
    Sources *sources = page->report->sources;
    PageFile *file = find_file(page, path);
    last = MIN(last, sources_line_count(sources, path));
    for (uint32_t line = first; line <= last; line++) {
        if (!g_hash_table_add(file->added, GUINT_TO_POINTER(line)))
            continue;
        Excerpt excerpt = excerpt_of(sources, (Place){path, line, 1, line + 1, 1});
        g_autofree char *number = g_strdup_printf("%u", line);
        add_part(file->lines, number, false, excerpt_text(excerpt), excerpt.ends_early);
    }
}

static void push_step(Page *page, cJSON *steps, const Step *step, const Step *previous) {
    Place place = step->place;
    uint32_t first = MAX(place.line, CONTEXT_LINES + 1) - CONTEXT_LINES;
    if (previous && previous->place.path == place.path && previous->place.line < first &&
        place.line - previous->place.line <= BRIDGED_LINES)
        first = previous->place.line;
    add_lines(page, place.path, first, place.line + CONTEXT_LINES);

    Excerpt excerpt = excerpt_of(page->report->sources, place);
    cJSON *entry = json_push_object(steps);
    cJSON_AddNumberToObject(entry, "file", find_file(page, place.path)->index);
    cJSON_AddNumberToObject(entry, "line", place.line);
    cJSON_AddNumberToObject(entry, "depth", step->depth);
    json_add_text(entry, "message", step->message);
    add_part(entry, "before", excerpt.starts_late, excerpt.before, false);
    add_part(entry, "marked", false, excerpt.marked, false);
    add_part(entry, "after", false, excerpt.after, excerpt.ends_early);
}

/* The last step is the defect. */
static cJSON *describe_finding(Page *page, const Finding *finding) {
    cJSON *entry = cJSON_CreateObject();
    cJSON_AddStringToObject(entry, "id", finding->fingerprint);
    cJSON_AddStringToObject(entry, "check", finding->rule->id);
    cJSON_AddStringToObject(entry, "severity", severity_name(finding->severity));
    json_add_text(entry, "function", finding->function);
    cJSON *steps = cJSON_AddArrayToObject(entry, "steps");
    const Step *previous = NULL;
    for (unsigned i = 0; i < finding->steps->len; i++) {
        const Step *step = &g_array_index(finding->steps, Step, i);
        push_step(page, steps, step, previous);
        previous = step;
    }
    push_step(page, steps, &(Step){.place = finding->place, .message = finding->message}, previous);
    return entry;
}

static void add_rules(cJSON *data, const Report *report) {
    cJSON *rules = cJSON_AddObjectToObject(data, "rules");
    for (unsigned i = 0; i < report->rules->len; i++) {
        const Rule *rule = report->rules->pdata[i];
        cJSON *entry = cJSON_AddObjectToObject(rules, rule->id);
        cJSON_AddStringToObject(entry, "summary", rule->summary);
        cJSON_AddStringToObject(entry, "rationale", rule->rationale);
    }
}

static void add_notifications(cJSON *data, const Report *report) {
    cJSON *entries = cJSON_AddArrayToObject(data, "notifications");
    for (unsigned i = 0; i < report->notifications->len; i++) {
        const Notification *notification = &g_array_index(report->notifications, Notification, i);
        cJSON *entry = json_push_object(entries);
        json_add_text(entry, "path",
                      notification->path ? report_relative_path(report, notification->path) : "");
        json_add_text(entry, "message", notification->message);
    }
}

static cJSON *describe_report(const Report *report) {
    g_autofree char *project = g_path_get_basename(report->root);
    cJSON *data = cJSON_CreateObject();
    json_add_text(data, "project", project);
    cJSON_AddStringToObject(data, "version", SSALINT_VERSION);
    cJSON_AddNumberToObject(data, "suppressed", report->suppressed);
    cJSON_AddNumberToObject(data, "known", report->known);
    cJSON_AddNumberToObject(data, "contextLines", CONTEXT_LINES);
    cJSON_AddNumberToObject(data, "bridgedLines", BRIDGED_LINES);
    add_rules(data, report);
    add_notifications(data, report);
    g_autoptr(GHashTable) by_path = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, page_file_free);
    Page page = {report, cJSON_AddArrayToObject(data, "files"), by_path};
    cJSON *findings = cJSON_AddArrayToObject(data, "findings");
    for (unsigned i = 0; i < report->findings->len; i++)
        json_push_line(findings, describe_finding(&page, report->findings->pdata[i]));
    return data;
}

/* Only a `<` can end a script element, and JSON has one only inside a string. */
static void append_data(GString *out, const Report *report) {
    g_autoptr(GString) json = g_string_new(NULL);
    json_print(json, describe_report(report));
    for (const char *next = json->str; *next; next++) {
        if (*next == '<')
            g_string_append(out, "\\u003c");
        else
            g_string_append_c(out, *next);
    }
}

/* Appends the template up to `slot`, and returns what follows the slot. */
static const char *append_until(GString *out, const char *template, const char *slot) {
    const char *found = strstr(template, slot);
    g_assert(found);
    g_string_append_len(out, template, found - template);
    return found + strlen(slot);
}

void format_html(GString *out, const Report *report, G_GNUC_UNUSED const FormatOptions *options) {
    const char *rest = append_until(out, html_page, "@STYLE@");
    g_string_append(out, html_style);
    rest = append_until(out, rest, "@DATA@");
    append_data(out, report);
    rest = append_until(out, rest, "@SCRIPT@");
    g_string_append(out, html_script);
    g_string_append(out, rest);
}
