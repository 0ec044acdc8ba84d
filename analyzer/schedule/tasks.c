/* The worker's threads run ahead on their own, and each of its jobs only fetches the replies so far.
 *
 * When a worker is lost, the tasks that were running are suspects, and the next worker has one thread. Only a
 * suspect that takes down a second worker, alone, is given up. So neither the number of threads nor a kill
 * from outside decides which task that is. */
#define _DEFAULT_SOURCE /* For MAP_ANONYMOUS. */
#include "analyzer/schedule/tasks.h"

#include "analyzer/schedule/threads.h"

#include <sys/mman.h>

enum { FETCH_MICROSECONDS = 50000 };

typedef struct {
    const TaskPlan *plan;
    uint32_t count, unsettled;
    unsigned threads;
    volatile bool *is_running; /* By task; shared with the worker. */
    bool *is_suspect;

    /* In the worker */
    GThread *foreman;
    GMutex lock;
    GCond finished;
    bool is_finished;
    GString *outbox; /* A task's number and its reply, for each that was not fetched. */
} Runner;

static void run_task(void *context, uint32_t task) {
    Runner *runner = context;
    if (runner->plan->is_settled[task])
        return;
    g_autoptr(GString) reply = g_string_new(NULL);
    runner->is_running[task] = true;
    runner->plan->work(runner->plan->context, task, reply);
    runner->is_running[task] = false;
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&runner->lock);
    bytes_put_number(runner->outbox, task);
    bytes_put_block(runner->outbox, reply->str, reply->len);
}

static void *run_threads(void *context) {
    Runner *runner = context;
    threads_run(&(ThreadPlan){runner->plan->program, runner->threads, runner, run_task});
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&runner->lock);
    runner->is_finished = true;
    g_cond_signal(&runner->finished);
    return NULL;
}

/* It answers only with news, so the time limit on a job is one on making no progress. */
static bool fetch_replies(void *context, uint32_t job G_GNUC_UNUSED, GString *replies) {
    Runner *runner = context;
    if (!runner->foreman)
        runner->foreman = g_thread_new(NULL, run_threads, runner);
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&runner->lock);
    for (bool has_news = false; !has_news && !runner->is_finished; has_news = runner->outbox->len > 0)
        g_cond_wait_until(&runner->finished, &runner->lock, g_get_monotonic_time() + FETCH_MICROSECONDS);
    g_string_append_len(replies, runner->outbox->str, (gssize)runner->outbox->len);
    g_string_truncate(runner->outbox, 0);
    return !runner->is_finished;
}

static void settle(Runner *runner, uint32_t task) {
    runner->plan->is_settled[task] = true;
    runner->unsettled--;
}

static void receive_replies(void *context, uint32_t job G_GNUC_UNUSED, const char *replies, size_t size,
                            int64_t start_time G_GNUC_UNUSED) {
    Runner *runner = context;
    for (ByteReader in = bytes_reader(replies, size); in.next != in.end;) {
        uint32_t task = bytes_get_below(&in, runner->count);
        size_t reply_size;
        const uint8_t *reply = bytes_get_block(&in, &reply_size);
        if (in.failed || runner->plan->is_settled[task])
            continue;
        runner->plan->receive(runner->plan->context, task, bytes_reader(reply, reply_size));
        settle(runner, task);
    }
}

/* If none was running, the first that is left stands in, so that each loss brings the end nearer. */
static GArray *take_running_tasks(const Runner *runner) {
    GArray *running = g_array_new(FALSE, FALSE, sizeof(uint32_t));
    for (uint32_t task = 0; task < runner->count; task++) {
        if (runner->is_running[task])
            g_array_append_val(running, task);
        runner->is_running[task] = false;
    }
    for (uint32_t task = 0; task < runner->count && running->len == 0; task++)
        if (!runner->plan->is_settled[task])
            g_array_append_val(running, task);
    return running;
}

static void lose_worker(void *context, uint32_t job G_GNUC_UNUSED, WorkerLoss loss, const char *message) {
    Runner *runner = context;
    g_autoptr(GArray) running = take_running_tasks(runner);
    const uint32_t *tasks = (const uint32_t *)running->data;
    bool has_culprit = running->len == 1 && runner->is_suspect[tasks[0]];
    runner->threads = has_culprit ? runner->plan->threads : 1;
    for (unsigned i = 0; i < running->len; i++)
        runner->is_suspect[tasks[i]] = true;
    if (has_culprit) {
        runner->plan->lose(runner->plan->context, tasks[0], loss, message);
        settle(runner, tasks[0]);
    }
}

static bool has_unsettled_tasks(void *context, uint32_t job G_GNUC_UNUSED) {
    return ((const Runner *)context)->unsettled > 0;
}

static unsigned allowed_seconds(void *context, uint32_t job G_GNUC_UNUSED) {
    return ((const Runner *)context)->plan->allowed_seconds;
}

static void run_unsettled(Runner *runner) {
    if (runner->plan->is_in_process) {
        run_threads(runner);
        receive_replies(runner, 0, runner->outbox->str, runner->outbox->len, 0);
        return;
    }
    workers_run(&(WorkerPlan){.activity = "analysing",
                              .processes = 1,
                              .limits = runner->plan->limits,
                              .context = runner,
                              .has_job = has_unsettled_tasks,
                              .allowed_seconds = allowed_seconds,
                              .work = fetch_replies,
                              .receive = receive_replies,
                              .lose = lose_worker});
}

void tasks_run(const TaskPlan *plan) {
    Runner runner = {.plan = plan, .count = program_task_count(plan->program), .threads = plan->threads};
    for (uint32_t task = 0; task < runner.count; task++)
        runner.unsettled += !plan->is_settled[task];
    if (runner.unsettled == 0)
        return;
    size_t size = runner.count * sizeof(bool);
    void *shared = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    if (shared == MAP_FAILED)
        g_error("failed to allocate %zu bytes", size);
    g_autofree bool *is_suspect = g_new0(bool, runner.count);
    g_autoptr(GString) outbox = g_string_new(NULL);
    runner.is_running = shared;
    runner.is_suspect = is_suspect;
    runner.outbox = outbox;
    g_mutex_init(&runner.lock);
    g_cond_init(&runner.finished);
    run_unsettled(&runner);
    g_cond_clear(&runner.finished);
    g_mutex_clear(&runner.lock);
    munmap(shared, size);
}
