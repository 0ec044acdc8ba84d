/* The text form: what the parser infers and refuses, what the printer shows, and the round trip. */
#include "tests/unit/core/text.h"

#include <string.h>

static void assert_body_prints(const char *text, IrPrintOptions options, const char *expected) {
    g_autoptr(IrModule) module = module_of(text);
    g_autoptr(GString) out = g_string_new(NULL);
    ir_print_func(ir_module_open(module, ir_find_symbol(module, "f"), module->arena), options, out);
    cr_assert_str_eq(out->str, expected, "%s", out->str);
}

static const char choice[] = "function @f(n: i32) -> i32 {\n"
                             "    y.7 = assign 1\n"
                             "    %c = slt %n, -2\n"
                             "    branch %c, then, end\n"
                             "then:\n"
                             "    %r = read y.7\n"
                             "    %s = call @g, %r\n"
                             "    y.9 = assign %s\n"
                             "    jump end\n"
                             "end:\n"
                             "    y.4 = phi y.7, y.9\n"
                             "    return y.4\n"
                             "}\n"
                             "function @g(i32) -> i32\n";

Test(ir_text, the_exact_form_shows_what_was_inferred) {
    assert_body_prints(choice, (IrPrintOptions){0},
                       "function @f(i32) -> i32 {\n"
                       "    var n: i32 size 4 align 4 [parameter]\n"
                       "    var y: i32 size 4 align 4\n"
                       "b0:\n"
                       "    %n = parameter i32 0\n"
                       "    %1 = const i32 1\n"
                       "    y.1 = assign i32 %1\n"
                       "    %2 = const i32 -2 [signed]\n"
                       "    %3 = slt %n, %2\n"
                       "    branch %3, b1, b2\n"
                       "b1: from b0\n"
                       "    %4 = read i32 &y, y.1\n"
                       "    %5 = global @g\n"
                       "    %6 = call i32 %5, %4 (i32) -> i32\n"
                       "    y.2 = assign i32 %6\n"
                       "    jump b2\n"
                       "b2: from b0, b1\n"
                       "    y.3 = phi i32 y.1, y.2\n"
                       "    return y.3\n"
                       "}\n");
}

static void note_returns(void *context G_GNUC_UNUSED, const IrPrinter *printer, IrValueId value,
                         GString *out) {
    ir_print_operand(printer, value, out);
    if (strcmp(out->str, "y.3") != 0)
        g_string_truncate(out, 0);
}

static void note_entry(void *context, const IrPrinter *printer G_GNUC_UNUSED, IrBlockId block, GString *out) {
    if (block.index == 0)
        g_string_append(out, context);
}

Test(ir_text, the_compact_form_hides_reads_and_carries_notes) {
    assert_body_prints(choice,
                       (IrPrintOptions){.is_compact = true,
                                        .value_note = note_returns,
                                        .block_note = note_entry,
                                        .context = "one\ntwo\n"},
                       "function @f(n: i32) -> i32 {\n"
                       "b0:\n"
                       "    ; one\n"
                       "    ; two\n"
                       "    %n = parameter i32 0\n"
                       "    y.1 = assign 1\n"
                       "    %1 = slt %n, -2\n"
                       "    branch %1, b1, b2\n"
                       "b1: from b0\n"
                       "    %2 = call i32 @g, y.1\n"
                       "    y.2 = assign %2\n"
                       "    jump b2\n"
                       "b2: from b0, b1\n"
                       "    y.3 = phi y.1, y.2                       ; y.3\n"
                       "    return y.3\n"
                       "}\n");
}

Test(ir_text, every_form_round_trips) {
    g_autofree char *text = NULL;
    cr_assert(g_file_get_contents(TESTS_FOLDER "/fuzz/ir_text/every_form", &text, NULL, NULL));
    g_autoptr(IrModule) module = module_of(text);
    assert_round_trips(module);
}

Test(ir_text, bad_text_and_bad_ir_are_refused_with_the_cause) {
    static const char *const cases[][2] = {
        {"%a = frob 1\nreturn 0", "line 3: expected an operation, not 'frob'"},
        {"return %b", "line 3: there is no value '%b'"},
        {"jump nowhere", "there is no block 'nowhere'"},
        {"%a = add 1, 2\n%a = add 1, 2\nreturn %a", "line 4: '%a' is defined twice"},
        {"%a = add 1, 2 [fast]\nreturn %a", "'fast' is not a flag"},
        {"%a = add 1, 2", "must have one terminator"},
        {"return 0\nreturn 0", "must have one terminator"},
        {"a:\njump a", "leads to the entry"},
        {"branch true, a, a\na:\nreturn 0", "two edges"},
        {"branch true, a\na:\nreturn 0", "wrong number of successors"},
        {"jump a\na: from b\nreturn 0\nb:\nreturn 0", "other predecessors"},
        {"jump a\na:\n%x = add 1, 2\n%y = phi %x\nreturn 0", "follows a value that is not a phi"},
        {"jump a\na:\n%y = phi 1, 2\nreturn 0", "one operand for each predecessor"},
        {"%a = add i64 %n, 1\nreturn 0", "operand of the wrong type"},
        {"%a = add %n\nreturn 0", "too few operands"},
        {"%a = neg %n, %n\nreturn 0", "too many operands"},
        {"%a = fadd %n, %n\nreturn 0", "has the wrong type"},
        {"%a = const i8 256\nreturn 0", "more bits than its type"},
        {"%a = sext i8 %n\nreturn 0", "does not widen"},
        {"%a = trunc i64 %n\nreturn 0", "does not narrow"},
        {"%a = reinterpret f64 %n\nreturn 0", "changes the width"},
        {"store null, true\nreturn 0", "puts a bool in memory"},
        {"%a = atomic mul, null, 1\nreturn 0", "not atomic"},
        {"%a = parameter i32 1\nreturn 0", "does not match the function's signature"},
        {"return", "does not match the function's result"},
        {"call @g\nreturn 0", "does not match its signature"},
        {"jump a\na:\n%p = local &n\nreturn 0", "outside the entry"},
        {"%a = add %b, 1\n%b = add 1, 1\nreturn 0", "does not dominate"},
        {"branch true, a, b\na:\n%x = add 1, 1\njump b\nb:\nreturn %x", "does not dominate"},
        {"return 0\na:\n%x = neg i32 %y\njump b\nb:\n%y = neg %x\njump a", "depends on itself"},

    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *text =
            g_strdup_printf("function @g(i32)\nfunction @f(n: i32) -> i32 {\n%s\n}", cases[i][0]);
        g_autofree char *error = NULL;
        g_autoptr(IrModule) module = ir_parse_module(text, &error);
        cr_expect(!module && strstr(error, cases[i][1]), "%s\ngave: %s", cases[i][0],
                  error ? error : "no error");
    }
}

Test(ir_text, bad_declarations_are_refused) {
    static const char *const cases[][2] = {
        {"global @a size 2 = 0: \"abc\"", "pass its end"},
        {"global @a size 8 = 2: \"a\", 0: \"b\"", "out of order"},
        {"global @a = 0: @b", "there is no symbol 'b'"},
        {"global @a\nglobal @a", "defined twice"},
        {"global @a at 1 in 5", "file that does not exist"},
        {"function @f(void)", "signature is malformed"},
        {"target \"x\" int 7", "impossible width"},
        {"file \"a", "the string has no end"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *error = NULL;
        g_autoptr(IrModule) module = ir_parse_module(cases[i][0], &error);
        cr_expect(!module && strstr(error, cases[i][1]), "%s\ngave: %s", cases[i][0],
                  error ? error : "no error");
    }
}
