/* Follows a file's #include directives through the project, and picks a folder for each that has none. */
#include "analyzer/project/includes.h"

#include "analyzer/project/files.h"
#include "analyzer/project/flags.h"
#include "analyzer/project/paths.h"
#include "analyzer/project/system_headers.h"

#include <string.h>

typedef struct {
    const char *spelling;
    bool is_angled, is_system;
    bool is_config;        /* It names the header that configure makes. */
    const char *neighbour; /* The file that a quoted spelling names beside the including one, or NULL. */
} Directive;

typedef struct {
    GArray *directives;
    bool tests_config; /* It mentions HAVE_CONFIG_H. */
} Scan;

struct Includes {
    GStringChunk *strings;
    GHashTable *scans; /* A path to its Scan. */
    GHashTable *files; /* A folder and a spelling, joined, to the file's plain path, or to NULL. */
};

typedef struct {
    const char *path;
    bool is_for_quotes;
} Folder;

/* The search for one unit. */
typedef struct {
    Includes *includes;
    Tree *tree;
    Unit *unit;
    GArray *folders;
    GHashTable *seen;
    GQueue pending;
    bool has_own_folders, tests_config, has_config;
} Search;

static void scan_free(void *data) {
    Scan *scan = data;
    g_array_unref(scan->directives);
    g_free(scan);
}

Includes *includes_new(void) {
    Includes *includes = g_new(Includes, 1);
    includes->strings = g_string_chunk_new(1 << 14);
    includes->scans = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, scan_free);
    includes->files = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    return includes;
}

void includes_free(Includes *includes) {
    g_hash_table_unref(includes->scans);
    g_hash_table_unref(includes->files);
    g_string_chunk_free(includes->strings);
    g_free(includes);
}

static const char *find_file(Includes *includes, const char *folder, const char *spelling) {
    g_autofree char *joined = g_strconcat(folder, "/", spelling, NULL);
    void *known = NULL;
    if (g_hash_table_lookup_extended(includes->files, joined, NULL, &known))
        return known;
    g_autofree char *plain = path_is_file(joined) ? path_resolve_folder(joined, NULL) : NULL;
    char *path = plain ? g_string_chunk_insert_const(includes->strings, plain) : NULL;
    g_hash_table_insert(includes->files, g_steal_pointer(&joined), path);
    return path;
}

/* `text` follows a "#". */
static void scan_directive(Includes *includes, Scan *scan, const char *folder, const char *text,
                           bool follows_config_test) {
    text += strspn(text, " \t");
    if (!g_str_has_prefix(text, "include"))
        return;
    text += strlen("include");
    text += strspn(text, " \t");
    if (*text != '<' && *text != '"')
        return;
    g_autofree char *spelling = g_strndup(text + 1, strcspn(text + 1, "\">\r\n"));
    Directive directive = {.spelling = g_string_chunk_insert_const(includes->strings, spelling),
                           .is_angled = *text == '<'};
    directive.is_system = directive.is_angled && is_system_header(spelling);
    directive.is_config =
        g_str_equal(path_name(spelling), "config.h") || (follows_config_test && strstr(spelling, "conf"));
    directive.neighbour = directive.is_angled ? NULL : find_file(includes, folder, spelling);
    g_array_append_val(scan->directives, directive);
}

static const Scan *scan_text(Includes *includes, const char *path, const char *text) {
    Scan *scan = g_new(Scan, 1);
    scan->directives = g_array_new(false, false, sizeof(Directive));
    const char *config_test = strstr(text, "HAVE_CONFIG_H");
    const char *after_config_test = config_test ? strchr(config_test, '#') : NULL;
    scan->tests_config = config_test;
    g_autofree char *folder = g_path_get_dirname(path);
    for (const char *hash = strchr(text, '#'); hash; hash = strchr(hash + 1, '#'))
        scan_directive(includes, scan, folder, hash + 1, hash == after_config_test);
    g_hash_table_insert(includes->scans, g_strdup(path), scan);
    return scan;
}

static const Scan *scan_file(Includes *includes, const char *path) {
    const Scan *scan = g_hash_table_lookup(includes->scans, path);
    if (scan)
        return scan;
    g_autofree char *text = read_text(path, NULL); /* The parser will say what is wrong with the file. */
    return scan_text(includes, path, text ? text : "");
}

void includes_set_text(Includes *includes, const char *path, const char *text, size_t size) {
    g_autofree char *terminated = g_strndup(text, size);
    if (terminated)
        scan_text(includes, path, terminated);
    else
        g_hash_table_remove(includes->scans, path);
}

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
        const char *path = find_file(search->includes, folder->path, directive->spelling);
        if (path)
            return path;
    }
    return NULL;
}

static void add_folder(Search *search, const char *path, bool is_angled) {
    bool goes_last = search->has_own_folders || (is_angled && folder_hides_system_header(path));
    const char *usual = is_angled ? "-I" : "-iquote";
    const char *flag = goes_last ? "-idirafter" : usual;
    Folder folder = {g_string_chunk_insert_const(search->includes->strings, path), !goes_last && !is_angled};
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
    return find_file(search->includes, folder, directive->spelling);
}

static void follow(Search *search, const char *path) {
    const Scan *scan = scan_file(search->includes, path);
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
static void add_environment_folders(Includes *includes, const Tree *tree, const char *variable,
                                    GArray *folders) {
    g_auto(GStrv) names = g_strsplit(g_getenv(variable) ? g_getenv(variable) : "", ":", -1);
    for (char **name = names; *name; name++) {
        g_autofree char *path = path_resolve(*name, NULL);
        if (!**name || !path_inside(path, tree_folder(tree)))
            continue;
        Folder folder = {.path = g_string_chunk_insert_const(includes->strings, path)};
        g_array_append_val(folders, folder);
    }
}

void includes_guess(Includes *includes, Tree *tree, Unit *unit) {
    g_autoptr(GArray) folders = g_array_new(false, false, sizeof(Folder));
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    for (unsigned i = 0; i < unit->flags->len; i++) {
        const char *flag = unit->flags->pdata[i];
        Folder folder = {flag_include_folder(flag), g_str_has_prefix(flag, "-iquote")};
        if (folder.path)
            g_array_append_val(folders, folder);
    }
    add_environment_folders(includes, tree, "CPATH", folders);
    add_environment_folders(includes, tree, "C_INCLUDE_PATH", folders);
    Search search = {includes, tree, unit, folders, seen, G_QUEUE_INIT, .has_own_folders = folders->len > 0};
    for (const char *path = unit->path; path; path = g_queue_pop_head(&search.pending))
        follow(&search, path);
    bool is_decided = flags_have_prefix(unit->flags, "-DHAVE_CONFIG_H") ||
                      flags_have_prefix(unit->flags, "-UHAVE_CONFIG_H");
    if (search.tests_config && !is_decided && search.has_config) {
        unit_add_flag(unit, "-DHAVE_CONFIG_H");
        unit_add_guess(unit, "-DHAVE_CONFIG_H");
    }
}
