/* Each measure_ function returns the length of the token that starts its text. */
#include "reports/tokens.h"

#include <string.h>

static bool has_at(Text text, size_t offset, const char *string) {
    size_t length = strlen(string);
    return offset + length <= text.length && memcmp(text.bytes + offset, string, length) == 0;
}

static bool is_line_end(char byte) {
    return byte == '\n' || byte == '\r';
}

static bool is_word_byte(char byte) {
    return g_ascii_isalnum(byte) || byte == '_' || byte == '$' || (unsigned char)byte >= 0x80;
}

static size_t measure_block_comment(Text text) {
    for (size_t i = 2; i < text.length; i++)
        if (has_at(text, i, "*/"))
            return i + 2;
    return text.length;
}

/* A backslash at the line's end continues the comment (C17 5.1.1.2). */
static size_t measure_line_comment(Text text) {
    size_t i = 2;
    while (i < text.length && (!is_line_end(text.bytes[i]) || text.bytes[i - 1] == '\\'))
        i += has_at(text, i, "\r\n") ? 2 : 1;
    return i;
}

/* A quote that is never closed, as in `#error don't`, reaches to the end of its line. */
static size_t measure_literal(Text text) {
    size_t i = 1;
    while (i < text.length && !is_line_end(text.bytes[i])) {
        char byte = text.bytes[i++];
        if (byte == text.bytes[0])
            break;
        if (byte == '\\' && i < text.length)
            i += has_at(text, i, "\r\n") ? 2 : 1;
    }
    return i;
}

/* In a number, an apostrophe separates digits (C23 6.4.8). */
static size_t measure_word(Text text) {
    bool is_number = g_ascii_isdigit(text.bytes[0]);
    size_t i = 1;
    while (i < text.length && (is_word_byte(text.bytes[i]) || (is_number && text.bytes[i] == '\'')))
        i++;
    return i;
}

static Token first_token(Text text) {
    char first = text.bytes[0];
    if (is_word_byte(first))
        return (Token){TOKEN_WORD, {text.bytes, measure_word(text)}};
    if (is_line_end(first))
        return (Token){TOKEN_LINE_END, {text.bytes, has_at(text, 0, "\r\n") ? 2 : 1}};
    if (first == '"' || first == '\'')
        return (Token){TOKEN_LITERAL, {text.bytes, measure_literal(text)}};
    if (has_at(text, 0, "/*"))
        return (Token){TOKEN_COMMENT, {text.bytes, measure_block_comment(text)}};
    if (has_at(text, 0, "//"))
        return (Token){TOKEN_COMMENT, {text.bytes, measure_line_comment(text)}};
    return (Token){g_ascii_isgraph(first) && first != '\\' ? TOKEN_SYMBOL : TOKEN_SPACE, {text.bytes, 1}};
}

bool token_take(Text *rest, Token *token) {
    if (rest->length == 0)
        return false;
    *token = first_token(*rest);
    rest->bytes += token->text.length;
    rest->length -= token->text.length;
    return true;
}

bool token_is_code(Token token) {
    return token.kind >= TOKEN_WORD;
}
