/* Conditions as jumping code, and the operators that choose what to evaluate (C17 6.5.13 to 6.5.15). */
#include "analyzer/frontend/lower/internal.h"

static bool is_comparison(const AstExpr *expr) {
    return expr->kind == AST_BINARY && ir_op_has(expr->op, IR_COMPARES) && ast_is_scalar(expr->type);
}

static bool keeps_truth(const AstExpr *conversion) {
    const AstType *from = conversion->left->type;
    const AstType *to = conversion->type;
    if (from->kind == AST_POINTER && to->kind == AST_POINTER)
        return true;
    if (to->kind == AST_BOOL)
        return ast_is_scalar(from);
    return ast_is_integer(from) && ast_is_integer(to) && to->bits >= from->bits;
}

/* Skips what leaves a value true or false: widening, conversion to bool, and !!. */
static const AstExpr *skip_transparent(const AstExpr *expr) {
    for (;;) {
        if (expr->kind == AST_CONVERT && keeps_truth(expr))
            expr = expr->left;
        else if (expr->kind == AST_LOGICAL_NOT && expr->left->kind == AST_LOGICAL_NOT)
            expr = expr->left->left;
        else
            return expr;
    }
}

/* Whoever writes the operator or the statement supplies the test for zero. */
static unsigned flags_under(const AstExpr *operator, unsigned flags) {
    return (flags & ~(unsigned)IR_MACRO) | (operator->origin.flags & IR_MACRO);
}

static IrValueId lower_test(Builder *builder, const AstExpr *expr, unsigned flags) {
    if (is_comparison(expr)) {
        g_assert(expr->left && expr->right);
        Operand left = lower_operand(builder, expr->left);
        Operand right = lower_operand(builder, expr->right);
        return binary(builder, expr->op, expr->type, left, right);
    }
    Operand value = lower_operand(builder, expr);
    add_flags(builder, flags & IR_MACRO);
    return compare_with_zero(builder, IR_NE, value);
}

static void branch_on_value(Builder *builder, const AstExpr *expr, unsigned flags, AstLabel *yes,
                            AstLabel *no) {
    IrValueId test;
    if (expr->kind == AST_CONSTANT) {
        IrValue shape = {
            .op = IR_CONSTANT, .type = IR_BOOL, .immediate = expr->bits != 0, .name = expr->name};
        test = emit_value(builder, shape, NULL, 0);
    } else {
        test = lower_test(builder, expr, flags);
    }
    emit_branch(builder, test, flags | (expr->is_constant ? IR_CONFIGURED : 0), yes, no);
}

/* `mode == READ || WRITE` and `flags && 0x10` are slips. What turns code on or off is 0 or 1. */
static bool is_stray_constant(const AstExpr *expr) {
    return expr->kind == AST_CONSTANT && expr->bits > 1 && !(expr->origin.flags & IR_CONFIGURED);
}

static void branch_on_stray_constant(Builder *builder, const AstExpr *expr, unsigned flags, AstLabel *yes,
                                     AstLabel *no) {
    Operand value = lower_operand(builder, expr);
    Context outer = enter(builder, (AstOrigin){expr->origin.place, flags & IR_MACRO});
    emit_branch(builder, compare_with_zero(builder, IR_NE, value), flags, yes, no);
    builder->context = outer;
}

static void branch_on_logical(Builder *builder, const AstExpr *expr, unsigned flags, AstLabel *yes,
                              AstLabel *no) {
    AstLabel *undecided = new_label(builder);
    bool is_and = expr->kind == AST_LOGICAL_AND;
    lower_condition(builder, expr->left, flags, is_and ? undecided : yes, is_and ? no : undecided);
    place_label(builder, undecided);
    if (is_stray_constant(expr->right) && !expr->left->is_constant)
        branch_on_stray_constant(builder, expr->right, flags, yes, no);
    else
        lower_condition(builder, expr->right, flags, yes, no);
}

static void branch_on_choice(Builder *builder, const AstExpr *expr, unsigned flags, AstLabel *yes,
                             AstLabel *no) {
    AstLabel *first = new_label(builder);
    AstLabel *second = new_label(builder);
    lower_condition(builder, expr->condition, flags, first, second);
    place_label(builder, first);
    lower_condition(builder, expr->left, flags, yes, no);
    place_label(builder, second);
    lower_condition(builder, expr->right, flags, yes, no);
}

void lower_condition(Builder *builder, const AstExpr *expr, unsigned flags, AstLabel *yes, AstLabel *no) {
    Context outer = add_flags(builder, expr->origin.flags & IR_ASSERTION);
    expr = skip_transparent(expr);
    enter(builder,
          (AstOrigin){expr->origin.place, expr->origin.flags & ~(unsigned)(IR_IMPLICIT | IR_SYNTHETIC)});
    if (expr->kind == AST_LOGICAL_NOT) {
        lower_condition(builder, expr->left, flags_under(expr, flags), no, yes);
    } else if (expr->kind == AST_LOGICAL_AND || expr->kind == AST_LOGICAL_OR) {
        branch_on_logical(builder, expr, flags_under(expr, flags), yes, no);
    } else if (expr->kind == AST_CONDITIONAL && expr->left) {
        branch_on_choice(builder, expr, flags_under(expr, flags), yes, no);
    } else if (expr->kind == AST_COMMA) {
        lower_effects(builder, expr->left);
        lower_condition(builder, expr->right, flags, yes, no);
    } else {
        branch_on_value(builder, expr, flags, yes, no);
    }
    builder->context = outer;
}

/* Ends one arm: the temporary, if there is one, takes the value. */
static void finish_arm(Builder *builder, Object result, IrValueId value, AstLabel *join) {
    Context outer = add_flags(builder, IR_SYNTHETIC);
    if (result.address.index)
        store(builder, result, value);
    emit_jump(builder, join);
    builder->context = outer;
}

static IrValueId take_result(Builder *builder, Object result, AstLabel *join) {
    place_label(builder, join);
    return result.address.index ? load(builder, result) : IR_NO_VALUE;
}

IrValueId emit_choice(Builder *builder, const AstType *type, IrValueId condition, IrValueId first,
                      IrValueId second) {
    AstLabel *yes = new_label(builder);
    AstLabel *no = new_label(builder);
    AstLabel *join = new_label(builder);
    Object result = new_temporary(builder, type);
    emit_branch(builder, condition, IR_SYNTHETIC, yes, no);
    place_label(builder, yes);
    finish_arm(builder, result, first, join);
    place_label(builder, no);
    finish_arm(builder, result, second, join);
    return take_result(builder, result, join);
}

static IrValueId lower_negation(Builder *builder, const AstExpr *expr) {
    bool is_doubled = expr->left->kind == AST_LOGICAL_NOT;
    Operand value = lower_operand(builder, is_doubled ? expr->left->left : expr->left);
    return from_bool(builder, compare_with_zero(builder, is_doubled ? IR_NE : IR_EQ, value), expr->type);
}

/* `a && f();` tests only `a`. */
static void lower_guarded(Builder *builder, const AstExpr *expr) {
    AstLabel *undecided = new_label(builder);
    AstLabel *join = new_label(builder);
    bool is_and = expr->kind == AST_LOGICAL_AND;
    lower_condition(builder, expr->left, flags_under(expr, 0), is_and ? undecided : join,
                    is_and ? join : undecided);
    place_label(builder, undecided);
    lower_effects(builder, expr->right);
    place_label(builder, join);
}

static IrValueId lower_vector_logical(Builder *builder, const AstExpr *expr) {
    Operand left = lower_operand(builder, expr->left);
    return binary(builder, IR_AND, expr->type, left,
                  expr->right ? lower_operand(builder, expr->right) : left);
}

IrValueId lower_logical(Builder *builder, const AstExpr *expr, bool is_used) {
    if (expr->type->kind == AST_VECTOR)
        return lower_vector_logical(builder, expr);
    if (expr->kind == AST_LOGICAL_NOT)
        return lower_negation(builder, expr);
    if (!is_used) {
        lower_guarded(builder, expr);
        return IR_NO_VALUE;
    }
    AstLabel *arms[] = {new_label(builder), new_label(builder)};
    AstLabel *join = new_label(builder);
    Object result = new_temporary(builder, expr->type);
    lower_condition(builder, expr, 0, arms[0], arms[1]);
    for (unsigned i = 0; i < 2; i++) {
        place_label(builder, arms[i]);
        IrValue truth = {.op = IR_CONSTANT,
                         .type = expr->type->scalar,
                         .flags = IR_SIGNED | IR_SYNTHETIC,
                         .immediate = i == 0};
        finish_arm(builder, result, emit_value(builder, truth, NULL, 0), join);
    }
    return take_result(builder, result, join);
}

static IrValueId lower_arm(Builder *builder, const AstExpr *arm, Object result) {
    if (result.address.index)
        return lower_value(builder, arm);
    lower_effects(builder, arm);
    return IR_NO_VALUE;
}

/* In GNU's a ?: b, the condition's value is the first arm's. */
static IrValueId lower_shared_condition(Builder *builder, const AstExpr *expr, AstLabel *first,
                                        AstLabel *second) {
    Operand value = lower_operand(builder, expr->condition);
    Context outer = enter(builder, (AstOrigin){expr->condition->origin.place, expr->origin.flags});
    IrValueId test = compare_with_zero(builder, IR_NE, value);
    emit_branch(builder, test, expr->condition->is_constant ? IR_CONFIGURED : 0, first, second);
    place_label(builder, first);
    add_flags(builder, IR_IMPLICIT);
    IrValueId converted = expr->type->kind == AST_VOID ? IR_NO_VALUE : convert(builder, value, expr->type);
    builder->context = outer;
    return converted;
}

IrValueId lower_conditional(Builder *builder, const AstExpr *expr, bool is_used) {
    AstLabel *first = new_label(builder);
    AstLabel *second = new_label(builder);
    AstLabel *join = new_label(builder);
    Object result = is_used ? new_temporary(builder, expr->type) : (Object){0};
    if (expr->left) {
        lower_condition(builder, expr->condition, flags_under(expr, 0), first, second);
        place_label(builder, first);
    }
    IrValueId value = expr->left ? lower_arm(builder, expr->left, result)
                                 : lower_shared_condition(builder, expr, first, second);
    finish_arm(builder, result, value, join);
    place_label(builder, second);
    finish_arm(builder, result, lower_arm(builder, expr->right, result), join);
    return take_result(builder, result, join);
}
