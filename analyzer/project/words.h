/* The words of a compiler's command line, whatever they mean. */
#pragma once

#include <glib.h>
#include <stdbool.h>

/* Splits a command by the shell's quoting, expanding nothing. Blank text gives no words. */
char **words_split(const char *command, GError **error);

/* Appends copies of the NULL-terminated `more`. */
void words_append(GPtrArray *words, const char *const *more);

/* The same, but replaces response files by their words, and takes flags out of the wrappers that hand them to
 * one stage. It fails on an unreadable response file. */
bool words_expand(GPtrArray *words, const char *const *arguments, const char *directory, GError **error);

/* Returns the strings with a NULL after them. Only the array is the caller's. */
const char **string_list(const GPtrArray *strings);
