/* What is known of an integer or a pointer: a signed interval, an unsigned interval and known bits, all at
 * once. Every operation here returns a superset of its concrete results. Nothing is known of a value wider
 * than 64 bits. */
#pragma once

#include "ir/core/ops.h"

enum { IR_RANGE_MAX_BITS = 64 };

typedef struct {
    int64_t signed_min, signed_max;
    uint64_t unsigned_min, unsigned_max;
    uint64_t zeros, ones; /* The bits that are surely clear, and surely set. */
    uint8_t bits;         /* The width; 0 for a value that is not tracked, whose range is always full. */
    bool is_empty;        /* No run computes the value. */
} IrRange;

typedef enum { IR_NEVER, IR_ALWAYS, IR_SOMETIMES } IrTruth;

static inline IrTruth ir_truth(bool may_hold, bool may_fail) {
    if (!may_hold)
        return IR_NEVER;
    return may_fail ? IR_SOMETIMES : IR_ALWAYS;
}

IrRange ir_range_full(unsigned bits);
IrRange ir_range_empty(unsigned bits);
IrRange ir_range_constant(unsigned bits, uint64_t value);

/* The bounds are inclusive, and are cut to what the width can hold. */
IrRange ir_range_signed(unsigned bits, int64_t min, int64_t max);
IrRange ir_range_unsigned(unsigned bits, uint64_t min, uint64_t max);

/* Lets each of the three views sharpen the others. Call it after changing a field. */
void ir_range_tighten(IrRange *range);

bool ir_range_is_full(const IrRange *range);
bool ir_range_equals(const IrRange *left, const IrRange *right);
bool ir_range_holds(const IrRange *range, uint64_t value);

/* The one value is then `unsigned_min`, or `signed_min`. */
static inline bool ir_range_is_constant(const IrRange *range) {
    return range->bits != 0 && !range->is_empty && range->unsigned_min == range->unsigned_max;
}

static inline uint64_t ir_word_mask(unsigned bits) {
    return bits >= IR_RANGE_MAX_BITS ? UINT64_MAX : (UINT64_C(1) << bits) - 1;
}

static inline int64_t ir_signed_word(unsigned bits, uint64_t value) {
    uint64_t sign = (ir_word_mask(bits) >> 1) + 1;
    return (int64_t)(((value & ir_word_mask(bits)) ^ sign) - sign);
}

IrRange ir_range_join(const IrRange *left, const IrRange *right);
IrRange ir_range_meet(const IrRange *left, const IrRange *right);

/* A superset of both, chosen so that repeated widening soon stops changing. */
IrRange ir_range_widen(const IrRange *old, const IrRange *next);

/* The results of a pure integer operation, comparison or integer conversion; a unary one ignores `right`.
 * With `no_signed_wrap`, results that overflow are left out, unless all do. Any other operation gives a full
 * range. */
IrRange ir_range_apply(IrOp op, bool no_signed_wrap, unsigned result_bits, const IrRange *left,
                       const IrRange *right);

IrTruth ir_range_compare(IrOp comparison, const IrRange *left, const IrRange *right);

/* The part of `left` for which the comparison holds with some value of `right`. */
IrRange ir_range_assume(IrOp comparison, const IrRange *left, const IrRange *right);

/* The part of `left` for which `op` gives a value in `result` with some value of `right`. */
IrRange ir_range_invert(IrOp op, const IrRange *result, const IrRange *left, const IrRange *right);

/* Of integer comparisons: `a < b` negated is `a >= b`, and swapped is `b > a`. */
IrOp ir_comparison_negated(IrOp comparison);
IrOp ir_comparison_swapped(IrOp comparison);

static inline bool ir_compares_integers(IrOp op) {
    return op >= IR_EQ && op <= IR_UGE;
}

static inline bool ir_compares_signed(IrOp op) {
    return op >= IR_SLT && op <= IR_SGE;
}
