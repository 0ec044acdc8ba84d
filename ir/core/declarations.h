/* The text of all that is not a value: labels, signatures, symbols and tables. For the printer. */
#pragma once

#include "ir/core/function.h"

#include <glib.h>

/* Labels are words that are unique in their module or function. They live in `arena`. */
const char **ir_field_labels(const IrModule *module, Arena *arena);
const char **ir_variable_labels(const IrFunc *func);

/* Appends ` [word word]` for the bits that are set, if any. */
void ir_print_flags(unsigned flags, const char *const *words, unsigned count, GString *out);
void ir_print_quoted(const char *text, GString *out);
void ir_print_span(IrSpan span, GString *out);
void ir_print_symbol_name(const IrSymbol *symbol, GString *out);
void ir_print_signature(const IrSignature *signature, GString *out);
void ir_print_variable(const IrVariable *variable, const char *label, Arena *scratch, GString *out);

/* Appends a function's or a global's line, without a body or a line end. */
void ir_print_symbol(const IrModule *module, uint32_t index, const char *const *field_labels,
                     bool shows_spans, GString *out);

/* Appends the lines of the target, the files and the fields. */
void ir_print_tables(const IrModule *module, const char *const *field_labels, Arena *scratch, GString *out);
