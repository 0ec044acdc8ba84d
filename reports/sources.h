/* The text of source files, read once and on demand. Not for use from two threads at a time. */
#pragma once

#include "reports/finding.h"

typedef struct Sources Sources;

/* Borrowed bytes with no terminator. */
typedef struct {
    const char *bytes;
    size_t length;
} Text;

Sources *sources_new(void);
void sources_free(Sources *sources);

/* Makes `contents`, such as an editor's unsaved buffer, the text of `path`. Takes a reference. */
void sources_set(Sources *sources, const char *path, GBytes *contents);

/* Returns the whole file but a byte order mark. What is not a readable regular file is empty. */
Text sources_text(Sources *sources, const char *path);

uint32_t sources_line_count(Sources *sources, const char *path);

/* Returns a line without its end (LF, CRLF or CR) or a byte order mark; empty if there is no such line. */
Text sources_line(Sources *sources, const char *path, uint32_t line);

/* Returns the offset in `sources_line` of a byte column as clang counts it, at most the line's length. */
size_t sources_offset(Sources *sources, const char *path, uint32_t line, uint32_t column);

/* Convert between byte columns and columns of UTF-16 units, both from 1. A byte that is not UTF-8 is one
 * unit, and a byte order mark is none. */
uint32_t sources_utf16_column(Sources *sources, const char *path, uint32_t line, uint32_t column);
uint32_t sources_byte_column(Sources *sources, const char *path, uint32_t line, uint32_t utf16_column);

/* Returns the place with its columns in UTF-16 units. */
Place sources_utf16_place(Sources *sources, Place place);

/* Returns the place of `part`, which lies in the file's `sources_text`. */
Place sources_place(Sources *sources, const char *path, Text part);

/* The line, from 1, of the byte at `offset` in a string. */
unsigned line_at(const char *text, size_t offset);

Text text_of(const char *string);
bool text_equals(Text text, const char *string);
