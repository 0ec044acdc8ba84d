/* Waits on the editor and on the jobs: the lints of the open documents, which each edit restarts, and a
 * hover. */
#include "analyzer/lsp/server.h"

#include "analyzer/lsp/hover.h"
#include "analyzer/lsp/protocol.h"
#include "analyzer/lsp/round.h"
#include "analyzer/project/files.h"

#include <errno.h>
#include <poll.h>
#include <unistd.h>

enum { HOVER_SECONDS = 20 };

typedef struct {
    Session *session;
    Round round;
    Job hover_job;
    HoverRequest *hover; /* What hover_job answers. */
} Server;

static cJSON *run_hover(const void *context) {
    const Server *server = context;
    alarm(HOVER_SECONDS);
    return hover_describe(&server->session->workspace, server->hover);
}

static void finish_hover(Server *server, cJSON *answer) {
    send_result(server->session->outbox, server->hover->id, answer);
    g_clear_pointer(&server->hover, hover_request_free);
}

/* Returns how many milliseconds the server may then sleep, or -1 for any time. */
static int start_jobs(Server *server) {
    Session *session = server->session;
    if (session->has_changed)
        round_restart(&server->round);
    session->has_changed = false;
    while (!server->hover && (server->hover = g_queue_pop_head(&session->hovers)))
        if (!job_start(&server->hover_job, run_hover, server))
            finish_hover(server, NULL);
    return round_advance(&server->round);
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
 * cancels what it has made stale. */
static bool handle_event(Server *server, int timeout) {
    enum { EDITOR, HOVER, LINT };
    struct pollfd events[] = {
        [EDITOR] = {.fd = STDIN_FILENO, .events = POLLIN},
        [HOVER] = watch(&server->hover_job),
        [LINT] = watch(&server->round.job),
    };
    if (poll(events, G_N_ELEMENTS(events), timeout) < 0)
        return errno == EINTR;
    if (events[EDITOR].revents)
        return read_editor(server->session);
    cJSON *answer = NULL;
    if (events[HOVER].revents && job_read(&server->hover_job, &answer))
        finish_hover(server, answer);
    if (events[LINT].revents)
        round_read(&server->round);
    return true;
}

static bool flush(GString *outbox) {
    bool is_written = write_all(STDOUT_FILENO, outbox->str, outbox->len);
    g_string_truncate(outbox, 0);
    return is_written;
}

bool server_run(Session *session) {
    Server server = {.session = session, .round.session = session};
    int timeout = -1;
    for (bool is_connected = true; is_connected && !session->has_exited;) {
        is_connected = handle_event(&server, timeout);
        timeout = start_jobs(&server);
        is_connected &= flush(session->outbox);
    }
    round_cancel(&server.round);
    job_cancel(&server.hover_job);
    g_clear_pointer(&server.hover, hover_request_free);
    return session->state == SESSION_SHUT_DOWN;
}
