/* Expressions (C17 6.5). Each reader also sets its node's extent, from which the enclosing one builds its
 * own. */
#include "analyzer/frontend/read/internal.h"

/* libclang reports the type that a parameter was declared with, array or function, for all that is computed
 * from it. No value has such a type. */
const AstType *read_value_type(Reader *reader, const Node *node) {
    return adjusted_type(reader, read_type(reader, clang_getCursorType(node->cursor)));
}

static AstExpr *make(Reader *reader, const Node *node, AstExprKind kind, AstExpr *left, AstExpr *right) {
    return ast_operator(reader->arena, kind, read_value_type(reader, node), node->extent, left, right);
}

/* The origin of a construct that starts with a token of its own and goes on to `last`. */
static AstOrigin origin_of_prefix(Reader *reader, const Node *node, const Node *last) {
    AstOrigin origin = origin_of_token(reader, node->cursor);
    origin.place = ast_place_join(origin.place, last->extent.place);
    origin.flags &= ~(unsigned)IR_CONFIGURED;
    return origin;
}

static AstOrigin origin_of_postfix(const Node *operand, const char *symbols) {
    AstOrigin origin = origin_through((AstOrigin){operand->extent.place, 0}, symbols);
    if (origin.place.end == operand->extent.place.end)
        origin.flags = IR_MACRO | (operand->extent.flags & IR_ASSERTION);
    return origin;
}

static AstExpr *read_reference(Reader *reader, Node *node) {
    CXCursor target = clang_getCursorReferenced(node->cursor);
    node->extent = origin_of_token(reader, node->cursor);
    node->extent.flags &= ~(unsigned)IR_CONFIGURED;
    AstVariable *variable = g_hash_table_lookup(reader->locals, cursor_key(target));
    if (variable) {
        AstExpr *local = ast_new(reader->arena, AST_LOCAL, variable->type, node->extent);
        local->variable = variable;
        note_mention(reader, node->extent.place);
        return local;
    }
    if (clang_isInvalidDeclaration(target))
        return read_fail_invalid(reader, node->cursor);
    const AstType *type = read_type(reader, clang_getCursorType(node->cursor));
    if (target.kind == CXCursor_EnumConstantDecl)
        return read_enumerator(reader, target, type, node->extent);
    if (target.kind != CXCursor_FunctionDecl && clang_Cursor_hasVarDeclGlobalStorage(target) != 1)
        return read_fail_invalid(reader, node->cursor);
    AstSymbol *symbol = read_symbol(reader, target);
    bool is_builtin = target.kind == CXCursor_FunctionDecl && type->kind != AST_FUNCTION;
    AstExpr *global = ast_new(reader->arena, AST_GLOBAL, is_builtin ? symbol->type : type, node->extent);
    global->symbol = symbol;
    return global;
}

static AstExpr *read_parentheses(Reader *reader, Node *node) {
    AstExpr *inner = read_expression(reader, node->first);
    node->extent = origin_through(origin_of_prefix(reader, node, node->first), ")");
    inner->origin.flags |= node->extent.flags & IR_ASSERTION;
    return inner;
}

static AstExpr *dereference(Reader *reader, const Node *node, AstExpr *pointer) {
    if (pointer->type->kind != AST_POINTER)
        return read_fail_invalid(reader, node->cursor);
    return ast_operator(reader->arena, AST_DEREFERENCE, pointer->type->element, node->extent, pointer, NULL);
}

static AstExpr *read_member(Reader *reader, Node *node) {
    if (!node->first)
        return read_fail_invalid(reader, node->cursor);
    AstExpr *object = read_expression(reader, node->first);
    bool is_arrow = object->type->kind == AST_POINTER;
    node->extent =
        origin_of_infix(reader, node->first, origin_of_token(reader, node->cursor), is_arrow ? '>' : '.');
    if (is_arrow)
        object = dereference(reader, node, object);
    AstExpr *member = read_member_path(reader, object, clang_getCursorReferenced(node->cursor), node->extent);
    if (!member)
        return read_fail_invalid(reader, node->cursor);
    if (object->type->is_const || object->type->is_volatile)
        member->type = read_type(reader, clang_getCursorType(node->cursor));
    return member;
}

static AstExpr *read_subscript(Reader *reader, Node *node) {
    AstExpr *left = read_expression(reader, node->first);
    AstExpr *right = read_expression(reader, node->last);
    node->extent = origin_through(origin_of_infix(reader, node->first, node->last->extent, '['), "]");
    if (left->type->kind == AST_VECTOR)
        return make(reader, node, AST_ELEMENT, left, right);
    const AstType *pointer = left->type->kind == AST_POINTER ? left->type : right->type;
    return dereference(reader, node, ast_binary(reader->arena, IR_ADD, pointer, node->extent, left, right));
}

AstExpr *address_of(Reader *reader, AstExpr *object, const AstType *type, AstOrigin origin) {
    if (object->kind == AST_LOCAL)
        object->variable->is_addressed = true;
    return ast_fold(ast_operator(reader->arena, AST_ADDRESS, type, origin, object, NULL));
}

static const AstType *promoted_type(const Reader *reader, const AstExpr *object) {
    return ast_promoted(&reader->basic, object->type, object->kind == AST_MEMBER ? object->field : NULL);
}

/* ++ and -- add or subtract 1 as a compound assignment does (C17 6.5.3.1). */
static AstExpr *read_step(Reader *reader, const Node *node, AstExpr *object, IrOp op, bool is_postfix) {
    const AstType *computation = promoted_type(reader, object);
    AstOrigin origin = {node->extent.place, node->extent.flags | IR_UPDATE};
    AstExpr *one = ast_constant(reader->arena, reader->basic.int_type, 1, origin);
    if (computation->kind != AST_POINTER)
        one = ast_convert(reader->arena, one, computation);
    AstExpr *update = make(reader, node, AST_UPDATE, object, one);
    update->op = op;
    update->is_postfix = is_postfix;
    update->computation = computation;
    return update;
}

static AstExpr *read_complex_part(Reader *reader, const Node *node, AstExpr *operand, unsigned index) {
    AstExpr *position = ast_constant(reader->arena, reader->basic.int_type, index, node->extent);
    if (operand->type->kind == AST_COMPLEX)
        return make(reader, node, AST_ELEMENT, operand, position);
    AstExpr *zero = ast_constant(reader->arena, reader->basic.int_type, 0, node->extent);
    return index == 0
               ? operand
               : make(reader, node, AST_COMMA, operand, ast_convert(reader->arena, zero, operand->type));
}

static AstExpr *read_arithmetic_unary(Reader *reader, const Node *node, AstExpr *operand, IrOp op) {
    if (operand->kind == AST_REAL) {
        operand->real = -operand->real;
        operand->origin.place = node->extent.place;
        return operand;
    }
    AstExpr *expr = make(reader, node, AST_UNARY, operand, NULL);
    expr->op = op;
    return ast_fold(expr);
}

static AstExpr *read_unary(Reader *reader, Node *node) {
    enum CXUnaryOperatorKind kind = clang_getCursorUnaryOperatorKind(node->cursor);
    AstExpr *operand = read_expression(reader, node->first);
    if (kind == CXUnaryOperator_PostInc || kind == CXUnaryOperator_PostDec)
        node->extent = origin_of_postfix(node->first, kind == CXUnaryOperator_PostInc ? "++" : "--");
    else
        node->extent = origin_of_prefix(reader, node, node->first);
    switch (kind) {
    case CXUnaryOperator_PostInc: return read_step(reader, node, operand, IR_ADD, true);
    case CXUnaryOperator_PostDec: return read_step(reader, node, operand, IR_SUB, true);
    case CXUnaryOperator_PreInc: return read_step(reader, node, operand, IR_ADD, false);
    case CXUnaryOperator_PreDec: return read_step(reader, node, operand, IR_SUB, false);
    case CXUnaryOperator_AddrOf:
        return address_of(reader, operand, read_value_type(reader, node), node->extent);
    case CXUnaryOperator_Deref: return dereference(reader, node, operand);
    case CXUnaryOperator_Minus: return read_arithmetic_unary(reader, node, operand, IR_NEG);
    case CXUnaryOperator_Not: return read_arithmetic_unary(reader, node, operand, IR_NOT);
    case CXUnaryOperator_LNot: return ast_fold(make(reader, node, AST_LOGICAL_NOT, operand, NULL));
    case CXUnaryOperator_Real: return read_complex_part(reader, node, operand, 0);
    case CXUnaryOperator_Imag: return read_complex_part(reader, node, operand, 1);
    default: return operand; /* + and __extension__ */
    }
}

static const struct {
    AstExprKind kind;
    IrOp op;
    char symbol;
} binary_operators[] = {
    [CXBinaryOperator_Mul] = {AST_BINARY, IR_MUL, '*'},
    [CXBinaryOperator_Div] = {AST_BINARY, IR_SDIV, '/'},
    [CXBinaryOperator_Rem] = {AST_BINARY, IR_SREM, '%'},
    [CXBinaryOperator_Add] = {AST_BINARY, IR_ADD, '+'},
    [CXBinaryOperator_Sub] = {AST_BINARY, IR_SUB, '-'},
    [CXBinaryOperator_Shl] = {AST_BINARY, IR_SHL, '<'},
    [CXBinaryOperator_Shr] = {AST_BINARY, IR_ASHR, '>'},
    [CXBinaryOperator_LT] = {AST_BINARY, IR_SLT, '<'},
    [CXBinaryOperator_GT] = {AST_BINARY, IR_SGT, '>'},
    [CXBinaryOperator_LE] = {AST_BINARY, IR_SLE, '<'},
    [CXBinaryOperator_GE] = {AST_BINARY, IR_SGE, '>'},
    [CXBinaryOperator_EQ] = {AST_BINARY, IR_EQ, '='},
    [CXBinaryOperator_NE] = {AST_BINARY, IR_NE, '!'},
    [CXBinaryOperator_And] = {AST_BINARY, IR_AND, '&'},
    [CXBinaryOperator_Xor] = {AST_BINARY, IR_XOR, '^'},
    [CXBinaryOperator_Or] = {AST_BINARY, IR_OR, '|'},
    [CXBinaryOperator_LAnd] = {AST_LOGICAL_AND, IR_AND, '&'},
    [CXBinaryOperator_LOr] = {AST_LOGICAL_OR, IR_OR, '|'},
    [CXBinaryOperator_Assign] = {AST_ASSIGN, IR_ASSIGN, '='},
    [CXBinaryOperator_MulAssign] = {AST_UPDATE, IR_MUL, '='},
    [CXBinaryOperator_DivAssign] = {AST_UPDATE, IR_SDIV, '='},
    [CXBinaryOperator_RemAssign] = {AST_UPDATE, IR_SREM, '='},
    [CXBinaryOperator_AddAssign] = {AST_UPDATE, IR_ADD, '='},
    [CXBinaryOperator_SubAssign] = {AST_UPDATE, IR_SUB, '='},
    [CXBinaryOperator_ShlAssign] = {AST_UPDATE, IR_SHL, '='},
    [CXBinaryOperator_ShrAssign] = {AST_UPDATE, IR_ASHR, '='},
    [CXBinaryOperator_AndAssign] = {AST_UPDATE, IR_AND, '='},
    [CXBinaryOperator_XorAssign] = {AST_UPDATE, IR_XOR, '='},
    [CXBinaryOperator_OrAssign] = {AST_UPDATE, IR_OR, '='},
    [CXBinaryOperator_Comma] = {AST_COMMA, IR_ASSIGN, ','},
};

/* libclang hides the type that a compound assignment computes in, but has converted the right operand to
 * it. */
static const AstType *computation_type(const Reader *reader, const AstExpr *update) {
    const AstType *left = update->left->type;
    const AstType *right = update->right->type;
    if (update->op == IR_SHL || update->op == IR_ASHR)
        return promoted_type(reader, update->left);
    return left->kind == AST_POINTER || (ast_is_aggregate(left) && !ast_is_aggregate(right)) ? left : right;
}

static AstExpr *read_binary(Reader *reader, Node *node) {
    enum CXBinaryOperatorKind kind = clang_getCursorBinaryOperatorKind(node->cursor);
    AstExpr *left = read_expression(reader, node->first);
    AstExpr *right = read_expression(reader, node->last);
    node->extent = origin_of_infix(reader, node->first, node->last->extent, binary_operators[kind].symbol);
    AstExpr *expr = make(reader, node, binary_operators[kind].kind, left, right);
    expr->op = binary_operators[kind].op;
    if (expr->kind == AST_UPDATE)
        expr->computation = computation_type(reader, expr);
    return expr->kind == AST_UPDATE || expr->kind == AST_ASSIGN || expr->kind == AST_COMMA ? expr
                                                                                           : ast_fold(expr);
}

static AstExpr *read_conditional(Reader *reader, Node *node) {
    AstExpr *condition = read_expression(reader, node->first);
    AstExpr *left = read_expression(reader, node->first->next);
    AstExpr *right = read_expression(reader, node->last);
    node->extent = origin_of_infix(reader, node->first, node->last->extent, '?');
    AstExpr *expr = make(reader, node, AST_CONDITIONAL, left, right);
    expr->condition = condition;
    return ast_fold(expr);
}

static AstExpr *after_bounds(Reader *reader, const Node *node, AstExpr *value) {
    AstExprList bindings = {0};
    read_bounds(reader, node, node->last, value->type, &bindings);
    while (bindings.count > 0)
        value = ast_operator(reader->arena, AST_COMMA, value->type, value->origin,
                             bindings.items[--bindings.count], value);
    return value;
}

static AstExpr *read_cast(Reader *reader, Node *node) {
    AstExpr *operand = read_expression(reader, node->last);
    node->extent = origin_of_prefix(reader, node, node->last);
    AstExpr *cast = make(reader, node, AST_CONVERT, operand, NULL);
    if (cast->type->kind == AST_POINTER)
        read_fields(reader, cast->type->element);
    return after_bounds(reader, node, ast_fold(cast));
}

static AstExpr *read_compound_literal(Reader *reader, Node *node) {
    const AstType *type = read_type(reader, clang_getCursorType(node->cursor));
    node->extent = origin_of_extent(reader, node->cursor);
    AstExpr *expr = ast_new(reader->arena, AST_LITERAL, type, node->extent);
    if (!reader->now.is_static && reader->now.scope)
        expr->literal.variable = new_variable(reader, NULL, type, node->extent);
    expr->literal.init = read_initializer(reader, node->last, type);
    return expr;
}

/* The last statement, if it is an expression, gives the value. */
static AstExpr *read_statement_expression(Reader *reader, Node *node) {
    node->extent = origin_of_extent(reader, node->cursor);
    AstExpr *expr = ast_new(reader->arena, AST_STATEMENTS, read_value_type(reader, node), node->extent);
    bool was_static = reader->now.is_static;
    reader->now.is_static = false;
    expr->block = open_block(reader, &(AstStmtList){0}, node->extent);
    read_block_items(reader, node->first, expr->block);
    reader->now.is_static = was_static;
    AstStmt *last = expr->block->body.last;
    if (expr->type->kind == AST_VOID)
        return expr;
    if (!last || last->kind != AST_EVALUATE)
        return read_fail_invalid(reader, node->cursor);
    expr->result = ast_convert(reader->arena, last->value, expr->type);
    last->value = NULL;
    return expr;
}

static AstExpr *read_label_address(Reader *reader, Node *node) {
    node->extent = origin_of_extent(reader, node->cursor);
    AstExpr *expr = ast_new(reader->arena, AST_LABEL_ADDRESS, reader->basic.pointer_type, node->extent);
    expr->label = read_label(reader, node->first->cursor);
    if (expr->label->number == 0) {
        VECTOR_PUSH(reader->arena, reader->now.definition->addressed_labels, expr->label);
        expr->label->number = reader->now.definition->addressed_labels.count;
    }
    return expr;
}

static AstExpr *read_by_kind(Reader *reader, Node *node) {
    switch (node->cursor.kind) {
    case CXCursor_UnexposedExpr: return read_unexposed(reader, node);
    case CXCursor_DeclRefExpr: return read_reference(reader, node);
    case CXCursor_MemberRefExpr: return read_member(reader, node);
    case CXCursor_CallExpr: return read_call(reader, node);
    case CXCursor_IntegerLiteral:
    case CXCursor_FloatingLiteral:
    case CXCursor_ImaginaryLiteral:
    case CXCursor_FixedPointLiteral:
    case CXCursor_CharacterLiteral:
    case CXCursor_CXXBoolLiteralExpr:
    case CXCursor_CXXNullPtrLiteralExpr: return read_literal(reader, node);
    case CXCursor_StringLiteral: return read_string(reader, node);
    case CXCursor_ParenExpr: return read_parentheses(reader, node);
    case CXCursor_UnaryOperator: return read_unary(reader, node);
    case CXCursor_ArraySubscriptExpr: return read_subscript(reader, node);
    case CXCursor_BinaryOperator:
    case CXCursor_CompoundAssignOperator: return read_binary(reader, node);
    case CXCursor_ConditionalOperator: return read_conditional(reader, node);
    case CXCursor_CStyleCastExpr: return read_cast(reader, node);
    case CXCursor_CompoundLiteralExpr: return read_compound_literal(reader, node);
    case CXCursor_AddrLabelExpr: return read_label_address(reader, node);
    case CXCursor_StmtExpr: return read_statement_expression(reader, node);
    case CXCursor_GenericSelectionExpr: return read_generic(reader, node);
    case CXCursor_UnaryExpr: return read_size(reader, node);
    case CXCursor_BlockExpr:
        node->extent = origin_of_extent(reader, node->cursor);
        return read_unknown(reader, node, "this block");
    default:
        node->extent = origin_of_extent(reader, node->cursor);
        return read_builtin(reader, "language extension", read_value_type(reader, node), node->extent,
                            node->first);
    }
}

/* Such a node may stand under `&`. Where its value is wanted, the conversion above it is evaluated. */
static bool may_be_lvalue(CXCursor cursor) {
    switch (cursor.kind) {
    case CXCursor_DeclRefExpr:
    case CXCursor_MemberRefExpr:
    case CXCursor_ArraySubscriptExpr:
    case CXCursor_CompoundLiteralExpr:
    case CXCursor_GenericSelectionExpr:
    case CXCursor_ParenExpr: return true;
    default: return clang_getCursorUnaryOperatorKind(cursor) == CXUnaryOperator_Deref;
    }
}

/* What initializes static storage has no side effects, so clang's evaluator can be trusted with it. It knows
 * more than C requires, such as the values of const objects. */
AstExpr *read_expression(Reader *reader, Node *node) {
    bool is_evaluated = reader->now.is_static && !may_be_lvalue(node->cursor);
    AstExpr *constant = is_evaluated ? read_evaluated(reader, node, (AstOrigin){0}) : NULL;
    return constant ? constant : read_by_kind(reader, node);
}
