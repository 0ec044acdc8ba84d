/* Lints the open documents, and puts the findings into LSP's words. */
#pragma once

#include "analyzer/lsp/workspace.h"

typedef enum {
    REACH_DOCUMENTS, /* The open sources alone, which is quick in a project of any size. */
    REACH_PROJECT,
} Reach;

/* Appends a message with the diagnostics of each document. */
void diagnose(GString *stream, const Workspace *workspace, Reach reach);

/* Appends messages that say of each document that it was not analysed, and why. */
void diagnose_failure(GString *stream, const Workspace *workspace, const char *reason);
