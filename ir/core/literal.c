/* Formats numbers and strings the same in every locale. */
#include "ir/core/literal.h"

#include <float.h>
#include <inttypes.h>
#include <math.h>
#include <string.h>

void literal_hexadecimal(GString *out, IrBits value) {
    if (value >> 64)
        g_string_append_printf(out, "0x%" PRIx64 "%016" PRIx64, (uint64_t)(value >> 64), (uint64_t)value);
    else
        g_string_append_printf(out, "0x%" PRIx64, (uint64_t)value);
}

void literal_integer(GString *out, IrBits value, unsigned bits, bool is_signed) {
    bool has_top_bit = bits > 1 && value >> (bits - 1);
    if (is_signed && has_top_bit) {
        g_string_append_c(out, '-');
        value = -value & ir_bit_mask(bits);
    }
    if (value >> 64 || (has_top_bit && !is_signed && bits >= 32))
        literal_hexadecimal(out, value);
    else
        g_string_append_printf(out, "%" PRIu64, (uint64_t)value);
}

bool literal_floating(GString *out, IrBits value, IrType type) {
    union {
        uint32_t bits;
        float number;
    } narrow = {.bits = (uint32_t)value};
    union {
        uint64_t bits;
        double number;
    } wide = {.bits = (uint64_t)value};
    double number = type == IR_F32 ? narrow.number : wide.number;
    if ((type != IR_F32 && type != IR_F64) || !isfinite(number))
        return false;
    char text[G_ASCII_DTOSTR_BUF_SIZE];
    char format[sizeof "%.17g"];
    for (int digits = FLT_DIG; digits <= DBL_DECIMAL_DIG; digits++) {
        g_snprintf(format, sizeof format, "%%.%dg", digits);
        double again = g_ascii_strtod(g_ascii_formatd(text, sizeof text, format, number), NULL);
        if (type == IR_F32 ? (float)again == narrow.number : again == number)
            break;
    }
    g_string_append_printf(out, "%s%s", text, strpbrk(text, ".e") ? "" : ".0");
    return true;
}

void literal_string(GString *out, const uint8_t *bytes, size_t size) {
    g_string_append_c(out, '"');
    for (size_t i = 0; i < size; i++) {
        char byte = (char)bytes[i];
        if (byte == '\n' || byte == '\t')
            g_string_append(out, byte == '\n' ? "\\n" : "\\t");
        else if (byte == '"' || byte == '\\')
            g_string_append_printf(out, "\\%c", byte);
        else if (g_ascii_isprint(byte))
            g_string_append_c(out, byte);
        else
            g_string_append_printf(out, "\\%03o", bytes[i]);
    }
    g_string_append_c(out, '"');
}
