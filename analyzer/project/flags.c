/* The allow-list of compiler flags. A flag with a value always comes out as one word. */
#include "analyzer/project/flags.h"

#include "analyzer/project/paths.h"
#include "analyzer/project/words.h"

#include <fnmatch.h>
#include <string.h>

typedef enum { VALUE_TEXT, VALUE_FOLDER, VALUE_HEADER, VALUE_DROPPED } ValueKind;

/* A flag whose value is joined to it or is the next argument. */
typedef struct {
    const char *name, *output;
    ValueKind kind;
} ValueFlag;

/* A name comes before those that are a prefix of it. */
static const ValueFlag value_flags[] = {
    {"-D", "-D", VALUE_TEXT},
    {"-U", "-U", VALUE_TEXT},
    {"-I", "-I", VALUE_FOLDER},
    {"--define-macro", "-D", VALUE_TEXT},
    {"--include-directory", "-I", VALUE_FOLDER},
    {"-iquote", "-iquote", VALUE_FOLDER},
    {"-isystem", "-isystem", VALUE_FOLDER},
    {"-idirafter", "-idirafter", VALUE_FOLDER},
    {"-isysroot", "-isysroot", VALUE_FOLDER},
    {"--sysroot", "--sysroot=", VALUE_FOLDER},
    {"-include-pch", NULL, VALUE_DROPPED},
    {"-include", "--include=", VALUE_HEADER},
    {"--include", "--include=", VALUE_HEADER},
    {"-imacros", "--imacros=", VALUE_HEADER},
    {"--imacros", "--imacros=", VALUE_HEADER},
    {"-target-", NULL, VALUE_DROPPED},
    {"-target", "--target=", VALUE_TEXT},
    {"--target", "--target=", VALUE_TEXT},
    {"--std", "-std=", VALUE_TEXT},
    {"-Xlinker", NULL, VALUE_DROPPED},
    {"-Xassembler", NULL, VALUE_DROPPED},
    {"-mllvm", NULL, VALUE_DROPPED},
};

/* Patterns of the flags that pass as they are. Optimisation levels are absent on purpose: they make the C
 * library's headers replace calls by macros, and a release build should have a debug build's findings. */
static const char *const language_flags[] = {
    "-std=c[0-9]*",
    "-std=gnu[0-9]*",
    "-std=iso9899:*",
    "-ansi",
    "-pthread",
    "-undef",
    "-trigraphs",
    "-nostdlibinc",
    "-fsigned-char",
    "-funsigned-char",
    "-fno-signed-char",
    "-fno-unsigned-char",
    "-fshort-enums",
    "-fno-short-enums",
    "-fshort-wchar",
    "-fno-short-wchar",
    "-fpack-struct",
    "-fpack-struct=[0-9]*",
    "-fwrapv",
    "-fno-wrapv",
    "-fstrict-overflow",
    "-fno-strict-overflow",
    "-fstrict-aliasing",
    "-fno-strict-aliasing",
    "-ffreestanding",
    "-fhosted",
    "-fno-builtin",
    "-fno-builtin-*",
    "-fcommon",
    "-fno-common",
    "-fgnu89-inline",
    "-fno-gnu89-inline",
    "-fms-extensions",
    "-fdeclspec",
    "-fblocks",
    "-fasm",
    "-fno-asm",
    "-fdollars-in-identifiers",
    "-fno-delete-null-pointer-checks",
    "-fstrict-flex-arrays=[0-3]",
    "-fgnuc-version=*",
    "-m16",
    "-m32",
    "-m64",
    "-mx32",
    "-mthumb",
    "-marm",
    "-mbig-endian",
    "-mlittle-endian",
    "-mms-bitfields",
    "-mlong-double-[0-9]*",
    NULL,
};

static const char *const processor_flags[] = {
    "-march=*",  "-mcpu=*",   "-mfpu=*",    "-mfloat-abi=*", "-mabi=*",      "-mmcu=*",  "-mcmse",
    "-mmmx",     "-msse",     "-msse[234]", "-msse4.[12]",   "-mssse3",      "-mavx",    "-mavx2",
    "-mavx512*", "-mavxvnni", "-mfma",      "-mf16c",        "-mbmi",        "-mbmi2",   "-madx",
    "-maes",     "-mvaes",    "-mgfni",     "-mpclmul",      "-mvpclmulqdq", "-msha",    "-mpopcnt",
    "-mlzcnt",   "-mcrc32",   "-mcx16",     "-mmovbe",       "-mrdrnd",      "-mrdseed", "-mrtm",
    "-mxsave",   "-maltivec", "-mvsx",      "-msimd128",     NULL,
};

/* Flags that Clang spells another way. Its own headers, such as stddef.h, always stand in for GCC's. */
static const struct {
    const char *name, *output;
} renamed_flags[] = {{"-nostdinc", "-nostdlibinc"}, {"-fplan9-extensions", "-fms-extensions"}};

static bool matches_any(const char *const *patterns, const char *flag) {
    for (; *patterns; patterns++)
        if ((*patterns)[1] == flag[1] && fnmatch(*patterns, flag, 0) == 0)
            return true;
    return false;
}

bool flag_is_processor(const char *flag) {
    return flag[0] == '-' && matches_any(processor_flags, flag);
}

bool flag_is_input(const char *previous, const char *argument) {
    for (size_t i = 0; i < G_N_ELEMENTS(value_flags); i++)
        if (g_str_equal(previous, value_flags[i].name))
            return false;
    return argument[0] != '-' && !g_str_has_prefix(previous, "-X") && fnmatch("-M[FQT]", previous, 0) != 0 &&
           (g_str_has_suffix(argument, ".c") || g_str_has_suffix(argument, ".h"));
}

bool flags_have_prefix(const GPtrArray *flags, const char *prefix) {
    for (unsigned i = 0; i < flags->len; i++)
        if (g_str_has_prefix(flags->pdata[i], prefix))
            return true;
    return false;
}

/* Returns the value as the parser is to see it, or NULL to drop the flag. */
static char *settle_value(ValueKind kind, const char *value, const char *directory) {
    if (kind == VALUE_DROPPED || !*value || strcmp(value, "-") == 0)
        return NULL;
    if (kind == VALUE_TEXT || value[0] == '=') /* "=" stands for the system root. */
        return g_strdup(value);
    g_autofree char *path =
        kind == VALUE_FOLDER ? path_resolve(value, directory) : path_resolve_folder(value, directory);
    if (kind == VALUE_HEADER && !path_is_file(path))
        return g_strdup(value); /* It is searched for like any header. */
    bool is_gcc_own = kind == VALUE_FOLDER && (fnmatch("*/lib*/gcc*/*/include", path, 0) == 0 ||
                                               fnmatch("*/lib*/gcc*/*/include-fixed", path, 0) == 0);
    return is_gcc_own && folder_has(path, "../include/stdarg.h") ? NULL : g_steal_pointer(&path);
}

/* Returns how many words the flag takes: 0 if it is not one with a value. */
static unsigned take_value_flag(GPtrArray *flags, const char *word, const char *next, const char *directory) {
    for (const ValueFlag *flag = value_flags; flag < value_flags + G_N_ELEMENTS(value_flags); flag++) {
        if (!g_str_has_prefix(word, flag->name))
            continue;
        const char *joined = word + strlen(flag->name);
        bool is_long = flag->name[1] == '-', is_separate = !*joined;
        if (is_long && !is_separate && *joined++ != '=')
            continue;
        g_autofree char *value = settle_value(flag->kind, is_separate ? next : joined, directory);
        if (value)
            g_ptr_array_add(flags, g_strconcat(flag->output, value, NULL));
        return is_separate ? 2 : 1;
    }
    return 0;
}

static void take_plain_flag(GPtrArray *flags, const char *word) {
    for (size_t i = 0; i < G_N_ELEMENTS(renamed_flags); i++)
        if (strcmp(word, renamed_flags[i].name) == 0)
            word = renamed_flags[i].output;
    if (word[0] == '-' && (matches_any(language_flags, word) || flag_is_processor(word)))
        g_ptr_array_add(flags, g_strdup(word));
}

bool flags_filter(GPtrArray *flags, const char *const *arguments, const char *directory, GError **error) {
    g_autoptr(GPtrArray) words = g_ptr_array_new_with_free_func(g_free);
    if (!words_expand(words, arguments, directory, error))
        return false;
    for (unsigned i = 0; i < words->len;) {
        const char *word = words->pdata[i];
        const char *next = i + 1 < words->len ? words->pdata[i + 1] : "";
        unsigned taken = take_value_flag(flags, word, next, directory);
        if (taken == 0)
            take_plain_flag(flags, word);
        i += MAX(taken, 1);
    }
    return true;
}
