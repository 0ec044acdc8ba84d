/* 128-bit integers, in pairs of registers. */
#include "ir/x86/selector.h"

/* Runs `text` with the left operand in r11:rax and the right in rdx:rcx, and returns r11:rax. */
static X86Value on_pairs(X86Selector *s, const char *text, X86Value left, X86Value right) {
    X86Value result = x86_new_value(s, IR_I128);
    x86_add_pinned(s, text, 0, X86_LIST(x86_pinned(result.low, X86_RAX), x86_pinned(result.high, X86_R11)),
                   X86_LIST(x86_pinned(left.low, X86_RAX), x86_pinned(left.high, X86_R11),
                            x86_pinned(right.low, X86_RCX), x86_pinned(right.high, X86_RDX)));
    return result;
}

static X86Value on_halves(X86Selector *s, const char *text, X86Value left, X86Value right) {
    X86Operand low = x86_binary(s, text, 8, left.low, right.low);
    return (X86Value){IR_I128, low, x86_binary(s, text, 8, left.high, right.high)};
}

static X86Value count_ones(X86Selector *s, X86Value value) {
    X86Value count = x86_call_helper(s, "__popcountti2", IR_I32, value, (X86Value){0});
    return x86_resize_integer(s, count, IR_I128, false);
}

X86Value x86_wide_arithmetic(X86Selector *s, IrOp op, X86Value left, X86Value right) {
    static const char *const helpers[] = {
        [IR_MUL] = "__multi3",   [IR_SDIV] = "__divti3", [IR_UDIV] = "__udivti3", [IR_SREM] = "__modti3",
        [IR_UREM] = "__umodti3", [IR_SHL] = "__ashlti3", [IR_LSHR] = "__lshrti3", [IR_ASHR] = "__ashrti3"};
    X86Value zero = x86_constant(s, IR_I128, 0);
    switch (op) {
    case IR_ADD: return on_pairs(s, "add %rcx, %rax; adc %rdx, %r11", left, right);
    case IR_SUB: return on_pairs(s, "sub %rcx, %rax; sbb %rdx, %r11", left, right);
    case IR_NEG: return x86_wide_arithmetic(s, IR_SUB, zero, left);
    case IR_AND: return on_halves(s, "and", left, right);
    case IR_OR: return on_halves(s, "or", left, right);
    case IR_XOR: return on_halves(s, "xor", left, right);
    case IR_NOT: return on_halves(s, "not", left, (X86Value){0});
    case IR_BYTE_SWAP: return on_halves(s, "bswap", (X86Value){IR_I128, left.high, left.low}, (X86Value){0});
    case IR_POPCOUNT: return count_ones(s, left);
    case IR_LEADING_ZEROS:
        return on_pairs(
            s,
            "mov $-1, %rcx; bsr %rax, %rax; cmovz %rcx, %rax; bsr %r11, %r11; lea 64(%r11), %r11; "
            "cmovnz %r11, %rax; neg %rax; add $127, %rax; mov %rdx, %r11",
            left, zero);
    case IR_TRAILING_ZEROS:
        return on_pairs(s,
                        "mov $64, %ecx; bsf %r11, %r11; cmovz %rcx, %r11; add %rcx, %r11; bsf %rax, %rax; "
                        "cmovz %r11, %rax; mov %rdx, %r11",
                        left, zero);
    case IR_SHL:
    case IR_LSHR:
    case IR_ASHR:
        return x86_call_helper(s, helpers[op], IR_I128, left, x86_resize_integer(s, right, IR_I64, false));
    default: return x86_call_helper(s, helpers[op], IR_I128, left, right);
    }
}

/* A subtraction with borrow leaves the right flags for < and >=, and the other two swap their operands. */
X86Test x86_compare_wide(X86Selector *s, X86Value left, X86Condition condition, X86Value right) {
    if (condition == X86_EQUAL || condition == X86_UNEQUAL) {
        X86Value difference = on_halves(s, "xor", left, right);
        X86Operand any = x86_commuting(s, "or", 8, difference.low, difference.high);
        return x86_compare(s, 8, any, condition, x86_immediate(0));
    }
    X86Condition strict = condition == X86_GREATER_EQUAL || condition == X86_LESS_EQUAL ||
                                  condition == X86_ABOVE_EQUAL || condition == X86_BELOW_EQUAL
                              ? x86_opposite(condition)
                              : condition;
    bool swaps = strict == X86_GREATER || strict == X86_ABOVE;
    X86Value is_less = on_pairs(s,
                                condition < X86_BELOW ? "cmp %rcx, %rax; sbb %rdx, %r11; setl %al"
                                                      : "cmp %rcx, %rax; sbb %rdx, %r11; setb %al",
                                swaps ? right : left, swaps ? left : right);
    return x86_compare(s, 1, is_less.low, strict == condition ? X86_UNEQUAL : X86_EQUAL, x86_immediate(0));
}
