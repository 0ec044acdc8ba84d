/* An edit is taken to be all that lies between the lines that two texts share at their start and at their
 * end. */
#include "analyzer/lsp/corrections.h"

#include "analyzer/lsp/protocol.h"

typedef struct {
    int first, end; /* The old text's lines, from 0, that were replaced. */
    int growth;     /* In lines. */
} Edit;

static char **split_lines(GBytes *text) {
    g_autofree char *terminated = g_strndup(g_bytes_get_data(text, NULL), g_bytes_get_size(text));
    return g_strsplit(terminated ? terminated : "", "\n", -1);
}

static Edit find_edit(GBytes *old_text, GBytes *new_text) {
    g_auto(GStrv) old = split_lines(old_text);
    g_auto(GStrv) now = split_lines(new_text);
    Edit edit = {.end = (int)g_strv_length(old)};
    edit.growth = (int)g_strv_length(now) - edit.end;
    while (old[edit.first] && g_strcmp0(old[edit.first], now[edit.first]) == 0)
        edit.first++;
    while (MIN(edit.end, edit.end + edit.growth) > edit.first &&
           g_str_equal(old[edit.end - 1], now[edit.end - 1 + edit.growth]))
        edit.end--;
    return edit;
}

/* Returns false if the position's line was edited. */
static bool move_position(const cJSON *position, Edit edit) {
    cJSON *line = cJSON_GetObjectItemCaseSensitive(position, "line");
    if (line->valueint < edit.end)
        return line->valueint < edit.first;
    cJSON_SetNumberValue(line, line->valueint + edit.growth);
    return true;
}

static cJSON *moved(const cJSON *diagnostics, Edit edit) {
    cJSON *kept = cJSON_CreateArray();
    for (const cJSON *old = diagnostics->child; old; old = old->next) {
        cJSON *copy = cJSON_Duplicate(old, true);
        const cJSON *range = json_member(copy, "range");
        if (move_position(json_member(range, "start"), edit) &&
            move_position(json_member(range, "end"), edit))
            cJSON_AddItemToArray(kept, copy);
        else
            cJSON_Delete(copy);
    }
    return kept;
}

/* The message is no part of it, since it can hold line numbers. */
static char *identity(const cJSON *diagnostic) {
    const cJSON *start = json_member(json_member(diagnostic, "range"), "start");
    const char *check = json_text(diagnostic, "code");
    return g_strdup_printf("%u:%u %s", json_coordinate(start, "line"), json_coordinate(start, "character"),
                           check ? check : "");
}

/* Appends copies of those `diagnostics` that are not among `others`, and returns `array`. */
static cJSON *append_difference(cJSON *array, const cJSON *diagnostics, const cJSON *others) {
    g_autoptr(GHashTable) excluded = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (const cJSON *other = others->child; other; other = other->next)
        g_hash_table_add(excluded, identity(other));
    for (const cJSON *diagnostic = diagnostics->child; diagnostic; diagnostic = diagnostic->next) {
        g_autofree char *key = identity(diagnostic);
        if (!g_hash_table_contains(excluded, key))
            cJSON_AddItemToArray(array, cJSON_Duplicate(diagnostic, true));
    }
    return array;
}

void corrections_learn(Corrections *corrections, GBytes *text, const cJSON *alone, const cJSON *in_project) {
    corrections_clear(corrections);
    corrections->text = g_bytes_ref(text);
    corrections->added = append_difference(cJSON_CreateArray(), in_project, alone);
    corrections->refuted = append_difference(cJSON_CreateArray(), alone, in_project);
}

cJSON *corrections_apply(const Corrections *corrections, GBytes *text, const cJSON *alone) {
    if (!corrections->text)
        return cJSON_Duplicate(alone, true);
    Edit edit = find_edit(corrections->text, text);
    cJSON *added = moved(corrections->added, edit);
    cJSON *refuted = moved(corrections->refuted, edit);
    cJSON *corrected = append_difference(cJSON_CreateArray(), alone, refuted);
    append_difference(corrected, added, alone);
    cJSON_Delete(added);
    cJSON_Delete(refuted);
    return corrected;
}

void corrections_clear(Corrections *corrections) {
    g_clear_pointer(&corrections->text, g_bytes_unref);
    g_clear_pointer(&corrections->added, cJSON_Delete);
    g_clear_pointer(&corrections->refuted, cJSON_Delete);
}
