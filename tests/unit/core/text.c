/* Helpers for tests that are written in the IR's text. */
#include "tests/unit/core/text.h"

#include "ir/core/serializer.h"

IrModule *module_of(const char *text) {
    g_autofree char *error = NULL;
    IrModule *module = ir_parse_module(text, &error);
    cr_assert(module, "%s\n%.4000s", error, text);
    return module;
}

char *text_of_module(const IrModule *module, IrPrintOptions options) {
    GString *out = g_string_new(NULL);
    ir_print_module(module, options, out);
    return g_string_free(out, FALSE);
}

static void assert_prints_as(const IrModule *module, const char *expected) {
    g_autofree char *text = text_of_module(module, (IrPrintOptions){.shows_spans = true});
    size_t same = 0;
    while (text[same] && text[same] == expected[same])
        same++;
    size_t from = same - MIN(same, 80);
    cr_assert(text[same] == expected[same], "%.160s\nwas\n%.160s", text + from, expected + from);
}

void assert_round_trips(const IrModule *module) {
    g_autofree char *text = text_of_module(module, (IrPrintOptions){.shows_spans = true});
    g_autoptr(IrModule) parsed = module_of(text);
    assert_prints_as(parsed, text);

    g_autoptr(GString) bytes = g_string_new(NULL);
    g_autofree char *error = NULL;
    ir_module_write(module, "/", bytes);
    g_autoptr(IrModule) read = ir_module_read(bytes->str, bytes->len, "/", &error);
    cr_assert(read, "%s", error);
    assert_prints_as(read, text);
}
