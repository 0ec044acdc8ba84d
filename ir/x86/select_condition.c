/* Conditions, each as the one comparison that decides it. */
#include "ir/x86/selector.h"

/* Bounds the look through the conversions and tests that wrap a condition. */
enum { PEELING_LIMIT = 8 };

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
