/* The tokens of the IR's text, and the small phrases that declarations and bodies share.
 * After the first error every token is the end, so loops stop and callers need not test each step. */
#pragma once

#include "ir/core/module.h"

#include <glib.h>

typedef enum {
    TOKEN_END,
    TOKEN_NEWLINE,
    TOKEN_WORD,   /* add, y.3, %7 */
    TOKEN_SYMBOL, /* @name or @"name"; the text has no sign. */
    TOKEN_NUMBER, /* Without its sign. */
    TOKEN_STRING,
    TOKEN_MARK,
} TokenKind;

typedef struct {
    TokenKind kind;
    const char *text;
    size_t size; /* A string may hold NULs. */
    uint32_t line;
} Token;

typedef struct {
    Arena *arena; /* Owns the tokens and their texts. */
    VECTOR(Token) tokens;
    uint32_t next;
    const char *error;
} Lexer;

Lexer lexer_new(Arena *arena, const char *text);
void lexer_fail(Lexer *lexer, uint32_t line, const char *format, ...) G_GNUC_PRINTF(3, 4);
void lexer_fail_expecting(Lexer *lexer, const char *what);

const Token *lexer_peek(const Lexer *lexer, uint32_t ahead);

/* These look for a word or a mark. */
bool lexer_sees(const Lexer *lexer, uint32_t ahead, const char *text);
bool lexer_accept(Lexer *lexer, const char *text);
void lexer_expect(Lexer *lexer, const char *text);

/* Returns the next token, which must be of this kind. */
const Token *lexer_take(Lexer *lexer, TokenKind kind);

/* Takes a line's end and any empty lines. */
void lexer_end_line(Lexer *lexer);

/* The value of a number token, which must be a whole number. */
IrBits lexer_bits(Lexer *lexer, const Token *number);

/* A whole number, in two's complement if it has a sign. */
IrBits lexer_integer(Lexer *lexer);
uint64_t lexer_number(Lexer *lexer, uint64_t most);

/* `keyword NUMBER`, or else `absent`. */
uint64_t lexer_number_after(Lexer *lexer, const char *keyword, uint64_t most, uint64_t absent);

/* `keyword STRING`, copied to `arena`, or else `absent`. */
const char *lexer_text_after(Lexer *lexer, const char *keyword, Arena *arena, const char *absent);

/* Returns IR_TYPE_COUNT if the next token is not a type. */
IrType lexer_optional_type(Lexer *lexer);
IrType lexer_type(Lexer *lexer);

/* `[word word]`, or nothing. */
unsigned lexer_flags(Lexer *lexer, const char *const *words, unsigned count);

/* `at 3:5-3:9 in 2`. Without one, it is the line of the text itself. */
IrSpan lexer_span(Lexer *lexer);
