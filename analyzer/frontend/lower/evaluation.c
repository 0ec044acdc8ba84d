/* The constant expressions (C17 6.6) of static initializers. */
#include "analyzer/frontend/lower/internal.h"

#include <math.h>

typedef struct {
    Lowerer *unit;
    bool has_failed;
} Evaluator;

static Constant evaluate(Evaluator *evaluator, const AstExpr *expr);

static Constant plain(IrBits number) {
    return (Constant){.number = number, .symbol = IR_NO_INDEX};
}

static Constant fail(Evaluator *evaluator) {
    evaluator->has_failed = true;
    return plain(0);
}

static bool is_real(const AstType *type) {
    return type->kind == AST_FLOATING || type->kind == AST_COMPLEX;
}

static bool is_true(Constant value) {
    return value.number != 0 || value.symbol != IR_NO_INDEX || value.parts[0] != 0 || value.parts[1] != 0;
}

static Constant rounded(long double real, long double imaginary, const AstType *type) {
    const AstType *part = type->kind == AST_COMPLEX ? type->element : type;
    Constant value = {.symbol = IR_NO_INDEX, .parts = {real, type->kind == AST_COMPLEX ? imaginary : 0}};
    for (size_t i = 0; i < 2; i++) {
        if (part->kind != AST_FLOATING)
            value.parts[i] = truncl(value.parts[i]);
        else if (part->size <= sizeof(double))
            value.parts[i] = part->scalar == IR_F32 ? (float)value.parts[i] : (double)value.parts[i];
    }
    return value;
}

static Constant address_of_object(Evaluator *evaluator, const AstExpr *object) {
    Constant address = plain(0);
    switch (object->kind) {
    case AST_GLOBAL: address.symbol = lowerer_use(evaluator->unit, object->symbol); return address;
    case AST_STRING: address.symbol = string_symbol(evaluator->unit, object); return address;
    case AST_DEREFERENCE: return evaluate(evaluator, object->left);
    case AST_LITERAL:
        address.symbol = anonymous_symbol(evaluator->unit, object->type, object->origin.place);
        evaluator->has_failed |=
            !define_data(evaluator->unit, address.symbol, object->type, object->literal.init);
        return address;
    case AST_MEMBER:
        address = address_of_object(evaluator, object->left);
        address.number += object->field->bit_offset / 8;
        return address;
    default: return fail(evaluator);
    }
}

IrBits integer_part(long double real) {
    if (!(fabsl(real) < 0x1p128L))
        return 0;
    return real < 0 ? -(IrBits)-real : (IrBits)real;
}

static Constant evaluate_conversion(Evaluator *evaluator, const AstExpr *expr) {
    const AstType *from = expr->left->type;
    const AstType *to = expr->type;
    bool decays = from->kind == AST_ARRAY || from->kind == AST_FUNCTION;
    Constant value = decays ? address_of_object(evaluator, expr->left) : evaluate(evaluator, expr->left);
    if (to->kind == AST_BOOL)
        return plain(is_true(value));
    if (is_real(to) && !is_real(from))
        return rounded(from->is_signed ? (long double)(IrSignedBits)value.number : (long double)value.number,
                       0, to);
    if (is_real(to))
        return rounded(value.parts[0], value.parts[1], to);
    if (!ast_is_scalar(to))
        return fail(evaluator);
    if (is_real(from))
        value = plain(integer_part(value.parts[0]));
    value.number = ast_extend(value.number, to);
    return value;
}

static Constant evaluate_real(Evaluator *evaluator, const AstExpr *expr, const long double *x,
                              const long double *y) {
    bool is_complex = expr->type->kind == AST_COMPLEX;
    long double norm = (y[0] * y[0]) + (y[1] * y[1]);
    switch (expr->op) {
    case IR_NEG: return rounded(-x[0], -x[1], expr->type);
    case IR_NOT: return rounded(x[0], -x[1], expr->type);
    case IR_ADD: return rounded(x[0] + y[0], x[1] + y[1], expr->type);
    case IR_SUB: return rounded(x[0] - y[0], x[1] - y[1], expr->type);
    case IR_MUL:
        return rounded((x[0] * y[0]) - (is_complex ? x[1] * y[1] : 0), (x[1] * y[0]) + (x[0] * y[1]),
                       expr->type);
    case IR_SDIV:
        if (y[1] == 0)
            return rounded(x[0] / y[0], x[1] / y[0], expr->type);
        return rounded(((x[0] * y[0]) + (x[1] * y[1])) / norm, ((x[1] * y[0]) - (x[0] * y[1])) / norm,
                       expr->type);
    default: return fail(evaluator);
    }
}

static IrBits stride(const AstType *type) {
    return type->kind == AST_POINTER ? MAX(type->element->size, 1) : 1;
}

static Constant evaluate_operation(Evaluator *evaluator, const AstExpr *expr) {
    const AstType *type = expr->left->type;
    const AstType *other = expr->right ? expr->right->type : type;
    Constant left = evaluate(evaluator, expr->left);
    Constant right = expr->right ? evaluate(evaluator, expr->right) : plain(0);
    if (is_real(type) || is_real(other))
        return evaluate_real(evaluator, expr, left.parts, right.parts);
    if (!ast_is_scalar(expr->type))
        return fail(evaluator);
    if (expr->op == IR_SUB && left.symbol == right.symbol && other->kind == AST_POINTER)
        return plain((IrBits)((IrSignedBits)(left.number - right.number) / (IrSignedBits)stride(type)));
    bool has_symbol = left.symbol != IR_NO_INDEX, adds_symbol = right.symbol != IR_NO_INDEX;
    bool moves_address =
        (expr->op == IR_ADD && has_symbol != adds_symbol) || (expr->op == IR_SUB && !adds_symbol);
    Constant result = {.symbol = has_symbol ? left.symbol : right.symbol};
    unsigned scale_left = expr->type->kind == AST_POINTER && type->kind != AST_POINTER;
    IrBits step = stride(expr->type);
    if ((result.symbol != IR_NO_INDEX && !moves_address) ||
        !ir_fold_integer(ast_operation(expr->op, type), 128, 128, left.number * (scale_left ? step : 1),
                         right.number * (scale_left ? 1 : step), &result.number))
        return fail(evaluator);
    result.number = ast_extend(result.number, expr->type);
    return result;
}

static Constant evaluate_choice(Evaluator *evaluator, const AstExpr *expr) {
    Constant condition = evaluate(evaluator, expr->condition);
    if (!is_true(condition))
        return evaluate(evaluator, expr->right);
    return expr->left ? evaluate(evaluator, expr->left) : condition;
}

/* The reader has let clang fold what libclang can hand over: all but addresses and the widest numbers. */
static Constant evaluate(Evaluator *evaluator, const AstExpr *expr) {
    switch (expr->kind) {
    case AST_CONSTANT: return plain(ast_extend(expr->bits, expr->type));
    case AST_REAL: return rounded(expr->real, 0, expr->type);
    case AST_LABEL_ADDRESS: return plain(expr->label->number);
    case AST_ADDRESS: return address_of_object(evaluator, expr->left);
    case AST_CONVERT: return evaluate_conversion(evaluator, expr);
    case AST_UNARY:
    case AST_BINARY: return evaluate_operation(evaluator, expr);
    case AST_CONDITIONAL: return evaluate_choice(evaluator, expr);
    case AST_COMMA: return evaluate(evaluator, expr->right);
    case AST_LITERAL:
        return expr->literal.init->value ? evaluate(evaluator, expr->literal.init->value) : fail(evaluator);
    case AST_MAKE_COMPLEX: {
        Constant real = evaluate(evaluator, expr->left);
        Constant imaginary = evaluate(evaluator, expr->right);
        return rounded(real.parts[0] + (long double)real.number,
                       imaginary.parts[0] + (long double)imaginary.number, expr->type);
    }
    default: return fail(evaluator);
    }
}

Constant evaluate_constant(Lowerer *unit, const AstExpr *expr, bool *has_failed) {
    Evaluator evaluator = {.unit = unit};
    Constant value = evaluate(&evaluator, expr);
    *has_failed |= evaluator.has_failed;
    return value;
}
