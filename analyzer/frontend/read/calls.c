/* Calls (C17 6.5.2.2). Builtins look like calls: here they become constants, library calls or builtin
 * nodes. */
#include "analyzer/frontend/read/internal.h"

#include <math.h>
#include <string.h>

static const char builtin_prefix[] = "__builtin_";

/* The functions of the C library that also go by __builtin_NAME. */
static const char library_names[] =
    " abort abs bcmp bcopy bzero calloc exit _exit _Exit fprintf fputc fputs free fscanf fwrite index labs "
    "llabs malloc"
    " memccpy memchr memcmp memcpy memmove mempcpy memset printf putchar puts realloc rindex scanf snprintf "
    "sprintf"
    " sscanf stpcpy stpncpy strcasecmp strcat strchr strcmp strcpy strcspn strdup strlcat strlcpy strlen "
    "strncasecmp"
    " strncat strncmp strncpy strndup strnlen strpbrk strrchr strspn strstr vfprintf vfscanf vprintf vscanf "
    "vsnprintf"
    " vsprintf vsscanf wcschr wcscmp wcslen wcsncmp wmemchr wmemcmp wmemcpy wmemmove ";

/* The same, with the suffixes f and l too. */
static const char mathematical_names[] = " acos acosh asin asinh atan atan2 atanh cabs cacos carg casin "
                                         "catan cbrt ccos ceil cexp clog cos cosh cpow cproj"
                                         " csin csqrt ctan erf erfc exp exp10 exp2 expm1 fdim floor fma fmax "
                                         "fmin fmod frexp hypot ilogb ldexp lgamma llrint"
                                         " llround log log10 log1p log2 logb lrint lround modf nearbyint "
                                         "nextafter nexttoward pow remainder remquo rint"
                                         " round scalbln scalbn sin sinh sqrt tan tanh tgamma trunc ";

static bool is_listed(const char *list, const char *name, size_t length) {
    g_autofree char *word = g_strdup_printf(" %.*s ", (int)length, name);
    return strstr(list, word) != NULL;
}

static bool is_library_name(const char *name) {
    size_t length = strlen(name);
    return is_listed(library_names, name, length) || is_listed(mathematical_names, name, length) ||
           (length > 1 && strchr("fl", name[length - 1]) && is_listed(mathematical_names, name, length - 1));
}

static AstExprList read_arguments(Reader *reader, Node *first) {
    AstExprList arguments = {0};
    for (Node *child = first; child; child = child->next) {
        if (!node_is_expression(child))
            continue;
        AstExpr *argument = read_expression(reader, child);
        if (!read_fields(reader, argument->type))
            read_fail_invalid(reader, child->cursor);
        VECTOR_PUSH(reader->arena, arguments, argument);
    }
    return arguments;
}

AstExpr *read_builtin(Reader *reader, const char *name, const AstType *type, AstOrigin origin, Node *first) {
    AstExpr *expr = ast_new(reader->arena, AST_BUILTIN, type, origin);
    expr->builtin = name;
    expr->arguments = read_arguments(reader, first);
    return expr;
}

static void remove_argument(AstExpr *call, AstType *function, uint32_t index) {
    AstExprList *arguments = &call->arguments;
    if (index >= arguments->count || index >= function->parameters.count)
        return;
    arguments->count--;
    function->parameters.count--;
    for (uint32_t i = index; i < arguments->count; i++)
        arguments->items[i] = arguments->items[i + 1];
    for (uint32_t i = index; i < function->parameters.count; i++)
        function->parameters.items[i] = function->parameters.items[i + 1];
}

/* A fortified function takes the object's size last. The printf family takes a flag, and for a buffer then
 * its size, before the format. */
static const AstType *remove_fortification(Reader *reader, AstExpr *call, const AstType *checked,
                                           const char *name) {
    AstType *function = arena_copy(reader->lasting, checked, sizeof *checked);
    function->parameters.items = arena_copy(reader->lasting, checked->parameters.items,
                                            checked->parameters.count * sizeof(const AstType *));
    bool formats = g_str_has_suffix(name, "printf"), has_list = formats && name[0] == 'v';
    uint32_t last = checked->parameters.count - 1 - formats - has_list;
    remove_argument(call, function, last);
    if (formats && name[has_list] == 's')
        remove_argument(call, function, last - 1);
    return function;
}

static AstExpr *call_library(Reader *reader, AstExpr *call, const AstType *function, const char *name) {
    call->callee = ast_new(reader->arena, AST_GLOBAL, function, call->callee->origin);
    call->callee->symbol = library_symbol(reader, name, function);
    return call;
}

static AstExpr *real_constant(Reader *reader, const AstExpr *call, long double real) {
    AstExpr *expr = ast_new(reader->arena, AST_REAL, call->type, call->origin);
    expr->real = real;
    return expr;
}

static bool is_literal(const AstExpr *expr) {
    while (expr->kind == AST_CONVERT)
        expr = expr->left;
    return expr->is_constant || expr->kind == AST_REAL || expr->kind == AST_STRING;
}

/* The builtins that do not evaluate their arguments, answered as a compiler that does not optimize would. */
static AstExpr *fold_builtin(Reader *reader, const Node *node, const AstExpr *call, const char *name) {
    AstOrigin origin = {call->origin.place, call->origin.flags | IR_CONFIGURED};
    AstExpr *const *arguments = call->arguments.items;
    if (strcmp(name, "constant_p") == 0 && call->arguments.count == 1)
        return ast_constant(reader->arena, call->type, is_literal(arguments[0]), origin);
    if (g_str_has_suffix(name, "object_size") && call->arguments.count == 2) {
        AstExpr *size = read_evaluated(reader, node, origin);
        bool wants_least = arguments[1]->kind == AST_CONSTANT && arguments[1]->bits >= 2;
        return size ? size : ast_constant(reader->arena, call->type, wants_least ? 0 : ~(IrBits)0, origin);
    }
    if (call->type->kind == AST_FLOATING &&
        (g_str_has_prefix(name, "inf") || g_str_has_prefix(name, "huge_val")))
        return real_constant(reader, call, INFINITY);
    if (call->type->kind == AST_FLOATING && g_str_has_prefix(name, "nan"))
        return real_constant(reader, call, NAN);
    if (strcmp(name, "classify_type") == 0)
        return read_evaluated(reader, node, origin);
    if (strcmp(name, "complex") == 0 && call->arguments.count == 2)
        return ast_operator(reader->arena, AST_MAKE_COMPLEX, call->type, call->origin, arguments[0],
                            arguments[1]);
    return NULL;
}

/* Hints that stand for their first argument. */
static bool is_transparent(const char *name) {
    return is_listed(
        " expect expect_with_probability unpredictable assume_aligned annotation extract_return_addr ", name,
        strlen(name));
}

static AstExpr *see_through(Reader *reader, const AstExpr *call) {
    AstExpr *value = call->arguments.items[0];
    if (value->kind == AST_CONVERT && (value->origin.flags & IR_IMPLICIT))
        value->origin.flags |= IR_SYNTHETIC;
    value = ast_convert(reader->arena, value, call->type);
    for (uint32_t i = 1; i < call->arguments.count; i++)
        if (!is_literal(call->arguments.items[i]))
            value = ast_operator(reader->arena, AST_COMMA, call->type, call->origin, call->arguments.items[i],
                                 value);
    return value;
}

/* Where a va_list is not an array, the builtins take it by reference. */
static void take_list_addresses(Reader *reader, AstExpr *call, uint32_t count) {
    for (uint32_t i = 0; i < MIN(count, call->arguments.count); i++) {
        AstExpr **list = &call->arguments.items[i];
        const AstType *type = (*list)->type;
        if (type->kind != AST_POINTER || type->element->kind != AST_RECORD)
            *list =
                address_of(reader, *list, ast_pointer_type(reader->lasting, reader->basic.pointer_type, type),
                           (*list)->origin);
    }
}

static AstExpr *as_builtin(AstExpr *call, const char *name) {
    call->kind = AST_BUILTIN;
    call->builtin = name;
    return call;
}

static AstExpr *resolve_builtin(Reader *reader, const Node *node, AstExpr *call, const AstSymbol *symbol) {
    const char *name = symbol->name + strlen(builtin_prefix);
    AstExpr *constant = fold_builtin(reader, node, call, name);
    if (constant)
        return constant;
    if (is_transparent(name) && call->arguments.count > 0)
        return see_through(reader, call);
    if (is_library_name(name))
        return call_library(reader, call, symbol->type, name);
    if (strcmp(name, "trap") == 0)
        return call_library(reader, call, symbol->type, "abort");
    if (g_str_has_prefix(name, "mem") && g_str_has_suffix(name, "_inline"))
        return call_library(reader, call, symbol->type, arena_printf(reader->arena, "%.6s", name));
    if (g_str_has_prefix(name, "__") && g_str_has_suffix(name, "_chk")) {
        name = arena_printf(reader->arena, "%.*s", (int)strlen(name) - 6, name + 2);
        return call_library(reader, call, remove_fortification(reader, call, symbol->type, name), name);
    }
    if (g_str_has_prefix(name, "va_") || g_str_has_suffix(name, "va_start"))
        take_list_addresses(reader, call, strcmp(name, "va_copy") == 0 ? 2 : 1);
    return as_builtin(call, symbol->name);
}

/* glibc takes socket addresses as transparent unions, which clang fills through a literal that nobody
 * wrote. */
static void unwrap_transparent_unions(AstExpr *call) {
    for (uint32_t i = 0; i < call->arguments.count; i++) {
        const AstExpr *argument = call->arguments.items[i];
        if (argument->kind != AST_LITERAL || argument->type->kind != AST_RECORD ||
            !argument->type->record->is_union || argument->literal.init->parts.count != 1)
            continue;
        AstExpr *member = argument->literal.init->parts.items[0].value;
        if (member && member->type->kind == AST_POINTER && argument->type->size == member->type->size)
            call->arguments.items[i] = member;
    }
}

/* Taken for a function, a macro from a missing header would lose what it does to its arguments and to
 * control. */
static bool is_probably_macro(const AstSymbol *symbol) {
    return !symbol->type->has_prototype && !strpbrk(symbol->name, "abcdefghijklmnopqrstuvwxyz");
}

static AstExpr *resolve_named_call(Reader *reader, const Node *node, AstExpr *call, const AstExpr *callee) {
    const AstSymbol *symbol = callee->symbol;
    if (symbol->has_definition)
        return call;
    if (g_str_has_prefix(symbol->name, builtin_prefix))
        return resolve_builtin(reader, node, call, symbol);
    if (strcmp(symbol->name, "alloca") == 0 && call->arguments.count == 1 && call->type->kind == AST_POINTER)
        return as_builtin(call, "__builtin_alloca");
    if (g_str_has_prefix(symbol->name, "__sync_") || names_atomic_operation(symbol->name))
        return as_builtin(call, symbol->name);
    if (reader->lacks_header && is_probably_macro(symbol))
        return read_fail_invalid(reader, node->cursor);
    /* An implicit declaration lies where the function is first called. */
    reader->saw_implicit_declaration |= ast_place_equals(symbol->place, callee->origin.place);
    if (symbol->flags & IR_SYMBOL_SYSTEM)
        unwrap_transparent_unions(call);
    return call;
}

static AstOrigin origin_of_call(Reader *reader, const Node *node) {
    if (node->count > 1)
        return origin_through(origin_of_infix(reader, node->first, node->last->extent, '('), ")");
    return origin_through(node->first->extent, "()");
}

AstExpr *read_call(Reader *reader, Node *node) {
    AstExpr *call = ast_new(reader->arena, AST_CALL, read_value_type(reader, node), (AstOrigin){0});
    call->callee = read_expression(reader, node->first);
    call->arguments = read_arguments(reader, node->first->next);
    call->origin = node->extent = origin_of_call(reader, node);
    const AstExpr *named = call->callee->kind == AST_CONVERT ? call->callee->left : call->callee;
    if (call->callee->type->kind != AST_POINTER || !read_fields(reader, call->type) ||
        clang_getCursorType(node->cursor).kind == CXType_Dependent)
        return read_fail_invalid(reader, node->cursor);
    if (named->kind == AST_GLOBAL && named->type->kind == AST_FUNCTION)
        return resolve_named_call(reader, node, call, named);
    if (call->callee->type->element->has_foreign_convention)
        read_omit(reader, node->cursor, FOREIGN_CONVENTION);
    return call->callee->type->element->kind == AST_FUNCTION ? call : as_builtin(call, "call of a block");
}
