/* Trip counts. A count is claimed only where the counter cannot wrap first, even if wrapping would be
 * undefined. */
#include "ir/facts/graph.h"

typedef struct {
    IrSignedBits min, max;
} Interval;

static Interval view_of(const IrRange *range, bool is_signed) {
    return is_signed ? (Interval){range->signed_min, range->signed_max}
                     : (Interval){range->unsigned_min, range->unsigned_max};
}

/* Counting down is counting up with every number negated. */
static Interval oriented(Interval interval, int64_t step) {
    return step > 0 ? interval : (Interval){-interval.max, -interval.min};
}

/* The values of the compared expression through which it moves evenly. */
static Interval even_stretch(const IrLoopTest *test, unsigned counter_bits, bool is_signed) {
    IrRange counter = ir_range_full(counter_bits);
    if (test->extension == IR_SEXT && !is_signed)
        return (Interval){0, counter.signed_max};
    return view_of(&counter, is_signed && test->extension != IR_ZEXT);
}

/* Finds the highest value that passes the test, if the counter cannot get beyond it unseen. */
static bool find_last_passing(IrOp comparison, Interval first, Interval bound, IrSignedBits stride,
                              IrSignedBits *last) {
    *last = comparison == IR_SLE || comparison == IR_ULE ? bound.max : bound.max - 1;
    if (comparison != IR_NE)
        return comparison == IR_SLT || comparison == IR_SLE || comparison == IR_ULT || comparison == IR_ULE;
    return bound.min == bound.max && first.max <= bound.max &&
           (stride == 1 || (first.min == first.max && (bound.max - first.min) % stride == 0));
}

static uint64_t count_in_view(const IrLoopTest *test, unsigned counter_bits, const IrRange *compared,
                              const IrRange *bound, bool is_signed) {
    int64_t step = test->counter.step;
    IrSignedBits stride = step > 0 ? step : -(IrSignedBits)step;
    IrSignedBits last;
    Interval first = oriented(view_of(compared, is_signed), step);
    Interval stretch = oriented(even_stretch(test, counter_bits, is_signed), step);
    IrOp comparison = step > 0 ? test->comparison : ir_comparison_swapped(test->comparison);
    if (!find_last_passing(comparison, first, oriented(view_of(bound, is_signed), step), stride, &last) ||
        first.min < stretch.min || first.max > stretch.max)
        return IR_UNBOUNDED;
    if (last < first.min)
        return 0;
    IrSignedBits trips = (last - first.min) / stride + 1;
    IrSignedBits furthest = first.min == first.max ? first.min + trips * stride : last + stride;
    return furthest <= stretch.max ? (uint64_t)trips : IR_UNBOUNDED;
}

uint64_t ir_count_trips(const IrLoopTest *test, const IrRange *start, const IrRange *bound) {
    if (start->is_empty || bound->is_empty)
        return 0;
    if (bound->bits == 0)
        return IR_UNBOUNDED;
    IrRange offset = ir_range_constant(start->bits, (uint64_t)test->offset);
    IrRange compared = test->offset ? ir_range_apply(IR_ADD, false, start->bits, start, &offset) : *start;
    if (test->extension != IR_ASSIGN)
        compared = ir_range_apply(test->extension, false, bound->bits, &compared, &compared);
    if (ir_range_compare(test->comparison, &compared, bound) == IR_NEVER)
        return 0;
    uint64_t trips = count_in_view(test, start->bits, &compared, bound, ir_compares_signed(test->comparison));
    if (trips == IR_UNBOUNDED && test->comparison == IR_NE)
        return count_in_view(test, start->bits, &compared, bound, true);
    return trips;
}
