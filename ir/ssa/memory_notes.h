/* Memory SSA as comments on the IR's text. A location's version 0 is the zero version, which no use sees. */
#pragma once

#include "ir/core/printer.h"
#include "ir/ssa/memory.h"

typedef struct IrMemoryNotes IrMemoryNotes;

/* Finds the versions that the function's loads and returns see, and numbers them. */
IrMemoryNotes *ir_memory_notes_new(IrMemory *memory);

/* Starts another remark on a line. */
static inline GString *ir_next_remark(GString *out) {
    return g_string_append(out, out->len ? "; " : "");
}

void ir_note_memory_access(const IrMemoryNotes *notes, const IrPrinter *printer, IrValueId value,
                           GString *out);
void ir_note_memory_phis(const IrMemoryNotes *notes, IrBlockId block, GString *out);
