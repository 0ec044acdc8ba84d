/* The parent's side of the workers: it hands out jobs, gathers replies, and watches the children's clocks. */
#include "analyzer/schedule/worker_child.h"

#include <errno.h>
#include <poll.h>
#include <signal.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

enum {
    TICK_MILLISECONDS = 250,
    READ_BYTES = 256 * 1024,
    /* A child that runs for less than one part in so many is waiting, but for its watch thread. */
    IDLE_SHARE = 200,
};

/* Zeroed, it has no process. One that has a process has a job. */
typedef struct {
    pid_t process;
    int channel;
    GString *received;
    uint32_t job;
    int64_t start_time;
    int64_t start_used, window_used; /* Microseconds of processor time. */
    unsigned window_ticks;
} Worker;

typedef struct {
    const WorkerPlan *plan;
    Worker *workers;
    unsigned count;
    uint32_t next_job;
    int lifeline[2];
} Pool;

static bool has_next_job(const Pool *pool) {
    return pool->plan->has_job(pool->plan->context, pool->next_job);
}

static int64_t time_used(const Worker *worker) {
    clockid_t clock;
    struct timespec used;
    if (clock_getcpuclockid(worker->process, &clock) != 0 || clock_gettime(clock, &used) != 0)
        return 0;
    return (int64_t)used.tv_sec * G_USEC_PER_SEC + used.tv_nsec / 1000;
}

static bool start(Pool *pool, Worker *worker) {
    int ends[2];
    if (socketpair(AF_UNIX, SOCK_STREAM, 0, ends) != 0)
        return false;
    pid_t process = fork();
    if (process == 0) {
        close(ends[0]);
        close(pool->lifeline[1]);
        worker_serve(pool->plan, ends[1], pool->lifeline[0]);
    }
    close(ends[1]);
    if (process < 0)
        close(ends[0]);
    else
        *worker = (Worker){.process = process, .channel = ends[0]};
    return process > 0;
}

/* Returns the status with which it ended. */
static int stop(Worker *worker) {
    int status = 0;
    kill(worker->process, SIGKILL);
    while (waitpid(worker->process, &status, 0) < 0 && errno == EINTR)
        continue;
    close(worker->channel);
    if (worker->received)
        g_string_free(worker->received, TRUE);
    *worker = (Worker){0};
    return status;
}

/* If the child is gone, the end of its channel will tell. */
static void assign(Pool *pool, Worker *worker) {
    worker->job = pool->next_job++;
    worker->received = g_string_new(NULL);
    worker->start_time = g_get_real_time();
    worker->start_used = worker->window_used = time_used(worker);
    worker->window_ticks = 0;
    worker_send(worker->channel, &worker->job, sizeof worker->job);
}

G_GNUC_PRINTF(4, 5)
static void lose(const Pool *pool, uint32_t job, WorkerLoss loss, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *message = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    pool->plan->lose(pool->plan->context, job, loss, message);
}

static void bury(const Pool *pool, Worker *worker) {
    const char *activity = pool->plan->activity;
    uint32_t job = worker->job;
    int status = stop(worker);
    if (WIFSIGNALED(status))
        lose(pool, job, WORKER_CRASHED, "the worker that was %s it ended with signal %d (%s)", activity,
             WTERMSIG(status), g_strsignal(WTERMSIG(status)));
    else if (WEXITSTATUS(status) == WORKER_EXIT_OUT_OF_MEMORY)
        lose(pool, job, WORKER_PASSED_LIMIT, "%s it takes more than the limit of %u MiB of memory", activity,
             pool->plan->limits.memory_mebibytes);
    else
        lose(pool, job, WORKER_CRASHED, "the worker that was %s it exited with status %d", activity,
             WEXITSTATUS(status));
}

/* The child gets its next job first, so that it works while the caller reads the reply. */
static void finish_job(Pool *pool, Worker *worker, ReplyHeader header) {
    Worker done = *worker;
    worker->received = NULL;
    if (header.is_last || !has_next_job(pool))
        stop(worker);
    else
        assign(pool, worker);
    pool->plan->receive(pool->plan->context, done.job, done.received->str + sizeof header, header.size,
                        done.start_time);
    g_string_free(done.received, TRUE);
}

static void read_reply(Pool *pool, Worker *worker) {
    GString *received = worker->received;
    size_t before = received->len;
    ssize_t size =
        read(worker->channel, g_string_set_size(received, before + READ_BYTES)->str + before, READ_BYTES);
    g_string_truncate(received, before + (size_t)MAX(size, 0));
    ReplyHeader header;
    if (size == 0 || (size < 0 && errno != EINTR)) {
        bury(pool, worker);
    } else if (received->len >= sizeof header) {
        memcpy(&header, received->str, sizeof header);
        if (received->len - sizeof header >= header.size)
            finish_job(pool, worker, header);
    }
}

/* It counts ticks and processor time, so a busy machine, or a run that is suspended, is no hang. */
static void check_clock(const Pool *pool, Worker *worker) {
    const WorkerPlan *plan = pool->plan;
    uint32_t job = worker->job;
    int64_t used = time_used(worker);
    unsigned allowed = plan->allowed_seconds(plan->context, job);
    if (used - worker->start_used > (int64_t)allowed * G_USEC_PER_SEC) {
        stop(worker);
        lose(pool, job, WORKER_PASSED_LIMIT, "%s it takes more than the limit of %u seconds", plan->activity,
             allowed);
    } else if (used - worker->window_used >
               (int64_t)plan->limits.stall_seconds * G_USEC_PER_SEC / IDLE_SHARE) {
        worker->window_used = used;
        worker->window_ticks = 0;
    } else if (++worker->window_ticks * TICK_MILLISECONDS > plan->limits.stall_seconds * 1000) {
        stop(worker);
        lose(pool, job, WORKER_CRASHED, "the worker that was %s it hung for %u seconds", plan->activity,
             plan->limits.stall_seconds);
    }
}

/* Returns the number of busy workers, and lists them for poll. */
static unsigned employ(Pool *pool, struct pollfd *channels) {
    unsigned busy = 0;
    for (unsigned i = 0; i < pool->count; i++) {
        Worker *worker = &pool->workers[i];
        if (!worker->process && has_next_job(pool) && start(pool, worker))
            assign(pool, worker);
        channels[i] = (struct pollfd){.fd = worker->process ? worker->channel : -1, .events = POLLIN};
        busy += worker->process != 0;
    }
    return busy;
}

static void serve(Pool *pool) {
    g_autofree struct pollfd *channels = g_new(struct pollfd, pool->count);
    int64_t last_tick = g_get_monotonic_time();
    while (employ(pool, channels) > 0) {
        poll(channels, pool->count, TICK_MILLISECONDS);
        bool ticks = g_get_monotonic_time() - last_tick >= (int64_t)TICK_MILLISECONDS * 1000;
        if (ticks)
            last_tick = g_get_monotonic_time();
        for (unsigned i = 0; i < pool->count; i++) {
            if (channels[i].revents)
                read_reply(pool, &pool->workers[i]);
            else if (ticks && pool->workers[i].process)
                check_clock(pool, &pool->workers[i]);
        }
    }
}

void workers_run(const WorkerPlan *plan) {
    unsigned count = plan->processes;
    g_autofree Worker *workers = g_new0(Worker, count);
    Pool pool = {.plan = plan, .workers = workers, .count = count};
    bool has_lifeline = pipe(pool.lifeline) == 0;
    if (has_lifeline)
        serve(&pool);
    for (const char *reason = g_strerror(errno); has_next_job(&pool); pool.next_job++)
        lose(&pool, pool.next_job, WORKER_CRASHED, "no worker could be started: %s", reason);
    if (has_lifeline) {
        close(pool.lifeline[0]);
        close(pool.lifeline[1]);
    }
}
