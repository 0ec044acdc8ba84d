/* The folder against C's own arithmetic at 8 bits, and at the edges of 128. */
#include "ir/core/ops.h"

#include <criterion/criterion.h>

enum { NO_RESULT = -1 };

static int folded(IrOp op, int left, int right) {
    IrBits result;
    return ir_fold_integer(op, 8, 8, (uint8_t)left, (uint8_t)right, &result) ? (int)result : NO_RESULT;
}

static bool folds_like_c(int a, int b) {
    uint8_t x = (uint8_t)a;
    uint8_t y = (uint8_t)b;
    bool divides = b != 0 && !(a == INT8_MIN && b == -1);
    return folded(IR_ADD, a, b) == (uint8_t)(a + b) && folded(IR_SUB, a, b) == (uint8_t)(a - b) &&
           folded(IR_MUL, a, b) == (uint8_t)(a * b) && folded(IR_SLT, a, b) == (a < b) &&
           folded(IR_UGE, a, b) == (x >= y) &&
           folded(IR_SDIV, a, b) == (divides ? (uint8_t)(a / b) : NO_RESULT) &&
           folded(IR_SREM, a, b) == (divides ? (uint8_t)(a % b) : NO_RESULT) &&
           folded(IR_UDIV, a, b) == (y ? x / y : NO_RESULT) &&
           folded(IR_SHL, a, b) == (y < 8 ? (uint8_t)(x << y) : NO_RESULT) &&
           folded(IR_ASHR, a, b) == (y < 8 ? (uint8_t)(a >> y) : NO_RESULT) &&
           folded(IR_LEADING_ZEROS, a, b) == (x ? __builtin_clz(x) - 24 : 8) &&
           folded(IR_TRAILING_ZEROS, a, b) == (x ? __builtin_ctz(x) : 8);
}

Test(ops, fold_as_c_does_at_8_bits) {
    int wrong = 0;
    for (int a = INT8_MIN; a <= INT8_MAX; a++)
        for (int b = INT8_MIN; b <= INT8_MAX; b++)
            wrong += !folds_like_c(a, b);
    cr_assert_eq(wrong, 0);
}

Test(ops, fold_wide_numbers_and_conversions) {
    IrBits top = (IrBits)1 << 127;
    IrBits result;
    cr_assert(!ir_fold_integer(IR_SDIV, 128, 128, top, ~(IrBits)0, &result));
    cr_assert(ir_fold_integer(IR_BYTE_SWAP, 128, 128, 0x80, 0, &result) && result == top);
    cr_assert(ir_fold_integer(IR_TRAILING_ZEROS, 128, 128, top, 0, &result) && result == 127);
    cr_assert(ir_fold_integer(IR_SEXT, 8, 32, 0x80, 0, &result) && result == 0xffffff80);
    cr_assert(ir_fold_integer(IR_TRUNC, 32, 8, 0x1234, 0, &result) && result == 0x34);
    cr_assert(!ir_fold_integer(IR_FADD, 32, 32, 1, 1, &result));
}
