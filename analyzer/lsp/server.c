/* Waits on the editor and on the jobs: the lints of the open documents, which each edit restarts, and a
 * hover. */
#include "analyzer/lsp/server.h"

#include "analyzer/lsp/diagnostics.h"
#include "analyzer/lsp/hover.h"
#include "analyzer/lsp/job.h"
#include "analyzer/lsp/protocol.h"
#include "analyzer/project/files.h"

#include <errno.h>
#include <poll.h>
#include <unistd.h>

enum {
    QUIET_MS = 15,      /* A burst of edits gets one lint. */
    PATIENCE_MS = 1000, /* How long the first lint of the whole project may keep the user waiting. */
    PROMPT_MS = 300,    /* And later ones. */
    HOVER_SECONDS = 20,
};

typedef struct {
    Session *session;
    Job project_job, preview_job, hover_job;
    HoverRequest *hover; /* What hover_job answers. */
    /* When the next lint of the whole project starts, and when one of the documents alone, which fills the
     * wait in a project that is too large to be prompt. 0 is never. */
    int64_t project_time, preview_time;
    int preview_delay_ms;
} Server;

static int64_t time_in(int milliseconds) {
    return g_get_monotonic_time() + milliseconds * G_TIME_SPAN_MILLISECOND;
}

static void send_reach(const Server *server, int descriptor, Reach reach) {
    g_autoptr(GString) messages = g_string_new(NULL);
    diagnose(messages, &server->session->workspace, reach);
    write_all(descriptor, messages->str, messages->len);
}

static void lint_project(void *server, int descriptor) {
    send_reach(server, descriptor, REACH_PROJECT);
}

static void lint_documents(void *server, int descriptor) {
    send_reach(server, descriptor, REACH_DOCUMENTS);
}

static void answer_hover(void *context, int descriptor) {
    const Server *server = context;
    g_autoptr(GString) message = g_string_new(NULL);
    alarm(HOVER_SECONDS);
    send_result(message, server->hover->id, hover_describe(&server->session->workspace, server->hover));
    write_all(descriptor, message->str, message->len);
}

static void finish_hover(Server *server, bool is_answered) {
    if (!is_answered)
        send_result(server->session->outbox, server->hover->id, NULL);
    g_clear_pointer(&server->hover, hover_request_free);
}

static void finish_project(Server *server, JobState state) {
    server->preview_delay_ms = server->project_job.start_time < time_in(-PROMPT_MS) ? 0 : PROMPT_MS;
    if (state == JOB_CRASHED)
        diagnose_failure(server->session->outbox, &server->session->workspace, "the analysis crashed");
}

static void restart_lints(Server *server) {
    job_cancel(&server->project_job);
    job_cancel(&server->preview_job);
    server->session->has_changed = false;
    server->project_time = time_in(QUIET_MS);
    server->preview_time = time_in(QUIET_MS + server->preview_delay_ms);
}

static bool is_due(int64_t *time) {
    bool has_come = *time != 0 && *time <= g_get_monotonic_time();
    if (has_come)
        *time = 0;
    return has_come;
}

static void start_jobs(Server *server) {
    Session *session = server->session;
    if (session->has_changed)
        restart_lints(server);
    if (is_due(&server->preview_time))
        job_start(&server->preview_job, lint_documents, server);
    if (is_due(&server->project_time) && !job_start(&server->project_job, lint_project, server))
        diagnose_failure(session->outbox, &session->workspace, g_strerror(errno));
    while (!server->hover && (server->hover = g_queue_pop_head(&session->hovers)))
        if (!job_start(&server->hover_job, answer_hover, server))
            finish_hover(server, false);
}

static int milliseconds_to_wait(const Server *server) {
    int64_t next = server->project_time ? server->project_time : server->preview_time;
    return next ? (int)(MAX(next - g_get_monotonic_time(), 0) / G_TIME_SPAN_MILLISECOND) + 1 : -1;
}

static struct pollfd watch(const Job *job) {
    return (struct pollfd){.fd = job->process ? job->pipe : -1, .events = POLLIN};
}

static bool read_editor(Session *session) {
    char bytes[1 << 16];
    ssize_t size = read(STDIN_FILENO, bytes, sizeof bytes);
    if (size > 0)
        session_receive(session, bytes, (size_t)size);
    return size > 0 || (size < 0 && (errno == EINTR || errno == EAGAIN));
}

/* Handles one event, and returns whether the editor is still there. The editor goes first, so that an edit
 * cancels what it has made stale, and the project before the preview, which must never overwrite it. */
static bool handle_event(Server *server) {
    enum { EDITOR, HOVER, PROJECT, PREVIEW };
    struct pollfd events[] = {
        [EDITOR] = {.fd = STDIN_FILENO, .events = POLLIN},
        [HOVER] = watch(&server->hover_job),
        [PROJECT] = watch(&server->project_job),
        [PREVIEW] = watch(&server->preview_job),
    };
    GString *outbox = server->session->outbox;
    if (poll(events, G_N_ELEMENTS(events), milliseconds_to_wait(server)) < 0)
        return errno == EINTR;
    if (events[EDITOR].revents)
        return read_editor(server->session);
    if (events[HOVER].revents) {
        JobState state = job_forward(&server->hover_job, outbox);
        if (state != JOB_RUNNING)
            finish_hover(server, state == JOB_DONE);
    } else if (events[PROJECT].revents) {
        job_cancel(&server->preview_job);
        server->preview_time = 0;
        JobState state = job_forward(&server->project_job, outbox);
        if (state != JOB_RUNNING)
            finish_project(server, state);
    } else if (events[PREVIEW].revents) {
        job_forward(&server->preview_job, outbox);
    }
    return true;
}

static bool flush(GString *outbox) {
    bool is_written = write_all(STDOUT_FILENO, outbox->str, outbox->len);
    g_string_truncate(outbox, 0);
    return is_written;
}

bool server_run(Session *session) {
    Server server = {.session = session, .preview_delay_ms = PATIENCE_MS};
    for (bool is_connected = true; is_connected && !session->has_exited;) {
        is_connected = handle_event(&server);
        start_jobs(&server);
        is_connected &= flush(session->outbox);
    }
    job_cancel(&server.project_job);
    job_cancel(&server.preview_job);
    job_cancel(&server.hover_job);
    g_clear_pointer(&server.hover, hover_request_free);
    return session->state == SESSION_SHUT_DOWN;
}
