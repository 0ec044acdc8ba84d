/* A file's kind, size, encoding and depth. */
#include "analyzer/frontend/screen.h"

#include "analyzer/frontend/ast/source.h"
#include "analyzer/frontend/excess.h"
#include "analyzer/frontend/input_limits.h"

#include <errno.h>
#include <string.h>
#include <sys/stat.h>

static GBytes *refuse(FrontendResult *result, const char *path, FrontendCause cause, const char *message) {
    VECTOR_PUSH(
        result->arena, result->errors,
        (FrontendError){.cause = cause, .message = arena_string(result->arena, message), .path = path});
    return NULL;
}

static GBytes *read_source(const FrontendRequest *request, const char *path, FrontendResult *result) {
    for (uint32_t i = 0; i < request->buffer_count; i++)
        if (strcmp(request->buffers[i].path, path) == 0)
            return g_bytes_new_static(request->buffers[i].text, request->buffers[i].size);
    struct stat status;
    if (stat(path, &status) != 0)
        return refuse(result, path, FRONTEND_UNREADABLE, g_strerror(errno));
    if (!S_ISREG(status.st_mode))
        return refuse(result, path, FRONTEND_UNREADABLE, "this is not a regular file");
    if (status.st_size > (off_t)LIMIT_FILE_MEBIBYTES << 20)
        return refuse(
            result, path, FRONTEND_LIMIT,
            arena_printf(result->arena, "the file is larger than the limit of %d MiB", LIMIT_FILE_MEBIBYTES));
    char *text = NULL;
    size_t size = 0;
    if (!g_file_get_contents(path, &text, &size, NULL))
        return refuse(result, path, FRONTEND_UNREADABLE, g_strerror(errno));
    return g_bytes_new_take(text, size);
}

/* In UTF-16 and UTF-32, the ASCII that C is made of comes with zero bytes at fixed positions. */
static const char *foreign_encoding(const char *text, size_t size) {
    enum { SAMPLE_BYTES = 4096 };
    size_t zeros[4] = {0};
    size_t sample = MIN(size, SAMPLE_BYTES);
    size_t quarter = sample / 4;
    for (size_t i = 0; i < sample; i++)
        zeros[i % 4] += text[i] == 0;
    bool has_mark = size >= 2 && (memcmp(text, "\xff\xfe", 2) == 0 || memcmp(text, "\xfe\xff", 2) == 0);
    size_t even = zeros[0] + zeros[2];
    size_t odd = zeros[1] + zeros[3];
    if (quarter > 0 && MIN(zeros[1], zeros[2]) >= quarter - 1 && MIN(zeros[0], zeros[3]) <= 1 &&
        even + odd > 2 * quarter)
        return "the file is encoded in UTF-32; save it as UTF-8";
    if (has_mark || (MAX(even, odd) > quarter && MIN(even, odd) * 8 < MAX(even, odd)))
        return "the file is encoded in UTF-16; save it as UTF-8";
    return (even + odd) * 512 > sample + 512 ? "the file holds binary data, not C source" : NULL;
}

static bool is_within_limits(Text text, const char *path, FrontendResult *result) {
    Excess excess = find_excess(text, result->arena);
    if (!excess.message)
        return true;
    uint32_t offset = (uint32_t)(excess.at - text.begin);
    IrSpan span = ast_place_span((AstPlace){&(AstFile){.text = text}, offset, offset}, result->arena);
    VECTOR_PUSH(result->arena, result->errors,
                (FrontendError){FRONTEND_LIMIT, excess.message, path, span.line, .column = span.column});
    return false;
}

GBytes *screen_source(const FrontendRequest *request, const char *path, FrontendResult *result) {
    g_autoptr(GBytes) source = read_source(request, path, result);
    if (!source)
        return NULL;
    size_t size = 0;
    const char *text = g_bytes_get_data(source, &size);
    const char *encoding = foreign_encoding(text, size);
    if (encoding)
        return refuse(result, path, FRONTEND_ENCODING, encoding);
    return size == 0 || is_within_limits((Text){text, text + size}, path, result) ? g_steal_pointer(&source)
                                                                                  : NULL;
}
