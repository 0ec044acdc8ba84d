/* The frame's layout, and the text of operands. */
#include "ir/x86/writer.h"

#include <inttypes.h>

static const char *const register_names[][4] = {
    [X86_RAX] = {"al", "ax", "eax", "rax"},      [X86_RCX] = {"cl", "cx", "ecx", "rcx"},
    [X86_RDX] = {"dl", "dx", "edx", "rdx"},      [X86_RBX] = {"bl", "bx", "ebx", "rbx"},
    [X86_RSP] = {"spl", "sp", "esp", "rsp"},     [X86_RBP] = {"bpl", "bp", "ebp", "rbp"},
    [X86_RSI] = {"sil", "si", "esi", "rsi"},     [X86_RDI] = {"dil", "di", "edi", "rdi"},
    [X86_R8] = {"r8b", "r8w", "r8d", "r8"},      [X86_R9] = {"r9b", "r9w", "r9d", "r9"},
    [X86_R10] = {"r10b", "r10w", "r10d", "r10"}, [X86_R11] = {"r11b", "r11w", "r11d", "r11"},
    [X86_R12] = {"r12b", "r12w", "r12d", "r12"}, [X86_R13] = {"r13b", "r13w", "r13d", "r13"},
    [X86_R14] = {"r14b", "r14w", "r14d", "r14"}, [X86_R15] = {"r15b", "r15w", "r15d", "r15"},
};

/* rbp comes first, so that a frame pointer points at the caller's. */
static const X86Register push_order[] = {X86_RBP, X86_RBX, X86_R12, X86_R13, X86_R14, X86_R15};

static int64_t outgoing_size(const X86Function *function) {
    return (int64_t)x86_round_up(function->outgoing_size, 16);
}

X86Writer x86_writer_new(GString *out, const X86Function *function) {
    X86Writer writer = {.out = out, .function = function};
    writer.pushed = (function->used & X86_CALLEE_SAVED) | (function->moves_stack ? X86_SET(X86_RBP) : 0);
    writer.pushed_size = 8 + 8 * (int64_t)__builtin_popcountll(writer.pushed);
    writer.frame_size = outgoing_size(function) + (int64_t)x86_round_up(function->locals_size, 16);
    if (writer.frame_size > 0 || function->calls || function->moves_stack)
        writer.frame_size += writer.pushed_size % 16;
    return writer;
}

static void describe_frame(const X86Writer *writer, int64_t size) {
    if (!writer->function->moves_stack)
        g_string_append_printf(writer->out, "\t.cfi_def_cfa_offset %" PRId64 "\n", size);
}

void x86_write_prologue(const X86Writer *writer) {
    int64_t size = 8;
    for (size_t n = 0; n < G_N_ELEMENTS(push_order); n++) {
        const char *name = register_names[push_order[n]][3];
        if (!(writer->pushed & X86_SET(push_order[n])))
            continue;
        size += 8;
        g_string_append_printf(writer->out, "\tpush %%%s\n\t.cfi_offset %%%s, -%" PRId64 "\n", name, name,
                               size);
        describe_frame(writer, size);
        if (push_order[n] == X86_RBP && writer->function->moves_stack)
            g_string_append(writer->out,
                            "\t.cfi_def_cfa_offset 16\n\tmov %rsp, %rbp\n\t.cfi_def_cfa_register %rbp\n");
    }
    if (writer->frame_size > 0)
        x86_write(writer, "sub", x86_immediate(writer->frame_size), x86_register(X86_RSP, 8));
    describe_frame(writer, size + writer->frame_size);
}

/* The address that lies `offset` above where rsp stands after the prologue. */
static X86Operand in_frame(const X86Writer *writer, int64_t offset) {
    X86Operand address = x86_memory(X86_AT_BASE, offset);
    address.base = writer->function->moves_stack ? X86_RBP : X86_RSP;
    if (writer->function->moves_stack)
        address.number -= writer->frame_size + writer->pushed_size - 16;
    return address;
}

void x86_write_epilogue(const X86Writer *writer) {
    g_string_append(writer->out, "\t.cfi_remember_state\n");
    if (writer->frame_size > 0 || writer->function->moves_stack)
        x86_write(writer, "lea", in_frame(writer, writer->frame_size), x86_register(X86_RSP, 8));
    int64_t size = writer->pushed_size;
    for (size_t n = G_N_ELEMENTS(push_order); n-- > 0;) {
        if (writer->pushed & X86_SET(push_order[n])) {
            describe_frame(writer, size);
            x86_write(writer, "pop", x86_register(push_order[n], 8), (X86Operand){0});
            size -= 8;
        }
    }
    g_string_append(writer->out, "\t.cfi_def_cfa %rsp, 8\n\tret\n\t.cfi_restore_state\n");
}

X86Operand x86_slot_of(const X86Writer *writer, X86Register number) {
    const X86Virtual *home = &writer->function->registers.items[number];
    X86Operand slot = in_frame(writer, outgoing_size(writer->function) + home->slot);
    return x86_sized(slot, home->is_vector ? X86_VECTOR_SIZE : 8);
}

static X86Operand locate_register(const X86Writer *writer, X86Register number, unsigned size) {
    X86Register physical = writer->function->registers.items[number].physical;
    if (number != X86_NO_REGISTER && physical == X86_NO_REGISTER)
        return x86_sized(x86_slot_of(writer, number), size);
    return x86_register(physical, size);
}

static X86Operand resolve_area(const X86Writer *writer, X86Operand address) {
    X86Operand start = {.base = X86_RSP};
    switch (address.area) {
    case X86_AT_BASE:
    case X86_AT_SYMBOL: return address;
    case X86_AT_LOCALS: start = in_frame(writer, outgoing_size(writer->function)); break;
    case X86_AT_INCOMING: start = in_frame(writer, writer->frame_size + writer->pushed_size); break;
    case X86_AT_DYNAMIC: start.number = outgoing_size(writer->function); break;
    case X86_AT_OUTGOING: break;
    }
    address.area = X86_AT_BASE;
    address.base = start.base;
    return x86_displaced(address, start.number);
}

static X86Operand locate_address(const X86Writer *writer, X86Operand address) {
    X86Operand base = locate_register(writer, address.base, 8);
    X86Operand index = locate_register(writer, address.index, 8);
    X86Operand scratch = x86_register(X86_R11, 8);
    if (index.kind == X86_MEMORY) {
        x86_write_move(writer, scratch, index);
        index = scratch;
    }
    if (base.kind == X86_MEMORY && index.base == X86_R11) {
        x86_write(writer, "imul", x86_immediate(address.scale), scratch);
        x86_write(writer, "add", base, scratch);
        base = scratch;
        index.base = X86_NO_REGISTER;
    } else if (base.kind == X86_MEMORY) {
        x86_write_move(writer, scratch, base);
        base = scratch;
    }
    address.base = base.base;
    address.index = index.base;
    return address;
}

X86Operand x86_locate(const X86Writer *writer, X86Operand operand) {
    if (operand.kind == X86_REGISTER)
        return locate_register(writer, operand.base, operand.size);
    return operand.kind == X86_MEMORY ? locate_address(writer, resolve_area(writer, operand)) : operand;
}

static void append_register(GString *out, X86Register physical, unsigned size) {
    g_string_append_c(out, '%');
    if (physical >= X86_XMM0)
        g_string_append_printf(out, "xmm%u", physical - X86_XMM0);
    else
        g_string_append(out, register_names[physical][__builtin_ctz(size)]);
}

static void append_address(GString *out, X86Operand address) {
    if (address.area == X86_AT_SYMBOL)
        g_string_append(out, address.symbol);
    if (address.number != 0)
        g_string_append_printf(out, address.area == X86_AT_SYMBOL ? "%+" PRId64 : "%" PRId64, address.number);
    g_string_append(out, address.area == X86_AT_SYMBOL ? "(%rip" : "(");
    if (address.base != X86_NO_REGISTER)
        append_register(out, address.base, 8);
    if (address.index != X86_NO_REGISTER) {
        g_string_append_c(out, ',');
        append_register(out, address.index, 8);
        g_string_append_printf(out, ",%u", address.scale);
    }
    g_string_append_c(out, ')');
}

static void append_operand(GString *out, const char *separator, X86Operand operand) {
    if (operand.kind != X86_ABSENT)
        g_string_append(out, separator);
    if (operand.kind == X86_REGISTER)
        append_register(out, operand.base, operand.size);
    else if (operand.kind == X86_IMMEDIATE)
        g_string_append_printf(out, "$%" PRId64, operand.number);
    else if (operand.kind == X86_MEMORY)
        append_address(out, operand);
}

void x86_write(const X86Writer *writer, const char *text, X86Operand source, X86Operand destination) {
    g_string_append_c(writer->out, '\t');
    g_string_append(writer->out, text);
    append_operand(writer->out, " ", source);
    append_operand(writer->out, source.kind == X86_ABSENT ? " " : ", ", destination);
    g_string_append_c(writer->out, '\n');
}
