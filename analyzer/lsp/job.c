/* Child processes with a pipe back to the server. */
#include "analyzer/lsp/job.h"

#include "analyzer/lsp/framing.h"

#include <errno.h>
#include <signal.h>
#include <sys/wait.h>
#include <unistd.h>

bool job_start(Job *job, JobWork *work, void *context) {
    int ends[2];
    if (pipe(ends) != 0)
        return false;
    pid_t process = fork();
    if (process == 0) {
        close(ends[0]);
        dup2(STDERR_FILENO, STDOUT_FILENO); /* Nothing that a library prints may reach the editor. */
        work(context, ends[1]);
        _exit(0);
    }
    close(ends[1]);
    if (process < 0) {
        close(ends[0]);
        return false;
    }
    *job = (Job){process, ends[0], g_string_new(NULL), g_get_monotonic_time()};
    return true;
}

static JobState reap(Job *job) {
    int status = 0;
    close(job->pipe);
    waitpid(job->process, &status, 0);
    g_string_free(job->received, true);
    job->process = 0;
    return status == 0 ? JOB_DONE : JOB_CRASHED;
}

JobState job_forward(Job *job, GString *outbox) {
    char bytes[1 << 16];
    ssize_t size = read(job->pipe, bytes, sizeof bytes);
    if (size <= 0)
        return size < 0 && errno == EINTR ? JOB_RUNNING : reap(job);
    g_string_append_len(job->received, bytes, size);
    for (GString *body; (body = framing_take(job->received)); g_string_free(body, true))
        framing_append(outbox, body->str);
    return JOB_RUNNING;
}

void job_cancel(Job *job) {
    if (!job->process)
        return;
    kill(job->process, SIGTERM);
    reap(job);
}
