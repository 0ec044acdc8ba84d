/* Reads the main file, and refuses at once what would only crash or stall the parser. */
#pragma once

#include "analyzer/frontend/frontend.h"

#include <glib.h>

/* Returns the text, from the request's buffers or from disk; or NULL, after adding an error to the result. */
GBytes *screen_source(const FrontendRequest *request, const char *path, FrontendResult *result);
