/* Follows a file's #include directives through the project, and picks a folder for each that has none. */
#include "analyzer/project/includes.h"

#include "analyzer/frontend/flag_kinds.h"
#include "analyzer/project/flags.h"
#include "analyzer/project/paths.h"
#include "analyzer/project/system_headers.h"
#include "ir/core/paths.h"

#include <string.h>

typedef struct {
    const char *path;
    bool is_for_quotes;
} Folder;

/* The search for one unit. */
typedef struct {
    Scans *scans;
    GStringChunk *strings;
    Tree *tree;
    Unit *unit;
    GArray *folders;
    GHashTable *seen;
    GQueue pending;
    bool has_own_folders, tests_config, has_config;
} Search;

static const char *const foreign_folders[] = {
    "test",  "tests",   "testing", "mock",    "mocks",   "fake",    "fakes",   "stubs", "fuzz",
    "win",   "win32",   "win64",   "windows", "msvc",    "mingw",   "vcbuild", "wince", "dos",
    "msdos", "os2",     "os400",   "vms",     "amiga",   "plan9",   "darwin",  "macos", "osx",
    "ios",   "android", "freebsd", "netbsd",  "openbsd", "solaris", "aix",     "zos",   NULL,
};

static const char *const side_folders[] = {"contrib", "demo",     "demos",  "doc",     "docs",
                                           "example", "examples", "sample", "samples", NULL};

/* Whether the way from the unit to `path` leads down through a folder with one of the names. */
static bool lies_behind(const Search *search, const char *path, const char *const *names) {
    g_auto(GStrv) components = g_strsplit(path, "/", -1);
    for (char **name = components + path_shared_depth(path, search->unit->path); *name; name++) {
        g_autofree char *lower = g_ascii_strdown(*name, -1);
        if (g_strv_contains(names, lower))
            return true;
    }
    return false;
}

/* Nearer is what shares more folders with the including file, then with the unit, then what is no side line
 * of the project, and then what is less deep. */
static bool is_nearer(const Search *search, const char *a, const char *b, const char *includer) {
    const char *anchors[] = {includer, search->unit->path};
    for (size_t i = 0; i < G_N_ELEMENTS(anchors); i++)
        if (path_shared_depth(a, anchors[i]) != path_shared_depth(b, anchors[i]))
            return path_shared_depth(a, anchors[i]) > path_shared_depth(b, anchors[i]);
    if (lies_behind(search, a, side_folders) != lies_behind(search, b, side_folders))
        return lies_behind(search, b, side_folders);
    if (path_shared_depth(a, a) != path_shared_depth(b, b))
        return path_shared_depth(a, a) < path_shared_depth(b, b);
    return strcmp(a, b) < 0;
}

/* Returns the folder from which `spelling` leads to the nearest fitting header of the project, or NULL. An
 * adapter named after the library's header that it includes does not mean itself. */
static char *choose_folder(const Search *search, const char *spelling, const char *includer) {
    const GPtrArray *namesakes = tree_find(search->tree, path_name(spelling));
    g_autofree char *ending = g_strconcat("/", spelling, NULL);
    const char *best = NULL;
    for (unsigned i = 0; namesakes && i < namesakes->len; i++) {
        const char *header = namesakes->pdata[i];
        if (!g_str_has_suffix(header, ending) || g_str_equal(header, includer) ||
            (best && !is_nearer(search, header, best, includer)))
            continue;
        g_autofree char *folder = g_strndup(header, strlen(header) - strlen(ending) + 1);
        if (!lies_behind(search, folder, foreign_folders))
            best = header;
    }
    return best ? g_strndup(best, strlen(best) - strlen(ending)) : NULL;
}

static const char *search_folders(const Search *search, const Directive *directive) {
    for (unsigned i = 0; i < search->folders->len; i++) {
        const Folder *folder = &g_array_index(search->folders, Folder, i);
        if (folder->is_for_quotes && directive->is_angled)
            continue;
        const char *path = scans_find_file(search->scans, folder->path, directive->spelling);
        if (path)
            return path;
    }
    return NULL;
}

static void add_folder(Search *search, const char *path, bool is_angled) {
    bool goes_last = search->has_own_folders || (is_angled && folder_hides_system_header(path));
    const char *usual = is_angled ? "-I" : "-iquote";
    const char *flag = goes_last ? "-idirafter" : usual;
    Folder folder = {g_string_chunk_insert_const(search->strings, path), !goes_last && !is_angled};
    g_array_append_val(search->folders, folder);
    unit_add_flag(search->unit, "%s%s", flag, path);
    unit_add_guess(search->unit, "%s %s", flag, path);
}

static const char *resolve(Search *search, const Directive *directive, const char *includer) {
    if (directive->neighbour || directive->is_system)
        return directive->neighbour;
    const char *path = search_folders(search, directive);
    g_autofree char *folder = path ? NULL : choose_folder(search, directive->spelling, includer);
    if (!folder)
        return path;
    add_folder(search, folder, directive->is_angled);
    return scans_find_file(search->scans, folder, directive->spelling);
}

static void follow(Search *search, const char *path) {
    const Scan *scan = scans_get(search->scans, path);
    search->tests_config |= scan->tests_config;
    for (unsigned i = 0; i < scan->directives->len; i++) {
        const Directive *directive = &g_array_index(scan->directives, Directive, i);
        const char *header = resolve(search, directive, path);
        search->has_config |= header && directive->is_config;
        if (header && g_hash_table_add(search->seen, (char *)header))
            g_queue_push_tail(&search->pending, (char *)header);
    }
}

/* A folder outside the project is one more place for installed headers, over which the project's own win. */
static void add_environment_folders(GStringChunk *strings, const Tree *tree, const char *variable,
                                    GArray *folders) {
    g_auto(GStrv) names = g_strsplit(g_getenv(variable) ? g_getenv(variable) : "", ":", -1);
    for (char **name = names; *name; name++) {
        g_autofree char *path = path_resolve(*name, NULL);
        if (!**name || !path_inside(path, tree_folder(tree)))
            continue;
        Folder folder = {.path = g_string_chunk_insert_const(strings, path)};
        g_array_append_val(folders, folder);
    }
}

void includes_guess(Scans *scans, Tree *tree, Unit *unit) {
    g_autoptr(GStringChunk) strings = g_string_chunk_new(0);
    g_autoptr(GArray) folders = g_array_new(false, false, sizeof(Folder));
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    for (unsigned i = 0; i < unit->flags->len; i++) {
        const char *flag = unit->flags->pdata[i];
        Folder folder = {flag_include_folder(flag), g_str_has_prefix(flag, "-iquote")};
        if (folder.path)
            g_array_append_val(folders, folder);
    }
    add_environment_folders(strings, tree, "CPATH", folders);
    add_environment_folders(strings, tree, "C_INCLUDE_PATH", folders);
    Search search = {.scans = scans,
                     .strings = strings,
                     .tree = tree,
                     .unit = unit,
                     .folders = folders,
                     .seen = seen,
                     .has_own_folders = folders->len > 0};
    for (const char *path = unit->path; path; path = g_queue_pop_head(&search.pending))
        follow(&search, path);
    bool is_decided = flags_have_prefix(unit->flags, "-DHAVE_CONFIG_H") ||
                      flags_have_prefix(unit->flags, "-UHAVE_CONFIG_H");
    if (search.tests_config && !is_decided && search.has_config) {
        unit_add_flag(unit, "-DHAVE_CONFIG_H");
        unit_add_guess(unit, "-DHAVE_CONFIG_H");
        unit->retries |= RETRY_WITHOUT_CONFIG;
    }
}
