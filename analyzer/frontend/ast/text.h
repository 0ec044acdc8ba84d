/* Just enough lexing to find one's way in C text, be it a source file or what libclang prints. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

typedef struct {
    const char *begin, *end;
} Text;

static inline size_t text_length(Text text) {
    return (size_t)(text.end - text.begin);
}

static inline bool text_is_name_byte(char byte) {
    unsigned char c = (unsigned char)byte;
    return (unsigned)((c | 0x20) - 'a') < 26 || (unsigned)(c - '0') < 10 || c == '_' || c == '$' || c >= 0x80;
}

bool text_is(Text text, const char *word);

/* Whether the text is one identifier and nothing more. */
bool text_is_name(Text text);

/* Whether the text contains `word`, which is in lower case, in any case. */
bool text_mentions(Text text, const char *word);

/* Removes the first token from `rest` and returns it; it is empty at the end. Blanks and comments are
 * skipped. A name, a number or a quoted literal is one token, and so is each other byte. */
Text text_take_token(Text *rest);

/* Removes all up to and including the parenthesis that closes one already taken. */
void text_skip_group(Text *rest);

/* Removes all up to the end of the next preprocessing directive, and returns that directive without its '#'.
 * The result's `begin` is NULL when there is none. `rest` starts a line. Comments are not recognized. */
Text text_take_directive(Text *rest);
