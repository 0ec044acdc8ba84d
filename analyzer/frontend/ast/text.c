/* Tokens, groups and directives of C text (C17 6.4, 6.10). */
#include "analyzer/frontend/ast/text.h"

#include <glib.h>
#include <string.h>

bool text_is(Text text, const char *word) {
    return text_length(text) == strlen(word) && memcmp(text.begin, word, text_length(text)) == 0;
}

static const char *skip_name(const char *at, const char *end) {
    while (at < end && text_is_name_byte(*at))
        at++;
    return at;
}

bool text_is_name(Text text) {
    return text.begin < text.end && !g_ascii_isdigit(*text.begin) &&
           skip_name(text.begin, text.end) == text.end;
}

bool text_mentions(Text text, const char *word) {
    size_t length = strlen(word);
    for (const char *at = text.begin; (size_t)(text.end - at) >= length; at++)
        if ((*at | 0x20) == *word && g_ascii_strncasecmp(at, word, length) == 0)
            return true;
    return false;
}

/* The end of a line that backslashes may continue. */
static const char *skip_line(const char *at, const char *end) {
    for (const char *start = at; (at = memchr(at, '\n', (size_t)(end - at))); at++) {
        const char *last = at > start && at[-1] == '\r' ? at - 1 : at;
        if (last == start || last[-1] != '\\')
            return at;
    }
    return end;
}

static const char *skip_block_comment(const char *at, const char *end) {
    for (at += 3; at < end && (at = memchr(at, '/', (size_t)(end - at))); at++)
        if (at[-1] == '*')
            return at + 1;
    return end;
}

static const char *skip_blanks(const char *at, const char *end) {
    while (at < end) {
        const char *next = at + 1 < end ? at + 1 : " ";
        if ((unsigned char)*at <= ' ' || (*at == '\\' && (*next == '\n' || *next == '\r')))
            at++;
        else if (*at == '/' && *next == '*')
            at = skip_block_comment(at, end);
        else if (*at == '/' && *next == '/')
            at = skip_line(at, end);
        else
            break;
    }
    return at;
}

/* A quote that nothing closes, as in a disabled line of prose, ends with its line. */
static const char *skip_quoted(const char *at, const char *end) {
    char quote = *at++;
    while (at < end && *at != quote && *at != '\n')
        at += *at == '\\' && at + 1 < end ? 2 : 1;
    return at < end ? at + 1 : end;
}

static const char *skip_number(const char *at, const char *end) {
    for (at++; at < end; at++) {
        bool is_exponent_sign = (*at == '+' || *at == '-') && strchr("eEpP", at[-1]);
        bool is_separator = *at == '\'' && at + 1 < end && g_ascii_isxdigit(at[1]);
        if (!text_is_name_byte(*at) && *at != '.' && !is_exponent_sign && !is_separator)
            break;
    }
    return at;
}

static const char *skip_token(const char *at, const char *end) {
    if (g_ascii_isdigit(*at) || (*at == '.' && at + 1 < end && g_ascii_isdigit(at[1])))
        return skip_number(at, end);
    if (*at == '"' || *at == '\'')
        return skip_quoted(at, end);
    return text_is_name_byte(*at) ? skip_name(at, end) : at + 1;
}

Text text_take_token(Text *rest) {
    const char *begin = skip_blanks(rest->begin, rest->end);
    rest->begin = begin < rest->end ? skip_token(begin, rest->end) : begin;
    return (Text){begin, rest->begin};
}

void text_skip_group(Text *rest) {
    for (size_t depth = 1; depth > 0;) {
        Text token = text_take_token(rest);
        if (token.begin == token.end)
            return;
        if (*token.begin == '(')
            depth++;
        else if (*token.begin == ')')
            depth--;
    }
}

Text text_take_directive(Text *rest) {
    for (const char *at = rest->begin; (at = memchr(at, '#', (size_t)(rest->end - at))); at++) {
        const char *before = at;
        while (before > rest->begin && (before[-1] == ' ' || before[-1] == '\t'))
            before--;
        /* The last byte of a byte order mark starts a line as well. */
        if (before == rest->begin || before[-1] == '\n' || before[-1] == '\r' || before[-1] == '\xbf') {
            rest->begin = skip_line(at, rest->end);
            return (Text){at + 1, rest->begin};
        }
    }
    rest->begin = rest->end;
    return (Text){0};
}
