/* Fingerprints are stored by code hosts and in baselines: a change here needs a new version of both. */
#include "reports/fingerprint.h"

#include "reports/escape.h"
#include "reports/excerpt.h"
#include "reports/tokens.h"

#include <string.h>

enum { FINGERPRINT_DIGITS = 32, CONTEXT_DIGITS = 8, CONTEXT_REACH = 8 };

static void append_code(GString *out, Text code) {
    bool follows_word = false;
    for (Token token; token_take(&code, &token);) {
        if (!token_is_code(token) || text_equals(token.text, "{") || text_equals(token.text, "}"))
            continue;
        if (follows_word && token.kind == TOKEN_WORD)
            g_string_append_c(out, ' ');
        escape_append(out, token.text);
        follows_word = token.kind == TOKEN_WORD;
    }
}

static void append_line(GString *out, Sources *sources, Place place) {
    append_code(out, excerpt_text(excerpt_of(sources, place)));
}

static void append_quoted_names(GString *out, const char *message) {
    for (const char *quote = strchr(message, '\''); quote; quote = strchr(quote + 1, '\'')) {
        if (quote > message && g_ascii_isalpha(quote[-1]))
            continue; /* An apostrophe. */
        const char *end = strchr(quote + 1, '\'');
        if (!end)
            return;
        g_string_append(out, " '");
        append_code(out, (Text){quote + 1, (size_t)(end - quote - 1)});
        g_string_append_c(out, '\'');
        quote = end;
    }
}

char *fingerprint_code(Sources *sources, const Finding *finding) {
    GString *code = g_string_new(NULL);
    append_line(code, sources, finding->place);
    append_quoted_names(code, finding->message);
    return g_string_free(code, false);
}

static char *short_hash(const char *text, size_t digits) {
    g_autofree char *hash = g_compute_checksum_for_string(G_CHECKSUM_SHA256, text, -1);
    return g_strndup(hash, digits);
}

static void append_neighbour(GString *out, Sources *sources, Place place, int direction) {
    size_t length = out->len;
    for (int distance = 1; distance <= CONTEXT_REACH && out->len == length; distance++) {
        uint32_t line = place.line + (uint32_t)(direction * distance);
        append_line(out, sources, (Place){place.path, line, 1, line + 1, 1});
    }
    g_string_append_c(out, '\n');
}

char *fingerprint_context(Sources *sources, const Finding *finding) {
    g_autoptr(GString) lines = g_string_new(NULL);
    append_neighbour(lines, sources, finding->place, -1);
    append_neighbour(lines, sources, finding->place, 1);
    return short_hash(lines->str, CONTEXT_DIGITS);
}

GHashTable *fingerprint_counts_new(void) {
    return g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
}

char *fingerprint_next(GHashTable *counts, const char *identity) {
    char *hash = short_hash(identity, FINGERPRINT_DIGITS);
    unsigned count = GPOINTER_TO_UINT(g_hash_table_lookup(counts, hash)) + 1;
    char *fingerprint = g_strdup_printf("%s:%u", hash, count);
    g_hash_table_insert(counts, hash, GUINT_TO_POINTER(count));
    return fingerprint;
}

void fingerprint_findings(Report *report) {
    g_autoptr(GHashTable) counts = fingerprint_counts_new();
    for (unsigned i = 0; i < report->findings->len; i++) {
        Finding *finding = report->findings->pdata[i];
        g_autofree char *code = fingerprint_code(report->sources, finding);
        g_autofree char *identity = g_strjoin("\n", report_relative_path(report, finding->place.path),
                                              finding->rule->id, finding->function, code, NULL);
        g_free(finding->fingerprint);
        finding->fingerprint = fingerprint_next(counts, identity);
    }
}
