/* How a module's symbols are spelled in assembly, and which of them the file must define. */
#pragma once

#include "ir/core/module.h"

#include <glib.h>

typedef struct {
    const IrModule *module;
    Arena *arena;
    GHashTable *host_symbols; /* See X86Options. */
    const char **names;       /* By symbol; set once it is wanted. */
    VECTOR(uint32_t) wanted;  /* In the order of first mention. */
} X86Symbols;

/* Whether this file holds the symbol's code or data, if it is wanted. */
bool x86_defines(const X86Symbols *symbols, uint32_t symbol);

/* Makes the symbol wanted, and returns the label of this file's definition. */
const char *x86_definition_label(X86Symbols *symbols, uint32_t symbol);

typedef struct {
    const char *name;
    bool is_near; /* No other file can supply it, so it needs neither the GOT nor the PLT. */
} X86Reference;

/* How code or data refers to the symbol's address, or calls it. */
X86Reference x86_reference(X86Symbols *symbols, uint32_t symbol, bool is_call);
