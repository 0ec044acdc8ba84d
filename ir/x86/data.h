/* Static and thread-local data. */
#pragma once

#include "ir/x86/symbols.h"

/* Appends the directive that selects the symbol's section, and its alignment. */
void x86_emit_section(const IrSymbol *symbol, GString *out);

/* Appends a directive for exactly these bytes. */
void x86_emit_bytes(GString *out, const void *bytes, size_t size);

/* Appends the contents that follow the symbol's label. */
void x86_emit_data(X86Symbols *symbols, const IrSymbol *symbol, GString *out);
