/* Makes the user's bytes safe to show. */
#pragma once

#include "reports/sources.h"

/* Appends `text` as valid UTF-8 that cannot steer a terminal or reorder a line: control characters but the
 * tab, and bidirectional controls, become `<U+001B>`, and bytes that are not UTF-8 become `<E9>`. */
void escape_append(GString *out, Text text);
void escape_append_string(GString *out, const char *text);

/* The same, as a new string. */
char *escape_string(const char *text);
