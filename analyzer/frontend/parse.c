/* The command line and the files in memory that libclang gets. */
#include "analyzer/frontend/parse.h"

#include "analyzer/frontend/input_limits.h"

#include <stdlib.h>
#include <string.h>

#define OWN_FOLDER "/.ssalint"
#define NDEBUG_WITNESS OWN_FOLDER "/ndebug.h"

/* Stands before the C library's <assert.h>, for the files that define NDEBUG themselves. */
static const char assert_header[] = "#ifdef NDEBUG\n"
                                    "#include \"" NDEBUG_WITNESS "\"\n"
                                    "#undef NDEBUG\n"
                                    "#include_next <assert.h>\n"
                                    "#define NDEBUG 1\n"
                                    "#else\n"
                                    "#include_next <assert.h>\n"
                                    "#endif\n";

const char *take_string(Arena *arena, CXString string) {
    const char *text = clang_getCString(string);
    const char *copy = arena_string(arena, text ? text : "");
    clang_disposeString(string);
    return copy;
}

static void add_arguments(GPtrArray *arguments, const char *const *words, size_t count) {
    for (size_t i = 0; i < count; i++)
        g_ptr_array_add(arguments, (void *)words[i]);
}

static GPtrArray *list_arguments(const Parse *parse) {
    const char *const before[] = {"-xc", "-resource-dir", LIBCLANG_RESOURCE_FOLDER, "-working-directory",
                                  parse->directory};
    const char *const bracket_depth = "-fbracket-depth=" G_STRINGIFY(LIMIT_BRACKET_DEPTH);
    /* -Wno-everything also covers the warnings that are errors by default, and -w those that a pragma turns
     * on. */
    const char *const after[] = {"-ferror-limit=0", "-Wno-everything", "-w", bracket_depth};
    const char *const overriding[] = {"-isystem", OWN_FOLDER};
    GPtrArray *arguments = g_ptr_array_new();
    add_arguments(arguments, before, G_N_ELEMENTS(before));
    if (parse->forces_assertions)
        add_arguments(arguments, overriding, G_N_ELEMENTS(overriding));
    add_arguments(arguments, parse->request->flags, parse->request->flag_count);
    add_arguments(arguments, after, G_N_ELEMENTS(after));
    if (parse->forces_assertions)
        g_ptr_array_add(arguments, "-UNDEBUG");
    if (parse->request->mode == FRONTEND_LINT)
        g_ptr_array_add(arguments, "-U_FORTIFY_SOURCE");
    return arguments;
}

static void add_file(GArray *files, const char *path, const char *text, size_t size) {
    struct CXUnsavedFile file = {path, text, size};
    g_array_append_val(files, file);
}

static GArray *list_files(const Parse *parse, Text text) {
    GArray *files = g_array_new(false, false, sizeof(struct CXUnsavedFile));
    add_file(files, parse->path, text.begin, text_length(text));
    for (uint32_t i = 0; i < parse->request->buffer_count; i++) {
        const FrontendBuffer *buffer = &parse->request->buffers[i];
        if (strcmp(buffer->path, parse->path) != 0)
            add_file(files, buffer->path, buffer->text, buffer->size);
    }
    if (parse->forces_assertions) {
        add_file(files, OWN_FOLDER "/assert.h", assert_header, strlen(assert_header));
        add_file(files, NDEBUG_WITNESS, "", 0);
    }
    return files;
}

static CXTranslationUnit parse_with_options(const Parse *parse, Text text, unsigned options,
                                            enum CXErrorCode *error) {
    g_autoptr(GPtrArray) arguments = list_arguments(parse);
    g_autoptr(GArray) files = list_files(parse, text);
    CXTranslationUnit unit = NULL;
    *error = clang_parseTranslationUnit2(parse->index, parse->path, (const char *const *)arguments->pdata,
                                         (int)arguments->len, (struct CXUnsavedFile *)(void *)files->data,
                                         files->len, options | CXTranslationUnit_KeepGoing, &unit);
    return unit;
}

CXTranslationUnit parse_text(const Parse *parse, Text text, enum CXErrorCode *error) {
    return parse_with_options(parse, text, CXTranslationUnit_None, error);
}

bool parse_with_preamble(const Parse *parse, Text text, CXTranslationUnit *unit) {
    enum CXErrorCode error = CXError_Success;
    if (!*unit) {
        *unit = parse_with_options(parse, text,
                                   CXTranslationUnit_PrecompiledPreamble |
                                       CXTranslationUnit_CreatePreambleOnFirstParse |
                                       CXTranslationUnit_DetailedPreprocessingRecord,
                                   &error);
        return *unit != NULL;
    }
    g_autoptr(GArray) files = list_files(parse, text);
    return clang_reparseTranslationUnit(*unit, files->len, (struct CXUnsavedFile *)(void *)files->data,
                                        CXReparse_None) == 0;
}

char *parse_flags_key(const Parse *parse) {
    GString *key = g_string_new(parse->directory);
    for (uint32_t i = 0; i < parse->request->flag_count; i++)
        g_string_append(g_string_append_c(key, '\n'), parse->request->flags[i]);
    return g_string_free(key, false);
}

/* To find a file of the preamble, libclang would load every macro expansion in it. */
static GBytes *read_shared_text(const Parse *parse, const char *path) {
    void *kept_path = NULL;
    void *bytes = NULL;
    char *text = NULL;
    size_t size = 0;
    if (g_hash_table_lookup_extended(parse->shared_texts, path, &kept_path, &bytes) && !bytes &&
        g_file_get_contents(path, &text, &size, NULL)) {
        bytes = g_bytes_new_take(text, size);
        g_hash_table_insert(parse->shared_texts, kept_path, bytes);
    }
    return bytes;
}

Text parse_file_text(const Parse *parse, CXFile file, Arena *arena) {
    GBytes *shared =
        parse->shared_texts ? read_shared_text(parse, parse_file_path(parse, file, arena)) : NULL;
    size_t size = 0;
    const char *text =
        shared ? g_bytes_get_data(shared, &size) : clang_getFileContents(parse->unit, file, &size);
    return text ? (Text){text, text + size} : (Text){0};
}

static void find_witness(CXFile file, CXSourceLocation *stack, unsigned depth, CXClientData found) {
    (void)stack;
    (void)depth;
    CXString name = clang_getFileName(file);
    *(bool *)found |= strcmp(clang_getCString(name), NDEBUG_WITNESS) == 0;
    clang_disposeString(name);
}

bool parse_overrode_ndebug(const Parse *parse) {
    bool found = false;
    if (!parse->forces_assertions)
        return false;
    for (uint32_t i = 0; i < parse->request->flag_count; i++)
        found |= strstr(parse->request->flags[i], "NDEBUG") != NULL;
    clang_getInclusions(parse->unit, find_witness, &found);
    return found;
}

bool parse_is_own_file(const char *path) {
    return g_str_has_prefix(path, OWN_FOLDER "/") || g_str_has_suffix(path, "/" PARSE_PREAMBLE_NAME) ||
           strcmp(path, PARSE_STAND_IN) == 0;
}

/* Links are kept as the user wrote them, unless a ".." steps out of one. */
const char *parse_file_path(const Parse *parse, CXFile file, Arena *arena) {
    CXString spelling = clang_getFileName(file);
    const char *name = clang_getCString(spelling);
    g_autofree char *path = g_canonicalize_filename(name, parse->directory);
    bool is_wrong = strstr(name, "..") && !g_file_test(path, G_FILE_TEST_EXISTS);
    clang_disposeString(spelling);
    const char *real = is_wrong ? take_string(arena, clang_File_tryGetRealPathName(file)) : "";
    return *real ? real : arena_string(arena, path);
}
