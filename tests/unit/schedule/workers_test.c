/* Whatever a job does to its worker, it costs that job alone, and no child is left. */
#include "analyzer/schedule/workers.h"

#include <criterion/criterion.h>
#include <signal.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

enum { LARGE_REPLY = 3 << 20 };

typedef struct {
    const char *jobs; /* A letter for each. */
    char **outcomes;
} Script;

static bool has_job(void *context, uint32_t job) {
    return job < strlen(((const Script *)context)->jobs);
}

static unsigned one_second(void *context G_GNUC_UNUSED, uint32_t job G_GNUC_UNUSED) {
    return 1;
}

static void grow_without_end(GString *reply) {
    for (;;) {
        g_string_append_printf(reply, "%*s", 1 << 20, "");
        g_usleep(1000);
    }
}

static bool act(void *context, uint32_t job, GString *reply) {
    char action = ((const Script *)context)->jobs[job];
    if (action == 'k' || action == 's')
        (void)raise(action == 'k' ? SIGKILL : SIGSTOP);
    if (action == 'x')
        _exit(3);
    if (action == 'm')
        grow_without_end(reply);
    if (action == 'l')
        for (;;)
            g_get_monotonic_time();
    g_string_printf(reply, "%-*d", action == 'b' ? LARGE_REPLY : 0, (int)getpid());
    return action != 'r';
}

static void receive(void *context, uint32_t job, const char *reply, size_t size,
                    int64_t start_time G_GNUC_UNUSED) {
    ((Script *)context)->outcomes[job] = g_strndup(reply, size);
}

static void lose(void *context, uint32_t job, WorkerLoss loss, const char *message) {
    ((Script *)context)->outcomes[job] =
        g_strconcat(loss == WORKER_CRASHED ? "crash: " : "limit: ", message, NULL);
}

static GStrv outcomes_of(const char *jobs, unsigned processes, unsigned stall_seconds) {
    Script script = {jobs, g_new0(char *, strlen(jobs) + 1)};
    workers_run(&(WorkerPlan){
        "parsing", processes, {32, stall_seconds}, &script, has_job, one_second, act, receive, lose});
    cr_assert_eq(waitpid(-1, NULL, WNOHANG), -1, "a child is left");
    return script.outcomes;
}

Test(workers, one_process_serves_many_jobs_until_it_asks_to_retire) {
    g_auto(GStrv) outcomes = outcomes_of(".r.b", 1, 60);
    cr_assert_str_eq(outcomes[0], outcomes[1]);
    cr_assert_str_neq(outcomes[1], outcomes[2]);
    cr_assert_eq(strlen(outcomes[3]), LARGE_REPLY);
}

Test(workers, a_crash_or_a_limit_costs_one_job) {
    g_auto(GStrv) outcomes = outcomes_of("k.xm.l.", 2, 60);
    cr_assert(strstr(outcomes[0], "crash: the worker that was parsing it ended with signal 9"), "%s",
              outcomes[0]);
    cr_assert_str_eq(outcomes[2], "crash: the worker that was parsing it exited with status 3");
    cr_assert_str_eq(outcomes[3], "limit: parsing it takes more than the limit of 32 MiB of memory");
    cr_assert_str_eq(outcomes[5], "limit: parsing it takes more than the limit of 1 seconds");
    cr_assert(g_ascii_isdigit(outcomes[1][0]) && g_ascii_isdigit(outcomes[4][0]) &&
              g_ascii_isdigit(outcomes[6][0]));
}

Test(workers, a_hang_costs_one_job) {
    g_auto(GStrv) outcomes = outcomes_of("s.", 1, 1);
    cr_assert_str_eq(outcomes[0], "crash: the worker that was parsing it hung for 1 seconds");
    cr_assert(g_ascii_isdigit(outcomes[1][0]));
}
