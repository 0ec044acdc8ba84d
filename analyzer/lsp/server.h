/* The language server's loop, on standard input and output. */
#pragma once

#include "analyzer/lsp/session.h"

/* Serves until the editor says `exit` or goes away. Returns whether it asked to shut down first. */
bool server_run(Session *session);
