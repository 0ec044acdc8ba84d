/* Sequentially consistent atomics. A plain load already is one, unless it has 16 bytes. */
#include "ir/x86/selector.h"

static const char *const accumulator[] = {[1] = "%al", [2] = "%ax", [4] = "%eax", [8] = "%rax"};
static const char *const scratch[] = {[1] = "%r11b", [2] = "%r11w", [4] = "%r11d", [8] = "%r11"};

/* Runs `text` with the address in rdi and the operands in rdx:rax and r8:rsi. The result is rdx:rax. */
static X86Value on_wide(X86Selector *s, const char *text, X86Operand pointer, X86Value first,
                        X86Value second) {
    X86Value old = x86_new_value(s, IR_I128);
    x86_add_pinned(s, text, X86_SET(X86_RCX),
                   X86_LIST(x86_pinned(old.low, X86_RAX), x86_pinned(old.high, X86_RDX)),
                   X86_LIST(x86_pinned(pointer, X86_RDI), x86_pinned(first.low, X86_RAX),
                            x86_pinned(first.high, X86_RDX), x86_pinned(second.low, X86_RSI),
                            x86_pinned(second.high, X86_R8)));
    return old;
}

/* The same with rax and rsi. */
static X86Value on_narrow(X86Selector *s, const char *text, X86Operand pointer, X86Value first,
                          X86Value second) {
    X86Value old = x86_new_value(s, first.type);
    x86_add_pinned(s, text, 0, X86_LIST(x86_pinned(old.low, X86_RAX)),
                   X86_LIST(x86_pinned(pointer, X86_RDI), x86_pinned(first.low, X86_RAX),
                            x86_pinned(second.low, X86_RSI)));
    return old;
}

/* cmpxchg16b needs rbx, which is callee-saved, so it waits in r11. */
static X86Value compare_swap(X86Selector *s, X86Operand pointer, X86Value expected, X86Value desired) {
    if (expected.type == IR_I128)
        return on_wide(
            s, "mov %rbx, %r11; mov %rsi, %rbx; mov %r8, %rcx; lock cmpxchg16b (%rdi); mov %r11, %rbx",
            pointer, expected, desired);
    const char *text = arena_printf(s->arena, "mov %%rsi, %%r11; lock cmpxchg %s, (%%rdi)",
                                    scratch[x86_type_size(expected.type)]);
    return on_narrow(s, text, pointer, expected, desired);
}

/* Without a single instruction for it, an update guesses the old value and tries until the guess is right. */
static const char *narrow_update_text(X86Selector *s, IrOp op, unsigned size) {
    if (op == IR_ASSIGN)
        return arena_printf(s->arena, "xchg %s, (%%rdi)", accumulator[size]);
    if (op == IR_ADD || op == IR_SUB)
        return arena_printf(s->arena, "%slock xadd %s, (%%rdi)", op == IR_SUB ? "neg %rax; " : "",
                            accumulator[size]);
    return arena_printf(s->arena, "1: mov %%rax, %%r11; %s %%rsi, %%r11; lock cmpxchg %s, (%%rdi); jne 1b",
                        ir_op_info[op].text, scratch[size]);
}

static const char *wide_update_text(X86Selector *s, IrOp op) {
    static const char *const on_high_half[] = {[IR_ASSIGN] = "mov", [IR_ADD] = "adc", [IR_SUB] = "sbb",
                                               [IR_AND] = "and",    [IR_OR] = "or",   [IR_XOR] = "xor"};
    return arena_printf(s->arena,
                        "mov %%rbx, %%r11; 1: mov %%rax, %%rbx; mov %%rdx, %%rcx; %s %%rsi, %%rbx; "
                        "%s %%r8, %%rcx; lock cmpxchg16b (%%rdi); jne 1b; mov %%r11, %%rbx",
                        op == IR_ASSIGN ? "mov" : ir_op_info[op].text, on_high_half[op]);
}

static X86Value update(X86Selector *s, IrOp op, X86Operand pointer, X86Value operand) {
    if (operand.type == IR_I128)
        return on_wide(s, wide_update_text(s, op), pointer, operand, operand);
    return on_narrow(s, narrow_update_text(s, op, x86_type_size(operand.type)), pointer, operand, operand);
}

static X86Value as_integer(X86Selector *s, X86Value value) {
    static const IrType types[] = {[1] = IR_I8, [2] = IR_I16, [4] = IR_I32, [8] = IR_I64, [16] = IR_I128};
    return x86_reinterpret(s, value, types[x86_type_size(value.type)]);
}

X86Value x86_select_atomic(X86Selector *s, IrValueId id) {
    const IrValue *value = ir_value(s->func, id);
    if (value->op == IR_FENCE) {
        x86_add_pinned(s, "mfence", 0, X86_NONE, X86_NONE);
        return (X86Value){0};
    }
    X86Operand pointer = x86_operand_value(s, id, 0).low;
    if (value->op == IR_LOAD) {
        X86Value zero = x86_constant(s, IR_I128, 0);
        return x86_reinterpret(s, compare_swap(s, pointer, zero, zero), value->type);
    }
    X86Value operand = x86_operand_value(s, id, 1);
    if (value->op == IR_COMPARE_SWAP)
        return compare_swap(s, pointer, operand, x86_operand_value(s, id, 2));
    if (value->op == IR_STORE)
        return update(s, IR_ASSIGN, pointer, as_integer(s, operand));
    return update(s, (IrOp)value->immediate, pointer, operand);
}
