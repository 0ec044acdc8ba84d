/* Reduces a compiler's arguments to those that change what the source means. Only flags on a list pass, so
 * none can make the parser write a file, load a plug-in or read further flags. */
#pragma once

#include <glib.h>
#include <stdbool.h>

/* Appends to `flags`, which owns its strings, the allowed ones of the NULL-terminated `arguments`. Response
 * files are expanded, and paths become absolute from `directory`. It fails on an unreadable response file. */
bool flags_filter(GPtrArray *flags, const char *const *arguments, const char *directory, GError **error);

/* Whether a compiler would take the argument, which follows `previous`, for a C file to compile. */
bool flag_is_input(const char *previous, const char *argument);

/* Whether a filtered flag picks a processor or one of its features, whose names differ between compilers. */
bool flag_is_processor(const char *flag);

bool flags_have_prefix(const GPtrArray *flags, const char *prefix);
