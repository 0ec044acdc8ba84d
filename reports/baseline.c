/* A baseline is JSON with one sorted entry a line. Findings are paired with entries in rounds, from the
 * closest likeness to the loosest, so that of two equal findings it is the added one that stays. */
#include "reports/baseline.h"

#include "reports/fingerprint.h"
#include "reports/json.h"
#include "reports/tokens.h"

#include <string.h>

#define VERSION_KEY "ssalint-baseline"
enum { VERSION = 1 };

typedef enum { FIELD_PATH, FIELD_FUNCTION, FIELD_CHECK, FIELD_CODE, FIELD_CONTEXT, FIELD_COUNT } Field;
static const char *const field_names[FIELD_COUNT] = {"path", "function", "check", "code", "context"};

typedef struct {
    char *fields[FIELD_COUNT];
} Entry;

struct Baseline {
    GArray *entries; /* Of Entry, sorted. */
};

static void clear_entry(void *data) {
    Entry *entry = data;
    for (Field field = 0; field < FIELD_COUNT; field++)
        g_free(entry->fields[field]);
}

static GArray *entries_new(void) {
    GArray *entries = g_array_new(false, false, sizeof(Entry));
    g_array_set_clear_func(entries, clear_entry);
    return entries;
}

static void move_entry(GArray *to, GArray *from, unsigned index) {
    g_array_append_val(to, g_array_index(from, Entry, index));
    g_array_index(from, Entry, index) = (Entry){0};
}

static int compare_entries(const void *left, const void *right) {
    const Entry *a = left;
    const Entry *b = right;
    int order = 0;
    for (Field field = 0; order == 0 && field < FIELD_COUNT; field++)
        order = strcmp(a->fields[field], b->fields[field]);
    return order;
}

Baseline *baseline_new(void) {
    Baseline *baseline = g_new(Baseline, 1);
    baseline->entries = entries_new();
    return baseline;
}

void baseline_free(Baseline *baseline) {
    if (!baseline)
        return;
    g_array_unref(baseline->entries);
    g_free(baseline);
}

/* Reading and writing */

#define BASELINE_ERROR g_quark_from_static_string("ssalint-baseline")

static bool read_entry(GArray *entries, const cJSON *object, GError **error) {
    Entry entry = {0};
    for (Field field = 0; field < FIELD_COUNT; field++) {
        entry.fields[field] = g_strdup(json_text(object, field_names[field]));
        if (!entry.fields[field]) {
            g_set_error(error, BASELINE_ERROR, 0, "entry %u has no \"%s\"", entries->len + 1,
                        field_names[field]);
            clear_entry(&entry);
            return false;
        }
    }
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
        g_array_sort(baseline->entries, compare_entries);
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

/* Pairing */

typedef struct {
    const Report *report;
    const GArray *known; /* Of Entry. */
    GArray *found;       /* Of Entry, one for each finding of the report. */
    bool *known_is_paired, *found_is_paired;
    GHashTable *words; /* From a path to the set of the file's identifiers. */
} Pairing;

typedef bool EntryTest(Pairing *pairing, const Entry *entry);

typedef struct {
    unsigned ignored;  /* Bit n lets field n differ. */
    EntryTest *admits; /* Which known entries take part; NULL for all. */
} Round;

static char *entry_path(const Report *report, const Entry *entry) {
    return g_canonicalize_filename(entry->fields[FIELD_PATH], report->root);
}

static GHashTable *read_words(Text text) {
    GHashTable *words = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (Token token; token_take(&text, &token);)
        if (token.kind == TOKEN_WORD)
            g_hash_table_add(words, g_strndup(token.text.bytes, token.text.length));
    return words;
}

static bool function_is_gone(Pairing *pairing, const Entry *entry) {
    g_autofree char *path = entry_path(pairing->report, entry);
    GHashTable *words = g_hash_table_lookup(pairing->words, path);
    if (!words) {
        words = read_words(sources_text(pairing->report->sources, path));
        g_hash_table_insert(pairing->words, g_steal_pointer(&path), words);
    }
    return *entry->fields[FIELD_FUNCTION] ? !g_hash_table_contains(words, entry->fields[FIELD_FUNCTION])
                                          : g_hash_table_size(words) == 0;
}

static bool has_left_its_file(Pairing *pairing, const Entry *entry) {
    g_autofree char *path = entry_path(pairing->report, entry);
    return report_covers(pairing->report, path, entry->fields[FIELD_CHECK]) ||
           function_is_gone(pairing, entry);
}

enum { ROUNDS_IN_PLACE = 2 };
static const Round rounds[] = {
    {0, NULL},
    {1U << FIELD_CONTEXT, NULL},
    {1U << FIELD_CONTEXT | 1U << FIELD_FUNCTION, function_is_gone}, /* The function was renamed. */
    {1U << FIELD_CONTEXT | 1U << FIELD_PATH, has_left_its_file},    /* It, or its file, was moved. */
};

static char *round_key(const Round *round, const Entry *entry) {
    GString *key = g_string_new(NULL);
    for (Field field = 0; field < FIELD_COUNT; field++)
        if (!(round->ignored >> field & 1))
            g_string_append_c(g_string_append(key, entry->fields[field]), '\n');
    return g_string_free(key, false);
}

static void free_queue(void *queue) {
    g_queue_free(queue);
}

/* Returns a table from a key to the queue of the indices of the unpaired findings that have it. */
static GHashTable *index_findings(const Pairing *pairing, const Round *round) {
    GHashTable *queues = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, free_queue);
    for (unsigned i = 0; i < pairing->found->len; i++) {
        if (pairing->found_is_paired[i])
            continue;
        g_autofree char *key = round_key(round, &g_array_index(pairing->found, Entry, i));
        GQueue *queue = g_hash_table_lookup(queues, key);
        if (!queue) {
            queue = g_queue_new();
            g_hash_table_insert(queues, g_steal_pointer(&key), queue);
        }
        g_queue_push_tail(queue, GUINT_TO_POINTER(i));
    }
    return queues;
}

static void play_round(Pairing *pairing, const Round *round) {
    g_autoptr(GHashTable) queues = index_findings(pairing, round);
    for (unsigned i = 0; i < pairing->known->len; i++) {
        if (pairing->known_is_paired[i])
            continue;
        const Entry *entry = &g_array_index(pairing->known, Entry, i);
        g_autofree char *key = round_key(round, entry);
        GQueue *queue = g_hash_table_lookup(queues, key);
        if (!queue || g_queue_is_empty(queue) || (round->admits && !round->admits(pairing, entry)))
            continue;
        pairing->known_is_paired[i] = true;
        pairing->found_is_paired[GPOINTER_TO_UINT(g_queue_pop_head(queue))] = true;
    }
}

static GArray *describe_findings(const Report *report) {
    GArray *entries = entries_new();
    for (unsigned i = 0; i < report->findings->len; i++) {
        const Finding *finding = report->findings->pdata[i];
        Entry entry = {{
            [FIELD_PATH] = g_strdup(report_relative_path(report, finding->place.path)),
            [FIELD_FUNCTION] = g_strdup(finding->function),
            [FIELD_CHECK] = g_strdup(finding->rule->id),
            [FIELD_CODE] = fingerprint_code(report->sources, finding),
            [FIELD_CONTEXT] = fingerprint_context(report->sources, finding),
        }};
        g_array_append_val(entries, entry);
    }
    return entries;
}

static void free_words(void *words) {
    g_hash_table_unref(words);
}

/* Returns, for each entry of `found`, whether one of `known` accounts for it. */
static bool *pair(const Report *report, const GArray *known, GArray *found, size_t round_count) {
    g_autoptr(GHashTable) words = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, free_words);
    g_autofree bool *known_is_paired = g_new0(bool, known->len);
    Pairing pairing = {report, known, found, known_is_paired, g_new0(bool, found->len), words};
    for (size_t i = 0; known->len > 0 && i < round_count; i++)
        play_round(&pairing, &rounds[i]);
    return pairing.found_is_paired;
}

static bool take_next_flag(G_GNUC_UNUSED const Finding *finding, void *context) {
    const bool **next = context;
    return *(*next)++;
}

unsigned baseline_apply_both(const Baseline *first, const Baseline *second, Report *report) {
    if (first->entries->len == 0 && second->entries->len == 0)
        return 0;
    g_autoptr(GArray) found = describe_findings(report);
    g_autofree bool *is_in_first = pair(report, first->entries, found, G_N_ELEMENTS(rounds));
    g_autofree bool *is_known = pair(report, second->entries, found, G_N_ELEMENTS(rounds));
    unsigned in_first = 0;
    for (unsigned i = 0; i < found->len; i++) {
        in_first += is_in_first[i];
        is_known[i] |= is_in_first[i];
    }
    const bool *next = is_known;
    report->known += report_drop(report, take_next_flag, &next);
    return in_first;
}

void baseline_apply(const Baseline *baseline, Report *report) {
    g_autoptr(Baseline) none = baseline_new();
    baseline_apply_both(baseline, none, report);
}

static bool is_outside_report(const Report *report, const Entry *entry) {
    g_autofree char *path = entry_path(report, entry);
    return !report_covers(report, path, entry->fields[FIELD_CHECK]) && g_file_test(path, G_FILE_TEST_EXISTS);
}

void baseline_update(Baseline *baseline, const Report *report) {
    g_autoptr(GArray) old = baseline->entries;
    baseline->entries = entries_new();
    for (unsigned i = 0; i < old->len; i++)
        if (is_outside_report(report, &g_array_index(old, Entry, i)))
            move_entry(baseline->entries, old, i);

    /* A header has findings in runs that do not cover it, so some of these may be among the kept entries. */
    g_autoptr(GArray) found = describe_findings(report);
    g_autofree bool *is_kept = pair(report, baseline->entries, found, ROUNDS_IN_PLACE);
    for (unsigned i = 0; i < found->len; i++)
        if (!is_kept[i])
            move_entry(baseline->entries, found, i);
    g_array_sort(baseline->entries, compare_entries);
}
