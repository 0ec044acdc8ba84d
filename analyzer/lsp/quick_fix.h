/* The code action that silences a finding with a comment. */
#pragma once

#include "analyzer/lsp/workspace.h"

/* Returns an array with an action for each of ssalint's findings among the editor's `diagnostics`. */
cJSON *quick_fixes(const Document *document, const cJSON *diagnostics);
