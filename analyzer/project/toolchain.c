/* Launchers and cross compilers. */
#include "analyzer/project/toolchain.h"

#include "analyzer/project/flags.h"
#include "analyzer/project/paths.h"

#include <fnmatch.h>
#include <string.h>

typedef struct {
    const char *prefix; /* A pattern for what precedes "-gcc". */
    const char *target; /* NULL if Clang knows the prefix itself. */
    /* For a processor that Clang lacks: `target` has its type sizes, and this is its macro. */
    const char *macro;
} Architecture;

static const Architecture architectures[] = {
    {"xtensa*", "riscv32-unknown-elf", "__XTENSA__"},
    {"arc-*", "riscv32-unknown-elf", "__arc__"},
    {"microblaze*", "riscv32-unknown-elf", "__MICROBLAZE__"},
    {"nios2*", "riscv32-unknown-elf", "__nios2__"},
    {"or1k*", "riscv32-unknown-elf", "__or1k__"},
    {"tricore*", "riscv32-unknown-elf", "__tricore__"},
    {"riscv-*", "riscv32-unknown-elf", NULL},
    {.prefix = "aarch64*"},
    {.prefix = "arm*"},
    {.prefix = "avr"},
    {.prefix = "bpf*"},
    {.prefix = "hexagon*"},
    {.prefix = "i[3-6]86-*"},
    {.prefix = "loongarch*"},
    {.prefix = "m68k-*"},
    {.prefix = "mips*"},
    {.prefix = "msp430*"},
    {.prefix = "powerpc*"},
    {.prefix = "ppc*"},
    {.prefix = "riscv[36][24]-*"},
    {.prefix = "s390x-*"},
    {.prefix = "sparc*"},
    {.prefix = "wasm*"},
    {.prefix = "x86_64-*"},
};

typedef struct {
    char *path;   /* Of the compiler, or where it would be installed. */
    char *prefix; /* Such as "arm-none-eabi", or NULL. */
    bool is_gcc;
} Compiler;

static bool is_launcher(const char *word) {
    static const char *const launchers[] = {"ccache",     "sccache", "distcc", "icecc",
                                            "buildcache", "env",     NULL};
    return g_strv_contains(launchers, path_name(word)) ||
           (word[0] != '-' && word[0] != '/' && strchr(word, '='));
}

/* Returns what precedes the compiler's own name, as in "arm-none-eabi-gcc-12.2", or NULL. */
static char *target_prefix(const char *name) {
    static const char *const drivers[] = {"-gcc", "-clang", "-cc", "-g++"};
    for (size_t i = 0; i < G_N_ELEMENTS(drivers); i++) {
        const char *driver = g_strrstr(name, drivers[i]);
        if (driver)
            return g_strndup(name, (size_t)(driver - name));
    }
    return NULL;
}

static const Architecture *find_architecture(const char *prefix) {
    for (size_t i = 0; prefix && i < G_N_ELEMENTS(architectures); i++)
        if (fnmatch(architectures[i].prefix, prefix, 0) == 0)
            return &architectures[i];
    return NULL;
}

/* A database from another machine, or a launcher's link, names a compiler that is installed elsewhere here.
 * If it is nowhere, its library's headers may still be where the system's packages put them. */
static char *find_compiler(const char *word, const char *directory) {
    g_autofree char *named = strchr(word, '/') ? path_resolve(word, directory) : NULL;
    if (named && path_is_file(named) && !is_launcher(named))
        return g_steal_pointer(&named);
    g_auto(GStrv) folders = g_strsplit(g_getenv("PATH") ? g_getenv("PATH") : "", ":", -1);
    for (char **folder = folders; *folder; folder++) {
        g_autofree char *path = path_resolve(path_name(word), *folder);
        if (path_is_file(path) && !is_launcher(path))
            return g_steal_pointer(&path);
    }
    return g_build_filename("/usr/bin", path_name(word), NULL);
}

/* Returns the folder `before` + prefix + `after` of the toolchain, if it holds `header`. */
static char *find_in_toolchain(const Compiler *compiler, const char *before, const char *after,
                               const char *header) {
    g_autofree char *bin = g_path_get_dirname(compiler->path);
    g_autofree char *relative = g_strconcat("../", before, compiler->prefix, after, NULL);
    g_autofree char *folder = path_resolve(relative, bin);
    return folder_has(folder, header) ? g_steal_pointer(&folder) : NULL;
}

static bool add_system_root(Unit *unit, const Compiler *compiler) {
    static const char *const places[] = {"/sysroot", "/libc"};
    for (size_t i = 0; i < G_N_ELEMENTS(places); i++) {
        g_autofree char *root = find_in_toolchain(compiler, "", places[i], "usr/include/stdio.h");
        if (root) {
            unit_add_flag(unit, "--sysroot=%s", root);
            return true;
        }
    }
    return false;
}

static bool add_library_headers(Unit *unit, const Compiler *compiler) {
    static const char *const places[] = {"", "lib/", "lib/picolibc/"};
    for (size_t i = 0; i < G_N_ELEMENTS(places); i++) {
        g_autofree char *folder = find_in_toolchain(compiler, places[i], "/include", "stdio.h");
        if (!folder)
            continue;
        unit_add_flag(unit, "-nostdlibinc");
        unit_add_flag(unit, "-idirafter%s", folder);
        if (strstr(compiler->prefix, "-linux")) /* Debian's cross compilers share the host's other headers. */
            unit_add_flag(unit, "-idirafter/usr/include");
        return true;
    }
    return false;
}

/* On bare 32-bit targets GCC makes int32_t a long, and ARM's enums short; Clang does neither. */
static void add_gcc_types(Unit *unit, const char *target, bool is_32_bit_riscv) {
    static const char *const types[] = {"INT32", "UINT32", "INT_LEAST32", "UINT_LEAST32"};
    bool is_bare_arm = fnmatch("arm*-eabi*", target, 0) == 0 && !strstr(target, "linux");
    if (is_bare_arm)
        unit_add_flag(unit, "-fshort-enums");
    if (!is_bare_arm && !(is_32_bit_riscv && !strstr(target, "linux")))
        return;
    for (size_t i = 0; i < G_N_ELEMENTS(types); i++) {
        unit_add_flag(unit, "-U__%s_TYPE__", types[i]);
        unit_add_flag(unit, "-D__%s_TYPE__=long %sint", types[i], types[i][0] == 'U' ? "unsigned " : "");
    }
}

static void add_target(Unit *unit, const Compiler *compiler, const Architecture *architecture,
                       const GPtrArray *own) {
    const char *target = architecture->target ? architecture->target : compiler->prefix;
    unit_add_flag(unit, "--target=%s", target);
    if (architecture->macro) {
        unit_add_flag(unit, "-U__riscv");
        unit_add_flag(unit, "-D%s", architecture->macro);
        unit_add_flag(unit, "-D__IEEE_LITTLE_ENDIAN"); /* newlib knows it only by a processor's macro. */
        unit_add_guess(unit, "target %s for %s, which Clang lacks", target, compiler->prefix);
    } else {
        unit_add_guess(unit, "target %s, from the compiler's name", target);
    }
    if (compiler->is_gcc)
        add_gcc_types(unit, target,
                      g_str_has_prefix(target, "riscv32") || flags_have_prefix(own, "-march=rv32"));
}

bool toolchain_add_command(Unit *unit, const char *const *command, const char *directory, GError **error) {
    while (*command && is_launcher(*command))
        command++;
    if (!*command)
        return true;
    g_autoptr(GPtrArray) own = g_ptr_array_new_with_free_func(g_free);
    if (!flags_filter(own, command, directory, error))
        return false;
    g_autofree char *prefix = target_prefix(path_name(*command));
    const Architecture *architecture = flags_have_prefix(own, "--target=") ? NULL : find_architecture(prefix);
    g_autofree char *path = architecture ? find_compiler(*command, directory) : NULL;
    Compiler compiler = {path, prefix, prefix && !strstr(path_name(*command), "clang")};
    if (architecture)
        add_target(unit, &compiler, architecture, own);
    bool names_library = flags_have_prefix(own, "--sysroot=") || flags_have_prefix(own, "-nostdlibinc");
    g_ptr_array_extend_and_steal(unit->flags, g_steal_pointer(&own));
    if (path && !names_library && !add_system_root(unit, &compiler) && !add_library_headers(unit, &compiler))
        unit->lacking_toolchain = g_strdup(path_name(*command));
    return true;
}
