/* Sections and initializers. */
#include "ir/x86/data.h"

#include <inttypes.h>

static const char *section_of(const IrSymbol *symbol) {
    bool is_zero = symbol->data.count == 0;
    if (symbol->flags & IR_SYMBOL_FUNCTION)
        return ".text";
    if (symbol->flags & IR_SYMBOL_THREAD_LOCAL)
        return is_zero ? ".tbss,\"awT\",@nobits" : ".tdata,\"awT\",@progbits";
    if ((symbol->flags & (IR_SYMBOL_CONST | IR_SYMBOL_STRING)) && !(symbol->flags & IR_SYMBOL_VOLATILE))
        return ir_symbol_holds_address(symbol) ? ".data.rel.ro,\"aw\"" : ".rodata";
    return is_zero ? ".bss" : ".data";
}

/* The ABI aligns an array of 16 bytes or more to 16, and other compilers' code may count on it. */
void x86_emit_section(const IrSymbol *symbol, GString *out) {
    uint32_t least = (symbol->flags & IR_SYMBOL_FUNCTION) || symbol->size >= 16 ? 16 : 1;
    g_string_append_printf(out, "\t.section %s\n\t.balign %u\n", section_of(symbol),
                           MAX(symbol->alignment, least));
}

void x86_emit_bytes(GString *out, const void *bytes, size_t size) {
    g_string_append(out, "\t.ascii \"");
    for (const uint8_t *byte = bytes; size > 0; byte++, size--) {
        if (g_ascii_isprint(*byte) && *byte != '"' && *byte != '\\')
            g_string_append_c(out, (char)*byte);
        else
            g_string_append_printf(out, "\\%03o", *byte);
    }
    g_string_append(out, "\"\n");
}

static void pad(GString *out, uint64_t offset, uint64_t end) {
    if (end > offset)
        g_string_append_printf(out, "\t.zero %" PRIu64 "\n", end - offset);
}

void x86_emit_data(X86Symbols *symbols, const IrSymbol *symbol, GString *out) {
    uint64_t offset = 0;
    for (uint32_t n = 0; n < symbol->data.count; n++) {
        const IrDatum *datum = &symbol->data.items[n];
        pad(out, offset, datum->offset);
        if (datum->bytes)
            x86_emit_bytes(out, datum->bytes, datum->size);
        else
            g_string_append_printf(out, "\t.%" PRIu64 "byte %s%+" PRId64 "\n", datum->size,
                                   x86_reference(symbols, datum->symbol, false).name, datum->addend);
        offset = datum->offset + datum->size;
    }
    pad(out, offset, MAX(symbol->size, 1));
}
