/* Looks at the text alone, so it also finds the directives in comments and under false conditions. */
#include "analyzer/project/scans.h"

#include "analyzer/project/files.h"
#include "analyzer/project/paths.h"
#include "analyzer/project/system_headers.h"

#include <string.h>

struct Scans {
    GStringChunk *strings;
    GHashTable *by_path; /* A path to its Scan. */
    GHashTable *files;   /* A folder and a spelling, joined, to the file's plain path, or to NULL. */
};

static void scan_free(void *data) {
    Scan *scan = data;
    g_array_unref(scan->directives);
    g_free(scan);
}

Scans *scans_new(void) {
    Scans *scans = g_new(Scans, 1);
    scans->strings = g_string_chunk_new(1 << 14);
    scans->by_path = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, scan_free);
    scans->files = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    return scans;
}

void scans_free(Scans *scans) {
    g_hash_table_unref(scans->by_path);
    g_hash_table_unref(scans->files);
    g_string_chunk_free(scans->strings);
    g_free(scans);
}

const char *scans_find_file(Scans *scans, const char *folder, const char *spelling) {
    g_autofree char *joined = g_strconcat(folder, "/", spelling, NULL);
    void *known = NULL;
    if (g_hash_table_lookup_extended(scans->files, joined, NULL, &known))
        return known;
    g_autofree char *plain = path_is_file(joined) ? path_resolve_folder(joined, NULL) : NULL;
    char *path = plain ? g_string_chunk_insert_const(scans->strings, plain) : NULL;
    g_hash_table_insert(scans->files, g_steal_pointer(&joined), path);
    return path;
}

/* `text` follows a "#". */
static void scan_directive(Scans *scans, Scan *scan, const char *folder, const char *text,
                           bool follows_config_test) {
    text += strspn(text, " \t");
    if (!g_str_has_prefix(text, "include"))
        return;
    text += strlen("include");
    text += strspn(text, " \t");
    if (*text != '<' && *text != '"')
        return;
    g_autofree char *spelling = g_strndup(text + 1, strcspn(text + 1, "\">\r\n"));
    Directive directive = {.spelling = g_string_chunk_insert_const(scans->strings, spelling),
                           .is_angled = *text == '<'};
    directive.is_system = directive.is_angled && is_system_header(spelling);
    directive.is_config =
        g_str_equal(path_name(spelling), "config.h") || (follows_config_test && strstr(spelling, "conf"));
    directive.neighbour = directive.is_angled ? NULL : scans_find_file(scans, folder, spelling);
    g_array_append_val(scan->directives, directive);
}

static const Scan *scan_text(Scans *scans, const char *path, const char *text) {
    Scan *scan = g_new(Scan, 1);
    scan->directives = g_array_new(false, false, sizeof(Directive));
    const char *config_test = strstr(text, "HAVE_CONFIG_H");
    const char *after_config_test = config_test ? strchr(config_test, '#') : NULL;
    scan->tests_config = config_test && !strstr(config_test, "define HAVE_CONFIG_H");
    g_autofree char *folder = g_path_get_dirname(path);
    for (const char *hash = strchr(text, '#'); hash; hash = strchr(hash + 1, '#'))
        scan_directive(scans, scan, folder, hash + 1, hash == after_config_test);
    g_hash_table_insert(scans->by_path, g_strdup(path), scan);
    return scan;
}

const Scan *scans_get(Scans *scans, const char *path) {
    const Scan *scan = g_hash_table_lookup(scans->by_path, path);
    if (scan)
        return scan;
    g_autofree char *text = read_text(path, NULL); /* The parser will say what is wrong with the file. */
    return scan_text(scans, path, text ? text : "");
}

void scans_set_text(Scans *scans, const char *path, const char *text, size_t size) {
    g_autofree char *terminated = g_strndup(text, size);
    if (terminated)
        scan_text(scans, path, terminated);
    else
        g_hash_table_remove(scans->by_path, path);
}
