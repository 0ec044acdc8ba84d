/* The IR as text; docs/ir.md has the grammar. A value of a variable is named after it (`y.3`), any other is
 * numbered (`%7`), and blocks are `b0`, `b1`, ... */
#pragma once

#include "ir/core/function.h"

#include <glib.h>

typedef struct IrPrinter IrPrinter;

/* Appends one line of comment, or nothing. */
typedef void IrValueNote(void *context, const IrPrinter *printer, IrValueId value, GString *out);

/* Appends any number of lines, which stand as comments under the block's label. */
typedef void IrBlockNote(void *context, const IrPrinter *printer, IrBlockId block, GString *out);

/* Zeroed options give the exact form without spans, which parses back. */
typedef struct {
    bool is_compact; /* For people: no `read`, flags or signatures, and constants and symbols stand in
                      * place. */
    bool shows_spans;
    IrValueNote *value_note;
    IrBlockNote *block_note;
    void *context;
} IrPrintOptions;

/* Names the function's values. The printer lives in the function's arena, and is stale once the function
 * changes. */
IrPrinter *ir_printer_new(const IrFunc *func, IrPrintOptions options);

/* Appends the value as an operand shows it. */
void ir_print_operand(const IrPrinter *printer, IrValueId id, GString *out);

/* Appends the block's label and its values, each on a line. */
void ir_print_block(const IrPrinter *printer, IrBlockId id, GString *out);

void ir_print_func(const IrFunc *func, IrPrintOptions options, GString *out);

/* Appends the target, the tables, the symbols and each body as it is stored. */
void ir_print_module(const IrModule *module, IrPrintOptions options, GString *out);
