/* Floating and 128-bit values are unknowns that agree for equal operands. A 128-bit sum or product has its
 * low half. Constants of float and double are folded. */
#include "ir/flow/walk/walker.h"

#include <math.h>

typedef union {
    uint64_t bits;
    double number;
} Double;

typedef union {
    uint32_t bits;
    float number;
} Float;

static bool is_folded(IrType type) {
    return type != IR_I128 && type != IR_F16 && type != IR_F80 && type != IR_F128;
}

static double number_of(const Term *constant) {
    return constant->bits == 32 ? (Float){.bits = (uint32_t)constant->value}.number
                                : (Double){.bits = constant->value}.number;
}

static Term *constant_of(Terms *terms, IrType type, double number) {
    if (type == IR_F32)
        return term_constant(terms, 32, (Float){.number = (float)number}.bits);
    return term_constant(terms, 64, (Double){.number = number}.bits);
}

static Term *fold(Terms *terms, const IrValue *value, unsigned bits, const Term *first, const Term *second) {
    double left = number_of(first);
    double right = second ? number_of(second) : 0;
    switch (value->op) {
    case IR_FADD: return constant_of(terms, value->type, left + right);
    case IR_FSUB: return constant_of(terms, value->type, left - right);
    case IR_FMUL: return constant_of(terms, value->type, left * right);
    case IR_FDIV: return right == 0 ? NULL : constant_of(terms, value->type, left / right);
    case IR_FNEG: return constant_of(terms, value->type, -left);
    case IR_RESIZE_FLOAT: return constant_of(terms, value->type, left);
    case IR_FEQ: return term_constant(terms, 1, left == right);
    case IR_FNE: return term_constant(terms, 1, left != right);
    case IR_FLT: return term_constant(terms, 1, left < right);
    case IR_FLE: return term_constant(terms, 1, left <= right);
    case IR_FGT: return term_constant(terms, 1, left > right);
    case IR_FGE: return term_constant(terms, 1, left >= right);
    case IR_FROM_FLOAT: return fabs(left) < 0x1p63 ? term_constant(terms, bits, (int64_t)left) : NULL;
    case IR_TO_FLOAT:
        return constant_of(terms, value->type,
                           value->flags & IR_FROM_SIGNED ? (double)term_signed(first) : (double)first->value);
    default: return NULL;
    }
}

static Term *compute(Terms *terms, const IrValue *value, unsigned bits, Term *left, Term *right,
                     bool can_fold) {
    bool is_right_known = !right || term_is_constant(right);
    if (can_fold && is_right_known && left->kind == TERM_CHOICE && !(left->traits & TERM_HAS_VARIABLE))
        return term_choice(terms, left->a, compute(terms, value, bits, left->b, right, true),
                           compute(terms, value, bits, left->c, right, true));
    Term *folded =
        can_fold && is_right_known && term_is_constant(left) ? fold(terms, value, bits, left, right) : NULL;
    if (folded)
        return term_sited(terms, folded, left->site);

    bool is_negated = value->op == IR_FNE || value->op == IR_NE;
    Term shape = {
        .kind = TERM_FUNCTION, .op = value->op - is_negated, .bits = bits, .traits = TERM_ON_UNKNOWN};
    shape.value = value->flags & IR_FROM_SIGNED;
    shape.a = term_plain(left);
    shape.b = term_plain(right);
    Term *term = term_limited(terms, term_node(terms, &shape));
    return is_negated ? term_not(terms, term) : term;
}

/* Dropping a fraction is what such a conversion is for; the whole part has to fit. */
static void note_conversion(const Walker *walker, IrValueId id) {
    const IrValue *value = ir_value(walker->func, id);
    Term *number = walker_operand(walker, id, 0);
    if (number->traits & TERM_HAS_VARIABLE || ir_value(walker->func, id)->type == IR_BOOL)
        return;
    flow_use(walker->flow, (Use){USE_CONVERT, USE_FROM_SIGNED | (value->flags & IR_SIGNED ? USE_SIGNED : 0),
                                 .number = walker_bits(walker, value->type),
                                 .left = compute(walker->flow->terms, value, 64, number, NULL, true),
                                 .subject = ir_operand(walker->func, id, 0)});
}

/* A literal, or a global such as `one` or `zero`, with or without a sign. */
static bool is_named_constant(const IrFunc *func, IrValueId id) {
    for (IrOp op; (op = ir_value(func, id)->op) == IR_FNEG || op == IR_TO_FLOAT || op == IR_RESIZE_FLOAT;)
        id = ir_operand(func, id, 0);
    IrOp op = ir_value(func, id)->op;
    return op == IR_CONSTANT || (op == IR_LOAD && ir_value(func, ir_operand(func, id, 0))->op == IR_GLOBAL);
}

/* Dividing a literal by zero, or anything by a constant that is zero, is how code asks for infinity or a NaN.
 * Only a divisor's constants are followed. */
static void note_division(const Walker *walker, IrValueId id) {
    const IrFunc *func = walker->func;
    Term *dividend = walker_operand(walker, id, 0);
    Term *divisor = walker_operand(walker, id, 1);
    bool is_meant = term_plain(divisor) == term_plain(dividend) ||
                    (term_is_constant(dividend) && is_named_constant(func, ir_operand(func, id, 0))) ||
                    (term_is_constant(divisor) && is_named_constant(func, ir_operand(func, id, 1)));
    if (!is_meant && divisor->traits & TERM_HAS_CONSTANT && !(divisor->traits & TERM_HAS_VARIABLE))
        flow_use(walker->flow, (Use){USE_DIVIDE, .op = IR_FDIV, .operands = {dividend, divisor},
                                     .subject = ir_operand(func, id, 1)});
}

Term *opaque_operation(const Walker *walker, IrValueId id) {
    const IrValue *value = ir_value(walker->func, id);
    IrType from = ir_value(walker->func, ir_operand(walker->func, id, 0))->type;
    if (value->op >= IR_ADD && value->op <= IR_MUL)
        return term_apply(walker->flow->terms, value->op, walker_operand(walker, id, 0),
                          walker_operand(walker, id, 1));
    if (value->op >= IR_SEXT && value->op <= IR_RESIGN)
        return term_resize(walker->flow->terms, walker_operand(walker, id, 0),
                           walker_bits(walker, value->type), value->op == IR_SEXT);
    if (value->op == IR_FDIV && is_folded(from))
        note_division(walker, id);
    if (value->op == IR_FROM_FLOAT && value->flags & IR_IMPLICIT && is_folded(from))
        note_conversion(walker, id);
    return compute(walker->flow->terms, value, walker_bits(walker, value->type),
                   walker_operand(walker, id, 0),
                   value->operand_count > 1 ? walker_operand(walker, id, 1) : NULL,
                   is_folded(from) && is_folded(value->type));
}
