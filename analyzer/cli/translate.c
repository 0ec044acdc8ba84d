/* One file, from the command line to its module. */
#include "analyzer/cli/translate.h"

#include "analyzer/project/paths.h"

Project *open_project(const char *const *flags) {
    g_autoptr(GError) error = NULL;
    Project *project = project_open(&(ProjectOptions){.flags = flags}, &error);
    if (!project)
        complain("%s", error->message);
    return project;
}

Unit *find_unit(Project *project, const char *file) {
    g_autofree char *path = path_resolve_folder(file, NULL);
    g_autoptr(Unit) unit = project_first_unit(project, path);
    if (!unit->error)
        return g_steal_pointer(&unit);
    complain("%s: %s", file, unit->error->message);
    return NULL;
}

void print_frontend_errors(const FrontendResult *result) {
    for (uint32_t i = 0; i < result->errors.count; i++) {
        const FrontendError *error = &result->errors.items[i];
        g_autofree char *path = display_path(error->path);
        if (error->line)
            tell("%s:%u:%u: error: %s", path, error->line, error->column, error->message);
        else
            tell("%s: error: %s", path, error->message);
    }
}

FrontendResult *translate_file(const char *file, const char *const *flags, FrontendMode mode) {
    g_autoptr(Project) project = open_project(flags);
    g_autoptr(Unit) unit = project ? find_unit(project, file) : NULL;
    if (!unit)
        return NULL;
    Frontend *frontend = frontend_new();
    FrontendResult *result = unit_translate(unit, frontend, mode, NULL);
    frontend_free(frontend);
    print_frontend_errors(result);
    return result;
}
