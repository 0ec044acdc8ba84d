/* Findings are paired with entries in rounds, from the closest likeness to the loosest, so that of two equal
 * findings it is the added one that stays. */
#include "reports/baseline.h"

#include "reports/baseline_entries.h"
#include "reports/fingerprint.h"
#include "reports/tokens.h"

#include <string.h>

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

void baseline_sort(Baseline *baseline) {
    g_array_sort(baseline->entries, compare_entries);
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
    baseline_sort(baseline);
}
