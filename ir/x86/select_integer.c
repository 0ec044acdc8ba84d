/* Integer arithmetic of up to 64 bits, conversions between integers, and conditions. */
#include "ir/x86/selector.h"

/* Bounds the look through the conversions and tests that wrap a condition. */
enum { PEELING_LIMIT = 8 };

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
        uint64_t mask = (UINT64_C(1) << 8 * size) - 1;
        uint64_t bits = (uint64_t)value.low.number & mask;
        return x86_immediate((int64_t)(is_signed && bits > mask / 2 ? bits | ~mask : bits));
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

X86Test x86_compare_integers(X86Selector *s, IrOp comparison, X86Value left, X86Value right) {
    static const X86Condition conditions[] = {
        [IR_EQ] = X86_EQUAL,       [IR_NE] = X86_UNEQUAL,      [IR_SLT] = X86_LESS,
        [IR_SLE] = X86_LESS_EQUAL, [IR_SGT] = X86_GREATER,     [IR_SGE] = X86_GREATER_EQUAL,
        [IR_ULT] = X86_BELOW,      [IR_ULE] = X86_BELOW_EQUAL, [IR_UGT] = X86_ABOVE,
        [IR_UGE] = X86_ABOVE_EQUAL};
    if (left.type == IR_I128)
        return x86_compare_wide(s, left, conditions[comparison], right);
    if (left.type == IR_BOOL && comparison >= IR_SLT && comparison <= IR_SGE) {
        left = x86_resize_integer(s, left, IR_I32, true);
        right = x86_resize_integer(s, right, IR_I32, true);
    }
    return x86_compare(s, x86_type_size(left.type), left.low, conditions[comparison], right.low);
}

static const IrValue *operand_of(const X86Selector *s, IrValueId id, uint32_t n) {
    return ir_value(s->func, ir_operand(s->func, id, n));
}

/* `(int)byte == 3` compares the byte, if the constant is one that both extensions leave alone. */
static X86Test select_comparison(X86Selector *s, IrValueId id) {
    IrValueId left = ir_operand(s->func, id, 0);
    IrOp op = ir_value(s->func, id)->op;
    IrOp extension = ir_value(s->func, left)->op;
    const IrValue *right = operand_of(s, id, 1);
    if (op >= IR_FEQ)
        return x86_compare_floats(s, op, x86_value(s, left), x86_operand_value(s, id, 1));
    if ((op == IR_EQ || op == IR_NE) && (extension == IR_ZEXT || extension == IR_SEXT) &&
        right->op == IR_CONSTANT && right->immediate <= INT8_MAX && operand_of(s, left, 0)->type != IR_BOOL &&
        s->uses[left.index].count == 1)
        left = ir_operand(s->func, left, 0);
    X86Value first = x86_value(s, left);
    X86Value second = x86_operand_value(s, id, 1);
    if (first.type != IR_I128 && second.low.kind == X86_IMMEDIATE)
        first.low = x86_source(s, left);
    else if (first.type != IR_I128)
        second.low = x86_source(s, ir_operand(s->func, id, 1));
    return x86_compare_integers(s, op, first, second);
}

/* The value that is nonzero just when this one is, or just when it is not; else no value. */
static IrValueId peel(const X86Selector *s, IrValueId id, bool *is_negated) {
    const IrValue *value = ir_value(s->func, id);
    bool tests_zero = (value->op == IR_EQ || value->op == IR_NE) && operand_of(s, id, 1)->op == IR_CONSTANT &&
                      operand_of(s, id, 1)->immediate == 0;
    bool negates = value->op == IR_NOT && value->type == IR_BOOL;
    if (!tests_zero && !negates && value->op != IR_ZEXT && value->op != IR_SEXT)
        return IR_NO_VALUE;
    *is_negated ^= negates || value->op == IR_EQ;
    return ir_operand(s->func, id, 0);
}

X86Test x86_select_test(X86Selector *s, IrValueId condition) {
    bool is_negated = false, inner_is_negated = false;
    IrValueId inner = condition;
    for (int depth = 0; depth < PEELING_LIMIT && (inner = peel(s, inner, &inner_is_negated)).index != 0;
         depth++) {
        if (ir_value(s->func, inner)->type == IR_BOOL) {
            condition = inner;
            is_negated = inner_is_negated;
        }
    }
    X86Test test = ir_op_has(ir_value(s->func, condition)->op, IR_COMPARES)
                       ? select_comparison(s, condition)
                       : x86_test_nonzero(s, x86_value(s, condition).low);
    if (is_negated)
        test.condition = x86_opposite(test.condition);
    return test;
}
