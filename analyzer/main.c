/* The program's entry: picks the command that the first argument names, and lints if it names none. */
#include "analyzer/cli/command.h"

#include <locale.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>

#ifdef __GLIBC__
#include <malloc.h>
#endif

/* Each file and each function takes megabytes and frees them. By default glibc asks the kernel for them in
 * small steps and gives them back at once, so the same pages fault again and again. */
static void keep_freed_memory(void) {
#ifdef __GLIBC__
    mallopt(M_TOP_PAD, 4 << 20);
    mallopt(M_MMAP_THRESHOLD, 32 << 20);
    mallopt(M_TRIM_THRESHOLD, 64 << 20);
#endif
}

/* LLVM's static destructors only cost time. LeakSanitizer, though, runs with them. */
static _Noreturn void leave(ExitStatus status) {
#ifdef SSALINT_SANITIZE
    exit((int)status);
#else
    (void)fflush(NULL);
    _Exit((int)status);
#endif
}

int main(int argc, char **argv) {
    keep_freed_memory();
    /* GLib prints help in the locale's character set. Numbers and messages stay as in "C". */
    (void)setlocale(LC_CTYPE, "");
    /* A closed pipe and a full quota become errors of write, which leave the exit status to us. */
    (void)signal(SIGPIPE, SIG_IGN);
    (void)signal(SIGXFSZ, SIG_IGN);
    const Command *command = argc > 1 ? command_find(argv[1]) : NULL;
    leave(command ? command->run(argv + 1) : lint_command(argv));
}
