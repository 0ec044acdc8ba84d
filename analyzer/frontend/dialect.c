/* libclang tells only the triple and a pointer's width, so the rest is read from a small file of
 * questions. */
#include "analyzer/frontend/dialect.h"

#include "analyzer/frontend/flag_kinds.h"

#include <string.h>

static const char questions[] =
    "enum {\n"
    "    int_size = sizeof(int), long_size = sizeof(long), double_size = sizeof(double),\n"
    "    wide_size = sizeof(__WCHAR_TYPE__), is_big = __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__,\n"
    "    has_plain_bit_fields = sizeof(struct { char a : 1; int b : 1; }) == sizeof(int) &&\n"
    "                           sizeof(struct { char a : 7, b : 2, c : 7; }) == 3,\n"
    "#ifdef __GNUC_GNU_INLINE__\n"
    "    has_gnu_inline = 1\n"
    "#endif\n"
    "};\n";

enum {
    INT_SIZE,
    LONG_SIZE,
    DOUBLE_SIZE,
    WIDE_SIZE,
    IS_BIG_ENDIAN,
    HAS_PLAIN_BIT_FIELDS,
    HAS_GNU_INLINE,
    QUESTION_COUNT
};

typedef struct {
    uint8_t values[QUESTION_COUNT];
    unsigned count;
} Answers;

static void free_dialect(void *dialect) {
    g_free((char *)((Dialect *)dialect)->target.triple);
    g_free(dialect);
}

GHashTable *dialect_table_new(void) {
    return g_hash_table_new_full(g_str_hash, g_str_equal, g_free, free_dialect);
}

static enum CXChildVisitResult collect_answer(CXCursor cursor, CXCursor parent, CXClientData data) {
    (void)parent;
    Answers *answers = data;
    if (!clang_Location_isFromMainFile(clang_getCursorLocation(cursor)))
        return CXChildVisit_Continue;
    if (cursor.kind == CXCursor_EnumConstantDecl && answers->count < QUESTION_COUNT)
        answers->values[answers->count++] = (uint8_t)clang_getEnumConstantDeclValue(cursor);
    return cursor.kind == CXCursor_EnumDecl ? CXChildVisit_Recurse : CXChildVisit_Continue;
}

static bool makes_overflow_wrap(const FrontendRequest *request) {
    bool wraps = false;
    for (uint32_t i = 0; i < request->flag_count; i++) {
        const char *flag = request->flags[i];
        if (strcmp(flag, "-fwrapv") == 0 || strcmp(flag, "-fno-strict-overflow") == 0)
            wraps = true;
        else if (strcmp(flag, "-fno-wrapv") == 0 || strcmp(flag, "-fstrict-overflow") == 0)
            wraps = false;
    }
    return wraps;
}

static Dialect *ask(const Parse *parse) {
    enum CXErrorCode error = CXError_Success;
    CXTranslationUnit unit = parse_text(parse, (Text){questions, questions + strlen(questions)}, &error);
    if (!unit)
        return NULL;
    Answers answers = {0};
    clang_visitChildren(clang_getTranslationUnitCursor(unit), collect_answer, &answers);
    CXTargetInfo target = clang_getTranslationUnitTargetInfo(unit);
    CXString triple = clang_TargetInfo_getTriple(target);
    Dialect *dialect = g_new(Dialect, 1);
    *dialect = (Dialect){
        .target = {.triple = g_strdup(clang_getCString(triple)),
                   .pointer_bits = (uint8_t)clang_TargetInfo_getPointerWidth(target),
                   .int_bits = answers.values[INT_SIZE] * 8,
                   .long_bits = answers.values[LONG_SIZE] * 8,
                   .wide_char_bits = answers.values[WIDE_SIZE] * 8,
                   .is_big_endian = answers.values[IS_BIG_ENDIAN]},
        .double_size = answers.values[DOUBLE_SIZE],
        .has_plain_bit_fields = answers.values[HAS_PLAIN_BIT_FIELDS],
        .has_gnu_inline = answers.values[HAS_GNU_INLINE],
        .wraps = makes_overflow_wrap(parse->request),
    };
    clang_disposeString(triple);
    clang_TargetInfo_dispose(target);
    clang_disposeTranslationUnit(unit);
    return dialect;
}

/* The flags without those for the preprocessor, which differ from file to file and change no answer. */
static GPtrArray *language_flags(const FrontendRequest *request) {
    GPtrArray *flags = g_ptr_array_new();
    for (uint32_t i = 0; i < request->flag_count; i++)
        if (!flag_is_for_preprocessor(request->flags[i]))
            g_ptr_array_add(flags, (void *)request->flags[i]);
    g_ptr_array_add(flags, NULL);
    return flags;
}

bool dialect_find(GHashTable *known, Parse *parse) {
    g_autoptr(GPtrArray) flags = language_flags(parse->request);
    g_autofree char *key = g_strjoinv("\n", (char **)flags->pdata);
    Dialect *dialect = g_hash_table_lookup(known, key);
    if (!dialect) {
        FrontendRequest request = {.flags = (const char *const *)flags->pdata, .flag_count = flags->len - 1};
        dialect = ask(&(Parse){
            .index = parse->index, .request = &request, .directory = parse->directory, .path = parse->path});
        if (!dialect)
            return false;
        g_hash_table_insert(known, g_steal_pointer(&key), dialect);
    }
    parse->dialect = *dialect;
    return true;
}
