/* The back end on IR text: each test compiles a module, links it with cc and runs it. */
#include "ir/core/parser.h"
#include "ir/facts/range.h"
#include "ir/x86/assembly.h"

#include <criterion/criterion.h>
#include <glib/gstdio.h>
#include <string.h>
#include <sys/wait.h>

#if defined(__x86_64__) && defined(__linux__)
TestSuite(native);
#else
TestSuite(native, .disabled = true);
#endif

enum { ABORTED = -SIGABRT };

/* Changes each value after the analysis, which makes its facts wrong. */
typedef struct {
    void (*change)(IrFunc *func, IrValue *value);
} Tampering;

static const IrAnalysis *analyse(IrFunc *func, void *context) {
    const IrAnalysis *analysis = ir_analyse(func, NULL, IR_STAGE_FACTS);
    const Tampering *tampering = context;
    for (uint32_t n = 1; tampering && n < func->values.count; n++)
        tampering->change(func, &func->values.items[n]);
    return analysis;
}

static GString *compile(const char *text, bool checks_facts, const Tampering *tampering) {
    char *error = NULL;
    IrModule *module = ir_parse_module(text, &error);
    cr_assert(module, "%s", error);
    GString *assembly = g_string_new(NULL);
    error = x86_compile(module, &(X86Options){analyse, (void *)tampering, checks_facts, NULL}, assembly);
    cr_assert_null(error, "%s", error);
    ir_module_free(module);
    return assembly;
}

static int spawn(const char *folder, const char *const *words, char **errors) {
    int status = 0;
    cr_assert(g_spawn_sync(folder, (char **)words, NULL, G_SPAWN_SEARCH_PATH, NULL, NULL, NULL, errors,
                           &status, NULL));
    return WIFEXITED(status) ? WEXITSTATUS(status) : -WTERMSIG(status);
}

/* Returns the exit status, or minus the signal. `errors` may be NULL. */
static int run(const char *text, bool checks_facts, const Tampering *tampering, char **errors) {
    g_autoptr(GString) assembly = compile(text, checks_facts, tampering);
    g_autofree char *folder = g_dir_make_tmp("ssalint-test-XXXXXX", NULL);
    g_autofree char *source = g_build_filename(folder, "test.s", NULL);
    g_autofree char *program = g_build_filename(folder, "a.out", NULL);
    cr_assert(g_file_set_contents(source, assembly->str, -1, NULL));
    cr_assert_eq(spawn(folder, (const char *[]){"cc", source, NULL}, NULL), 0, "%s", assembly->str);
    int status = spawn(folder, (const char *[]){program, NULL}, errors);
    g_remove(source);
    g_remove(program);
    g_remove(folder);
    return status;
}

static void expect_status(const char *text, int status) {
    cr_expect_eq(run(text, false, NULL, NULL), status);
    cr_expect_eq(run(text, true, NULL, NULL), status);
}

/* The phi is used after the loop, so the copy for the back edge may not run on the way out. */
Test(native, lost_copy_problem) {
    expect_status("function @main(i32) -> i32 {\n"
                  "entry:\n"
                  "    %one = parameter 0\n"
                  "    jump loop\n"
                  "loop:\n"
                  "    %x = phi %one, %next\n"
                  "    %next = add %x, %one\n"
                  "    %more = slt %next, 10\n"
                  "    branch %more, loop, done\n"
                  "done:\n"
                  "    return %x\n"
                  "}\n",
                  9);
}

/* The phis read each other, so their copies form a cycle. */
Test(native, swap_problem) {
    expect_status("function @main(i32) -> i32 {\n"
                  "entry:\n"
                  "    %one = parameter 0\n"
                  "    jump loop\n"
                  "loop:\n"
                  "    %a = phi %one, %b\n"
                  "    %b = phi i32 2, %a\n"
                  "    %n = phi %one, %next\n"
                  "    %next = add %n, 1\n"
                  "    %more = slt %n, 4\n"
                  "    branch %more, loop, done\n"
                  "done:\n"
                  "    %tens = mul %a, 10\n"
                  "    %digits = add %tens, %b\n"
                  "    return %digits\n"
                  "}\n",
                  21);
}

Test(native, a_loop_runs_in_registers_without_copies) {
    g_autoptr(GString) assembly = compile("function @sum(i32) -> i32 {\n"
                                          "entry:\n"
                                          "    %n = parameter 0\n"
                                          "    jump loop\n"
                                          "loop:\n"
                                          "    %i = phi %n, %fewer\n"
                                          "    %sum = phi i32 0, %more\n"
                                          "    %more = xor %sum, %i\n"
                                          "    %fewer = sub %i, 1\n"
                                          "    %again = sgt %fewer, 0\n"
                                          "    branch %again, loop, done\n"
                                          "done:\n"
                                          "    return %more\n"
                                          "}\n",
                                          false, NULL);
    cr_expect_null(strstr(assembly->str, "(%rsp)"), "%s", assembly->str);
    cr_expect(g_regex_match_simple(":\n\txor .*\n\tsub .*\n\tcmpl .*\n\tjg ", assembly->str, 0, 0), "%s",
              assembly->str);
}

/* `check` has the given body, and is called with a = 1 and b = 100. */
#define CALLED(body) \
    "function @check(i32, i32) -> i32 {\n" body "}\n" \
    "function @main() -> i32 {\n" \
    "    %result = call @check, 1, 100\n" \
    "    return %result\n" \
    "}\n"

static void expect_wrong_fact(const char *text, void (*change)(IrFunc *, IrValue *), const char *pattern) {
    g_autofree char *errors = NULL;
    cr_expect_geq(run(text, true, NULL, NULL), 0);
    cr_expect_eq(run(text, true, &(Tampering){change}, &errors), ABORTED);
    cr_expect(g_regex_match_simple(pattern, errors, 0, 0), "%s", errors);
}

static void and_becomes_or(IrFunc *func, IrValue *value) {
    (void)func;
    value->op = value->op == IR_AND ? IR_OR : value->op;
}

Test(native, a_wrong_range_is_reported) {
    expect_wrong_fact(CALLED("    %b = parameter 1\n"
                             "    %low = and %b, 7\n"
                             "    return %low\n"),
                      and_becomes_or, ":3:1: ssalint: wrong fact in 'check': .* is in 0..7\n$");
}

Test(native, a_wrong_constant_is_reported_and_changes_the_result) {
    const char *text = CALLED("    %b = parameter 1\n"
                              "    %none = and %b, 0\n"
                              "    return %none\n");
    expect_wrong_fact(text, and_becomes_or, ":3:1: .* is 0\n$");
    cr_expect_eq(run(text, false, &(Tampering){and_becomes_or}, NULL), 0);
}

static void shift_becomes_sum(IrFunc *func, IrValue *value) {
    (void)func;
    value->op = value->op == IR_SHL ? IR_ADD : value->op;
}

Test(native, wrong_known_bits_are_reported) {
    expect_wrong_fact(CALLED("    %b = parameter 1\n"
                             "    %even = shl %b, i32 1\n"
                             "    return %even\n"),
                      shift_becomes_sum, ":3:1: .* has the bits 0x1 clear");
}

static void tests_turn_round(IrFunc *func, IrValue *value) {
    (void)func;
    if (value->op == IR_SGT || value->op == IR_NE)
        value->op = ir_comparison_negated(value->op);
}

Test(native, a_wrong_relation_is_reported) {
    expect_wrong_fact(CALLED("    %a = parameter 0\n"
                             "    %b = parameter 1\n"
                             "    %above = sgt %a, %b\n"
                             "    branch %above, yes, no\n"
                             "yes:\n"
                             "    %difference = sub %a, %b\n"
                             "    return %difference\n"
                             "no:\n"
                             "    return 0\n"),
                      tests_turn_round, ":7:1: .* [<>] ");
}

Test(native, a_wrong_claim_of_not_null_is_reported) {
    expect_wrong_fact("function @check(ptr) -> i32 {\n"
                      "    %p = parameter 0\n"
                      "    %set = ne %p, null\n"
                      "    branch %set, yes, no\n"
                      "yes:\n"
                      "    %n = load i32 %p\n"
                      "    return %n\n"
                      "no:\n"
                      "    return 0\n"
                      "}\n"
                      "function @main() -> i32 {\n"
                      "    %result = call @check, null\n"
                      "    return %result\n"
                      "}\n",
                      tests_turn_round, ":6:1: .* (is not null|!= 'NULL')\n$");
}

static void first_case_becomes_one(IrFunc *func, IrValue *value) {
    if (value->op == IR_SWITCH)
        func->switches.items[0].cases.items[0] = (IrCase){1, 1, 1};
}

Test(native, a_wrong_dead_edge_is_reported) {
    expect_wrong_fact(CALLED("    %a = parameter 0\n"
                             "    %low = and %a, 3\n"
                             "    switch %low, other, 9: nine\n"
                             "nine:\n"
                             "    return 9\n"
                             "other:\n"
                             "    return 0\n"),
                      first_case_becomes_one, ":4:1: .* control never goes from here to line 6\n$");
}

static void elements_coincide(IrFunc *func, IrValue *value) {
    (void)func;
    value->immediate = value->op == IR_INDEX ? 0 : value->immediate;
}

Test(native, a_wrong_forwarding_is_reported_and_changes_the_result) {
    const char *text = CALLED("    var pair: aggregate size 8 align 4\n"
                              "    %a = parameter 0\n"
                              "    %b = parameter 1\n"
                              "    %second = index 4, &pair, 1\n"
                              "    store &pair, %a\n"
                              "    store %second, %b\n"
                              "    %first = load i32 &pair\n"
                              "    return %first\n");
    expect_wrong_fact(text, elements_coincide, ":8:1: .* still holds ");
    cr_expect_eq(run(text, false, &(Tampering){elements_coincide}, NULL), 1, "memory holds 100 by then");
}

static IrBits sample(GRand *random, unsigned bits) {
    IrBits power = (IrBits)1 << g_rand_int_range(random, 0, (int)bits);
    IrBits any = 0;
    for (int n = 0; n < 4; n++)
        any = any << 32 | g_rand_int(random);
    const IrBits choices[] = {0, any, any % bits, power, power - 1, -power};
    return choices[g_rand_int_range(random, 0, G_N_ELEMENTS(choices))] & ir_bit_mask(bits);
}

static void append_constant(GString *text, IrType type, IrBits bits) {
    g_string_append_printf(text, "%s 0x%llx%016llx", ir_type_text[type], (unsigned long long)(bits >> 64),
                           (unsigned long long)bits);
}

/* The operand is hidden from the facts. It comes from a wider value, so its register has stray upper bits. */
static void append_hidden(GString *text, const char *name, unsigned number, IrType type, IrBits bits,
                          unsigned width) {
    g_string_append_printf(text, "    %%wide_%s%u = hide ", name, number);
    append_constant(text, IR_I128, bits | (ir_bit_mask(128) / 3 & ~ir_bit_mask(width)));
    g_string_append_printf(text, "\n    %%%s%u = %s %s %%wide_%s%u\n", name, number,
                           type == IR_I128 ? "hide" : "trunc", ir_type_text[type], name, number);
}

/* Appends code that returns the operation unless it gives what the folder says. */
static void append_trial(GString *text, GRand *random, unsigned number, IrOp op, IrType type) {
    unsigned width = 8U << (type - IR_I8);
    IrType result_type = ir_op_has(op, IR_COMPARES) ? IR_BOOL : type;
    IrBits left = sample(random, width);
    IrBits right = sample(random, width);
    IrBits result = 0;
    if (!ir_fold_integer(op, width, result_type == IR_BOOL ? 1 : width, left, right, &result))
        return;
    append_hidden(text, "left", number, type, left, width);
    append_hidden(text, "right", number, type, right, width);
    g_string_append_printf(text, "    %%result%u = %s %%left%u", number, ir_op_info[op].text, number);
    if (op < IR_NEG || op > IR_BYTE_SWAP) {
        g_string_append(text, ", ");
        if (number % 2)
            append_constant(text, type, right);
        else
            g_string_append_printf(text, "%%right%u", number);
    }
    g_string_append_printf(text, "\n    %%hidden%u = hide %%result%u\n    %%right_answer%u = eq %%hidden%u, ",
                           number, number, number, number);
    append_constant(text, result_type, result);
    g_string_append_printf(
        text, "\n    branch %%right_answer%u, passed%u, failed%u\nfailed%u:\n    return %d\npassed%u:\n",
        number, number, number, number, op, number);
}

/* C promotes narrow operands, so no program reaches most of these. */
Test(native, integer_operations_agree_with_the_folder_at_every_width) {
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    for (IrType type = IR_I8; type <= IR_I128; type++) {
        g_autoptr(GString) text = g_string_new("function @main() -> i32 {\nentry:\n");
        unsigned number = 0;
        for (IrOp op = IR_ADD; op <= IR_UGE; op++)
            for (int n = 0; n < 24; n++)
                append_trial(text, random, number++, op, type);
        g_string_append(text, "    return 0\n}\n");
        int wrong = run(text->str, false, NULL, NULL);
        cr_expect_eq(wrong, 0, "%s %s", ir_op_info[MAX(wrong, 0)].text, ir_type_text[type]);
    }
}
