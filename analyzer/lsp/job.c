/* Child processes with a pipe back to the server. */
#include "analyzer/lsp/job.h"

#include "analyzer/project/files.h"

#include <errno.h>
#include <signal.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

static _Noreturn void run_child(JobWork *work, const void *context, int descriptor) {
    dup2(STDERR_FILENO, STDOUT_FILENO); /* Nothing that a library prints may reach the editor. */
    const char *answer = cJSON_PrintUnformatted(work(context));
    if (answer)
        write_all(descriptor, answer, strlen(answer));
    _exit(0);
}

bool job_start(Job *job, JobWork *work, const void *context) {
    int ends[2];
    if (pipe(ends) != 0)
        return false;
    pid_t process = fork();
    if (process == 0) {
        close(ends[0]);
        run_child(work, context, ends[1]);
    }
    close(ends[1]);
    if (process < 0) {
        close(ends[0]);
        return false;
    }
    *job = (Job){process, ends[0], g_string_new(NULL)};
    return true;
}

static void reap(Job *job) {
    close(job->pipe);
    waitpid(job->process, NULL, 0);
    g_string_free(job->received, true);
    job->process = 0;
}

bool job_read(Job *job, cJSON **answer) {
    char bytes[1 << 16];
    ssize_t size = read(job->pipe, bytes, sizeof bytes);
    if (size > 0)
        g_string_append_len(job->received, bytes, size);
    if (size > 0 || (size < 0 && errno == EINTR))
        return false;
    *answer = cJSON_Parse(job->received->str);
    reap(job);
    return true;
}

void job_cancel(Job *job) {
    if (!job->process)
        return;
    kill(job->process, SIGTERM);
    reap(job);
}
