/* The Unit record. */
#include "analyzer/project/unit.h"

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
    g_autoptr(GPtrArray) flags = g_ptr_array_new();
    g_ptr_array_extend(flags, unit->flags, NULL, NULL);
    for (const char *const *flag = unit->retry_flags; flag && *flag; flag++)
        g_ptr_array_add(flags, (char *)*flag);
    FrontendRequest request = {
        .path = unit->path,
        .directory = unit->directory,
        .flags = (const char *const *)flags->pdata,
        .flag_count = unit->flags->len,
        .buffers = buffers ? (const FrontendBuffer *)buffers->data : NULL,
        .buffer_count = buffers ? buffers->len : 0,
        .mode = mode,
    };
    FrontendResult *first = frontend_translate(frontend, &request);
    if (first->errors.count == 0 || !unit->retry_flags)
        return first;
    request.flag_count = flags->len;
    FrontendResult *second = frontend_translate(frontend, &request);
    bool is_better = second->errors.count < first->errors.count;
    frontend_result_free(is_better ? first : second);
    return is_better ? second : first;
}
