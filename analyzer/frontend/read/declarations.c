/* Declarations in blocks (C17 6.7), and the definitions of functions and objects (C17 6.9). */
#include "analyzer/frontend/input_limits.h"
#include "analyzer/frontend/read/internal.h"

AstVariable *new_variable(Reader *reader, const char *name, const AstType *type, AstOrigin origin) {
    AstVariable *variable = ARENA_NEW(reader->arena, AstVariable);
    *variable = (AstVariable){.name = name,
                              .type = type,
                              .origin = origin,
                              .alignment = type->alignment,
                              .serial = reader->now.serial++,
                              .is_addressed = !name};
    variable->flags = (type->is_signed ? IR_VARIABLE_SIGNED : 0) | (type->is_const ? IR_VARIABLE_CONST : 0) |
                      (type->is_volatile || type->is_atomic ? IR_VARIABLE_VOLATILE : 0) |
                      (type->is_enum ? IR_VARIABLE_ENUM : 0) |
                      (origin.flags & IR_MACRO ? IR_VARIABLE_FROM_MACRO : 0);
    return variable;
}

static void check_object(Reader *reader, CXCursor declaration, const AstType *type) {
    if (clang_isInvalidDeclaration(declaration) || !read_fields(reader, type))
        read_fail_invalid(reader, declaration);
    if (type->size > (uint64_t)LIMIT_OBJECT_GIBIBYTES << 30)
        read_fail(reader, FRONTEND_LIMIT, declaration,
                  arena_printf(reader->lasting, "'%s' is larger than the limit of %d GiB",
                               take_string(reader->arena, clang_getCursorSpelling(declaration)),
                               LIMIT_OBJECT_GIBIBYTES));
}

/* An alignment that takes another parse to find matters only to code that runs. */
static Attributes read_object_attributes(Reader *reader, CXCursor declaration) {
    Attributes attributes = {.needs_alignment = reader->parse->request->mode == FRONTEND_COMPILE};
    read_attributes(reader, declaration, &attributes);
    return attributes;
}

static AstVariable *read_variable(Reader *reader, CXCursor declaration, const AstType *type) {
    check_object(reader, declaration, type);
    AstVariable *variable =
        new_variable(reader, take_string(reader->arena, clang_getCursorSpelling(declaration)), type,
                     origin_of_token(reader, declaration));
    Attributes attributes = read_object_attributes(reader, declaration);
    variable->alignment = MAX(variable->alignment, attributes.alignment);
    variable->flags |= attributes.is_unused ? IR_VARIABLE_MAYBE_UNUSED : 0;
    if (attributes.cleanup) {
        variable->cleanup = read_symbol_named(reader, attributes.cleanup);
        variable->is_addressed = reader->now.definition->has_cleanups = true;
        if (!variable->cleanup)
            read_fail(reader, FRONTEND_UNSUPPORTED, declaration,
                      "the cleanup function is not declared at file scope");
    }
    remember(reader->locals, cursor_key(declaration), variable);
    VECTOR_PUSH(reader->arena, reader->now.variables, variable);
    note_mention(reader, variable->origin.place);
    return variable;
}

/* The other children are lengths, operands of typeof, attributes and tags. */
static Node *find_initializer(const Node *declaration) {
    CXCursor initializer = clang_Cursor_getVarDeclInitializer(declaration->cursor);
    return clang_Cursor_isNull(initializer) ? NULL : declaration->last;
}

static void evaluate_bounds(Reader *reader, const Node *node, const Node *stop, const AstType *type,
                            AstStmtList *list) {
    AstExprList bindings = {0};
    read_bounds(reader, node, stop, type, &bindings);
    for (uint32_t i = 0; i < bindings.count; i++)
        append_statement(reader, list, AST_EVALUATE, bindings.items[i]->origin)->value = bindings.items[i];
}

/* typeof and __auto_type pass on the wrong type that libclang gives an array parameter. */
static const AstType *declared_type(Reader *reader, const Node *node) {
    CXType reported = clang_getCursorType(node->cursor);
    const AstType *type = read_type(reader, reported);
    if (!reader->now.has_adjusted_parameter || (type->kind != AST_ARRAY && type->kind != AST_FUNCTION))
        return type;
    for (Node *child = node->first; child; child = child->next)
        if (node_is_expression(child) && child->cursor.kind != CXCursor_InitListExpr &&
            clang_equalTypes(clang_getCursorType(child->cursor), reported))
            return read_expression(reader, child)->type;
    return type;
}

static void read_automatic(Reader *reader, const Node *node, AstStmtList *list) {
    const AstType *type = declared_type(reader, node);
    Node *initializer = find_initializer(node);
    evaluate_bounds(reader, node, initializer, type, list);
    AstVariable *variable = read_variable(reader, node->cursor, type);
    /* An aligned typedef is lost in the canonical type. */
    if (!type->is_variable && type->is_complete)
        variable->alignment =
            (uint32_t)MAX(clang_Type_getAlignOf(clang_getCursorType(node->cursor)), variable->alignment);
    AstStmt *statement = append_statement(reader, list, AST_DECLARE, variable->origin);
    statement->variable = variable;
    if (initializer) {
        statement->init = read_initializer(reader, initializer, type);
        AstOrigin end = initializer->extent.place.file ? initializer->extent
                                                       : origin_of_extent(reader, initializer->cursor);
        statement->origin.place = ast_place_join(statement->origin.place, end.place);
    }
}

static AstInit *read_static_storage(Reader *reader, const Node *node, AstSymbol *symbol) {
    check_object(reader, node->cursor, symbol->type);
    uint32_t alignment = read_object_attributes(reader, node->cursor).alignment;
    symbol->alignment = MAX(symbol->alignment, alignment);
    Node *initializer = find_initializer(node);
    reader->now.is_static = true;
    AstInit *init = initializer ? read_initializer(reader, initializer, symbol->type) : NULL;
    reader->now.is_static = false;
    return init;
}

void read_declaration(Reader *reader, Node *node, AstStmtList *list) {
    CXCursor cursor = node->cursor;
    if (cursor.kind == CXCursor_TypedefDecl)
        evaluate_bounds(reader, node, NULL, read_type(reader, clang_getTypedefDeclUnderlyingType(cursor)),
                        list);
    if (cursor.kind != CXCursor_VarDecl || clang_Cursor_hasVarDeclExternalStorage(cursor))
        return;
    if (!clang_Cursor_hasVarDeclGlobalStorage(cursor)) {
        read_automatic(reader, node, list);
        return;
    }
    AstSymbol *symbol = read_static_local(reader, cursor);
    evaluate_bounds(reader, node, find_initializer(node), symbol->type, list);
    AstStmt *statement = append_statement(reader, list, AST_DEFINE, (AstOrigin){symbol->place, 0});
    statement->symbol = symbol;
    statement->init = read_static_storage(reader, node, symbol);
}

void read_object(Reader *reader, Node *node) {
    AstDefinition *definition = reader->now.definition;
    definition->init = read_static_storage(reader, node, definition->symbol);
}

static void read_parameter(Reader *reader, CXCursor cursor) {
    const AstType *declared = read_type(reader, clang_getCursorType(cursor));
    const AstType *type = adjusted_type(reader, declared);
    reader->now.has_adjusted_parameter |= type != declared;
    AstVariable *variable = read_variable(reader, cursor, type);
    variable->flags |= IR_VARIABLE_PARAMETER;
    VECTOR_PUSH(reader->arena, reader->now.definition->parameters, variable);
}

void read_function(Reader *reader, Node *node) {
    AstDefinition *definition = reader->now.definition;
    if (!node->last || node->last->cursor.kind != CXCursor_CompoundStmt ||
        !read_fields(reader, definition->symbol->type->element)) {
        read_fail_invalid(reader, node->cursor);
        return;
    }
    for (int i = 0; i < clang_Cursor_getNumArguments(node->cursor); i++)
        read_parameter(reader, clang_Cursor_getArgument(node->cursor, (unsigned)i));
    definition->body = open_block(reader, &(AstStmtList){0}, (AstOrigin){definition->place, 0});
    for (const Node *child = node->first; child; child = child->next)
        if (child->cursor.kind == CXCursor_ParmDecl &&
            g_hash_table_contains(reader->locals, cursor_key(child->cursor)))
            evaluate_bounds(reader, child, NULL, read_type(reader, clang_getCursorType(child->cursor)),
                            &definition->body->body);
    read_block_items(reader, node->last, definition->body);
    mark_bypassed_declarations(reader);
    mark_configured_parts(reader);
}
