/* Integer arithmetic of up to 64 bits, and conversions between integers. */
#include "ir/x86/selector.h"

/* Extends to 64 bits. */
static X86Operand widen(X86Selector *s, X86Value value, bool is_signed) {
    static const char *const signed_texts[] = {[1] = "movsbq", [2] = "movswq", [4] = "movslq"};
    static const char *const unsigned_texts[] = {[1] = "movzbl", [2] = "movzwl", [4] = "movl"};
    unsigned size = x86_type_size(value.type);
    if (value.type == IR_BOOL)
        return is_signed ? x86_binary(s, "neg", 8, value.low, (X86Operand){0}) : value.low;
    if (size >= 8)
        return value.low;
    if (value.low.kind == X86_IMMEDIATE) {
        IrBits bits = (uint64_t)value.low.number & ir_bit_mask(8 * size);
        return x86_immediate(is_signed ? (int64_t)ir_sign_extend(bits, 8 * size) : (int64_t)bits);
    }
    return x86_unary(s, (is_signed ? signed_texts : unsigned_texts)[size], is_signed ? 8 : 4,
                     x86_sized(value.low, size));
}

X86Value x86_resize_integer(X86Selector *s, X86Value value, IrType type, bool is_signed) {
    if (type == value.type)
        return value;
    if (type == IR_BOOL)
        return x86_scalar(type, x86_binary(s, "and", 4, value.low, x86_immediate(1)));
    if (value.type != IR_BOOL && x86_type_size(type) <= x86_type_size(value.type))
        return x86_scalar(type, value.low);
    X86Value result = x86_scalar(type, widen(s, value, is_signed));
    if (type == IR_I128)
        result.high = is_signed ? x86_binary(s, "sar", 8, result.low, x86_immediate(63)) : x86_immediate(0);
    return result;
}

static X86Value select_resize(X86Selector *s, IrValueId id) {
    const IrValue *value = ir_value(s->func, id);
    IrValueId source = ir_operand(s->func, id, 0);
    X86Value input = x86_value(s, source);
    if (value->op == IR_ZEXT && s->selected[source.index].is_zero_extended)
        input.type = IR_I64;
    else if (value->op == IR_SEXT && x86_type_size(input.type) < 8)
        input.low = x86_source(s, source);
    return x86_resize_integer(s, input, value->type, value->op == IR_SEXT);
}

/* For the operations whose result depends on the bits above a narrow operand. */
static X86Operand at_working_size(X86Selector *s, X86Value value, bool is_signed) {
    return x86_type_size(value.type) < 4 ? widen(s, value, is_signed) : value.low;
}

static X86Operand shift(X86Selector *s, IrOp op, X86Value value, X86Value count) {
    static const char *const texts[] = {[IR_SHL] = "shl", [IR_LSHR] = "shr", [IR_ASHR] = "sar"};
    const char *text = texts[op];
    unsigned size = x86_working_size(value.type);
    X86Operand input = op == IR_SHL ? value.low : at_working_size(s, value, op == IR_ASHR);
    if (count.low.kind == X86_IMMEDIATE && count.low.number == 0)
        return input;
    if (count.low.kind == X86_IMMEDIATE)
        return x86_binary(s, text, size, input, x86_immediate(count.low.number & (8 * size - 1)));
    X86Operand result = x86_new_pinned(s, X86_RAX);
    x86_add_pinned(s, arena_printf(s->arena, "%s %%cl, %s", text, size == 8 ? "%rax" : "%eax"), 0,
                   X86_LIST(result), X86_LIST(x86_pinned(input, X86_RAX), x86_pinned(count.low, X86_RCX)));
    return x86_pinned(result, X86_NO_REGISTER);
}

static X86Operand divide_by_power_of_two(X86Selector *s, IrOp op, unsigned size, X86Operand dividend,
                                         int64_t divisor) {
    X86Operand exponent = x86_immediate(__builtin_ctzll((uint64_t)divisor));
    if (op == IR_UDIV)
        return x86_binary(s, "shr", size, dividend, exponent);
    if (op == IR_UREM)
        return x86_binary(s, "and", size, dividend, x86_immediate(divisor - 1));
    /* A shift rounds down, so a negative dividend first gains divisor - 1. */
    X86Operand sign = x86_binary(s, "sar", size, dividend, x86_immediate(8 * size - 1));
    X86Operand bias = x86_binary(s, "and", size, sign, x86_immediate(divisor - 1));
    X86Operand biased = x86_commuting(s, "add", size, bias, dividend);
    if (op == IR_SDIV)
        return x86_binary(s, "sar", size, biased, exponent);
    return x86_binary(s, "sub", size, dividend, x86_binary(s, "and", size, biased, x86_immediate(-divisor)));
}

static X86Operand divide(X86Selector *s, IrOp op, X86Value left, X86Value right) {
    static const char *const texts[2][2] = {{"xor %edx, %edx; div %r11d", "xor %edx, %edx; div %r11"},
                                            {"cltd; idiv %r11d", "cqto; idiv %r11"}};
    bool is_signed = op == IR_SDIV || op == IR_SREM;
    unsigned size = x86_working_size(left.type);
    X86Operand dividend = at_working_size(s, left, is_signed);
    X86Operand divisor =
        right.low.kind == X86_IMMEDIATE ? widen(s, right, is_signed) : at_working_size(s, right, is_signed);
    if (divisor.kind == X86_IMMEDIATE && divisor.number > 0 && (divisor.number & (divisor.number - 1)) == 0)
        return divide_by_power_of_two(s, op, size, dividend, divisor.number);
    X86Operand result = x86_new_pinned(s, op == IR_SDIV || op == IR_UDIV ? X86_RAX : X86_RDX);
    x86_add_pinned(s, texts[is_signed][size == 8], X86_SET(X86_RDX), X86_LIST(result),
                   X86_LIST(x86_pinned(dividend, X86_RAX), x86_pinned(divisor, X86_R11)));
    return x86_pinned(result, X86_NO_REGISTER);
}

/* These keep to the base instruction set, in which bsr and bsf tell of a zero only by a flag. */
static X86Operand count_bits(X86Selector *s, IrOp op, X86Value value) {
    X86Operand wide = widen(s, value, false);
    unsigned bits = 8 * x86_type_size(value.type);
    if (op == IR_POPCOUNT)
        return x86_call_helper(s, "__popcountdi2", IR_I64, x86_scalar(IR_I64, wide), (X86Value){0}).low;
    X86Operand found = x86_new_pinned(s, X86_RAX);
    X86Operand if_zero = x86_immediate(op == IR_LEADING_ZEROS ? -1 : (int64_t)bits);
    x86_add_pinned(
        s, op == IR_LEADING_ZEROS ? "bsr %rax, %rax; cmovz %r11, %rax" : "bsf %rax, %rax; cmovz %r11, %rax",
        0, X86_LIST(found), X86_LIST(x86_pinned(wide, X86_RAX), x86_pinned(if_zero, X86_R11)));
    found.pin = X86_NO_REGISTER;
    return op == IR_LEADING_ZEROS ? x86_binary(s, "sub", 8, x86_immediate(bits - 1), found) : found;
}

static X86Operand swap_bytes(X86Selector *s, X86Value value) {
    unsigned size = x86_working_size(value.type);
    unsigned excess = 8 * (size - x86_type_size(value.type));
    X86Operand swapped = x86_binary(s, "bswap", size, value.low, (X86Operand){0});
    return excess > 0 ? x86_binary(s, "shr", size, swapped, x86_immediate(excess)) : swapped;
}

static X86Operand two_address(X86Selector *s, IrValueId id, X86Value left) {
    static const char *const texts[] = {[IR_ADD] = "add", [IR_SUB] = "sub", [IR_MUL] = "imul",
                                        [IR_AND] = "and", [IR_OR] = "or",   [IR_XOR] = "xor"};
    IrOp op = ir_value(s->func, id)->op;
    unsigned size = x86_working_size(left.type);
    IrValueId right = ir_operand(s->func, id, 1);
    X86Operand source = size == x86_type_size(left.type) ? x86_source(s, right) : x86_value(s, right).low;
    return (op == IR_SUB ? x86_binary : x86_commuting)(s, texts[op], size, left.low, source);
}

static X86Operand narrow_arithmetic(X86Selector *s, IrValueId id, X86Value left) {
    IrOp op = ir_value(s->func, id)->op;
    switch (op) {
    case IR_SHL:
    case IR_LSHR:
    case IR_ASHR: return shift(s, op, left, x86_operand_value(s, id, 1));
    case IR_SDIV:
    case IR_UDIV:
    case IR_SREM:
    case IR_UREM: return divide(s, op, left, x86_operand_value(s, id, 1));
    case IR_NEG:
    case IR_NOT:
        return x86_binary(s, op == IR_NEG ? "neg" : "not", x86_working_size(left.type), left.low,
                          (X86Operand){0});
    case IR_LEADING_ZEROS:
    case IR_TRAILING_ZEROS:
    case IR_POPCOUNT: return count_bits(s, op, left);
    case IR_BYTE_SWAP: return swap_bytes(s, left);
    default: return two_address(s, id, left);
    }
}

X86Value x86_select_integer(X86Selector *s, IrValueId id) {
    const IrValue *value = ir_value(s->func, id);
    if (value->op == IR_SEXT || value->op == IR_ZEXT || value->op == IR_TRUNC)
        return select_resize(s, id);
    X86Value left = x86_operand_value(s, id, 0);
    if (value->type == IR_I128)
        return x86_wide_arithmetic(s, value->op, left,
                                   value->operand_count > 1 ? x86_operand_value(s, id, 1) : (X86Value){0});
    X86Value result =
        x86_scalar(value->type == IR_BOOL ? IR_I32 : value->type, narrow_arithmetic(s, id, left));
    return x86_resize_integer(s, result, value->type, false);
}
