/* Instruction selection: from SSA to machine code on virtual registers. */
#pragma once

#include "ir/core/function.h"
#include "ir/x86/machine.h"
#include "ir/x86/symbols.h"

/* An IR_OPAQUE with these flags is a check: the program aborts with the value's name unless its operand is
 * true. */
enum { X86_CHECK_FLAGS = IR_SYNTHETIC | IR_ASSERTION | IR_EMPTY | IR_CONFIGURED };

typedef struct {
    X86Function *function; /* In the IR function's arena; NULL if something is refused. */
    const char *refused;   /* What that is. */
    IrSpan span;
} X86Selection;

/* Changes `func`, which is in SSA form or as lowered. */
X86Selection x86_select(IrFunc *func, X86Symbols *symbols);
