/* `ssalint asm`: one source to x86-64 assembly. */
#include "analyzer/cli/output.h"
#include "analyzer/verify/compilation.h"

static const char description[] =
    "The code is compiled from the SSA that the checks read, with its facts applied; 'cc OUT.s' assembles "
    "and\n"
    "links it. This command runs nothing, but the program that you build from its output runs your code.";

ExitStatus asm_command(char **argv) {
    g_autofree char *output = NULL;
    gboolean checks_facts = false;
    const GOptionEntry options[] = {
        {"output", 'o', 0, G_OPTION_ARG_FILENAME, &output, "Write to FILE, not to standard output", "FILE"},
        {"check-facts", 0, 0, G_OPTION_ARG_NONE, &checks_facts,
         "Make the code test each fact, and abort at a wrong one", NULL},
        {0},
    };
    g_auto(Arguments) arguments = {0};
    if (!arguments_parse(&arguments, argv, options, description))
        return STATUS_TROUBLE;
    if (arguments.count != 1)
        return complain("name one source, as in 'ssalint asm list.c -o list.s'");
    g_autoptr(Compilation) compilation = output_check(output) ? compilation_open(&arguments) : NULL;
    g_autoptr(GString) text = g_string_new(NULL);
    bool is_written = compilation && compilation_translate(compilation) &&
                      compilation_assemble(compilation, 0, checks_facts, NULL, text) &&
                      output_write(output, text->str, text->len);
    return is_written ? STATUS_CLEAN : STATUS_TROUBLE;
}
