/* Paths and small text files. */
#include "analyzer/project/files.h"

#include "reports/report.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

bool fail(GError **error, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_propagate_error(error, g_error_new_valist(G_FILE_ERROR, G_FILE_ERROR_FAILED, format, arguments));
    va_end(arguments);
    return false;
}

char *path_resolve(const char *path, const char *base) {
    g_autofree char *joined =
        base && !g_path_is_absolute(path) ? g_build_filename(base, path, NULL) : g_strdup(path);
    char *real = realpath(joined, NULL);
    return real ? real : g_canonicalize_filename(joined, NULL);
}

char *path_resolve_folder(const char *path, const char *base) {
    g_autofree char *folder = g_path_get_dirname(path);
    g_autofree char *real = path_resolve(folder, base);
    return g_canonicalize_filename(path_name(path), real);
}

const char *path_inside(const char *path, const char *folder) {
    const char *relative = path_below(folder, path);
    if (relative != path)
        return relative;
    return strcmp(path, folder) == 0 ? "" : NULL;
}

const char *path_name(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

bool path_is_file(const char *path) {
    return g_file_test(path, G_FILE_TEST_IS_REGULAR);
}

bool path_is_folder(const char *path) {
    return g_file_test(path, G_FILE_TEST_IS_DIR);
}

bool path_is_other_language(const char *path) {
    static const char *const endings[] = {".cc", ".cpp", ".cxx", ".c++", ".C", ".hpp",
                                          ".hh", ".hxx", ".m",   ".mm",  ".s", ".S"};
    for (size_t i = 0; i < G_N_ELEMENTS(endings); i++)
        if (g_str_has_suffix(path, endings[i]))
            return true;
    return false;
}

bool folder_has(const char *folder, const char *name) {
    g_autofree char *path = g_build_filename(folder, name, NULL);
    return g_file_test(path, G_FILE_TEST_EXISTS);
}

char *folder_find_upward(const char *folder, const char *const *names) {
    for (const char *const *name = names; *name; name++)
        if (folder_has(folder, *name))
            return g_strdup(folder);
    g_autofree char *parent = g_path_get_dirname(folder);
    return g_str_equal(parent, folder) ? NULL : folder_find_upward(parent, names);
}

unsigned path_shared_depth(const char *a, const char *b) {
    unsigned depth = 0;
    for (; *a && *a == *b; a++, b++)
        depth += *a == '/';
    return depth;
}

int compare_strings(const void *a, const void *b) {
    return strcmp(*(const char *const *)a, *(const char *const *)b);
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

unsigned line_at(const char *text, size_t offset) {
    unsigned line = 1;
    for (size_t i = 0; i < offset && text[i]; i++)
        line += text[i] == '\n';
    return line;
}

const char **string_list(const GPtrArray *strings) {
    const char **list = g_new0(const char *, strings->len + 1);
    for (unsigned i = 0; i < strings->len; i++)
        list[i] = strings->pdata[i];
    return list;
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
