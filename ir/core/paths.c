/* Nothing here asks the file system. */
#include "ir/core/paths.h"

#include <glib.h>
#include <string.h>

static size_t length_without_slash(const char *root) {
    size_t length = strlen(root);
    return length > 0 && root[length - 1] == '/' ? length - 1 : length;
}

const char *path_within(const char *root, const char *path) {
    size_t length = length_without_slash(root);
    if (strncmp(root, path, length) != 0 || path[length] != '/' || path[length + 1] == '/')
        return path;
    return path + length + 1;
}

const char *path_restored(const char *root, const char *stored) {
    if (stored[0] == '/')
        return g_ref_string_new_intern(stored);
    g_autofree char *path = g_strdup_printf("%.*s/%s", (int)length_without_slash(root), root, stored);
    return g_ref_string_new_intern(path);
}

unsigned path_shared_depth(const char *a, const char *b) {
    unsigned depth = 0;
    for (; *a && *a == *b; a++, b++)
        depth += *a == '/';
    return depth;
}
