/* The conversation with one editor. It answers what needs no analysis, and notes the work that the rest
 * needs; it starts no process and touches no stream. */
#pragma once

#include "analyzer/lsp/workspace.h"

typedef struct {
    cJSON *id;
    char *uri;
    uint32_t line, column; /* From 1, in UTF-16 units. */
} HoverRequest;

typedef enum { SESSION_NEW, SESSION_RUNNING, SESSION_SHUT_DOWN } SessionState;

typedef struct {
    Workspace workspace;
    SessionState state;
    bool has_exited;
    bool has_changed; /* The diagnostics are out of date. The caller resets it. */
    GQueue hovers;    /* Of HoverRequest. The caller takes and answers them. */
    GString *inbox, *outbox;
} Session;

Session *session_new(void);
void session_free(Session *session);

/* Takes any bytes from the editor, and appends the answers to the outbox. */
void session_receive(Session *session, const char *bytes, size_t size);

void hover_request_free(HoverRequest *request);
