/* Whatever an editor sends, the server answers in whole JSON messages. The input is tried as a raw stream in
 * two pieces, and as one message a line, which gets mutations past the length header. */
#include "analyzer/lsp/framing.h"
#include "analyzer/lsp/session.h"
#include "tests/fuzz/fuzz.h"

static void check_and_free(Session *session) {
    for (GString *body; (body = framing_take(session->outbox)); g_string_free(body, true)) {
        cJSON *message = cJSON_Parse(body->str);
        g_assert_true(cJSON_IsObject(message));
        cJSON_Delete(message);
    }
    g_assert_true(session->outbox->len == 0);
    session_free(session);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    if (size == 0)
        return 0;
    const char *bytes = (const char *)data;
    Session *session = session_new();
    session_receive(session, bytes, size / 2);
    session_receive(session, bytes + size / 2, size - size / 2);
    check_and_free(session);

    g_autofree char *text = g_strndup(bytes, size);
    g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
    g_autoptr(GString) stream = g_string_new(NULL);
    for (char **line = lines; *line; line++)
        framing_append(stream, *line);
    session = session_new();
    session_receive(session, stream->str, stream->len);
    check_and_free(session);
    return 0;
}
