/* The base protocol: each message follows a header that gives its length. */
#pragma once

#include <cJSON.h>
#include <glib.h>

/* Removes the first whole message from `stream` and returns its body, or returns NULL until more has arrived.
 * Bytes that cannot start a message are dropped. */
GString *framing_take(GString *stream);

void framing_append(GString *stream, const char *body);

/* Appends a JSON-RPC message, and frees it. */
void framing_append_json(GString *stream, cJSON *message);
