/* The names of ISO C's, POSIX's and glibc's headers. The compiler's are looked up in its folder. */
#include "analyzer/project/system_headers.h"

#include "analyzer/frontend/frontend.h"
#include "analyzer/project/paths.h"

static const char *const library_headers[] = {
    "aio.h",      "alloca.h",   "ar.h",       "argp.h",      "assert.h",    "byteswap.h", "complex.h",
    "cpio.h",     "ctype.h",    "dirent.h",   "dlfcn.h",     "elf.h",       "endian.h",   "err.h",
    "errno.h",    "error.h",    "execinfo.h", "fcntl.h",     "features.h",  "fenv.h",     "float.h",
    "fnmatch.h",  "fts.h",      "ftw.h",      "getopt.h",    "glob.h",      "grp.h",      "iconv.h",
    "ifaddrs.h",  "inttypes.h", "langinfo.h", "libgen.h",    "libintl.h",   "limits.h",   "link.h",
    "locale.h",   "malloc.h",   "math.h",     "memory.h",    "mntent.h",    "mqueue.h",   "netdb.h",
    "nl_types.h", "obstack.h",  "paths.h",    "poll.h",      "pthread.h",   "pty.h",      "pwd.h",
    "regex.h",    "resolv.h",   "sched.h",    "search.h",    "semaphore.h", "setjmp.h",   "shadow.h",
    "signal.h",   "spawn.h",    "stdarg.h",   "stdatomic.h", "stdbool.h",   "stddef.h",   "stdint.h",
    "stdio.h",    "stdlib.h",   "string.h",   "strings.h",   "syscall.h",   "sysexits.h", "syslog.h",
    "tar.h",      "termios.h",  "threads.h",  "time.h",      "uchar.h",     "ucontext.h", "unistd.h",
    "utime.h",    "utmp.h",     "utmpx.h",    "wchar.h",     "wctype.h",    "wordexp.h",  NULL,
};

static const char *const library_folders[] = {"arpa", "bits", "net", "netinet", "sys"};

bool is_system_header(const char *spelling) {
    for (size_t i = 0; i < G_N_ELEMENTS(library_folders); i++)
        if (path_inside(spelling, library_folders[i]))
            return true;
    return g_strv_contains(library_headers, spelling) || folder_has(frontend_builtin_headers(), spelling);
}

bool folder_hides_system_header(const char *folder) {
    g_autoptr(GDir) stream = g_dir_open(folder, 0, NULL);
    for (const char *name; stream && (name = g_dir_read_name(stream));)
        if (g_strv_contains(library_headers, name) || g_str_equal(name, "sys"))
            return true;
    return false;
}
