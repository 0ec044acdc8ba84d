/* Constants and string literals (C17 6.4.4, 6.4.5). */
#include "analyzer/frontend/read/internal.h"

#include <locale.h>
#include <stdlib.h>
#include <string.h>

bool evaluate_integer(CXCursor cursor, IrBits *number) {
    CXEvalResult result = clang_Cursor_Evaluate(cursor);
    bool is_integer = result && clang_EvalResult_getKind(result) == CXEval_Int;
    if (is_integer)
        *number = clang_EvalResult_isUnsignedInt(result) ? (IrBits)clang_EvalResult_getAsUnsigned(result)
                                                         : (IrBits)clang_EvalResult_getAsLongLong(result);
    clang_EvalResult_dispose(result);
    return is_integer;
}

static AstExpr *evaluate_real(Reader *reader, CXCursor cursor, const AstType *type, AstOrigin origin) {
    CXEvalResult result = clang_Cursor_Evaluate(cursor);
    AstExpr *expr = NULL;
    if (result && clang_EvalResult_getKind(result) == CXEval_Float) {
        expr = ast_new(reader->arena, AST_REAL, type, origin);
        expr->real = clang_EvalResult_getAsDouble(result);
    }
    clang_EvalResult_dispose(result);
    return expr;
}

AstExpr *read_evaluated(Reader *reader, const Node *node, AstOrigin origin) {
    const AstType *type = read_value_type(reader, node);
    IrBits number = 0;
    if (type->size > 8)
        return NULL;
    if (type->kind == AST_FLOATING)
        return evaluate_real(reader, node->cursor, type, origin);
    if (ast_is_integer(type) && evaluate_integer(node->cursor, &number))
        return ast_constant(reader->arena, type, number, origin);
    return NULL;
}

/* The first token without C23's digit separators. */
static const char *read_digits(Reader *reader, CXCursor literal) {
    const char *token = read_first_token(reader, literal);
    char *digits = arena_allocate(reader->arena, strlen(token) + 1);
    char *end = digits;
    for (; *token; token++)
        if (*token != '\'')
            *end++ = *token;
    return digits;
}

static IrBits parse_integer(Text text) {
    unsigned base = *text.begin == '0' ? 8 : 10;
    if (base == 8 && text_length(text) > 2 && strchr("xXbBoO", text.begin[1])) {
        char letter = g_ascii_tolower(text.begin[1]);
        if (letter != 'o')
            base = letter == 'x' ? 16 : 2;
        text.begin += 2;
    }
    IrBits number = 0;
    for (const char *at = text.begin; at < text.end && (*at == '\'' || g_ascii_isxdigit(*at)); at++)
        if (*at != '\'')
            number = number * base + (unsigned)g_ascii_xdigit_value(*at);
    return number;
}

static AstExpr *read_integer(Reader *reader, const Node *node, const AstType *type, AstOrigin origin) {
    Text text = ast_place_text(origin.place);
    bool is_written = !(origin.flags & IR_MACRO) && text.begin < text.end && g_ascii_isdigit(*text.begin) &&
                      *text.end != '\\';
    if (!is_written && type->size <= 8)
        return read_evaluated(reader, node, origin);
    if (!is_written) {
        text.begin = read_digits(reader, node->cursor);
        text.end = text.begin + strlen(text.begin);
    }
    return ast_constant(reader->arena, type, parse_integer(text), origin);
}

/* libclang rounds to double. */
static AstExpr *read_long_real(Reader *reader, const Node *node, const AstType *type, AstOrigin origin) {
    AstExpr *expr = ast_new(reader->arena, AST_REAL, type, origin);
    locale_t plain = newlocale(LC_NUMERIC_MASK, "C", (locale_t)0);
    locale_t previous = uselocale(plain);
    expr->real = strtold(read_digits(reader, node->cursor), NULL);
    uselocale(previous);
    freelocale(plain);
    return expr;
}

static AstExpr *read_imaginary(Reader *reader, const Node *node, const AstType *type, AstOrigin origin) {
    AstExpr *zero = ast_constant(reader->arena, reader->basic.int_type, 0, origin);
    return ast_operator(reader->arena, AST_MAKE_COMPLEX, type, origin,
                        ast_convert(reader->arena, zero, type->element),
                        read_expression(reader, node->first));
}

AstExpr *read_literal(Reader *reader, Node *node) {
    const AstType *type = read_value_type(reader, node);
    AstOrigin origin = node->extent = origin_of_token(reader, node->cursor);
    AstExpr *expr = NULL;
    if (type->kind == AST_POINTER)
        expr = ast_constant(reader->arena, type, 0, origin);
    else if (type->kind == AST_COMPLEX)
        expr = read_imaginary(reader, node, type, origin);
    else if (type->kind == AST_FLOATING && type->size > 8)
        expr = read_long_real(reader, node, type, origin);
    else if (ast_is_integer(type) && node->cursor.kind == CXCursor_IntegerLiteral)
        expr = read_integer(reader, node, type, origin);
    else
        expr = read_evaluated(reader, node, origin);
    return expr ? expr : read_builtin(reader, "constant of an extended type", type, origin, NULL);
}

static enum CXChildVisitResult find_size(CXCursor cursor, CXCursor parent, CXClientData found) {
    (void)parent;
    *(bool *)found |= cursor.kind == CXCursor_UnaryExpr;
    return CXChildVisit_Recurse;
}

AstExpr *read_enumerator(Reader *reader, CXCursor declaration, const AstType *type, AstOrigin origin) {
    AstExpr *known = g_hash_table_lookup(reader->enumerators, cursor_key(declaration));
    if (!known) {
        bool has_size = false;
        clang_visitChildren(declaration, find_size, &has_size);
        IrBits number = type->is_signed ? (IrBits)clang_getEnumConstantDeclValue(declaration)
                                        : clang_getEnumConstantDeclUnsignedValue(declaration);
        known =
            ast_constant(reader->lasting, type, number, (AstOrigin){.flags = has_size ? IR_CONFIGURED : 0});
        known->name = take_string(reader->lasting, clang_getCursorSpelling(declaration));
        remember(reader->enumerators, cursor_key(declaration), known);
    }
    origin.flags |= known->origin.flags;
    AstExpr *expr = ast_constant(reader->arena, type, known->bits, origin);
    expr->name = known->name;
    return expr;
}

IrBits read_constant(Reader *reader, Node *node) {
    IrBits number = 0;
    if (read_value_type(reader, node)->size <= 8 && evaluate_integer(node->cursor, &number))
        return number;
    const AstExpr *expr = read_expression(reader, node);
    while (expr->kind == AST_CONVERT)
        expr = expr->left;
    if (expr->kind != AST_CONSTANT)
        expr = read_fail(reader, FRONTEND_UNSUPPORTED, node->cursor, "libclang does not show this constant");
    return ast_extend(expr->bits, expr->type);
}

typedef struct {
    uint8_t *bytes;
    uint64_t size, unit;
    bool is_big_endian;
} StringBuilder;

static void append_unit(StringBuilder *string, uint32_t value) {
    for (uint64_t i = 0; i < string->unit; i++)
        string->bytes[string->size++] =
            (uint8_t)(value >> 8 * (string->is_big_endian ? string->unit - 1 - i : i));
}

static uint32_t take_digits(const char **at, unsigned base, unsigned most) {
    uint32_t value = 0;
    for (; most > 0 && (unsigned)g_ascii_xdigit_value(**at) < base; most--)
        value = value * base + (uint32_t)g_ascii_xdigit_value(*(*at)++);
    return value;
}

/* `*at` follows the backslash. */
static uint32_t take_escape(const char **at) {
    static const char letters[] = "abefnrtv";
    static const char meanings[] = "\a\b\033\f\n\r\t\v";
    if (g_ascii_isdigit(**at))
        return take_digits(at, 8, 3);
    char letter = *(*at)++;
    if (letter == 'x' || letter == 'u' || letter == 'U')
        return take_digits(at, 16, letter == 'u' ? 4 : 8);
    const char *known = strchr(letters, letter);
    return (uint8_t)(known ? meanings[known - letters] : letter);
}

/* Evaluation stops at the first NUL, but the cursor's spelling is the whole joined literal, escaped anew. */
AstExpr *read_string(Reader *reader, Node *node) {
    const AstType *type = read_type(reader, clang_getCursorType(node->cursor));
    const char *at = strchr(take_string(reader->arena, clang_getCursorSpelling(node->cursor)), '"');
    if (!at || type->kind != AST_ARRAY)
        return read_fail_invalid(reader, node->cursor);
    StringBuilder string = {.bytes = arena_allocate(reader->arena, strlen(at) * type->element->size),
                            .unit = type->element->size,
                            .is_big_endian = reader->parse->dialect.target.is_big_endian};
    while (*at) {
        char first = *at++;
        uint32_t value = first == '\\' ? take_escape(&at) : (uint8_t)first;
        if (string.unit == 2 && value > 0xffff) {
            append_unit(&string, 0xd800 + ((value - 0x10000) >> 10));
            value = 0xdc00 + (value & 0x3ff);
        }
        if (first != '"')
            append_unit(&string, value);
    }
    append_unit(&string, 0);
    node->extent = origin_of_extent(reader, node->cursor);
    AstExpr *expr = ast_new(reader->arena, AST_STRING, type, node->extent);
    expr->string.bytes = string.bytes;
    expr->string.size = string.size;
    return expr;
}
