/* Floating point: SSE for float and double, the x87 for long double, and libgcc for _Float16 and
 * _Float128. */
#include "ir/x86/selector.h"

/* libgcc's names for the types. */
static const char *const modes[] = {
    [IR_F16] = "hf", [IR_F32] = "sf", [IR_F64] = "df", [IR_F80] = "xf", [IR_F128] = "tf"};

static bool has_sse(IrType type) {
    return type == IR_F32 || type == IR_F64;
}

static const char *sse_text(X86Selector *s, const char *stem, IrType type) {
    return arena_printf(s->arena, "%s%s", stem, type == IR_F32 ? "ss" : "sd");
}

/* The x87 is reached through the red zone, which frames do not otherwise use. */
void x86_push_x87(X86Selector *s, X86Value value) {
    if (value.type == IR_F80)
        x86_add_pinned(s, "mov %rax, -16(%rsp); mov %r11, -8(%rsp); fldt -16(%rsp)", 0, X86_NONE,
                       X86_LIST(x86_pinned(value.low, X86_RAX), x86_pinned(value.high, X86_R11)));
    else
        x86_add_pinned(s,
                       value.type == IR_F32 ? "mov %rax, -8(%rsp); flds -8(%rsp)"
                                            : "mov %rax, -8(%rsp); fldl -8(%rsp)",
                       0, X86_NONE, X86_LIST(x86_pinned(x86_reinterpret(s, value, IR_I64).low, X86_RAX)));
}

X86Value x86_pop_x87(X86Selector *s) {
    X86Value result = x86_new_value(s, IR_F80);
    x86_add_pinned(s, "fstpt -16(%rsp); mov -16(%rsp), %rax; movzwl -8(%rsp), %r11d", 0,
                   X86_LIST(x86_pinned(result.low, X86_RAX), x86_pinned(result.high, X86_R11)), X86_NONE);
    return result;
}

static X86Operand to_vector(X86Selector *s, X86Operand bits) {
    return x86_unary(s, "movq", X86_VECTOR_SIZE, x86_sized(bits, 8));
}

X86Value x86_reinterpret(X86Selector *s, X86Value value, IrType type) {
    bool from_vector = value.low.size == X86_VECTOR_SIZE,
         into_vector = ir_type_is_floating(type) && type != IR_F80;
    if (from_vector == into_vector)
        return (X86Value){type, value.low, value.high};
    X86Value result =
        x86_scalar(type, into_vector ? to_vector(s, value.low) : x86_unary(s, "movq", 8, value.low));
    if (type == IR_F128)
        result.low = x86_binary(s, "punpcklqdq", X86_VECTOR_SIZE, result.low, to_vector(s, value.high));
    else if (value.type == IR_F128)
        result.high =
            x86_unary(s, "movq", 8, x86_binary(s, "punpckhqdq", X86_VECTOR_SIZE, value.low, value.low));
    return result;
}

static X86Value narrow_on_x87(X86Selector *s, X86Value value, IrType type) {
    X86Value bits = x86_new_value(s, IR_I64);
    x86_push_x87(s, value);
    x86_add_pinned(
        s, type == IR_F32 ? "fstps -8(%rsp); mov -8(%rsp), %eax" : "fstpl -8(%rsp); mov -8(%rsp), %rax", 0,
        X86_LIST(x86_pinned(bits.low, X86_RAX)), X86_NONE);
    return x86_reinterpret(s, bits, type);
}

static X86Value resize(X86Selector *s, X86Value value, IrType type) {
    if (value.type == type)
        return value;
    if (has_sse(value.type) && has_sse(type))
        return x86_scalar(type,
                          x86_unary(s, type == IR_F64 ? "cvtss2sd" : "cvtsd2ss", X86_VECTOR_SIZE, value.low));
    if (has_sse(type) && value.type == IR_F80)
        return narrow_on_x87(s, value, type);
    if (has_sse(value.type) && type == IR_F80) {
        x86_push_x87(s, value);
        return x86_pop_x87(s);
    }
    const char *helper = arena_printf(s->arena, "__%s%s%s2", type > value.type ? "extend" : "trunc",
                                      modes[value.type], modes[type]);
    return x86_call_helper(s, helper, type, value, (X86Value){0});
}

/* The instructions convert signed 64-bit integers. */
static bool converts_directly(IrType floating, IrType integer, bool is_signed) {
    return has_sse(floating) && integer != IR_I128 && (is_signed || integer != IR_I64);
}

static X86Value from_integer(X86Selector *s, X86Value value, bool is_signed, IrType type) {
    if (converts_directly(type, value.type, is_signed)) {
        X86Operand wide = x86_sized(x86_resize_integer(s, value, IR_I64, is_signed).low, 8);
        return x86_scalar(type,
                          x86_unary(s, type == IR_F32 ? "cvtsi2ssq" : "cvtsi2sdq", X86_VECTOR_SIZE, wide));
    }
    const char *helper = arena_printf(s->arena, "__float%sti%s", is_signed ? "" : "un", modes[type]);
    return x86_call_helper(s, helper, type, x86_resize_integer(s, value, IR_I128, is_signed), (X86Value){0});
}

static X86Value to_integer(X86Selector *s, X86Value value, bool is_signed, IrType type) {
    if (converts_directly(value.type, type, is_signed)) {
        unsigned size = is_signed ? x86_working_size(type) : 8;
        X86Operand result = x86_unary(s, value.type == IR_F32 ? "cvttss2si" : "cvttsd2si", size, value.low);
        return x86_resize_integer(s, x86_scalar(IR_I64, result), type, false);
    }
    const char *helper =
        arena_printf(s->arena, "__fix%s%sti", type == IR_I128 && !is_signed ? "uns" : "", modes[value.type]);
    return x86_resize_integer(s, x86_call_helper(s, helper, IR_I128, value, (X86Value){0}), type, false);
}

static X86Value negate(X86Selector *s, X86Value value) {
    if (value.type == IR_F80)
        return (X86Value){IR_F80, value.low, x86_binary(s, "xor", 4, value.high, x86_immediate(0x8000))};
    X86Value sign = x86_constant(s, value.type, (IrBits)1 << (8 * x86_type_size(value.type) - 1));
    return x86_scalar(value.type, x86_commuting(s, "xorps", X86_VECTOR_SIZE, value.low, sign.low));
}

static X86Value arithmetic(X86Selector *s, IrOp op, X86Value left, X86Value right) {
    static const char *const stems[] = {
        [IR_FADD] = "add", [IR_FSUB] = "sub", [IR_FMUL] = "mul", [IR_FDIV] = "div"};
    if (left.type == IR_F16) {
        X86Value wide_left = resize(s, left, IR_F32);
        return resize(s, arithmetic(s, op, wide_left, resize(s, right, IR_F32)), IR_F16);
    }
    if (left.type == IR_F128)
        return x86_call_helper(s, arena_printf(s->arena, "__%stf3", stems[op]), IR_F128, left, right);
    if (left.type == IR_F80) {
        x86_push_x87(s, right);
        x86_push_x87(s, left);
        x86_add_pinned(s, arena_printf(s->arena, "f%s %%st(1), %%st; fstp %%st(1)", stems[op]), 0, X86_NONE,
                       X86_NONE);
        return x86_pop_x87(s);
    }
    /* Even a sum keeps its order, which decides between two NaNs. */
    return x86_scalar(left.type,
                      x86_binary(s, sse_text(s, stems[op], left.type), X86_VECTOR_SIZE, left.low, right.low));
}

X86Value x86_select_float(X86Selector *s, IrValueId id) {
    const IrValue *value = ir_value(s->func, id);
    X86Value first = x86_operand_value(s, id, 0);
    switch (value->op) {
    case IR_FNEG: return negate(s, first);
    case IR_RESIZE_FLOAT: return resize(s, first, value->type);
    case IR_TO_FLOAT: return from_integer(s, first, value->flags & IR_FROM_SIGNED, value->type);
    case IR_FROM_FLOAT: return to_integer(s, first, value->flags & IR_SIGNED, value->type);
    case IR_REINTERPRET: return x86_reinterpret(s, first, value->type);
    default: return arithmetic(s, value->op, first, x86_operand_value(s, id, 1));
    }
}

static X86Test compare_on_x87(X86Selector *s, IrOp comparison, X86Value left, X86Value right) {
    static const char *const settings[] = {
        [IR_FEQ] = "sete %al; setnp %r11b; and %r11b, %al", [IR_FGT] = "seta %al", [IR_FGE] = "setae %al"};
    X86Value holds = x86_new_value(s, IR_I8);
    x86_push_x87(s, right);
    x86_push_x87(s, left);
    x86_add_pinned(s, arena_printf(s->arena, "fucomip %%st(1), %%st; fstp %%st(0); %s", settings[comparison]),
                   0, X86_LIST(x86_pinned(holds.low, X86_RAX)), X86_NONE);
    return x86_compare(s, 1, holds.low, X86_UNEQUAL, x86_immediate(0));
}

static X86Test compare_by_helper(X86Selector *s, IrOp comparison, X86Value left, X86Value right) {
    static const char *const helpers[] = {[IR_FEQ] = "__eqtf2", [IR_FGT] = "__gttf2", [IR_FGE] = "__getf2"};
    static const X86Condition conditions[] = {
        [IR_FEQ] = X86_EQUAL, [IR_FGT] = X86_GREATER, [IR_FGE] = X86_GREATER_EQUAL};
    X86Value order = x86_call_helper(s, helpers[comparison], IR_I32, left, right);
    return x86_compare(s, 4, order.low, conditions[comparison], x86_immediate(0));
}

/* Everything becomes ==, > or >=: an unordered comparison sets the carry, so it is never "above". */
X86Test x86_compare_floats(X86Selector *s, IrOp comparison, X86Value left, X86Value right) {
    if (comparison == IR_FNE) {
        X86Test test = x86_compare_floats(s, IR_FEQ, left, right);
        test.condition = x86_opposite(test.condition);
        return test;
    }
    if (comparison == IR_FLT || comparison == IR_FLE)
        return x86_compare_floats(s, comparison == IR_FLT ? IR_FGT : IR_FGE, right, left);
    if (left.type == IR_F80)
        return compare_on_x87(s, comparison, left, right);
    if (left.type == IR_F128)
        return compare_by_helper(s, comparison, left, right);
    if (left.type == IR_F16) {
        left = resize(s, left, IR_F32);
        right = resize(s, right, IR_F32);
    }
    if (comparison != IR_FEQ)
        return (X86Test){sse_text(s, "ucomi", left.type), left.low, right.low,
                         comparison == IR_FGT ? X86_ABOVE : X86_ABOVE_EQUAL};
    X86Operand mask = x86_commuting(s, sse_text(s, "cmpeq", left.type), X86_VECTOR_SIZE, left.low, right.low);
    return x86_test_nonzero(s, x86_unary(s, "movq", 8, mask));
}
