/* A comment covers the line that it shares with code. On a line of its own, it covers the code below it, past
 * further comments but not past an empty line. */
#include "reports/directives.h"

#include "reports/tokens.h"

#include <string.h>

typedef struct {
    GArray *directives;
    unsigned waiting;      /* The directives from this index on have no target yet. */
    const char *line_code; /* The first code on the current line, or NULL. */
    bool line_has_comment;
    bool follows_hash; /* The last code was a `#` that starts its line. */
    unsigned code_tokens;
    int conditions; /* Open `#if`s, without an include guard. */
} Reader;

static const char *end_of(Text text) {
    return text.bytes + text.length;
}

static const char *find_keyword(const char *from, const char *end) {
    const size_t length = sizeof DIRECTIVE_KEYWORD - 1;
    for (; (size_t)(end - from) >= length; from++)
        if (*from == DIRECTIVE_KEYWORD[0] && memcmp(from, DIRECTIVE_KEYWORD, length) == 0)
            return from;
    return NULL;
}

static bool is_one_of(char byte, const char *set) {
    return byte != '\0' && strchr(set, byte);
}

/* A keyword in the middle of a sentence is prose. A comment's opening stops the search. */
static bool starts_comment_line(const char *keyword) {
    while (is_one_of(keyword[-1], " \t"))
        keyword--;
    return is_one_of(keyword[-1], "/*!<\r\n");
}

static void skip_spaces(const char **next, const char *end) {
    while (*next < end && is_one_of(**next, " \t"))
        ++*next;
}

static Text take_name(const char **next, const char *end) {
    skip_spaces(next, end);
    Text name = {*next, 0};
    for (; *next < end && (g_ascii_isalnum(**next) || is_one_of(**next, "-_")); ++*next)
        name.length++;
    return name;
}

static bool take_comma(const char **next, const char *end) {
    skip_spaces(next, end);
    bool found = *next < end && **next == ',';
    *next += found;
    return found;
}

static void add_directive(Reader *reader, DirectiveKind kind, Text name) {
    Directive directive = {.kind = kind, .name = name, .is_conditional = reader->conditions > 0};
    g_array_append_val(reader->directives, directive);
}

static void read_directive(Reader *reader, const char **next, const char *end) {
    Text keyword = take_name(next, end);
    bool covers_file = text_equals(keyword, DIRECTIVE_FILE_KEYWORD);
    Text name = take_name(next, end);
    if (name.length == 0 || !(covers_file || text_equals(keyword, DIRECTIVE_KEYWORD))) {
        add_directive(reader, DIRECTIVE_MALFORMED, keyword);
        return;
    }
    do
        add_directive(reader, covers_file ? DIRECTIVE_FILE : DIRECTIVE_LINE, name);
    while (take_comma(next, end) && (name = take_name(next, end)).length > 0);
}

static void settle(Reader *reader, const char *target) {
    for (; reader->waiting < reader->directives->len; reader->waiting++)
        g_array_index(reader->directives, Directive, reader->waiting).target = target;
}

static void read_comment(Reader *reader, Text comment) {
    const char *end = end_of(comment);
    for (const char *next = comment.bytes; (next = find_keyword(next, end));) {
        if (starts_comment_line(next))
            read_directive(reader, &next, end);
        else
            next++;
    }
    if (reader->line_code)
        settle(reader, reader->line_code);
    if (memchr(comment.bytes, '\n', comment.length))
        reader->line_code = NULL;
    reader->line_has_comment = true;
}

static void read_preprocessor_keyword(Reader *reader, Text keyword) {
    bool is_ifndef = text_equals(keyword, "ifndef");
    bool is_include_guard = is_ifndef && reader->code_tokens == 1;
    if (!is_include_guard && (is_ifndef || text_equals(keyword, "if") || text_equals(keyword, "ifdef")))
        reader->conditions++;
    else if (text_equals(keyword, "endif") && reader->conditions > 0)
        reader->conditions--;
}

static void read_code(Reader *reader, Text code) {
    if (reader->follows_hash)
        read_preprocessor_keyword(reader, code);
    reader->follows_hash = !reader->line_code && code.bytes[0] == '#';
    reader->code_tokens++;
    if (!reader->line_code)
        reader->line_code = code.bytes;
    settle(reader, code.bytes);
}

static void read_line_end(Reader *reader) {
    if (!reader->line_has_comment)
        settle(reader, NULL);
    reader->line_code = NULL;
    reader->line_has_comment = false;
    reader->follows_hash = false;
}

GArray *directives_read(Text file) {
    Reader reader = {.directives = g_array_new(false, false, sizeof(Directive))};
    if (!find_keyword(file.bytes, end_of(file)))
        return reader.directives;
    for (Token token; token_take(&file, &token);) {
        if (token.kind == TOKEN_COMMENT)
            read_comment(&reader, token.text);
        else if (token.kind == TOKEN_LINE_END)
            read_line_end(&reader);
        else if (token_is_code(token))
            read_code(&reader, token.text);
    }
    return reader.directives;
}
