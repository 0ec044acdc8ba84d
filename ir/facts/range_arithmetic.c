/* What each integer operation does to ranges. Each function starts from a full result and sets what it
 * can. */
#include "ir/facts/range.h"

#include <glib.h>

typedef __int128 Wide;

/* The exact results, before they wrap. */
typedef struct {
    Wide min, max;
} Interval;

static Interval signed_interval(const IrRange *range) {
    return (Interval){range->signed_min, range->signed_max};
}

static Interval unsigned_interval(const IrRange *range) {
    return (Interval){range->unsigned_min, range->unsigned_max};
}

static Interval hull_of_corners(Wide first, Wide second, Wide third, Wide fourth) {
    Wide low = MIN(first, second);
    Wide other_low = MIN(third, fourth);
    Wide high = MAX(first, second);
    Wide other_high = MAX(third, fourth);
    return (Interval){MIN(low, other_low), MAX(high, other_high)};
}

/* Bounds the result by an interval taken modulo its width, in each view in which that stays in one piece. */
static void bound_modulo(IrRange *result, Interval exact) {
    uint64_t mask = ir_word_mask(result->bits);
    if ((IrBits)exact.max - (IrBits)exact.min > mask)
        return;
    uint64_t first = (uint64_t)exact.min & mask;
    uint64_t last = (uint64_t)exact.max & mask;
    if (first <= last) {
        result->unsigned_min = MAX(result->unsigned_min, first);
        result->unsigned_max = MIN(result->unsigned_max, last);
    }
    int64_t from = ir_signed_word(result->bits, first);
    int64_t to = ir_signed_word(result->bits, last);
    if (from <= to) {
        result->signed_min = MAX(result->signed_min, from);
        result->signed_max = MIN(result->signed_max, to);
    }
}

static void bound_signed_result(IrRange *result, Interval exact, bool no_signed_wrap) {
    Wide highest = ir_word_mask(result->bits) >> 1;
    Wide lowest = -highest - 1;
    if (no_signed_wrap && exact.min <= highest && exact.max >= lowest)
        exact = (Interval){MAX(exact.min, lowest), MIN(exact.max, highest)};
    bound_modulo(result, exact);
}

static void set_bits(IrRange *result, uint64_t zeros, uint64_t ones) {
    result->zeros = zeros & ir_word_mask(result->bits);
    result->ones = ones & ir_word_mask(result->bits);
}

/* A bit of a sum is known where both operands' bits are, and the smallest and largest sums carry alike into
 * it. */
static void add_bits(IrRange *result, const IrRange *left, uint64_t zeros, uint64_t ones, unsigned carry) {
    uint64_t largest = ~left->zeros + ~zeros + carry;
    uint64_t smallest = left->ones + ones + carry;
    uint64_t known_carries = ~(largest ^ left->zeros ^ zeros) | (smallest ^ left->ones ^ ones);
    uint64_t known = (left->zeros | left->ones) & (zeros | ones) & known_carries;
    set_bits(result, ~smallest & known, smallest & known);
}

static void add(IrRange *result, const IrRange *left, const IrRange *right, bool no_signed_wrap) {
    bound_signed_result(
        result,
        (Interval){(Wide)left->signed_min + right->signed_min, (Wide)left->signed_max + right->signed_max},
        no_signed_wrap);
    bound_modulo(result, (Interval){(Wide)left->unsigned_min + right->unsigned_min,
                                    (Wide)left->unsigned_max + right->unsigned_max});
    add_bits(result, left, right->zeros, right->ones, 0);
}

static void subtract(IrRange *result, const IrRange *left, const IrRange *right, bool no_signed_wrap) {
    bound_signed_result(
        result,
        (Interval){(Wide)left->signed_min - right->signed_max, (Wide)left->signed_max - right->signed_min},
        no_signed_wrap);
    bound_modulo(result, (Interval){(Wide)left->unsigned_min - right->unsigned_max,
                                    (Wide)left->unsigned_max - right->unsigned_min});
    add_bits(result, left, right->ones, right->zeros, 1);
}

static unsigned trailing_ones(uint64_t bits) {
    return bits == UINT64_MAX ? IR_RANGE_MAX_BITS : (unsigned)__builtin_ctzll(~bits);
}

static unsigned significant_bits(uint64_t value) {
    return value == 0 ? 0 : IR_RANGE_MAX_BITS - (unsigned)__builtin_clzll(value);
}

static void multiply(IrRange *result, const IrRange *left, const IrRange *right, bool no_signed_wrap) {
    Interval a = signed_interval(left);
    Interval b = signed_interval(right);
    bound_signed_result(result, hull_of_corners(a.min * b.min, a.min * b.max, a.max * b.min, a.max * b.max),
                        no_signed_wrap);
    uint64_t largest;
    if (!__builtin_mul_overflow(left->unsigned_max, right->unsigned_max, &largest))
        bound_modulo(result, (Interval){(Wide)left->unsigned_min * right->unsigned_min, largest});
    uint64_t both_known = (left->zeros | left->ones) & (right->zeros | right->ones);
    uint64_t low = ir_word_mask(trailing_ones(both_known));
    uint64_t product = left->ones * right->ones;
    set_bits(result,
             ir_word_mask(trailing_ones(left->zeros) + trailing_ones(right->zeros)) | (~product & low),
             product & low);
}

static Interval quotients(Interval a, Interval b) {
    if (b.min < 0 && b.max > 0)
        return hull_of_corners(a.min, a.max, -a.min, -a.max);
    Wide low = b.min == 0 ? 1 : b.min;
    Wide high = b.max == 0 ? -1 : b.max;
    return hull_of_corners(a.min / low, a.min / high, a.max / low, a.max / high);
}

static Interval remainders(Interval a, Interval b) {
    if (b.min > 0 && a.max < b.min && -a.min < b.min)
        return a;
    Wide largest = MAX(b.max, -b.min) - 1;
    return (Interval){a.min >= 0 ? 0 : MAX(a.min, -largest), a.max <= 0 ? 0 : MIN(a.max, largest)};
}

static void divide(IrRange *result, IrOp op, const IrRange *left, const IrRange *right) {
    if (right->unsigned_max == 0)
        return;
    bool is_signed = op == IR_SDIV || op == IR_SREM;
    Interval a = is_signed ? signed_interval(left) : unsigned_interval(left);
    Interval b = is_signed ? signed_interval(right) : unsigned_interval(right);
    if (op == IR_SDIV || op == IR_UDIV) {
        bound_modulo(result, quotients(a, b));
        return;
    }
    bound_modulo(result, remainders(a, b));
    uint64_t kept = ir_word_mask(trailing_ones(right->zeros));
    set_bits(result, left->zeros & kept, left->ones & kept);
}

static void shift_bits(IrRange *result, IrOp op, const IrRange *left, unsigned count) {
    unsigned bits = result->bits;
    if (op == IR_SHL)
        set_bits(result, left->zeros << count | ir_word_mask(count), left->ones << count);
    else if (op == IR_LSHR)
        set_bits(result, left->zeros >> count, left->ones >> count);
    else
        set_bits(result, (uint64_t)(ir_signed_word(bits, left->zeros) >> count),
                 (uint64_t)(ir_signed_word(bits, left->ones) >> count));
}

static void shift(IrRange *result, IrOp op, const IrRange *left, const IrRange *count) {
    if (count->unsigned_min >= result->bits)
        return;
    unsigned least = (unsigned)count->unsigned_min;
    unsigned most = (unsigned)MIN(count->unsigned_max, result->bits - 1U);
    Interval a = op == IR_ASHR ? signed_interval(left) : unsigned_interval(left);
    if (op == IR_SHL)
        bound_modulo(result, (Interval){a.min << least, a.max << most});
    else
        bound_modulo(result, hull_of_corners(a.min >> least, a.min >> most, a.max >> least, a.max >> most));
    if (least == most)
        shift_bits(result, op, left, least);
    else if (op == IR_SHL)
        set_bits(result, ir_word_mask(trailing_ones(left->zeros) + least), 0);
}

static void combine_bits(IrRange *result, IrOp op, const IrRange *left, const IrRange *right) {
    if (op == IR_AND) {
        set_bits(result, left->zeros | right->zeros, left->ones & right->ones);
        result->unsigned_max = MIN(left->unsigned_max, right->unsigned_max);
    } else if (op == IR_OR) {
        set_bits(result, left->zeros & right->zeros, left->ones | right->ones);
        result->unsigned_min = MAX(left->unsigned_min, right->unsigned_min);
    } else {
        set_bits(result, (left->zeros & right->zeros) | (left->ones & right->ones),
                 (left->zeros & right->ones) | (left->ones & right->zeros));
    }
}

static Interval count_bits(IrOp op, const IrRange *range) {
    unsigned bits = range->bits;
    unsigned highest = significant_bits(range->unsigned_max);
    bool may_be_zero = range->unsigned_min == 0;
    if (op == IR_LEADING_ZEROS)
        return (Interval){bits - highest, bits - significant_bits(range->unsigned_min)};
    if (op == IR_TRAILING_ZEROS)
        return (Interval){trailing_ones(range->zeros), may_be_zero ? bits : highest - 1};
    return (Interval){may_be_zero ? 0 : 1, __builtin_popcountll(~range->zeros & ir_word_mask(bits))};
}

static void convert(IrRange *result, IrOp op, const IrRange *operand) {
    if (op != IR_ZEXT)
        bound_modulo(result, signed_interval(operand));
    if (op != IR_SEXT) {
        bound_modulo(result, unsigned_interval(operand));
        set_bits(result, operand->zeros, operand->ones);
        return;
    }
    set_bits(result, (uint64_t)ir_signed_word(operand->bits, operand->zeros),
             (uint64_t)ir_signed_word(operand->bits, operand->ones));
    /* Extension keeps the unsigned order too, and with it the gap around zero. */
    bound_modulo(result, (Interval){(uint64_t)ir_signed_word(operand->bits, operand->unsigned_min) &
                                        ir_word_mask(result->bits),
                                    (uint64_t)ir_signed_word(operand->bits, operand->unsigned_max) &
                                        ir_word_mask(result->bits)});
}

static void apply_unary(IrRange *result, IrOp op, bool no_signed_wrap, const IrRange *operand) {
    IrRange minuend = ir_range_constant(result->bits, op == IR_NOT ? UINT64_MAX : 0);
    switch (op) {
    case IR_NEG:
    case IR_NOT: subtract(result, &minuend, operand, no_signed_wrap); break;
    case IR_LEADING_ZEROS:
    case IR_TRAILING_ZEROS:
    case IR_POPCOUNT: bound_modulo(result, count_bits(op, operand)); break;
    case IR_SEXT:
    case IR_ZEXT:
    case IR_TRUNC: convert(result, op, operand); break;
    default: break;
    }
}

static void apply_binary(IrRange *result, IrOp op, bool no_signed_wrap, const IrRange *left,
                         const IrRange *right) {
    switch (op) {
    case IR_ADD: add(result, left, right, no_signed_wrap); break;
    case IR_SUB: subtract(result, left, right, no_signed_wrap); break;
    case IR_MUL: multiply(result, left, right, no_signed_wrap); break;
    case IR_SDIV:
    case IR_UDIV:
    case IR_SREM:
    case IR_UREM: divide(result, op, left, right); break;
    case IR_SHL:
    case IR_LSHR:
    case IR_ASHR: shift(result, op, left, right); break;
    default: combine_bits(result, op, left, right); break;
    }
}

IrRange ir_range_apply(IrOp op, bool no_signed_wrap, unsigned result_bits, const IrRange *left,
                       const IrRange *right) {
    if (ir_compares_integers(op) && !left->is_empty && !right->is_empty) {
        IrTruth truth = ir_range_compare(op, left, right);
        return truth == IR_SOMETIMES ? ir_range_full(1) : ir_range_constant(1, truth == IR_ALWAYS);
    }
    bool is_binary = (op >= IR_ADD && op <= IR_ASHR) || ir_compares_integers(op);
    if (!is_binary)
        right = left;
    if (left->is_empty || right->is_empty)
        return ir_range_empty(result_bits);
    IrRange result = ir_range_full(result_bits);
    if (result.bits == 0 || left->bits == 0 || right->bits == 0)
        return result;
    IrBits folded;
    if (ir_range_is_constant(left) && ir_range_is_constant(right) &&
        ir_fold_integer(op, left->bits, result_bits, left->unsigned_min, right->unsigned_min, &folded))
        return ir_range_constant(result_bits, (uint64_t)folded);
    if (is_binary)
        apply_binary(&result, op, no_signed_wrap, left, right);
    else
        apply_unary(&result, op, no_signed_wrap, left);
    result.is_empty = result.signed_min > result.signed_max || result.unsigned_min > result.unsigned_max;
    ir_range_tighten(&result);
    return result.is_empty ? ir_range_full(result_bits) : result;
}
