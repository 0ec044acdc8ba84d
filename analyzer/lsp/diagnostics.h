/* Lints the open documents, and puts the findings into LSP's words. */
#pragma once

#include "analyzer/lsp/workspace.h"

typedef enum {
    EXTENT_DOCUMENTS, /* The open sources alone, which is quick in a project of any size. */
    EXTENT_PROJECT,
} Extent;

/* Returns an object from the URI of each linted document to the array of its diagnostics. */
cJSON *diagnose(const Workspace *workspace, Extent extent);

/* Returns the same kind of object, which says of each document that it was not analysed, and why. */
cJSON *diagnose_failure(const Workspace *workspace, const char *reason);
