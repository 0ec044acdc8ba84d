/* Constructors for expressions, and the folding of integer constants. */
#include "analyzer/frontend/ast/build.h"

#include <glib.h>
#include <math.h>

AstExpr *ast_new(Arena *arena, AstExprKind kind, const AstType *type, AstOrigin origin) {
    AstExpr *expr = ARENA_NEW(arena, AstExpr);
    expr->kind = kind;
    expr->type = type;
    expr->origin = origin;
    return expr;
}

AstExpr *ast_constant(Arena *arena, const AstType *type, IrBits bits, AstOrigin origin) {
    AstExpr *expr = ast_new(arena, AST_CONSTANT, type, origin);
    expr->bits = ast_wrap(bits, type);
    expr->is_constant = true;
    return expr;
}

AstExpr *ast_operator(Arena *arena, AstExprKind kind, const AstType *type, AstOrigin origin, AstExpr *left,
                      AstExpr *right) {
    AstExpr *expr = ast_new(arena, kind, type, origin);
    expr->left = left;
    expr->right = right;
    return expr;
}

AstExpr *ast_binary(Arena *arena, IrOp op, const AstType *type, AstOrigin origin, AstExpr *left,
                    AstExpr *right) {
    AstExpr *expr = ast_operator(arena, AST_BINARY, type, origin, left, right);
    expr->op = op;
    return ast_fold(expr);
}

AstExpr *ast_convert(Arena *arena, AstExpr *expr, const AstType *type) {
    if (expr->type == type)
        return expr;
    AstOrigin origin = {expr->origin.place, expr->origin.flags | IR_IMPLICIT};
    return ast_fold(ast_operator(arena, AST_CONVERT, type, origin, expr, NULL));
}

/* Keeps the low `width` bits. */
static IrBits low_bits(IrBits bits, unsigned width) {
    return width >= 128 ? bits : bits & (((IrBits)1 << width) - 1);
}

IrBits ast_extend(IrBits bits, const AstType *type) {
    IrBits sign = type->is_signed ? (IrBits)1 << (type->bits - 1) : 0;
    return (low_bits(bits, type->bits) ^ sign) - sign;
}

IrBits ast_wrap(IrBits number, const AstType *type) {
    if (type->kind == AST_BOOL)
        return number != 0;
    return low_bits(ast_extend(number, type), (unsigned)type->size * 8);
}

static bool is_negative(IrBits number, const AstType *type) {
    return type->is_signed && (__int128)number < 0;
}

static IrBits number_of(const AstExpr *constant) {
    return ast_extend(constant->bits, constant->type);
}

/* Whether the exact result of a signed operation is not the one that wrapping gave. */
static bool overflows(IrOp op, __int128 left, __int128 right, __int128 wrapped) {
    __int128 exact = 0;
    switch (op) {
    case IR_ADD: return __builtin_add_overflow(left, right, &exact) || exact != wrapped;
    case IR_SUB: return __builtin_sub_overflow(left, right, &exact) || exact != wrapped;
    case IR_NEG: return __builtin_sub_overflow(0, left, &exact) || exact != wrapped;
    case IR_MUL:
        return left != 0 && (left == -1 ? wrapped != 0 && wrapped == right : wrapped / left != right);
    case IR_SHL: return wrapped >> right != left;
    default: return false;
    }
}

static bool fold_operation(const AstExpr *expr, IrBits *result) {
    const AstExpr *left = expr->left;
    const AstExpr *right = expr->right ? expr->right : left;
    const AstType *type = left->type;
    bool compares = ir_op_has(expr->op, IR_COMPARES);
    if (!compares && (!ast_is_integer(type) || !ast_is_integer(right->type)))
        return false;
    bool shifts = expr->op == IR_SHL || expr->op == IR_ASHR;
    if (shifts && number_of(right) >= type->bits)
        return false;
    unsigned width = (unsigned)type->size * 8;
    if (!ir_fold_integer(ast_operation(expr->op, type), width, compares ? 1 : width, left->bits, right->bits,
                         result))
        return false;
    return compares || !type->is_signed ||
           !overflows(expr->op, (__int128)number_of(left), (__int128)number_of(right),
                      (__int128)ast_extend(*result, type));
}

static bool fold_conversion(const AstExpr *expr, IrBits *result) {
    const AstType *from = expr->left->type;
    const AstType *to = expr->type;
    *result = number_of(expr->left);
    if (!(expr->origin.flags & IR_IMPLICIT) || to->kind != AST_INTEGER)
        return true;
    IrBits after = ast_extend(*result, to);
    return after == *result && is_negative(after, to) == is_negative(after, from);
}

/* The operands are constant expressions, but only those that decide the result need be folded. */
static bool fold_operands(const AstExpr *expr, IrBits *result) {
    const AstExpr *left = expr->left;
    const AstExpr *right = expr->right;
    if (expr->kind == AST_CONDITIONAL) {
        if (expr->condition->kind != AST_CONSTANT)
            return false;
        const AstExpr *chosen = expr->condition->bits ? left : right;
        *result = chosen->kind == AST_CONSTANT ? chosen->bits : 0;
        return chosen->kind == AST_CONSTANT;
    }
    if (left->kind != AST_CONSTANT)
        return false;
    *result = left->bits != 0;
    if ((expr->kind == AST_LOGICAL_AND && !*result) || (expr->kind == AST_LOGICAL_OR && *result))
        return true;
    if (right && right->kind != AST_CONSTANT)
        return false;
    switch (expr->kind) {
    case AST_CONVERT: return fold_conversion(expr, result);
    case AST_UNARY:
    case AST_BINARY: return fold_operation(expr, result);
    default: *result = right ? right->bits != 0 : !*result; return true;
    }
}

/* Whether `object` lies at a constant address, as in the traditional offsetof. */
static bool fold_address(const AstExpr *object, IrBits *result) {
    *result = 0;
    bool is_member = object->kind == AST_MEMBER;
    for (; object->kind == AST_MEMBER; object = object->left)
        *result += object->field->bit_offset / 8;
    if (!is_member || object->kind != AST_DEREFERENCE || object->left->kind != AST_CONSTANT)
        return false;
    *result += object->left->bits;
    return true;
}

static AstExpr *become_constant(AstExpr *expr, IrBits bits, unsigned flags) {
    const char *name = expr->kind == AST_CONVERT ? expr->left->name : NULL;
    expr->kind = AST_CONSTANT;
    expr->is_constant = true;
    expr->origin.flags = (expr->origin.flags & ~(unsigned)IR_IMPLICIT) | (flags & (IR_MACRO | IR_CONFIGURED));
    expr->bits = ast_wrap(bits, expr->type);
    expr->name = name;
    return expr;
}

AstExpr *ast_fold(AstExpr *expr) {
    IrBits bits = 0;
    if (expr->kind == AST_ADDRESS)
        return fold_address(expr->left, &bits) ? become_constant(expr, bits, IR_CONFIGURED) : expr;
    if (!expr->left || (!ast_is_integer(expr->type) && expr->type->kind != AST_POINTER))
        return expr;
    const AstExpr *operands[] = {expr->left, expr->right,
                                 expr->kind == AST_CONDITIONAL ? expr->condition : NULL};
    unsigned flags = 0;
    for (size_t i = 0; i < 3; i++) {
        if (operands[i] && !operands[i]->is_constant)
            return expr;
        flags |= operands[i] ? operands[i]->origin.flags : 0;
    }
    expr->is_constant = true;
    return fold_operands(expr, &bits) ? become_constant(expr, bits, flags) : expr;
}

/* IEEE 754's binary formats, and the x87's, which stores its leading bit. */
IrBits ast_encode_real(long double real, IrType type) {
    static const struct {
        int exponent_bits, precision;
    } formats[IR_TYPE_COUNT] = {[IR_F16] = {5, 11},
                                [IR_F32] = {8, 24},
                                [IR_F64] = {11, 53},
                                [IR_F80] = {15, 64},
                                [IR_F128] = {15, 113}};
    int precision = formats[type].precision;
    g_assert(precision > 0);
    int stored = type == IR_F80 ? precision : precision - 1;
    int highest = (1 << formats[type].exponent_bits) - 1;
    int bias = highest / 2;
    int exponent = highest;
    IrBits leading = (IrBits)1 << (precision - 1);
    IrBits significand = isnan(real) ? leading | leading >> 1 : leading;
    if (isfinite(real)) {
        exponent = real == 0 || ilogbl(real) + bias < 1 ? 1 : ilogbl(real) + bias;
        significand = (IrBits)rintl(scalbnl(fabsl(real), precision - 1 - (exponent - bias)));
        if (significand == 2 * leading) {
            significand = leading;
            exponent++;
        }
        if (exponent >= highest) {
            significand = leading;
            exponent = highest;
        }
    }
    IrBits head = (IrBits)(signbit(real) ? highest + 1 : 0) | (IrBits)(significand < leading ? 0 : exponent);
    return head << stored | low_bits(significand, (unsigned)stored);
}
