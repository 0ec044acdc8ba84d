/* Matches paths against patterns, one component at a time. */
#include "analyzer/project/patterns.h"

#include "analyzer/project/paths.h"

#include <fnmatch.h>
#include <string.h>

typedef struct {
    char *base; /* Apart from the components, because a folder's name may hold wildcards. */
    char **components;
} Pattern;

struct Patterns {
    GArray *items;
};

static void pattern_clear(void *data) {
    Pattern *pattern = data;
    g_free(pattern->base);
    g_strfreev(pattern->components);
}

Patterns *patterns_new(void) {
    Patterns *patterns = g_new(Patterns, 1);
    patterns->items = g_array_new(false, false, sizeof(Pattern));
    g_array_set_clear_func(patterns->items, pattern_clear);
    return patterns;
}

void patterns_free(Patterns *patterns) {
    g_array_unref(patterns->items);
    g_free(patterns);
}

void patterns_add(Patterns *patterns, const char *pattern, const char *base) {
    if (!*pattern)
        return;
    const char *slash = strchr(pattern, '/');
    bool is_anchored = (slash && slash[1]) || strcmp(pattern, ".") == 0 || strcmp(pattern, "./") == 0;
    /* "/vendor" is anchored at the base, as in .gitignore, unless it spells out a place on this machine. */
    bool is_absolute = pattern[0] == '/' && (path_inside(pattern, base) || !folder_has(base, pattern)) &&
                       strchr(pattern + 1, '/');
    g_autofree char *relative = g_strconcat(is_anchored ? "./" : "**/", pattern, NULL);
    g_autofree char *whole = g_canonicalize_filename(is_absolute ? pattern : relative, base);
    const char *start = path_inside(whole, base) ? base : "/";
    Pattern item = {g_strdup(start), g_strsplit(path_inside(whole, start), "/", -1)};
    g_array_append_val(patterns->items, item);
}

/* Whether the pattern matches a prefix of the path. Only the latest `**` ever needs to take more. */
static bool components_match(char *const *pattern, char *const *path) {
    char *const *after_stars = NULL;
    char *const *resume = NULL;
    while (*pattern) {
        if (strcmp(*pattern, "**") == 0) {
            after_stars = ++pattern;
            resume = path;
        } else if (*path && (strcmp(*pattern, *path) == 0 || fnmatch(*pattern, *path, 0) == 0)) {
            pattern++;
            path++;
        } else if (after_stars && *resume) {
            pattern = after_stars;
            path = ++resume;
        } else {
            return false;
        }
    }
    return true;
}

bool patterns_match(const Patterns *patterns, const char *path) {
    for (unsigned i = 0; i < patterns->items->len; i++) {
        const Pattern *pattern = &g_array_index(patterns->items, Pattern, i);
        const char *relative = path_inside(path, pattern->base);
        g_auto(GStrv) components = relative ? g_strsplit(relative, "/", -1) : NULL;
        if (components && components_match(pattern->components, components))
            return true;
    }
    return false;
}
