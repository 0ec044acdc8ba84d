/* Commands, response files and wrapped flags, as plain words. */
#include "analyzer/project/words.h"

#include "analyzer/project/files.h"
#include "analyzer/project/paths.h"

#include <string.h>

/* Response files may name each other, so their number is limited, which also ends a cycle. */
enum { MAX_RESPONSE_FILES = 64 };

void words_append(GPtrArray *words, const char *const *more) {
    for (; *more; more++)
        g_ptr_array_add(words, g_strdup(*more));
}

const char **string_list(const GPtrArray *strings) {
    const char **list = g_new0(const char *, strings->len + 1);
    for (unsigned i = 0; i < strings->len; i++)
        list[i] = strings->pdata[i];
    return list;
}

char **words_split(const char *command, GError **error) {
    char **words = NULL;
    if (command[strspn(command, " \t\r\n")] == '\0')
        return g_new0(char *, 1);
    g_autofree char *lines = g_strdelimit(g_strdup(command), "\r", '\n');
    return g_shell_parse_argv(lines, NULL, &words, error) ? words : NULL;
}

typedef struct {
    GPtrArray *words;
    const char *directory;
    unsigned response_files;
} Expansion;

static bool expand(Expansion *expansion, const char *const *arguments, GError **error);

static bool expand_response_file(Expansion *expansion, const char *name, GError **error) {
    g_autofree char *path = path_resolve(name, expansion->directory);
    if (++expansion->response_files > MAX_RESPONSE_FILES)
        return fail(error, "%s: more than %d response files; does one name itself?", path,
                    MAX_RESPONSE_FILES);
    g_autofree char *text = read_text(path, error);
    g_auto(GStrv) words = text ? words_split(text, error) : NULL;
    if (!words) {
        g_prefix_error(error, "response file @%s: ", name);
        return false;
    }
    return expand(expansion, (const char *const *)words, error);
}

static bool expand(Expansion *expansion, const char *const *arguments, GError **error) {
    for (; *arguments; arguments++) {
        const char *argument = *arguments;
        if (argument[0] == '@') {
            if (!expand_response_file(expansion, argument + 1, error))
                return false;
        } else if (g_str_has_prefix(argument, "-Wp,")) {
            g_auto(GStrv) words = g_strsplit(argument + strlen("-Wp,"), ",", -1);
            words_append(expansion->words, (const char *const *)words);
        } else if (strcmp(argument, "-Xclang") != 0 && strcmp(argument, "-Xpreprocessor") != 0) {
            g_ptr_array_add(expansion->words, g_strdup(argument));
        }
    }
    return true;
}

bool words_expand(GPtrArray *words, const char *const *arguments, const char *directory, GError **error) {
    return expand(&(Expansion){.words = words, .directory = directory}, arguments, error);
}
