/* What the linker makes of trees of modules: bindings, properties, targets, order, and what a result depends
 * on. */
#include "tests/unit/core/text.h"

#include "ir/link/linker.h"

#include <string.h>

enum { MOST_MODULES = 6 };

typedef struct {
    IrModule *modules[MOST_MODULES];
    Program *program;
} Tree;

static bool is_exit(const void *context G_GNUC_UNUSED, const char *name) {
    return strcmp(name, "exit") == 0;
}

/* Each text starts with its path under /p, on a line of its own. */
static Tree *tree_of(const char *const *texts) {
    Tree *tree = g_new0(Tree, 1);
    LinkInput inputs[MOST_MODULES] = {0};
    uint32_t count = 0;
    for (; texts[count]; count++) {
        int length = (int)strcspn(texts[count], "\n");
        g_autofree char *text =
            g_strdup_printf("file \"/p/%.*s\"%s", length, texts[count], texts[count] + length);
        inputs[count].module = tree->modules[count] = module_of(text);
    }
    tree->program = program_link(&(LinkRequest){inputs, count, "/p", is_exit, NULL});
    return tree;
}

static void tree_free(Tree *tree) {
    program_free(tree->program);
    for (size_t i = 0; i < MOST_MODULES; i++)
        ir_module_free(tree->modules[i]);
    g_free(tree);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Tree, tree_free)

#define TREE(...) tree_of((const char *const[]){__VA_ARGS__, NULL})
#define EMPTY(name, flags) "function @" name "() " flags " {\nreturn\n}\n"
#define CALLS(name, callee) "function @" name "() {\ncall @" callee "\nreturn\n}\n"
#define DECLARED(name) "function @" name "()\n"

static uint32_t task_of(const Tree *tree, size_t module, const char *name) {
    return program_final_task(tree->program, tree->modules[module],
                              ir_find_symbol(tree->modules[module], name));
}

static const LinkedSymbol *linked(const Tree *tree, size_t module, const char *name) {
    g_autoptr(ProgramView) view = program_view_new(tree->program, 0);
    return program_symbol(
        view, program_key(view, tree->modules[module], ir_find_symbol(tree->modules[module], name)));
}

static const char *defined_in(const Tree *tree, size_t module, const char *name) {
    const LinkedSymbol *symbol = linked(tree, module, name);
    return symbol->is_defined ? symbol->module->files.items[0].path + strlen("/p/") : "nowhere";
}

static const char *task_name(const Tree *tree, uint32_t task) {
    return program_find(tree->program, program_task(tree->program, task)->key)->symbol->name;
}

/* Each task, with a mark if it is not final, and the number of summaries that it sees. */
static void assert_plan(const Tree *tree, const char *expected) {
    g_autoptr(GString) plan = g_string_new(NULL);
    for (uint32_t i = 0; i < program_task_count(tree->program); i++) {
        const ProgramTask *task = program_task(tree->program, i);
        g_string_append_printf(plan, "%s%s%s:%u", i ? " " : "", task_name(tree, i), task->is_final ? "" : "'",
                               task->inputs.count);
    }
    cr_assert_str_eq(plan->str, expected, "%s", plan->str);
}

Test(linker, statics_stay_in_their_files) {
    g_autoptr(Tree) tree =
        TREE("a.c\n" EMPTY("f", "[internal]"), "b.c\n" EMPTY("f", "[internal]"), "c.c\n" DECLARED("f"));
    cr_assert_str_eq(defined_in(tree, 0, "f"), "a.c");
    cr_assert_str_eq(defined_in(tree, 1, "f"), "b.c");
    cr_assert_str_eq(defined_in(tree, 2, "f"), "nowhere");
}

Test(linker, a_repeated_name_goes_to_the_nearest_definition_or_to_none) {
    g_autoptr(Tree) tree = TREE("x/f.c\n" EMPTY("f", ""), "y/f.c\n" EMPTY("f", ""), "y/use.c\n" DECLARED("f"),
                                "use.c\n" DECLARED("f"));
    cr_assert_str_eq(defined_in(tree, 0, "f"), "x/f.c");
    cr_assert_str_eq(defined_in(tree, 2, "f"), "y/f.c");
    cr_assert_str_eq(defined_in(tree, 3, "f"), "nowhere");
}

Test(linker, one_program_lends_nothing_to_another) {
    g_autoptr(Tree) tree =
        TREE("a.c\n" EMPTY("main", "") EMPTY("f", "") EMPTY("abort", ""),
             "b.c\n" EMPTY("main", "") DECLARED("f"), "lib.c\n" DECLARED("f") "function @abort() [system]");
    cr_assert_str_eq(defined_in(tree, 1, "f"), "nowhere");
    cr_assert_str_eq(defined_in(tree, 2, "f"), "a.c");
    cr_assert_str_eq(defined_in(tree, 2, "abort"), "nowhere");
}

Test(linker, a_definition_of_another_type_is_not_the_callee) {
    g_autoptr(Tree) tree = TREE("a.c\n" EMPTY("f", ""), "b.c\nfunction @f(i32)", "c.c\nglobal @f",
                                "d.c\nfunction @f(...) -> i32");
    cr_assert_str_eq(defined_in(tree, 1, "f"), "nowhere");
    cr_assert_str_eq(defined_in(tree, 2, "f"), "nowhere");
    cr_assert_str_eq(defined_in(tree, 3, "f"), "a.c");
}

Test(linker, a_file_compiled_twice_is_ambiguous_only_where_it_differs) {
    g_autoptr(Tree) tree =
        TREE("a.c\n" EMPTY("same", "") "function @other() {\nreturn\n}",
             "a.c\n" EMPTY("same", "") CALLS("other", "same"), "b.c\n" DECLARED("same") DECLARED("other"));
    cr_assert_str_eq(defined_in(tree, 2, "same"), "a.c");
    cr_assert_str_eq(defined_in(tree, 2, "other"), "nowhere");
    cr_assert_eq(program_task_count(tree->program), 3);
}

Test(linker, weak_definitions_yield_and_prove_nothing) {
    g_autoptr(Tree) tree =
        TREE("a.c\n" EMPTY("f", "[weak]") "function @g() [weak] {\nunreachable\n}\n" CALLS("h", "g"),
             "b.c\n" EMPTY("f", ""));
    cr_assert_str_eq(defined_in(tree, 0, "f"), "b.c");
    cr_assert(!linked(tree, 0, "g")->never_returns && !linked(tree, 0, "h")->never_returns);
    cr_assert_eq(program_task(tree->program, task_of(tree, 0, "h"))->inputs.count, 0);
}

Test(linker, an_alias_is_its_target) {
    g_autoptr(Tree) tree =
        TREE("a.c\n" EMPTY("f", "[internal]") "function @g() alias @f\nfunction @loop() alias @loop",
             "b.c\n" DECLARED("g"));
    cr_assert_eq(linked(tree, 1, "g"), linked(tree, 0, "f"));
    cr_assert_str_eq(defined_in(tree, 0, "loop"), "nowhere");
}

#define HEADER(name, line) "function @" name "() [internal] at 3 in 1 { at 3 in 1\n" line " at 4 in 1\nreturn at 5 in 1\n}\n"
#define INCLUDER(path) path "\nfile \"/p/h.h\"\nglobal @n [defined internal] at 1 in 1\n" DECLARED("out") \
    HEADER("pure", "call @out") HEADER("outer", "call @pure") HEADER("counts", "store @n, 1")

Test(linker, a_header_function_is_one_unless_it_has_state) {
    g_autoptr(Tree) tree = TREE(INCLUDER("a.c"), INCLUDER("b.c"));
    cr_assert_eq(task_of(tree, 0, "outer"), task_of(tree, 1, "outer"));
    cr_assert_neq(task_of(tree, 0, "counts"), task_of(tree, 1, "counts"));
    cr_assert_eq(program_task_count(tree->program), 4);
}

Test(linker, never_returning_is_a_fixed_point) {
    g_autoptr(Tree) tree = TREE(
        "a.c\n" DECLARED("exit") DECLARED("skipped") CALLS("trusts", "skipped") CALLS(
            "die", "raise") "function @raise() {\nbranch true, a, b\na:\ncall @die\nreturn\nb:\ncall "
                            "@exit\nreturn\n}\n"
                            "function @walk() {\nbranch true, a, b\na:\ncall @walk\njump b\nb:\nreturn\n}\n"
                            "function @spin() {\njump a\na:\nbranch true, a, b [looptest]\nb:\nreturn\n}",
        "b.c\nfunction @skipped() [defined skipped]");
    cr_assert(linked(tree, 0, "die")->never_returns && linked(tree, 0, "raise")->never_returns &&
              linked(tree, 0, "spin")->never_returns);
    cr_assert(!linked(tree, 0, "walk")->never_returns && !linked(tree, 0, "trusts")->never_returns);
    cr_assert_eq(task_of(tree, 0, "skipped"), IR_NO_INDEX);
}

Test(linker, a_global_is_never_written_unless_something_could) {
    g_autoptr(Tree) tree = TREE(
        "a.c\nglobal @read [defined]\nglobal @set [defined]\nglobal @lent [defined]\nglobal @held [defined]\n"
        "global @common [defined]\nglobal @port [defined volatile]\nglobal @holder [defined const] size 8 = "
        "0: @held\n"
        "function @take(ptr const)\nfunction @f() {\n%p = index 4, @read, 1\n%v = load %p\ncall @take, "
        "@lent\nreturn\n}",
        "b.c\nglobal @set\nglobal @common [defined]\nfunction @g() {\nstore @set, 1\nreturn\n}");
    cr_assert(linked(tree, 0, "read")->is_never_written && linked(tree, 0, "holder")->is_never_written);
    for (const char *const *name = (const char *const[]){"set", "lent", "held", "common", "port", NULL};
         *name; name++)
        cr_expect(!linked(tree, 0, *name)->is_never_written, "%s", *name);
}

Test(linker, code_that_was_not_read_may_write_any_exported_global) {
    g_autoptr(IrModule) module =
        module_of("global @open [defined]\nglobal @own [defined internal]\n" EMPTY("f", ""));
    Tree tree = {{module},
                 program_link(&(LinkRequest){
                     .inputs = (LinkInput[]){{module, false}, {NULL, true}}, .input_count = 2, .root = "/"})};
    cr_assert(!linked(&tree, 0, "open")->is_never_written && linked(&tree, 0, "own")->is_never_written);
    program_free(tree.program);
}

static void assert_targets(const Tree *tree, const char *function, uint32_t count, const char *one_of_them) {
    g_autoptr(ProgramView) view = program_view_new(tree->program, task_of(tree, 0, function));
    const IrFunc *func =
        ir_module_open(tree->modules[0], ir_find_symbol(tree->modules[0], function), tree->modules[0]->arena);
    IrValueId call = {1};
    while (ir_value(func, call)->op != IR_CALL)
        call.index++;
    SymbolKeys targets = program_call_targets(view, func, call);
    bool is_there = false;
    for (uint32_t i = 0; i < targets.count; i++)
        is_there |= strcmp(program_symbol(view, targets.keys[i])->symbol->name, one_of_them) == 0;
    cr_assert(targets.count == count && is_there, "%s has %u targets", function, targets.count);
}

Test(linker, addresses_flow_through_fields_globals_and_arguments) {
    g_autoptr(Tree) tree = TREE(
        "a.c\nfield hooks.alloc size 8\nglobal @hook\n"
        "function @by_field(p: ptr) {\n%a = field hooks.alloc, %p\n%f = load ptr %a\ncall %f\nreturn\n}\n"
        "function @by_global() {\n%f = load ptr @hook\ncall %f\nreturn\n}\n",
        "b.c\nfield hooks.alloc size 8\n" DECLARED("malloc")
            EMPTY("mine",
                  "") "global @hook [defined] size 8 = 0: @malloc\n"
                      "function @set(f: ptr) {\nstore &f, %f\n%v = load ptr &f\nstore @hook, %v\nreturn\n}\n"
                      "function @start(p: ptr) {\ncall @set, @mine\n%a = field hooks.alloc, %p\n%v = load "
                      "ptr @hook\nstore %a, %v\nreturn\n}");
    assert_targets(tree, "by_global", 2, "mine");
    assert_targets(tree, "by_field", 2, "malloc");
    cr_assert_eq(program_task(tree->program, task_of(tree, 0, "by_field"))->inputs.count, 1);
}

Test(linker, a_small_cycle_gets_two_rounds_in_any_order_of_files) {
    const char *one = "a.c\n" DECLARED(
        "even") "function @odd() {\nbranch true, a, b\na:\ncall @even\nreturn\nb:\nreturn\n}";
    const char *other = "b.c\n" DECLARED("odd") CALLS("a_user", "even") CALLS("even", "odd");
    g_autoptr(Tree) forward = TREE(one, other);
    g_autoptr(Tree) backward = TREE(other, one);
    assert_plan(forward, "even':0 odd':1 even:1 odd:1 a_user:1");
    assert_plan(backward, "even':0 odd':1 even:1 odd:1 a_user:1");
}

Test(linker, a_taken_address_orders_only_where_it_makes_no_cycle) {
    g_autoptr(Tree) tree = TREE("a.c\nglobal @table [defined const] size 16 = 0: @back, 8: @leaf\n" CALLS(
        "back", "dispatch") EMPTY("leaf", "") "function @dispatch() {\n%f = load ptr @table\nreturn\n}");
    assert_plan(tree, "leaf:0 dispatch:1 back:1");
}

/* Whether a result for @f, which asked about @g, carries over from one tree to another. */
static bool carries_over(const char *before, const char *after, const char *new_summary) {
    g_autoptr(GString) trace = g_string_new(NULL);
    uint64_t fingerprints[2];
    bool holds = false;
    for (int run = 0; run < 2; run++) {
        g_autoptr(Tree) tree = TREE(run ? after : before);
        g_autoptr(GBytes) summary = g_bytes_new_static(run ? new_summary : "s", 1);
        g_autoptr(ProgramView) view = program_view_new(tree->program, task_of(tree, 0, "f"));
        program_set_summary(tree->program, task_of(tree, 0, "g"), summary);
        fingerprints[run] = program_task_fingerprint(tree->program, task_of(tree, 0, "f"));
        if (run) {
            ByteReader in = bytes_reader(trace->str, trace->len);
            holds = program_trace_holds(view, &in);
        } else {
            cr_assert(g_bytes_equal(program_summary(view, linked(tree, 0, "g")->key), summary));
            program_write_trace(view, trace);
        }
    }
    return holds && fingerprints[0] == fingerprints[1];
}

Test(linker, a_result_depends_on_summaries_and_not_on_lines) {
    const char *before = "a.c\n" EMPTY("g", "") CALLS("f", "g");
    const char *moved = "a.c\nglobal @new\nfunction @g() {\nfence\nreturn\n}\n" CALLS("f", "g");
    cr_assert(carries_over(before, moved, "s"));
    cr_assert(!carries_over(before, before, "t"));
    cr_assert(!carries_over(before, "a.c\n" EMPTY("g", "[pure]") CALLS("f", "g"), "s"));
    cr_assert(!carries_over(before, "a.c\n" EMPTY("g", "") "function @f() {\ncall @g\nunreachable\n}", "s"));
}
