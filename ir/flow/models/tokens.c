/* The words and signs of the model language. */
#include "ir/flow/models/parser.h"

#include <string.h>

static bool is_word_character(char character) {
    return g_ascii_isalnum(character) || character == '_' || character == '$';
}

static const char *next(Parser *parser) {
    while (g_ascii_isspace(*parser->at))
        parser->at++;
    return parser->at;
}

void parser_fail(Parser *parser, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    if (!parser->error)
        parser->error = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    parser->at = "";
}

static void fail_expecting(Parser *parser, const char *what) {
    if (*next(parser))
        parser_fail(parser, "expected %s before '%.20s'", what, parser->at);
    else
        parser_fail(parser, "expected %s at the end", what);
}

bool parser_accept(Parser *parser, const char *token) {
    if (*next(parser) != token[0] || !g_str_has_prefix(parser->at, token))
        return false;
    const char *end = parser->at + strlen(token);
    bool is_doubled = (token[0] == '&' || token[0] == '|') && !token[1] && *end == token[0];
    if (is_doubled || (is_word_character(token[0]) && is_word_character(*end)))
        return false;
    parser->at = end;
    return true;
}

void parser_expect(Parser *parser, const char *token) {
    if (!parser_accept(parser, token))
        fail_expecting(parser, arena_printf(parser->builder.arena, "'%s'", token));
}

static const char *take(Parser *parser, size_t length) {
    char *text = memcpy(arena_allocate(parser->builder.arena, length + 1), parser->at, length);
    parser->at += length;
    return text;
}

const char *parser_name(Parser *parser) {
    const char *start = next(parser);
    size_t length = 0;
    while (!g_ascii_isdigit(*start) && is_word_character(start[length]))
        length++;
    if (length == 0)
        fail_expecting(parser, "a name");
    return take(parser, length);
}

const char *parser_quoted(Parser *parser) {
    parser_expect(parser, "\"");
    const char *text = take(parser, strcspn(parser->at, "\""));
    parser_expect(parser, "\"");
    return text;
}

bool parser_number(Parser *parser, uint64_t *number) {
    if (!g_ascii_isdigit(*next(parser)))
        return false;
    char *end;
    *number = g_ascii_strtoull(parser->at, &end, 0);
    parser->at = end;
    return true;
}

void parser_end(Parser *parser) {
    if (*next(parser))
        fail_expecting(parser, "';'");
}
