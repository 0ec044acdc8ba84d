/* A baseline's file is JSON with one sorted entry a line. */
#include "reports/baseline_entries.h"
#include "reports/json.h"
#include "reports/tokens.h"

#include <string.h>

#define VERSION_KEY "ssalint-baseline"
enum { VERSION = 1 };

static const char *const field_names[FIELD_COUNT] = {"path", "function", "check", "code", "context"};

#define BASELINE_ERROR g_quark_from_static_string("ssalint-baseline")

static bool read_entry(GArray *entries, const cJSON *object, GError **error) {
    Entry entry;
    for (Field field = 0; field < FIELD_COUNT; field++) {
        if (!json_text(object, field_names[field])) {
            g_set_error(error, BASELINE_ERROR, 0, "entry %u has no \"%s\"", entries->len + 1,
                        field_names[field]);
            return false;
        }
    }
    for (Field field = 0; field < FIELD_COUNT; field++)
        entry.fields[field] = g_strdup(json_text(object, field_names[field]));
    g_array_append_val(entries, entry);
    return true;
}

static bool read_document(GArray *entries, const cJSON *document, GError **error) {
    const cJSON *version = json_member(document, VERSION_KEY);
    const cJSON *findings = json_member(document, "findings");
    if (cJSON_IsNumber(version) && version->valuedouble != VERSION) {
        g_set_error(error, BASELINE_ERROR, 0, "it has version %g, and this ssalint reads version %d",
                    version->valuedouble, VERSION);
        return false;
    }
    if (!cJSON_IsNumber(version) || !cJSON_IsArray(findings)) {
        g_set_error_literal(error, BASELINE_ERROR, 0, "it is not a baseline that --write-baseline wrote");
        return false;
    }
    for (const cJSON *object = findings->child; object; object = object->next)
        if (!read_entry(entries, object, error))
            return false;
    return true;
}

static void set_syntax_error(GError **error, Text text, const char *stop) {
    unsigned line = line_at(text.bytes, (size_t)(stop - text.bytes));
    if (text.length == 0)
        g_set_error_literal(error, BASELINE_ERROR, 0, "it is empty");
    else if (memchr(text.bytes, '\0', text.length))
        g_set_error_literal(error, BASELINE_ERROR, 0, "it is UTF-16 or binary, and must be UTF-8");
    else if (g_strstr_len(text.bytes, (gssize)text.length, "\n<<<<<<< "))
        g_set_error(error, BASELINE_ERROR, 0, "line %u: it has an unresolved merge conflict", line);
    else
        g_set_error(error, BASELINE_ERROR, 0, "line %u: it is not valid JSON", line);
}

Baseline *baseline_parse(Text text, GError **error) {
    g_autoptr(GString) terminated = g_string_new_len(text.bytes, (gssize)text.length);
    const char *stop = terminated->str;
    cJSON *document = cJSON_ParseWithLengthOpts(terminated->str, terminated->len + 1, &stop, true);
    Baseline *baseline = baseline_new();
    if (!document)
        set_syntax_error(error, (Text){terminated->str, terminated->len}, stop);
    if (document && read_document(baseline->entries, document, error))
        baseline_sort(baseline);
    else
        g_clear_pointer(&baseline, baseline_free);
    cJSON_Delete(document);
    return baseline;
}

void baseline_print(GString *out, const Baseline *baseline) {
    cJSON *document = cJSON_CreateObject();
    cJSON_AddNumberToObject(document, VERSION_KEY, VERSION);
    cJSON *findings = cJSON_AddArrayToObject(document, "findings");
    for (unsigned i = 0; i < baseline->entries->len; i++) {
        const Entry *entry = &g_array_index(baseline->entries, Entry, i);
        cJSON *object = cJSON_CreateObject();
        for (Field field = 0; field < FIELD_COUNT; field++)
            cJSON_AddStringToObject(object, field_names[field], entry->fields[field]);
        json_push_line(findings, object);
    }
    json_print(out, document);
}
