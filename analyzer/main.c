/* The program's entry: picks the command that the first argument names, and lints if it names none. */
#include "analyzer/cli/command.h"

#include <locale.h>
#include <signal.h>

int main(int argc, char **argv) {
    /* GLib prints help in the locale's character set. Numbers and messages stay as in "C". */
    (void)setlocale(LC_CTYPE, "");
    /* A closed pipe and a full quota become errors of write, which leave the exit status to us. */
    (void)signal(SIGPIPE, SIG_IGN);
    (void)signal(SIGXFSZ, SIG_IGN);
    const Command *command = argc > 1 ? command_find(argv[1]) : NULL;
    return (int)(command ? command->run(argv + 1) : lint_command(argv));
}
