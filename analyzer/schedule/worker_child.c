/* A worker's loop, and the thread that ends it if it outgrows its memory or outlives its parent. */
#include "analyzer/schedule/worker_child.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <pthread.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <unistd.h>

enum { WATCH_MILLISECONDS = 50, WATCH_STACK_BYTES = 256 * 1024 };

typedef struct {
    int lifeline;
    long most_kibibytes;
} Watch;

static long peak_kibibytes(void) {
    struct rusage usage;
    return getrusage(RUSAGE_SELF, &usage) == 0 ? usage.ru_maxrss : 0;
}

/* A limit on address space would not do: stacks and sanitizers reserve far more than they touch. */
static void *keep_watch(void *argument) {
    const Watch *watch = argument;
    struct pollfd lifeline = {.fd = watch->lifeline, .events = POLLIN};
    while (poll(&lifeline, 1, WATCH_MILLISECONDS) <= 0)
        if (peak_kibibytes() > watch->most_kibibytes)
            _exit(WORKER_EXIT_OUT_OF_MEMORY);
    _exit(EXIT_SUCCESS);
}

static void start_watch(Watch *watch) {
    pthread_attr_t attributes;
    pthread_t thread;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, WATCH_STACK_BYTES);
    if (pthread_create(&thread, &attributes, keep_watch, watch) != 0)
        _exit(EXIT_FAILURE);
    pthread_attr_destroy(&attributes);
}

/* The parent's input and output may be a protocol or a report, and a core file is a file that nobody asked
 * for. */
static void detach_from_parent(void) {
    int nothing = open("/dev/null", O_RDWR);
    if (nothing >= 0) {
        dup2(nothing, STDIN_FILENO);
        dup2(nothing, STDOUT_FILENO);
    }
    setrlimit(RLIMIT_CORE, &(struct rlimit){0});
}

bool worker_send(int channel, const void *bytes, size_t size) {
    for (size_t done = 0; done < size;) {
        ssize_t sent = send(channel, (const char *)bytes + done, size - done, MSG_NOSIGNAL);
        if (sent < 0 && errno != EINTR)
            return false;
        done += (size_t)MAX(sent, 0);
    }
    return true;
}

static bool receive_job(int channel, uint32_t *job) {
    ssize_t size;
    do
        size = recv(channel, job, sizeof *job, MSG_WAITALL);
    while (size < 0 && errno == EINTR);
    return size == sizeof *job;
}

void worker_serve(const WorkerPlan *plan, int channel, int lifeline) {
    Watch watch = {lifeline, peak_kibibytes() + 1024L * plan->limits.memory_mebibytes};
    detach_from_parent();
    start_watch(&watch);
    for (uint32_t job; receive_job(channel, &job);) {
        g_autoptr(GString) reply = g_string_new(NULL);
        ReplyHeader header = {.is_last = !plan->work(plan->context, job, reply)};
        header.size = reply->len;
        if (!worker_send(channel, &header, sizeof header) || !worker_send(channel, reply->str, reply->len))
            break;
    }
    _exit(EXIT_SUCCESS);
}
