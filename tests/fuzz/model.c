/* Any clauses are either refused with a message, or a model that calls of every shape can use. */
#include "tests/fuzz/fuzz.h"
#include "tests/fuzz/modules.h"

static const char callers[] = "function @f(ptr, i64, ptr, ...) -> ptr\n"
                              "function @g(i32) -> i32\n"
                              "global @text [defined internal const string] size 3 align 1 = 0: \"%s\\000\"\n"
                              "function @inner(p: ptr, n: i64) -> ptr {\n"
                              "var buffer: aggregate size 8 align 1\n"
                              "%first = call @f, &buffer, 9, @text, %p\n"
                              "%second = call @f, %first, %n, %p\n"
                              "%third = call @f, %first, %n, null\n"
                              "store %third, %second\n"
                              "return %second\n"
                              "}\n"
                              "function @outer(n: i32) -> i32 {\n"
                              "%result = call @inner, @text, 4\n"
                              "%value = load i32 %result\n"
                              "%other = call @g, %value\n"
                              "%quotient = sdiv %n, %other\n"
                              "return %quotient\n"
                              "}\n";

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    g_autofree char *clauses = size ? g_strndup((const char *)data, size) : g_strdup("");
    g_autofree char *text = g_strconcat("f, g(p, n, q, ...): ", clauses, NULL);
    g_autofree char *error = NULL;
    bool is_accepted = models_add_text(shared_models(), text, &error);
    g_assert_true(is_accepted == !error);
    if (!is_accepted)
        return 0;
    IrModule *module = ir_parse_module(callers, &error);
    g_assert_cmpstr(error, ==, NULL);
    link_alone(module);
    ir_module_free(module);
    return 0;
}
