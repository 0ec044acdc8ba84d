/* Ranges in words. */
#include "ir/facts/describe.h"

#include <inttypes.h>

static bool is_signed(const IrFunc *func, IrValueId id, const IrRange *range) {
    const IrValue *value = ir_value(func, id);
    bool has_variable = ir_op_info[value->op].immediate == IR_HAS_VARIABLE || value->op == IR_PARAMETER;
    if (has_variable && value->immediate < func->variables.count &&
        func->variables.items[value->immediate].name)
        return func->variables.items[value->immediate].flags & IR_VARIABLE_SIGNED;
    /* Where the sign is not recorded, the view with the shorter interval is the likelier. */
    return value->flags & IR_SIGNED ||
           (value->op != IR_CONSTANT && (uint64_t)range->signed_max - (uint64_t)range->signed_min <
                                            range->unsigned_max - range->unsigned_min);
}

static const char *number(Arena *arena, uint64_t word, bool has_sign) {
    return has_sign ? arena_printf(arena, "%" PRId64, (int64_t)word) : arena_printf(arena, "%" PRIu64, word);
}

/* An end within one step of the type's own says nothing. */
static const char *describe_interval(Arena *arena, const IrRange *range, bool has_sign, uint64_t step) {
    IrRange full = ir_range_full(range->bits);
    uint64_t min = has_sign ? (uint64_t)range->signed_min : range->unsigned_min;
    uint64_t max = has_sign ? (uint64_t)range->signed_max : range->unsigned_max;
    bool has_min = min - (has_sign ? (uint64_t)full.signed_min : 0) >= step;
    bool has_max = (has_sign ? (uint64_t)full.signed_max : full.unsigned_max) - max >= step;
    if (min == max)
        return number(arena, min, has_sign);
    if (has_max && (has_min || !has_sign))
        return arena_printf(arena, "%s..%s", number(arena, min, has_sign), number(arena, max, has_sign));
    if (has_min || has_max)
        return arena_printf(arena, "%s %s",
                            has_min ? ">=" : "<=", number(arena, has_min ? min : max, has_sign));
    return NULL;
}

static void add_part(GString *text, const char *part) {
    if (part)
        g_string_append_printf(text, "%s%s", text->len ? ", " : "", part);
}

static const char *describe_integer(Arena *arena, const IrRange *range, bool has_sign) {
    if (ir_range_is_constant(range))
        return describe_interval(arena, range, has_sign, 1);
    uint64_t step = ~range->zeros & (range->zeros + 1);
    IrRange interval = has_sign ? ir_range_signed(range->bits, range->signed_min, range->signed_max)
                                : ir_range_unsigned(range->bits, range->unsigned_min, range->unsigned_max);
    g_autoptr(GString) text = g_string_new(NULL);
    add_part(text, describe_interval(arena, range, has_sign, step));
    if (ir_range_holds(&interval, 0) && !ir_range_holds(range, 0) && !range->ones)
        add_part(text, "not 0");
    if (step > 1)
        add_part(text, arena_printf(arena, "a multiple of %" PRIu64, step));
    uint64_t set = range->ones & ~interval.ones;
    uint64_t clear = range->zeros & ~interval.zeros & ~(step - 1);
    if (set)
        add_part(text, arena_printf(arena, "bits %#" PRIx64 " set", set));
    if (clear)
        add_part(text, arena_printf(arena, "bits %#" PRIx64 " clear", clear));
    return text->len ? arena_string(arena, text->str) : NULL;
}

const char *ir_describe_range(const IrFunc *func, IrValueId value, const IrRange *range) {
    if (range->is_empty || ir_range_is_full(range))
        return NULL;
    if (ir_value(func, value)->type == IR_BOOL)
        return range->unsigned_min ? "true" : "false";
    if (ir_value(func, value)->type == IR_POINTER && !ir_range_holds(range, 0))
        return "not null";
    if (ir_value(func, value)->type == IR_POINTER)
        return range->unsigned_max == 0 ? "null" : NULL;
    return describe_integer(func->arena, range, is_signed(func, value, range));
}

const char *ir_comparison_sign(IrOp comparison) {
    static const char *const signs[] = {
        [IR_EQ] = "==",  [IR_NE] = "!=", [IR_SLT] = "<",  [IR_SLE] = "<=", [IR_SGT] = ">",
        [IR_SGE] = ">=", [IR_ULT] = "<", [IR_ULE] = "<=", [IR_UGT] = ">",  [IR_UGE] = ">=",
    };
    return signs[comparison];
}
