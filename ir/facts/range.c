/* Ranges as sets: making, tightening, joining and widening them. */
#include "ir/facts/range.h"

#include <glib.h>

static uint64_t sign_bit(unsigned bits) {
    return (ir_word_mask(bits) >> 1) + 1;
}

IrRange ir_range_full(unsigned bits) {
    if (bits == 0 || bits > IR_RANGE_MAX_BITS)
        return (IrRange){.signed_min = INT64_MIN, .signed_max = INT64_MAX, .unsigned_max = UINT64_MAX};
    int64_t signed_max = (int64_t)(ir_word_mask(bits) >> 1);
    return (IrRange){.signed_min = -signed_max - 1,
                     .signed_max = signed_max,
                     .unsigned_max = ir_word_mask(bits),
                     .bits = (uint8_t)bits};
}

IrRange ir_range_empty(unsigned bits) {
    return (IrRange){.bits = bits > IR_RANGE_MAX_BITS ? 0 : (uint8_t)bits, .is_empty = true};
}

IrRange ir_range_constant(unsigned bits, uint64_t value) {
    if (bits == 0 || bits > IR_RANGE_MAX_BITS)
        return ir_range_full(0);
    uint64_t mask = ir_word_mask(bits);
    int64_t extended = ir_signed_word(bits, value);
    return (IrRange){extended,      extended,     value & mask,  value & mask,
                     ~value & mask, value & mask, (uint8_t)bits, false};
}

static void bound_signed(IrRange *range, int64_t min, int64_t max) {
    range->signed_min = MAX(range->signed_min, min);
    range->signed_max = MIN(range->signed_max, max);
    range->is_empty |= range->signed_min > range->signed_max;
}

static void bound_unsigned(IrRange *range, uint64_t min, uint64_t max) {
    range->unsigned_min = MAX(range->unsigned_min, min);
    range->unsigned_max = MIN(range->unsigned_max, max);
    range->is_empty |= range->unsigned_min > range->unsigned_max;
}

IrRange ir_range_signed(unsigned bits, int64_t min, int64_t max) {
    IrRange range = ir_range_full(bits);
    bound_signed(&range, min, max);
    ir_range_tighten(&range);
    return range;
}

IrRange ir_range_unsigned(unsigned bits, uint64_t min, uint64_t max) {
    IrRange range = ir_range_full(bits);
    bound_unsigned(&range, min, max);
    ir_range_tighten(&range);
    return range;
}

/* Moves each end inward to the nearest value that has the known low bits. */
static void align_ends(IrRange *range) {
    uint64_t known = range->zeros | range->ones;
    uint64_t low = known & ~(known + 1);
    if (low == 0)
        return;
    uint64_t up = (range->ones - range->unsigned_min) & low;
    uint64_t down = (range->unsigned_max - range->ones) & low;
    uint64_t signed_up = (range->ones - (uint64_t)range->signed_min) & low;
    uint64_t signed_down = ((uint64_t)range->signed_max - range->ones) & low;
    range->is_empty |= up > range->unsigned_max - range->unsigned_min ||
                       signed_up > (uint64_t)range->signed_max - (uint64_t)range->signed_min;
    bound_unsigned(range, range->unsigned_min + up, range->unsigned_max - down);
    bound_signed(range, (int64_t)((uint64_t)range->signed_min + signed_up),
                 (int64_t)((uint64_t)range->signed_max - signed_down));
}

static void bound_by_bits(IrRange *range) {
    uint64_t possible = ~range->zeros & ir_word_mask(range->bits);
    uint64_t sign = sign_bit(range->bits);
    bound_unsigned(range, range->ones, possible);
    bound_signed(range, ir_signed_word(range->bits, range->ones | (possible & sign)),
                 ir_signed_word(range->bits, possible & ~(sign & ~range->ones)));
    align_ends(range);
}

/* An interval of one view is one or two intervals of the other. */
static void exchange_bounds(IrRange *range) {
    uint64_t mask = ir_word_mask(range->bits);
    uint64_t first = (uint64_t)range->signed_min & mask;
    uint64_t last = (uint64_t)range->signed_max & mask;
    bool wraps = first > last;
    bound_unsigned(range, !wraps || range->unsigned_min > last ? first : 0,
                   !wraps || range->unsigned_max < first ? last : mask);
    int64_t from = ir_signed_word(range->bits, range->unsigned_min);
    int64_t to = ir_signed_word(range->bits, range->unsigned_max);
    wraps = from > to;
    bound_signed(range, !wraps || range->signed_min > to ? from : INT64_MIN,
                 !wraps || range->signed_max < from ? to : INT64_MAX);
}

/* Returns whether the ends have leading bits in common that were not known. */
static bool learn_leading_bits(IrRange *range) {
    uint64_t differing = range->unsigned_min ^ range->unsigned_max;
    uint64_t common = ir_word_mask(range->bits) & ~(differing ? UINT64_MAX >> __builtin_clzll(differing) : 0);
    bool is_new = common & ~(range->zeros | range->ones);
    range->ones |= range->unsigned_min & common;
    range->zeros |= ~range->unsigned_min & common;
    range->is_empty |= (range->zeros & range->ones) != 0;
    return is_new;
}

void ir_range_tighten(IrRange *range) {
    if (range->bits == 0) {
        *range = range->is_empty ? ir_range_empty(0) : ir_range_full(0);
        return;
    }
    do {
        if (range->zeros | range->ones)
            bound_by_bits(range);
        exchange_bounds(range);
    } while (learn_leading_bits(range) && !range->is_empty);
    if (range->is_empty)
        *range = ir_range_empty(range->bits);
}

bool ir_range_is_full(const IrRange *range) {
    IrRange full = ir_range_full(range->bits);
    return ir_range_equals(range, &full);
}

bool ir_range_equals(const IrRange *left, const IrRange *right) {
    return left->is_empty == right->is_empty && left->signed_min == right->signed_min &&
           left->signed_max == right->signed_max && left->unsigned_min == right->unsigned_min &&
           left->unsigned_max == right->unsigned_max && left->zeros == right->zeros &&
           left->ones == right->ones;
}

bool ir_range_holds(const IrRange *range, uint64_t value) {
    if (range->is_empty || range->bits == 0)
        return !range->is_empty;
    value &= ir_word_mask(range->bits);
    int64_t extended = ir_signed_word(range->bits, value);
    return value >= range->unsigned_min && value <= range->unsigned_max && extended >= range->signed_min &&
           extended <= range->signed_max && !(value & range->zeros) && !(~value & range->ones);
}

IrRange ir_range_join(const IrRange *left, const IrRange *right) {
    if (left->is_empty || right->is_empty)
        return left->is_empty ? *right : *left;
    return (IrRange){MIN(left->signed_min, right->signed_min),
                     MAX(left->signed_max, right->signed_max),
                     MIN(left->unsigned_min, right->unsigned_min),
                     MAX(left->unsigned_max, right->unsigned_max),
                     left->zeros & right->zeros,
                     left->ones & right->ones,
                     left->bits,
                     false};
}

IrRange ir_range_meet(const IrRange *left, const IrRange *right) {
    if (left->is_empty || right->is_empty)
        return ir_range_empty(left->bits);
    IrRange range = *left;
    bound_signed(&range, right->signed_min, right->signed_max);
    bound_unsigned(&range, right->unsigned_min, right->unsigned_max);
    range.zeros |= right->zeros;
    range.ones |= right->ones;
    if (!ir_range_equals(&range, left))
        ir_range_tighten(&range);
    return range;
}

/* An end that moves goes to the next of a few stops: where the sign changes, and the type's end. */
IrRange ir_range_widen(const IrRange *old, const IrRange *next) {
    IrRange range = ir_range_join(old, next);
    IrRange full = ir_range_full(old->bits);
    if (old->is_empty || ir_range_equals(&range, old))
        return range;
    uint64_t sign = sign_bit(range.bits);
    if (range.signed_min < old->signed_min)
        range.signed_min = range.signed_min >= 0 ? 0 : full.signed_min;
    if (range.signed_max > old->signed_max)
        range.signed_max = range.signed_max < 0 ? -1 : full.signed_max;
    if (range.unsigned_min < old->unsigned_min)
        range.unsigned_min = range.unsigned_min >= sign ? sign : 0;
    if (range.unsigned_max > old->unsigned_max)
        range.unsigned_max = range.unsigned_max < sign ? sign - 1 : full.unsigned_max;
    uint64_t known = range.zeros | range.ones;
    if (known != (old->zeros | old->ones)) {
        range.zeros &= known & ~(known + 1);
        range.ones &= known & ~(known + 1);
    }
    ir_range_tighten(&range);
    return range;
}
