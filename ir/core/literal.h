/* Constants as C writes them, for the IR's text and for messages. Each function appends to `out`. */
#pragma once

#include "ir/core/ops.h"

#include <glib.h>

/* Decimal, but for unsigned numbers so large that they read better as bits. */
void literal_integer(GString *out, IrBits value, unsigned bits, bool is_signed);
void literal_hexadecimal(GString *out, IrBits value);

/* The fewest digits that give the number back. Returns false unless it is a finite f32 or f64. */
bool literal_floating(GString *out, IrBits value, IrType type);

/* In quotes, with an escape for every byte that is not printable ASCII. */
void literal_string(GString *out, const uint8_t *bytes, size_t size);
