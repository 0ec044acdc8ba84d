/* Splits the whole text into tokens first, so the parser can look ahead and come back. */
#include "ir/core/lexer.h"

#include "ir/core/words.h"

#include <inttypes.h>
#include <string.h>

void lexer_fail(Lexer *lexer, uint32_t line, const char *format, ...) {
    if (lexer->error)
        return;
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *message = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    lexer->error = arena_printf(lexer->arena, "line %u: %s", line, message);
}

static void set_text(Lexer *lexer, Token *token, const char *bytes, size_t size) {
    token->text = memcpy(arena_allocate(lexer->arena, size + 1), bytes, size);
    token->size = size;
}

/* `at` follows a backslash. Returns the end of the escape. */
static const char *scan_escape(const char *at, GString *bytes) {
    unsigned value = 0;
    unsigned digits = 0;
    for (; digits < 3 && at[digits] >= '0' && at[digits] <= '7'; digits++)
        value = value * 8 + (unsigned)(at[digits] - '0');
    switch (*at) {
    case 'n': value = '\n'; break;
    case 't': value = '\t'; break;
    default: value = digits ? value : (uint8_t)*at;
    }
    g_string_append_c(bytes, (char)value);
    return at + MAX(digits, 1);
}

static const char *scan_string(Lexer *lexer, Token *token, const char *at) {
    g_autoptr(GString) bytes = g_string_new(NULL);
    for (at++; *at && *at != '"' && *at != '\n';) {
        if (at[0] == '\\' && at[1])
            at = scan_escape(at + 1, bytes);
        else
            g_string_append_len(bytes, at++, 1);
    }
    set_text(lexer, token, bytes->str, bytes->len);
    if (*at == '"')
        return at + 1;
    lexer_fail(lexer, token->line, "the string has no end");
    return at;
}

static const char *scan_word(Lexer *lexer, Token *token, const char *start) {
    const char *end = start + (*start == '%');
    bool is_decimal = token->kind == TOKEN_NUMBER && start[1] != 'x';
    while (ir_is_word_character(*end) || (is_decimal && end[-1] == 'e' && (*end == '-' || *end == '+')))
        end++;
    set_text(lexer, token, start, (size_t)(end - start));
    return end;
}

static const char *scan_token(Lexer *lexer, Token *token, const char *at) {
    if (*at == '"') {
        token->kind = TOKEN_STRING;
        return scan_string(lexer, token, at);
    }
    if (*at == '@') {
        token->kind = TOKEN_SYMBOL;
        return at[1] == '"' ? scan_string(lexer, token, at + 1) : scan_word(lexer, token, at + 1);
    }
    if (*at == '%' || ir_is_word_character(*at)) {
        token->kind = g_ascii_isdigit(*at) ? TOKEN_NUMBER : TOKEN_WORD;
        return scan_word(lexer, token, at);
    }
    token->kind = *at == '\n' ? TOKEN_NEWLINE : TOKEN_MARK;
    set_text(lexer, token, at, at[0] == '-' && at[1] == '>' ? 2 : 1);
    return at + token->size;
}

Lexer lexer_new(Arena *arena, const char *text) {
    Lexer lexer = {.arena = arena};
    uint32_t line = 1;
    for (const char *at = text; !lexer.error;) {
        at += strspn(at, " \t\r");
        at += *at == ';' ? strcspn(at, "\n") : 0;
        if (!*at)
            break;
        Token token = {.line = line};
        at = scan_token(&lexer, &token, at);
        line += token.kind == TOKEN_NEWLINE;
        VECTOR_PUSH(arena, lexer.tokens, token);
    }
    VECTOR_PUSH(arena, lexer.tokens, (Token){.kind = TOKEN_END, .text = "", .line = line});
    return lexer;
}

const Token *lexer_peek(const Lexer *lexer, uint32_t ahead) {
    uint32_t last = lexer->tokens.count - 1;
    return &lexer->tokens.items[lexer->error ? last : MIN(lexer->next + ahead, last)];
}

void lexer_fail_expecting(Lexer *lexer, const char *what) {
    const Token *token = lexer_peek(lexer, 0);
    if (token->kind <= TOKEN_NEWLINE)
        lexer_fail(lexer, token->line, "expected %s before the end of the line", what);
    else
        lexer_fail(lexer, token->line, "expected %s, not '%s'", what, token->text);
}

bool lexer_sees(const Lexer *lexer, uint32_t ahead, const char *text) {
    const Token *token = lexer_peek(lexer, ahead);
    return (token->kind == TOKEN_WORD || token->kind == TOKEN_MARK) && strcmp(token->text, text) == 0;
}

bool lexer_accept(Lexer *lexer, const char *text) {
    bool is_there = lexer_sees(lexer, 0, text);
    lexer->next += is_there;
    return is_there;
}

void lexer_expect(Lexer *lexer, const char *text) {
    if (!lexer_accept(lexer, text))
        lexer_fail_expecting(lexer, arena_printf(lexer->arena, "'%s'", text));
}

const Token *lexer_take(Lexer *lexer, TokenKind kind) {
    static const char *const descriptions[] = {[TOKEN_NEWLINE] = "the end of the line",
                                               [TOKEN_WORD] = "a name",
                                               [TOKEN_SYMBOL] = "a symbol",
                                               [TOKEN_NUMBER] = "a number",
                                               [TOKEN_STRING] = "a string"};
    if (lexer_peek(lexer, 0)->kind != kind)
        lexer_fail_expecting(lexer, descriptions[kind]);
    const Token *token = lexer_peek(lexer, 0);
    lexer->next++;
    return token;
}

void lexer_end_line(Lexer *lexer) {
    if (lexer_peek(lexer, 0)->kind != TOKEN_END)
        lexer_take(lexer, TOKEN_NEWLINE);
    while (lexer_peek(lexer, 0)->kind == TOKEN_NEWLINE)
        lexer->next++;
}

IrBits lexer_bits(Lexer *lexer, const Token *number) {
    unsigned base = g_str_has_prefix(number->text, "0x") ? 16 : 10;
    IrBits value = 0;
    for (const char *at = number->text + (base == 16 ? 2 : 0); *at; at++) {
        unsigned digit = (unsigned)g_ascii_xdigit_value(*at);
        if (digit >= base || __builtin_mul_overflow(value, base, &value) ||
            __builtin_add_overflow(value, digit, &value))
            lexer_fail(lexer, number->line, "'%s' is not a whole number of at most 128 bits", number->text);
    }
    return value;
}

IrBits lexer_integer(Lexer *lexer) {
    bool is_negative = lexer_accept(lexer, "-");
    IrBits value = lexer_bits(lexer, lexer_take(lexer, TOKEN_NUMBER));
    return is_negative ? -value : value;
}

uint64_t lexer_number(Lexer *lexer, uint64_t most) {
    const Token *token = lexer_take(lexer, TOKEN_NUMBER);
    IrBits value = lexer_bits(lexer, token);
    if (value <= most)
        return (uint64_t)value;
    lexer_fail(lexer, token->line, "%s is more than %" PRIu64, token->text, most);
    return 0;
}

uint64_t lexer_number_after(Lexer *lexer, const char *keyword, uint64_t most, uint64_t absent) {
    return lexer_accept(lexer, keyword) ? lexer_number(lexer, most) : absent;
}

const char *lexer_text_after(Lexer *lexer, const char *keyword, Arena *arena, const char *absent) {
    return lexer_accept(lexer, keyword) ? arena_string(arena, lexer_take(lexer, TOKEN_STRING)->text) : absent;
}

IrType lexer_optional_type(Lexer *lexer) {
    IrType type = IR_VOID;
    while (type < IR_TYPE_COUNT && !lexer_accept(lexer, ir_type_text[type]))
        type++;
    return type;
}

IrType lexer_type(Lexer *lexer) {
    IrType type = lexer_optional_type(lexer);
    if (type != IR_TYPE_COUNT)
        return type;
    lexer_fail_expecting(lexer, "a type");
    return IR_VOID;
}

unsigned lexer_flags(Lexer *lexer, const char *const *words, unsigned count) {
    unsigned flags = 0;
    if (!lexer_accept(lexer, "["))
        return 0;
    while (!lexer->error && !lexer_accept(lexer, "]")) {
        const Token *token = lexer_take(lexer, TOKEN_WORD);
        int bit = ir_find_word(words, count, token->text);
        if (bit < 0)
            lexer_fail(lexer, token->line, "'%s' is not a flag here", token->text);
        else
            flags |= 1U << bit;
    }
    return flags;
}

IrSpan lexer_span(Lexer *lexer) {
    IrSpan span = {.line = (uint32_t)lexer_number_after(lexer, "at", UINT32_MAX, lexer_peek(lexer, 0)->line)};
    if (span.line == 0)
        return span;
    span.column = (uint32_t)lexer_number_after(lexer, ":", UINT32_MAX, 1);
    span.end_line = (uint32_t)lexer_number_after(lexer, "-", UINT32_MAX, span.line);
    span.end_column = (uint32_t)lexer_number_after(lexer, ":", UINT32_MAX, span.column);
    span.file = (uint32_t)lexer_number_after(lexer, "in", UINT32_MAX, 0);
    return span;
}
