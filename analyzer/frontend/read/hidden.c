/* The expressions that libclang leaves unexposed, or shows only in part. */
#include "analyzer/frontend/read/internal.h"

#include <string.h>

static AstOrigin configured(AstOrigin origin) {
    origin.flags |= IR_CONFIGURED;
    return origin;
}

static bool at_same_location(const Node *a, const Node *b) {
    return clang_equalLocations(clang_getCursorLocation(a->cursor), clang_getCursorLocation(b->cursor));
}

static bool has_errors(const Node *node) {
    CXType type = clang_getCursorType(node->cursor);
    return type.kind == CXType_Dependent || type.kind == CXType_Invalid;
}

/* Loads, decay and conversions all look alike. So do __func__, whose child is its string, and a vector's
 * .xyz. */
static AstExpr *read_implicit_conversion(Reader *reader, Node *node) {
    AstExpr *operand = read_expression(reader, node->first);
    node->extent = node->first->extent;
    const AstType *type = read_type(reader, clang_getCursorType(node->cursor));
    if (type == operand->type)
        return operand;
    if (has_errors(node))
        return read_fail_invalid(reader, node->cursor);
    if (operand->kind == AST_STRING && type->kind == AST_ARRAY)
        return operand;
    type = adjusted_type(reader, type);
    if (type->kind == AST_POINTER && operand->type->kind == AST_POINTER && operand->type->element->size <= 1)
        read_fields(reader, type->element);
    return ast_convert(reader->arena, operand, type);
}

static AstExpr *read_elvis(Reader *reader, Node *node) {
    AstExpr *condition = read_expression(reader, node->first);
    AstExpr *right = read_expression(reader, node->last);
    node->extent = origin_of_infix(reader, node->first, node->last->extent, '?');
    AstExpr *expr = ast_operator(reader->arena, AST_CONDITIONAL, read_value_type(reader, node), node->extent,
                                 NULL, right);
    expr->condition = condition;
    return expr;
}

/* The children are the type, then members and indices. */
static AstExpr *read_offset(Reader *reader, Node *node) {
    Arena *arena = reader->arena;
    AstExpr *offset = read_evaluated(reader, node, configured(node->extent));
    if (offset)
        return offset;
    const AstType *size_type = read_value_type(reader, node);
    const AstType *type = NULL;
    AstOrigin origin = {node->extent.place, node->extent.flags | IR_SYNTHETIC};
    offset = ast_constant(arena, size_type, 0, configured(origin));
    for (Node *child = node->first; child; child = child->next) {
        AstExpr *step = NULL;
        if (child->cursor.kind == CXCursor_MemberRef) {
            const AstField *field = read_field(reader, clang_getCursorReferenced(child->cursor));
            if (!field)
                return read_fail_invalid(reader, node->cursor);
            type = field->type;
            step = ast_constant(arena, size_type, field->bit_offset / 8, origin);
        } else if (type && type->element) {
            type = type->element;
            AstExpr *index =
                ast_operator(arena, AST_CONVERT, size_type, origin, read_expression(reader, child), NULL);
            step = ast_binary(arena, IR_MUL, size_type, origin, index,
                              ast_constant(arena, size_type, type->size, origin));
        }
        offset = step ? ast_binary(arena, IR_ADD, size_type, origin, offset, step) : offset;
    }
    return offset;
}

static AstExpr *read_choice(Reader *reader, const Node *node) {
    return read_expression(reader, read_constant(reader, node->first) ? node->first->next : node->last);
}

/* A va_list is an array, which has decayed, or else an object whose address is needed. */
static AstExpr *read_va_arg(Reader *reader, const Node *node) {
    AstExpr *list = read_expression(reader, node->last);
    if (list->type->kind != AST_POINTER || list->type->element->kind != AST_RECORD)
        list = address_of(reader, list, reader->basic.pointer_type, list->origin);
    AstExpr *expr =
        ast_operator(reader->arena, AST_VA_ARG, read_value_type(reader, node), node->extent, list, NULL);
    return read_fields(reader, expr->type) ? expr : read_fail_invalid(reader, node->cursor);
}

/* The children are pointer, order, value, failure order, second value and weak, as far as the operation has
 * them. Orders make no difference to the IR, so only pointer and values are kept. */
static AstExpr *read_atomic(Reader *reader, const Node *node, const char *name) {
    AstExpr *expr = read_builtin(reader, name, read_value_type(reader, node), node->extent, node->first);
    AstExprList *operands = &expr->arguments;
    if (g_str_has_suffix(name, "_init") || operands->count < 2)
        return expr;
    uint32_t count = operands->count;
    operands->count = 1;
    if (count >= 3)
        operands->items[operands->count++] = operands->items[2];
    if (count >= 4)
        operands->items[operands->count++] = operands->items[count == 4 ? 3 : 4];
    return expr;
}

/* __builtin_FILE() and its kin. */
static AstExpr *read_source_name(Reader *reader, const Node *node, const char *name) {
    const char *text =
        strstr(name, "FUNC") ? reader->now.definition->symbol->name : reader->parse->request->path;
    const AstType *pointer = read_value_type(reader, node);
    AstType array = {.kind = AST_ARRAY, .is_complete = true, .alignment = 1, .element = pointer->element};
    array.size = array.length = strlen(text) + 1;
    AstExpr *string =
        ast_new(reader->arena, AST_STRING, arena_copy(reader->lasting, &array, sizeof array), node->extent);
    string->string.bytes = (const uint8_t *)text;
    string->string.size = array.size;
    return ast_convert(reader->arena, string, pointer);
}

static void add_named_locals(Reader *reader, const Node *node, AstExprList *addresses) {
    AstVariable *variable =
        node->cursor.kind == CXCursor_DeclRefExpr
            ? g_hash_table_lookup(reader->locals, cursor_key(clang_getCursorReferenced(node->cursor)))
            : NULL;
    if (variable) {
        AstExpr *local = ast_new(reader->arena, AST_LOCAL, variable->type, (AstOrigin){0});
        local->variable = variable;
        AstExpr *address = address_of(reader, local, reader->basic.pointer_type, local->origin);
        VECTOR_PUSH(reader->arena, *addresses, address);
    }
    for (const Node *child = node->first; child; child = child->next)
        add_named_locals(reader, child, addresses);
}

AstExpr *read_unknown(Reader *reader, const Node *node, const char *name) {
    AstExpr *expr = read_builtin(reader, name, read_value_type(reader, node), node->extent, NULL);
    add_named_locals(reader, node, &expr->arguments);
    return read_fields(reader, expr->type) ? expr : read_fail_invalid(reader, node->cursor);
}

AstExpr *read_unexposed(Reader *reader, Node *node) {
    if (node->count == 1 && node_is_expression(node->first) && at_same_location(node, node->first))
        return read_implicit_conversion(reader, node);
    if (has_errors(node))
        return read_fail_invalid(reader, node->cursor);
    if (node_is_elvis(node))
        return read_elvis(reader, node);
    node->extent = origin_of_extent(reader, node->cursor);
    const char *name = read_first_token(reader, node->cursor);
    if (strcmp(name, "__builtin_va_arg") == 0)
        return read_va_arg(reader, node);
    if (strcmp(name, "__builtin_offsetof") == 0)
        return read_offset(reader, node);
    if (strcmp(name, "__builtin_choose_expr") == 0)
        return read_choice(reader, node);
    if (names_atomic_operation(name))
        return read_atomic(reader, node, name);
    if (g_str_has_prefix(name, "__builtin_FILE") || g_str_has_prefix(name, "__builtin_FUNC"))
        return read_source_name(reader, node, name);
    if (!g_str_has_prefix(name, "__"))
        return read_fail(reader, FRONTEND_UNSUPPORTED, node->cursor,
                         "libclang does not show this expression");
    AstExpr *constant = read_evaluated(reader, node, configured(node->extent));
    return constant ? constant
                    : read_builtin(reader, name, read_value_type(reader, node), node->extent, node->first);
}

static bool has_same_type(const Node *a, const Node *b) {
    return clang_equalTypes(clang_getCursorType(a->cursor), clang_getCursorType(b->cursor));
}

static Node *child_at(const Node *node, uint64_t index) {
    Node *child = node->first;
    while (child && index-- > 0)
        child = child->next;
    return child;
}

/* The children are the controlling expression, unless that is a type, and every arm (C17 6.5.1.1). Nothing
 * marks the chosen one, but it has the node's type. */
AstExpr *read_generic(Reader *reader, Node *node) {
    node->extent = origin_of_extent(reader, node->cursor);
    Node *chosen = node->first;
    unsigned candidates = 0;
    bool are_numbers = true;
    for (Node *arm = node->count > 1 ? node->first->next : node->first; arm; arm = arm->next) {
        if (has_same_type(arm, node)) {
            chosen = arm;
            candidates++;
            are_numbers &= arm->cursor.kind == CXCursor_IntegerLiteral;
        }
    }
    if (candidates <= 1)
        return read_expression(reader, chosen);
    AstExpr *constant = are_numbers ? read_evaluated(reader, node, configured(node->extent)) : NULL;
    if (constant)
        return constant;
    uint64_t arms_after = 0;
    if (!probe_node(reader, node, &arms_after) || arms_after >= node->count)
        return read_unknown(reader, node, "this _Generic selection");
    return read_expression(reader, child_at(node, node->count - 1 - arms_after));
}

static bool is_variable_length(const Node *child) {
    IrBits number = 0;
    enum CXTypeKind kind = clang_getCanonicalType(clang_getCursorType(child->cursor)).kind;
    return node_is_expression(child) && (kind <= CXType_Int128 || kind == CXType_Enum) &&
           !evaluate_integer(child->cursor, &number);
}

bool node_is_variable_size(const Node *node) {
    IrBits size = 0;
    if (node->cursor.kind != CXCursor_UnaryExpr || evaluate_integer(node->cursor, &size))
        return false;
    for (const Node *child = node->first; child; child = child->next)
        if (is_variable_length(child))
            return true;
    return false;
}

static bool repeats_a_sibling(const Node *child) {
    const Node *earlier = child->parent->first;
    while (!at_same_location(earlier, child))
        earlier = earlier->next;
    return earlier != child;
}

/* The size of the first child's type: an operand, which is evaluated (C17 6.5.3.4), or a typedef's name. */
static AstExpr *read_size_of_child(Reader *reader, const Node *node, const AstType *size_type) {
    AstExpr *operand = node_is_expression(node->first) ? read_expression(reader, node->first) : NULL;
    AstExpr *size = ast_operator(reader->arena, AST_SIZE, size_type, node->extent, operand, NULL);
    size->computation = operand ? operand->type : read_type(reader, clang_getCursorType(node->first->cursor));
    return size;
}

/* For sizeof(T[n]), libclang shows n twice and T not at all. */
static AstExpr *read_size_of_lengths(Reader *reader, Node *node, const AstType *size_type) {
    Arena *arena = reader->arena;
    uint64_t unit = 0;
    AstExpr *size = NULL;
    if (read_type(reader, clang_getCursorType(node->first->cursor))->is_variable)
        size = read_size_of_child(reader, node, size_type);
    else if (probe_node(reader, node, &unit))
        size = ast_constant(arena, size_type, unit, configured(node->extent));
    else
        return read_builtin(reader, "size of a variable-length array type", size_type, node->extent,
                            node->last);
    for (Node *child = node->first; child; child = child->next) {
        if (!is_variable_length(child) || repeats_a_sibling(child))
            continue;
        AstExpr *length =
            ast_operator(arena, AST_CONVERT, size_type, node->extent, read_expression(reader, child), NULL);
        size = ast_binary(arena, IR_MUL, size_type, node->extent, length, size);
    }
    return size;
}

/* sizeof and _Alignof. */
AstExpr *read_size(Reader *reader, Node *node) {
    node->extent = origin_of_extent(reader, node->cursor);
    AstExpr *constant = read_evaluated(reader, node, configured(node->extent));
    if (constant)
        return constant;
    const AstType *size_type = read_value_type(reader, node);
    if (node_is_variable_size(node))
        return read_size_of_lengths(reader, node, size_type);
    if (node->first && read_type(reader, clang_getCursorType(node->first->cursor))->is_variable)
        return read_size_of_child(reader, node, size_type);
    return read_fail_invalid(reader, node->cursor);
}
