/* Splits a stream into messages, and finds its way back in after a damaged one. */
#include "analyzer/lsp/framing.h"

#include <string.h>

enum { MAX_HEADER = 1 << 12, MAX_BODY = 1 << 28 };

static const char length_field[] = "content-length:";

/* Returns the offset of the first length field or, lacking one, of the tail in which one may yet start. */
static size_t find_length_field(const GString *stream) {
    size_t offset = 0;
    while (offset + strlen(length_field) <= stream->len &&
           g_ascii_strncasecmp(stream->str + offset, length_field, strlen(length_field)) != 0)
        offset++;
    return offset;
}

GString *framing_take(GString *stream) {
    for (;;) {
        g_string_erase(stream, 0, (gssize)find_length_field(stream));
        if (stream->len < strlen(length_field))
            return NULL;
        const char *end = g_strstr_len(stream->str, (gssize)MIN(stream->len, MAX_HEADER), "\r\n\r\n");
        if (!end && stream->len < MAX_HEADER)
            return NULL;
        char *after = NULL;
        size_t size = g_ascii_strtoull(stream->str + strlen(length_field), &after, 10);
        if (!end || size > MAX_BODY || !g_ascii_isdigit(after[-1]) || after > end) {
            g_string_erase(stream, 0, (gssize)strlen(length_field));
            continue;
        }
        size_t start = (size_t)(end - stream->str) + strlen("\r\n\r\n");
        if (stream->len - start < size)
            return NULL;
        GString *body = g_string_new_len(stream->str + start, (gssize)size);
        g_string_erase(stream, 0, (gssize)(start + size));
        return body;
    }
}

void framing_append(GString *stream, const char *body) {
    g_string_append_printf(stream, "Content-Length: %zu\r\n\r\n%s", strlen(body), body);
}

void framing_append_json(GString *stream, cJSON *message) {
    cJSON_AddStringToObject(message, "jsonrpc", "2.0");
    char *body = cJSON_PrintUnformatted(message);
    framing_append(stream, body);
    cJSON_free(body);
    cJSON_Delete(message);
}
