/* Builtins that count and move bits, and arithmetic that reports overflow. */
#include "analyzer/frontend/lower/internal.h"

#include <string.h>

static const char widths[] = "s l ll g 8 16 32 64";

static IrValueId apply(const BuiltinCall *call, IrOp op, IrValueId first, IrValueId second) {
    return emit(call->builder, op, type_of(call->builder, first), 0, first, second);
}

static IrValueId like_argument(const BuiltinCall *call, IrBits bits) {
    return emit_constant(call->builder, call->arguments[0].type->scalar, bits);
}

/* The position of the lowest bit that is set, from 1; or 0. */
static IrValueId find_first_set(const BuiltinCall *call) {
    Operand value = call->arguments[0];
    IrValueId position =
        apply(call, IR_ADD, apply(call, IR_TRAILING_ZEROS, value.id, IR_NO_VALUE), like_argument(call, 1));
    IrValueId is_set = from_bool(call->builder, compare_with_zero(call->builder, IR_NE, value), value.type);
    return apply(call, IR_MUL, position, is_set);
}

static IrValueId count_redundant_sign_bits(const BuiltinCall *call) {
    Operand value = call->arguments[0];
    IrValueId signs = apply(call, IR_ASHR, value.id, like_argument(call, value.type->bits - 1));
    IrValueId zeros = apply(call, IR_LEADING_ZEROS, apply(call, IR_XOR, value.id, signs), IR_NO_VALUE);
    return apply(call, IR_SUB, zeros, like_argument(call, 1));
}

static IrValueId rotate(const BuiltinCall *call, IrOp toward, IrOp back) {
    Operand value = call->arguments[0];
    IrValueId count = resize(call->builder, call->arguments[1].id, false, value.type->scalar);
    IrValueId mask = like_argument(call, value.type->bits - 1);
    IrValueId moved = apply(call, toward, value.id, apply(call, IR_AND, count, mask));
    IrValueId rest = apply(call, IR_AND, apply(call, IR_NEG, count, IR_NO_VALUE), mask);
    return apply(call, IR_OR, moved, apply(call, back, value.id, rest));
}

/* Swaps the bytes, and then in each its halves, its pairs and its bits. */
static IrValueId reverse_bits(const BuiltinCall *call) {
    Operand value = call->arguments[0];
    IrValueId bits = value.type->size > 1 ? apply(call, IR_BYTE_SWAP, value.id, IR_NO_VALUE) : value.id;
    for (unsigned width = 4; width > 0; width /= 2) {
        IrValueId mask = like_argument(call, ~(IrBits)0 / ((1U << width) + 1));
        IrValueId count = like_argument(call, width);
        IrValueId raised = apply(call, IR_SHL, apply(call, IR_AND, bits, mask), count);
        bits = apply(call, IR_OR, raised, apply(call, IR_AND, apply(call, IR_LSHR, bits, count), mask));
    }
    return bits;
}

/* The generic ones may take what to give for zero. */
static IrValueId count_zeros(const BuiltinCall *call, IrOp op) {
    Builder *builder = call->builder;
    IrValueId count = apply(call, op, call->arguments[0].id, IR_NO_VALUE);
    if (call->count == 1)
        return count;
    IrValueId is_zero = compare_with_zero(builder, IR_EQ, call->arguments[0]);
    return emit_choice(builder, call->type, is_zero, call->arguments[1].id,
                       resize(builder, count, false, call->type->scalar));
}

static IrValueId lower_bits(const BuiltinCall *call) {
    const char *name = call->name;
    IrValueId value = call->arguments[0].id;
    if (has_stem(name, "clz", widths))
        return count_zeros(call, IR_LEADING_ZEROS);
    if (has_stem(name, "ctz", widths))
        return count_zeros(call, IR_TRAILING_ZEROS);
    if (has_stem(name, "popcount", widths))
        return apply(call, IR_POPCOUNT, value, IR_NO_VALUE);
    if (has_stem(name, "parity", widths))
        return apply(call, IR_AND, apply(call, IR_POPCOUNT, value, IR_NO_VALUE), like_argument(call, 1));
    if (has_stem(name, "bswap", widths))
        return call->type->size > 1 ? apply(call, IR_BYTE_SWAP, value, IR_NO_VALUE) : value;
    if (has_stem(name, "ffs", widths))
        return find_first_set(call);
    if (has_stem(name, "clrsb", widths))
        return count_redundant_sign_bits(call);
    if (has_stem(name, "bitreverse", widths))
        return reverse_bits(call);
    if (has_stem(name, "rotateleft", widths) && call->count == 2)
        return rotate(call, IR_SHL, IR_LSHR);
    if (has_stem(name, "rotateright", widths) && call->count == 2)
        return rotate(call, IR_LSHR, IR_SHL);
    return IR_NO_VALUE;
}

/* All ones if the number is negative, and else zero. */
static IrValueId sign_of(const BuiltinCall *call, IrValueId wide, bool is_signed) {
    IrValueId constant = emit_constant(call->builder, IR_I128, is_signed ? 127 : 0);
    return is_signed ? apply(call, IR_ASHR, wide, constant) : constant;
}

static IrValueId test_wide(const BuiltinCall *call, IrOp comparison, IrValueId left, IrValueId right) {
    return resize(call->builder, emit(call->builder, comparison, IR_BOOL, 0, left, right), false, IR_I128);
}

/* Returns the bits of an exact result above its lowest 128, `low`. A product whose magnitude needs more than
 * 128 bits gets some value other than 0 and -1. */
static IrValueId excess_of(const BuiltinCall *call, IrOp op, IrValueId left, IrValueId right, IrValueId low) {
    IrValueId left_sign = sign_of(call, left, call->arguments[0].type->is_signed);
    IrValueId right_sign = sign_of(call, right, call->arguments[1].type->is_signed);
    if (op != IR_MUL) {
        IrValueId carry = test_wide(call, op == IR_ADD ? IR_UGT : IR_ULT, left, op == IR_ADD ? low : right);
        return apply(call, op, apply(call, op, left_sign, right_sign), carry);
    }
    IrValueId zero = emit_constant(call->builder, IR_I128, 0);
    IrValueId first = apply(call, IR_SUB, apply(call, IR_XOR, left, left_sign), left_sign);
    IrValueId second = apply(call, IR_SUB, apply(call, IR_XOR, right, right_sign), right_sign);
    IrValueId divisor = apply(call, IR_OR, first, test_wide(call, IR_EQ, first, zero));
    IrValueId most = apply(call, IR_UDIV, apply(call, IR_NOT, zero, IR_NO_VALUE), divisor);
    IrValueId sign =
        apply(call, IR_MUL, apply(call, IR_XOR, left_sign, right_sign), test_wide(call, IR_NE, low, zero));
    return apply(call, IR_XOR, sign, test_wide(call, IR_UGT, second, most));
}

/* Computes in a type twice as wide as any involved, and sees whether the result survives the way back. No
 * type is wider than 128 bits, so there the excess is worked out apart. */
static IrValueId lower_checked(const BuiltinCall *call) {
    Builder *builder = call->builder;
    const Operand *arguments = call->arguments;
    const AstType *result = arguments[2].type->element;
    uint64_t size = MAX(MAX(arguments[0].type->size, arguments[1].type->size), result->size);
    if (size > sizeof(IrBits))
        return IR_NO_VALUE;
    IrType wide = size > sizeof(uint32_t) ? IR_I128 : IR_I64;
    IrOp op = strstr(call->name, "mul") ? IR_MUL : IR_SUB;
    op = strstr(call->name, "add") ? IR_ADD : op;
    IrValueId left = resize(builder, arguments[0].id, arguments[0].type->is_signed, wide);
    IrValueId right = resize(builder, arguments[1].id, arguments[1].type->is_signed, wide);
    IrValueId exact = apply(call, op, left, right);
    IrValueId kept =
        narrow(builder, resize(builder, exact, false, result->scalar), result->bits, result->is_signed);
    store(builder, (Object){arguments[2].id, result, NULL}, kept);
    IrValueId restored = resize(builder, kept, result->is_signed, wide);
    if (size > sizeof(uint64_t)) {
        IrValueId excess = excess_of(call, op, left, right, exact);
        IrValueId lost = apply(call, IR_XOR, excess, sign_of(call, restored, result->is_signed));
        IrValueId changed = apply(call, IR_OR, lost, apply(call, IR_XOR, restored, exact));
        return resize(builder, test_wide(call, IR_NE, changed, emit_constant(builder, wide, 0)), false,
                      call->type->scalar);
    }
    return from_bool(builder, emit(builder, IR_NE, IR_BOOL, 0, restored, exact), call->type);
}

bool lower_integer_builtin(const BuiltinCall *call, IrValueId *result) {
    if (call->count == 0 || !ast_is_integer(call->arguments[0].type) || !ast_is_integer(call->type))
        return false;
    Context outer = add_flags(call->builder, IR_SYNTHETIC);
    bool is_checked = g_str_has_suffix(call->name, "_overflow") && call->count == 3 &&
                      call->arguments[2].type->kind == AST_POINTER;
    *result = is_checked ? lower_checked(call) : lower_bits(call);
    if (result->index)
        *result = resize(call->builder, *result, false, call->type->scalar);
    call->builder->context = outer;
    return result->index != 0;
}
