/* Complex numbers (C17 6.3.1.6, 6.3.1.7, annex G), as pairs in memory. */
#include "analyzer/frontend/lower/internal.h"

IrValueId make_complex(Builder *builder, const AstType *type, IrValueId real, IrValueId imaginary) {
    Object pair = new_temporary(builder, type);
    store(builder, element_of(builder, pair, 0), real);
    store(builder, element_of(builder, pair, 1), imaginary);
    return pair.address;
}

Operand complex_part(Builder *builder, Operand value, unsigned index) {
    if (value.type->kind != AST_COMPLEX)
        return index == 0 ? value : (Operand){emit_constant(builder, value.type->scalar, 0), value.type};
    Object part = element_of(builder, (Object){value.id, value.type, NULL}, index);
    return (Operand){load(builder, part), part.type};
}

static Operand part_as(Builder *builder, Operand value, unsigned index, const AstType *type) {
    return (Operand){convert(builder, complex_part(builder, value, index), type), type};
}

IrValueId complex_convert(Builder *builder, Operand value, const AstType *type) {
    if (type->kind != AST_COMPLEX)
        return part_as(builder, value, 0, type).id;
    IrValueId real = part_as(builder, value, 0, type->element).id;
    return make_complex(builder, type, real, part_as(builder, value, 1, type->element).id);
}

/* GNU's ~ is the conjugate. */
IrValueId complex_unary(Builder *builder, IrOp op, Operand value) {
    Operand real = complex_part(builder, value, 0);
    IrValueId first = op == IR_NEG ? unary(builder, IR_NEG, real) : real.id;
    return make_complex(builder, value.type, first, unary(builder, IR_NEG, complex_part(builder, value, 1)));
}

static Operand combine(Builder *builder, IrOp op, Operand left, Operand right) {
    return (Operand){binary(builder, op, left.type, left, right), left.type};
}

/* a * b op c * d */
static Operand cross(Builder *builder, Operand a, Operand b, IrOp op, Operand c, Operand d) {
    Operand first = combine(builder, IR_MUL, a, b);
    return combine(builder, op, first, combine(builder, IR_MUL, c, d));
}

/* The run-time library gets infinities and the range right. `parts` are a, b, c and d of (a + bi) op (c +
 * di). */
static IrValueId multiply_or_divide(Builder *builder, IrOp op, const AstType *type, const Operand *parts) {
    static const char modes[IR_TYPE_COUNT] = {
        [IR_F16] = 'h', [IR_F32] = 's', [IR_F64] = 'd', [IR_F80] = 'x', [IR_F128] = 't'};
    if (type->element->kind == AST_FLOATING) {
        const char *name = arena_printf(builder->arena, "__%s%cc3", op == IR_MUL ? "mul" : "div",
                                        modes[type->element->scalar]);
        return call_library(builder, name, type, parts, 4);
    }
    Operand real = cross(builder, parts[0], parts[2], op == IR_MUL ? IR_SUB : IR_ADD, parts[1], parts[3]);
    Operand imaginary =
        cross(builder, parts[1], parts[2], op == IR_MUL ? IR_ADD : IR_SUB, parts[0], parts[3]);
    if (op != IR_MUL) {
        Operand norm = cross(builder, parts[2], parts[2], IR_ADD, parts[3], parts[3]);
        real = combine(builder, op, real, norm);
        imaginary = combine(builder, op, imaginary, norm);
    }
    return make_complex(builder, type, real.id, imaginary.id);
}

IrValueId complex_binary(Builder *builder, IrOp op, const AstType *type, Operand left, Operand right) {
    bool is_left_real = left.type->kind != AST_COMPLEX, is_right_real = right.type->kind != AST_COMPLEX;
    const AstType *part =
        type->kind == AST_COMPLEX ? type->element : (is_left_real ? right : left).type->element;
    Operand parts[4];
    for (unsigned i = 0; i < 4; i++)
        parts[i] = part_as(builder, i < 2 ? left : right, i % 2, part);
    bool scales = op == IR_MUL || op == IR_SDIV;
    if (scales && is_right_real)
        parts[3] = parts[2];
    else if (op == IR_MUL && is_left_real)
        parts[1] = parts[0];
    else if (scales)
        return multiply_or_divide(builder, op, type, parts);
    IrValueId real = combine(builder, op, parts[0], parts[2]).id;
    IrValueId imaginary = combine(builder, op, parts[1], parts[3]).id;
    if (op == IR_EQ || op == IR_NE)
        return emit(builder, op == IR_EQ ? IR_AND : IR_OR, IR_BOOL, IR_SYNTHETIC, real, imaginary);
    return make_complex(builder, type, real, imaginary);
}
