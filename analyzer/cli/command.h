/* The table of commands, and what they share: options, errors and exit statuses. */
#pragma once

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>

typedef enum {
    STATUS_CLEAN,
    STATUS_FINDINGS,
    STATUS_TROUBLE, /* Wrong usage, or something could not be analysed or written. */
} ExitStatus;

/* `argv` ends with NULL, and starts with the command's own name. */
typedef ExitStatus CommandMain(char **argv);

typedef struct {
    const char *name;
    const char *operands; /* For the usage line, such as "FILE [-- COMPILER FLAGS]". */
    const char *summary;
    CommandMain *run;
} Command;

CommandMain lint_command;
CommandMain explain_command;
CommandMain compile_command;
CommandMain asm_command;
CommandMain verify_command;
CommandMain ir_command;
CommandMain lsp_command;

/* Returns the command of that name, or NULL. */
const Command *command_find(const char *name);

typedef struct {
    char **operands; /* What is no option, up to "--". Ends with NULL. */
    unsigned count;
    const char *const *flags; /* What follows "--", unfiltered. Ends with NULL. */
} Arguments;

/* Reads the options of the command `argv[0]`, and answers --help by printing `description` too and exiting.
 * On wrong usage, says so and returns false. Give paths the type G_OPTION_ARG_FILENAME, which keeps their
 * bytes. */
bool arguments_parse(Arguments *arguments, char **argv, const GOptionEntry *options, const char *description);
void arguments_clear(Arguments *arguments);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Arguments, arguments_clear)

/* Prints "ssalint: error: " and the message, made safe for a terminal, and returns STATUS_TROUBLE. */
ExitStatus complain(const char *format, ...) G_GNUC_PRINTF(1, 2);

/* Prints a line on standard error, made safe for a terminal. */
void tell(const char *format, ...) G_GNUC_PRINTF(1, 2);

/* Returns the part of an absolute path below the working folder, or all of it. */
char *display_path(const char *path);

/* "s", unless the count is one. */
const char *plural(uint64_t count);
