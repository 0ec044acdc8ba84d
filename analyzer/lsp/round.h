/* The lints that follow an edit: a quick one of the open documents alone, then one of the whole project. The
 * first is shown only if the second keeps the user waiting. */
#pragma once

#include "analyzer/lsp/diagnostics.h"
#include "analyzer/lsp/job.h"
#include "analyzer/lsp/session.h"

/* How the project's lint has done lately. */
typedef enum { PACE_UNKNOWN, PACE_PROMPT, PACE_SLOW } Pace;

/* Zeroed but for the session, it is idle. */
typedef struct {
    Session *session;
    Job job;
    Extent extent; /* Of the job. */
    cJSON *alone;  /* The quick lint's diagnostics, once it has ended. */
    /* When the round starts, and from when the quick lint is shown; 0 once that has happened. */
    int64_t start_time, show_time;
    int64_t edit_time;
    Pace pace;
} Round;

/* Drops what is under way, and begins again. */
void round_restart(Round *round);

/* Does what is due. Returns the milliseconds until more is, or -1 if that depends on the job. */
int round_advance(Round *round);

/* Reads from the job, whose pipe must be ready. */
void round_read(Round *round);

void round_cancel(Round *round);
