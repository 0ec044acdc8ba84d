/* Reading and writing. */
#include "analyzer/project/files.h"

#include "analyzer/project/paths.h"

#include <errno.h>
#include <string.h>
#include <unistd.h>

bool fail(GError **error, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_propagate_error(error, g_error_new_valist(G_FILE_ERROR, G_FILE_ERROR_FAILED, format, arguments));
    va_end(arguments);
    return false;
}

char *read_text(const char *path, GError **error) {
    if (g_file_test(path, G_FILE_TEST_EXISTS) && !path_is_file(path)) {
        fail(error, "%s: not a regular file", path);
        return NULL;
    }
    g_autofree char *text = NULL;
    size_t size = 0;
    if (!g_file_get_contents(path, &text, &size, error))
        return NULL;
    if (strlen(text) != size) {
        fail(error, "%s: the file is UTF-16 or binary; save it as UTF-8", path);
        return NULL;
    }
    return g_str_has_prefix(text, "\xEF\xBB\xBF") ? g_strdup(text + 3) : g_steal_pointer(&text);
}

bool write_all(int descriptor, const char *bytes, size_t size) {
    while (size > 0) {
        ssize_t written = write(descriptor, bytes, size);
        if (written < 0 && errno == EAGAIN) {
            g_poll(&(GPollFD){.fd = descriptor, .events = G_IO_OUT}, 1, -1);
        } else if (written < 0 && errno != EINTR) {
            return false;
        } else if (written > 0) {
            bytes += written;
            size -= (size_t)written;
        }
    }
    return true;
}
