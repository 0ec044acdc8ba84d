/* Decides comparisons of ranges, and works backward from what a branch has learnt to the operands. */
#include "ir/facts/range.h"

#include <glib.h>

static const struct {
    IrOp negated, swapped;
} comparisons[] = {
    [IR_EQ] = {IR_NE, IR_EQ},    [IR_NE] = {IR_EQ, IR_NE},    [IR_SLT] = {IR_SGE, IR_SGT},
    [IR_SLE] = {IR_SGT, IR_SGE}, [IR_SGT] = {IR_SLE, IR_SLT}, [IR_SGE] = {IR_SLT, IR_SLE},
    [IR_ULT] = {IR_UGE, IR_UGT}, [IR_ULE] = {IR_UGT, IR_UGE}, [IR_UGT] = {IR_ULE, IR_ULT},
    [IR_UGE] = {IR_ULT, IR_ULE},
};

IrOp ir_comparison_negated(IrOp comparison) {
    return comparisons[comparison].negated;
}

IrOp ir_comparison_swapped(IrOp comparison) {
    return comparisons[comparison].swapped;
}

static bool may_be_equal(const IrRange *left, const IrRange *right) {
    return left->signed_min <= right->signed_max && right->signed_min <= left->signed_max &&
           left->unsigned_min <= right->unsigned_max && right->unsigned_min <= left->unsigned_max &&
           !(left->zeros & right->ones) && !(left->ones & right->zeros);
}

static bool may_hold(IrOp comparison, const IrRange *left, const IrRange *right) {
    switch (comparison) {
    case IR_EQ: return may_be_equal(left, right);
    case IR_NE:
        return !ir_range_is_constant(left) || !ir_range_is_constant(right) || !may_be_equal(left, right);
    case IR_SLT: return left->signed_min < right->signed_max;
    case IR_SLE: return left->signed_min <= right->signed_max;
    case IR_SGT: return left->signed_max > right->signed_min;
    case IR_SGE: return left->signed_max >= right->signed_min;
    case IR_ULT: return left->unsigned_min < right->unsigned_max;
    case IR_ULE: return left->unsigned_min <= right->unsigned_max;
    case IR_UGT: return left->unsigned_max > right->unsigned_min;
    default: return left->unsigned_max >= right->unsigned_min;
    }
}

IrTruth ir_range_compare(IrOp comparison, const IrRange *left, const IrRange *right) {
    if (left->bits == 0 || left->is_empty || right->is_empty)
        return IR_SOMETIMES;
    if (!may_hold(comparison, left, right))
        return IR_NEVER;
    return may_hold(ir_comparison_negated(comparison), left, right) ? IR_SOMETIMES : IR_ALWAYS;
}

/* The range holds some other value than `excluded`. */
static void exclude(IrRange *range, const IrRange *excluded) {
    range->signed_min += range->signed_min == excluded->signed_min && range->signed_min < range->signed_max;
    range->signed_max -= range->signed_max == excluded->signed_min && range->signed_min < range->signed_max;
    range->unsigned_min += range->unsigned_min == excluded->unsigned_min;
    range->unsigned_max -= range->unsigned_max == excluded->unsigned_min;
    /* If one bit alone is open, it differs. */
    uint64_t open = ~(range->zeros | range->ones) & ir_word_mask(range->bits);
    if ((open & (open - 1)) == 0 && (excluded->ones & ~open) == range->ones) {
        range->zeros |= open & excluded->ones;
        range->ones |= open & excluded->zeros;
    }
    range->is_empty = range->unsigned_min > range->unsigned_max;
}

IrRange ir_range_assume(IrOp comparison, const IrRange *left, const IrRange *right) {
    if (left->is_empty || right->is_empty || !may_hold(comparison, left, right))
        return ir_range_empty(left->bits);
    if (comparison == IR_EQ)
        return ir_range_meet(left, right);
    IrRange range = *left;
    switch (comparison) {
    case IR_SLT: range.signed_max = MIN(range.signed_max, right->signed_max - 1); break;
    case IR_SLE: range.signed_max = MIN(range.signed_max, right->signed_max); break;
    case IR_SGT: range.signed_min = MAX(range.signed_min, right->signed_min + 1); break;
    case IR_SGE: range.signed_min = MAX(range.signed_min, right->signed_min); break;
    case IR_ULT: range.unsigned_max = MIN(range.unsigned_max, right->unsigned_max - 1); break;
    case IR_ULE: range.unsigned_max = MIN(range.unsigned_max, right->unsigned_max); break;
    case IR_UGT: range.unsigned_min = MAX(range.unsigned_min, right->unsigned_min + 1); break;
    case IR_UGE: range.unsigned_min = MAX(range.unsigned_min, right->unsigned_min); break;
    default:
        if (ir_range_is_constant(right) && may_be_equal(left, right))
            exclude(&range, right);
    }
    if (!ir_range_equals(&range, left))
        ir_range_tighten(&range);
    return range;
}

static IrRange unmask(const IrRange *result, const IrRange *mask) {
    IrRange range = ir_range_full(result->bits);
    range.unsigned_min = result->unsigned_min;
    range.ones = result->ones;
    range.zeros = result->zeros & mask->ones;
    ir_range_tighten(&range);
    return range;
}

static IrRange operands_that_give(IrOp op, const IrRange *result, const IrRange *left, const IrRange *right) {
    switch (op) {
    case IR_ADD: return ir_range_apply(IR_SUB, false, left->bits, result, right);
    case IR_SUB: return ir_range_apply(IR_ADD, false, left->bits, result, right);
    case IR_XOR:
    case IR_NEG:
    case IR_NOT: return ir_range_apply(op, false, left->bits, result, right);
    case IR_AND: return unmask(result, right);
    case IR_SEXT:
    case IR_ZEXT: {
        IrRange extended = ir_range_apply(op, false, result->bits, left, left);
        extended = ir_range_meet(&extended, result);
        IrRange narrow = ir_range_apply(IR_TRUNC, false, left->bits, &extended, &extended);
        IrRange zero = ir_range_constant(left->bits, 0);
        return ir_range_holds(result, 0) ? narrow : ir_range_assume(IR_NE, &narrow, &zero);
    }
    default: return *left;
    }
}

IrRange ir_range_invert(IrOp op, const IrRange *result, const IrRange *left, const IrRange *right) {
    if (result->is_empty || left->is_empty)
        return ir_range_empty(left->bits);
    if (result->bits == 0)
        return *left;
    IrRange operands = operands_that_give(op, result, left, right);
    return ir_range_meet(left, &operands);
}
