/* libclang tells which files it read, but not where it looked in vain. So each name that a file may include
 * is tried in every folder that may be searched, which finds all those places and a few more. */
#include "analyzer/frontend/inputs.h"

#include "analyzer/frontend/flag_kinds.h"

#include <string.h>

/* Files of one project include much the same headers, so what is found out about one is kept. */
typedef struct {
    const char *path;
    bool knows_kind, is_system, is_scanned;
    VECTOR(const char *) absent_paths;
} Header;

struct Survey {
    char *flags; /* With the working directory. All else holds for these only. */
    Arena *arena;
    VECTOR(const char *) folders;
    GHashTable *headers; /* By clang's spelling of the path. */
    GHashTable *misses;  /* From a path to its shortest part that does not exist, or to NULL. */
};

typedef struct {
    Survey *survey;
    const Parse *parse;
    FrontendResult *result;
    GHashTable *seen; /* The paths of the inputs, and the absent ones. */
} Listing;

Survey *survey_new(void) {
    Survey *survey = g_new0(Survey, 1);
    survey->arena = arena_new();
    survey->headers = g_hash_table_new(g_str_hash, g_str_equal);
    survey->misses = g_hash_table_new(g_str_hash, g_str_equal);
    return survey;
}

void survey_free(Survey *survey) {
    g_hash_table_unref(survey->headers);
    g_hash_table_unref(survey->misses);
    arena_free(survey->arena);
    g_free(survey->flags);
    g_free(survey);
}

static void add_folder(Survey *survey, const char *folder, const char *directory) {
    g_autofree char *path = g_canonicalize_filename(folder, directory);
    VECTOR_PUSH(survey->arena, survey->folders, arena_string(survey->arena, path));
}

static void add_flag_folders(Survey *survey, const Parse *parse) {
    for (uint32_t i = 0; i < parse->request->flag_count; i++) {
        const char *folder = flag_include_folder(parse->request->flags[i]);
        if (folder)
            add_folder(survey, folder, parse->directory);
    }
}

/* Debian's folder for x86_64-pc-linux-gnu is x86_64-linux-gnu. */
static void add_default_folders(Survey *survey, const Parse *parse) {
    const char *const variables[] = {g_getenv("CPATH"), g_getenv("C_INCLUDE_PATH")};
    for (size_t i = 0; i < G_N_ELEMENTS(variables); i++) {
        g_auto(GStrv) folders = g_strsplit(variables[i] ? variables[i] : "", ":", -1);
        for (char **folder = folders; *folder; folder++)
            add_folder(survey, *folder, parse->directory);
    }
    const char *triple = parse->dialect.target.triple;
    const char *system = strstr(triple, "-linux-");
    add_folder(survey, "/usr/local/include", NULL);
    add_folder(survey, "/usr/include", NULL);
    if (system)
        add_folder(survey, arena_printf(survey->arena, "%.*s%s", (int)strcspn(triple, "-"), triple, system),
                   "/usr/include");
}

static void adopt_flags(Survey *survey, const Parse *parse) {
    g_autofree char *flags = parse_flags_key(parse);
    if (g_strcmp0(survey->flags, flags) == 0)
        return;
    g_hash_table_remove_all(survey->headers);
    g_free(survey->flags);
    survey->flags = g_steal_pointer(&flags);
    survey->folders.count = 0;
    add_flag_folders(survey, parse);
    add_default_folders(survey, parse);
}

/* One missing folder stands for all the headers that could be in it. */
static const char *find_miss(Survey *survey, const char *path) {
    void *miss = NULL;
    if (g_hash_table_lookup_extended(survey->misses, path, NULL, &miss))
        return miss;
    const char *kept = arena_string(survey->arena, path);
    const char *found = NULL;
    if (!g_file_test(path, G_FILE_TEST_EXISTS)) {
        g_autofree char *folder = g_path_get_dirname(path);
        found = strcmp(folder, path) == 0 ? NULL : find_miss(survey, folder);
        found = found ? found : kept;
    }
    g_hash_table_insert(survey->misses, (void *)kept, (void *)found);
    return found;
}

static void try_folder(Survey *survey, Header *header, const char *name, const char *folder) {
    g_autofree char *path = g_canonicalize_filename(name, folder);
    const char *miss = find_miss(survey, path);
    if (miss)
        VECTOR_PUSH(survey->arena, header->absent_paths, miss);
}

static void try_name(Survey *survey, Header *header, const char *name, bool is_angled) {
    g_autofree char *own_folder = g_path_get_dirname(header->path);
    if (!is_angled)
        try_folder(survey, header, name, own_folder);
    for (uint32_t i = 0; i < survey->folders.count; i++)
        try_folder(survey, header, name, survey->folders.items[i]);
}

/* The closing quote or bracket of the header name that the token may start, or NULL. */
static const char *find_name_end(Text token, Text rest) {
    if (*token.begin == '<')
        return memchr(rest.begin, '>', text_length(rest));
    return *token.begin == '"' && text_length(token) > 2 ? token.end - 1 : NULL;
}

/* Looks at #include and __has_include, and at a #define that may give one of them its operand. */
static void scan_directive(Survey *survey, Header *header, Text line) {
    bool may_name = false, is_definition = false;
    for (Text token; token = text_take_token(&line), token.begin < token.end;) {
        const char *end = find_name_end(token, line);
        if (end && (may_name || (is_definition && end[-2] == '.' && end[-1] == 'h'))) {
            g_autofree char *name = g_strndup(token.begin + 1, (size_t)(end - token.begin - 1));
            try_name(survey, header, name, *token.begin == '<');
        }
        is_definition |= text_is(token, "define");
        may_name = text_mentions(token, "include") || (may_name && *token.begin == '(');
    }
}

static void add_unseen_paths(Listing *listing, const char *const *paths, uint32_t count) {
    FrontendResult *result = listing->result;
    for (uint32_t i = 0; i < count; i++)
        if (g_hash_table_add(listing->seen, (void *)paths[i]))
            VECTOR_PUSH(result->arena, result->absent_paths, arena_string(result->arena, paths[i]));
}

static void add_absent_paths(Listing *listing, Header *header, Text text) {
    for (Text line; !header->is_scanned && text.begin && (line = text_take_directive(&text)).begin;)
        scan_directive(listing->survey, header, line);
    header->is_scanned = true;
    add_unseen_paths(listing, header->absent_paths.items, header->absent_paths.count);
}

static Header *find_header(const Listing *listing, CXFile file) {
    Survey *survey = listing->survey;
    CXString name = clang_getFileName(file);
    Header *header = g_hash_table_lookup(survey->headers, clang_getCString(name));
    if (!header) {
        header = ARENA_NEW(survey->arena, Header);
        header->path = parse_file_path(listing->parse, file, survey->arena);
        g_hash_table_insert(survey->headers, (void *)arena_string(survey->arena, clang_getCString(name)),
                            header);
    }
    clang_disposeString(name);
    return header;
}

/* Getting a location in a file takes libclang a pass over all macro expansions. */
static bool is_system_header(const Listing *listing, Header *header, CXFile file,
                             CXSourceLocation inclusion) {
    if (clang_Location_isInSystemHeader(inclusion))
        return true;
    if (!header->knows_kind)
        header->is_system =
            clang_Location_isInSystemHeader(clang_getLocationForOffset(listing->parse->unit, file, 0));
    header->knows_kind = true;
    return header->is_system;
}

/* `inclusion` is NULL for the main file, which is an input already. */
static void add_file(Listing *listing, CXFile file, const CXSourceLocation *inclusion) {
    FrontendResult *result = listing->result;
    Header *header = find_header(listing, file);
    if (!g_hash_table_add(listing->seen, (void *)header->path) || parse_is_own_file(header->path))
        return;
    if (inclusion)
        VECTOR_PUSH(result->arena, result->inputs,
                    (FrontendInput){arena_string(result->arena, header->path),
                                    is_system_header(listing, header, file, *inclusion)});
    if (!listing->parse->request->wants_absent_paths)
        return;
    Text text = inclusion && !header->is_scanned ? parse_file_text(listing->parse, file, result->arena)
                                                 : listing->parse->text;
    add_absent_paths(listing, header, text);
}

static void add_inclusion(CXFile file, CXSourceLocation *stack, unsigned depth, CXClientData listing) {
    add_file(listing, file, depth > 0 ? stack : NULL);
}

/* A name that macros put together shows only when it is not found. */
static void add_missing_headers(Listing *listing) {
    for (uint32_t i = 0; i < listing->result->errors.count; i++) {
        const FrontendError *error = &listing->result->errors.items[i];
        Header includer = {.path = error->path, .is_scanned = true};
        if (error->header)
            try_name(listing->survey, &includer, error->header, error->is_angled);
        add_absent_paths(listing, &includer, (Text){0});
    }
}

void inputs_list(Survey *survey, const Parse *parse, FrontendResult *result) {
    g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
    Listing listing = {survey, parse, result, seen};
    adopt_flags(survey, parse);
    clang_getInclusions(parse->unit, add_inclusion, &listing);
    if (parse->request->wants_absent_paths)
        add_missing_headers(&listing);
}

static enum CXChildVisitResult add_directive(CXCursor cursor, CXCursor parent, CXClientData listing) {
    (void)parent;
    CXFile file = cursor.kind == CXCursor_InclusionDirective ? clang_getIncludedFile(cursor) : NULL;
    if (file)
        add_file(listing, file, (CXSourceLocation[]){clang_getCursorLocation(cursor)});
    return CXChildVisit_Continue;
}

/* clang_getInclusions would load every macro expansion of the preamble. */
void inputs_list_after(Survey *survey, const Parse *parse, const FrontendResult *shared,
                       FrontendResult *result) {
    g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
    Listing listing = {survey, parse, result, seen};
    adopt_flags(survey, parse);
    add_file(&listing, clang_getFile(parse->unit, parse->path), NULL);
    for (uint32_t i = 0; i < shared->inputs.count; i++) {
        const FrontendInput *input = &shared->inputs.items[i];
        if (g_hash_table_add(seen, (void *)input->path))
            VECTOR_PUSH(result->arena, result->inputs,
                        (FrontendInput){arena_string(result->arena, input->path), input->is_system});
    }
    add_unseen_paths(&listing, shared->absent_paths.items, shared->absent_paths.count);
    clang_visitChildren(clang_getTranslationUnitCursor(parse->unit), add_directive, &listing);
}
