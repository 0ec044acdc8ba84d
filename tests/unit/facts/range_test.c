/* Each range operation holds its concrete results: for every member of the operands at 8 bits, and for
 * samples at 64. */
#include "ir/facts/range.h"

#include <criterion/criterion.h>
#include <glib.h>

enum { BYTE_VALUES = 256, ROUNDS = 300, WIDE_ROUNDS = 4000, WIDE_MEMBERS = 4 };

typedef struct {
    IrRange range;
    uint64_t members[BYTE_VALUES];
    unsigned count;
} Sample;

static uint64_t random_value(GRand *random, unsigned bits) {
    uint64_t value = (uint64_t)g_rand_int(random) << 32 | g_rand_int(random);
    uint64_t near = (uint64_t)g_rand_int_range(random, -9, 10);
    switch (g_rand_int_range(random, 0, 4)) {
    case 0: value = near; break;
    case 1: value = (ir_word_mask(bits) >> 1) + near; break;
    case 2: value >>= g_rand_int_range(random, 0, 64); break;
    default: break;
    }
    return value & ir_word_mask(bits);
}

/* The join of a few values; at 8 bits, with all of its members. */
static Sample random_sample(GRand *random, unsigned bits) {
    Sample sample = {.range = ir_range_empty(bits),
                     .count = (unsigned)g_rand_int_range(random, 1, WIDE_MEMBERS + 1)};
    for (unsigned i = 0; i < sample.count; i++) {
        sample.members[i] = random_value(random, bits);
        IrRange one = ir_range_constant(bits, sample.members[i]);
        sample.range = ir_range_join(&sample.range, &one);
    }
    if (bits != 8)
        return sample;
    sample.count = 0;
    for (uint64_t value = 0; value < BYTE_VALUES; value++)
        if (ir_range_holds(&sample.range, value))
            sample.members[sample.count++] = value;
    return sample;
}

static bool overflows(IrOp op, unsigned bits, uint64_t left, uint64_t right, uint64_t result) {
    __int128 a = ir_signed_word(bits, left);
    __int128 b = ir_signed_word(bits, right);
    __int128 wrapped = ir_signed_word(bits, result);
    return (op == IR_ADD && a + b != wrapped) || (op == IR_SUB && a - b != wrapped) ||
           (op == IR_MUL && a * b != wrapped) || (op == IR_NEG && -a != wrapped);
}

static void require(bool holds, const char *what, IrOp op, uint64_t left, uint64_t right) {
    if (!holds)
        cr_assert_fail("%s %s loses %#llx, %#llx", what, ir_op_info[op].text, (unsigned long long)left,
                       (unsigned long long)right);
}

static void check_operation(IrOp op, unsigned result_bits, const Sample *left, const Sample *right,
                            const IrRange *wanted) {
    unsigned bits = left->range.bits;
    IrRange wrapping = ir_range_apply(op, false, result_bits, &left->range, &right->range);
    IrRange strict = ir_range_apply(op, true, result_bits, &left->range, &right->range);
    IrRange inverted = ir_range_invert(op, wanted, &left->range, &right->range);
    IrRange assumed =
        ir_compares_integers(op) ? ir_range_assume(op, &left->range, &right->range) : left->range;
    bool is_unary = op >= IR_NEG && !ir_compares_integers(op);
    for (unsigned i = 0; i < left->count; i++) {
        for (unsigned j = 0; j < (is_unary ? 1 : right->count); j++) {
            uint64_t a = left->members[i];
            uint64_t b = right->members[j];
            IrBits exact;
            if (!ir_fold_integer(op, bits, result_bits, a, b, &exact))
                continue;
            uint64_t result = (uint64_t)exact;
            require(ir_range_holds(&wrapping, result), "wrapping", op, a, b);
            require(overflows(op, bits, a, b, result) || ir_range_holds(&strict, result), "strict", op, a, b);
            require(!ir_range_holds(wanted, result) || ir_range_holds(&inverted, a), "inverted", op, a, b);
            require(result == 0 || ir_range_holds(&assumed, a), "assumed", op, a, b);
        }
    }
}

static void check_operations(unsigned bits, unsigned rounds) {
    g_autoptr(GRand) random = g_rand_new_with_seed(bits);
    for (unsigned round = 0; round < rounds; round++) {
        Sample left = random_sample(random, bits);
        Sample right = random_sample(random, bits);
        for (IrOp op = IR_ADD; op <= IR_UGE; op++) {
            unsigned result_bits = ir_compares_integers(op) ? 1 : bits;
            IrRange wanted = random_sample(random, result_bits).range;
            check_operation(op, result_bits, &left, &right, &wanted);
        }
    }
}

Test(range, operations_hold_every_8_bit_result) {
    check_operations(8, ROUNDS);
}

Test(range, operations_hold_sampled_wide_results) {
    check_operations(32, WIDE_ROUNDS);
    check_operations(64, WIDE_ROUNDS);
}

Test(range, conversions_hold_their_results) {
    static const unsigned widths[][2] = {{1, 8}, {8, 16}, {8, 64}, {32, 64}};
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    for (unsigned round = 0; round < WIDE_ROUNDS; round++) {
        const unsigned *pair = widths[round % G_N_ELEMENTS(widths)];
        Sample narrow = random_sample(random, pair[0]);
        Sample wide = random_sample(random, pair[1]);
        check_operation(IR_SEXT, pair[1], &narrow, &narrow, &wide.range);
        check_operation(IR_ZEXT, pair[1], &narrow, &narrow, &wide.range);
        check_operation(IR_TRUNC, pair[0], &wide, &wide, &narrow.range);
    }
}

Test(range, set_operations_keep_their_members) {
    g_autoptr(GRand) random = g_rand_new_with_seed(2);
    for (unsigned round = 0; round < WIDE_ROUNDS; round++) {
        IrRange left = random_sample(random, 8).range;
        IrRange right = random_sample(random, 8).range;
        IrRange join = ir_range_join(&left, &right);
        IrRange meet = ir_range_meet(&left, &right);
        IrRange wide = ir_range_widen(&left, &right);
        for (uint64_t value = 0; value < BYTE_VALUES; value++) {
            bool in_left = ir_range_holds(&left, value), in_right = ir_range_holds(&right, value);
            require(!(in_left || in_right) || ir_range_holds(&join, value), "join", IR_OR, value, round);
            require(!(in_left || in_right) || ir_range_holds(&wide, value), "widening", IR_OR, value, round);
            require((in_left && in_right) == ir_range_holds(&meet, value), "meet", IR_AND, value, round);
        }
    }
}

Test(range, widening_a_counter_settles_at_once) {
    IrRange zero = ir_range_constant(32, 0);
    IrRange four = ir_range_constant(32, 4);
    IrRange wide = ir_range_widen(&zero, &four);
    cr_assert_eq(wide.signed_min, 0);
    cr_assert_eq(wide.signed_max, INT32_MAX - 3);
    IrRange next = ir_range_apply(IR_ADD, true, 32, &wide, &four);
    next = ir_range_widen(&wide, &next);
    cr_assert(ir_range_equals(&wide, &next));
}

Test(range, views_sharpen_each_other) {
    IrRange any = ir_range_full(32);
    IrRange ten = ir_range_constant(32, 10);
    IrRange mask = ir_range_constant(32, 0xF0);
    IrRange below = ir_range_assume(IR_ULT, &any, &ten);
    IrRange masked = ir_range_apply(IR_AND, false, 32, &any, &mask);
    cr_assert(below.signed_min == 0 && below.signed_max == 9 && below.zeros == 0xFFFFFFF0);
    cr_assert_eq(ir_range_compare(IR_EQ, &masked, &ten), IR_NEVER);
    IrRange both = ir_range_meet(&below, &masked);
    cr_assert(ir_range_is_constant(&both) && both.unsigned_min == 0);
}
