/* The value of an expression (C17 6.5). Where C leaves the order of evaluation open, it is clang's. */
#include "analyzer/frontend/lower/internal.h"

const char *constant_name(const Builder *builder, const AstExpr *constant) {
    Text text = ast_place_text(constant->origin.place);
    bool is_whole_macro = (constant->origin.flags & IR_MACRO) && text_is_name(text) &&
                          !ast_place_equals(constant->origin.place, builder->context.written);
    return is_whole_macro ? arena_printf(builder->arena, "%.*s", (int)text_length(text), text.begin)
                          : constant->name;
}

static IrValueId lower_constant(Builder *builder, const AstExpr *expr) {
    IrValue shape = {.op = IR_CONSTANT,
                     .type = expr->type->scalar,
                     .flags = sign_flag(expr->type),
                     .immediate = expr->bits,
                     .name = constant_name(builder, expr)};
    Context outer = enter(builder, expr->origin);
    IrValueId value = emit_value(builder, shape, NULL, 0);
    builder->context = outer;
    return value;
}

/* C17 6.3.2.1: an array becomes a pointer to its first element, and a function a pointer to it. */
static Operand lower_decayed(Builder *builder, const AstExpr *expr) {
    const AstType *type = expr->type;
    if (type->kind != AST_ARRAY && type->kind != AST_FUNCTION)
        return lower_operand(builder, expr);
    IrValueId address = lower_object(builder, expr).address;
    if (type->kind == AST_ARRAY) {
        bool may_be_longer =
            expr->kind == AST_MEMBER && (ast_is_flexible(expr->field) || expr->field->record->is_union);
        uint64_t size = may_be_longer ? 0 : type->size;
        address = emit_with(builder, IR_DECAY, IR_POINTER, size, address, IR_NO_VALUE);
        type = type->element;
    }
    return (Operand){address, ast_pointer_type(builder->arena, builder->basic->pointer_type, type)};
}

static IrValueId lower_discarded(Builder *builder, const AstExpr *operand) {
    if (operand->kind == AST_CONSTANT)
        return IR_NO_VALUE;
    if (!ast_is_scalar(operand->type) || operand->kind == AST_ASSIGN || operand->kind == AST_UPDATE) {
        lower_effects(builder, operand);
        return IR_NO_VALUE;
    }
    IrValueId id = lower_value(builder, operand);
    if (ir_value(builder->func, id)->op != IR_LOCAL)
        ir_value(builder->func, id)->flags |= IR_DISCARDED;
    return IR_NO_VALUE;
}

/* A cast that changes nothing on this target may on another. */
static bool is_idle_cast(const AstExpr *expr) {
    const AstType *from = expr->left->type;
    const AstType *to = expr->type;
    return !(expr->origin.flags & IR_IMPLICIT) && from->kind == AST_INTEGER && to->kind == AST_INTEGER &&
           from->bits == to->bits && from->is_signed == to->is_signed;
}

static IrValueId lower_conversion(Builder *builder, const AstExpr *expr) {
    const AstExpr *operand = expr->left;
    if (expr->type->kind == AST_VOID)
        return lower_discarded(builder, operand);
    Operand value = lower_decayed(builder, operand);
    if (is_idle_cast(expr))
        return emit(builder, IR_RESIGN, expr->type->scalar,
                    expr->type->is_signed ? IR_SIGNED | IR_FROM_SIGNED : 0, value.id, IR_NO_VALUE);
    bool only_decays = value.type != operand->type && expr->type->kind == AST_POINTER &&
                       expr->type->element == value.type->element;
    return only_decays ? value.id : convert(builder, value, expr->type);
}

static IrValueId lower_binary(Builder *builder, const AstExpr *expr) {
    Operand left = lower_operand(builder, expr->left);
    Operand right = lower_operand(builder, expr->right);
    IrValueId result = binary(builder, expr->op, expr->type, left, right);
    return type_of(builder, result) == IR_BOOL ? from_bool(builder, result, expr->type) : result;
}

static IrValueId finish_assignment(Builder *builder, Object object, IrValueId value, bool is_used) {
    IrValueId write = store(builder, object, value);
    if (!is_used)
        return IR_NO_VALUE;
    ir_value(builder->func, write)->flags |= IR_VALUE_USED;
    return stored_value(builder, object, value);
}

static IrValueId lower_assignment(Builder *builder, const AstExpr *expr, bool is_used) {
    IrValueId value = lower_value(builder, expr->right);
    return finish_assignment(builder, lower_object(builder, expr->left), value, is_used);
}

typedef struct {
    const AstExpr *expr;
    Operand right;
} Update;

/* C17 6.5.16.2: the old value is converted, combined with the right operand, and converted back. */
static IrValueId compute_update(Builder *builder, IrValueId old, const void *data) {
    const Update *update = data;
    const AstType *own = update->expr->left->type;
    const AstType *computation = update->expr->computation;
    Context outer = add_flags(builder, IR_IMPLICIT);
    Operand left = {convert(builder, (Operand){old, own}, computation), computation};
    builder->context = outer;
    Operand result = {binary(builder, update->expr->op, computation, left, update->right), computation};
    add_flags(builder, IR_IMPLICIT);
    IrValueId updated = convert(builder, result, own);
    builder->context = outer;
    return updated;
}

static IrValueId lower_update(Builder *builder, const AstExpr *expr, bool is_used) {
    Update update = {expr, lower_operand(builder, expr->right)};
    Object object = lower_object(builder, expr->left);
    add_flags(builder, IR_UPDATE);
    IrValueId old;
    IrValueId updated;
    if (object.type->is_atomic && ast_is_scalar(object.type)) {
        old = update_atomically(builder, object, compute_update, &update, &updated);
        return expr->is_postfix ? old : updated;
    }
    Context outer =
        enter(builder, (AstOrigin){expr->left->origin.place, expr->left->origin.flags | IR_UPDATE});
    old = load(builder, object);
    builder->context = outer;
    if (object.type->kind == AST_COMPLEX)
        old = complex_convert(builder, (Operand){old, object.type}, object.type); /* A copy. */
    updated = finish_assignment(builder, object, compute_update(builder, old, &update), is_used);
    return expr->is_postfix ? old : updated;
}

/* The value outlives the block, and so cannot stay in one of its objects. */
static IrValueId lower_statement_expression(Builder *builder, const AstExpr *expr) {
    builder->scope = expr->block->scope;
    lower_statements(builder, expr->block->body);
    IrValueId value = expr->result ? lower_value(builder, expr->result) : IR_NO_VALUE;
    if (ast_is_aggregate(expr->type)) {
        Object copy = new_temporary(builder, expr->type);
        store(builder, copy, value);
        value = copy.address;
    }
    close_scope(builder);
    return value;
}

static IrValueId lower_size(Builder *builder, const AstExpr *expr) {
    if (expr->left)
        lower_object(builder, expr->left);
    return size_of(builder, expr->computation);
}

static IrValueId lower_complex_pair(Builder *builder, const AstExpr *expr) {
    IrValueId real = lower_value(builder, expr->left);
    return make_complex(builder, expr->type, real, lower_value(builder, expr->right));
}

static IrValueId lower_by_kind(Builder *builder, const AstExpr *expr, bool is_used) {
    switch (expr->kind) {
    case AST_REAL: return emit_real(builder, expr->type->scalar, expr->real);
    case AST_ADDRESS: return lower_object(builder, expr->left).address;
    case AST_LABEL_ADDRESS: return emit_constant(builder, IR_POINTER, expr->label->number);
    case AST_CONVERT: return lower_conversion(builder, expr);
    case AST_UNARY: return unary(builder, expr->op, lower_operand(builder, expr->left));
    case AST_BINARY: return lower_binary(builder, expr);
    case AST_LOGICAL_NOT:
    case AST_LOGICAL_AND:
    case AST_LOGICAL_OR: return lower_logical(builder, expr, is_used);
    case AST_CONDITIONAL: return lower_conditional(builder, expr, is_used);
    case AST_ASSIGN: return lower_assignment(builder, expr, is_used);
    case AST_UPDATE: return lower_update(builder, expr, is_used);
    case AST_MAKE_COMPLEX: return lower_complex_pair(builder, expr);
    case AST_CALL: return lower_call(builder, expr);
    case AST_BUILTIN: return lower_builtin(builder, expr);
    case AST_VA_ARG: return lower_va_arg(builder, expr);
    case AST_STATEMENTS: return lower_statement_expression(builder, expr);
    case AST_SIZE: return lower_size(builder, expr);
    case AST_BIND:
        bind_length(builder, expr->computation, lower_operand(builder, expr->left));
        return IR_NO_VALUE;
    case AST_COMMA:
        lower_effects(builder, expr->left);
        if (is_used)
            return lower_value(builder, expr->right);
        lower_effects(builder, expr->right);
        return IR_NO_VALUE;
    default: return load(builder, lower_object(builder, expr));
    }
}

static IrValueId lower_in_context(Builder *builder, const AstExpr *expr, bool is_used) {
    Context outer = enter(builder, expr->origin);
    IrValueId value = lower_by_kind(builder, expr, is_used && expr->type->kind != AST_VOID);
    builder->context = outer;
    return value;
}

IrValueId lower_value(Builder *builder, const AstExpr *expr) {
    return expr->kind == AST_CONSTANT ? lower_constant(builder, expr) : lower_in_context(builder, expr, true);
}

void lower_effects(Builder *builder, const AstExpr *expr) {
    if (expr->kind != AST_CONSTANT)
        lower_in_context(builder, expr, false);
}
