/* Each cause has a row of advice. A missing header gets better where the project shows what makes it. */
#include "analyzer/project/advice.h"

#include "analyzer/project/files.h"
#include "analyzer/project/paths.h"
#include "analyzer/project/system_headers.h"

#include <string.h>

#define RUN_CONFIGURE "run configure first (or CMake or Meson)."

static const struct {
    const char *title, *advice;
} causes[FAILURE_CAUSE_COUNT] = {
    [FAILURE_UNREADABLE] =
        {"cannot read the source",
         "Check the path. If a compilation database names it, let the build write the database again."},
    [FAILURE_ENCODING] = {"not C source text in UTF-8",
                          "Save the file as UTF-8, or leave it out with --exclude."},
    [FAILURE_BAD_FLAGS] = {"the compiler flags cannot be used",
                           "Mend the flags, or build the project so that the files that they name exist."},
    [FAILURE_MISSING_HEADER] =
        {"cannot find the header",
         "Install the package that has it, build the project if it is generated, or give its folder "
         "after '--', as in '-- -I FOLDER' or '-- $(pkg-config --cflags NAME)'."},
    [FAILURE_COMPILE_ERROR] = {"the code does not compile",
                               "If it does in your build, give the build's flags with -p BUILD_FOLDER or "
                               "after '--'."},
    [FAILURE_LIMIT] = {"the code is past a limit", "Split it up, or leave it out with --exclude."},
    [FAILURE_UNSUPPORTED] = {"the code uses C that ssalint cannot follow",
                             "Rewrite the construct, or leave the file out with --exclude."},
    [FAILURE_CRASH] =
        {"the analysis crashed or was killed",
         "Run again; if it repeats, please report it with the file, and leave the file out with --exclude."},
    [FAILURE_BAD_MODULE] = {"not a module of this version of ssalint",
                            "Write it again with 'ssalint compile'."},
};

char *failure_title(const Failure *failure) {
    const char *title = causes[failure->cause].title;
    return failure->header ? g_strdup_printf("%s '%s'", title, failure->header) : g_strdup(title);
}

static bool autoconf_makes(Tree *tree, const char *name) {
    const GPtrArray *scripts = tree_find(tree, "configure.ac");
    g_autofree char *script = scripts ? read_text(scripts->pdata[0], NULL) : NULL;
    g_autofree char *escaped = g_regex_escape_string(name, -1);
    g_autofree char *call = g_strconcat("_CONFIG_HEADERS?\\([^)]*\\b", escaped, NULL);
    return script && g_regex_match_simple(call, script, G_REGEX_RAW, 0);
}

/* Returns the name of a file from which a configure step would make the header, or NULL. */
static const char *find_template(Tree *tree, const char *header) {
    static const char *const endings[] = {".h.in",    ".h.cmake", ".h.cmake.in", ".h.cmakein",
                                          ".h.meson", ".hin",     ".in.h",       "_h.in"};
    const char *name = path_name(header);
    const char *dot = strrchr(name, '.');
    for (size_t i = 0; dot && i < G_N_ELEMENTS(endings); i++) {
        g_autofree char *template = g_strdup_printf("%.*s%s", (int)(dot - name), name, endings[i]);
        const GPtrArray *found = tree_find(tree, template);
        if (found)
            return path_name(found->pdata[0]);
    }
    return strstr(name, "conf") && autoconf_makes(tree, name) ? "configure.ac" : NULL;
}

/* Returns the template that explains the failure, or NULL. */
static const char *find_explaining_template(Project *project, const char *source, const Failure *failure) {
    if (failure->header)
        return find_template(project_tree(project, source), failure->header);
    if (failure->cause != FAILURE_COMPILE_ERROR || project->database)
        return NULL;
    Tree *tree = project_tree(project, source);
    return tree_find(tree, "config.h") ? NULL : find_template(tree, "config.h");
}

static char *header_advice(const Project *project, const Unit *unit, const char *header) {
    if (unit->lacking_toolchain && is_system_header(header))
        return g_strdup_printf(
            "The C library of %s was not found: put that compiler on PATH, or give '-- --sysroot=FOLDER'.",
            unit->lacking_toolchain);
    if (g_str_equal(header, "omp.h"))
        return g_strdup("Install Clang's OpenMP headers: libomp-N-dev, where N is Clang's version in "
                        "'ssalint --version'.");
    if (project->database && database_covers(project->database, unit->path))
        return g_strdup("Build the project if it is a generated header, or install the package that has it.");
    return g_strdup(causes[FAILURE_MISSING_HEADER].advice);
}

char *failure_advice(Project *project, const Unit *unit, const Failure *failure) {
    const char *template = find_explaining_template(project, unit->path, failure);
    if (template && failure->header)
        return g_strdup_printf("The build makes it from %s: " RUN_CONFIGURE, template);
    if (template)
        return g_strdup_printf("There is a %s but no config.h: " RUN_CONFIGURE, template);
    return failure->header ? header_advice(project, unit, failure->header)
                           : g_strdup(causes[failure->cause].advice);
}

bool failure_awaits_configure(Project *project, const Unit *unit, const Failure *failure) {
    return find_explaining_template(project, unit->path, failure);
}
