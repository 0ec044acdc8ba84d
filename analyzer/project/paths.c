/* Paths, and what lies at them. */
#include "analyzer/project/paths.h"

#include "reports/report.h"

#include <stdlib.h>
#include <string.h>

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
