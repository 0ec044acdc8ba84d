/* The filter gives each flag one spelling, with its value in the same word. */
#include "analyzer/frontend/flag_kinds.h"

#include <glib.h>
#include <string.h>

const char *flag_include_folder(const char *flag) {
    static const char *const names[] = {"-I", "-iquote", "-isystem", "-idirafter"};
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++)
        if (g_str_has_prefix(flag, names[i]))
            return flag + strlen(names[i]);
    return NULL;
}

bool flag_is_for_preprocessor(const char *flag) {
    return flag_include_folder(flag) || g_str_has_prefix(flag, "-D") || g_str_has_prefix(flag, "-U") ||
           g_str_has_prefix(flag, "--include=") || g_str_has_prefix(flag, "--imacros=");
}
