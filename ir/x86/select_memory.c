/* Loads, stores, block moves and the dynamic stack. */
#include "ir/x86/selector.h"

/* A longer block is moved by a string instruction. */
enum { UNROLLED_BYTES_LIMIT = 128 };

static const char *const vector_moves[] = {[4] = "movss", [8] = "movsd", [16] = "movups"};

/* The integer type that holds what follows the first eight bytes. */
static IrType high_type(IrType pair) {
    return pair == IR_F80 ? IR_I16 : IR_I64;
}

X86Value x86_load(X86Selector *s, IrType type, X86Operand address) {
    static const char *const texts[] = {[1] = "movzbl", [2] = "movzwl", [4] = "movl", [8] = "movq"};
    unsigned size = x86_type_size(type);
    if (x86_is_pair(type)) {
        X86Operand low = x86_load(s, IR_I64, address).low;
        return (X86Value){type, low, x86_load(s, high_type(type), x86_displaced(address, 8)).low};
    }
    if (type == IR_F16)
        return x86_reinterpret(s, x86_load(s, IR_I16, address), type);
    if (ir_type_is_floating(type))
        return x86_scalar(type, x86_unary(s, vector_moves[size], X86_VECTOR_SIZE, address));
    return x86_scalar(type, x86_unary(s, texts[size], x86_working_size(type), address));
}

void x86_store(X86Selector *s, X86Operand address, X86Value value) {
    static const char *const texts[] = {[1] = "movb", [2] = "movw", [4] = "movl", [8] = "movq"};
    unsigned size = x86_type_size(value.type);
    if (x86_is_pair(value.type)) {
        x86_store(s, address, x86_scalar(IR_I64, value.low));
        x86_store(s, x86_displaced(address, 8), x86_scalar(high_type(value.type), value.high));
    } else if (value.type == IR_F16) {
        x86_store(s, address, x86_reinterpret(s, value, IR_I16));
    } else if (ir_type_is_floating(value.type)) {
        x86_add_store(s, vector_moves[size], address, value.low);
    } else {
        x86_add_store(s, texts[size], address, x86_sized(value.low, size));
    }
}

/* Eight bytes at most: a wider load could not be served from the narrower stores that often precede it. */
static IrType widest_within(uint64_t size) {
    IrType type = IR_I64;
    while (x86_type_size(type) > size)
        type--;
    return type;
}

void x86_copy_bytes(X86Selector *s, X86Operand to, X86Operand from, uint64_t size) {
    bool fills = from.kind == X86_ABSENT;
    if (size > UNROLLED_BYTES_LIMIT) {
        X86Operand source =
            fills ? x86_pinned(x86_immediate(0), X86_RAX) : x86_pinned(x86_pointer_to(s, from), X86_RSI);
        X86Operand destination = x86_pinned(x86_pointer_to(s, to), X86_RDI);
        x86_add_pinned(s, fills ? "rep stosb" : "rep movsb", 0, X86_NONE,
                       X86_LIST(destination, source, x86_pinned(x86_immediate((int64_t)size), X86_RCX)));
        return;
    }
    for (uint64_t done = 0; done < size; done += x86_type_size(widest_within(size - done))) {
        IrType type = widest_within(size - done);
        x86_store(s, x86_displaced(to, (int64_t)done),
                  fills ? x86_constant(s, type, 0) : x86_load(s, type, x86_displaced(from, (int64_t)done)));
    }
}

static X86Value select_load(X86Selector *s, IrValueId id) {
    const IrValue *value = ir_value(s->func, id);
    X86Operand address = x86_address(s, ir_operand(s->func, id, 0));
    uint32_t first = s->block->instructions.count;
    X86Value result = x86_load(s, value->type, address);
    s->selected[id.index].is_zero_extended = value->type < IR_I64;
    if (!(value->flags & (IR_VOLATILE | IR_ATOMIC)))
        s->selected[id.index].epoch = s->epoch;
    else
        for (uint32_t n = first; n < s->block->instructions.count; n++)
            s->block->instructions.items[n].is_pure = false;
    return result;
}

static X86Value select_alloca(X86Selector *s, IrValueId id) {
    int64_t alignment = (int64_t)ir_value(s->func, id)->immediate;
    int64_t slack = alignment > 16 ? alignment : 0;
    X86Operand size = x86_commuting(s, "add", 8, x86_operand_value(s, id, 0).low, x86_immediate(slack));
    s->function->moves_stack = true;
    x86_add_pinned(s, "sub %rax, %rsp; and $-16, %rsp", 0, X86_NONE, X86_LIST(x86_pinned(size, X86_RAX)));
    X86Operand start = x86_pointer_to(s, x86_memory(X86_AT_DYNAMIC, slack));
    return x86_scalar(IR_POINTER, slack ? x86_binary(s, "and", 8, start, x86_immediate(-alignment)) : start);
}

X86Operand x86_save_stack(X86Selector *s) {
    s->function->moves_stack = true;
    return x86_pointer_to(s, x86_memory(X86_AT_OUTGOING, 0));
}

void x86_restore_stack(X86Selector *s, X86Operand saved) {
    x86_add_pinned(s, "mov %rax, %rsp", 0, X86_NONE, X86_LIST(x86_pinned(saved, X86_RAX)));
}

static void select_write(X86Selector *s, IrValueId id) {
    const IrValue *value = ir_value(s->func, id);
    X86Operand to = x86_address(s, ir_operand(s->func, id, 0));
    if (value->op == IR_STORE)
        x86_store(s, to, x86_operand_value(s, id, 1));
    else
        x86_copy_bytes(
            s, to, value->op == IR_COPY_BYTES ? x86_address(s, ir_operand(s->func, id, 1)) : (X86Operand){0},
            (uint64_t)value->immediate);
}

X86Value x86_select_memory(X86Selector *s, IrValueId id) {
    switch (ir_value(s->func, id)->op) {
    case IR_LOAD: return select_load(s, id);
    case IR_ALLOCA: return select_alloca(s, id);
    case IR_SAVE_STACK: return x86_scalar(IR_POINTER, x86_save_stack(s));
    case IR_RESTORE_STACK: x86_restore_stack(s, x86_operand_value(s, id, 0).low); break;
    default: select_write(s, id); break;
    }
    return (X86Value){0};
}
