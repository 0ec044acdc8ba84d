/* Whatever a task does to its worker, it costs that task alone. */
#include "tests/unit/core/text.h"

#include "analyzer/schedule/tasks.h"

#include <glib/gstdio.h>
#include <signal.h>

#define FUNCTION(name, body) "function @" name "() {\n" body "return\n}\n"

typedef struct {
    Program *program;
    const char *ticket; /* A file; the task `once` dies if it can remove it. */
    GPtrArray *outcomes;
} Script;

static const char *name_of(const Script *script, uint32_t task) {
    return program_find(script->program, program_task(script->program, task)->key)->symbol->name;
}

/* The pause lets another thread be in the middle of its task. */
static void act(void *context, uint32_t task, GString *reply) {
    const Script *script = context;
    const char *name = name_of(script, task);
    g_usleep(10000);
    if (g_str_has_prefix(name, "crash") || (g_str_equal(name, "once") && g_remove(script->ticket) == 0))
        (void)raise(SIGKILL);
    while (g_str_equal(name, "spin"))
        g_get_monotonic_time();
    bytes_put_string(reply, name);
}

static void receive(void *context, uint32_t task, ByteReader reply) {
    const Script *script = context;
    cr_assert_str_eq(bytes_get_string(&reply), name_of(script, task));
    g_ptr_array_add(script->outcomes, g_strdup(name_of(script, task)));
}

static void lose(void *context, uint32_t task, WorkerLoss loss, const char *message G_GNUC_UNUSED) {
    const Script *script = context;
    g_ptr_array_add(script->outcomes,
                    g_strconcat(name_of(script, task), loss == WORKER_CRASHED ? ":lost" : ":limit", NULL));
}

static int compare_texts(const void *left, const void *right) {
    return g_strcmp0(*(char *const *)left, *(char *const *)right);
}

static void assert_outcomes(const char *text, unsigned threads, const char *ticket, const char *expected) {
    g_autoptr(IrModule) module = module_of(text);
    g_autoptr(GPtrArray) outcomes = g_ptr_array_new_with_free_func(g_free);
    LinkRequest request = {.inputs = &(LinkInput){.module = module}, .input_count = 1, .root = "/"};
    Script script = {program_link(&request), ticket, outcomes};
    g_autofree bool *is_settled = g_new0(bool, program_task_count(script.program));
    tasks_run(&(TaskPlan){script.program, is_settled, threads, WORKER_LIMITS, 1, false, &script, act, receive,
                          lose});
    program_free(script.program);
    g_ptr_array_sort(outcomes, compare_texts);
    g_ptr_array_add(outcomes, NULL);
    g_autofree char *all = g_strjoinv(" ", (char **)outcomes->pdata);
    cr_assert_str_eq(all, expected, "%s", all);
}

Test(tasks, only_those_that_crash_are_lost_with_any_number_of_threads) {
    const char *text = FUNCTION("base", "") FUNCTION("crash1", "call @base\n") FUNCTION("crash2", "")
        FUNCTION("other", "call @base\n") FUNCTION("user", "call @crash1\ncall @crash2\n");
    for (unsigned threads = 1; threads <= 3; threads++)
        assert_outcomes(text, threads, NULL, "base crash1:lost crash2:lost other user");
}

Test(tasks, a_kill_that_does_not_repeat_costs_nothing) {
    g_autofree char *ticket = NULL;
    g_close(g_file_open_tmp(NULL, &ticket, NULL), NULL);
    assert_outcomes(FUNCTION("once", "") FUNCTION("other", ""), 2, ticket, "once other");
    cr_assert(!g_file_test(ticket, G_FILE_TEST_EXISTS));
}

Test(tasks, one_that_never_ends_passes_the_limit) {
    assert_outcomes(FUNCTION("spin", "") FUNCTION("user", "call @spin\n"), 2, NULL, "spin:limit user");
}
