/* Lints the open documents, and puts the findings into LSP's words. */
#pragma once

#include "analyzer/lsp/workspace.h"

typedef enum {
    EXTENT_DOCUMENTS, /* The open sources alone, which is quick in a project of any size. */
    EXTENT_PROJECT,
} Extent;

/* Returns an object from the URI of each linted document to the array of its diagnostics. */
cJSON *diagnose(const Workspace *workspace, Extent extent);

/* Adds to such an object, for each of the documents, that it was not analysed, and why. */
void diagnose_failure(cJSON *by_uri, const GPtrArray *documents, const char *reason);
