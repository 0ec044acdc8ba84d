/* What is known of the value under the cursor. */
#pragma once

#include "analyzer/lsp/session.h"

/* Returns LSP's Hover, or NULL if there is nothing to say. It parses the document in this process. */
cJSON *hover_describe(const Workspace *workspace, const HoverRequest *request);
