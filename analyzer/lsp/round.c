/* The two lints run in turn, so that the second finds the documents parsed in the cache. */
#include "analyzer/lsp/round.h"

#include "analyzer/lsp/protocol.h"

enum {
    QUIET = 15 * G_TIME_SPAN_MILLISECOND,   /* A burst of edits gets one round. */
    PROMPT = 250 * G_TIME_SPAN_MILLISECOND, /* How long after an edit the whole project may take. */
    PATIENCE = G_TIME_SPAN_SECOND,          /* And how long the first time, when the cache may be cold. */
};

static cJSON *run_lint(const void *context) {
    const Round *round = context;
    return diagnose(&round->session->workspace, round->extent);
}

static void show_alone(const Round *round) {
    const GPtrArray *documents = round->session->workspace.documents;
    for (unsigned i = 0; i < documents->len; i++) {
        const Document *document = documents->pdata[i];
        const cJSON *alone = json_member(round->alone, document->uri);
        if (alone)
            send_diagnostics(round->session->outbox, document,
                             corrections_apply(&document->corrections, document->text, alone));
    }
}

/* Takes the diagnostics of the whole project. They are NULL if their lint failed, and then the quick lint's
 * stay. */
static void finish(Round *round, cJSON *by_uri) {
    const Workspace *workspace = &round->session->workspace;
    if (!by_uri) {
        by_uri = round->alone ? cJSON_Duplicate(round->alone, true) : cJSON_CreateObject();
        diagnose_failure(by_uri, workspace->documents,
                         "the lint of the whole project crashed, or could not start");
    }
    for (unsigned i = 0; i < workspace->documents->len; i++) {
        Document *document = workspace->documents->pdata[i];
        const cJSON *alone = json_member(round->alone, document->uri);
        cJSON *in_project = cJSON_DetachItemFromObjectCaseSensitive(by_uri, document->uri);
        if (alone)
            corrections_learn(&document->corrections, document->text, alone, in_project);
        send_diagnostics(round->session->outbox, document, in_project);
    }
    cJSON_Delete(by_uri);
    round->pace = g_get_monotonic_time() - round->edit_time > PROMPT ? PACE_SLOW : PACE_PROMPT;
    round_cancel(round);
}

static void start_lint(Round *round, Extent extent) {
    round->extent = extent;
    if (!job_start(&round->job, run_lint, round))
        finish(round, NULL);
}

void round_restart(Round *round) {
    static const int64_t waits[] = {[PACE_UNKNOWN] = PATIENCE, [PACE_PROMPT] = PROMPT, [PACE_SLOW] = 0};
    round_cancel(round);
    round->edit_time = g_get_monotonic_time();
    round->start_time = round->edit_time + QUIET;
    round->show_time = round->edit_time + waits[round->pace];
}

int round_advance(Round *round) {
    int64_t now = g_get_monotonic_time();
    if (round->start_time && round->start_time <= now) {
        round->start_time = 0;
        start_lint(round, EXTENT_DOCUMENTS);
    }
    if (round->alone && round->show_time && round->show_time <= now) {
        round->show_time = 0;
        round->pace = PACE_SLOW;
        show_alone(round);
    }
    int64_t next = round->alone ? round->show_time : round->start_time;
    return next ? (int)((next - now) / G_TIME_SPAN_MILLISECOND) + 1 : -1;
}

void round_read(Round *round) {
    cJSON *by_uri = NULL;
    if (!job_read(&round->job, &by_uri))
        return;
    if (round->extent == EXTENT_PROJECT) {
        finish(round, by_uri);
        return;
    }
    round->alone = by_uri;
    start_lint(round, EXTENT_PROJECT);
}

void round_cancel(Round *round) {
    job_cancel(&round->job);
    g_clear_pointer(&round->alone, cJSON_Delete);
    round->start_time = round->show_time = 0;
}
