/* Writes the operands and moves of an allocated function in AT&T syntax. */
#pragma once

#include "ir/x86/machine.h"

#include <glib.h>

/* From high addresses to low, a frame holds the return address, the callee-saved registers, the locals and
 * spills, what alloca gives, and the outgoing arguments. */
typedef struct {
    GString *out;
    const X86Function *function;
    X86RegisterSet pushed;
    int64_t pushed_size; /* With the return address. */
    int64_t frame_size;  /* From the lowest push down to rsp, before any alloca. */
} X86Writer;

typedef struct {
    X86Operand to, from; /* Located. */
} X86Move;

X86Writer x86_writer_new(GString *out, const X86Function *function);
void x86_write_prologue(const X86Writer *writer);
void x86_write_epilogue(const X86Writer *writer);

/* Returns the operand in physical terms: a spilled register becomes its slot. An address whose registers are
 * spilled is put together in r11 by instructions that this writes. */
X86Operand x86_locate(const X86Writer *writer, X86Operand operand);

/* The slot of a spilled or saved virtual register, located. */
X86Operand x86_slot_of(const X86Writer *writer, X86Register number);

/* Writes `text source, destination`. Both are located, and either may be absent. */
void x86_write(const X86Writer *writer, const char *text, X86Operand source, X86Operand destination);

/* Copies a whole register or slot, or an immediate. Touches only xmm14 besides. */
void x86_write_move(const X86Writer *writer, X86Operand to, X86Operand from);

/* Makes the moves as if all at once. Touches only xmm14 and xmm15 besides. */
void x86_write_parallel_moves(const X86Writer *writer, X86Move *moves, uint32_t count);

static inline bool x86_same_place(X86Operand a, X86Operand b) {
    return a.kind == b.kind && a.base == b.base && a.index == b.index && a.number == b.number;
}
