/* Just enough of C's lexer to tell code from comments, in any bytes. */
#pragma once

#include "reports/sources.h"

typedef enum {
    TOKEN_SPACE, /* A backslash outside a literal is one too. */
    TOKEN_LINE_END,
    TOKEN_COMMENT,
    TOKEN_WORD,    /* An identifier, a keyword or a number. */
    TOKEN_LITERAL, /* A string or a character. */
    TOKEN_SYMBOL,  /* Any other byte. */
} TokenKind;

typedef struct {
    TokenKind kind;
    Text text;
} Token;

/* Takes the first token off `rest`; false at the end. */
bool token_take(Text *rest, Token *token);

bool token_is_code(Token token);
