/* Statements (C17 6.8). Labels become statements of their own, and break and continue become gotos. */
#include "analyzer/frontend/read/internal.h"

#include <stdlib.h>

static void read_statement(Reader *reader, Node *node, AstStmtList *list);

AstStmt *append_statement(Reader *reader, AstStmtList *list, AstStmtKind kind, AstOrigin origin) {
    AstStmt *statement = ARENA_NEW(reader->arena, AstStmt);
    statement->kind = kind;
    statement->origin = (AstOrigin){origin.place, origin.flags & (IR_MACRO | IR_ASSERTION)};
    *(list->last ? &list->last->next : &list->first) = statement;
    list->last = statement;
    return statement;
}

static AstStmt *append_keyword(Reader *reader, AstStmtList *list, AstStmtKind kind, const Node *node) {
    return append_statement(reader, list, kind, origin_of_token(reader, node->cursor));
}

AstStmt *open_block(Reader *reader, AstStmtList *list, AstOrigin origin) {
    AstScope *outer = reader->now.scope;
    AstStmt *block = append_statement(reader, list, AST_BLOCK, origin);
    block->scope = reader->now.scope = ARENA_NEW(reader->arena, AstScope);
    *block->scope = (AstScope){.parent = outer,
                               .depth = outer ? outer->depth + 1 : 0,
                               .bypass_begin = UINT32_MAX,
                               .end = origin.place};
    return block;
}

void read_block_items(Reader *reader, const Node *node, AstStmt *block) {
    uint32_t serial = reader->now.serial;
    for (Node *child = node->first; child; child = child->next)
        read_statement(reader, child, &block->body);
    reader->now.scope = block->scope->parent;
    if (block->scope->parent && reader->now.serial == serial)
        return; /* Nothing happens at the closing brace. */
    AstOrigin whole = origin_of_extent(reader, node->cursor);
    if (whole.place.file && !(whole.flags & IR_MACRO))
        whole.place.begin = whole.place.end - 1;
    block->scope->end = whole.place;
}

/* A label that jumps reach only from inside its scope, without passing any declaration. */
static AstLabel *new_exit(Reader *reader) {
    AstLabel *label = ARENA_NEW(reader->arena, AstLabel);
    label->scope = reader->now.scope;
    label->serial = UINT32_MAX;
    return label;
}

/* __label__ lets names repeat, so a label is known by its statement. */
AstLabel *read_label(Reader *reader, CXCursor cursor) {
    const void *key =
        cursor_key(cursor.kind == CXCursor_LabelRef ? clang_getCursorReferenced(cursor) : cursor);
    AstLabel *label = g_hash_table_lookup(reader->locals, key);
    if (!label) {
        label = ARENA_NEW(reader->arena, AstLabel);
        remember(reader->locals, key, label);
    }
    return label;
}

static void place_label(Reader *reader, AstLabel *label, const Node *node, AstStmtList *list) {
    label->scope = reader->now.scope;
    label->serial = reader->now.serial;
    append_keyword(reader, list, AST_LABEL, node)->label = label;
}

void note_jump(Reader *reader, AstLabel *label) {
    VECTOR_PUSH(reader->arena, reader->now.jumps, (Jump){label, reader->now.scope, reader->now.serial});
}

static void mark_bypass(AstScope *scope, uint32_t begin, uint32_t end) {
    if (begin < end) {
        scope->bypass_begin = MIN(scope->bypass_begin, begin);
        scope->bypass_end = MAX(scope->bypass_end, end);
    }
}

static void mark_jump(Jump jump) {
    AstScope *from = jump.scope;
    AstScope *to = jump.label->scope;
    while (from != to) {
        if (to->depth < from->depth) {
            from = from->parent;
        } else {
            mark_bypass(to, 0, jump.label->serial);
            to = to->parent;
        }
    }
    mark_bypass(to, jump.serial, jump.label->serial);
}

void mark_bypassed_declarations(Reader *reader) {
    const AstDefinition *function = reader->now.definition;
    for (uint32_t i = 0; i < function->addressed_labels.count; i++)
        VECTOR_PUSH(reader->arena, reader->now.jumps,
                    (Jump){function->addressed_labels.items[i], function->body->scope, 0});
    for (uint32_t i = 0; i < reader->now.jumps.count; i++) {
        if (reader->now.jumps.items[i].label->scope)
            mark_jump(reader->now.jumps.items[i]);
        else
            read_fail_invalid(reader, reader->now.root->cursor);
    }
}

static void read_if(Reader *reader, const Node *node, AstStmtList *list) {
    AstStmt *statement = append_keyword(reader, list, AST_IF, node);
    statement->value = read_expression(reader, node->first);
    read_statement(reader, node->first->next, &statement->body);
    if (node->count > 2)
        read_statement(reader, node->last, &statement->otherwise);
}

static void read_loop_body(Reader *reader, Node *body, AstStmt *loop) {
    AstLabel *outer_break = reader->now.break_label;
    AstLabel *outer_continue = reader->now.continue_label;
    loop->label = reader->now.break_label = new_exit(reader);
    loop->repeat = reader->now.continue_label = new_exit(reader);
    read_statement(reader, body, &loop->body);
    reader->now.break_label = outer_break;
    reader->now.continue_label = outer_continue;
}

static void read_while(Reader *reader, const Node *node, AstStmtList *list) {
    AstStmt *loop = append_keyword(reader, list, AST_WHILE, node);
    loop->value = read_expression(reader, node->first);
    read_loop_body(reader, node->last, loop);
}

static void read_do(Reader *reader, const Node *node, AstStmtList *list) {
    AstStmt *loop = append_keyword(reader, list, AST_DO, node);
    read_loop_body(reader, node->first, loop);
    loop->value = read_expression(reader, node->last);
}

enum { CLAUSE_COUNT = 3 };

/* Which clauses have text, in a header that follows `for` in `rest`. False unless it has exactly two
 * semicolons. */
static bool scan_clauses(Text rest, bool *is_present) {
    unsigned clause = 0;
    unsigned depth = 1;
    is_present[0] = is_present[1] = is_present[2] = false;
    if (!text_is(text_take_token(&rest), "("))
        return false;
    while (clause < CLAUSE_COUNT) {
        Text token = text_take_token(&rest);
        if (token.begin == token.end || *token.begin == '#')
            return false;
        depth += *token.begin == '(' || *token.begin == '{';
        depth -= *token.begin == ')' || *token.begin == '}';
        if (depth == 0)
            break;
        if (depth == 1 && *token.begin == ';')
            clause++;
        else
            is_present[clause] = true;
    }
    return clause == CLAUSE_COUNT - 1;
}

static bool clauses_fit(Text rest, const Node *node, bool *is_present) {
    return scan_clauses(rest, is_present) &&
           (uint32_t)(is_present[0] + is_present[1] + is_present[2]) == node->count - 1;
}

/* A missing clause leaves no child. The source mostly shows which it is; where macros hide that, the print
 * does. */
static bool find_clauses(Reader *reader, const Node *node, AstOrigin keyword, bool *is_present) {
    is_present[0] = is_present[1] = is_present[2] = node->count > CLAUSE_COUNT;
    if (node->count == 1 || node->count > CLAUSE_COUNT)
        return true;
    if (keyword.place.file && !(keyword.flags & IR_MACRO) &&
        clauses_fit((Text){ast_place_text(keyword.place).end, keyword.place.file->text.end}, node,
                    is_present))
        return true;
    uint32_t token = find_construct(reader, node, CONSTRUCT_FOR);
    const Printed *printed = print_definition(reader);
    return token &&
           clauses_fit((Text){printed->items[token].text.end, printed->items[printed->count - 1].text.end},
                       node, is_present);
}

static void read_for(Reader *reader, const Node *node, AstStmtList *list) {
    AstOrigin keyword = origin_of_token(reader, node->cursor);
    bool is_present[CLAUSE_COUNT];
    if (!find_clauses(reader, node, keyword, is_present)) {
        read_fail(reader, FRONTEND_UNSUPPORTED, node->cursor,
                  "libclang does not show which clauses this loop has");
        return;
    }
    Node *clauses[CLAUSE_COUNT] = {0};
    Node *child = node->first;
    for (size_t i = 0; i < CLAUSE_COUNT; i++) {
        clauses[i] = is_present[i] ? child : NULL;
        child = is_present[i] ? child->next : child;
    }
    AstStmt *block = open_block(reader, list, keyword);
    if (clauses[0])
        read_statement(reader, clauses[0], &block->body);
    AstStmt *loop = append_statement(reader, &block->body, AST_WHILE, keyword);
    loop->value = clauses[1] ? read_expression(reader, clauses[1]) : NULL;
    loop->step = clauses[2] ? read_expression(reader, clauses[2]) : NULL;
    read_loop_body(reader, node->last, loop);
    reader->now.scope = block->scope->parent;
}

typedef struct {
    const AstStmt *statement;
    GHashTable *singles; /* The values that a case of their own has. */
    bool is_covered;
} Coverage;

static bool is_ordered(IrBits low, IrBits high, const AstType *type) {
    return type->is_signed ? (__int128)ast_extend(low, type) <= (__int128)ast_extend(high, type)
                           : low <= high;
}

static enum CXChildVisitResult check_enumerator(CXCursor cursor, CXCursor parent, CXClientData data) {
    (void)parent;
    Coverage *coverage = data;
    if (cursor.kind != CXCursor_EnumConstantDecl)
        return CXChildVisit_Continue;
    const AstType *type = coverage->statement->value->type;
    const AstCases *all = coverage->statement->cases;
    IrBits value = ast_wrap((IrBits)clang_getEnumConstantDeclValue(cursor), type);
    coverage->is_covered = g_hash_table_contains(coverage->singles, GSIZE_TO_POINTER((size_t)value));
    for (uint32_t i = 0; i < all->cases.count && !coverage->is_covered; i++)
        coverage->is_covered = is_ordered(all->cases.items[i].low, value, type) &&
                               is_ordered(value, all->cases.items[i].high, type);
    return coverage->is_covered ? CXChildVisit_Continue : CXChildVisit_Break;
}

static bool covers_enum(const AstStmt *statement, const Node *operand) {
    while (operand->count == 1 &&
           (operand->cursor.kind == CXCursor_UnexposedExpr || operand->cursor.kind == CXCursor_ParenExpr))
        operand = operand->first;
    CXType type = clang_getCanonicalType(clang_getCursorType(operand->cursor));
    if (type.kind != CXType_Enum)
        return false;
    g_autoptr(GHashTable) singles = g_hash_table_new(NULL, NULL);
    for (uint32_t i = 0; i < statement->cases->cases.count; i++)
        g_hash_table_add(singles, GSIZE_TO_POINTER((size_t)statement->cases->cases.items[i].low));
    Coverage coverage = {statement, singles, false};
    clang_visitChildren(clang_getTypeDeclaration(type), check_enumerator, &coverage);
    return coverage.is_covered;
}

static void read_switch(Reader *reader, const Node *node, AstStmtList *list) {
    AstStmt *statement = append_keyword(reader, list, AST_SWITCH, node);
    AstStmt *outer = reader->now.switch_statement;
    AstLabel *outer_break = reader->now.break_label;
    statement->value = read_expression(reader, node->first);
    if (!ast_is_integer(statement->value->type))
        statement->value =
            read_fail(reader, FRONTEND_UNSUPPORTED, node->cursor, "this switch has more than 128 bits");
    statement->cases = ARENA_NEW(reader->arena, AstCases);
    statement->label = reader->now.break_label = new_exit(reader);
    reader->now.switch_statement = statement;
    read_statement(reader, node->last, &statement->body);
    reader->now.switch_statement = outer;
    reader->now.break_label = outer_break;
    statement->cases->covers_enum = covers_enum(statement, node->first);
}

static AstLabel *add_switch_label(Reader *reader, const Node *node, AstStmtList *list) {
    AstLabel *label = ARENA_NEW(reader->arena, AstLabel);
    place_label(reader, label, node, list);
    VECTOR_PUSH(reader->arena, reader->now.jumps,
                (Jump){label, reader->now.switch_statement->label->scope, label->serial});
    return label;
}

/* Cases in a row share a label. Returns the statement after them. */
static Node *read_cases(Reader *reader, Node *node, AstStmtList *list) {
    const AstStmt *statement = reader->now.switch_statement;
    const AstType *type = statement->value->type;
    AstLabel *label = add_switch_label(reader, node, list);
    for (; node->cursor.kind == CXCursor_CaseStmt; node = node->last) {
        IrBits low = ast_wrap(read_constant(reader, node->first), type);
        IrBits high = node->count > 2 ? ast_wrap(read_constant(reader, node->first->next), type) : low;
        if (is_ordered(low, high, type))
            VECTOR_PUSH(reader->arena, statement->cases->cases, (AstCase){low, high, label});
    }
    return node;
}

/* Returns the statement under the labels. */
static Node *read_labels(Reader *reader, Node *node, AstStmtList *list) {
    for (;;) {
        enum CXCursorKind kind = node->cursor.kind;
        if (kind == CXCursor_CaseStmt && reader->now.switch_statement) {
            node = read_cases(reader, node, list);
            continue;
        }
        if (kind == CXCursor_DefaultStmt && reader->now.switch_statement)
            reader->now.switch_statement->cases->default_label = add_switch_label(reader, node, list);
        else if (kind == CXCursor_LabelStmt)
            place_label(reader, read_label(reader, node->cursor), node, list);
        else if (kind != CXCursor_UnexposedStmt ||
                 !node->last) /* That kind holds a statement's attributes. */
            return node;
        node = node->last;
    }
}

static void read_jump(Reader *reader, const Node *node, AstLabel *label, AstStmtList *list) {
    if (!label)
        read_fail_invalid(reader, node->cursor);
    append_statement(reader, list, AST_GOTO, origin_of_extent(reader, node->cursor))->label = label;
}

static void read_goto(Reader *reader, const Node *node, AstStmtList *list) {
    AstLabel *label = node->first ? read_label(reader, node->first->cursor) : NULL;
    read_jump(reader, node, label, list);
    if (label)
        note_jump(reader, label);
}

/* return and the computed goto. */
static void read_with_operand(Reader *reader, const Node *node, AstStmtKind kind, AstStmtList *list) {
    AstStmt *statement = append_keyword(reader, list, kind, node);
    if (node->first) {
        statement->value = read_expression(reader, node->first);
        statement->origin.place = ast_place_join(statement->origin.place, node->first->extent.place);
    }
}

static void read_statement(Reader *reader, Node *node, AstStmtList *list) {
    node = read_labels(reader, node, list);
    if (node_is_expression(node)) {
        AstExpr *value = read_expression(reader, node);
        append_statement(reader, list, AST_EVALUATE, node->extent)->value = value;
        return;
    }
    switch (node->cursor.kind) {
    case CXCursor_CompoundStmt:
        read_block_items(reader, node, open_block(reader, list, origin_of_token(reader, node->cursor)));
        break;
    case CXCursor_DeclStmt:
        for (Node *child = node->first; child; child = child->next)
            read_declaration(reader, child, list);
        break;
    case CXCursor_IfStmt: read_if(reader, node, list); break;
    case CXCursor_SwitchStmt: read_switch(reader, node, list); break;
    case CXCursor_WhileStmt: read_while(reader, node, list); break;
    case CXCursor_DoStmt: read_do(reader, node, list); break;
    case CXCursor_ForStmt: read_for(reader, node, list); break;
    case CXCursor_GotoStmt: read_goto(reader, node, list); break;
    case CXCursor_ContinueStmt: read_jump(reader, node, reader->now.continue_label, list); break;
    case CXCursor_BreakStmt: read_jump(reader, node, reader->now.break_label, list); break;
    case CXCursor_IndirectGotoStmt: read_with_operand(reader, node, AST_COMPUTED_GOTO, list); break;
    case CXCursor_ReturnStmt: read_with_operand(reader, node, AST_RETURN, list); break;
    case CXCursor_GCCAsmStmt:
    case CXCursor_MSAsmStmt: read_assembly(reader, node, list); break;
    case CXCursor_NullStmt: break;
    default:
        read_fail(reader, FRONTEND_UNSUPPORTED, node->cursor, "this kind of statement is not supported");
        break;
    }
}
