/* The Unit record. */
#include "analyzer/project/unit.h"

#include "analyzer/schedule/translation.h"

Unit *unit_new(const char *path) {
    Unit *unit = g_new0(Unit, 1);
    unit->path = g_strdup(path);
    unit->directory = g_path_get_dirname(path);
    unit->flags = g_ptr_array_new_with_free_func(g_free);
    unit->guesses = g_ptr_array_new_with_free_func(g_free);
    return unit;
}

void unit_free(Unit *unit) {
    g_free(unit->path);
    g_free(unit->directory);
    g_ptr_array_unref(unit->flags);
    g_ptr_array_unref(unit->guesses);
    g_free(unit->lacking_toolchain);
    g_clear_error(&unit->error);
    g_free(unit);
}

void unit_add_flag(Unit *unit, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_ptr_array_add(unit->flags, g_strdup_vprintf(format, arguments));
    va_end(arguments);
}

void unit_add_guess(Unit *unit, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_ptr_array_add(unit->guesses, g_strdup_vprintf(format, arguments));
    va_end(arguments);
}

FrontendResult *unit_translate(const Unit *unit, Frontend *frontend, FrontendMode mode,
                               const GArray *buffers) {
    FrontendRequest request = {
        .path = unit->path,
        .directory = unit->directory,
        .flags = (const char *const *)unit->flags->pdata,
        .flag_count = unit->flags->len,
        .buffers = buffers ? (const FrontendBuffer *)buffers->data : NULL,
        .buffer_count = buffers ? buffers->len : 0,
        .mode = mode,
    };
    unsigned used_retries = 0;
    return translate_with_retries(frontend, &request, unit->retries, &used_retries);
}
