/* Reads the suppression comments of one file. */
#pragma once

#include "reports/sources.h"

#define DIRECTIVE_KEYWORD "ssalint-ignore"
#define DIRECTIVE_FILE_KEYWORD DIRECTIVE_KEYWORD "-file"

typedef enum {
    DIRECTIVE_LINE,
    DIRECTIVE_FILE,
    DIRECTIVE_MALFORMED, /* Its keyword is misspelt, or no name follows it. */
} DirectiveKind;

/* One name of one comment. The texts lie in the file's. */
typedef struct {
    DirectiveKind kind;
    Text name;          /* Of the check, or the keyword if malformed. */
    const char *target; /* For DIRECTIVE_LINE: a byte of the line that it covers, or NULL if there is none. */
    bool is_conditional; /* Under an `#if`, where another configuration may need it. */
} Directive;

/* Returns an array of Directive, in the order of the file. */
GArray *directives_read(Text file);
