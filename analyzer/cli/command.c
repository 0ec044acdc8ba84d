/* The table of commands, and the reading of their arguments. A new command is a row here and a line in
 * command.h. */
#include "analyzer/cli/command.h"

#include "analyzer/project/paths.h"
#include "reports/escape.h"
#include "reports/report.h"

#include <stdio.h>

static const Command commands[] = {
    {"explain", "[CHECK]", "Describe a check, or list them all", explain_command},
    {"lsp", "[-- COMPILER FLAGS]", "Serve an editor over standard input and output", lsp_command},
    {"ir", "FILE [-- COMPILER FLAGS]", "Print the SSA form of a file, with memory versions and facts",
     ir_command},
    {"asm", "FILE [-o FILE.s] [-- COMPILER FLAGS]", "Compile the SSA of a file to x86-64 assembly",
     asm_command},
    {"verify", "FILE... [-- COMPILER FLAGS]", "Run your code to test that ssalint understands it as cc does",
     verify_command},
    {"compile", "FILE -o FILE.ssa [-- COMPILER FLAGS]",
     "Parse a file into a module that can be linted in its place", compile_command},
};

const Command *command_find(const char *name) {
    for (size_t i = 0; i < G_N_ELEMENTS(commands); i++)
        if (g_str_equal(commands[i].name, name))
            return &commands[i];
    return NULL;
}

static char *main_summary(void) {
    GString *text = g_string_new("Find defects in C programs.\n\nOther commands, each with its own --help:");
    for (size_t i = 0; i < G_N_ELEMENTS(commands); i++)
        g_string_append_printf(text, "\n  ssalint %-8s  %s", commands[i].name, commands[i].summary);
    return g_string_free(text, false);
}

static GOptionContext *context_new(const Command *command, const GOptionEntry *options,
                                   const char *description) {
    g_autofree char *name = g_strjoin(" ", "ssalint", command ? command->name : NULL, NULL);
    g_autofree char *summary = command ? g_strconcat(command->summary, ".", NULL) : main_summary();
    g_set_prgname(name);
    GOptionContext *context =
        g_option_context_new(command ? command->operands : "[FILE|FOLDER...] [-- COMPILER FLAGS]");
    g_option_context_set_summary(context, summary);
    g_option_context_set_description(context, description);
    g_option_context_add_main_entries(context, options, NULL);
    return context;
}

/* GLib takes a short option's value only as a word of its own, but people write -j4. */
static void add_word(GStrvBuilder *words, const char *word, const GOptionEntry *options) {
    for (; word[0] == '-' && word[1] && word[2] && options->long_name; options++) {
        if (options->short_name == word[1] && options->arg != G_OPTION_ARG_NONE) {
            g_strv_builder_add(words, (char[]){'-', word[1], '\0'});
            word += 2;
            break;
        }
    }
    g_strv_builder_add(words, word);
}

bool arguments_parse(Arguments *arguments, char **argv, const GOptionEntry *options,
                     const char *description) {
    g_autoptr(GOptionContext) context = context_new(command_find(argv[0]), options, description);
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    for (; *argv && !g_str_equal(*argv, "--"); argv++)
        add_word(builder, *argv, options);
    g_auto(GStrv) words = g_strv_builder_end(builder);
    g_autoptr(GError) error = NULL;
    if (!g_option_context_parse_strv(context, &words, &error)) {
        bool is_unknown = error->code == G_OPTION_ERROR_UNKNOWN_OPTION;
        complain("%s; %s'%s --help' lists the options", error->message,
                 is_unknown ? "compiler flags go after '--', and " : "", g_get_prgname());
        return false;
    }
    *arguments = (Arguments){g_strdupv(words + 1), g_strv_length(words + 1),
                             (const char *const *)(*argv ? argv + 1 : argv)};
    return true;
}

void arguments_clear(Arguments *arguments) {
    g_strfreev(arguments->operands);
}

static void print_line(const char *prefix, const char *format, va_list arguments) {
    g_autofree char *message = g_strdup_vprintf(format, arguments);
    g_autofree char *safe = escape_string(message);
    (void)fprintf(stderr, "%s%s\n", prefix, safe);
}

ExitStatus complain(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    print_line("ssalint: error: ", format, arguments);
    va_end(arguments);
    return STATUS_TROUBLE;
}

void tell(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    print_line("", format, arguments);
    va_end(arguments);
}

char *display_path(const char *path) {
    g_autofree char *here = path_resolve(".", NULL);
    return g_strdup(path_below(here, path));
}

const char *plural(uint64_t count) {
    return count == 1 ? "" : "s";
}
