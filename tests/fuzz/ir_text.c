/* Any text is either refused with a message, or a module whose exact text parses and prints back the same. */
#include "tests/fuzz/fuzz.h"
#include "tests/fuzz/modules.h"

static char *reprint(const char *text) {
    g_autofree char *error = NULL;
    IrModule *module = ir_parse_module(text, &error);
    g_assert(!module != !error);
    if (!module)
        return NULL;
    exercise_module(module);
    GString *printed = g_string_new(NULL);
    ir_print_module(module, (IrPrintOptions){.shows_spans = true}, printed);
    ir_module_free(module);
    return g_string_free(printed, FALSE);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    g_autofree char *text = g_strndup((const char *)data, size);
    g_autofree char *first = text ? reprint(text) : NULL;
    if (!first)
        return 0;
    g_autofree char *second = reprint(first);
    g_assert_cmpstr(first, ==, second);
    return 0;
}
