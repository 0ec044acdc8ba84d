/* Names and visibility. */
#include "ir/x86/symbols.h"

#include "ir/x86/assembly.h"

#include <string.h>

/* The name, in quotes if the assembler needs them. */
static const char *quoted(Arena *arena, const char *name) {
    if (!g_ascii_isdigit(name[0]) && name[strspn(name, G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "_.")] == '\0')
        return name;
    g_autoptr(GString) escaped = g_string_new(name);
    g_string_replace(escaped, "\\", "\\\\", 0);
    g_string_replace(escaped, "\"", "\\\"", 0);
    return arena_printf(arena, "\"%s\"", escaped->str);
}

/* A static local or a literal has a name of the compiler's choosing, which means something else in the
 * host. */
static bool is_hosted(const X86Symbols *symbols, const IrSymbol *symbol) {
    bool is_renamed = (symbol->flags & IR_SYMBOL_INTERNAL) && strcmp(symbol->name, symbol->link_name) != 0;
    return symbols->host_symbols && !is_renamed &&
           g_hash_table_contains(symbols->host_symbols, symbol->link_name);
}

bool x86_defines(const X86Symbols *symbols, uint32_t symbol) {
    const IrSymbol *entry = &symbols->module->symbols.items[symbol];
    return ((entry->flags & IR_SYMBOL_DEFINED) || entry->alias_of != IR_NO_INDEX) &&
           ((entry->flags & IR_SYMBOL_FUNCTION) || !is_hosted(symbols, entry));
}

const char *x86_definition_label(X86Symbols *symbols, uint32_t symbol) {
    if (symbols->names[symbol])
        return symbols->names[symbol];
    const IrSymbol *entry = &symbols->module->symbols.items[symbol];
    const char *name = entry->link_name;
    if (x86_defines(symbols, symbol) && (symbols->host_symbols || (entry->flags & IR_SYMBOL_INLINE_ONLY)))
        name = arena_printf(symbols->arena, X86_PRIVATE_PREFIX "%s", name);
    VECTOR_PUSH(symbols->arena, symbols->wanted, symbol);
    return symbols->names[symbol] = quoted(symbols->arena, name);
}

X86Reference x86_reference(X86Symbols *symbols, uint32_t symbol, bool is_call) {
    const IrSymbol *entry = &symbols->module->symbols.items[symbol];
    bool is_internal = entry->flags & IR_SYMBOL_INTERNAL;
    /* An inline definition may serve a call, but the function's address is that of the external one. */
    bool is_inline = (entry->flags & IR_SYMBOL_INLINE_ONLY) && (entry->flags & IR_SYMBOL_DEFINED);
    if (is_hosted(symbols, entry) || (is_inline && !is_call))
        return (X86Reference){quoted(symbols->arena, entry->link_name), is_internal};
    return (X86Reference){x86_definition_label(symbols, symbol), is_internal || is_inline};
}
